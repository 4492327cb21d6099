import type { Encode } from '../reader/encode.ts';
import { openSession } from '../runtime/onnx-session.ts';
import { buildFeed, openFamily, createScoringNetwork } from './scoring-network.ts';
import { readNetworkFile, restoreWeights } from './network-file.ts';

/**
 * Fractions of the scale by output; undefined for an output without training labels. A single-task network has output 0
 * only.
 */
export type Predict = (text: string, source?: string) => Promise<(number | undefined)[]>;

/** Runs on ONNX Runtime, without TensorFlow. Null if the format, or the shipped files that it needs, have changed. */
export async function openNetwork(bytes: Uint8Array, encode?: Encode): Promise<Predict | null> {
  const file = readNetworkFile(bytes);
  if (!file) return null;
  const { design: config } = file;
  const family = await openFamily(config.network, encode);
  if (family.version !== file.shippedVersion) return null;
  const run = await openSession(createScoringNetwork(family, config), restoreWeights(file, family));
  return async (text, source) => {
    const totals = config.taught.map(() => 0);
    for (const part of await family.read(text, source)) {
      const { scores } = await run(buildFeed(family, config, [part]));
      scores.forEach((score, output) => (totals[output] += part.fraction * score));
    }
    return totals.map((total, output) => (config.taught[output] ? total : undefined));
  };
}
