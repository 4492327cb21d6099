import { findOutliers, getStepSize } from '../math/mark-statistics.ts';
import { sum } from '../math/statistics.ts';
import { buildClassSpace, type ClassSpace, type ClassTask } from './class-space.ts';
import { buildCriterionPrior, type CriterionPrior } from './criterion-prior.ts';
import { computeDraftTargets, getDraftShift } from './draft-scores.ts';
import { copyMarksToDuplicates, groupDuplicates } from './duplicates.ts';
import { addBindingDoubt, buildCertainEstimate, buildEstimate, type Estimate } from './estimate.ts';
import { fitCriteria, PRIOR_CORRELATION, type CriterionTask, type CriterionFit } from './fit.ts';
import { createSolver } from './gaussian-process.ts';
import { SURE_CONFIDENCE } from './measure.ts';
import { areRequirementsDisputed, shouldWithhold } from './withhold.ts';

export interface ScoringTask extends ClassTask {
  criteria: CriterionTask[];
  /** By essay: equal for equal texts. Equal features do not imply that, because features omit names and numbers. */
  textKeys?: string[];
}

export interface Scores {
  /** By criterion, then by essay. Null where the criterion is left to the teacher. */
  estimates: (Estimate | null)[][];
  /** By essay: it is far weaker or stronger than any marked one. */
  unfamiliar: boolean[];
}

export interface Scorer {
  space: ClassSpace;
  /** The criteria that the model can judge, and the essays with any mark. */
  criterionPriors: CriterionPrior[];
  marked: number[];
  /** For each of the task's criteria, its index in `criterionPriors`, or -1. */
  priorIndices: number[];
  fit(isUsable?: (essay: number) => boolean): CriterionFit[];
}

function removeOutliers(criterion: CriterionTask): CriterionTask {
  const outliers = new Set(findOutliers(criterion.allowed, criterion.marks));
  return { ...criterion, marks: criterion.marks.map((mark, essay) => (outliers.has(essay) ? undefined : mark)) };
}

/** Outlying marks are excluded from every fit. */
export function openScorer(task: ScoringTask): Scorer {
  const criteria = task.criteria.map(removeOutliers);
  const marked = [...task.featureBlobs.keys()].filter((essay) =>
    criteria.some(({ marks }) => marks[essay] !== undefined),
  );
  const space = buildClassSpace(task, marked.length);
  const allPriors = criteria.map((criterion) => buildCriterionPrior(space, criterion));
  const criterionPriors = allPriors.filter((criterionPrior) => criterionPrior !== null);
  const solve = createSolver(space, marked);
  return {
    space,
    criterionPriors,
    marked,
    priorIndices: allPriors.map((criterionPrior) => criterionPriors.indexOf(criterionPrior!)),
    fit: (isUsable = () => true) => fitCriteria(space, criterionPriors, solve, isUsable),
  };
}

/**
 * A first estimate's error, as a fraction of the scale. It is large because the teacher's standard is unknown. This and
 * the constants below were tuned on ASAP's dev folds.
 */
const FIRST_ESTIMATE_ERROR = 0.2;
/** The prior error variance counts as this many held-out predictions. */
const ERROR_PRIOR_SAMPLE_SIZE = 6;
const MIN_MARKS_FOR_UNFAMILIAR = 10;
/** In the class's standard deviations. */
const MAX_FAMILIAR_DISTANCE = 1.8;
/** Cross-validation uses half as many folds above MANY_MARKS marks, to bound its time. */
const [FOLD_COUNT, MANY_MARKS] = [10, 300];

interface HeldOutPrediction {
  mark: number;
  expected: number;
  raw: number;
  /** The fit that made the prediction. */
  fit: CriterionFit;
}

/** Predicts each marked essay from a fit without its marks or its duplicates', in stratified folds. */
function crossValidate(
  { space, criterionPriors, marked, fit }: Scorer,
  textKeys?: string[],
): Map<number, HeldOutPrediction>[] {
  const count = Math.min(marked.length, marked.length > MANY_MARKS ? FOLD_COUNT / 2 : FOLD_COUNT);
  const quality = space.computeRanking(space.priors.traits.overall);
  const folds = Map.groupBy(
    groupDuplicates(
      marked.toSorted((a, b) => quality[a] - quality[b]),
      textKeys,
    ),
    (_, rank) => rank % count,
  );
  const predictions = criterionPriors.map(() => new Map<number, HeldOutPrediction>());
  for (const groups of folds.values()) {
    const fold = groups.flat();
    const heldOutEssays = new Set(fold);
    fit((essay) => !heldOutEssays.has(essay)).forEach((foldFit, index) => {
      const { expected, raw } = foldFit;
      for (const essay of fold) {
        const mark = criterionPriors[index].marks[essay];
        if (mark !== undefined)
          predictions[index].set(essay, { mark, expected: expected[essay], raw: raw[essay], fit: foldFit });
      }
    });
  }
  return predictions;
}

