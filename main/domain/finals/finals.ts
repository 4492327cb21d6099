// A final is an assignment that follows another, its draft. These rules relate the two and their essays.
import { chooseUnusedTitle } from '../assignments/default-title.ts';
import { getQuestionTitle } from '../assignments/questions.ts';
import type { Criterion } from '../rubrics/rubric.ts';

export interface LinkedAssignment {
  id: number;
  title: string;
}

export interface AssignmentLinks {
  /** The nearest draft outside the trash. */
  draft?: LinkedAssignment;
  /** Set if the assignment's own draft is in the trash. */
  removedDraftTitle?: string;
  finals: LinkedAssignment[];
}

export interface PairableEssay {
  /** The version's id. */
  id: number;
  studentId: number | null;
  file: string;
  contentHash: string;
  isCurrent: boolean;
  /** Some rater has marked it, even if that mark no longer counts. */
  hasMarks: boolean;
}

/** In order of precedence. A file name identifies an essay only if it has no author. */
const PAIRING_KEYS: ((essay: PairableEssay) => string | number | null)[] = [
  ({ studentId }) => studentId,
  ({ studentId, contentHash }) => (studentId === null ? contentHash : null),
  ({ studentId, file }) => (studentId === null ? file : null),
];

/** The current version of each final's draft, by the final's version id. An ambiguous match is omitted. */
export function pairEssays(finals: PairableEssay[], drafts: PairableEssay[]): Map<number, PairableEssay> {
  const currentDrafts = drafts.filter(({ isCurrent }) => isCurrent);
  const pairs = new Map<number, PairableEssay>();
  for (const getKey of PAIRING_KEYS) {
    const draftsByKey = Map.groupBy(currentDrafts, getKey);
    draftsByKey.delete(null);
    for (const final of finals) {
      const matches = draftsByKey.get(getKey(final));
      if (matches?.length === 1 && !pairs.has(final.id)) pairs.set(final.id, matches[0]);
    }
  }
  return pairs;
}

/** The index of the criterion in `draftCriteria` that has the name and question of `criterion`, or -1. */
export function findDraftCriterionIndex(draftCriteria: Criterion[], criterion: Criterion): number {
  return draftCriteria.findIndex(
    (draft) =>
      draft.name.toLowerCase() === criterion.name.toLowerCase() &&
      getQuestionTitle(draft) === getQuestionTitle(criterion),
  );
}

const DRAFT_WORDS = /\b(?:(?:first|second|third|rough|1st|2nd|3rd) )?draft(?: \d\b)?(?!\p{L})/iu;

/** "Memoir: final" for "Memoir: first draft", and "Memoir (final)" for "Memoir". It is not in `takenTitles`. */
export function proposeFinalTitle(draftTitle: string, takenTitles: Set<string>): string {
  const title = /\bfinal\b/i.test(draftTitle)
    ? draftTitle.replace(/ \(\d+\)$/, '')
    : DRAFT_WORDS.test(draftTitle)
      ? draftTitle.replace(DRAFT_WORDS, (words) => (/^\p{Lu}/u.test(words) ? 'Final' : 'final'))
      : `${draftTitle} (final)`;
  return chooseUnusedTitle(title, [], takenTitles);
}
