import type { ClassView } from '../../main/api/views.ts';
import { computeRowProgress } from './row-progress.ts';

/** A sequence of essay ids, and the mode in which they are opened. */
export interface EssayQueue {
  /** 'mark' hides the model's scores and 'review' shows them. 'browse' hides them during the first round. */
  purpose: 'mark' | 'review' | 'browse';
  /** True for a random spot check, as opposed to suggested essays. */
  isRandom?: boolean;
  /** Restricts marking, and the scores that are shown, to one criterion: one row across the class. */
  criterionId?: number;
  /** True if `ids` are the class table's rows, under its filter and order. */
  isFromTable?: boolean;
  ids: number[];
  startIndex: number;
}

export type RowPurpose = 'mark' | 'review';

/** Starts at the first of `ids` on which the criterion is still open. */
export function createRowQueue(
  view: ClassView,
  ids: number[],
  criterionIndex: number,
  purpose: RowPurpose,
): EssayQueue {
  const { openIds } = computeRowProgress(view.grades, ids, criterionIndex);
  const criterionId = view.assignment.rubric.criteria[criterionIndex].id;
  return { purpose, criterionId, ids, startIndex: Math.max(0, ids.indexOf(openIds[0])) };
}
