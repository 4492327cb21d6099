// What a draft contributes to the scores of its final.
import type { DraftScore } from '../../../models/scorer/criterion-task.ts';
import type { ScoringTask } from '../../../models/scorer/scorer.ts';
import type { Assignment } from '../assignments/assignment.ts';
import { getCellKey } from '../grades/marks.ts';
import type { StoredCriterion } from '../rubrics/rubric.ts';
import { getBounds, orientScore } from '../rubrics/scale.ts';
import { buildScoringInputs, type ScoringInputs } from '../scoring/scoring-inputs.ts';
import { findDraftCriterionIndex } from './finals.ts';

export type DraftScoreEntry = [cellKey: string, Pick<DraftScore, 'score' | 'firstEstimate'>];

export interface DraftModel {
  /** Changes with any of the other fields. */
  key: string;
  /** The draft's criteria. Only those that its own marks or its drafts' taught have `learned`. */
  criteria: StoredCriterion[];
  /** By `getCellKey`, for the cells that the teacher marked or approved. */
  scores: Map<string, DraftScoreEntry[1]>;
}

/** `final` with the draft's weights on each criterion that the two share. Its stored rubric does not change. */
export function applyDraftWeights(final: Assignment, draft: DraftModel): Assignment {
  const criteria = final.rubric.criteria.map((criterion) => ({
    ...criterion,
    learned: draft.criteria[findDraftCriterionIndex(draft.criteria, criterion)]?.learned ?? criterion.learned,
  }));
  return { ...final, rubric: { ...final.rubric, criteria } };
}

/** The task of `inputs` without marks, and with the weights of `learnedCriteria`. Its essays keep their order. */
export function buildUnmarkedTask(inputs: ScoringInputs, learnedCriteria: StoredCriterion[]): ScoringTask {
  const criteria = inputs.question.criteria.map(({ id }) => learnedCriteria.find((learned) => learned.id === id)!);
  return buildScoringInputs({ ...inputs, question: { ...inputs.question, criteria }, marks: new Map() }).task;
}

/**
 * The entries of `DraftModel.scores` for one question. `firstEstimates` is by criterion, then by essay. `approvedScores`
 * is by `getCellKey`.
 */
export function listDraftScores(
  { criteria, essayIds, marks }: ScoringInputs,
  firstEstimates: (number[] | undefined)[],
  approvedScores: Map<string, { score: number }>,
): DraftScoreEntry[] {
  return criteria.flatMap((criterion, criterionIndex) => {
    const { min, max } = getBounds(criterion);
    return essayIds.flatMap((id, essayIndex) => {
      const key = getCellKey(id, criterion.id);
      const points = marks.get(key)?.value ?? approvedScores.get(key)?.score;
      const firstEstimate = firstEstimates[criterionIndex]?.[essayIndex];
      if (points === undefined || firstEstimate === undefined) return [];
      const entry: DraftScoreEntry = [
        key,
        { score: (orientScore(criterion, points) - min) / (max - min), firstEstimate },
      ];
      return [entry];
    });
  });
}

/** Adds each essay's draft scores to `inputs`. `pairs` is by the final's version id. */
export function addDraftScores(
  inputs: ScoringInputs,
  draft: DraftModel,
  pairs: Map<number, { draftId: number; similarity: number }>,
): ScoringInputs {
  const scores = inputs.criteria.flatMap((criterion) => {
    const draftCriterion = draft.criteria[findDraftCriterionIndex(draft.criteria, criterion)] as
      StoredCriterion | undefined;
    if (!draftCriterion) return [];
    return [...pairs].flatMap(([id, { draftId, similarity }]) => {
      const draftScore = draft.scores.get(getCellKey(draftId, draftCriterion.id));
      return draftScore ? [[getCellKey(id, criterion.id), { ...draftScore, similarity }] as const] : [];
    });
  });
  return buildScoringInputs({ ...inputs, draft: { key: draft.key, scores: new Map(scores) } });
}
