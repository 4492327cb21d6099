// The reader's head: from the encoder's token vectors to clause tags and essay scores.
import type { Network, Ops } from '../runtime/ops.ts';
import { TAG_COUNT } from './crf.ts';
import { EFFECTIVENESS, QUALITIES } from './reading.ts';

export interface HeadShape {
  /** Rows of the word embedding; row 0 is for words outside the vocabulary. */
  words: number;
  wordWidth: number;
  tokenWidth: number;
  convolutions: number;
  clauseWidth: number;
  blocks: number;
  heads: number;
  mannerWidth: number;
  /** A second dense layer before the tags, where it is above zero. */
  tagWidth?: number;
  dropout: number;
}

/** Attention has a learned bias for each of this many distances between clauses. */
export const DISTANCE_BUCKET_COUNT = 21;

export type HeadOutput = 'tags' | 'effectiveness' | 'quality';

/** A convolution of width three, which does not reach from one essay of a batch into the next. */
function convolve<T>(ops: Ops<T>, name: string, x: T, level: 'token' | 'clause', width: number): T {
  const before = ops.multiply(ops.shiftRows(x, -1), ops.floats(`${level}HasPrevious`));
  const after = ops.multiply(ops.shiftRows(x, 1), ops.floats(`${level}HasNext`));
  return ops.relu(ops.linear(name, ops.concat([before, x, after]), width));
}

/** [tokens, tokenWidth] */
function embedTokens<T>(ops: Ops<T>, shape: HeadShape): T {
  const { tokenWidth, dropout } = shape;
  const vectors = ops.dropout(ops.floats('vectors'), dropout);
  const words = ops.dropout(ops.embed('words', ops.indices('words'), shape.words, shape.wordWidth), dropout);
  const lexical = ops.concat([words, ops.floats('tokenFeatures')]);
  let tokens = ops.relu(ops.add(ops.linear('vectors', vectors, tokenWidth), ops.linear('typed', lexical, tokenWidth)));
  for (let index = 0; index < shape.convolutions; index++) {
    tokens = ops.add(tokens, convolve(ops, `convolution${index}`, tokens, 'token', tokenWidth));
  }
  return tokens;
}

/** [clauses, clauseWidth] in and out. */
function applyBlock<T>(ops: Ops<T>, name: string, x: T, { clauseWidth: width, heads, dropout }: HeadShape): T {
  const local = convolve(ops, `${name}.local`, ops.norm(`${name}.localNorm`, x), 'clause', width);
  const mixed = ops.add(x, ops.dropout(ops.linear(`${name}.localOut`, local, width), dropout));
  const normed = ops.norm(`${name}.attentionNorm`, mixed);
  const [query, key, value] = ['query', 'key', 'value'].map((part) => ops.linear(`${name}.${part}`, normed, width));
  const distanceBias = ops.embed(`${name}.distance`, ops.indices('distances'), DISTANCE_BUCKET_COUNT, heads);
  const attended = ops.attention(query, key, value, heads, ops.add(distanceBias, ops.floats('otherEssay')));
  return ops.add(mixed, ops.dropout(ops.linear(`${name}.attentionOut`, attended, width), dropout));
}

/** Applies the layers up to and including the first `blocks` blocks. */
export function applyLowerLayers<T>(
  ops: Ops<T>,
  shape: HeadShape,
  blocks: number,
): { tokens: T; means: T; clauses: T } {
  const { clauseWidth, dropout } = shape;
  const tokens = embedTokens(ops, shape);
  const means = ops.matMul(ops.floats('clausePool'), tokens); // [clauses, tokenWidth]
  const ends = [ops.gatherRows(tokens, ops.indices('firstTokens')), ops.gatherRows(tokens, ops.indices('lastTokens'))];
  let clauses = ops.add(
    ops.linear('clauses', ops.dropout(ops.concat([means, ...ends]), dropout), clauseWidth),
    ops.linear('places', ops.floats('clauseFeatures'), clauseWidth),
  );
  for (let index = 0; index < blocks; index++) clauses = applyBlock(ops, `block${index}`, clauses, shape);
  return { tokens, means, clauses };
}

/** Applies the layers after the first `blocks` blocks. */
export function applyUpperLayers<T>(ops: Ops<T>, shape: HeadShape, lower: T, blocks: number): T {
  let clauses = lower;
  for (let index = blocks; index < shape.blocks; index++) clauses = applyBlock(ops, `block${index}`, clauses, shape);
  return ops.norm('clausesNorm', clauses);
}

/** The final states. The feed is that of `packEssays`: essays concatenated without padding. */
export function computeHeadStates<T>(ops: Ops<T>, shape: HeadShape): { tokens: T; means: T; clauses: T } {
  const states = applyLowerLayers(ops, shape, 0);
  return { ...states, clauses: applyUpperLayers(ops, shape, states.clauses, 0) };
}

export function computeHeadOutputs<T>(
  ops: Ops<T>,
  { mannerWidth, tagWidth, dropout }: HeadShape,
  { means, clauses }: { means: T; clauses: T },
): Record<HeadOutput, T> {
  const pooled = ops.matMul(ops.floats('essayPool'), ops.concat([clauses, means])); // [essays, both widths]
  const embedding = ops.linear('meaning', ops.dropout(ops.floats('embedding'), 2 * dropout), 16);
  const qualityHidden = ops.gelu(ops.linear('manner', ops.concat([pooled, embedding]), mannerWidth));
  return {
    tags: ops.linear('tagsOut', tagWidth ? ops.gelu(ops.linear('tags', clauses, tagWidth)) : clauses, TAG_COUNT),
    effectiveness: ops.linear('effectivenessOut', clauses, EFFECTIVENESS.length),
    quality: ops.linear('qualityOut', qualityHidden, QUALITIES.length),
  };
}

/** The `states` output holds the clause states that the tags are computed from. */
export function createHeadNetwork(shape: HeadShape): Network<HeadOutput | 'states'> {
  return (ops) => {
    const states = computeHeadStates(ops, shape);
    return { ...computeHeadOutputs(ops, shape, states), states: states.clauses };
  };
}
