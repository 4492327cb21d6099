import * as tf from '@tensorflow/tfjs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { beforeAll, expect, test } from 'vitest';
import { createBatches } from '../../../models/networks/batches.ts';
import { buildFeed, openFamily, createScoringNetwork } from '../../../models/networks/scoring-network.ts';
import { learnsTraits, NETWORKS } from '../../../models/networks/names.ts';
import { readNetworkFile, restoreWeights } from '../../../models/networks/network-file.ts';
import { openNetwork } from '../../../models/networks/predict.ts';
import { trainNetwork } from '../../../models/networks/train.ts';
import { getWordVectors } from '../../../models/networks/word-vectors.ts';
import { openEncoder } from '../../../models/reader/encode.ts';
import { SHIPPED_WEIGHTS } from '../../../models/reader/manifest.ts';
import { startDevice } from '../../../models/runtime/devices.ts';
import { mean } from '../../../models/math/statistics.ts';
import { runForward } from '../../../models/runtime/backpropagate.ts';
import { computeMaxDifference } from '../tiny-head.ts';
import { createPlantedEssays, SOURCE } from './planted-essays.ts';

const [essays, unseen] = [createPlantedEssays(32, 1), createPlantedEssays(8, 2)];
let encode;
beforeAll(async () => {
  await startDevice();
  encode = await openEncoder(SHIPPED_WEIGHTS);
});

const train = (job, onProgress = () => {}) =>
  trainNetwork({ network: 'self-attention-multi', essays, epochs: 1, seed: 1, encode, ...job }, onProgress);

test.each(NETWORKS)(
  '%s learns a planted signal, and scores alike in ONNX and in a TensorFlow batch',
  async (network) => {
    const bytes = await train({ network, epochs: 14, rate: 0.004 });
    expect(tf.memory().numTensors).toBe(0);
    expect(bytes.length).toBeLessThan(1e6);
    const predict = await openNetwork(bytes, encode);
    const scores = [];
    for (const { text } of unseen) scores.push(await predict(text, SOURCE));
    expect(scores[0]).toHaveLength(learnsTraits(network) ? 2 : 1);
    // A constant is wrong by 0.3.
    for (const output of scores[0].keys()) {
      expect(mean(unseen.map(({ marks }, index) => Math.abs(scores[index][output] - marks[output])))).toBeLessThan(
        0.15,
      );
    }

    const [file, family] = [readNetworkFile(bytes), await openFamily(network, encode)];
    const texts = [unseen[0].text, '', `${unseen[1].text} ${SOURCE}`];
    const [parts, unbatched] = [[], []];
    for (const text of texts) {
      parts.push(...(await family.read(text, SOURCE)));
      unbatched.push(...(await predict(text, SOURCE)));
    }
    const feed = buildFeed(family, file.design, parts);
    const batched = await runForward(createScoringNetwork(family, file.design), restoreWeights(file, family), feed);
    expect(computeMaxDifference(batched.scores, unbatched)).toBeLessThan(1e-4);
  },
);

test('the same job gives the same bytes, and reports its progress from start to end', async () => {
  const reports = [];
  const bytes = await train({ epochs: 2 }, (progress) => reports.push(progress));
  expect(await train({ epochs: 2 })).toEqual(bytes);
  const done = reports.map((report) => report.done);
  expect(done).toEqual(done.toSorted((a, b) => a - b));
  expect(reports.at(-1)).toMatchObject({ done: 1, epoch: 2, epochs: 2 });
});

test('the epoch that does best on the dev essays is kept', async () => {
  const dev = unseen.map((essay) => ({ ...essay, marks: [1 - essay.marks[0]] }));
  const errors = new Set();
  const job = { network: 'self-attention', dev, epochs: 8, rate: 0.004 };
  const predict = await openNetwork(await train(job, ({ devError }) => devError && errors.add(devError)));
  const squares = [];
  for (const { text, marks } of dev) squares.push(((await predict(text))[0] - marks[0]) ** 2);
  expect([...errors].at(-1)).toBeGreaterThan(Math.min(...errors) + 0.05);
  expect(Math.sqrt(mean(squares))).toBeCloseTo(Math.min(...errors), 2);
});

test('an output that has no training label has no score', async () => {
  const sparse = essays.map((essay, index) => ({
    ...essay,
    marks: [essay.marks[0], undefined, index % 3 ? undefined : 0.5],
  }));
  const predict = await openNetwork(await train({ essays: sparse }));
  expect(await predict(unseen[0].text)).toEqual([expect.any(Number), undefined, expect.any(Number)]);
});

test('marks that cannot be learned from are refused', async () => {
  const createSingleEssay = (marks) => [{ text: 'A bridge.', marks }];
  await expect(train({ network: 'self-attention', essays: createSingleEssay([undefined, 1]) })).rejects.toThrow(
    'No essay has a mark',
  );
  await expect(train({ essays: createSingleEssay([4]) })).rejects.toThrow('from 0 to 1');
  await expect(train({ epochs: 0 })).rejects.toThrow('above zero');
});

test('a word that only one essay uses is not among the trained words', async () => {
  const bytes = await train({ essays: [...essays, { text: 'My divorce, my divorce.', marks: [0.5] }] });
  const { trainedWords } = readNetworkFile(bytes).design;
  expect(trainedWords).toContain(getWordVectors().rows.get('bridge'));
  expect(getWordVectors().rows.has('divorce')).toBe(true);
  expect(trainedWords).not.toContain(getWordVectors().rows.get('divorce'));
});

test('a file of another format or for other shipped files opens as null, and a damaged one is refused', async () => {
  const bytes = await train({});
  const files = unzipSync(bytes);
  const header = JSON.parse(strFromU8(files['network.json']));
  const patchHeader = (change) =>
    zipSync({ ...files, 'network.json': strToU8(JSON.stringify({ ...header, ...change })) });
  expect(await openNetwork(patchHeader({}))).not.toBeNull();
  expect(await openNetwork(patchHeader({ shippedVersion: 'other' }))).toBeNull();
  expect(await openNetwork(patchHeader({ format: 99 }))).toBeNull();
  await expect(openNetwork(bytes.subarray(0, 5000))).rejects.toThrow('damaged');
  await expect(openNetwork(zipSync({ ...files, padding: new Uint8Array(3e7) }))).rejects.toThrow('damaged');
});

test.each(['co-attention', 'reader'])('%s trains on and scores an essay of several parts', async (network) => {
  const long = { text: 'So, we go. '.repeat(200), source: 'Another source.', marks: [0.5] };
  const predict = await openNetwork(await train({ network, essays: [long, ...essays.slice(0, 4)] }), encode);
  const [score] = await predict(long.text, long.source);
  expect(score).toBeGreaterThan(0.1);
  expect(score).toBeLessThan(0.9);
  expect(await predict(long.text, long.source)).toEqual([score, ...(network === 'reader' ? [expect.any(Number)] : [])]);
});

test('a batch has one source, and ends when its memory is full', () => {
  const examples = [0.1, 0.1, 2, 0.1].map((memoryFraction, index) => ({
    part: { memoryFraction, source: index === 1 ? 'b' : 'a' },
    marks: [index],
  }));
  expect(createBatches(examples, 8).map((batch) => batch.map(({ marks }) => marks[0]))).toEqual([[0], [2], [3], [1]]);
});
