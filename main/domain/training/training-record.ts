// A training record lists the text keys of the essays that something learned from. A rubric's learned prior and a
// trained model each store one. A scorer's record is its marks, each of which is predicted by a fit without it.
import type { Criterion } from '../rubrics/rubric.ts';
import { hashContent } from '../submissions/versions.ts';

type RubricPrior = Criterion['learned'];

/** Removes white space, punctuation and case. Digits stay. */
export const stripToLetters = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');

/** Equal for texts that differ only in white space, punctuation or case, as one essay does between file types. */
export const computeTextKey = (text: string): string => hashContent(stripToLetters(text));

/**
 * A prior from release 0.1.0 has no record, so it may have learned from any essay. It is dropped once its criterion has
 * this many marks in the class, and no agreement is measured before that.
 */
export const MARKS_TO_DROP_UNRECORDED_PRIOR = 10;

/** The prior that the scorer uses for a criterion that has `markCount` marks. */
export function getUsablePrior(prior: RubricPrior, markCount: number): RubricPrior {
  return prior?.essays || markCount < MARKS_TO_DROP_UNRECORDED_PRIOR ? prior : undefined;
}

/** Returns a predicate for whether `prior` may have learned from the essay with a text key. */
export function createRecordMatcher(prior: RubricPrior): (textKey: string) => boolean {
  const record = new Set(prior?.essays);
  return (textKey) => prior !== undefined && (!prior.essays || record.has(textKey));
}
