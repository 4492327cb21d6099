import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, test } from 'vitest';
import { sampleNormal, createRandom } from '../../../models/math/random.ts';
import { startDevice } from '../../../models/runtime/devices.ts';
import { runLstmInLoops, runLstmInTensors } from '../../../models/runtime/tf-lstm.ts';
import { dot } from '../../../models/math/statistics.ts';
import { backpropagate, runForward, initialiseWeights } from '../../../models/runtime/backpropagate.ts';
import { computeMaxDifference } from '../tiny-head.ts';

const random = createRandom(1);
const sampleValues = (length) => Float32Array.from({ length }, () => sampleNormal(random));
const groups = Int32Array.of(0, 0, 0, 1, 2, 2);

// The LSTM, the pooling and two of this backend's kernels have hand-written gradients or loops.
const network = (ops) => {
  const joined = ops.windows(ops.linear('first', ops.floats('x'), 2), ops.indices('windows'), 2);
  const states = ops.lstm('lstm', joined, ops.indices('groups'), 4);
  return { pooled: ops.pool(states, ops.rowMax(ops.matMulTransposed(states, states)), ops.indices('groups')) };
};
const feed = {
  x: { data: sampleValues(18), width: 3 },
  groups,
  windows: Int32Array.of(6, 0, 0, 1, 1, 2, 6, 3, 6, 4, 4, 5),
};

beforeAll(() => startDevice('wasm'));

test('the LSTM in loops has the states and gradients of the one in tensor operations', () => {
  const inputs = [tf.tensor(sampleValues(96), [6, 16]), tf.tensor(sampleValues(64), [4, 16])];
  const outputGradient = tf.tensor(sampleValues(24), [6, 4]);
  const [loops, tensors] = [runLstmInLoops, runLstmInTensors].map((runLstm) => {
    const { value, grads } = tf.valueAndGrads((a, b) => runLstm(a, b, groups))(inputs, outputGradient);
    return [value, ...grads].flatMap((tensor) => [...tensor.dataSync()]);
  });
  expect(computeMaxDifference(loops, tensors)).toBeLessThan(1e-5);
});

test('the gradient by every value of every weight agrees with finite differences', async () => {
  const [weights, outputGradient] = [initialiseWeights(network, feed, random), sampleValues(12)];
  const gradients = await backpropagate(network, weights, feed, () => ({ pooled: outputGradient }));
  expect([...gradients.keys()]).toEqual([...weights.keys()]);
  for (const [name, { data }] of weights) {
    const measured = [];
    for (const [index, value] of data.entries()) {
      const computeLossAt = async (delta) => (
        (data[index] = value + delta),
        dot((await runForward(network, weights, feed)).pooled, outputGradient)
      );
      measured.push(((await computeLossAt(1e-3)) - (await computeLossAt(-1e-3))) / 2e-3);
      data[index] = value;
    }
    expect(computeMaxDifference(gradients.get(name), measured), name).toBeLessThan(1e-3);
  }
});

test('steps that overlap or fail disturb no other, and leave no tensor', async () => {
  const [weights, tensors] = [initialiseWeights(network, feed, random), tf.memory().numTensors];
  const runStep = (computeOutputGradients) => backpropagate(network, weights, feed, computeOutputGradients);
  const throwError = () => {
    throw new Error('no loss');
  };
  const [first, failed, last] = await Promise.allSettled([
    runStep((outputs) => outputs),
    runStep(throwError),
    runStep((outputs) => outputs),
  ]);
  expect([first.status, failed.reason.message]).toEqual(['fulfilled', 'no loss']);
  expect(last).toEqual(first);
  expect(tf.memory().numTensors).toBe(tensors);
});
