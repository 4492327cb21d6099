// Bayesian model averaging over how a teacher's marks depend on a criterion's checks and on general quality.
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { normaliseLogOdds } from '../math/log-odds.ts';
import { getStepSize } from '../math/mark-statistics.ts';
import { dot, sum } from '../math/statistics.ts';
import type { CheckColumn, CheckPrior } from './check-prior.ts';

/** Slopes and variances are in units of the marks' standard deviation. */
interface Hypothesis {
  /** By the checks' role. */
  probability: Record<CheckPrior['role'], number>;
  checkSlope: number;
  qualitySlope: number;
  noise: number;
  /** The weight of the Gaussian process that is fitted to the residuals. */
  textWeight: number;
}

// These constants were chosen with `content-rows --part dev` and `element-rows --part dev`.

/** The first is the model of a criterion without checks. */
const HYPOTHESES: Hypothesis[] = [
  {
    probability: { leading: 0.07, shared: 0.3, supporting: 0.85 },
    checkSlope: 0,
    qualitySlope: 0.78,
    noise: 0.4,
    textWeight: 1,
  },
  {
    probability: { leading: 0.17, shared: 0.45, supporting: 0.12 },
    checkSlope: 0.45,
    qualitySlope: 0.35,
    noise: 0.5,
    textWeight: 1,
  },
  {
    probability: { leading: 0.25, shared: 0.1, supporting: 0.02 },
    checkSlope: 0.7,
    qualitySlope: 0,
    noise: 0.5,
    textWeight: 1,
  },
  {
    probability: { leading: 0.15, shared: 0.05, supporting: 0.01 },
    checkSlope: 0.95,
    qualitySlope: 0,
    noise: 0.12,
    textWeight: 0,
  },
];

const CHECK_FIT = {
  /** The prior probability that the marks equal the first estimates, by whether the levels state the checks. */
  statedProbability: 3,
  unstatedProbability: 0.15,
  /** The fraction of such marks that are exceptions. */
  exceptionRate: 0.05,
  /** Prior variances of the regression's weights. Those of checks and of features are totals. */
  slopeVariance: 0.015,
  checksVariance: 0.08,
  featuresVariance: 0.03,
  /** As fractions of the scale. */
  levelStdDev: 0.15,
  minStatedError: 0.06,
  /** Below this total probability, general quality is dropped, so that the checks alone decide and explain. */
  minQualityProbability: 0.15,
};

/** In steps. It bounds a density by one per step, so that no hypothesis gains by being sharper than rounding allows. */
const MIN_NOISE_STD_DEV = 1 / Math.sqrt(2 * Math.PI);

export interface CheckProblem {
  checkPrior: CheckPrior;
  allowed: number[];
  firstEstimates: number[];
  /** The slope of `firstEstimates` on `checkPrior.ranking`. */
  firstSlope: number;
  classMean: number;
  /** By essay: general quality, standardised. */
  quality: number[];
  essays: number[];
  marks: number[];
  spread: number;
}

export interface CheckFit {
  /** The posterior probabilities of the model without checks, and of the first estimates. */
  generalWeight: number;
  firstWeight: number;
  /** By essay: the probability-weighted sum of the predictions of all but the model without checks. */
  predictions: number[];
  /** Parallel to the marked essays: the targets for the Gaussian process. */
  residuals: number[];
  qualitySlope: number;
  /** Parallel to `listColumns`. */
  columnSlopes: number[];
}

export const listColumns = ({ ranking, checkColumns, featureColumns }: CheckPrior): CheckColumn[] => [
  ranking,
  ...checkColumns,
  ...featureColumns,
];

const computeLogDensity = (residual: number, noise: number): number =>
  -(residual ** 2 / noise + Math.log(2 * Math.PI * noise)) / 2;

/** The posterior mean and the log marginal likelihood of a regression with independent Gaussian priors and noise. */
function fitRegression(
  rows: number[][],
  gram: Matrix,
  targets: number[],
  prior: { means: number[]; stdDevs: number[]; noise: number },
): { weights: number[]; logEvidence: number } {
  const { means, stdDevs, noise } = prior;
  const residuals = targets.map((target, row) => target - dot(rows[row], means));
  const precision = Matrix.eye(means.length);
  stdDevs.forEach((a, row) =>
    stdDevs.forEach((b, column) =>
      precision.set(row, column, Number(row === column) + (a * b * gram.get(row, column)) / noise),
    ),
  );
  const moments = stdDevs.map(
    (stdDev, column) => (stdDev * sum(rows.map((row, index) => row[column] * residuals[index]))) / noise,
  );
  const factors = new CholeskyDecomposition(precision);
  const solution = factors.solve(Matrix.columnVector(moments)).to1DArray();
  return {
    weights: means.map((value, column) => value + stdDevs[column] * solution[column]),
    logEvidence:
      sum(residuals.map((residual) => computeLogDensity(residual, noise))) +
      dot(moments, solution) / 2 -
      sum(factors.lowerTriangularMatrix.diag().map(Math.log)),
  };
}

