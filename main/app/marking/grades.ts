import type { Assignment } from '../../domain/assignments/assignment.ts';
import type { AdjustmentEdit } from '../../domain/grades/final-grade.ts';
import { computeGrades, type Grade, type GradeInputs } from '../../domain/grades/grade.ts';
import { TEACHER_ID } from '../../domain/grades/marks.ts';
import { validateTotalOverride } from '../../domain/grades/total-override.ts';
import { computeTotalBounds } from '../../domain/rubrics/scale.ts';
import { UserError } from '../../errors.ts';
import { loadAssignment, loadEssayAssignment } from '../../store/assignments.ts';
import { loadEssays, updateExcused } from '../../store/essays.ts';
import { loadFlags } from '../../store/flags.ts';
import { updateOwnDaysLate } from '../../store/lateness.ts';
import { loadCurrentMarks } from '../../store/marks.ts';
import { loadApprovedPredictions, loadCurrentPredictions } from '../../store/predictions.ts';
import type { Store } from '../../store/store.ts';
import { loadTotalOverrides, updateTotalOverride } from '../../store/total-overrides.ts';
import type { StoreService } from '../services.ts';

export function loadGradeInputs(store: Store, assignment: Assignment, versionIds?: number[]): GradeInputs {
  return {
    assignment,
    marks: loadCurrentMarks(store, assignment, TEACHER_ID, versionIds),
    latestPredictions: loadCurrentPredictions(store, assignment, versionIds),
    approvedPredictions: loadApprovedPredictions(store, assignment, versionIds),
    flags: loadFlags(store, assignment.id, versionIds),
    totalOverrides: loadTotalOverrides(store, assignment),
  };
}

export function loadGrades(store: Store, assignment: Assignment, versionIds?: number[]): Grade[] {
  return computeGrades(loadGradeInputs(store, assignment, versionIds), loadEssays(store, assignment.id, versionIds));
}

export function listGrades({ store }: StoreService, assignmentId: number): Grade[] {
  return loadGrades(store, loadAssignment(store, assignmentId));
}

/** Undefined if a newer version has replaced the essay. */
export function getGrade({ store }: StoreService, essayId: number): Grade | undefined {
  return loadGrades(store, loadEssayAssignment(store, essayId), [essayId]).at(0);
}

export function saveAdjustment({ store }: StoreService, essayId: number, edit: AdjustmentEdit): void {
  const { rubric, policy } = loadEssayAssignment(store, essayId);
  const { daysLate, excused, totalOverride } = edit;
  if (typeof totalOverride === 'number') {
    const error = validateTotalOverride(totalOverride, computeTotalBounds(rubric.criteria), policy.allowsExtraCredit);
    if (error) throw new UserError(error);
  }
  store.transaction(() => {
    if (daysLate !== undefined) updateOwnDaysLate(store, essayId, daysLate);
    if (excused !== undefined) updateExcused(store, essayId, excused);
    if (totalOverride !== undefined) updateTotalOverride(store, essayId, rubric.versionId, totalOverride);
  });
}
