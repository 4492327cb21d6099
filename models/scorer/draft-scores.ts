// Moves a revised essay's prediction towards the score of its draft. No corpus has marked pairs of drafts and finals, so
// the constants are not tuned.
import { sum } from '../math/statistics.ts';
import type { CriterionPrior } from './criterion-prior.ts';

/** Below this fraction of changed wording, the change in the first estimate is scaled down, reaching zero at no change. */
const MIN_FULL_CHANGE = 0.05;
/** A marked essay informs the offset of those whose similarity is within about this distance of its own. */
const SIMILARITY_BANDWIDTH = 0.2;
/** The prior of no offset counts as this many marks. */
const OFFSET_PRIOR_SAMPLE_SIZE = 3;

export interface DraftTarget {
  /** In points. */
  points: number;
  /** From zero to one: the weight of `points` against the fit's own prediction. */
  weight: number;
}

/**
 * By essay: its draft's score, plus the change in the first estimate between the two texts, plus the offset of the marked
 * essays from that sum. The offset covers a teacher who marks finals harder, or rewards revision more.
 */
export function computeDraftTargets(criterionPrior: CriterionPrior): (DraftTarget | undefined)[] {
  const { allowed, marks, firstEstimates, draftScores = [] } = criterionPrior;
  const toPoints = (fraction: number): number => allowed[0] + fraction * (allowed.at(-1)! - allowed[0]);
  const projections = draftScores.map(
    (draft, essay) =>
      draft &&
      toPoints(draft.score) +
        Math.min(1, (1 - draft.similarity) / MIN_FULL_CHANGE) * (firstEstimates[essay] - toPoints(draft.firstEstimate)),
  );
  const residuals = draftScores.flatMap((draft, essay) =>
    draft && marks[essay] !== undefined
      ? { similarity: draft.similarity, value: marks[essay] - projections[essay]! }
      : [],
  );
  return draftScores.map((draft, essay) => {
    if (!draft || draft.isHeldOut) return undefined;
    const weights = residuals.map(({ similarity }) =>
      Math.exp(-(((similarity - draft.similarity) / SIMILARITY_BANDWIDTH) ** 2) / 2),
    );
    const offset =
      sum(residuals.map(({ value }, index) => weights[index] * value)) / (sum(weights) + OFFSET_PRIOR_SAMPLE_SIZE);
    return { points: projections[essay]! + offset, weight: draft.similarity };
  });
}

/** The points that `target` adds to the prediction `value`. */
export const getDraftShift = (target: DraftTarget | undefined, value: number): number =>
  target ? target.weight * (target.points - value) : 0;
