import { hashShingles } from './hashing.ts';
import { filterWords } from './sentences.ts';
import { tokenize, type Token } from './tokens.ts';

export interface Passage {
  /** Offsets into the text, end exclusive. */
  start: number;
  end: number;
  wordCount: number;
}

/**
 * The passages covered by the shingles of `size` words that satisfy `predicate`, given each one's hash and word index.
 */
export function findPassages(
  tokens: Token[],
  size: number,
  predicate: (hash: number, index: number) => boolean,
): Passage[] {
  const words = filterWords(tokens);
  const ranges: { from: number; to: number }[] = [];
  hashShingles(
    words.map(({ form }) => form),
    size,
  ).forEach((hash, index) => {
    if (!predicate(hash, index)) return;
    const last = ranges.at(-1);
    if (last && index <= last.to) last.to = index + size;
    else ranges.push({ from: index, to: index + size });
  });
  return ranges.map(({ from, to }) => ({ start: words[from].start, end: words[to - 1].end, wordCount: to - from }));
}

/** Restating a thesis or a quotation word for word is shorter than this. */
const MIN_REPEAT_WORDS = 30;
/** In a very short text, a repeat of this fraction of its words is enough. */
const MIN_REPEAT_FRACTION = 0.4;
const SHINGLE_SIZE = 8;

/** Long passages that repeat earlier text verbatim. */
export function findRepeatedPassages(tokens: Token[]): Passage[] {
  const seen = new Set<number>();
  const minWordCount = Math.min(MIN_REPEAT_WORDS, MIN_REPEAT_FRACTION * filterWords(tokens).length);
  return findPassages(tokens, SHINGLE_SIZE, (hash) => seen.has(hash) || !seen.add(hash)).filter(
    ({ wordCount: words }) => words >= minWordCount,
  );
}

export function removePassages(text: string, passages: Passage[]): string {
  const starts = [0, ...passages.map(({ end }) => end)];
  // The text after a removed passage starts with that passage's closing punctuation, which is removed too.
  const kept = starts.map((start, index) => text.slice(start, passages[index]?.start));
  return kept.map((part, index) => (index > 0 ? part.replace(/^[^\p{L}\p{N}\s]+/u, '') : part)).join('');
}

export function removeRepeatedPassages(text: string): string {
  return removePassages(text, findRepeatedPassages(tokenize(text)));
}
