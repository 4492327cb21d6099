// Fine-tunes the upper layers of a pretrained cross-encoder. The frozen layers run as int8 in ONNX Runtime.
import * as tf from '@tensorflow/tfjs';
import {
  classifyStates,
  encodePair,
  MATCHER_LABELS,
  MATCHER_SHAPE,
  SEGMENT_OFFSET,
  type PairFeed,
} from '../../checks/matcher-network.ts';
import { shuffle, type Random } from '../../math/random.ts';
import { createEncoderNetwork } from '../../reader/encoder.ts';
import { SHIPPED_WEIGHTS } from '../../reader/manifest.ts';
import { openPieceTokenizer } from '../../reader/pieces.ts';
import { applyAdamw } from '../../runtime/adamw.ts';
import { backpropagate } from '../../runtime/backpropagate.ts';
import { openSession } from '../../runtime/onnx-session.ts';
import type { Network, Ops } from '../../runtime/ops.ts';
import { getWeight, parseWeights, quantise, type Weights } from '../../runtime/weights.ts';
import { convertWeights, readSourceFile, transposeMatrix } from './import-encoder.ts';
import type { LabelledPair } from './matcher-pairs.ts';
import { computeSoftmaxLoss } from './softmax-loss.ts';

const FROZEN_LAYERS = 2;
const BATCH_SIZE = 16;
const WARMUP_FRACTION = 0.06;
const WEIGHT_DECAY = 0.01;
const CLASSIFIER_RATE_FACTOR = 10;
/** Scales the pretrained relevance logit, which spans about ±10, into the initial logit of `correct`. */
const RELEVANCE_SCALE = 0.2;
const PADDING_BIAS = -1e4;

/** Converts a BERT with a one-logit classifier, named on the Hugging Face hub or in a local directory. */
export async function importCrossEncoder(source: string): Promise<Weights> {
  const parsed = parseWeights(await readSourceFile(source, 'model.safetensors'));
  const bert: Weights = new Map([...parsed].map(([name, weight]) => [name.replace(/^bert\./, ''), weight]));
  const { width } = MATCHER_SHAPE;
  const weights = convertWeights(bert, MATCHER_SHAPE);
  const positions = getWeight(bert, 'embeddings.position_embeddings.weight').data;
  const segments = getWeight(bert, 'embeddings.token_type_embeddings.weight').data;
  getWeight(weights, 'positions.table').data.set(
    positions.subarray(0, SEGMENT_OFFSET * width).map((value, index) => value + segments[width + (index % width)]),
    SEGMENT_OFFSET * width,
  );
  weights.set('pooler.weight', transposeMatrix(getWeight(bert, 'pooler.dense.weight')));
  weights.set('pooler.bias', getWeight(bert, 'pooler.dense.bias'));
  const labelCount = MATCHER_LABELS.length;
  const classifier = new Float32Array(width * labelCount);
  getWeight(bert, 'classifier.weight').data.forEach((value, row) => {
    classifier[row * labelCount] = RELEVANCE_SCALE * value;
  });
  weights.set('labels.weight', { shape: [width, labelCount], data: classifier });
  weights.set('labels.bias', { shape: [labelCount], data: new Float32Array(labelCount) });
  return weights;
}

function isTrainedWeight(name: string): boolean {
  return /^(?:pooler|labels)\./.test(name) || Number(/^layer(\d+)/.exec(name)?.[1]) >= FROZEN_LAYERS;
}

/** The trained layers on pairs that are padded to `length` rows each. A pair attends only to its own rows. */
function createBatchNetwork(length: number): Network<'logits'> {
  const { width, heads } = MATCHER_SHAPE;
  const network = (ops: Ops<tf.Tensor>): { logits: tf.Tensor } => {
    const splitHeads = (x: tf.Tensor): tf.Tensor =>
      tf.transpose(tf.reshape(x, [-1, length, heads, width / heads]), [0, 2, 1, 3]);
    const attention: typeof ops.attention = (query, key, value) => {
      const scores = tf.matMul(splitHeads(tf.mul(query, Math.sqrt(heads / width))), splitHeads(key), false, true);
      const masked = tf.add(scores, tf.reshape(ops.floats('paddingBias'), [-1, 1, 1, length]));
      return tf.reshape(tf.transpose(tf.matMul(tf.softmax(masked), splitHeads(value)), [0, 2, 1, 3]), [-1, width]);
    };
    return { logits: classifyStates({ ...ops, attention }, ops.floats('frozenStates'), FROZEN_LAYERS) };
  };
  return network as unknown as Network<'logits'>;
}

