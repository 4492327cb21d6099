import {
  checkShownRubric,
  planApproval,
  planCellApproval,
  type ApprovedScore,
  type ShownScore,
  type ShownScores,
} from '../../domain/grades/approval.ts';
import { loadEssayAssignment } from '../../store/assignments.ts';
import { hasCriterionExposure, hasScoreExposure, recordScoreExposure } from '../../store/marks.ts';
import { deleteApproval, deleteCriterionApproval, insertApproval, loadCurrentModel } from '../../store/predictions.ts';
import type { Store } from '../../store/store.ts';
import type { StoreService } from '../services.ts';
import { getGrade } from './grades.ts';

export function storeApprovedScores(store: Store, assignmentId: number, approvedScores: ApprovedScore[]): void {
  const model = loadCurrentModel(store, assignmentId);
  store.transaction(() => {
    for (const approvedScore of approvedScores) {
      insertApproval(store, model!.id, approvedScore);
      recordScoreExposure(store, approvedScore.versionId);
    }
  });
}

/** Approves the scores that were on screen beside one opened essay. */
export function approveEssay({ store }: StoreService, { essayId, scores }: ShownScores, rubricVersionId: number): void {
  const { id, rubric } = loadEssayAssignment(store, essayId);
  checkShownRubric(rubric, rubricVersionId);
  const grade = getGrade({ store }, essayId);
  storeApprovedScores(store, id, planApproval(rubric, grade, scores, hasScoreExposure(store, essayId)));
}

/** Approves the score that was on screen for one criterion. It neither approves nor exposes the essay's other scores. */
export function approveCriterion(
  { store }: StoreService,
  { essayId, criterionId, score }: ShownScore & { criterionId: number },
  rubricVersionId: number,
): void {
  const { id, rubric } = loadEssayAssignment(store, essayId);
  checkShownRubric(rubric, rubricVersionId);
  const wasExposed = hasCriterionExposure(store, essayId, criterionId);
  for (const approvedScore of planCellApproval(rubric, criterionId, getGrade({ store }, essayId), score, wasExposed))
    insertApproval(store, loadCurrentModel(store, id)!.id, approvedScore);
}

/** Without `criterionId`, withdraws the approvals of all criteria. */
export function withdrawApproval({ store }: StoreService, essayId: number, criterionId?: number): void {
  if (criterionId === undefined) deleteApproval(store, essayId);
  else deleteCriterionApproval(store, essayId, criterionId);
}
