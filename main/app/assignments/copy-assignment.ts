import type { AssignmentDetails } from '../../domain/assignments/assignment.ts';
import type { Rubric } from '../../domain/rubrics/rubric.ts';
import { insertAssignment, loadAssignment, updateGradingPolicy } from '../../store/assignments.ts';
import { loadEssays } from '../../store/essays.ts';
import type { Store } from '../../store/store.ts';
import { copyModelChoices } from '../../store/trained-models.ts';
import { getLearnedRubric } from '../scoring/learned-rubric.ts';
import type { ScoringServices } from '../scoring/scheduler.ts';

/** The assignment's rubric with what its marks taught. `insertCopy` passes any trained model on. */
export async function loadRubricToCopy(services: ScoringServices, assignmentId: number): Promise<Rubric> {
  const { store } = services;
  const { name, criteria } =
    loadEssays(store, assignmentId).length > 0
      ? (await getLearnedRubric(services, assignmentId)).rubric
      : loadAssignment(store, assignmentId).rubric;
  return { name, criteria };
}

/** Inserts an assignment with the task, grading rules and trained models of `sourceId`, and none of its work or dates. */
export function insertCopy(
  store: Store,
  sourceId: number,
  rubric: Rubric,
  changes: Partial<Pick<AssignmentDetails, 'title' | 'classes'>>,
): number {
  const { title, classes, genre, prompts, sources, policy } = loadAssignment(store, sourceId);
  return store.transaction(() => {
    const id = insertAssignment(store, { title, classes, genre, prompts, sources, ...changes }, rubric);
    updateGradingPolicy(store, id, policy);
    copyModelChoices(store, sourceId, id);
    return id;
  });
}
