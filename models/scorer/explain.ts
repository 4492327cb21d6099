import { clamp, dot, mean, sum } from '../math/statistics.ts';
import { apportion } from './apportion.ts';
import { listColumns } from './check-fit.ts';
import type { ClassSpace } from './class-space.ts';
import type { CriterionPrior } from './criterion-prior.ts';
import type { CriterionFit } from './fit.ts';
import { INPUTS, type Input } from './priors.ts';
import { openScorer, scoreCriteria, type ScoredCriterion, type ScoringTask } from './scorer.ts';

const ASPECTS = {
  length: ['words', 'letters', 'distinctWords', 'sentences'],
  vocabulary: [
    'distinctTopicWords',
    'distinctRareWords',
    'wordLength',
    'longWords',
    'rareWords',
    'wordVariety',
    'vocabulary',
  ],
  spelling: ['misspellings', 'lowerCaseStarts', 'conventions'],
  grammar: ['grammar', 'syntax', 'phraseology'],
  sentences: [
    'commas',
    'commaRate',
    'richPunctuation',
    'sentenceLength',
    'sentenceVariety',
    'runOns',
    'openingVariety',
  ],
  flow: ['connectives', 'chaining', 'cohesion'],
  development: ['holistic', 'claims', 'evidence', 'lead', 'position', 'otherSide', 'conclusion', 'effectiveness'],
  specifics: ['quotations', 'sourceShare', 'sourceCoverage', 'names', 'firstPerson'],
} satisfies Record<string, Input[]>;

/** `likeness` is the contribution of the embedding and n-gram kernels, and `draft` that of the draft's score. */
export type Aspect = keyof typeof ASPECTS | 'likeness' | 'draft';

export interface Explanation {
  /** By criterion, largest first. With `checkPoints`, they sum to the estimate's `raw` minus the class's mean of it. */
  reasons: { aspect: Aspect; points: number }[][];
  /** By criterion, parallel to its `checks`. Both lists are empty for a criterion that has no estimate. */
  checkPoints: number[][];
  /** The marked essays that the model finds most like this one. */
  similar: number[];
}

const SIMILAR_ESSAY_COUNT = 3;
/** Adds the difference in overall quality to the kernel distance. It affects only which essays are shown. */
const QUALITY_DISTANCE_WEIGHT = 0.3;

function attributePointsToInputs(
  space: ClassSpace,
  criterionPrior: CriterionPrior,
  fit: CriterionFit,
  essay: number,
  distance: number,
): number[] {
  if (fit.essays.length === 0) {
    if (criterionPrior.isFirstFromChecks) return [];
    // A first estimate is a logistic function of a weighted sum, so `distance` is apportioned among that sum's terms.
    const parts = space.inputs[essay].map(
      (value, index) => criterionPrior.prior.slopes[index] * (value - mean(space.inputs.map((row) => row[index]))),
    );
    const scale =
      Math.abs(sum(parts)) > 1e-9
        ? Math.min(Math.abs(distance / sum(parts)), (criterionPrior.allowed.at(-1)! - criterionPrior.allowed[0]) / 4)
        : 0;
    return parts.map((part) => part * scale);
  }
  const learned = space.getInputWeights(fit.essays, fit.weights);
  const fromPriors = criterionPrior.candidates.map(({ inputWeights }, index) =>
    inputWeights.map((weight) => weight * fit.slopes[index]),
  );
  return space.zScores[essay].map(
    (value, input) => fit.stretch * value * (learned[input] + sum(fromPriors.map((weights) => weights[input]))),
  );
}

function attributePointsToChecks(
  { checkPrior, checks = [] }: CriterionPrior,
  fit: CriterionFit,
  essay: number,
): number[] {
  if (!checkPrior) return [];
  const splits = listColumns(checkPrior).map((column) => column.splitValue(essay));
  return checks.map(
    (_, check) => fit.stretch * sum(fit.columnSlopes.map((slope, column) => slope * splits[column][check])),
  );
}

