import { setImmediate } from 'node:timers/promises';
import { createRandom } from '../math/random.ts';
import type { Encode } from '../reader/encode.ts';
import type { Feed } from '../runtime/ops.ts';
import type { Weights } from '../runtime/weights.ts';
import { applyAdamw } from '../runtime/adamw.ts';
import { backpropagate, createDropoutMasks, runForward } from '../runtime/backpropagate.ts';
import { createBatches, type Example } from './batches.ts';
import {
  buildFeed,
  computeLengthStatistics,
  openFamily,
  createScoringNetwork,
  type NetworkConfig,
} from './scoring-network.ts';
import { learnsTraits, type NetworkName } from './names.ts';
import { writeNetworkFile } from './network-file.ts';
import { getBatchSize, DEFAULTS, estimateReadingFraction } from './plan.ts';
import { createInitialWeights } from './initial-weights.ts';

export interface MarkedEssay {
  text: string;
  source?: string;
  /** Fractions of the scale, from 0 to 1. Output 0 is the overall score, and the rest are traits. */
  marks: (number | undefined)[];
}

export interface NetworkJob {
  network: NetworkName;
  essays: MarkedEssay[];
  /** For selecting the best epoch. Without them, the last epoch is kept. */
  dev?: MarkedEssay[];
  /** Keeps the last epoch and uses `dev` only for the learning curve, so that `dev` remains a valid test set. */
  keepLast?: boolean;
  epochs?: number;
  rate?: number;
  seed: number;
  encode?: Encode;
}

export interface NetworkProgress {
  /** From 0 to 1. */
  done: number;
  /** Counted from one; zero while the essays are being read. */
  epoch: number;
  epochs: number;
  /**
   * Root mean squared errors as fractions of the scale: over this epoch's steps so far, and after the last complete
   * epoch.
   */
  trainError: number;
  devError?: number;
}

const TRAIT_WEIGHT = 0.1;
const WEIGHT_DECAY = 0.1;
const WARM_UP_FRACTION = 0.05;
/** Factors on the learning rate: pretrained layers need little change, and a word's vector is updated in few steps. */
const [PRETRAINED_RATE_FACTOR, WORD_RATE_FACTOR] = [0.15, 3];

/** Accumulates the weighted squared error of batches. `addBatch` returns its gradient with respect to `scores`. */
function createErrorMeter(): {
  addBatch: (scores: Float32Array, batch: Example[]) => Float32Array;
  getError: () => number;
} {
  let [squares, total] = [0, 0];
  return {
    addBatch: (scores, batch) =>
      scores.map((score, index) => {
        const outputs = scores.length / batch.length;
        const { marks, part } = batch[Math.floor(index / outputs)];
        const mark = marks[index % outputs];
        if (mark === undefined) return 0;
        const weight = part.fraction * (index % outputs === 0 ? 1 : TRAIT_WEIGHT);
        squares += weight * (score - mark) ** 2;
        total += weight;
        return (2 * weight * (score - mark)) / batch.length;
      }),
    getError: () => Math.sqrt(squares / total),
  };
}

/** The essays with a mark that this network can learn from, each with those marks alone. */
function selectUsableEssays(network: NetworkName, essays: MarkedEssay[]): MarkedEssay[] {
  if (essays.some(({ marks }) => marks.some((mark) => mark !== undefined && !(mark >= 0 && mark <= 1)))) {
    throw new RangeError('A mark must be a fraction of its scale, from 0 to 1.');
  }
  return essays
    .map((essay) => ({ ...essay, marks: learnsTraits(network) ? essay.marks : essay.marks.slice(0, 1) }))
    .filter(({ marks }) => marks.some((mark) => mark !== undefined));
}

