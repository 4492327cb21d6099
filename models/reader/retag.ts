// A final layer fitted to one teacher's highlights, which adjusts the head's tag scores.
import { openSession } from '../runtime/onnx-session.ts';
import type { Feed, Network } from '../runtime/ops.ts';
import { getWeight, type Weights } from '../runtime/weights.ts';
import { TAG_COUNT, TRANSITIONS } from './crf.ts';
import type { HeadOutputs } from './heads.ts';

export type Retag = (heads: HeadOutputs) => Promise<HeadOutputs>;

/** The `swap` layer maps tag scores to tag scores, and `shift` is a linear classifier on the clause states. */
export const retagNetwork: Network<'tags'> = (ops) => {
  const shipped = ops.floats('shipped');
  const shift = ops.linear('shift', ops.dropout(ops.floats('states'), 0.3), TAG_COUNT);
  return { tags: ops.add(shipped, ops.add(ops.linear('swap', ops.relu(shipped), TAG_COUNT), shift)) };
};

export function buildRetagFeed({ tags, states }: HeadOutputs): Feed {
  return {
    shipped: { data: tags, width: TAG_COUNT },
    states: { data: states, width: (states.length * TAG_COUNT) / tags.length },
  };
}

export async function openRetag(weights: Weights): Promise<Retag> {
  const run = await openSession(retagNetwork, weights);
  const transitions = getWeight(weights, TRANSITIONS).data as Float32Array;
  return async (heads) => ({ ...heads, transitions, tags: (await run(buildRetagFeed(heads))).tags });
}
