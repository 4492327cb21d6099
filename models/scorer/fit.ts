// Fits every criterion of a rubric to its marks.
import { computePearson } from '../math/agreement.ts';
import { getPriorStdDev, getStepSize } from '../math/mark-statistics.ts';
import { clamp, mean, sum, variance } from '../math/statistics.ts';
import { averageRankings, computeCandidatePosteriors } from './candidates.ts';
import { fitChecks } from './check-fit.ts';
import type { ClassSpace } from './class-space.ts';
import type { CriterionPrior } from './criterion-prior.ts';
import { LEVEL_VARIANCE, type Solve } from './gaussian-process.ts';

export type { CheckSignal } from './check-signal.ts';
export type { CriterionTask } from './criterion-task.ts';

export interface CriterionFit {
  /** By essay: the expected mark, and the same stretched to the spread of the marks. */
  expected: number[];
  raw: number[];
  /** The estimated standard deviation of the teacher's marks over the whole class. */
  spread: number;
  /**
   * `raw` varies as `stretch` times the sum of the candidates' rankings by `slopes` and the projection of `weights`.
   */
  stretch: number;
  slopes: number[];
  essays: number[];
  weights: number[];
  /** `raw` also varies as `stretch` times the checks' columns by these. See `listColumns`. */
  columnSlopes: number[];
}

// Unless its comment gives another source, each constant was chosen on ASAP's dev folds (`few-marks --part dev`).

/** The typical correlation of a prior with a teacher's marks. */
export const PRIOR_CORRELATION = 0.78;
/** The prior standard deviation of marks counts as this many marks. */
const STD_DEV_PRIOR_SAMPLE_SIZE = 8;
/** In squared steps. It keeps the standard deviation positive when all marks are equal. */
const MIN_SUM_OF_SQUARES = 0.02;
/** Predictions are stretched to the marks' standard deviation times `base + excess / (markCount + offset)`. */
const STD_DEV_INFLATION = { base: 1.04, excess: 3.5, offset: 25 };
/** The target variance is at least this fraction of the marks' variance. */
const MIN_VARIANCE_FRACTION = 0.25;
const MAX_STRETCH = 1.8;
/** Residuals are clipped at `stdDevs`, so that one odd mark moves few essays. The limit grows beyond `markCount` marks. */
const RESIDUAL_LIMIT = { stdDevs: 1.1, markCount: 25 };
/** The weight of an essay's other marks at a correlation of one. It halves at SHRINKAGE_MIDPOINT marks. */
const MAX_MARK_SHRINKAGE = 0.45;
const SHRINKAGE_MIDPOINT = 2000;
/** The weight of a trained network's score beside the Gaussian process's. */
const NETWORK_WEIGHT = 0.35;

/**
 * The standard deviation of marks over the class: corrected for the range of `rankings`, and shrunk towards a prior.
 */
function estimateMarkStdDev(allowed: number[], marks: number[], rankings: number[]): number {
  const step = getStepSize(allowed);
  const priorStdDev = getPriorStdDev(allowed);
  const degreesOfFreedom = marks.length - 1;
  if (degreesOfFreedom === 0) return priorStdDev;
  const coverage =
    PRIOR_CORRELATION ** 2 * ((variance(rankings) * marks.length) / degreesOfFreedom) + 1 - PRIOR_CORRELATION ** 2;
  const sampleStdDev = Math.sqrt(
    (variance(marks) * marks.length + MIN_SUM_OF_SQUARES * step ** 2) / degreesOfFreedom / coverage,
  );
  const sampleWeight = degreesOfFreedom / (degreesOfFreedom + STD_DEV_PRIOR_SAMPLE_SIZE);
  return sampleStdDev ** sampleWeight * priorStdDev ** (1 - sampleWeight);
}