/** The standard deviation of a mark about its prediction, excluding the variance of rounding. */
function estimateErrorStdDev(
  { allowed }: CriterionPrior,
  { spread }: CriterionFit,
  heldOut: HeldOutPrediction[],
): number {
  const count = heldOut.length;
  const firstError = FIRST_ESTIMATE_ERROR * (allowed.at(-1)! - allowed[0]);
  if (count === 0) return firstError;
  const priorVariance = (1 - PRIOR_CORRELATION ** 2) * spread ** 2 + (firstError / count) ** 2 / 2;
  const squares = sum(heldOut.map(({ mark, expected }) => (mark - expected) ** 2));
  const errorVariance =
    ((squares + ERROR_PRIOR_SAMPLE_SIZE * priorVariance) / (count + ERROR_PRIOR_SAMPLE_SIZE)) * (1 + 1 / count);
  return Math.sqrt(Math.max(errorVariance - getStepSize(allowed) ** 2 / 12, errorVariance / 2));
}

function findUnfamiliarEssays({ space, marked }: Scorer): boolean[] {
  const quality = space.computeRanking(space.priors.traits.overall);
  const markedQualities = marked.map((essay) => quality[essay]).sort((a, b) => a - b);
  return quality.map(
    (essayQuality) =>
      markedQualities.length >= MIN_MARKS_FOR_UNFAMILIAR &&
      Math.max(markedQualities[0] - essayQuality, essayQuality - markedQualities.at(-1)!) > MAX_FAMILIAR_DISTANCE,
  );
}

export interface ScoredCriterion {
  criterionPrior: CriterionPrior;
  /** By essay. */
  estimates: (Estimate | null)[];
  /** The fit behind an essay's estimate. For a marked essay, it excludes that essay's marks. */
  getFit(essay: number): CriterionFit;
  /** The points that the score of an essay's draft adds to that fit's `raw`. */
  getDraftPoints(essay: number): number;
}

/** Parallel to `task.criteria`, with null for one that cannot be judged from the text. */
export function scoreCriteria(scorer: Scorer, task: ScoringTask): (ScoredCriterion | null)[] {
  const fits = scorer.fit();
  const heldOut = crossValidate(scorer, task.textKeys);
  return scorer.priorIndices.map((priorIndex, criterionIndex) => {
    if (priorIndex < 0) return null;
    const [criterionPrior, predictions] = [scorer.criterionPriors[priorIndex], heldOut[priorIndex]];
    const { allowed, admissibleScores, admissibleProbabilities } = criterionPrior;
    const getFit = (essay: number): CriterionFit => predictions.get(essay)?.fit ?? fits[priorIndex];
    const error = estimateErrorStdDev(criterionPrior, fits[priorIndex], [...predictions.values()]);
    const isWithheld = shouldWithhold(criterionPrior, predictions);
    const isDisputed = areRequirementsDisputed(criterionPrior);
    const draftTargets = computeDraftTargets(criterionPrior);
    const getDraftPoints = (essay: number): number => getDraftShift(draftTargets[essay], getFit(essay).raw[essay]);
    const fitted = task.featureBlobs.map((_, essay) => {
      const [admissible, probability] = [admissibleScores?.[essay], admissibleProbabilities?.[essay] ?? 1];
      const isDecided = admissible?.length === 1 && !isDisputed;
      // A marked essay always has an estimate, since agreement is measured on it.
      const isMarked = predictions.has(essay);
      if (isWithheld && !isMarked && !(isDecided && probability >= SURE_CONFIDENCE)) return null;
      const [raw, expected] = [getFit(essay).raw[essay], getFit(essay).expected[essay]].map(
        (value) => value + getDraftShift(draftTargets[essay], value),
      );
      const unbound = buildEstimate(allowed, raw, expected, error);
      if (!admissible || (isDisputed && admissible.includes(unbound.score))) return unbound;
      // Any score would contradict either the checks or the marks.
      if (isDisputed && !isMarked) return null;
      const bound =
        admissible.length === 1
          ? buildCertainEstimate(admissible[0])
          : buildEstimate(allowed, raw, expected, error, admissible);
      return addBindingDoubt(bound, unbound, probability);
    });
    const { marks } = task.criteria[criterionIndex];
    return {
      criterionPrior,
      getFit,
      getDraftPoints,
      estimates: copyMarksToDuplicates(fitted, marks, task.textKeys, admissibleScores),
    };
  });
}

/** By criterion, then by essay: the score before any mark, as a fraction of the scale. */
export function listFirstEstimates(task: ScoringTask): (number[] | undefined)[] {
  const space = buildClassSpace(task);
  return task.criteria.map((criterion) => {
    const [min, max] = [criterion.allowed[0], criterion.allowed.at(-1)!];
    return buildCriterionPrior(space, criterion)?.firstEstimates.map((points) => (points - min) / (max - min));
  });
}

/** Scores every essay. Where the teacher has marked one, the estimate is made without that essay's marks. */
export function scoreEssays(task: ScoringTask): Scores {
  const scorer = openScorer(task);
  return {
    estimates: scoreCriteria(scorer, task).map((scored) => scored?.estimates ?? task.featureBlobs.map(() => null)),
    unfamiliar: findUnfamiliarEssays(scorer),
  };
}
