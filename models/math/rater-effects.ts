// Tests for rater effects. The tests of all raters in a class share one false positive rate: see docs/measures.md.
import { computePValue, runPairedTTest } from './significance.ts';
import { covariance, mean, median, variance } from './statistics.ts';

/** One rater's level indexes by essay id, then by criterion. The map's order is the order of marking. */
export type Ratings = Map<number, (number | undefined)[]>;

export interface UnusedExtreme {
  criterionIndex: number;
  extreme: 'lowest' | 'highest';
}

/** An effect is null if it cannot be tested, as with fewer than MIN_RATING_COUNT usable essays. */
export interface RaterEffects {
  /** Levels above the other raters; zero if not significant. */
  leniency: number | null;
  /** Levels gained from the first essay marked to the last; zero if not significant. */
  drift: number | null;
  /** Whether the rater's residuals about the model are significantly larger than most other raters'. */
  inconsistent: boolean | null;
  unusedExtremes: UnusedExtreme[];
}

export const MIN_RATING_COUNT = 10;
/**
 * The nominal probability of any finding in a class of equally good raters, divided over the raters and the effects.
 * The t-tests are approximate on a few whole-level marks, so it is below the 0.05 that must hold.
 */
const FAMILY_ERROR_RATE = 0.04;
const EFFECT_COUNT = 4;
const MAJORITY_ALPHA_FACTOR = 4;
/** In levels. A smaller leniency or drift is not reported, even if significant. */
const MIN_EFFECT_SIZE = 0.2;
const MIN_EXTREME_ESSAY_COUNT = 4;
/** Below this p-value for a trend in the reference scores, the essays are taken to be sorted by quality. */
const SORTED_ORDER_P_VALUE = 0.01;

/** Each source's mean level on each essay, over the criteria that all `sources` scored, in the first one's order. */
function alignRatings(sources: Ratings[]): number[][] {
  const rows = [...sources[0]].flatMap(([essayId, levels]) => {
    const sourceLevels = sources.map((source) => source.get(essayId) ?? []);
    const shared = [...levels.keys()].filter((index) => sourceLevels.every((other) => other[index] !== undefined));
    return shared.length > 0 ? [sourceLevels.map((other) => mean(shared.map((index) => other[index]!)))] : [];
  });
  return sources.map((_, sourceIndex) => rows.map((row) => row[sourceIndex]));
}

const alignWithEach = (sources: Ratings[], others: Ratings[]): number[][][] =>
  others.map((other) => alignRatings([...sources, other])).filter(([levels]) => levels.length >= MIN_RATING_COUNT);

/** A comparison with the others' mean would attribute one rater's habit, reversed, to every other rater. */
const holdsForMost = <Item>(items: Item[], predicate: (item: Item) => boolean): boolean =>
  items.filter(predicate).length > items.length / 2;

/**
 * The level for each of `count` comparisons, most of which must be significant. That is rarer than one significant
 * comparison, so `alpha` is raised by a factor that was calibrated by simulation.
 */
const getPairwiseAlpha = (alpha: number, count: number): number => (count > 1 ? MAJORITY_ALPHA_FACTOR * alpha : alpha);

function fitLine(xs: number[], ys: number[]): { slope: number; residuals: number[] } {
  const slope = variance(xs) > 1e-12 ? covariance(xs, ys) / variance(xs) : 0;
  const [meanX, meanY] = [mean(xs), mean(ys)];
  return { slope, residuals: ys.map((y, index) => y - meanY - slope * (xs[index] - meanX)) };
}

function detectLeniency(rater: Ratings, others: Ratings[], alpha: number): number | null {
  const comparisons = alignWithEach([rater], others).map(([own, other]) => own.map((level, i) => level - other[i]));
  if (comparisons.length === 0) return null;
  const isSignificant = [1, -1].some((sign) =>
    holdsForMost(
      comparisons,
      (differences) =>
        sign * mean(differences) > MIN_EFFECT_SIZE &&
        runPairedTTest(differences.map((difference) => sign * difference)) <
          getPairwiseAlpha(alpha, comparisons.length) / 2,
    ),
  );
  return isSignificant ? median(comparisons.map(mean)) : 0;
}

