import { join } from 'node:path';
import type { Encode } from '../../reader/encode.ts';
import type { InputTables } from '../../reader/pack.ts';
import { mean, variance } from '../../math/statistics.ts';
import { prepareText } from '../../text/clauses.ts';
import { tokenize } from '../../text/tokens.ts';
import { readLines } from './corpora.ts';
import type { Example } from './examples.ts';

/** A word gets its own vector only if most prompts use it, so that the embedding cannot memorise topics. */
const MIN_PROMPT_FRACTION = 0.6;
const MIN_ESSAYS_PER_PROMPT = 2;
const EMBEDDING_SAMPLE_SIZE = 1000;

export async function fitInputTables(examples: Example[], encode: Encode): Promise<InputTables> {
  const prompts = Map.groupBy(examples, ({ prompt }) => prompt);
  const promptsUsing = new Map<string, number>();
  for (const essays of prompts.values()) {
    const essaysUsing = new Map<string, number>();
    for (const form of essays.flatMap(({ text }) => [...new Set(tokenize(text).map((token) => token.form))])) {
      essaysUsing.set(form, (essaysUsing.get(form) ?? 0) + 1);
      if (essaysUsing.get(form) === MIN_ESSAYS_PER_PROMPT) promptsUsing.set(form, (promptsUsing.get(form) ?? 0) + 1);
    }
  }
  const common = [...promptsUsing].filter(([, count]) => count >= MIN_PROMPT_FRACTION * prompts.size);

  const means: Float32Array[] = [];
  const stride = Math.ceil(examples.length / EMBEDDING_SAMPLE_SIZE);
  for (let index = 0; index < examples.length; index += stride) {
    means.push((await encode(prepareText(examples[index].text))).mean);
  }
  const columns = Array.from(means[0], (_, column) => means.map((row) => row[column]));
  const roundToFourDigits = (value: number): number => Number(value.toPrecision(4));
  return {
    vocabulary: common.map(([form]) => form).sort(),
    meaningCentre: columns.map((column) => roundToFourDigits(mean(column))),
    meaningSpread: columns.map((column) => roundToFourDigits(Math.sqrt(variance(column)))),
  };
}

export const GLOVE_WIDTH = 100;

/** Writes GloVe's vectors over the rows of the words that it has. */
export function copyGlove(corpora: string, vocabulary: string[], table: Float32Array): void {
  const rows = new Map(vocabulary.map((word, index) => [word, index + 1]));
  for (const line of readLines(join(corpora, 'glove.6B.100d.txt.gz'))) {
    const [word, ...values] = line.split(' ');
    const row = rows.get(word);
    if (row) table.set(values.map(Number), row * GLOVE_WIDTH);
  }
}
