import { isUnapproved, type Grade } from '../grades/grade.ts';
import type { StoredCriterion } from '../rubrics/rubric.ts';
import { getReachedLevelIndex } from '../rubrics/scale.ts';
import type { AbsenceQuestion } from './absence-wording.ts';

export interface Feedback {
  /** The teacher's edited text if there is one, else the generated draft. */
  body: string;
  isEdited: boolean;
  /** The scores that the draft is generated from, in criterion order. */
  scores: (number | null)[];
  /** The comments of the levels that `scores` reach. They follow `body`, whether or not it is edited. */
  levelComments: string[];
  /** What the draft would say if the teacher confirmed it. Empty for an edited text. */
  questions: AbsenceQuestion[];
  /** The names of the scores that have changed since the teacher edited the text. */
  changedScores: string[];
}

/** The scores that an edited text was written beside, by criterion id, and the teacher's own total under `total`. */
export type ScoreSnapshot = Record<string, number | null | undefined>;

/** The scores that feedback may use, in criterion order. */
export function selectFeedbackCells({ cells }: Grade, includeModelScores: boolean): Grade['cells'] {
  return cells.map((cell) => (includeModelScores || !isUnapproved(cell) ? cell : null));
}

/** A passage that may be copied, scrambled or off topic must not be praised. */
export function canQuoteHighlights({ flags }: Pick<Grade, 'flags'>, isCorrected: boolean): boolean {
  return isCorrected || flags.every(({ kind }) => kind === 'unfamiliar');
}

export function createScoreSnapshot(
  criteria: StoredCriterion[],
  grade: Grade,
  includeModelScores: boolean,
): ScoreSnapshot {
  const cells = selectFeedbackCells(grade, includeModelScores);
  return {
    ...Object.fromEntries(criteria.map(({ id }, index) => [id, cells[index]?.score])),
    total: grade.totalOverride,
  };
}

/** A withheld score of the model's counts only if the text was written beside a score for its criterion. */
export function listChangedScores(
  criteria: StoredCriterion[],
  grade: Grade,
  includeModelScores: boolean,
  snapshot: ScoreSnapshot,
): string[] {
  const cells = selectFeedbackCells(grade, includeModelScores);
  const changed = criteria.filter(({ id }, index) => {
    const previous = snapshot[id] ?? undefined;
    return previous !== (previous === undefined ? cells : grade.cells)[index]?.score;
  });
  const hasTotalChanged = snapshot.total !== undefined && snapshot.total !== grade.totalOverride;
  return [...changed.map(({ name }) => name), ...(hasTotalChanged ? ['your own total'] : [])];
}

/** Each is introduced by its criterion's name, unless the rubric has only one criterion. */
export function listLevelComments(criteria: StoredCriterion[], scores: (number | null)[]): string[] {
  return criteria.flatMap((criterion, index) => {
    const score = scores[index];
    const comment = score === null ? undefined : criterion.levels[getReachedLevelIndex(criterion, score)].comment;
    if (!comment) return [];
    return criteria.length === 1 ? comment : `${criterion.name}${/[.!?:]$/.test(criterion.name) ? '' : ':'} ${comment}`;
  });
}

/** The whole text that the student gets. */
export const composeFeedback = ({ body, levelComments }: Feedback): string =>
  [body, ...levelComments].filter(Boolean).join('\n\n');

const MAX_NAMED_ESSAYS = 10;

/** A warning about the essays with `labels`, whose scores changed after their feedback was edited. */
export function describeOutdatedFeedback(labels: string[]): string {
  const hiddenCount = labels.length - MAX_NAMED_ESSAYS;
  const names = [...labels.slice(0, MAX_NAMED_ESSAYS), ...(hiddenCount > 0 ? [`${hiddenCount} more`] : [])];
  return `Scores changed after you edited the feedback for ${new Intl.ListFormat('en-GB').format(names)}. Check that your wording still fits.`;
}
