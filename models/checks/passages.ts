// Ranges of a text, and the bounded context around them.
import type { FindingPassage } from '../scorer/measure.ts';

export type Passage = FindingPassage;

/** A passage that is an instance of something with `probability`. Rules set the probabilities; none is fitted. */
export interface Candidate extends Passage {
  probability: number;
}

export const isLikely = ({ probability }: Pick<Candidate, 'probability'>): boolean => probability >= 0.5;

export const toPassage = ({ start, end }: Passage): Passage => ({ start, end });

export const getMatchPassage = (match: RegExpExecArray): Passage => ({
  start: match.index,
  end: match.index + match[0].length,
});

/** Patterns that are anchored at the end run on this much text, which keeps their cost constant. */
const CONTEXT_LENGTH = 120;

export const getTextBefore = (text: string, index: number, length = CONTEXT_LENGTH): string =>
  text.slice(Math.max(0, index - length), index);

export const getTextAfter = (text: string, index: number, length = CONTEXT_LENGTH): string =>
  text.slice(index, index + length);

/** The non-blank lines, without their outer white space. */
export function listLines(text: string): Passage[] {
  return Array.from(text.matchAll(/\S[^\n\r\u2029]*/g), ({ index, 0: line }) => ({
    start: index,
    end: index + line.trimEnd().length,
  }));
}

/** The index of the first passage that ends after `offset`, or the length. `passages` must be sorted by `end`. */
export function findPassageIndex(passages: Passage[], offset: number): number {
  let [low, high] = [0, passages.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passages[middle].end > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The first of `passages`, which must be sorted and disjoint, that overlaps `range`. */
export function findOverlap<Item extends Passage>(passages: Item[], range: Passage): Item | undefined {
  const passage = passages.at(findPassageIndex(passages, range.start));
  return passage && passage.start < range.end ? passage : undefined;
}

/** Sorts `passages`, and drops each one that overlaps an earlier or, at the same start, a longer one. */
export function removeOverlaps<Item extends Passage>(passages: Item[]): Item[] {
  const disjoint: Item[] = [];
  for (const passage of passages.toSorted((a, b) => a.start - b.start || b.end - a.end))
    if (passage.start >= (disjoint.at(-1)?.end ?? 0)) disjoint.push(passage);
  return disjoint;
}
