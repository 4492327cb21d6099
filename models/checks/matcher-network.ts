// The matcher's graph: a BERT cross-encoder that labels a passage against a statement.
import { applyLayer, createEncoderNetwork, type EncoderShape } from '../reader/encoder.ts';
import type { PieceTokenizer } from '../reader/pieces.ts';
import type { Network, Ops } from '../runtime/ops.ts';

export const MATCHER_WEIGHTS_FILE = 'matcher.safetensors';
export const MATCHER_LABELS = ['correct', 'contradictory', 'incorrect'] as const;
export type MatcherLabel = (typeof MATCHER_LABELS)[number];

export const MATCHER_SHAPE: EncoderShape = {
  layers: 6,
  width: 384,
  heads: 12,
  innerWidth: 1536,
  pieces: 30522,
  positions: 512,
};

/** Row `p` of the position table is position `p` in the statement; row `SEGMENT_OFFSET + p` is that in the passage. */
export const SEGMENT_OFFSET = MATCHER_SHAPE.positions / 2;
const MAX_STATEMENT_PIECES = 80;
const MAX_PASSAGE_PIECES = SEGMENT_OFFSET - MAX_STATEMENT_PIECES - 3;
const WORD_OR_MARK = /[\p{L}\p{M}\p{N}]{1,40}|\S/gu;

export type PairFeed = Record<'pieces' | 'positions', Int32Array>;

/** Unlike the reader's input, this keeps names and numbers. Each text is truncated to its piece limit. */
export function encodePair(tokenizer: PieceTokenizer, statement: string, passage: string): PairFeed {
  const encodeText = (text: string, limit: number): number[] =>
    (
      text
        .toLowerCase()
        .replace(/[‘’´`]/g, "'")
        .match(WORD_OR_MARK) ?? []
    )
      .slice(0, limit)
      .flatMap((word) => tokenizer.getPieceIds(word))
      .slice(0, limit);
  const first = [tokenizer.startId, ...encodeText(statement, MAX_STATEMENT_PIECES), tokenizer.endId];
  const pieces = Int32Array.from([...first, ...encodeText(passage, MAX_PASSAGE_PIECES), tokenizer.endId]);
  return { pieces, positions: pieces.map((_, index) => (index < first.length ? index : SEGMENT_OFFSET + index)) };
}

/** The layers from `firstLayer` up and the classifier. `startRows` has the row of each pair's start piece. */
export function classifyStates<T>(ops: Ops<T>, input: T, firstLayer: number): T {
  const { layers, width } = MATCHER_SHAPE;
  let states = input;
  for (let index = firstLayer; index < layers; index++) {
    const outputRows = index === layers - 1 ? ops.indices('startRows') : undefined;
    states = applyLayer(ops, `layer${index}`, states, MATCHER_SHAPE, outputRows);
  }
  return ops.linear('labels', ops.tanh(ops.linear('pooler', states, width)), MATCHER_LABELS.length);
}

/** One `PairFeed` and `startRows` in; `logits` in the order of MATCHER_LABELS out. */
export const matcherNetwork: Network<'logits'> = (ops) => ({
  logits: classifyStates(ops, createEncoderNetwork({ ...MATCHER_SHAPE, layers: 0 })(ops).states, 0),
});
