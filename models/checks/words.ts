// Comparison of words across letter case, accents, apostrophes and misspellings.
import { parseWordSet } from '../text/function-words.ts';
import type { Passage } from './passages.ts';

export interface Word extends Passage {
  /** Lower case, without accents or apostrophes. */
  form: string;
}

/** Words that a title leaves in lower case, and that a short form of a name or a title may omit. */
export const MINOR_WORDS = parseWordSet(
  'a an and as at but by de der for from in into is la nor of on or the to van von vs with',
);

function normaliseWord(surface: string): string {
  if (/^\w+$/.test(surface)) return surface.toLowerCase();
  return surface
    .normalize('NFKD')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();
}

export function listWords(text: string): Word[] {
  return Array.from(
    text.matchAll(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:(?:['’´\u00AD]|(?<=\d),(?=\d{3}\b))[\p{L}\p{M}\p{N}]+)*/gu),
    ({ index, 0: surface }) => ({ start: index, end: index + surface.length, form: normaliseWord(surface) }),
  );
}

export const listForms = (text: string): string[] => listWords(text).map(({ form }) => form);

/** Whether at most `maxEdits` insertions, deletions, substitutions and transpositions turn `a` into `b`. */
function isWithinEdits(a: string, b: string, maxEdits: number): boolean {
  if (a === b) return true;
  if (maxEdits === 0 || Math.abs(a.length - b.length) > maxEdits) return false;
  let index = 0;
  while (a[index] === b[index]) index++;
  const isWithinAfter = (skipA: number, skipB: number): boolean =>
    isWithinEdits(a.slice(index + skipA), b.slice(index + skipB), maxEdits - 1);
  const isTransposed = a[index] === b[index + 1] && a[index + 1] === b[index];
  return isWithinAfter(1, 1) || isWithinAfter(1, 0) || isWithinAfter(0, 1) || (isTransposed && isWithinAfter(2, 2));
}

/** Whether two forms are equal but for a small misspelling. Numbers and forms under four letters must be equal. */
export function isSimilarSpelling(a: string, b: string): boolean {
  if (a === b) return true;
  const length = Math.max(a.length, b.length);
  if (length < 4 || Math.abs(a.length - b.length) > 2 || /\d/.test(a + b)) return false;
  // A different start of a long word is a different prefix: "likely" and "unlikely", "increase" and "decrease".
  return isWithinEdits(a, b, length >= 7 && a[0] === b[0] && a[1] === b[1] ? 2 : 1);
}
