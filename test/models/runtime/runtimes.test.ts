import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, test } from 'vitest';
import { createRandom } from '../../../models/math/random.ts';
import { createEncoderNetwork } from '../../../models/reader/encoder.ts';
import { createHeadNetwork } from '../../../models/reader/head.ts';
import { packEssays } from '../../../models/reader/pack.ts';
import { openSession } from '../../../models/runtime/onnx-session.ts';
import { startDevice } from '../../../models/runtime/devices.ts';
import { createTfOps } from '../../../models/runtime/tf-ops.ts';
import { dequantise, quantise, readWeights, writeWeights } from '../../../models/runtime/weights.ts';
import { initialiseWeights } from '../../../models/runtime/backpropagate.ts';
import { buildInputs, computeMaxDifference, SHAPE } from '../tiny-head.ts';

const essays = ['We cook, because it helps.\n\nIt costs less. So we do it.', 'It rained, but we went.'].map(
  buildInputs,
);
const CASES = {
  head: [createHeadNetwork(SHAPE), packEssays(essays)],
  encoder: [
    createEncoderNetwork({ layers: 2, width: 16, heads: 4, innerWidth: 32, pieces: 9, positions: 6 }),
    { pieces: Int32Array.of(3, 1, 8, 1, 0), positions: Int32Array.of(0, 1, 2, 3, 4) },
  ],
};

function evaluateNetwork(network, weights, feed) {
  return tf.tidy(() => {
    const outputs = network(createTfOps(feed, (name, shape) => tf.tensor(weights.get(name).data, shape)));
    return Object.fromEntries(Object.entries(outputs).map(([name, tensor]) => [name, tensor.dataSync()]));
  });
}

beforeAll(() => startDevice());

test.each(Object.keys(CASES))('the %s gives the same outputs in TensorFlow.js and ONNX Runtime', async (name) => {
  const [network, feed] = CASES[name];
  const weights = initialiseWeights(network, feed, createRandom(1));
  const expected = evaluateNetwork(network, weights, feed);
  const floatOutputs = await (await openSession(network, weights))(feed);
  const int8Outputs = await (await openSession(network, quantise(weights)))(feed);
  expect(Object.keys(floatOutputs)).toEqual(Object.keys(expected));
  for (const output of Object.keys(expected)) {
    expect(computeMaxDifference(floatOutputs[output], expected[output]), output).toBeLessThan(1e-4);
    expect(computeMaxDifference(int8Outputs[output], expected[output]), output).toBeLessThan(0.15);
  }
});

test('an essay gets the same outputs in a batch as alone', () => {
  const [network, feed] = CASES.head;
  const weights = initialiseWeights(network, feed, createRandom(2));
  const batched = evaluateNetwork(network, weights, feed);
  const unbatched = essays.map((essay) => evaluateNetwork(network, weights, packEssays([essay])));
  for (const output of Object.keys(batched)) {
    expect(
      computeMaxDifference(
        batched[output],
        unbatched.flatMap((outputs) => [...outputs[output]]),
      ),
      output,
    ).toBeLessThan(1e-4);
  }
});

test('int8 weights survive a file, and turn back into nearly the same floats', () => {
  const weights = initialiseWeights(...CASES.head, createRandom(3));
  const path = join(mkdtempSync(join(tmpdir(), 'weights-')), 'head.safetensors');
  writeWeights(path, quantise(weights));
  const restored = dequantise(readWeights(path));
  expect([...restored.keys()]).toEqual([...weights.keys()]);
  for (const [name, { data }] of weights)
    expect(computeMaxDifference(restored.get(name).data, data), name).toBeLessThan(0.02);
});
