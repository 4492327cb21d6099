// Platt scaling (Platt 1999), and measures of predicted probabilities. See docs/measures.md.
import { mean, sum } from './statistics.ts';

/** An affine map of log odds. */
export interface Calibration {
  slope: number;
  intercept: number;
}

/** The precision of a Gaussian prior about the identity. It bounds the fit where nearly all labels are equal. */
const PRIOR_PRECISION = 4;
const ITERATION_COUNT = 2000;
const BIN_COUNT = 10;

export function applyCalibration({ slope, intercept }: Calibration, logOdds: number): number {
  return 1 / (1 + Math.exp(-(slope * logOdds + intercept)));
}

/** Minimises log loss by coordinate descent. Each step uses the curvature's upper bound of 1/4, so it cannot overshoot. */
export function fitCalibration(logOdds: number[], labels: boolean[]): Calibration {
  const calibration = { slope: 1, intercept: 0 };
  const parameters = [
    { name: 'slope', priorMean: 1, inputs: logOdds },
    { name: 'intercept', priorMean: 0, inputs: logOdds.map(() => 1) },
  ] as const;
  for (let iteration = 0; iteration < ITERATION_COUNT; iteration++) {
    for (const { name, priorMean, inputs } of parameters) {
      let [gradient, curvature] = [PRIOR_PRECISION * (calibration[name] - priorMean), PRIOR_PRECISION];
      inputs.forEach((input, index) => {
        gradient += input * (applyCalibration(calibration, logOdds[index]) - Number(labels[index]));
        curvature += input ** 2 / 4;
      });
      calibration[name] -= gradient / curvature;
    }
  }
  return { slope: Number(calibration.slope.toFixed(3)), intercept: Number(calibration.intercept.toFixed(3)) };
}

/** The area under the ROC curve, with ties counting half. Undefined unless both labels occur. */
export function computeAuc(scores: number[], labels: boolean[]): number | undefined {
  const [positives, negatives] = [true, false].map((label) => scores.filter((_, index) => labels[index] === label));
  if (positives.length === 0 || negatives.length === 0) return undefined;
  return mean(positives.map((positive) => mean(negatives.map((negative) => (1 + Math.sign(positive - negative)) / 2))));
}

/** Expected calibration error: the gap between mean probability and observed frequency, averaged over equal-width bins by size. */
export function computeCalibrationError(probabilities: number[], labels: boolean[]): number {
  const binGaps = new Array<number>(BIN_COUNT).fill(0);
  probabilities.forEach((probability, index) => {
    binGaps[Math.min(BIN_COUNT - 1, Math.floor(probability * BIN_COUNT))] += probability - Number(labels[index]);
  });
  return sum(binGaps.map(Math.abs)) / probabilities.length;
}
