import type { HeadShape } from '../../reader/head.ts';
import { GLOVE_WIDTH } from './input-tables.ts';

/** Each setting's default, and what it means. */
export const SETTINGS = {
  seed: [1, 'decides every random choice'],
  epochs: [4, 'passes over the essays'],
  batch: [8, 'essays a step'],
  accumulate: [1, 'steps whose gradients are averaged for one update'],
  rate: [0.001, 'the highest learning rate'],
  decay: [0.1, 'weight decay'],
  dropout: [0.15, 'the fraction of values dropped'],
  wordDropout: [0.1, 'the fraction of words shown as unknown'],
  paragraphDropout: [0.12, 'the fraction of essays shown without paragraph breaks'],
  oversample: [1, 'how many times as often an essay with a counterclaim or a rebuttal is drawn'],
  maskedEpochs: [0, 'epochs of masked-word pretraining, before the others'],
  tokenWidth: [192, "a token's width"],
  convolutions: [1, 'convolutions over the tokens'],
  clauseWidth: [256, "a clause's width"],
  blocks: [3, 'blocks of convolution and attention over the clauses'],
  tagWidth: [0, 'the width of a second dense layer before the tags'],
} satisfies Record<string, [number, string]>;

export type Recipe = Record<keyof typeof SETTINGS, number>;

export const RECIPE = Object.fromEntries(Object.entries(SETTINGS).map(([name, [value]]) => [name, value])) as Recipe;

export function getHeadShape(recipe: Recipe, vocabulary: string[]): HeadShape {
  const { tokenWidth, convolutions, clauseWidth, blocks, tagWidth, dropout } = recipe;
  const fixed = { words: vocabulary.length + 1, wordWidth: GLOVE_WIDTH, heads: 4, mannerWidth: 64 };
  return { ...fixed, tokenWidth, convolutions, clauseWidth, blocks, tagWidth, dropout };
}
