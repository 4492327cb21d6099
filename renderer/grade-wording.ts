import type { FinalGrade } from '../main/domain/grades/final-grade.ts';
import type { InactiveOverride } from '../main/domain/grades/total-override.ts';

/** Such as "91.67% A"; empty if there is no percentage. */
export function formatFinalGrade({ percent, letter }: Pick<FinalGrade, 'percent' | 'letter'>): string {
  return percent === null ? '' : `${percent}% ${letter ?? ''}`.trim();
}

export function describeInactiveOverride({ total, maxTotal, reason }: InactiveOverride, currentMax: number): string {
  const explanation = {
    'other-version': 'was for another version of this essay, and does not count for this one',
    'other-scale':
      maxTotal === currentMax
        ? 'does not count now that another mark is the best'
        : `does not count now that the total is out of ${currentMax}`,
    'out-of-bounds': total > maxTotal ? 'does not count unless you allow extra credit' : 'is below the scale',
  }[reason];
  return `Your total of ${total} out of ${maxTotal} ${explanation}.`;
}

export const LATE_QUESTION_LABELS = { 'unknown-days': 'Late', 'late-revision': 'Revised late' };
