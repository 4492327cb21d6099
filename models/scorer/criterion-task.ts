import type { CheckSignal } from './check-signal.ts';
import type { LearnedPrior } from './learned-prior.ts';

/** The draft that an essay revises. Its scores are fractions of the scale. */
export interface DraftScore {
  /** The teacher's mark, or the score that they approved. */
  score: number;
  /** The draft's score before any mark, under the criterion's `learned` prior. */
  firstEstimate: number;
  /** The fraction of their wording that the two texts share. */
  similarity: number;
  /** Agreement is measured on the essay, so its own prediction must not use `score`. */
  isHeldOut: boolean;
}

export interface CriterionTask {
  name: string;
  holistic?: boolean;
  /** The scores that the model may give, ascending. */
  allowed: number[];
  /** By essay. */
  marks: (number | undefined)[];
  /** The prior distilled from an earlier class's marks. */
  learned?: LearnedPrior;
  /** By essay: a trained network's score, as a fraction of the scale. Undefined for its own training essays. */
  networkScores?: (number | undefined)[];
  /** By essay. */
  draftScores?: (DraftScore | undefined)[];
  checks?: CheckSignal[];
  /** The criterion is about a broad trait, and its wording only mentions the checks' subjects. */
  areChecksIncidental?: boolean;
  /**
   * By essay: the level that the rubric's requirements give for its findings, as an expected score. Absent if no level
   * requires anything.
   */
  requiredScores?: number[];
  /** By essay: the subset of `allowed` that is consistent with the binding findings. Undefined if all are. */
  admissibleScores?: (number[] | undefined)[];
  /** By essay: the probability that the findings behind `admissibleScores` are right. The default is one. */
  admissibleProbabilities?: number[];
}
