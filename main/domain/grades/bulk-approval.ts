// Which essays may be approved unread.
import { sum } from '../../../models/math/statistics.ts';
import type { JudgedComparison } from '../agreement/report.ts';
import type { Criterion } from '../rubrics/rubric.ts';
import type { ShownScores } from './approval.ts';
import { isUnapproved, type Grade } from './grade.ts';
import { hasSuspendedOverride } from './total-override.ts';

export interface BulkApprovalPlan {
  essayIds: number[];
  /** The expected number of those essays on which the teacher would give another level on some criterion. */
  expectedErrorCount: number;
  /** The criteria that keep an otherwise eligible essay out, with their agreement verdicts. */
  blockingCriteria: { name: string; verdict: string }[];
}

function isEligible(grade: Grade): boolean {
  const { cells, isFinalised, flags } = grade;
  const hasCalibratedScores = cells.every((cell) => cell !== null && !(isUnapproved(cell) && cell.firstEstimate));
  return hasCalibratedScores && !isFinalised && flags.length === 0 && !hasSuspendedOverride(grade);
}

/** The share of blind-marked essays that are off the diagonal in any of `comparisons`, with add-one smoothing. */
function estimateErrorRate(comparisons: JudgedComparison[]): number {
  const comparedIds = new Set(comparisons.flatMap(({ grid }) => grid.flat(2)));
  const mismatchedIds = new Set(
    comparisons.flatMap(({ grid }) => grid.flatMap((row, levelIndex) => row.toSpliced(levelIndex, 1).flat())),
  );
  return (mismatchedIds.size + 1) / (comparedIds.size + 2);
}

/** An essay qualifies if every criterion that it leaves to the model has a good verdict in blind `comparisons`. */
export function planBulkApproval(
  criteria: Criterion[],
  grades: Grade[],
  comparisons: JudgedComparison[],
): BulkApprovalPlan {
  const criterionComparisons = criteria.map(({ name }) => comparisons.find((comparison) => comparison.name === name));
  const isReliable = (index: number): boolean => criterionComparisons[index]?.verdict.tone === 'good';
  const candidates = grades.filter(isEligible).map(({ id, cells }) => ({
    id,
    modelIndexes: [...cells.keys()].filter((index) => isUnapproved(cells[index])),
  }));
  const approvable = candidates.filter(({ modelIndexes }) => modelIndexes.every(isReliable));
  const errorCounts = [...Map.groupBy(approvable, ({ modelIndexes }) => modelIndexes.join()).values()].map(
    (group) => group.length * estimateErrorRate(group[0].modelIndexes.map((index) => criterionComparisons[index]!)),
  );
  return {
    essayIds: approvable.map(({ id }) => id),
    expectedErrorCount: sum(errorCounts),
    blockingCriteria: criteria.flatMap(({ name }, index) =>
      !isReliable(index) && candidates.some(({ modelIndexes }) => modelIndexes.includes(index))
        ? [{ name, verdict: criterionComparisons[index]?.verdict.label ?? 'No blind marks' }]
        : [],
    ),
  };
}

/** Agreement vouches only for the current predictions, so an essay that was rescored since it was shown is omitted. */
export function selectUnchangedGrades(grades: Grade[], shown: ShownScores[]): Grade[] {
  const scoresById = new Map(shown.map(({ essayId, scores }) => [essayId, scores]));
  return grades.filter(({ id, cells }) =>
    cells.every((cell, index) => cell && cell.score === scoresById.get(id)?.[index]),
  );
}
