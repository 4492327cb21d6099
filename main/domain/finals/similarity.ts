import { listShingles } from '../assignments/default-title.ts';

const SHINGLE_WORDS = 3;

/**
 * From this similarity, a final counts as a text that the model has learned from if its draft is one. It corresponds to
 * changing one word in ten, or to adding up to six sevenths of the draft's length.
 */
export const MIN_LEARNED_SIMILARITY = 0.7;
/** From this similarity, having seen the model's scores for a draft amounts to having seen them for its final. */
export const MIN_UNCHANGED_SIMILARITY = 0.95;

/** The Dice coefficient of the texts' word trigrams: one for the same wording, and near zero for unrelated texts. */
export function computeSimilarity(a: string, b: string): number {
  const [shinglesA, shinglesB] = [a, b].map((text) => new Set(listShingles(text, SHINGLE_WORDS)));
  return (2 * shinglesA.intersection(shinglesB).size) / (shinglesA.size + shinglesB.size);
}
