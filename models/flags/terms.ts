// The stems and word pairs of a text, by which the flags compare it with its class and its task.
import { getBackgroundFrequencies, MILLION } from '../scorer/word-frequencies.ts';
import { hashString } from '../text/hashing.ts';
import { filterWords } from '../text/sentences.ts';
import { getStem, isTopicWord } from '../text/stems.ts';
import type { Token } from '../text/tokens.ts';

export interface Terms {
  wordCount: number;
  /** The occurrences of each stem of a topic word or a name. */
  stemCounts: Map<string, number>;
  /** The distinct hashes of adjacent words of which at least one is a topic word. */
  bigrams: Uint32Array;
}

/** Added to every stem's background frequency per million. */
export const SMOOTHING_FREQUENCY = 30;

/** The stem's occurrences per word in essays at large. */
export const getBackgroundRate = (stem: string): number =>
  ((getBackgroundFrequencies().get(stem) ?? 0) + SMOOTHING_FREQUENCY) / MILLION;

/** A name is known by its last word, in lower case. A corpus's placeholder has no stem. */
export function getTokenStem(text: string, { kind, form, start, end }: Token): string | undefined {
  if (kind !== 'name') return getStem(form);
  return text[start] === '@' ? undefined : getStem(text.slice(start, end).toLowerCase().split(/\s/).at(-1)!);
}

export function countItems<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

export function extractTerms(text: string, tokens: Token[]): Terms {
  const words = filterWords(tokens);
  const topicStems: string[] = [];
  const bigrams = new Set<number>();
  let [previousHash, wasTopicWord] = [0, false];
  for (const word of words) {
    const [stem, isTopical] = [getTokenStem(text, word), isTopicWord(word)];
    const hash = stem === undefined ? 0 : hashString(stem);
    if (stem !== undefined && (isTopical || word.kind === 'name')) topicStems.push(stem);
    if (hash !== 0 && previousHash !== 0 && (isTopical || wasTopicWord))
      bigrams.add((Math.imul(previousHash, 31) + hash) >>> 2);
    [previousHash, wasTopicWord] = [hash, isTopical];
  }
  return { wordCount: words.length, stemCounts: countItems(topicStems), bigrams: Uint32Array.from(bigrams) };
}

export interface ClassTerms {
  essays: Terms[];
  prompt: Terms;
  source: Terms;
  /** The number of essays that use each stem. */
  documentFrequencies: Map<string, number>;
  medianWordCount: number;
}
