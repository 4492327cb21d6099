// One run of the training command: trains a head, or one for each fold, and measures the result on the dev essays.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { evaluateReader } from '../evaluation/evaluate-reader.ts';
import { computeSpanF1, type SpanComparison } from '../../reader/span-f1.ts';
import type { Encode } from '../../reader/encode.ts';
import { createInputBuilder } from '../../reader/pack.ts';
import { openReader, type Read } from '../../reader/reader.ts';
import { openSession } from '../../runtime/onnx-session.ts';
import { quantise, readWeights } from '../../runtime/weights.ts';
import { prepareText } from '../../text/clauses.ts';
import { assembleReader } from './assemble-reader.ts';
import { readPersuadeSplit } from './corpora.ts';
import type { CorpusSpan } from '../../reader/labels.ts';
import { getFoldExamples } from './examples.ts';
import { PLAIN_TAGGERS, createPlainObjective, decodePlainSpans } from './plain-taggers.ts';
import { getHeadShape } from './recipe.ts';
import { loadInputTables, trainHead, type TrainingJob } from './train-head.ts';

export type Tagger = 'spans' | keyof typeof PLAIN_TAGGERS;
type Metrics = Record<string, number>;

/** Each token's vectors side by side. Both are centred and scaled alike, so neither drowns the other. */
export function joinEncoders(first: Encode, second: Encode): Encode {
  return async (text) => {
    const parts = [await first(text), await second(text)];
    const mean = Float32Array.from(parts.flatMap((part) => [...part.mean]));
    const vectors = new Int8Array(text.tokens.length * mean.length);
    let index = 0;
    for (let token = 0; token < text.tokens.length; token++) {
      for (const part of parts) {
        vectors.set(part.vectors.subarray(token * part.mean.length, (token + 1) * part.mean.length), index);
        index += part.mean.length;
      }
    }
    return { vectors, mean };
  };
}

async function measureMacroF1(
  essays: { text: string; spans?: CorpusSpan[] }[],
  findSpans: (text: string) => Promise<CorpusSpan[]>,
): Promise<number> {
  const compared: SpanComparison[] = [];
  for (const { text, spans } of essays)
    if (spans) compared.push({ text, truth: spans, predicted: await findSpans(text) });
  return computeSpanF1(compared).macro;
}

async function trainOnce(job: TrainingJob): Promise<void> {
  if (!existsSync(join(job.directory, `${job.name}.json`))) await trainHead(job);
}

async function assembleAndOpen(
  { directory, corpora, encode }: TrainingJob,
  name: string,
  heads: string[],
): Promise<Read> {
  await assembleReader(directory, heads, join(directory, name), readPersuadeSplit(corpora, 'dev'), encode);
  return openReader(join(directory, name), encode);
}

async function runPlain(job: TrainingJob, kind: keyof typeof PLAIN_TAGGERS): Promise<Metrics> {
  const tables = await loadInputTables(job);
  const tagger = PLAIN_TAGGERS[kind](getHeadShape(job.recipe, tables.vocabulary));
  await trainOnce({ ...job, objective: () => createPlainObjective(tagger) });
  const run = await openSession(tagger.network, quantise(readWeights(join(job.directory, `${job.name}.safetensors`))));
  const buildInputs = createInputBuilder(tables);
  const macro = await measureMacroF1(readPersuadeSplit(job.corpora, 'dev'), async (rawText) => {
    const text = prepareText(rawText);
    const { tags } = await run(tagger.buildFeed([{ text, inputs: buildInputs(text, await job.encode(text)) }]));
    return decodePlainSpans(text, tagger.getUnits(text), tags);
  });
  return { 'macro F1': macro };
}

/** With folds, each head is also measured on the fold that it left out, and the dev figures are of all heads averaged. */
export async function runExperiment(job: TrainingJob, tagger: Tagger, foldCount: number): Promise<Metrics> {
  if (tagger !== 'spans') return runPlain(job, tagger);
  await loadInputTables(job);
  const names = Array.from({ length: foldCount }, (_, fold) => (foldCount > 1 ? `${job.name}-${fold + 1}` : job.name));
  const byFold: Metrics = {};
  for (const [fold, name] of names.entries()) {
    const leftOut = new Set(foldCount > 1 ? getFoldExamples(job.examples, fold, foldCount) : []);
    const examples = job.examples.filter((example) => !leftOut.has(example));
    await trainOnce({ ...job, name, examples, recipe: { ...job.recipe, seed: job.recipe.seed + fold } });
    if (foldCount === 1) continue;
    const read = await assembleAndOpen(job, name, [name]);
    byFold[`fold ${fold + 1}`] = await measureMacroF1([...leftOut], async (text) => (await read(text)).spans);
  }
  return {
    ...(await evaluateReader(await assembleAndOpen(job, job.name, names), job.corpora, 'dev', 'original')),
    ...byFold,
  };
}