/** Shrinks a criterion's marks towards the same essay's other marks, by their correlation, which averages out noise. */
function shrinkMarksAcrossCriteria(criterionPriors: CriterionPrior[], index: number, marked: number[][]): number[] {
  const standard = criterionPriors.map(({ marks }, criterion) => {
    const values = marked[criterion].map((essay) => marks[essay]!);
    const [centre, spread] = [mean(values), Math.sqrt(variance(values))];
    return (essay: number): number[] =>
      marks[essay] === undefined || !(spread > 0) ? [] : [(marks[essay] - centre) / spread];
  });
  const ownValues = marked[index].map((essay) => criterionPriors[index].marks[essay]!);
  const others = marked[index].map((essay) =>
    standard.flatMap((getZScores, criterion) => (criterion === index ? [] : getZScores(essay))),
  );
  const paired = [...ownValues.keys()].filter((offset) => others[offset].length > 0);
  const r = Math.max(
    0,
    computePearson(
      paired.map((offset) => ownValues[offset]),
      paired.map((offset) => mean(others[offset])),
    ) ?? 0,
  );
  const weight = (MAX_MARK_SHRINKAGE * r ** 2) / (1 + ownValues.length / SHRINKAGE_MIDPOINT);
  const [centre, spread] = [mean(ownValues), Math.sqrt(variance(ownValues))];
  return ownValues.map((mark, offset) =>
    others[offset].length > 0 ? mark + weight * (centre + spread * mean(others[offset]) - mark) : mark,
  );
}

/** Moves each essay by NETWORK_WEIGHT towards the network's score, after removing the network's mean offset. */
function blendNetworkScores(
  { allowed, networkScores = [] }: CriterionPrior,
  expected: number[],
  classSize: number,
): number[] {
  const differences = expected.map((value, essay) =>
    networkScores[essay] === undefined
      ? undefined
      : allowed[0] + networkScores[essay] * (allowed.at(-1)! - allowed[0]) - value,
  );
  const known = differences.slice(0, classSize).filter((gap) => gap !== undefined);
  // Without outputs for the class, the network's offset is unknown, so its scores for late essays are ignored.
  if (known.length === 0) return expected;
  const level = mean(known);
  return expected.map((value, essay) => value + NETWORK_WEIGHT * ((differences[essay] ?? level) - level));
}

type UnstretchedFit = Omit<CriterionFit, 'raw' | 'stretch'> & {
  /** The candidates' rankings, averaged by their posterior probabilities. */
  ranking: number[];
};

/** The model of a criterion without checks. `targets` are its marks, after shrinkage. */
function fitGeneralQuality(
  space: ClassSpace,
  criterionPrior: CriterionPrior,
  solve: Solve,
  essays: number[],
  targets: number[],
): UnstretchedFit {
  const { allowed, firstEstimates, candidates } = criterionPrior;
  const marks = essays.map((essay) => criterionPrior.marks[essay]!);
  const posteriors = computeCandidatePosteriors(candidates, essays, marks);
  const ranking = averageRankings(candidates, posteriors);
  const markedRanking = essays.map((essay) => ranking[essay]);
  const spread = estimateMarkStdDev(allowed, marks, markedRanking);
  const slope = PRIOR_CORRELATION * spread;

  // The first estimates' mean loses weight with each mark, so that it cannot bias a teacher with another standard.
  const markedLevel = mean(marks) - slope * mean(markedRanking);
  const level = markedLevel + (mean(firstEstimates.slice(0, space.classSize)) - markedLevel) / essays.length;
  const limit = RESIDUAL_LIMIT.stdDevs * spread * Math.sqrt(Math.max(1, essays.length / RESIDUAL_LIMIT.markCount));
  const weights = solve(
    essays,
    targets.map((target, position) => clamp(target - level - slope * markedRanking[position], -limit, limit)),
  );
  const offset = level + LEVEL_VARIANCE * sum(weights);
  const ownValues = space.project(essays, weights).map((value, essay) => offset + slope * ranking[essay] + value);
  const expected = blendNetworkScores(criterionPrior, ownValues, space.classSize);
  const slopes = posteriors.map((weight) => weight * slope);
  return { expected, ranking, spread, slopes, essays, weights, columnSlopes: [] };
}

