import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SHIPPED_WEIGHTS } from '../reader/manifest.ts';
import { clamp, mean, variance } from '../math/statistics.ts';
import { countSharedBits } from '../text/hashing.ts';
import { tokenize } from '../text/tokens.ts';
import type { Genre } from './genre.ts';
import { FEATURES, hashTopicStems, type EssayFeatures } from './essay-features.ts';
import type { Trait } from './traits.ts';
import type { Tree } from './trees.ts';

/** An essay's FEATURES, then two that compare it with the assignment's sources. */
export const INPUTS = [...FEATURES, 'sourceShare', 'sourceCoverage'] as const;
export type Input = (typeof INPUTS)[number];

/** A criterion's model before any mark. It holds weights on INPUTS, and no essay's words. */
export interface Prior {
  /** On inputs standardised within the class. They rank a class's essays. */
  weights: number[];
  /** On raw inputs minus `centre`. With `level`, they give the logit of the score as a fraction of the scale. */
  slopes: number[];
  centre: number[];
  level: number;
  /** The weight of the genre's trees in the ranking, from 0 to 1. */
  treeShare: number;
}

export interface GenrePriors {
  /** The usual standard deviation of each input within a class. */
  spread: number[];
  traits: Record<Trait, Prior>;
  /** Fitted to the residuals of the overall prior, on standardised inputs and peer features. */
  trees: Tree[];
}

/** The genres that ASAP has. */
export const PRIOR_GENRES = ['argumentative', 'source-based', 'narrative'] as const;
export type PriorGenre = (typeof PRIOR_GENRES)[number];
export type Priors = Record<PriorGenre, GenrePriors>;

export const PRIORS_FILE = join(SHIPPED_WEIGHTS, 'priors.json');
let shipped: Priors | undefined;

export function getShippedPriors(genre: Genre): GenrePriors {
  shipped ??= JSON.parse(readFileSync(PRIORS_FILE, 'utf8')) as Priors;
  return shipped[genre === 'explanatory' || genre === 'literary-analysis' ? 'argumentative' : genre];
}

/** They bound the two source inputs in a very short essay. */
const SOURCE_PSEUDO_COUNTS = { share: 5, coverage: 3 };

/** Each essay's INPUTS. With no source, the last two are absent. */
export function computeInputs(featureBlobs: EssayFeatures[], sources: string[]): number[][] {
  const source = hashTopicStems(tokenize(sources.join('\n')));
  return featureBlobs.map(({ features, stems }) => {
    if (sources.length === 0) return [...features];
    const shared = countSharedBits(stems, source);
    return [
      ...features,
      shared / (countSharedBits(stems, stems) + SOURCE_PSEUDO_COUNTS.share),
      Math.log(shared + SOURCE_PSEUDO_COUNTS.coverage),
    ];
  });
}

/** An essay's score without marks, as a fraction of the scale. It does not depend on the class. */
export function computeFirstEstimate({ slopes, centre, level }: Prior, inputs: number[]): number {
  const logOdds = inputs.reduce((total, value, index) => total + slopes[index] * (value - centre[index]), level);
  return 1 / (1 + Math.exp(-logOdds));
}

export interface Anchor {
  /** Each input's mean and standard deviation in the reference classes. */
  centre: number[];
  spread: number[];
  /** The standard deviation there of the weighted sum of the standardised inputs. */
  rankingStdDev: number;
  /** The mean and the standard deviation of their marks, as fractions of the scale. */
  meanFraction: number;
  fractionStdDev: number;
}

/** Keeps the logit of a class's mean finite. */
const MIN_FRACTION = 0.05;

/** Scales `weights` so that essays like the anchor's get marks with the anchor's mean and standard deviation. */
export function anchorPrior(
  weights: number[],
  { centre, spread, rankingStdDev, meanFraction, fractionStdDev }: Anchor,
): Omit<Prior, 'treeShare'> {
  const level = clamp(meanFraction, MIN_FRACTION, 1 - MIN_FRACTION);
  const steepness = fractionStdDev / (level * (1 - level)) / (rankingStdDev || 1);
  const roundToFourDigits = (value: number): number => Number(value.toPrecision(4));
  return {
    weights: weights.map(roundToFourDigits),
    slopes: weights.map((weight, index) =>
      roundToFourDigits(spread[index] > 1e-6 ? (steepness * weight) / spread[index] : 0),
    ),
    centre: centre.map(roundToFourDigits),
    level: roundToFourDigits(Math.log(level / (1 - level))),
  };
}

/** Each input's mean and standard deviation over some essays. */
export function computeInputStatistics(inputs: number[][]): Pick<Anchor, 'centre' | 'spread'> {
  const columns = INPUTS.map((_, index) => inputs.map((row) => row[index] ?? 0));
  return { centre: columns.map(mean), spread: columns.map((column) => Math.sqrt(variance(column))) };
}
