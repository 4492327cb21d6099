import { loadAssignment } from '../../store/assignments.ts';
import { loadRubricWithTrainedModel } from '../../store/trained-models.ts';
import { saveToTarget, type SaveTarget } from '../save-file.ts';
import { getLearnedRubric } from '../scoring/learned-rubric.ts';
import type { ScoringServices } from '../scoring/scheduler.ts';
import type { StoreService } from '../services.ts';

/** Saves the rubric with the weights learned from the assignment's marks, and without its trained model. */
export function exportRubric(
  services: ScoringServices,
  assignmentId: number,
  target: SaveTarget,
): Promise<string | null> {
  const { name } = loadAssignment(services.store, assignmentId).rubric;
  return saveToTarget(target, `${name}.json`, async () =>
    JSON.stringify({ ...(await getLearnedRubric(services, assignmentId)).rubric, trained: undefined }),
  );
}

/** Saves the rubric with its active trained model. */
export function exportTrainedRubric(
  { store }: StoreService,
  assignmentId: number,
  target: SaveTarget,
): Promise<string | null> {
  const rubric = loadRubricWithTrainedModel(store, loadAssignment(store, assignmentId));
  return saveToTarget(target, `${rubric.name}.json`, async () => JSON.stringify(rubric));
}
