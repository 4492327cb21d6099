// Default training settings and time estimates. This module does not load TensorFlow.
import type { Device, DeviceKind } from '../runtime/device.ts';
import { needsSource, type NetworkName } from './names.ts';

export const DEFAULTS: Record<NetworkName, { epochs: number; rate: number }> = {
  'self-attention': { epochs: 8, rate: 0.002 },
  'self-attention-multi': { epochs: 8, rate: 0.002 },
  'co-attention': { epochs: 6, rate: 0.002 },
  'co-attention-multi': { epochs: 6, rate: 0.002 },
  reader: { epochs: 8, rate: 0.002 },
};

export interface Workload {
  essays: number;
  /** In an average essay. */
  words: number;
}

export function getBatchSize(essays: number): number {
  return essays < 400 ? 8 : 16;
}

interface Costs {
  /** The device's speed on the computer where the costs were measured. */
  speed: number;
  /** Milliseconds of one epoch: for each essay, and for each word. Co-attention's source has about 1,100 words. */
  epoch: Record<'self-attention' | 'co-attention' | 'reader', [number, number]>;
}

const NATIVE_COSTS: Costs = {
  speed: 20,
  epoch: { 'self-attention': [1.1, 0.017], 'co-attention': [3, 0.017], reader: [3, 0.018] },
};
const COSTS: Record<DeviceKind, Costs> = {
  native: NATIVE_COSTS,
  // No graphics card was measured, so its cost in probe steps is assumed to equal native TensorFlow's.
  webgpu: NATIVE_COSTS,
  wasm: { speed: 13, epoch: { 'self-attention': [1, 0.03], 'co-attention': [6, 0.04], reader: [3.4, 0.046] } },
};
/** The longest that the default network should take on a class of 150. */
const MAX_DEFAULT_SECONDS = 180;

/** The reader's frozen layers run once an essay, on the processor, whichever device trains. */
function estimateReadingSeconds(network: NetworkName, { essays, words }: Workload): number {
  return (essays * words * (network === 'reader' ? 0.27 : 0.005)) / 1000;
}

export function estimateSeconds(
  network: NetworkName,
  { kind, speed }: Pick<Device, 'kind' | 'speed'>,
  { essays, words, epochs = DEFAULTS[network].epochs }: Workload & { epochs?: number },
): number {
  const family = network === 'reader' ? network : needsSource(network) ? 'co-attention' : 'self-attention';
  const [msPerEssay, msPerWord] = COSTS[kind].epoch[family];
  const training = (epochs * essays * (msPerEssay + msPerWord * words)) / 1000;
  return estimateReadingSeconds(network, { essays, words }) + (training * COSTS[kind].speed) / speed;
}

/** The approximate fraction of the time that passes before the first epoch. */
export function estimateReadingFraction(network: NetworkName, epochs: number): number {
  const typical = { essays: 1, words: 400, epochs };
  return estimateReadingSeconds(network, typical) / estimateSeconds(network, { kind: 'wasm', ...COSTS.wasm }, typical);
}

/** The reader does best on a class's marks, with a source or without. A slow device gets the lightest that scores traits. */
export function selectDefaultNetwork(
  device: Device,
  { essays, words }: Workload & { hasSource: boolean },
): NetworkName {
  const seconds = estimateSeconds('reader', device, { essays: Math.min(essays, 150), words });
  return seconds <= MAX_DEFAULT_SECONDS ? 'reader' : 'self-attention-multi';
}