/** Shuffled batches of pairs of about equal length. */
function createBatches(pairs: LabelledPair[], random: Random): { feed: PairFeed; target: number }[][] {
  const tokenizer = openPieceTokenizer(SHIPPED_WEIGHTS);
  const examples = shuffle(pairs, random)
    .map(({ statement, passage, label }) => ({
      feed: encodePair(tokenizer, statement, passage),
      target: MATCHER_LABELS.indexOf(label),
    }))
    .sort((a, b) => a.feed.pieces.length - b.feed.pieces.length);
  const batches = Array.from({ length: Math.ceil(examples.length / BATCH_SIZE) }, (_, index) =>
    examples.slice(index * BATCH_SIZE, (index + 1) * BATCH_SIZE),
  );
  return shuffle(batches, random);
}

export interface MatcherEpoch {
  pairs: LabelledPair[];
  /** The peak rate. It decays linearly to zero. */
  learningRate: number;
  random: Random;
  onProgress: (step: number, stepCount: number, loss: number) => void;
}

/** Changes the float `weights` in place. */
export async function trainMatcherEpoch(weights: Weights, epoch: MatcherEpoch): Promise<void> {
  const { width } = MATCHER_SHAPE;
  const runFrozen = await openSession(
    createEncoderNetwork({ ...MATCHER_SHAPE, layers: FROZEN_LAYERS }),
    quantise(new Map([...weights].filter(([name]) => !isTrainedWeight(name)))),
  );
  const trained: Weights = new Map([...weights].filter(([name]) => isTrainedWeight(name)));
  const moments: Weights = new Map();
  const batches = createBatches(epoch.pairs, epoch.random);
  for (const [batchIndex, batch] of batches.entries()) {
    const length = Math.max(...batch.map(({ feed }) => feed.pieces.length));
    const frozenStates = new Float32Array(batch.length * length * width);
    const paddingBias = new Float32Array(batch.length * length).fill(PADDING_BIAS);
    for (const [index, { feed }] of batch.entries()) {
      frozenStates.set((await runFrozen(feed)).states, index * length * width);
      paddingBias.fill(0, index * length, index * length + feed.pieces.length);
    }
    const batchFeed = {
      frozenStates: { data: frozenStates, width },
      paddingBias: { data: paddingBias, width: length },
      startRows: Int32Array.from(batch, (_, index) => index * length),
    };
    let loss = 0;
    const gradients = await backpropagate(createBatchNetwork(length), trained, batchFeed, ({ logits }) => {
      const logitGradients = new Float32Array(logits.length);
      const targets = batch.map(({ target }) => target);
      loss = computeSoftmaxLoss(logits, targets, 1 / batch.length, logitGradients);
      return { logits: logitGradients };
    });
    const step = batchIndex + 1;
    const rate =
      epoch.learningRate * Math.min(step / (WARMUP_FRACTION * batches.length), 1 - batchIndex / batches.length);
    applyAdamw(trained, moments, gradients, {
      step,
      getLearningRate: (name) => (name.startsWith('labels.') ? CLASSIFIER_RATE_FACTOR * rate : rate),
      decay: WEIGHT_DECAY,
    });
    epoch.onProgress(step, batches.length, loss);
  }
}

/** The weights at `fraction` of the way from `start` to `end`. */
export function interpolateWeights(start: Weights, end: Weights, fraction: number): Weights {
  return new Map(
    [...start].map(([name, { shape, data }]) => {
      const target = getWeight(end, name).data;
      return [name, { shape, data: data.map((value, index) => value + fraction * (target[index] - value)) }];
    }),
  );
}
