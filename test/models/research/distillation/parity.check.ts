// Holds the PyTorch recipe's network equal to the product's. `npm run test:recipe` installs PyTorch and runs this.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import sample from '../../../../main/app/assignments/sample-essays.json' with { type: 'json' };
import { runForwardBackward } from '../../../../models/reader/crf.ts';
import { ENCODER_FILES, openEncoder } from '../../../../models/reader/encode.ts';
import { openHeads } from '../../../../models/reader/heads.ts';
import { SHIPPED_WEIGHTS } from '../../../../models/reader/manifest.ts';
import { exportExamples } from '../../../../models/research/export-examples.ts';
import { importEncoder } from '../../../../models/research/training/import-encoder.ts';
import { dequantise, readWeights, writeWeights } from '../../../../models/runtime/weights.ts';
import { prepareText } from '../../../../models/text/clauses.ts';
import { computeMaxDifference } from '../../tiny-head.ts';

const RECIPE_DIRECTORY = join(import.meta.dirname, '../../../../models/research/distillation');
const TOKENIZER_PATH = join(SHIPPED_WEIGHTS, ENCODER_FILES.tokenizer);
const ESSAYS = sample.essays.map(({ text }) => text).sort((a, b) => b.length - a.length);
/** Several windows; no paragraph breaks; a single clause. PyTorch runs them as one padded batch. */
const TEXTS = [ESSAYS[0], ESSAYS[5].replace(/\n+/g, ' '), 'i dont KNOW wat Maria said'];

const directory = mkdtempSync(join(tmpdir(), 'parity-'));
let expected;

beforeAll(() => {
  const examples = TEXTS.map((text, index) => ({
    id: `${index}`,
    prompt: 'sample',
    split: 'train',
    text,
    quality: [],
  }));
  exportExamples(examples, join(directory, 'examples'));
  const script = [
    join(import.meta.dirname, 'run_tiny_reader.py'),
    join(directory, 'examples'),
    TOKENIZER_PATH,
    directory,
  ];
  const env = { ...process.env, PYTHONPATH: RECIPE_DIRECTORY, PYTHONDONTWRITEBYTECODE: '1' };
  expected = JSON.parse(execFileSync(process.env.SECOND_READER_PYTHON, script, { env, encoding: 'utf8' }));
}, 120_000);
afterAll(() => rmSync(directory, { recursive: true }));

/** Float weights avoid ONNX Runtime's rounding of activations, which would need a looser tolerance. */
function dequantiseFile(path) {
  writeWeights(path, dequantise(readWeights(path)));
}

test('the product computes the same outputs from the exported reader', async () => {
  for (const file of [ENCODER_FILES.weights, 'head1.safetensors']) dequantiseFile(join(directory, file));
  const encode = await openEncoder(directory);
  const head = { name: 'head1', ...JSON.parse(readFileSync(join(directory, 'head1.json'), 'utf8')) };
  const runHeads = await openHeads(directory, [head]);
  for (const [index, text] of TEXTS.map(prepareText).entries()) {
    const outputs = await runHeads(text, await encode(text));
    // The product rounds token vectors to int8, and the export rounds token features to bytes.
    for (const name of ['tags', 'effectiveness', 'quality', 'embedding'])
      expect(computeMaxDifference(outputs[name], expected[index][name]), name).toBeLessThan(0.02);
    const { logPartition } = runForwardBackward(expected[index].tags, outputs.transitions);
    expect(logPartition).toBeCloseTo(expected[index].logPartition, 2);
  }
});

test('both import a BERT checkpoint as the same encoder', async () => {
  const source = join(directory, 'bert');
  const sizes = { hidden_size: 32, num_attention_heads: 4, intermediate_size: 128 };
  const config = { model_type: 'bert', vocab_size: 30522, max_position_embeddings: 512, ...sizes };
  writeFileSync(join(source, 'config.json'), JSON.stringify(config));
  copyFileSync(TOKENIZER_PATH, join(source, 'tokenizer.json'));
  await importEncoder(source, 2, join(directory, 'imported'));
  const { mean } = await (await openEncoder(join(directory, 'imported')))(prepareText(TEXTS[0]));
  expect(computeMaxDifference(mean, expected[0].pretrainedEmbedding)).toBeLessThan(0.05);
});