function explainCriterion(
  space: ClassSpace,
  scored: ScoredCriterion | null,
  essay: number,
): { reasons: Explanation['reasons'][number]; checkPoints: number[] } {
  const estimate = scored?.estimates[essay];
  if (!estimate) return { reasons: [], checkPoints: [] };
  const { criterionPrior, estimates } = scored;
  const fit = scored.getFit(essay);
  const distance = estimate.raw - (mean(estimates.slice(0, space.classSize).flatMap((item) => item?.raw ?? [])) || 0);
  const fitDistance = fit.raw[essay] - mean(fit.raw.slice(0, space.classSize));
  let checkPoints = attributePointsToChecks(criterionPrior, fit, essay);
  const admissible = criterionPrior.admissibleScores?.[essay];
  if (checkPoints.length > 0 && admissible) {
    const { ranking } = criterionPrior.checkPrior!;
    if (admissible.length === 1) return { reasons: [], checkPoints: apportion(distance, ranking.splitValue(essay)) };
  }

  const substancePoints =
    fit.essays.length === 0
      ? criterionPrior.firstPenalties[essay]
      : fit.stretch *
        dot(
          fit.slopes,
          criterionPrior.candidates.map(({ substanceParts }) => substanceParts[essay]),
        );
  const uncheckedDistance = fitDistance - sum(checkPoints) - substancePoints;
  const byInput = attributePointsToInputs(space, criterionPrior, fit, essay, uncheckedDistance);
  const reasons = Object.entries(ASPECTS).map(([aspect, inputs]) => ({
    aspect: aspect as Aspect,
    points:
      sum(inputs.map((input) => byInput[INPUTS.indexOf(input)] ?? 0)) + (aspect === 'specifics' ? substancePoints : 0),
  }));
  if (fit.essays.length > 0) reasons.push({ aspect: 'likeness', points: uncheckedDistance - sum(byInput) });
  const draftPoints = scored.getDraftPoints(essay);
  if (draftPoints !== 0) reasons.push({ aspect: 'draft', points: draftPoints });

  if (checkPoints.length > 0 && admissible) {
    // The checks account for the move into the admissible range.
    const { allowed, checkPrior } = criterionPrior;
    const shift = estimate.raw - clamp(fit.raw[essay] + draftPoints, allowed[0], allowed.at(-1)!);
    const magnitudes = checkPrior!.ranking.splitValue(essay).map((part) => Math.abs(part) + 1e-9);
    checkPoints = checkPoints.map((points, check) => points + (shift * magnitudes[check]) / sum(magnitudes));
  }
  // The remainder comes from the ends of the scale, and from classmates' estimates that other fits made.
  const nonZero = reasons.filter(({ points }) => checkPoints.length === 0 || Math.abs(points) > 1e-9);
  const parts = apportion(distance, [...checkPoints, ...nonZero.map(({ points }) => points)]);
  return {
    checkPoints: parts.slice(0, checkPoints.length),
    reasons: nonZero
      .map(({ aspect }, index) => ({ aspect, points: parts[checkPoints.length + index] }))
      .sort((a, b) => Math.abs(b.points) - Math.abs(a.points)),
  };
}

/** Attributes the estimates that `scoreEssays` gives `task.essay` to checks and aspects. */
export function explainScores(task: ScoringTask & { essay: number }): Explanation {
  const { essay } = task;
  const scorer = openScorer(task);
  const { space, marked } = scorer;
  const explanations = scoreCriteria(scorer, task).map((scored) => explainCriterion(space, scored, essay));
  const quality = space.computeRanking(space.priors.traits.overall);
  const others = marked
    .filter((other) => other !== essay)
    .map((other) => ({
      other,
      distance:
        space.kernel(other, other) -
        2 * space.kernel(essay, other) +
        QUALITY_DISTANCE_WEIGHT * (quality[essay] - quality[other]) ** 2,
    }));
  return {
    reasons: explanations.map(({ reasons }) => reasons),
    checkPoints: explanations.map(({ checkPoints }) => checkPoints),
    similar: others
      .sort((a, b) => a.distance - b.distance)
      .slice(0, SIMILAR_ESSAY_COUNT)
      .map(({ other }) => other),
  };
}
