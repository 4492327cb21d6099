import { sum } from '../math/statistics.ts';
import { hashShingles } from '../text/hashing.ts';
import { findPassages, type Passage } from '../text/repeats.ts';
import { filterWords } from '../text/sentences.ts';
import { tokenize, type Token } from '../text/tokens.ts';

const SHINGLE_SIZE = 6;
/** A shingle in more essays than this is a stock phrase, or a quotation from a source that the assignment lacks. */
const getStockPhraseLimit = (essayCount: number): number => Math.max(4, Math.min(12, essayCount / 25));

export const hashWordShingles = (tokens: Token[]): number[] =>
  hashShingles(
    filterWords(tokens).map(({ form }) => form),
    SHINGLE_SIZE,
  );
export const countPassageWords = (passages: Passage[]): number => sum(passages.map(({ wordCount: words }) => words));
export const findLongest = (passages: Passage[]): Passage =>
  passages.reduce((best, passage) => (passage.wordCount > best.wordCount ? passage : best));

export function collectShingles(texts: string[]): Set<number> {
  return new Set(texts.flatMap((text) => hashWordShingles(tokenize(text))));
}

export function findShingledPassages(tokens: Token[], runs: Set<number>): Passage[] {
  return findPassages(tokens, SHINGLE_SIZE, (shingle) => runs.has(shingle));
}

/** For each essay, the classmate with the most shared shingles, and those shingles, excluding `taskShingles`. */
export function findClosestClassmates(
  runs: number[][],
  taskShingles: Set<number>,
): ({ other: number; shared: Set<number> } | undefined)[] {
  const limit = getStockPhraseLimit(runs.length);
  const essaysByShingle = new Map<number, number[]>();
  runs.forEach((essayShingles, essay) => {
    for (const shingle of essayShingles) {
      const essayIndices = essaysByShingle.get(shingle);
      if (!essayIndices) essaysByShingle.set(shingle, [essay]);
      else if (essayIndices.at(-1) !== essay && essayIndices.length <= limit) essayIndices.push(essay);
    }
  });
  // Identical texts are exempt from the stock phrase limit.
  const duplicateGroups = Map.groupBy(runs.keys(), (essay) => `${runs[essay].length}:${sum(runs[essay])}`);
  return runs.map((essayShingles, essay) => {
    const duplicate = duplicateGroups
      .get(`${essayShingles.length}:${sum(essayShingles)}`)!
      .slice(0, 2)
      .find((other) => other !== essay);
    const originalShingles = essayShingles.filter((shingle) => !taskShingles.has(shingle));
    if (duplicate !== undefined) return { other: duplicate, shared: new Set(originalShingles) };
    const shinglesByClassmate = new Map<number, Set<number>>();
    for (const shingle of originalShingles) {
      const essayIndices = essaysByShingle.get(shingle)!;
      if (essayIndices.length > limit) continue;
      for (const other of essayIndices)
        if (other !== essay) shinglesByClassmate.set(other, (shinglesByClassmate.get(other) ?? new Set()).add(shingle));
    }
    const [best] = [...shinglesByClassmate].sort(([, a], [, b]) => b.size - a.size);
    return best && { other: best[0], shared: best[1] };
  });
}
