import { requiresOtherReader } from '../../../models/tuning/compatibility.ts';
import type { Assignment } from '../../domain/assignments/assignment.ts';
import type { TrainedModel } from '../../domain/training/trained-model.ts';
import type { Store } from '../../store/store.ts';
import { loadActiveModels, loadModelWeights } from '../../store/trained-models.ts';

const UPGRADE_NOTICES: Record<TrainedModel['kind'], string> = {
  scores:
    'This model was trained with another version of Second Reader. It still scores to your standard, but without its network. Train again to bring the network back.',
  highlights:
    'The highlights were trained with another version of Second Reader, so that training is not used. Your corrections are kept: train the highlights again.',
};

/** The message for a teacher whose `model` was fitted on another reader's states, if it was. */
export function getUpgradeNotice(store: Store, { id, kind }: TrainedModel): string | undefined {
  const weights = loadModelWeights(store, id);
  return weights && requiresOtherReader({ kind, weights }) ? UPGRADE_NOTICES[kind] : undefined;
}

/** The notices of the active models for `assignment`. */
export function listUpgradeNotices(store: Store, assignment: Assignment): string[] {
  return loadActiveModels(store, assignment).flatMap((model) => getUpgradeNotice(store, model) ?? []);
}
