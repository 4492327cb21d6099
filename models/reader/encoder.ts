// BERT (Devlin et al. 2019), one window of word pieces at a time.
import type { Network, Ops } from '../runtime/ops.ts';

export interface EncoderShape {
  layers: number;
  width: number;
  heads: number;
  innerWidth: number;
  pieces: number;
  positions: number;
  /** The width of the `pieceFeatures` input. Absent for a pretrained BERT, which has no such input. */
  tokenFeatures?: number;
}

/** With `outputRows`, only those rows are computed after the attention. */
export function applyLayer<T>(ops: Ops<T>, name: string, x: T, shape: EncoderShape, outputRows?: T): T {
  const { width, heads, innerWidth } = shape;
  const selectRows = (matrix: T): T => (outputRows ? ops.gatherRows(matrix, outputRows) : matrix);
  const [query, key, value] = ['query', 'key', 'value'].map((part) => ops.linear(`${name}.${part}`, x, width));
  const attended = ops.linear(`${name}.attended`, selectRows(ops.attention(query, key, value, heads)), width);
  const mixed = ops.norm(`${name}.mixed`, ops.add(selectRows(x), attended));
  const inner = ops.gelu(ops.linear(`${name}.up`, mixed, innerWidth));
  return ops.norm(`${name}.out`, ops.add(mixed, ops.linear(`${name}.down`, inner, width)));
}

/** `pieces` and `positions` [n] and `pieceFeatures` [n, tokenFeatures] in; `states` [n, width] out. */
export function createEncoderNetwork(shape: EncoderShape): Network<'states'> {
  return (ops) => {
    const pieces = ops.embed('pieces', ops.indices('pieces'), shape.pieces, shape.width);
    const positions = ops.embed('positions', ops.indices('positions'), shape.positions, shape.width);
    let states = ops.add(pieces, positions);
    if (shape.tokenFeatures) states = ops.add(states, ops.linear('features', ops.floats('pieceFeatures'), shape.width));
    states = ops.norm('embedded', states);
    for (let index = 0; index < shape.layers; index++) states = applyLayer(ops, `layer${index}`, states, shape);
    return { states };
  };
}
