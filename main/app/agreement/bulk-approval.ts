import { checkShownRubric, selectApprovedScores, type ShownScores } from '../../domain/grades/approval.ts';
import { planBulkApproval, selectUnchangedGrades, type BulkApprovalPlan } from '../../domain/grades/bulk-approval.ts';
import { loadAssignment } from '../../store/assignments.ts';
import { storeApprovedScores } from '../marking/approval.ts';
import { loadGrades } from '../marking/grades.ts';
import type { ScoringServices } from '../scoring/scheduler.ts';
import { getAgreementReport } from './agreement.ts';

/** Which of `essayIds` may be approved unread, and how many of those are likely to be off. */
export async function previewBulkApproval(
  { store, scheduler }: ScoringServices,
  assignmentId: number,
  essayIds: number[],
): Promise<BulkApprovalPlan> {
  await scheduler.waitUntilIdle(assignmentId);
  const assignment = loadAssignment(store, assignmentId);
  const selectedIds = new Set(essayIds);
  const grades = loadGrades(store, assignment).filter(({ id }) => selectedIds.has(id));
  return planBulkApproval(assignment.rubric.criteria, grades, getAgreementReport({ store }, assignmentId).comparisons);
}

/** Approves those of the `shown` essays that may be approved unread. */
export async function approveInBulk(
  { store, scheduler }: ScoringServices,
  assignmentId: number,
  shown: ShownScores[],
  rubricVersionId: number,
): Promise<BulkApprovalPlan> {
  await scheduler.waitUntilIdle(assignmentId);
  const assignment = loadAssignment(store, assignmentId);
  const { rubric } = assignment;
  checkShownRubric(rubric, rubricVersionId);
  const grades = selectUnchangedGrades(loadGrades(store, assignment), shown);
  const plan = planBulkApproval(rubric.criteria, grades, getAgreementReport({ store }, assignmentId).comparisons);
  const approvedIds = new Set(plan.essayIds);
  const approvedScores = grades
    .filter(({ id }) => approvedIds.has(id))
    .flatMap((grade) =>
      selectApprovedScores(
        rubric,
        grade,
        grade.cells.map((cell) => cell!.score),
      ),
    );
  storeApprovedScores(store, assignmentId, approvedScores);
  return plan;
}
