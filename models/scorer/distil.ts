import { covariance, dot, mean, sum, variance } from '../math/statistics.ts';
import { listColumns } from './check-fit.ts';
import { CHECK_PRIOR } from './check-prior.ts';
import type { CriterionPrior } from './criterion-prior.ts';
import type { CriterionFit } from './fit.ts';
import { toLearnedPrior, type LearnedPrior } from './learned-prior.ts';
import { anchorPrior, INPUTS, computeInputStatistics } from './priors.ts';
import { computeMoments, solveRidge, standardise } from './ridge.ts';
import { openScorer, type ScoringTask } from './scorer.ts';

/** With fewer marks than this, a criterion keeps its previous learned prior. */
const MIN_MARK_COUNT = 5;
/** The prior counts as this many essays. */
const PRIOR_SAMPLE_SIZE = 15;
/**
 * The logistic curve of a first estimate saturates, which without this factor would compress the next class's scores.
 */
const STD_DEV_FACTOR = 1.15;

/** Supporting checks are stored only if they account for this fraction of the scores' variance. */
const MIN_CHECK_VARIANCE_FRACTION = 0.1;

/** Splits a fit into a line in the checks' score, and the `remainder` of each essay's score, in points. */
function separateChecks(
  { allowed, checkPrior }: CriterionPrior,
  { raw, stretch, slopes, columnSlopes }: CriterionFit,
): { checks?: LearnedPrior['checks']; remainder: number[] } {
  if (!checkPrior) return { remainder: raw };
  const columns = listColumns(checkPrior);
  const points = raw.map(
    (_, essay) =>
      stretch *
      dot(
        columnSlopes,
        columns.map(({ values }) => values[essay]),
      ),
  );
  const isSupporting = checkPrior.role === 'supporting';
  if (isSupporting && variance(points) <= MIN_CHECK_VARIANCE_FRACTION * variance(raw)) return { remainder: raw };
  const { fractions } = checkPrior;
  // Where the checks hardly vary in this class, the slope stays at the rubric's own.
  const slope =
    (covariance(fractions, points) / (allowed.at(-1)! - allowed[0]) + (isSupporting ? 0 : CHECK_PRIOR.minVariance)) /
    (variance(fractions) + CHECK_PRIOR.minVariance);
  const [usesQuality, centre] = [sum(slopes) !== 0, mean(raw)];
  return {
    checks: { slope, centre: mean(fractions) },
    remainder: raw.map((value, essay) => (usesQuality ? value - points[essay] : centre)),
  };
}

/**
 * Distils each criterion's fit into a prior for another class. A Gaussian process holds its essays' n-grams; the prior
 * holds only weights on counts and ratings, so no text can be recovered from it.
 */
export function distilPriors(task: ScoringTask): (LearnedPrior | undefined)[] {
  const { space, criterionPriors, priorIndices, fit } = openScorer(task);
  const fits = fit();
  const { centre } = computeInputStatistics(space.inputs);
  return priorIndices.map((priorIndex, index) => {
    const previous = task.criteria[index].learned;
    if (priorIndex < 0 || fits[priorIndex].essays.length < MIN_MARK_COUNT) return previous;
    const [{ allowed, prior }, { essays }] = [criterionPriors[priorIndex], fits[priorIndex]];
    const { checks, remainder } = separateChecks(criterionPriors[priorIndex], fits[priorIndex]);
    const weights = solveRidge(
      computeMoments(space.zScores, standardise(remainder)),
      INPUTS.map(() => PRIOR_SAMPLE_SIZE / remainder.length),
      space.getUnitWeights(prior),
    );
    const fractions = remainder.map((points) => (points - allowed[0]) / (allowed.at(-1)! - allowed[0]));
    const anchor = {
      centre,
      // An input that this class lacks, as without a source, gets a slope of zero.
      spread: space.spread.map((spread, offset) => (offset < space.inputs[0].length ? spread : 0)),
      rankingStdDev: Math.sqrt(variance(space.zScores.map((row) => dot(row, weights)))),
      meanFraction: mean(fractions),
      fractionStdDev: STD_DEV_FACTOR * Math.sqrt(variance(fractions)),
    };
    const learned = toLearnedPrior(anchorPrior(weights, anchor), essays.length + (previous?.marks ?? 0));
    return checks ? { ...learned, checks } : learned;
  });
}
