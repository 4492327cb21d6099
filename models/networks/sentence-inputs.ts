// The inputs of the self-attention and co-attention networks: a text's words, by sentence.
import { TOKEN_FEATURE_COUNT, computeTokenFeatures } from '../reader/features.ts';
import type { Feed } from '../runtime/ops.ts';
import { sum } from '../math/statistics.ts';
import { splitSentences } from '../text/sentences.ts';
import { tokenize } from '../text/tokens.ts';
import { getWordVectors } from './word-vectors.ts';

/** The width of the convolution, in words. */
export const WINDOW_SIZE = 5;

/** A word in fewer essays keeps its shipped vector, so that the trained vocabulary identifies no essay. */
const MIN_DOCUMENT_FREQUENCY = 5;
const MAX_TRAINED_WORDS = 2000;

export type Side = 'essay' | 'source';

export interface Sentences {
  /** By token: its row of the shipped vectors, and the output of `computeTokenFeatures`. */
  words: Int32Array;
  features: Float32Array;
  /** Each sentence's number of tokens. */
  lengths: number[];
}

/** The networks need a token, so a text without one reads as a lone full stop. */
export function encodeSentences(text: string): Sentences {
  const tokens = tokenize(text);
  if (tokens.length === 0) return encodeSentences('.');
  const { rows } = getWordVectors();
  return {
    words: Int32Array.from(tokens, ({ form }) => rows.get(form) ?? 0),
    features: computeTokenFeatures(tokens),
    lengths: splitSentences(tokens).map((sentence) => sentence.length),
  };
}

export function findCommonWords(texts: Sentences[]): number[] {
  const documentFrequencies = new Int32Array(getWordVectors().rows.size);
  for (const { words } of texts) for (const word of new Set(words)) documentFrequencies[word]++;
  return [...documentFrequencies.keys()]
    .filter((word) => documentFrequencies[word] >= MIN_DOCUMENT_FREQUENCY)
    .sort((a, b) => documentFrequencies[b] - documentFrequencies[a])
    .slice(0, MAX_TRAINED_WORDS)
    .sort((a, b) => a - b);
}

/** Concatenates `texts`, under input names that begin with `side`. */
export function packSentences(side: Side, texts: Sentences[], trainedWords: number[]): Feed {
  const { table, width, rows } = getWordVectors();
  const trainedRow = new Int32Array(rows.size);
  trainedWords.forEach((word, index) => (trainedRow[word] = index + 1));
  const tokens = sum(texts.map(({ words }) => words.length));
  const stride = width + TOKEN_FEATURE_COUNT;
  const vectors = new Float32Array(tokens * stride);
  const [words, sentences, windows] = [1, 1, WINDOW_SIZE].map(
    (valuesPerToken) => new Int32Array(valuesPerToken * tokens),
  );
  const [essayIndices, lastSentences]: number[][] = [[], []];
  let token = 0;
  texts.forEach((text, essayIndex) => {
    let textOffset = 0;
    for (const length of text.lengths) {
      for (let position = 0; position < length; position++, textOffset++, token++) {
        const word = text.words[textOffset];
        vectors.set(table.subarray(word * width, (word + 1) * width), token * stride);
        vectors.set(
          text.features.subarray(textOffset * TOKEN_FEATURE_COUNT, (textOffset + 1) * TOKEN_FEATURE_COUNT),
          token * stride + width,
        );
        words[token] = trainedRow[word];
        sentences[token] = essayIndices.length;
        for (let slot = 0; slot < WINDOW_SIZE; slot++) {
          const offset = slot - (WINDOW_SIZE - 1) / 2;
          windows[token * WINDOW_SIZE + slot] =
            position + offset >= 0 && position + offset < length ? token + offset : tokens;
        }
      }
      essayIndices.push(essayIndex);
    }
    lastSentences.push(essayIndices.length - 1);
  });
  return {
    [`${side}Vectors`]: { data: vectors, width: stride },
    [`${side}Words`]: words,
    [`${side}Windows`]: windows,
    [`${side}Sentences`]: sentences,
    [`${side}Owners`]: Int32Array.from(essayIndices),
    [`${side}Lasts`]: Int32Array.from(lastSentences),
  };
}
