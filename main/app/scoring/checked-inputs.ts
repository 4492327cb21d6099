// The inputs of an assignment's scores. Those of a final include its draft's, which are never stored with the final, so
// that later marks on the draft count and unlinking leaves nothing behind.
import { isDeepStrictEqual } from 'node:util';
import type { Assignment } from '../../domain/assignments/assignment.ts';
import { getResponseText } from '../../domain/assignments/questions.ts';
import {
  addDraftScores,
  applyDraftWeights,
  buildUnmarkedTask,
  listDraftScores,
  type DraftModel,
  type DraftScoreEntry,
} from '../../domain/finals/draft-model.ts';
import { pairEssays, type PairableEssay } from '../../domain/finals/finals.ts';
import { computeSimilarity } from '../../domain/finals/similarity.ts';
import { findAnswer } from '../../domain/assignments/answers.ts';
import { computeFingerprint, hashJson } from '../../domain/scoring/cache-keys.ts';
import type { ScoringInputs } from '../../domain/scoring/scoring-inputs.ts';
import { createTextLoader } from '../../store/answers.ts';
import { loadAssignment } from '../../store/assignments.ts';
import { loadDrafts, loadPairableEssays } from '../../store/finals.ts';
import { loadApprovedPredictions } from '../../store/predictions.ts';
import { loadSimilarity } from '../../store/similarities.ts';
import type { Store } from '../../store/store.ts';
import type { StoreService, WorkersService } from '../services.ts';
import { distilCriteria } from './distil-criteria.ts';
import { updateFindings, type CheckingListener } from './findings.ts';
import { loadScoringInputs } from './scoring-inputs.ts';

type Services = StoreService & WorkersService;

/** By the draft's id, so that a mark on a final does not fit its draft again. */
const draftModelCaches = new WeakMap<Store, Map<number, DraftModel>>();

async function loadDraftModel(services: Services, draftId: number, readerVersion: string): Promise<DraftModel> {
  const { store, workers } = services;
  const questionInputs = await loadCheckedInputs(services, draftId, readerVersion);
  const draft = loadAssignment(store, draftId);
  const approvedScores = loadApprovedPredictions(store, draft);
  const key = hashJson([
    questionInputs.map((inputs) => [computeFingerprint(inputs), inputs.essayIds]),
    [...approvedScores].map(([cellKey, { score }]) => [cellKey, score]),
  ]);
  const cache = draftModelCaches.get(store) ?? new Map<number, DraftModel>();
  draftModelCaches.set(store, cache);
  if (cache.get(draftId)?.key === key) return cache.get(draftId)!;

  const learnedCriteria = await distilCriteria(services, questionInputs);
  const entries: DraftScoreEntry[][] = [];
  for (const inputs of questionInputs) {
    if (inputs.essays.length === 0 || inputs.question.isScoredAsAnswers) continue;
    const firstEstimates = await workers.run('listFirstEstimates', buildUnmarkedTask(inputs, learnedCriteria));
    entries.push(listDraftScores(inputs, firstEstimates, approvedScores));
  }
  const storedWeights = new Map(draft.rubric.criteria.map(({ id, learned }) => [id, learned]));
  const criteria = learnedCriteria.map((criterion) =>
    isDeepStrictEqual(criterion.learned, storedWeights.get(criterion.id))
      ? { ...criterion, learned: undefined }
      : criterion,
  );
  const model = { key, criteria, scores: new Map(entries.flat()) };
  cache.set(draftId, model);
  return model;
}

/** By the final's version id. On a worksheet, the similarity is that of the two answers to the question. */
function loadQuestionPairs(
  store: Store,
  { question, essays }: ScoringInputs,
  drafts: Map<number, PairableEssay>,
): Map<number, { draftId: number; similarity: number }> {
  const loadText = createTextLoader(store);
  function loadDraftAnswer(draftId: number): string {
    const version = loadText(draftId);
    return getResponseText(version, { answer: findAnswer(version.answers, question.title) });
  }
  return new Map(
    essays.flatMap((essay) => {
      const draft = drafts.get(essay.id);
      if (!draft || question.isScoredAsAnswers) return [];
      const similarity =
        essay.text === undefined
          ? loadSimilarity(store, essay, draft)
          : computeSimilarity(essay.text, loadDraftAnswer(draft.id));
      return [[essay.id, { draftId: draft.id, similarity }]];
    }),
  );
}

function loadFinalInputs(
  store: Store,
  final: Assignment,
  draftId: number,
  draftModel: DraftModel,
  readerVersion: string,
): ScoringInputs[] {
  const drafts = pairEssays(loadPairableEssays(store, final.id), loadPairableEssays(store, draftId));
  return loadScoringInputs(store, applyDraftWeights(final, draftModel), readerVersion).map((inputs) =>
    addDraftScores(inputs, draftModel, loadQuestionPairs(store, inputs, drafts)),
  );
}

/** `loadScoringInputs`, after every analysed essay has been checked, and with the contribution of any draft. */
export async function loadCheckedInputs(
  services: Services,
  assignmentId: number,
  readerVersion: string,
  listener?: CheckingListener,
): Promise<ScoringInputs[]> {
  const { store } = services;
  const draftId = loadDrafts(store, assignmentId).at(0)?.id;
  const draftModel = draftId === undefined ? undefined : await loadDraftModel(services, draftId, readerVersion);
  const assignment = loadAssignment(store, assignmentId);
  await updateFindings(services, assignment, readerVersion, listener);
  return draftModel
    ? loadFinalInputs(store, assignment, draftId!, draftModel, readerVersion)
    : loadScoringInputs(store, assignment, readerVersion);
}
