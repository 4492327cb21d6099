// The shipped reader's head, with its top block fine-tuned. The frozen layers below run once per essay, in ONNX
// Runtime.
import { join } from 'node:path';
import { openEncoder, type Encode } from '../reader/encode.ts';
import { applyLowerLayers, applyUpperLayers } from '../reader/head.ts';
import { readInputTables, readManifest, SHIPPED_WEIGHTS } from '../reader/manifest.ts';
import { sliceClauses, createInputBuilder, packEssays, type EssayInputs } from '../reader/pack.ts';
import { openSession } from '../runtime/onnx-session.ts';
import type { Feed, FloatMatrix } from '../runtime/ops.ts';
import { dequantise, readWeights } from '../runtime/weights.ts';
import { sum } from '../math/statistics.ts';
import { prepareText } from '../text/clauses.ts';
import type { NetworkFamily, EssayPart } from './family.ts';

const TUNED_BLOCKS = 1;
/** A longer essay is cut into parts, because attention's cost is quadratic. */
const PART_CLAUSES = 160;
const BATCH_CLAUSES = 480;
const DROPOUT = 0.2;

export interface ClausePart extends EssayPart {
  /** [clauses, clauseWidth] and [clauses, tokenWidth], from the frozen layers. */
  clauses: Float32Array;
  means: Float32Array;
  /** Each clause's number of tokens. */
  lengths: number[];
  embedding: Float32Array;
}

function stackRows(blocks: Float32Array[], width: number): FloatMatrix {
  const data = new Float32Array(sum(blocks.map(({ length }) => length)));
  blocks.reduce((offset, block) => (data.set(block, offset), offset + block.length), 0);
  return { data, width };
}

/** The blocks' masks and distances depend only on clause counts, so the feed is built from placeholder clauses. */
function buildLayoutFeed(parts: ClausePart[]): Feed {
  const empty = new Float32Array(0);
  return packEssays(
    parts.map(({ lengths }): EssayInputs => ({
      clauses: lengths.map((_, from) => ({ from, to: from + 1 })),
      words: new Int32Array(lengths.length),
      vectors: new Int8Array(0),
      tokenFeatures: empty,
      clauseFeatures: empty,
      embedding: empty,
    })),
  );
}

export async function openTunedReader(encoder?: Encode): Promise<NetworkFamily<ClausePart>> {
  const { version, heads } = readManifest();
  const [{ name, shape }] = heads;
  const weights = readWeights(join(SHIPPED_WEIGHTS, `${name}.safetensors`));
  const frozenBlocks = shape.blocks - TUNED_BLOCKS;
  const runFrozen = await openSession((ops) => {
    const { clauses, means } = applyLowerLayers(ops, shape, frozenBlocks);
    return { clauses, means };
  }, weights);
  const tables = readInputTables(SHIPPED_WEIGHTS);
  const buildInputs = createInputBuilder(tables);
  const encode = encoder ?? (await openEncoder(SHIPPED_WEIGHTS));

  return {
    version,
    pretrainedWeights: dequantise(weights),
    async read(rawText) {
      const prepared = prepareText(rawText);
      const text = prepared.tokens.length > 0 ? prepared : prepareText('.');
      const inputs = buildInputs(text, await encode(text));
      const count = text.clauses.length;
      const size = Math.ceil(count / Math.ceil(count / PART_CLAUSES));
      const parts: ClausePart[] = [];
      for (let from = 0; from < count; from += size) {
        const part = sliceClauses(inputs, { from, to: Math.min(count, from + size) });
        parts.push({
          ...(await runFrozen(packEssays([part]))),
          lengths: part.clauses.map((clause) => clause.to - clause.from),
          embedding: inputs.embedding,
          tokenCount: text.tokens.length,
          fraction: part.words.length / text.tokens.length,
          memoryFraction: part.clauses.length / BATCH_CLAUSES,
        });
      }
      return parts;
    },
    selectTrainedWords: () => [],
    pack(parts) {
      const collect = (input: 'clauses' | 'means' | 'embedding'): Float32Array[] => parts.map((part) => part[input]);
      return {
        ...buildLayoutFeed(parts),
        frozenClauses: stackRows(collect('clauses'), shape.clauseWidth),
        means: stackRows(collect('means'), shape.tokenWidth),
        embedding: stackRows(collect('embedding'), tables.meaningCentre.length),
        logLengths: {
          data: Float32Array.from(
            parts.flatMap(({ lengths }) => lengths),
            Math.log,
          ),
          width: 1,
        },
        owners: Int32Array.from(parts.flatMap(({ lengths }, partIndex) => lengths.map(() => partIndex))),
      };
    },
    computeEssayVectors(ops) {
      const clauses = applyUpperLayers(ops, shape, ops.floats('frozenClauses'), frozenBlocks);
      const pooled = ops.pool(
        ops.concat([clauses, ops.floats('means')]),
        ops.floats('logLengths'),
        ops.indices('owners'),
      );
      const embedding = ops.linear('content', ops.dropout(ops.floats('embedding'), 2 * DROPOUT), 16);
      return ops.concat([ops.dropout(pooled, DROPOUT), embedding]);
    },
  };
}
