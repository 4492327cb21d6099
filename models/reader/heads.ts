import { join } from 'node:path';
import { openSession } from '../runtime/onnx-session.ts';
import { readWeights, getWeight } from '../runtime/weights.ts';
import type { PreparedText } from '../text/clauses.ts';
import { TAG_COUNT, TRANSITIONS } from './crf.ts';
import type { Encoding } from './encode.ts';
import { createHeadNetwork } from './head.ts';
import { readInputTables, type Manifest } from './manifest.ts';
import { sliceClauses, createInputBuilder, packEssays } from './pack.ts';
import { EFFECTIVENESS, QUALITIES } from './reading.ts';

/** The heads' outputs for one essay, averaged. */
export interface HeadOutputs {
  tags: Float32Array;
  transitions: Float32Array;
  effectiveness: Float32Array;
  quality: Float32Array;
  embedding: Float32Array;
  /** [clauses, clauseWidth]: the first head's last states. */
  states: Float32Array;
}

export type RunHeads = (text: PreparedText, encoding: Encoding) => Promise<HeadOutputs>;

/** A longer essay runs in chunks of at most this many clauses, each with CONTEXT_CLAUSES more on both sides. */
const MAX_CHUNK_CLAUSES = 160;
const CONTEXT_CLAUSES = 20;

function accumulate(target: Float32Array, offset: number, values: ArrayLike<number>, weight: number): void {
  for (let index = 0; index < values.length; index++) target[offset + index] += weight * values[index];
}

export async function openHeads(directory: string, heads: Manifest['heads']): Promise<RunHeads> {
  const buildInputs = createInputBuilder(readInputTables(directory));
  const headWeight = 1 / heads.length;
  const transitions = new Float32Array((TAG_COUNT + 1) * TAG_COUNT);
  const sessions = await Promise.all(
    heads.map(({ name, shape }) => {
      const weights = readWeights(join(directory, `${name}.safetensors`));
      accumulate(transitions, 0, getWeight(weights, TRANSITIONS).data, headWeight);
      return openSession(createHeadNetwork(shape), weights);
    }),
  );

  return async (text, encoding) => {
    const inputs = buildInputs(text, encoding);
    const clauseCount = text.clauses.length;
    const result: HeadOutputs = {
      tags: new Float32Array(clauseCount * TAG_COUNT),
      transitions,
      effectiveness: new Float32Array(clauseCount * EFFECTIVENESS.length),
      quality: new Float32Array(QUALITIES.length),
      embedding: inputs.embedding,
      states: new Float32Array(clauseCount * heads[0].shape.clauseWidth),
    };
    const chunkSize = Math.ceil(clauseCount / Math.ceil(clauseCount / MAX_CHUNK_CLAUSES));
    for (let from = 0; from < clauseCount; from += chunkSize) {
      const to = Math.min(clauseCount, from + chunkSize);
      const contextRange = {
        from: Math.max(0, from - CONTEXT_CLAUSES),
        to: Math.min(clauseCount, to + CONTEXT_CLAUSES),
      };
      const feed = packEssays([sliceClauses(inputs, contextRange)]);
      for (const run of sessions) {
        const outputs = await run(feed);
        for (const name of ['tags', 'effectiveness', ...(run === sessions[0] ? (['states'] as const) : [])] as const) {
          const width = result[name].length / clauseCount;
          const chunkValues = outputs[name].subarray(
            (from - contextRange.from) * width,
            (to - contextRange.from) * width,
          );
          accumulate(result[name], from * width, chunkValues, name === 'states' ? 1 : headWeight);
        }
        accumulate(result.quality, 0, outputs.quality, (headWeight * (to - from)) / clauseCount);
      }
    }
    return result;
  };
}
