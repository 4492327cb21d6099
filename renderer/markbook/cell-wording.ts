import type { MarkbookCell } from '../../main/domain/markbook/markbook.ts';
import { formatFinalGrade } from '../grade-wording.ts';
import { formatCount } from '../wording.ts';

const STATUS_LABELS: Record<MarkbookCell['status'], { short: string; long: string }> = {
  graded: { short: '', long: '' },
  ungraded: { short: '•••', long: 'not graded yet' },
  held: { short: 'Days?', long: 'marked, and waiting for its days late' },
  several: { short: 'Several', long: 'several essays' },
  missing: { short: 'Missing', long: 'missing' },
  zero: { short: '0', long: 'missing, given a zero' },
  excused: { short: 'Excused', long: 'excused' },
};

/** The cell's text: its score on the criterion at `criterionIndex`, or its percentage if that is -1. */
export function formatCell({ status, percent, scores }: MarkbookCell, criterionIndex: number): string {
  if (criterionIndex < 0) return status === 'graded' ? String(percent) : STATUS_LABELS[status].short;
  return String(scores[criterionIndex]?.score ?? STATUS_LABELS[status === 'zero' ? 'missing' : status].short);
}

/** Such as "87.5% B, 2 days late". */
export function describeCell(cell: MarkbookCell): string {
  const grade = cell.status === 'graded' ? formatFinalGrade(cell) : STATUS_LABELS[cell.status].long;
  return cell.isLate && cell.status !== 'held'
    ? `${grade}, ${cell.daysLate > 0 ? `${formatCount(cell.daysLate, 'day')} ` : ''}late`
    : grade;
}
