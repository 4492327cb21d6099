// Turns the weights and maxima that a source states into the weights of a rubric.
import { formatLimitedList } from '../../text/lists.ts';
import { sum } from '../../../../models/math/statistics.ts';
import type { Criterion } from '../rubric.ts';
import { getBounds, hasPercentageWeights, roundToHundredths } from '../scale.ts';
import { validateFileWeights } from '../weights.ts';
import type { Notes } from './draft.ts';
import type { ScoredCriterion } from './scored-criterion.ts';

const FRACTION_TOLERANCE = 0.011;
const MULTIPLIER_DIGITS = 6;

function toCriterion({ name, levels, question, keyPoints }: ScoredCriterion, weight?: number): Criterion {
  return {
    name,
    ...(question && { question }),
    ...(weight !== undefined && { weight }),
    ...(keyPoints?.length && { keyPoints }),
    levels,
  };
}

/** Whether the points in the criterion's cells are already multiplied by its weight. */
function includesWeight(criterion: ScoredCriterion): boolean {
  const { weight, origin, headerTop } = criterion;
  if (!weight || origin !== 'own' || weight.value === 1) return false;
  const { max } = getBounds(criterion);
  return max === (headerTop ?? NaN) * weight.value || (weight.kind === 'plain' && weight.value === max);
}

/** Whether the stated maximum is that of the criterion's levels and of a further point that is listed after them. */
const isCompletedByNext = (criterion: ScoredCriterion, next: ScoredCriterion | undefined): boolean =>
  criterion.origin === 'own' &&
  next?.origin === 'maximum' &&
  next.name.endsWith('.') &&
  getBounds(criterion).max + getBounds(next).max === criterion.maximum;

function applyPercentages(criteria: ScoredCriterion[], notes: Notes): Criterion[] {
  const weighted = criteria.map((criterion) => toCriterion(criterion, criterion.weight?.value));
  if (hasPercentageWeights(weighted)) return weighted;
  if (criteria.every((criterion) => criterion.weight?.value === getBounds(criterion).max))
    return criteria.map((criterion) => toCriterion(criterion));
  const unweighted = criteria.find(({ weight }) => !weight);
  const total = roundToHundredths(sum(criteria.map(({ weight }) => weight?.value ?? 0)));
  notes.problems.push(
    `${unweighted ? `“${unweighted.name}” needs a weight. The weights` : `The weights add up to ${total}. They`} are percentages, and must add up to 100.`,
  );
  return weighted;
}

export function applyWeights(criteria: ScoredCriterion[], ignoresWeights: boolean, notes: Notes): Criterion[] {
  if (ignoresWeights) return criteria.map((criterion) => toCriterion(criterion));
  const problems = criteria.flatMap(({ weightProblem }) => weightProblem ?? []);
  notes.problems.push(...problems);
  if (problems.length > 0) return criteria.map((criterion) => toCriterion(criterion, criterion.weight?.value));
  const zero = criteria.find(({ weight }) => weight?.value === 0);
  if (zero) notes.problems.push(`The weight of ${zero.name} is 0. Give it a weight, or leave it out.`);
  if (criteria.some(({ weight }) => weight?.kind === 'percentage')) return applyPercentages(criteria, notes);

  const values = criteria.map(({ weight }) => (weight?.kind === 'plain' ? weight.value : NaN));
  if (criteria.length > 1 && Math.abs(sum(values) - 1) < FRACTION_TOLERANCE) {
    notes.warnings.push('The weights add up to 1, so they are read as percentages.');
    return criteria.map((criterion, index) => toCriterion(criterion, roundToHundredths(100 * values[index])));
  }
  const statedWeights = criteria.map((criterion, index) => toCriterion(criterion, values[index] || undefined));
  if (hasPercentageWeights(statedWeights)) return statedWeights;

  const scaled: string[] = [];
  const weighted = criteria.map((criterion, index) => {
    const { name, weight, maximum } = criterion;
    const { max } = getBounds(criterion);
    if (weight) return toCriterion(criterion, includesWeight(criterion) ? undefined : weight.value);
    if (criterion.mayBeCount && criteria.some((other) => other.maximum === undefined)) return toCriterion(criterion);
    if (maximum === undefined || maximum === max || max <= 0) return toCriterion(criterion);
    if (isCompletedByNext(criterion, criteria[index + 1])) return toCriterion(criterion);
    scaled.push(`${name} from ${max} to ${maximum}`);
    return toCriterion(criterion, Number((maximum / max).toPrecision(MULTIPLIER_DIGITS)));
  });
  if (scaled.length > 0)
    notes.warnings.push(
      `Points are multiplied to reach each criterion’s stated maximum: ${formatLimitedList(new Set(scaled))}.`,
    );
  const error = validateFileWeights(weighted);
  if (error) notes.problems.push(error);
  return weighted;
}
