import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeAll, expect, test } from 'vitest';
import { startDevice } from '../../../models/runtime/devices.ts';
import { readWeights } from '../../../models/runtime/weights.ts';
import { mean } from '../../../models/math/statistics.ts';
import { prepareText } from '../../../models/text/clauses.ts';
import { joinEncoders, runExperiment } from '../../../models/research/training/experiment.ts';
import { RECIPE } from '../../../models/research/training/recipe.ts';
import { createRandomEncoding } from '../tiny-head.ts';

function createEssay(topic) {
  const parts = [`We should all ${topic} at school.`, 'Some people say that it is too hard.', 'That is all there is.'];
  const text = parts.join(' ');
  const spans = ['Position', 'Counterclaim', 'Concluding Statement'].map((type, index) => ({
    type,
    start: text.indexOf(parts[index]),
    end: text.indexOf(parts[index]) + parts[index].length,
  }));
  return { id: topic, prompt: 'school', split: 'dev', text, spans, scores: {}, quality: [] };
}

const ESSAYS = ['cook', 'sing more', 'paint the walls', 'swim'].map(createEssay);
const encode = async (text) => createRandomEncoding(text);

function createJob(settings, overrides = {}) {
  const directory = mkdtempSync(join(tmpdir(), 'run-'));
  const writeGzipped = (name, text) => writeFileSync(join(directory, name), gzipSync(text));
  writeGzipped('glove.6B.100d.txt.gz', `we${' 0.1'.repeat(100)}\n`);
  writeGzipped('persuade.jsonl.gz', ESSAYS.map((item) => JSON.stringify(item)).join('\n'));
  writeGzipped('ellipse.jsonl.gz', '');
  for (const file of ['encoder.safetensors', 'encoder.json', 'tokenizer.json'])
    writeFileSync(join(directory, file), '');
  const small = { epochs: 20, batch: 1, rate: 0.05, tokenWidth: 16, clauseWidth: 16, blocks: 0 };
  const recipe = { ...RECIPE, ...small, dropout: 0, wordDropout: 0, ...settings };
  return {
    recipe,
    examples: ESSAYS,
    encode,
    corpora: directory,
    directory,
    name: 'head',
    onProgress() {},
    ...overrides,
  };
}

beforeAll(() => startDevice());

test.each(['tokens', 'sentences'])('tagging %s learns a fixed pattern', async (tagger) => {
  expect((await runExperiment(createJob({}), tagger, 1))['macro F1']).toBe(1);
});

test('two encoders, a second dense layer, oversampling and accumulation train together', async () => {
  const run = createJob({ tagWidth: 12, oversample: 2, accumulate: 2 }, { encode: joinEncoders(encode, encode) });
  expect((await runExperiment(run, 'spans', 1))['macro F1']).toBe(1);
  const weights = readWeights(join(run.directory, 'head.safetensors'));
  expect([weights.get('vectors.weight').shape, weights.get('tagsOut.weight').shape]).toEqual([
    [16, 16],
    [12, 15],
  ]);
});

test('joined encoders keep each token’s vectors together', async () => {
  const createConstantEncoder = (value, width) => async () => ({
    vectors: Int8Array.from({ length: 2 * width }, (_, index) => value + Math.floor(index / width)),
    mean: new Float32Array(width).fill(value),
  });
  const { vectors, mean } = await joinEncoders(
    createConstantEncoder(10, 2),
    createConstantEncoder(20, 1),
  )(prepareText('two words'));
  expect([[...vectors], [...mean]]).toEqual([
    [10, 10, 20, 11, 11, 21],
    [10, 10, 20],
  ]);
});

test('masked-word pretraining lowers its loss, and the head starts from its weights', async () => {
  const losses = [];
  const run = createJob({ maskedEpochs: 30, epochs: 0 }, { onProgress: (_step, _steps, loss) => losses.push(loss) });
  await runExperiment(run, 'spans', 1);
  expect(mean(losses.slice(-30))).toBeLessThan(0.7 * mean(losses.slice(0, 30)));
  const readTypedWeight = (name) => readWeights(join(run.directory, `${name}.safetensors`)).get('typed.weight');
  expect(readTypedWeight('head')).toEqual(readTypedWeight('head-masked'));
});

test('each fold’s head is measured on the essays that it left out', async () => {
  // No head can learn the last essay's labels from the others, and it is the second fold that leaves it out.
  const outlier = { ...createEssay('run'), spans: createEssay('run').spans.map((span) => ({ ...span, type: 'Lead' })) };
  const metrics = await runExperiment(
    createJob({ epochs: 30 }, { examples: [...ESSAYS.slice(0, 3), outlier] }),
    'spans',
    2,
  );
  expect(metrics['fold 2']).toBeCloseTo(0.5);
  expect(metrics).toHaveProperty('fold 1');
});
