// Keeps an edit of the weights from changing the total's scale unnoticed.
import { sum } from '../../../models/math/statistics.ts';
import type { Criterion } from './rubric.ts';
import { computeTotalBounds, describeReversedCriteria, hasPercentageWeights, roundToHundredths } from './scale.ts';
import { haveSameDirections } from './versions.ts';

export interface TotalScaleChange {
  previousMaxTotal: number;
  maxTotal: number;
  weighting: 'holistic' | 'percentages' | 'multipliers' | 'none';
  /** From `describeReversedCriteria`. */
  reversalNotes: string[];
  /** The names of the criteria whose best end changes. */
  reversedNames: string[];
  /** The edit must be rejected. */
  error: string | undefined;
  /** The weights give the total a new maximum other than 100, or a scale is reversed. The teacher must confirm it. */
  needsConfirmation: boolean;
}

/** Weights with at least this sum are still meant as percentages. */
const MIN_PERCENTAGE_SUM = 50;

function getWeighting(criteria: Criterion[]): TotalScaleChange['weighting'] {
  if (criteria.some(({ holistic }) => holistic)) return 'holistic';
  if (hasPercentageWeights(criteria)) return 'percentages';
  return criteria.some(({ weight }) => weight !== undefined) ? 'multipliers' : 'none';
}

/** Complete weights whose sum is within this distance of 100 are percentages with an error, not multipliers. */
const MAX_PERCENTAGE_ERROR = 25;
/** A weight of at least this beside a missing one is a percentage. */
const MIN_PERCENTAGE_WEIGHT = 10;

const sumWeights = (criteria: Criterion[]): number => roundToHundredths(sum(criteria.map(({ weight = 0 }) => weight)));

function describePercentageError(criteria: Criterion[]): string {
  const unweighted = criteria.find(({ weight }) => weight === undefined);
  return unweighted
    ? `“${unweighted.name}” needs a weight. The weights are percentages, and must add up to 100.`
    : `The weights add up to ${sumWeights(criteria)}. They are percentages, and must add up to 100.`;
}

/** Returns an error message if the weights that a teacher wrote in a file are percentages that do not add up. */
export function validateFileWeights(criteria: Criterion[]): string | undefined {
  if (getWeighting(criteria) !== 'multipliers') return undefined;
  const arePercentages = criteria.some(({ weight }) => weight === undefined)
    ? criteria.some(({ weight = 0 }) => weight >= MIN_PERCENTAGE_WEIGHT)
    : Math.abs(sumWeights(criteria) - 100) <= MAX_PERCENTAGE_ERROR;
  return arePercentages ? describePercentageError(criteria) : undefined;
}

/** A sentence for the teacher if the weights multiply the points. */
export function describeMultipliers(criteria: Criterion[]): string | undefined {
  if (getWeighting(criteria) !== 'multipliers') return undefined;
  return `The weights are not percentages that add up to 100, so they multiply the points. The total is out of ${computeTotalBounds(criteria).max}.`;
}

/** Returns an error message if `edited` turns the percentages of `previous` into multipliers. */
export function validateWeightEdit(previous: Criterion[], edited: Criterion[]): string | undefined {
  const isEdit = edited.some(({ id }) => id !== undefined && previous.some((criterion) => criterion.id === id));
  const losesPercentages = hasPercentageWeights(previous) && getWeighting(edited) === 'multipliers';
  if (!isEdit || !losesPercentages || sumWeights(edited) < MIN_PERCENTAGE_SUM) return undefined;
  return describePercentageError(edited);
}

export function describeTotalScaleChange(previous: Criterion[], edited: Criterion[]): TotalScaleChange {
  const [previousMaxTotal, maxTotal] = [previous, edited].map((criteria) => computeTotalBounds(criteria).max);
  const weighting = getWeighting(edited);
  const dropsPercentages = getWeighting(previous) === 'percentages' && weighting !== 'percentages';
  const reversedNames = edited
    .filter((criterion) => criterion.id !== undefined && !haveSameDirections(previous, [criterion]))
    .map(({ name }) => name);
  return {
    previousMaxTotal,
    maxTotal,
    weighting,
    reversalNotes: describeReversedCriteria(edited),
    reversedNames,
    error: validateWeightEdit(previous, edited),
    needsConfirmation:
      reversedNames.length > 0 || (maxTotal !== previousMaxTotal && (weighting === 'multipliers' || dropsPercentages)),
  };
}
