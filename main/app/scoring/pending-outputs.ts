import type { TunedModelOutput, TunedModel } from '../../../models/tuning/tuned-model.ts';
import type { Assignment } from '../../domain/assignments/assignment.ts';
import { computeOutputKey } from '../../domain/scoring/cache-keys.ts';
import { canRunOn, type TrainedModel } from '../../domain/training/trained-model.ts';
import { expireSpanFindings } from '../../store/findings.ts';
import { loadVersionIdsWithoutOutput, saveModelOutput } from '../../store/model-outputs.ts';
import type { Store } from '../../store/store.ts';
import { loadActiveModels, loadModelWeights } from '../../store/trained-models.ts';

export interface PendingOutputs {
  tunedModel: TunedModel;
  /** The versions that have no cached output of this model. */
  versionIds: Set<number>;
  saveOutput(versionId: number, output: TunedModelOutput): void;
}

/** One entry for each of `models` that has still to run on some of the assignment's essays. */
export function listPendingOutputs(
  store: Store,
  assignment: Assignment,
  readerVersion: string,
  models: TrainedModel[] = loadActiveModels(store, assignment),
): PendingOutputs[] {
  return models.flatMap((model): PendingOutputs[] => {
    if (!canRunOn(model, assignment)) return [];
    const outputKey = computeOutputKey(model, assignment, readerVersion);
    const versionIds = loadVersionIdsWithoutOutput(store, assignment.id, model, outputKey);
    if (versionIds.length === 0) return [];
    return [
      {
        tunedModel: { kind: model.kind, hash: model.hash, weights: loadModelWeights(store, model.id)! },
        versionIds: new Set(versionIds),
        saveOutput: (versionId, output) => {
          saveModelOutput(store, versionId, model.id, outputKey, output);
          if (model.kind === 'highlights') expireSpanFindings(store, versionId);
        },
      },
    ];
  });
}
