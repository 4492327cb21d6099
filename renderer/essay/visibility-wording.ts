// What the bar above the rubric says of the model's scores. `wasShown` means that no new mark is blind.
import type { Grade, ScoreCell } from '../../main/domain/grades/grade.ts';

export function describeEssayScores(
  { status, cells, wordCount }: Grade,
  isRevealed: boolean,
  wasShown: boolean,
): string {
  if (wordCount === null) return 'The model cannot read a scan or a photo, so this one is yours to mark.';
  if (!isRevealed)
    return wasShown
      ? 'Scores hidden, but shown earlier, so new marks do not count towards agreement.'
      : 'Model’s scores hidden, so they cannot sway you';
  if (status === 'approved') return 'Approved: these scores no longer change.';
  if (cells.some((cell) => cell?.firstEstimate && !cell.isApproved)) return 'The dashed scores are first estimates.';
  return status === 'marked'
    ? 'Your marks stand. Dashed scores are the model’s.'
    : 'Dashed scores are the model’s. Pick a level to overrule.';
}

/** `isReserved` means that a review keeps the score hidden, because the essay is picked for marking. */
export function describeRowScore(
  cell: ScoreCell | null,
  { isRevealed, wasShown, isReserved }: Record<'isRevealed' | 'wasShown' | 'isReserved', boolean>,
): string {
  if (!cell) return 'The model has no score here, so this one is yours to mark.';
  if (cell.isApproved) return 'Approved: this score no longer changes.';
  if (cell.by === 'teacher')
    return isRevealed ? 'Your mark stands. A dashed score is the model’s.' : 'Your mark stands.';
  if (isRevealed)
    return cell.firstEstimate
      ? 'The dashed score is a first estimate.'
      : 'The dashed score is the model’s. Pick a level to overrule.';
  if (isReserved) return 'Picked for marking, so hidden until you have marked ten in this row.';
  return wasShown
    ? 'Score hidden, but shown earlier, so this mark does not count towards agreement.'
    : 'Model’s score hidden, so it cannot sway you';
}