/** Trains on the device that `startDevice` started. Returns what `openNetwork` takes. */
export async function trainNetwork(
  job: NetworkJob,
  onProgress: (progress: NetworkProgress) => void,
): Promise<Uint8Array> {
  const { epochs = DEFAULTS[job.network].epochs, rate = DEFAULTS[job.network].rate } = job;
  if (!(Number.isInteger(epochs) && epochs > 0 && rate > 0))
    throw new RangeError('The epochs and the rate must be above zero.');
  const [essays, devEssays] = [
    selectUsableEssays(job.network, job.essays),
    selectUsableEssays(job.network, job.dev ?? []),
  ];
  if (essays.length === 0) throw new Error('No essay has a mark that this network can learn from.');
  const family = await openFamily(job.network, job.encode);
  const readingFraction = estimateReadingFraction(job.network, epochs);
  const progress: NetworkProgress = { done: 0, epoch: 0, epochs, trainError: 0 };
  async function reportProgress(change: Partial<NetworkProgress>): Promise<void> {
    onProgress({ ...Object.assign(progress, change) });
    await setImmediate();
  }

  const [examples, dev]: Example[][] = [[], []];
  for (const [index, { text, source, marks }] of [...essays, ...devEssays].entries()) {
    for (const part of await family.read(text, source)) (index < essays.length ? examples : dev).push({ part, marks });
    await reportProgress({ done: (readingFraction * (index + 1)) / (essays.length + devEssays.length) });
  }
  const parts = examples.map(({ part }) => part);
  const design: NetworkConfig = {
    network: job.network,
    taught: Array.from({ length: Math.max(...essays.map(({ marks }) => marks.length)) }, (_, output) =>
      essays.some(({ marks }) => marks[output] !== undefined),
    ),
    trainedWords: family.selectTrainedWords(parts),
    length: computeLengthStatistics(parts),
  };
  const network = createScoringNetwork(family, design);
  const buildBatchFeed = (batch: Example[]): Feed =>
    buildFeed(
      family,
      design,
      batch.map(({ part }) => part),
    );
  const random = createRandom(job.seed);
  const weights = createInitialWeights(family, design, examples, job.seed);
  const size = getBatchSize(essays.length);
  const moments: Weights = new Map();
  let best = { weights, getError: Infinity };
  let step = 0;

  for (let epoch = 1; epoch <= epochs; epoch++) {
    const meter = createErrorMeter();
    const batches = createBatches(examples, size, random);
    for (const [index, batch] of batches.entries()) {
      const computeOutputGradients = ({ scores }: { scores: Float32Array }): { scores: Float32Array } => ({
        scores: meter.addBatch(scores, batch),
      });
      const gradients = await backpropagate(
        network,
        weights,
        buildBatchFeed(batch),
        computeOutputGradients,
        createDropoutMasks(random),
      );
      const trainingFraction = (epoch - 1 + (index + 0.5) / batches.length) / epochs;
      const learningRate = rate * Math.min(trainingFraction / WARM_UP_FRACTION, 1) * (1 - trainingFraction);
      const getLearningRate = (name: string): number =>
        learningRate *
        (family.pretrainedWeights.has(name) ? PRETRAINED_RATE_FACTOR : name === 'words.table' ? WORD_RATE_FACTOR : 1);
      applyAdamw(weights, moments, gradients, { step: ++step, getLearningRate, decay: WEIGHT_DECAY });
      await reportProgress({
        done: readingFraction + (1 - readingFraction) * trainingFraction,
        epoch,
        trainError: meter.getError(),
      });
    }
    if (dev.length === 0) continue;
    const devMeter = createErrorMeter();
    for (const batch of createBatches(dev, 4 * size)) {
      devMeter.addBatch((await runForward(network, weights, buildBatchFeed(batch))).scores, batch);
      await reportProgress({});
    }
    const error = devMeter.getError();
    if (!job.keepLast && error < best.getError) best = { weights: structuredClone(weights), getError: error };
    await reportProgress({ devError: error });
  }
  const bytes = writeNetworkFile(family, design, best.weights);
  await reportProgress({ done: 1 });
  return bytes;
}
