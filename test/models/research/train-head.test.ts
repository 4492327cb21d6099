import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, test } from 'vitest';
import { createRandom } from '../../../models/math/random.ts';
import { TAG_COUNT } from '../../../models/reader/crf.ts';
import { createHeadNetwork } from '../../../models/reader/head.ts';
import { packEssays } from '../../../models/reader/pack.ts';
import { startDevice } from '../../../models/runtime/devices.ts';
import { mean } from '../../../models/math/statistics.ts';
import { prepareText } from '../../../models/text/clauses.ts';
import { backpropagate, initialiseWeights } from '../../../models/runtime/backpropagate.ts';
import { labelClauses } from '../../../models/reader/labels.ts';
import { computeHeadLoss } from '../../../models/research/training/head-loss.ts';
import { RECIPE } from '../../../models/research/training/recipe.ts';
import { trainHead } from '../../../models/research/training/train-head.ts';
import { buildInputs, createRandomEncoding, SHAPE } from '../tiny-head.ts';

const createExample = (topic) => {
  const text = `We should ${topic}. It helps, and it lasts. That is all.`;
  const [claim, end] = [text.indexOf('It helps'), text.indexOf(' That')];
  const spans = [
    { start: 0, end: claim - 1, type: 'Position', effectiveness: 'Effective' },
    { start: claim, end, type: 'Claim' },
  ];
  return { prompt: topic, text, spans, quality: [0.5, undefined, -1] };
};

beforeAll(() => startDevice());

test('clauses take the tags of the spans that cover them', () => {
  const essay = createExample('cook');
  expect(labelClauses(prepareText(essay.text), essay)).toMatchObject({
    tags: [3, 5, 6, 0],
    effectiveness: [2, undefined, undefined, undefined],
  });
});

test('the gradient by every weight agrees with finite differences', async () => {
  const essay = createExample('cook');
  const [network, feed] = [createHeadNetwork(SHAPE), packEssays([buildInputs(essay.text)])];
  const weights = initialiseWeights(network, feed, createRandom(4));
  const labels = [labelClauses(prepareText(essay.text), essay)];
  const runStep = async () => {
    let result;
    const gradients = await backpropagate(
      network,
      weights,
      feed,
      (outputs) =>
        (result = computeHeadLoss(outputs, new Float32Array((TAG_COUNT + 1) * TAG_COUNT), labels)).outputGradients,
    );
    return { loss: result.loss, gradients };
  };
  const { gradients } = await runStep();
  expect(gradients.size).toBe(weights.size);
  for (const [name, gradient] of gradients) {
    const index = gradient.reduce(
      (best, value, index) => (Math.abs(value) > Math.abs(gradient[best]) ? index : best),
      0,
    );
    const { data } = weights.get(name);
    const value = data[index];
    const computeLossAt = async (delta) => ((data[index] = value + delta), (await runStep()).loss);
    const [above, below] = [await computeLossAt(1e-3), await computeLossAt(-1e-3)];
    data[index] = value;
    expect(Math.abs((above - below) / 2e-3 - gradient[index]), name).toBeLessThan(
      2e-4 + 0.05 * Math.abs(gradient[index]),
    );
  }
});

test('training lowers the loss, leaks no tensor, and ends the same when it is stopped and resumed', async () => {
  const directory = mkdtempSync(join(tmpdir(), 'run-'));
  writeFileSync(join(directory, 'glove.6B.100d.txt.gz'), gzipSync(`we${' 0.1'.repeat(100)}\n`));
  const recipe = { ...RECIPE, epochs: 65, batch: 1, rate: 0.01, tokenWidth: 8, clauseWidth: 8, blocks: 1 };
  const examples = ['cook', 'read more', 'walk to school', 'sing every single day'].map(createExample);
  const train = (name, onProgress) =>
    trainHead({
      recipe,
      examples,
      encode: async (text) => createRandomEncoding(text),
      corpora: directory,
      directory,
      name,
      onProgress,
    });

  const losses = [];
  const tensors = tf.memory().numTensors;
  await train('whole', (_step, _steps, loss) => losses.push(loss));
  expect(tf.memory().numTensors).toBe(tensors);
  expect(mean(losses.slice(-20))).toBeLessThan(mean(losses.slice(0, 20)) / 4);

  const throwAtStep = (step) => {
    if (step === 255) throw new Error('stopped');
  };
  await expect(train('resumed', throwAtStep)).rejects.toThrow('stopped');
  const steps = [];
  await train('resumed', (step) => steps.push(step));
  expect(steps[0]).toBe(251);
  expect(
    readFileSync(join(directory, 'resumed.safetensors')).equals(readFileSync(join(directory, 'whole.safetensors'))),
  ).toBe(true);
}, 180_000);
