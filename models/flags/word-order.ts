// Distinguishes prose from shuffled words, by the pointwise mutual information of adjacent word classes.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SHIPPED_WEIGHTS } from '../reader/manifest.ts';
import { getRarity } from '../text/dictionary.ts';
import { FUNCTION_WORDS } from '../text/function-words.ts';
import type { Token } from '../text/tokens.ts';

export const WORD_ORDER_FILE = join(SHIPPED_WEIGHTS, 'word-order.json');

const ENDINGS = ['-ing', '-ed', '-ly', '-tion', '-ity', '-ous', '-al', '-er', '-s', '-'];
const CLASSES = [...FUNCTION_WORDS, '.', ',', 'name', 'number', 'mark', 'rare', ...ENDINGS];
const CLASS_INDICES = new Map(CLASSES.map((name, classIndex) => [name, classIndex]));
const SCORE_SCALE = 10;

/** A function word is a class of its own; any other word is known only by its ending. */
function getWordClass({ kind, form }: Token): number {
  if (FUNCTION_WORDS.has(form) || form === '.' || form === ',') return CLASS_INDICES.get(form)!;
  if (kind !== 'word') return CLASS_INDICES.get(kind)!;
  return CLASS_INDICES.get(
    (getRarity(form) ?? 0) >= 2 ? 'rare' : ENDINGS.find((ending) => form.endsWith(ending.slice(1)))!,
  )!;
}

/** The pointwise mutual information of each pair of classes, in tenths of a nat. */
export function fitWordOrder(texts: Iterable<Token[]>): number[] {
  const size = CLASSES.length;
  const [bigramCounts, unigramCounts] = [new Float64Array(size * size), new Float64Array(size).fill(1)];
  let total = 0;
  for (const tokens of texts) {
    tokens.map(getWordClass).forEach((wordClass, index, classes) => {
      unigramCounts[wordClass]++;
      total++;
      if (index > 0) bigramCounts[classes[index - 1] * size + wordClass]++;
    });
  }
  return Array.from(bigramCounts, (count, index) => {
    const expected = (unigramCounts[Math.floor(index / size)] * unigramCounts[index % size]) / total;
    return Math.max(-3 * SCORE_SCALE, Math.round(SCORE_SCALE * Math.log((count + 1) / (expected + 1))));
  });
}

let table: number[] | undefined;

/**
 * Each token's mutual information with the previous one. The mean is positive for prose and negative for shuffled
 * words.
 */
export function computeWordOrderScores(tokens: Token[]): number[] {
  const scores = (table ??= JSON.parse(readFileSync(WORD_ORDER_FILE, 'utf8')) as number[]);
  const classes = tokens.map(getWordClass);
  return classes.slice(1).map((wordClass, index) => scores[classes[index] * CLASSES.length + wordClass] / SCORE_SCALE);
}
