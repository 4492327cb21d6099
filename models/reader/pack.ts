import type { Feed, FloatMatrix } from '../runtime/ops.ts';
import { sum } from '../math/statistics.ts';
import type { PreparedText, Range } from '../text/clauses.ts';
import { BYTES_PER_UNIT, type Encoding } from './encode.ts';
import { CLAUSE_FEATURE_COUNT, computeClauseFeatures, TOKEN_FEATURE_COUNT, computeTokenFeatures } from './features.ts';
import { DISTANCE_BUCKET_COUNT } from './head.ts';

/** The vocabulary and statistics that were fitted on the training essays. */
export interface InputTables {
  vocabulary: string[];
  /** The mean and the standard deviation, by column, of the training essays' mean encoder states. */
  meaningCentre: number[];
  meaningSpread: number[];
}

export interface EssayInputs {
  clauses: Range[];
  vectors: Int8Array;
  words: Int32Array;
  tokenFeatures: Float32Array;
  clauseFeatures: Float32Array;
  embedding: Float32Array;
}

export function createInputBuilder(tables: InputTables): (text: PreparedText, encoding: Encoding) => EssayInputs {
  const rows = new Map(tables.vocabulary.map((word, index) => [word, index + 1]));
  return (text, { vectors, mean }) => ({
    clauses: text.clauses,
    vectors,
    words: Int32Array.from(text.tokens, ({ form }) => rows.get(form) ?? 0),
    tokenFeatures: computeTokenFeatures(text.tokens),
    clauseFeatures: computeClauseFeatures(text, vectors),
    embedding: mean.map((value, column) => (value - tables.meaningCentre[column]) / tables.meaningSpread[column]),
  });
}

/** The inputs of a clause range. Their features still give positions in the whole essay. */
export function sliceClauses(essay: EssayInputs, { from, to }: Range): EssayInputs {
  const [first, end] = [essay.clauses[from].from, essay.clauses[to - 1].to];
  const width = essay.embedding.length;
  return {
    clauses: essay.clauses.slice(from, to).map((clause) => ({ from: clause.from - first, to: clause.to - first })),
    vectors: essay.vectors.subarray(first * width, end * width),
    words: essay.words.subarray(first, end),
    tokenFeatures: essay.tokenFeatures.subarray(first * TOKEN_FEATURE_COUNT, end * TOKEN_FEATURE_COUNT),
    clauseFeatures: essay.clauseFeatures.subarray(from * CLAUSE_FEATURE_COUNT, to * CLAUSE_FEATURE_COUNT),
    embedding: essay.embedding,
  };
}

/** Exact up to four clauses apart, then ever coarser. */
function getDistanceBucket(offset: number): number {
  const distance = Math.abs(offset);
  const middle = (DISTANCE_BUCKET_COUNT - 1) / 2;
  return (
    middle +
    Math.sign(offset) * Math.min(middle, distance <= 4 ? distance : 4 + Math.ceil(1.5 * Math.log2(distance / 4)))
  );
}

const createMatrix = (rows: number, width: number, fill = 0): FloatMatrix => ({
  data: fill ? new Float32Array(rows * width).fill(fill) : new Float32Array(rows * width),
  width,
});

const DEQUANTISED_BYTES = Float32Array.from({ length: 256 }, (_, index) => (index - 128) / BYTES_PER_UNIT);

function dequantiseInto(bytes: Int8Array, units: Float32Array): void {
  for (let index = 0; index < bytes.length; index++) units[index] = DEQUANTISED_BYTES[bytes[index] + 128];
}

/** Concatenates essays into the head's feed. */
export function packEssays(
  essays: EssayInputs[],
): Feed & { words: Int32Array } & Record<'vectors' | 'tokenFeatures', FloatMatrix> {
  const tokens = sum(essays.map(({ words }) => words.length));
  const clauses = sum(essays.map((essay) => essay.clauses.length));
  const width = essays[0].embedding.length;
  const feed = {
    vectors: createMatrix(tokens, width),
    words: new Int32Array(tokens),
    tokenFeatures: createMatrix(tokens, TOKEN_FEATURE_COUNT),
    tokenHasPrevious: createMatrix(tokens, 1, 1),
    tokenHasNext: createMatrix(tokens, 1, 1),
    clausePool: createMatrix(clauses, tokens),
    firstTokens: new Int32Array(clauses),
    lastTokens: new Int32Array(clauses),
    clauseFeatures: createMatrix(clauses, CLAUSE_FEATURE_COUNT),
    clauseHasPrevious: createMatrix(clauses, 1, 1),
    clauseHasNext: createMatrix(clauses, 1, 1),
    distances: new Int32Array(clauses * clauses),
    otherEssay: createMatrix(clauses * clauses, 1, -1e4),
    essayPool: createMatrix(essays.length, clauses),
    embedding: createMatrix(essays.length, width),
  };
  let [token, clause] = [0, 0];
  essays.forEach((essay, essayIndex) => {
    const [length, count] = [essay.words.length, essay.clauses.length];
    dequantiseInto(essay.vectors, feed.vectors.data.subarray(token * width));
    feed.words.set(essay.words, token);
    feed.tokenFeatures.data.set(essay.tokenFeatures, token * TOKEN_FEATURE_COUNT);
    feed.clauseFeatures.data.set(essay.clauseFeatures, clause * CLAUSE_FEATURE_COUNT);
    feed.embedding.data.set(essay.embedding, essayIndex * width);
    feed.tokenHasPrevious.data[token] = feed.tokenHasNext.data[token + length - 1] = 0;
    feed.clauseHasPrevious.data[clause] = feed.clauseHasNext.data[clause + count - 1] = 0;
    essay.clauses.forEach(({ from, to }, index) => {
      const row = clause + index;
      feed.clausePool.data.fill(1 / (to - from), row * tokens + token + from, row * tokens + token + to);
      feed.firstTokens[row] = token + from;
      feed.lastTokens[row] = token + to - 1;
      feed.essayPool.data[essayIndex * clauses + row] = (to - from) / length;
      const pairs = row * clauses + clause;
      feed.otherEssay.data.fill(0, pairs, pairs + count);
      for (let other = 0; other < count; other++) feed.distances[pairs + other] = getDistanceBucket(other - index);
    });
    token += length;
    clause += count;
  });
  return feed;
}
