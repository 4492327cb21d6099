// A trained network as a zip of its configuration and int8 weights. Workspaces store these permanently: any change to
// this layout, to a network's layers or to its inputs needs a new FORMAT.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { z } from 'zod';
import { dequantise, parseWeights, quantise, serialiseWeights, type Weights } from '../runtime/weights.ts';
import type { NetworkConfig } from './scoring-network.ts';
import type { NetworkFamily } from './family.ts';
import { NETWORKS } from './names.ts';

const FORMAT = 1;
const [HEADER_FILE, WEIGHTS_FILE] = ['network.json', 'weights.safetensors'];
/** A fixed date, so that the same training gives the same bytes. */
const ZIP_DATE = '2000-01-01T12:00';
/** A file may come from a colleague's rubric. Ours unpack to under 1 MB. */
const MAX_UNPACKED_BYTES = 20e6;

const HEADER = z.object({
  shippedVersion: z.string(),
  design: z.object({
    network: z.enum(NETWORKS),
    taught: z.array(z.boolean()).min(1),
    trainedWords: z.array(z.int()),
    length: z.object({ centre: z.number(), spread: z.number() }),
  }),
});

export interface NetworkFile {
  shippedVersion: string;
  design: NetworkConfig;
  /** A pretrained weight is stored as its difference from the shipped value, which int8 represents more precisely. */
  deltas: Weights;
}

function offsetByPretrained(weights: Weights, { pretrainedWeights }: NetworkFamily, sign: 1 | -1): Weights {
  return new Map(
    [...weights].map(([name, { shape, data }]) => {
      const pretrained = pretrainedWeights.get(name)?.data;
      return [name, { shape, data: pretrained ? data.map((value, index) => value + sign * pretrained[index]) : data }];
    }),
  );
}

export function writeNetworkFile(family: NetworkFamily, design: NetworkConfig, weights: Weights): Uint8Array {
  const header = JSON.stringify({ format: FORMAT, shippedVersion: family.version, design });
  const deltas = serialiseWeights(quantise(offsetByPretrained(weights, family, -1)));
  return zipSync({ [HEADER_FILE]: strToU8(header), [WEIGHTS_FILE]: deltas }, { mtime: ZIP_DATE });
}

/** Null for another format than this release's. */
export function readNetworkFile(bytes: Uint8Array): NetworkFile | null {
  try {
    let size = 0;
    const files = unzipSync(bytes, {
      filter({ originalSize }) {
        if ((size += originalSize) > MAX_UNPACKED_BYTES)
          throw new RangeError(`The unpacked size exceeds ${MAX_UNPACKED_BYTES} bytes.`);
        return true;
      },
    });
    const header = JSON.parse(strFromU8(files[HEADER_FILE])) as { format: unknown };
    if (header.format !== FORMAT) return null;
    return { ...HEADER.parse(header), deltas: dequantise(parseWeights(Buffer.from(files[WEIGHTS_FILE]))) };
  } catch (cause) {
    throw new Error('The trained network is damaged.', { cause });
  }
}

export function restoreWeights({ deltas }: NetworkFile, family: NetworkFamily): Weights {
  return offsetByPretrained(deltas, family, 1);
}
