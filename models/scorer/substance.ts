// How much an essay says that is particular to its task, judged by the vocabulary that its class shares.
// The signal rewards agreement with classmates, so it may enter a score only as far as the marks support it.
import { sum } from '../math/statistics.ts';
import { FUNCTION_WORDS } from '../text/function-words.ts';
import { hashString } from '../text/hashing.ts';
import { tokenize } from '../text/tokens.ts';
import { listSetBits } from './bit-set-kernel.ts';
import { FEATURES, hashTopicStems, type EssayFeatures } from './essay-features.ts';
import { getBackgroundFrequencies, MILLION } from './word-frequencies.ts';

export interface Substance {
  /** The summed weight of the essay's distinct stems, from zero upwards. Use its square root or `log1p` as an input. */
  total: number;
  /** `total` per word. */
  density: number;
}

const WORDS_INDEX = FEATURES.indexOf('words');
/** The `words` feature is the logarithm of the word count plus this. */
const WORD_COUNT_OFFSET = 20;
/** Added to the observed and the expected count of classmates who use a stem. */
const PSEUDO_COUNT = 1;
/** Added to each stem's background frequency per million. */
const SMOOTHING_FREQUENCY = 30;

let ratesByBit: Float32Array | undefined;

/** The background occurrences per word of the stems that hash to each of `bitCount` bits. */
function getBackgroundRates(bitCount: number): Float32Array {
  if (ratesByBit?.length === bitCount) return ratesByBit;
  ratesByBit = new Float32Array(bitCount).fill(SMOOTHING_FREQUENCY / MILLION);
  for (const [stem, frequency] of getBackgroundFrequencies())
    if (!FUNCTION_WORDS.has(stem)) ratesByBit[hashString(stem) % bitCount] += frequency / MILLION;
  return ratesByBit;
}

/**
 * Weights each stem by the log ratio of the classmates who use it to the number expected in essays at large. Stems of
 * `prompts` weigh nothing. Only the first `classSize` essays count as classmates, and no essay is its own classmate.
 */
export function computeSubstance(
  essays: Pick<EssayFeatures, 'features' | 'stems'>[],
  classSize = essays.length,
  prompts: string[] = [],
): Substance[] {
  if (classSize === 0) return essays.map(() => ({ total: 0, density: 0 }));
  const rates = getBackgroundRates(32 * essays[0].stems.length);
  const promptBits = new Set(listSetBits(hashTopicStems(tokenize(prompts.join('\n')))));
  const stemBits = essays.map(({ stems }) => listSetBits(stems));
  const wordCounts = essays.map(({ features }) => Math.max(1, Math.exp(features[WORDS_INDEX]) - WORD_COUNT_OFFSET));
  const meanWordCount = sum(wordCounts.slice(0, classSize)) / classSize;
  const documentFrequencies = new Uint32Array(rates.length);
  for (const bits of stemBits.slice(0, classSize)) for (const bit of bits) documentFrequencies[bit]++;

  return stemBits.map((bits, essay) => {
    const ownCount = Number(essay < classSize);
    let total = 0;
    for (const bit of bits) {
      const observed = documentFrequencies[bit] - ownCount;
      if (observed === 0 || promptBits.has(bit)) continue;
      const expected = (classSize - ownCount) * -Math.expm1(-rates[bit] * meanWordCount);
      total += Math.max(0, Math.log((observed + PSEUDO_COUNT) / (expected + PSEUDO_COUNT)));
    }
    return { total, density: total / wordCounts[essay] };
  });
}
