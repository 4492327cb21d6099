import type { AssignmentDetails, AssignmentSummary } from '../../domain/assignments/assignment.ts';
import type { GradingPolicy } from '../../domain/grades/final-grade.ts';
import type { Rubric, ScaleEnd } from '../../domain/rubrics/rubric.ts';
import { assignCriterionIds } from '../../domain/rubrics/versions.ts';
import { validateWeightEdit } from '../../domain/rubrics/weights.ts';
import { UserError } from '../../errors.ts';
import { updateAssignmentArchived, updateClassArchived } from '../../store/archive.ts';
import {
  insertAssignment,
  loadAssignment,
  loadAssignmentSummaries,
  updateAssignmentDetails,
  updateAssignmentRubric,
  updateAssignmentTitle,
  updateClassName,
  updateGradingPolicy,
} from '../../store/assignments.ts';
import { deleteAssignmentClass, findClassId } from '../../store/classes.ts';
import { loadCurrentMarks } from '../../store/marks.ts';
import {
  loadClassAssignmentIds,
  updateAssignmentsRemoved,
  updateClassRemoved,
  updateEmptyClassRemoved,
  updateEssayRemoved,
} from '../../store/removal.ts';
import { deleteRubricDraft, loadRubricDraft, updateRubricDraft } from '../../store/rubric-drafts.ts';
import { loadKnownCriteria } from '../../store/rubrics.ts';
import { loadClassIds } from '../../store/students.ts';
import { bindRubric } from '../import/worksheets.ts';
import type { ScoringServices } from '../scoring/scheduler.ts';
import type { StoreService } from '../services.ts';

export function listAssignments({ store }: StoreService): AssignmentSummary[] {
  return loadAssignmentSummaries(store);
}

export function createAssignment({ store }: StoreService, details: AssignmentDetails, rubric: Rubric): number {
  return insertAssignment(store, details, rubric);
}

/** Flags and scores depend on the prompts, sources and genre, so they are recomputed. */
export function editAssignment(
  { store, scheduler }: ScoringServices,
  assignmentId: number,
  details: AssignmentDetails,
): void {
  updateAssignmentDetails(store, assignmentId, details);
  void scheduler.scheduleAnalysis(assignmentId);
}

export function renameAssignment({ store }: StoreService, assignmentId: number, title: string): void {
  updateAssignmentTitle(store, assignmentId, title);
}

export function renameClass({ store }: StoreService, oldName: string, newName: string): void {
  store.transaction(() => {
    updateEmptyClassRemoved(store, newName);
    updateClassName(store, oldName, newName);
  });
}

export function archiveAssignment({ store }: StoreService, assignmentId: number, isArchived: boolean): void {
  updateAssignmentArchived(store, assignmentId, isArchived);
}

export function archiveClass({ store }: StoreService, className: string, isArchived: boolean): void {
  updateClassArchived(store, className, isArchived);
}

/** Moves the assignment to the trash. */
export function removeAssignment({ store, scheduler }: ScoringServices, assignmentId: number): void {
  scheduler.cancelJob(assignmentId);
  updateAssignmentsRemoved(store, [assignmentId], new Date().toISOString());
}

/**
 * Moves the class to the trash with its own assignments, including archived ones, and with its essays in those that
 * other classes share. Returns the number of its own.
 */
export function removeClass({ store, scheduler }: ScoringServices, className: string): number {
  const [assignmentIds, removedAt] = [loadClassAssignmentIds(store, className), new Date().toISOString()];
  const { own = [], shared = [] } = Object.groupBy(assignmentIds, (id) =>
    loadClassIds(store, id).length > 1 ? 'shared' : 'own',
  );
  for (const id of own) scheduler.cancelJob(id);
  store.transaction(() => {
    for (const id of shared) deleteAssignmentClass(store, id, findClassId(store, className)!, removedAt);
    updateAssignmentsRemoved(store, own, removedAt);
    updateClassRemoved(store, className, removedAt);
  });
  for (const id of shared) void scheduler.scheduleAnalysis(id);
  return own.length;
}

/** Moves the essay to the trash with all its versions. */
export function removeEssay({ store, scheduler }: ScoringServices, essayId: number): void {
  void scheduler.scheduleAnalysis(updateEssayRemoved(store, essayId));
}

export function changeRubric({ store, scheduler }: ScoringServices, assignmentId: number, edited: Rubric): void {
  const assignment = loadAssignment(store, assignmentId);
  const rubric = bindRubric(store, assignmentId, edited)?.rubric ?? edited;
  const weightError = validateWeightEdit(assignment.rubric.criteria, rubric.criteria);
  if (weightError) throw new UserError(weightError);
  store.transaction(() => {
    updateAssignmentRubric(store, assignment, rubric);
    deleteRubricDraft(store, assignmentId);
  });
  scheduler.scheduleRefresh(assignmentId);
}

/** The number of marks that would stop counting if the assignment's rubric were changed to `rubric`. */
export function countInvalidatedMarks({ store }: StoreService, assignmentId: number, rubric: Rubric): number {
  const assignment = loadAssignment(store, assignmentId);
  const boundRubric = bindRubric(store, assignmentId, rubric)?.rubric ?? rubric;
  const editedRubric = assignCriterionIds(boundRubric, loadKnownCriteria(store, assignment.rubric.versionId));
  const remainingMarks = loadCurrentMarks(store, { id: assignmentId, rubric: editedRubric });
  return [...loadCurrentMarks(store, assignment).keys()].filter((key) => !remainingMarks.has(key)).length;
}

/** Records which end of a criterion's scale is best, in the rubric and in any draft of it. Its marks stay. */
export function setBestEnd(
  { store, scheduler }: ScoringServices,
  assignmentId: number,
  criterionId: number,
  best: ScaleEnd,
): void {
  const assignment = loadAssignment(store, assignmentId);
  const applyChoice = (rubric: Rubric): Rubric => ({
    ...rubric,
    criteria: rubric.criteria.map((criterion) => (criterion.id === criterionId ? { ...criterion, best } : criterion)),
  });
  const draft = loadRubricDraft(store, assignment);
  store.transaction(() => {
    updateAssignmentRubric(store, assignment, applyChoice(assignment.rubric));
    if (draft) updateRubricDraft(store, assignmentId, applyChoice(draft));
  });
  scheduler.scheduleRefresh(assignmentId);
}

export function changePolicy({ store }: StoreService, assignmentId: number, policy: GradingPolicy): void {
  updateGradingPolicy(store, assignmentId, policy);
}
