import { sampleNormal, createRandom } from '../../models/math/random.ts';
import { createInputBuilder } from '../../models/reader/pack.ts';
import { prepareText } from '../../models/text/clauses.ts';

const WIDTH = 8;

export const SHAPE = {
  words: 4,
  wordWidth: 4,
  tokenWidth: 8,
  convolutions: 1,
  clauseWidth: 8,
  blocks: 1,
  heads: 2,
  mannerWidth: 4,
  dropout: 0,
};

/** Stands in for the encoder, with random vectors. */
export function createRandomEncoding({ tokens }) {
  const random = createRandom(tokens.length);
  return {
    vectors: Int8Array.from({ length: tokens.length * WIDTH }, () => 24 * sampleNormal(random)),
    mean: Float32Array.from({ length: WIDTH }, () => sampleNormal(random)),
  };
}

export function buildInputs(rawText) {
  const text = prepareText(rawText);
  const tables = {
    vocabulary: ['we', 'it', '.'],
    meaningCentre: Array(WIDTH).fill(0),
    meaningSpread: Array(WIDTH).fill(1),
  };
  return createInputBuilder(tables)(text, createRandomEncoding(text));
}

export function computeMaxDifference(a, b) {
  if (a.length !== b.length) return Infinity;
  return Math.max(...Array.from(a, (value: number, index) => Math.abs(value - b[index])));
}
