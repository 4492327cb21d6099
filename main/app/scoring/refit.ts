import type { Scores } from '../../../models/scorer/scorer.ts';
import { computeFingerprint } from '../../domain/scoring/cache-keys.ts';
import { buildScoringInputs, listEstimates, type ScoringInputs } from '../../domain/scoring/scoring-inputs.ts';
import { updateUnfamiliarFlags } from '../../store/flags.ts';
import {
  countScoredEssays,
  deleteEarlierModels,
  insertFittedModel,
  insertPrediction,
  loadLastVersionId,
} from '../../store/predictions.ts';
import { hasOutdatedReadings } from '../../store/readings.ts';
import type { Store } from '../../store/store.ts';
import { mapConcurrently } from '../../system/concurrency.ts';
import type { StoreService, WorkersService } from '../services.ts';
import { loadCheckedInputs } from './checked-inputs.ts';
import type { CheckingListener } from './findings.ts';
import { runScorer } from './scoring-inputs.ts';

/** The scores of the last new fit, by each question's fingerprint, so that a mark refits only its own question. */
const lastScores = new WeakMap<Store, Map<string, Scores>>();

const joinFingerprints = (fingerprints: string[]): string => fingerprints.join(' ');

/**
 * Updates the predictions. While the fingerprint is unchanged, the current model is retained and scores only the few
 * essays that were imported after its fit, so a late essay changes no other score.
 */
export async function refitModel(
  { store, workers }: StoreService & WorkersService,
  assignmentId: number,
  readerVersion: string,
  listener?: CheckingListener,
): Promise<void> {
  // A fit on only the essays reanalysed so far would omit marks and delete the other essays' predictions.
  if (hasOutdatedReadings(store, assignmentId, readerVersion)) return;
  const current = await loadCheckedInputs({ store, workers }, assignmentId, readerVersion, listener);
  const versionIds = [...new Set(current.flatMap(({ essayIds, blankIds }) => [...essayIds, ...blankIds]))];
  if (versionIds.length === 0) return;
  const [{ assignment, currentModel }] = current;
  const currentFingerprints = current.map(computeFingerprint);
  const retainedModel = currentModel?.fingerprint === joinFingerprints(currentFingerprints) ? currentModel : undefined;
  if (retainedModel && countScoredEssays(store, retainedModel.id) >= versionIds.length) return;

  // A new fit takes late essays into its class.
  const includeLateEssays = (inputs: ScoringInputs): ScoringInputs =>
    inputs.task.classSize === inputs.essays.length
      ? inputs
      : buildScoringInputs({ ...inputs, currentModel: undefined });
  const questionInputs = retainedModel ? current : current.map(includeLateEssays);
  const fingerprints = questionInputs.map((inputs, index) =>
    inputs === current[index] ? currentFingerprints[index] : computeFingerprint(inputs),
  );
  const newModel = {
    fingerprint: joinFingerprints(fingerprints),
    lastVersionId: loadLastVersionId(store, assignmentId),
    readerVersion,
    markIds: questionInputs.flatMap(({ markIds }) => markIds),
    trainedModelId: questionInputs.find(({ trained }) => trained)?.trained!.modelId ?? null,
  };
  const reusableScores = retainedModel ? undefined : lastScores.get(store);
  const scores = await mapConcurrently(
    workers,
    [...questionInputs.entries()],
    async ([index, inputs]) => reusableScores?.get(fingerprints[index]) ?? runScorer(workers, inputs),
  );
  if (!retainedModel) lastScores.set(store, new Map(scores.map((each, index) => [fingerprints[index], each])));

  const unfamiliarIds = new Set(
    questionInputs.flatMap(({ essayIds }, index) =>
      essayIds.filter((_, essayIndex) => scores[index].unfamiliar[essayIndex]),
    ),
  );
  store.transaction(() => {
    const modelId = retainedModel?.id ?? insertFittedModel(store, assignment, newModel);
    questionInputs.forEach((inputs, index) => {
      for (const estimate of listEstimates(inputs, scores[index])) insertPrediction(store, { modelId, ...estimate });
    });
    updateUnfamiliarFlags(store, versionIds, unfamiliarIds);
    deleteEarlierModels(store, assignmentId, modelId);
  });
}
