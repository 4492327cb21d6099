import * as tf from '@tensorflow/tfjs';
import PQueue from 'p-queue';
import { sampleNormal, createRandom, type Random } from '../math/random.ts';
import type { Feed, Network } from './ops.ts';
import { createTfOps, type DropoutMasks } from './tf-ops.ts';
import type { Weights } from './weights.ts';

export type Gradients = Map<string, Float32Array>;

/** Layers named `…Out` start small, so that each residual block starts near the identity. */
function sampleInitialValue(name: string, shape: number[], random: Random): number {
  if (name.endsWith('.gain')) return 1;
  if (name.endsWith('.bias')) return 0;
  if (name.endsWith('.table')) return 0.3 * sampleNormal(random);
  return ((name.endsWith('Out.weight') ? 0.3 : 0.8) * sampleNormal(random)) / Math.sqrt(shape[0]);
}

/** Random starting weights, found by running the network once on an example. */
export function initialiseWeights(network: Network, example: Feed, random: Random): Weights {
  const weights: Weights = new Map();
  tf.tidy(() => {
    network(
      createTfOps(example, (name, shape) => {
        const data = new Float32Array(tf.util.sizeFromShape(shape)).map(() => sampleInitialValue(name, shape, random));
        weights.set(name, { shape, data });
        return tf.tensor(data, shape);
      }),
    );
  });
  return weights;
}

const POOL_MARGIN = 100_000;
const pools = new Map<number, Float32Array>();

/** Slices masks from one pool per rate, because `tf.dropout` spends most of a step generating random numbers. */
export function createDropoutMasks(random: Random): DropoutMasks {
  return (size, rate) => {
    let pool = pools.get(rate);
    if (!pool || pool.length < size + POOL_MARGIN) {
      const poolRandom = createRandom(1);
      pool = new Float32Array(2 * size + POOL_MARGIN).map(() => (poolRandom() < rate ? 0 : 1 / (1 - rate)));
      pools.set(rate, pool);
    }
    const start = Math.floor(random() * POOL_MARGIN);
    return pool.subarray(start, start + size);
  };
}

function toTensors(weights: Weights): Map<string, tf.Tensor> {
  return new Map([...weights].map(([name, { data, shape }]) => [name, tf.tensor(data as Float32Array, shape)]));
}

async function readTensors<Name extends string>(tensors: Record<Name, tf.Tensor>): Promise<Record<Name, Float32Array>> {
  const entries = Object.entries<tf.Tensor>(tensors).map(async ([name, tensor]) => [name, await tensor.data()]);
  return Object.fromEntries(await Promise.all(entries)) as Record<Name, Float32Array>;
}

/** The engine has one scope and one tape, so only one task may use it at a time. */
const engineQueue = new PQueue({ concurrency: 1 });

/** `tf.tidy` for an asynchronous `task`, as reading from WebGPU requires. */
function tidyAsync<Result>(task: () => Promise<Result>): Promise<Result> {
  return engineQueue.add(() => {
    tf.engine().startScope();
    return task().finally(() => tf.engine().endScope());
  });
}

/** A network's outputs on the training device, without dropout. */
export function runForward<Output extends string>(
  network: Network<Output>,
  weights: Weights,
  feed: Feed,
): Promise<Record<Output, Float32Array>> {
  return tidyAsync(async () => {
    const tensors = toTensors(weights);
    return readTensors(network(createTfOps(feed, (name) => tensors.get(name)!)));
  });
}

/**
 * The gradient of a loss with respect to each weight that `network` uses. `computeOutputGradients` returns the loss's
 * gradient with respect to the outputs, so a loss can be plain TypeScript: the CRF's recursion is too slow as tensor
 * operations.
 */
export function backpropagate<Output extends string>(
  network: Network<Output>,
  weights: Weights,
  feed: Feed,
  computeOutputGradients: (outputs: Record<Output, Float32Array>) => Partial<Record<Output, Float32Array>>,
  masks?: DropoutMasks,
): Promise<Gradients> {
  return tidyAsync(async () => {
    const engine = tf.engine();
    const tensors = toTensors(weights);
    // `engine.gradients` cannot await the outputs, so the forward pass is recorded first and its tape passed in.
    const tape: typeof engine.state.activeTape = [];
    Object.assign(engine.state, { activeTape: tape, gradientDepth: 1 });
    try {
      let outputs: Record<Output, tf.Tensor>;
      try {
        outputs = network(createTfOps(feed, (name) => tensors.get(name)!, masks));
      } finally {
        engine.state.gradientDepth = 0;
      }
      const outputGradients = computeOutputGradients(await readTensors(outputs));
      const surrogate = (): tf.Scalar => {
        engine.state.activeTape = [...tape];
        const terms = (Object.keys(outputs) as Output[]).flatMap((name) =>
          outputGradients[name]
            ? [tf.sum(tf.mul(outputs[name], tf.tensor(outputGradients[name], outputs[name].shape)))]
            : [],
        );
        return tf.addN(terms) as tf.Scalar;
      };
      const { grads } = engine.gradients(surrogate, [...tensors.values()]);
      const used = [...tensors.keys()].flatMap((name, index) => (grads[index] ? [[name, grads[index]] as const] : []));
      return new Map(Object.entries(await readTensors(Object.fromEntries(used))));
    } finally {
      for (const { saved } of tape) tf.dispose(saved);
    }
  });
}
