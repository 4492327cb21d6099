// Builders for the word lists and patterns that read a rubric. They take only this module's constants, never user text.

/** `words` is separated by white space. */
export const createWordSet = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

/** Matches any of `alternatives` as whole words. */
export const createPattern = (...alternatives: string[]): RegExp => new RegExp(`\\b(?:${alternatives.join('|')})\\b`);

export const findMatches = (text: string, pattern: RegExp): RegExpExecArray[] => [
  ...text.matchAll(new RegExp(pattern, 'g')),
];

export const removeMatches = (text: string, pattern: RegExp): string => text.replace(new RegExp(pattern, 'g'), ' ');

export const splitWords = (text: string): string[] => text.match(/[a-z0-9]+(?:['-][a-z]+)*/g) ?? [];

/** Bounds the context of a match, so that reading a text takes linear time. */
const CONTEXT_LENGTH = 160;

/** The text of the same sentence before index `start` and after index `end`. */
export function getSentenceContext(text: string, start: number, end: number): { before: string; after: string } {
  return {
    before: text
      .slice(Math.max(0, start - CONTEXT_LENGTH), start)
      .split(/[.;!?]/)
      .at(-1)!,
    after: text.slice(end, end + CONTEXT_LENGTH).split(/[.;!?]/)[0],
  };
}
