// Agreement between two sets of scores, as Williamson, Xi and Breyer 2012 define it: see docs/measures.md.
// A figure that is undefined for the scores at hand is null, never zero.
import { covariance, mean, computeSampleStdDev, sum, variance } from './statistics.ts';

type Scores = readonly number[];

const divideOrNull = (numerator: number, denominator: number): number | null =>
  denominator > 1e-12 ? numerator / denominator : null;

/** Quadratic weighted kappa in covariance form, which also holds for unrounded scores and unused levels. */
export function computeQwk(human: Scores, model: Scores): number | null {
  return divideOrNull(
    2 * covariance(human, model),
    variance(human) + variance(model) + (mean(model) - mean(human)) ** 2,
  );
}

export function computePearson(human: Scores, model: Scores): number | null {
  return divideOrNull(covariance(human, model), Math.sqrt(variance(human) * variance(model)));
}

/** The difference of the means, in the human scores' sample standard deviations. */
export function computeSmd(human: Scores, model: Scores): number | null {
  return divideOrNull(mean(model) - mean(human), computeSampleStdDev(human));
}

/** The fraction of pairs that differ by at most `tolerance`. */
export function computeAgreementRate(human: Scores, model: Scores, tolerance: number): number {
  return mean(human.map((score, index) => Number(Math.abs(score - model[index]) <= tolerance + 1e-9)));
}

export function computeMeanAbsoluteError(human: Scores, model: Scores): number {
  return mean(human.map((score, index) => Math.abs(score - model[index])));
}

/** How much of the true scores' variance the model explains, given each essay's human ratings. */
export function computePrmse(ratings: Scores[], model: Scores, givenErrorVariance?: number): number | null {
  const counts = ratings.map((essayRatings) => essayRatings.length);
  const [essayCount, ratingCount] = [ratings.length, sum(counts)];
  const errorVariance =
    givenErrorVariance ??
    divideOrNull(
      sum(ratings.map((essayRatings) => essayRatings.length * variance(essayRatings))),
      ratingCount - essayCount,
    );
  if (errorVariance === null) return null;
  const sumSquaresAbout = (centre: (essay: number) => number): number =>
    sum(ratings.map((essayRatings, essay) => essayRatings.length * (mean(essayRatings) - centre(essay)) ** 2));
  const grandMean = mean(ratings.flat());
  const trueVariance =
    (sumSquaresAbout(() => grandMean) - (essayCount - 1) * errorVariance) /
    (ratingCount - sum(counts.map((count) => count ** 2)) / ratingCount);
  const unexplained = divideOrNull(
    (sumSquaresAbout((essay) => model[essay]) - essayCount * errorVariance) / ratingCount,
    trueVariance,
  );
  return unexplained === null ? null : 1 - unexplained;
}

/** The two-sided 90% quantile of the standard normal distribution. */
export const Z_90 = 1.645;

/** Wilson's 90% confidence interval for the proportion `successCount / count`. */
export function computeWilsonInterval(successCount: number, count: number): [number, number] {
  const z = Z_90;
  const centre = (successCount + z ** 2 / 2) / (count + z ** 2);
  const halfWidth = (z * Math.sqrt((successCount * (count - successCount)) / count + z ** 2 / 4)) / (count + z ** 2);
  return [Math.max(0, centre - halfWidth), Math.min(1, centre + halfWidth)];
}

/** Cohen's kappa, on scores that have been rounded to levels. */
export function computeKappa(human: Scores, model: Scores): number | null {
  const byModel = Map.groupBy(model, (score) => score);
  const chanceAgreement = mean(human.map((score) => (byModel.get(score)?.length ?? 0) / model.length));
  return divideOrNull(computeAgreementRate(human, model, 0) - chanceAgreement, 1 - chanceAgreement);
}

/** Each essay's model z-score minus its human z-score. A group's mean of these is its DSM. */
export function computeStandardisedDifferences(human: Scores, model: Scores): number[] | null {
  const [humans, models] = [human, model].map((scores) => {
    const [centre, spread] = [mean(scores), computeSampleStdDev(scores)];
    return spread > 1e-12 ? scores.map((score) => (score - centre) / spread) : null;
  });
  return humans && models && models.map((score, index) => score - humans[index]);
}
