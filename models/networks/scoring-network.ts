// Assembles a network from a family's essay vector, the essay's length, and the output layers that all five share.
import type { Encode } from '../reader/encode.ts';
import type { Feed, Network } from '../runtime/ops.ts';
import { clamp, mean, variance } from '../math/statistics.ts';
import { createCoAttention } from './co-attention.ts';
import type { NetworkFamily, EssayPart } from './family.ts';
import { needsSource, type NetworkName } from './names.ts';
import { createSelfAttention } from './self-attention.ts';
import { openTunedReader } from './tuned-reader.ts';

/** The settings that are fitted on the training essays, besides the weights. Their keys are stored in network files. */
export interface NetworkConfig {
  network: NetworkName;
  /** By output, whether it had any training label. Output 0 is the overall score. */
  taught: boolean[];
  trainedWords: number[];
  /** Of the logarithm of the training essays' token counts. */
  length: { centre: number; spread: number };
}

/** In standard deviations. Length is clamped to this range, so that its effect is not extrapolated. */
const LENGTH_RANGE = [-4, 2.5] as const;
const MIN_LENGTH_STD_DEV = 0.1;

export async function openFamily(network: NetworkName, encode?: Encode): Promise<NetworkFamily> {
  if (network === 'reader') return openTunedReader(encode);
  return needsSource(network) ? createCoAttention() : createSelfAttention();
}

export function computeLengthStatistics(parts: EssayPart[]): NetworkConfig['length'] {
  const logs = parts.map(({ tokenCount: tokens }) => Math.log(tokens));
  return { centre: mean(logs), spread: Math.max(MIN_LENGTH_STD_DEV, Math.sqrt(variance(logs))) };
}

export function standardiseLength({ length }: NetworkConfig, { tokenCount: tokens }: EssayPart): number {
  return clamp((Math.log(tokens) - length.centre) / length.spread, ...LENGTH_RANGE);
}

export function buildFeed(family: NetworkFamily, config: NetworkConfig, parts: EssayPart[]): Feed {
  const lengths = Float32Array.from(parts, (part) => standardiseLength(config, part));
  return { ...family.pack(parts, config.trainedWords), length: { data: lengths, width: 1 } };
}

/**
 * `scores` is [parts, outputs], as fractions of each scale. The overall score is computed from the vector and the trait
 * scores.
 */
export function createScoringNetwork(
  family: NetworkFamily,
  { taught, trainedWords }: NetworkConfig,
): Network<'scores'> {
  return (ops) => {
    const vector = ops.concat([ops.floats('length'), family.computeEssayVectors(ops, trainedWords.length)]);
    const traits = taught.length > 1 ? [ops.sigmoid(ops.linear('traitsOut', vector, taught.length - 1))] : [];
    const overall = ops.sigmoid(ops.linear('overallOut', ops.concat([vector, ...traits]), 1));
    return { scores: ops.concat([overall, ...traits]) };
  };
}