/** The log of the prior probability times the likelihood that the marks are the first estimates, but for exceptions. */
function scoreFirstEstimates(problem: CheckProblem, minNoise: number): number {
  const { checkPrior, allowed, firstEstimates, essays, marks } = problem;
  if (checkPrior.role === 'supporting') return -Infinity;
  const { exceptionRate, minStatedError, statedProbability, unstatedProbability } = CHECK_FIT;
  const range = allowed.at(-1)! - allowed[0];
  const noise = Math.max(minNoise, range ** 2 * (checkPrior.uncertainty + minStatedError ** 2));
  const likelihoods = essays.map(
    (essay, index) =>
      (1 - exceptionRate) * Math.exp(computeLogDensity(marks[index] - firstEstimates[essay], noise)) +
      exceptionRate / (range + getStepSize(allowed)),
  );
  return Math.log(checkPrior.isStated ? statedProbability : unstatedProbability) + sum(likelihoods.map(Math.log));
}

export function fitChecks(problem: CheckProblem): CheckFit {
  const { checkPrior, allowed, firstEstimates, classMean, quality, essays, marks, spread } = problem;
  const { checkColumns, featureColumns, role } = checkPrior;
  const columns = [quality.map(() => 1), quality, ...listColumns(checkPrior).map(({ values }) => values)];
  const getRow = (essay: number): number[] => columns.map((column) => column[essay]);
  const rows = essays.map(getRow);
  const gram = new Matrix(rows).gram();
  const minNoise = (MIN_NOISE_STD_DEV * getStepSize(allowed)) ** 2;
  const { slopeVariance, checksVariance, featuresVariance, levelStdDev } = CHECK_FIT;

  const regressions = HYPOTHESES.map(({ checkSlope, qualitySlope, noise }) => {
    const getStdDev = (slope: number, total: number): number => (slope > 0 ? spread * Math.sqrt(total) : 0);
    return fitRegression(rows, gram, marks, {
      means: [
        classMean,
        spread * qualitySlope,
        spread * checkSlope,
        ...[...checkColumns, ...featureColumns].map(() => 0),
      ],
      stdDevs: [
        levelStdDev * (allowed.at(-1)! - allowed[0]),
        getStdDev(qualitySlope, slopeVariance),
        getStdDev(checkSlope, slopeVariance),
        ...checkColumns.map(() => getStdDev(checkSlope, checksVariance / checkColumns.length)),
        ...featureColumns.map(() => getStdDev(checkSlope, featuresVariance / featureColumns.length)),
      ],
      noise: Math.max(minNoise, noise * spread ** 2),
    });
  });
  const logOdds = [
    ...regressions.map(({ logEvidence }, index) => logEvidence + Math.log(HYPOTHESES[index].probability[role])),
    scoreFirstEstimates(problem, minNoise),
  ];
  const usesQuality = (index: number): boolean => HYPOTHESES[index]?.qualitySlope > 0;
  const keepsQuality =
    sum(normaliseLogOdds(logOdds).filter((_, index) => usesQuality(index))) >= CHECK_FIT.minQualityProbability;
  const posteriors = normaliseLogOdds(
    logOdds.map((value, index) => (keepsQuality || !usesQuality(index) ? value : -Infinity)),
  );

  const [generalWeight, firstWeight] = [posteriors[0], posteriors.at(-1)!];
  const averageChecked = (getValue: (weights: number[], hypothesis: Hypothesis) => number): number =>
    sum(regressions.map(({ weights }, index) => index && posteriors[index] * getValue(weights, HYPOTHESES[index])));
  const slopes = columns.map((_, column) => averageChecked((weights) => weights[column]));
  return {
    generalWeight,
    firstWeight,
    predictions: firstEstimates.map((first, essay) => dot(getRow(essay), slopes) + firstWeight * first),
    residuals: marks.map((mark, index) =>
      averageChecked((weights, { textWeight }) => textWeight * (mark - dot(rows[index], weights))),
    ),
    qualitySlope: slopes[1],
    columnSlopes: slopes.slice(2).with(0, slopes[2] + firstWeight * problem.firstSlope),
  };
}
