import type { DraftScore } from '../../../models/scorer/criterion-task.ts';
import type { Estimate } from '../../../models/scorer/estimate.ts';
import type { CriterionTask } from '../../../models/scorer/fit.ts';
import type { Scores, ScoringTask } from '../../../models/scorer/scorer.ts';
import type { Assignment } from '../assignments/assignment.ts';
import type { Question } from '../assignments/questions.ts';
import type { EssayFindings } from '../checks/corrections.ts';
import { addCheckSignals } from '../checks/signals.ts';
import { getCellKey, type Mark } from '../grades/marks.ts';
import { getLearnedEnd, isReversed } from '../rubrics/direction.ts';
import type { Criterion, StoredCriterion } from '../rubrics/rubric.ts';
import { getAllowedPoints, getExtremeMark, getModelCriteria, orientScore } from '../rubrics/scale.ts';
import { applyTrainedModel, type TrainedModelOutputs } from '../training/trained-model.ts';
import type { FittedModel, Prediction } from './predictions.ts';

export interface StoredFeatures {
  id: number;
  /** Equal for equal responses. */
  contentHash: string;
  /** Empty for a short answer. */
  featureBlob: Uint8Array;
  /** Absent for an essay. */
  text?: string;
}

/** The stored data that one question's scores depend on. */
export interface ScoringSources {
  assignment: Assignment;
  question: Question;
  scorerVersion: number;
  readerVersion: string;
  essays: StoredFeatures[];
  /** The versions whose answer is blank. They are not among `essays`. */
  blankIds: number[];
  /** The answers that the teacher moved out of their groups. */
  separatedTexts?: Set<string>;
  /** The teacher's, by `getCellKey`. */
  marks: Map<string, Mark>;
  /** By version id. Every one of `essays` has a finding for each check. */
  findings: Map<number, EssayFindings>;
  currentModel: FittedModel | undefined;
  trained: TrainedModelOutputs | undefined;
  /** Only for a final. `key` changes with anything that its draft contributes, and `scores` is by `getCellKey`. */
  draft?: { key: string; scores: Map<string, Omit<DraftScore, 'isHeldOut'>> };
}

export interface ScoringInputs extends ScoringSources {
  /** Its `classSize` is that of `currentModel`. */
  task: ScoringTask;
  /** Parallel to `task.featureBlobs`. */
  essayIds: number[];
  /** Parallel to `task.criteria`. */
  criteria: StoredCriterion[];
  markIds: number[];
}

/** The scorer's description of `criterion`, in oriented scores. `marks` has one entry for each essay of the task. */
export function toCriterionTask(criterion: Criterion, marks: CriterionTask['marks']): CriterionTask {
  return {
    name: criterion.name,
    holistic: criterion.holistic,
    learned: getOrientedPrior(criterion),
    allowed: getAllowedPoints(criterion)
      .map((points) => orientScore(criterion, points))
      .sort((a, b) => a - b),
    marks: marks.map((mark) => (mark === undefined ? undefined : orientScore(criterion, mark))),
  };
}

/** The criterion's prior, unless it was learned with the other end of the scale as best. */
export const getOrientedPrior = (criterion: Criterion): Criterion['learned'] =>
  criterion.learned?.best === getLearnedEnd(criterion) ? criterion.learned : undefined;

/** Converts the scorer's `estimate` to the marks of `criterion`. */
export function fromScorerEstimate(criterion: Criterion, estimate: Estimate): Estimate {
  if (!isReversed(criterion)) return estimate;
  const [score, raw, low, high] = [estimate.score, estimate.raw, estimate.high, estimate.low].map((value) =>
    orientScore(criterion, value),
  );
  return { ...estimate, score, raw, low, high };
}

/** The estimates of `scores` in the criteria's own marks, and the worst level for each blank answer. */
export function listEstimates(
  { criteria, essayIds, blankIds }: ScoringInputs,
  { estimates }: Scores,
): Omit<Prediction, 'modelId'>[] {
  return criteria.flatMap((criterion, criterionIndex) => {
    const score = getExtremeMark(criterion, 'min');
    const blankEstimate = { score, raw: score, low: score, high: score, errorProbability: 0 };
    return [
      ...essayIds.flatMap((versionId, essayIndex) => {
        const estimate = estimates[criterionIndex][essayIndex];
        return estimate ? { versionId, criterionId: criterion.id, ...fromScorerEstimate(criterion, estimate) } : [];
      }),
      ...blankIds.map((versionId) => ({ versionId, criterionId: criterion.id, ...blankEstimate })),
    ];
  });
}

/** A fitted class admits this many late essays without a refit, and at most MAX_LATE_FRACTION of its size. */
const MAX_LATE_COUNT = 3;
const MAX_LATE_FRACTION = 0.25;

/**
 * The essays that `currentModel` was fitted on, and the few that arrived since. With more late essays, all form the
 * class. Each part is sorted by text, so that the scorer's samples and folds do not depend on the order of import.
 */
function partitionEssays({ essays, currentModel }: ScoringSources): [StoredFeatures[], StoredFeatures[]] {
  const sorted = essays.toSorted((a, b) => a.contentHash.localeCompare(b.contentHash));
  const { fitted = [], late = [] } = Object.groupBy(sorted, ({ id }) =>
    id <= (currentModel?.lastVersionId ?? Infinity) ? 'fitted' : 'late',
  );
  return late.length <= Math.min(MAX_LATE_COUNT, MAX_LATE_FRACTION * fitted.length) ? [fitted, late] : [sorted, []];
}

export function buildScoringInputs(sources: ScoringSources): ScoringInputs {
  const { assignment, question, trained } = sources;
  const [classEssays, lateEssays] = partitionEssays(sources);
  const essays = [...classEssays, ...lateEssays];
  const essayIds = essays.map(({ id }) => id);
  const criteria = getModelCriteria(question.criteria);
  const marks = criteria.map((criterion) => essayIds.map((id) => sources.marks.get(getCellKey(id, criterion.id))));

  return {
    ...sources,
    essays,
    essayIds,
    criteria,
    markIds: marks.flat().flatMap((mark) => mark?.id ?? []),
    task: {
      genre: assignment.genre,
      prompts: question.prompts,
      sources: assignment.sources,
      featureBlobs: essays.map(({ featureBlob }) => featureBlob),
      textKeys: essays.map(({ contentHash }) => contentHash),
      classSize: classEssays.length,
      criteria: criteria.map((criterion, index) => {
        const task = toCriterionTask(
          criterion,
          marks[index].map((mark) => mark?.value),
        );
        if (sources.draft)
          task.draftScores = essayIds.map((id, essayIndex) => {
            const draftScore = sources.draft!.scores.get(getCellKey(id, criterion.id));
            return draftScore && { ...draftScore, isHeldOut: marks[index][essayIndex] !== undefined };
          });
        const findings = essayIds.map((id) => sources.findings.get(id)!);
        return addCheckSignals(applyTrainedModel(task, essayIds, trained), criterion, findings);
      }),
    },
  };
}
