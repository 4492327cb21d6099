// A criterion's scores before any mark.
import { mean } from '../math/statistics.ts';
import type { CheckPrior } from './check-prior.ts';
import type { ClassSpace } from './class-space.ts';
import type { CriterionTask } from './criterion-task.ts';
import { computeFirstEstimate, type Prior } from './priors.ts';
import { computeVaguenessPenalties } from './vagueness.ts';

export interface FirstEstimates {
  /** By essay, in points. */
  firstEstimates: number[];
  /** The slope of `firstEstimates` on the checks' ranking. */
  firstSlope: number;
  /** The prior has no effect on `firstEstimates`. */
  isFirstFromChecks: boolean;
  /** By essay: the points that `firstEstimates` lose to vagueness, which are zero or negative. */
  firstPenalties: number[];
}

const NETWORK_STRETCH = 1.3;

/** Averages the prior's estimate with the network's, whose regression to the mean is undone by NETWORK_STRETCH. */
function blendFirstEstimate(prior: Prior, inputs: number[], networkScore: number | undefined): number {
  const [ownValue, middle] = [computeFirstEstimate(prior, inputs), computeFirstEstimate(prior, prior.centre)];
  return networkScore === undefined ? ownValue : (ownValue + middle + NETWORK_STRETCH * (networkScore - middle)) / 2;
}

/** A function that is linear in the checks' score. Its arguments and its result are fractions of the scale. */
function selectCombiner(
  { holistic, learned }: CriterionTask,
  checkPrior?: CheckPrior,
): (fromChecks: number, fromPrior: number) => number {
  const line = checkPrior && learned?.checks;
  if (line) return (fromChecks, fromPrior) => fromPrior + line.slope * (fromChecks - line.centre);
  if (!checkPrior || checkPrior.role === 'supporting') return (_, fromPrior) => fromPrior;
  if (checkPrior.role === 'leading') return (fromChecks) => fromChecks;
  if (holistic) return (fromChecks, fromPrior) => (fromChecks + fromPrior) / 2;
  return (fromChecks, fromPrior) => fromChecks * (1 - checkPrior.gradedFraction * (1 - fromPrior));
}

export function computeFirstEstimates(
  { inputs, classSize }: ClassSpace,
  criterion: CriterionTask,
  prior: Prior,
  vagueness: number[],
  checkPrior?: CheckPrior,
): FirstEstimates {
  const { allowed, networkScores } = criterion;
  const range = allowed.at(-1)! - allowed[0];
  const combine = selectCombiner(criterion, checkPrior);
  const fromPrior = inputs.map((row, essay) => blendFirstEstimate(prior, row, networkScores?.[essay]));
  const priorMean = mean(fromPrior.slice(0, classSize));
  const penalties = computeVaguenessPenalties(fromPrior, vagueness, classSize);
  const getPoints = (essay: number, penalty = 0): number =>
    allowed[0] + range * combine(checkPrior?.fractions[essay] ?? 0, fromPrior[essay] + penalty);
  const firstEstimates = inputs.map((_, essay) => getPoints(essay, penalties[essay]));
  return {
    firstEstimates,
    firstPenalties: firstEstimates.map((points, essay) => points - getPoints(essay)),
    firstSlope: range * (combine(1, priorMean) - combine(0, priorMean)) * (checkPrior?.stdDev ?? 0),
    isFirstFromChecks: combine(1, 0) === combine(1, 1),
  };
}
