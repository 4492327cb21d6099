// Estimates agreement on a class's unmarked essays from held-out predictions of its marked ones.
import { clamp, covariance, mean, variance } from './statistics.ts';
import { computeQwk, computeWilsonInterval, Z_90 } from './agreement.ts';

export interface IntervalEstimate {
  value: number;
  /** An approximate 90% confidence interval. */
  interval: [number, number];
}

const HELD_OUT_CORRECTION = 2.2;
/** With fewer unmarked essays, their variance is too uncertain to extrapolate to. */
const MIN_UNMARKED_COUNT = 10;

/**
 * QWK is one minus the squared error over the scores' variance. Selected essays may vary more than the class, which
 * would inflate it, so the variance is extrapolated to `unmarked` along the regression of `human` on `model` (Pearson
 * 1903).
 */
export function estimateClassQwk(human: number[], model: number[], unmarked: number[]): IntervalEstimate | null {
  const count = human.length;
  if (count < 4 || variance(human) < 1e-12) return null;
  let value = computeQwk(human, model)!;
  if (unmarked.length >= MIN_UNMARKED_COUNT && variance(model) > 1e-12) {
    const slope = clamp(covariance(human, model) / variance(model), 0, 1);
    const besselFactor = count / (count - 1);
    const humanVariance =
      besselFactor * (variance(human) - slope ** 2 * variance(model)) + slope ** 2 * variance(unmarked);
    const errorVariance =
      besselFactor * (variance(human) - slope ** 2 * variance(model)) + (1 - slope) ** 2 * variance(unmarked);
    const squaredError = errorVariance + (mean(model) - mean(human)) ** 2;
    value = 1 - squaredError / (humanVariance + variance(unmarked) + (mean(model) - mean(human)) ** 2 || 1);
  }
  // Holding out one of a few evenly spaced essays unbalances the rest, so held-out predictions understate the full
  // model. The correction was tuned on ASAP's dev folds, and leaves a QWK of zero unchanged.
  const correction =
    value > 0 && value < 1 && unmarked.length >= MIN_UNMARKED_COUNT ? 1 + HELD_OUT_CORRECTION / count : 1;
  if (correction > 1) value = Math.tanh(Math.atanh(value) * correction);
  // Fisher's transformation, including the sampling variance of the unmarked essays.
  const halfWidth =
    correction *
    Z_90 *
    Math.sqrt(1 / (count - 3) + (unmarked.length >= MIN_UNMARKED_COUNT ? 1 / (unmarked.length - 3) : 0));
  const centre = Math.atanh(clamp(value, -0.95, 0.95));
  return { value, interval: [Math.tanh(centre - halfWidth), Math.max(value, Math.tanh(centre + halfWidth))] };
}

/** The expected match rate on `unmarked` further essays, after `matchCount` matches in `count`. */
export function estimateClassAgreementRate(matchCount: number, count: number, unmarked: number): IntervalEstimate {
  const effectiveCount = unmarked >= MIN_UNMARKED_COUNT ? 1 / (1 / count + 1 / unmarked) : count;
  return {
    value: matchCount / count,
    interval: computeWilsonInterval((matchCount / count) * effectiveCount, effectiveCount),
  };
}