/** The change in `values` from the first to the last, with its two-sided p-value. */
function computeTrend(values: number[]): { change: number; pValue: number } {
  const progress = values.map((_, index) => index / (values.length - 1));
  const { slope, residuals } = fitLine(progress, values);
  const degreesOfFreedom = values.length - 3;
  const standardError = Math.sqrt(variance(residuals) / variance(progress) / degreesOfFreedom);
  return { change: slope, pValue: 2 * computePValue(Math.abs(slope), standardError, degreesOfFreedom) };
}

function detectDrift(rater: Ratings, model: Ratings, alpha: number): number | null {
  const [own, reference] = alignRatings([rater, model]);
  // In a sorted order, the part of the essays' quality that the model misses would appear as drift.
  if (own.length < MIN_RATING_COUNT || computeTrend(reference).pValue < SORTED_ORDER_P_VALUE) return null;
  const { change, pValue } = computeTrend(fitLine(reference, own).residuals);
  return Math.abs(change) > MIN_EFFECT_SIZE && pValue < alpha ? change : 0;
}

/** A paired Levene test against each other rater, on the residuals about the model's line. */
function detectInconsistency(rater: Ratings, others: Ratings[], model: Ratings, alpha: number): boolean | null {
  const comparisons = alignWithEach([rater, model], others);
  if (comparisons.length === 0) return null;
  return holdsForMost(comparisons, ([own, reference, other]) => {
    const [ownErrors, otherErrors] = [own, other].map((levels) => fitLine(reference, levels).residuals.map(Math.abs));
    const differences = ownErrors.map((error, index) => error - otherErrors[index]);
    return (
      mean(differences) > MIN_EFFECT_SIZE / 2 &&
      runPairedTTest(differences) < getPairwiseAlpha(alpha, comparisons.length)
    );
  });
}

/** An exact permutation test: among equal raters, each is equally likely to be one that gave an essay the extreme. */
function findUnusedExtremes(
  rater: Ratings,
  references: Ratings[],
  maxLevelIndexes: number[],
  alpha: number,
): UnusedExtreme[] {
  return maxLevelIndexes.flatMap((maxLevelIndex, criterionIndex) => {
    const essayIds = [...rater.keys()].filter((id) => rater.get(id)![criterionIndex] !== undefined);
    const unused = (['lowest', 'highest'] as const).flatMap((extreme, extremeIndex) => {
      const isExtreme = (level: number): boolean => Math.abs(level - extremeIndex * maxLevelIndex) <= 0.5;
      if (essayIds.some((id) => isExtreme(rater.get(id)![criterionIndex]!))) return [];
      const probabilities = essayIds
        .map((id) => references.flatMap((reference) => reference.get(id)?.[criterionIndex] ?? []))
        .map((levels) => 1 - levels.filter(isExtreme).length / (levels.length + 1))
        .filter((probability) => probability < 1);
      return probabilities.length >= MIN_EXTREME_ESSAY_COUNT ? [{ extreme, probabilities }] : [];
    });
    const pValue = unused.flatMap(({ probabilities }) => probabilities).reduce((a, b) => a * b, 1);
    // Each criterion has three hypotheses: its lowest level, its highest, and both.
    return pValue < alpha / (3 * maxLevelIndexes.length)
      ? unused.map(({ extreme }) => ({ criterionIndex, extreme }))
      : [];
  });
}

/** Parallel to `raters`. `model` has held-out scores, and `maxLevelIndexes` one entry for each criterion. */
export function detectRaterEffects(raters: Ratings[], model: Ratings, maxLevelIndexes: number[]): RaterEffects[] {
  const alpha = FAMILY_ERROR_RATE / (EFFECT_COUNT * raters.length);
  return raters.map((rater) => {
    const others = raters.filter((other) => other !== rater);
    return {
      leniency: detectLeniency(rater, others, alpha),
      drift: detectDrift(rater, model, alpha),
      inconsistent: detectInconsistency(rater, others, model, alpha),
      unusedExtremes: findUnusedExtremes(rater, others.length > 0 ? others : [model], maxLevelIndexes, alpha),
    };
  });
}