/**
 * The variance to which predictions are stretched, which undoes regression to the mean. Rounding adds a variance of
 * step² / 12, and fewer marks understate the class's standard deviation more.
 */
function getTargetVariance(allowed: number[], spread: number, markCount: number): number {
  const inflation = STD_DEV_INFLATION.base + STD_DEV_INFLATION.excess / (markCount + STD_DEV_INFLATION.offset);
  return Math.max((spread * inflation) ** 2 - getStepSize(allowed) ** 2 / 12, MIN_VARIANCE_FRACTION * spread ** 2);
}

function stretchFit(fit: Omit<UnstretchedFit, 'ranking'>, targetVariance: number, classSize: number): CriterionFit {
  const classValues = fit.expected.slice(0, classSize);
  const stretch = Math.min(MAX_STRETCH, Math.sqrt(targetVariance / (variance(classValues) + 1e-12)));
  const centre = mean(classValues);
  return { ...fit, stretch, raw: fit.expected.map((value) => centre + stretch * (value - centre)) };
}

/** Averages `general` with the models that use the criterion's checks. */
function addChecks(
  space: ClassSpace,
  criterionPrior: CriterionPrior,
  solve: Solve,
  general: UnstretchedFit,
): CriterionFit {
  const { allowed, firstEstimates, firstSlope } = criterionPrior;
  const checkPrior = criterionPrior.checkPrior!;
  const { essays } = general;
  const marks = essays.map((essay) => criterionPrior.marks[essay]!);
  const leadingRanking = checkPrior.role === 'leading' ? checkPrior.ranking.values : general.ranking;
  const spread = estimateMarkStdDev(
    allowed,
    marks,
    essays.map((essay) => leadingRanking[essay]),
  );
  const classFirstEstimates = firstEstimates.slice(0, space.classSize);
  const { generalWeight, firstWeight, predictions, residuals, qualitySlope, columnSlopes } = fitChecks({
    checkPrior,
    allowed,
    firstEstimates,
    firstSlope,
    classMean: mean(classFirstEstimates),
    quality: general.ranking,
    essays,
    marks,
    spread,
  });
  const weights = solve(essays, residuals);
  const offset = LEVEL_VARIANCE * sum(weights);
  const expected = space
    .project(essays, weights)
    .map((value, essay) => offset + value + predictions[essay] + generalWeight * general.expected[essay]);
  const firstVariance = variance(classFirstEstimates) + checkPrior.uncertainty * (allowed.at(-1)! - allowed[0]) ** 2;
  const slopeFactor = generalWeight + qualitySlope / sum(general.slopes);
  return stretchFit(
    {
      expected,
      spread,
      essays,
      columnSlopes,
      slopes: general.slopes.map((slope) => slopeFactor * slope),
      weights: general.weights.map((weight) => generalWeight * weight),
    },
    firstWeight * firstVariance + (1 - firstWeight) * getTargetVariance(allowed, spread, essays.length),
    space.classSize,
  );
}

/** Ignores the marks of essays for which `isUsable` is false. */
export function fitCriteria(
  space: ClassSpace,
  criterionPriors: CriterionPrior[],
  solve: Solve,
  isUsable: (essay: number) => boolean,
): CriterionFit[] {
  const marked = criterionPriors.map(({ marks }) =>
    [...marks.keys()].filter((essay) => marks[essay] !== undefined && isUsable(essay)),
  );
  return criterionPriors.map((criterionPrior, index): CriterionFit => {
    const { allowed, firstEstimates: raw, firstSlope, checkPrior } = criterionPrior;
    const essays = marked[index];
    if (essays.length === 0)
      return { expected: raw, raw, spread: 0, stretch: 1, slopes: [], essays, weights: [], columnSlopes: [firstSlope] };
    const targets = shrinkMarksAcrossCriteria(criterionPriors, index, marked);
    const general = fitGeneralQuality(space, criterionPrior, solve, essays, targets);
    return checkPrior
      ? addChecks(space, criterionPrior, solve, general)
      : stretchFit(general, getTargetVariance(allowed, general.spread, essays.length), space.classSize);
  });
}
