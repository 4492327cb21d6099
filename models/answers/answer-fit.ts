// Conditions a criterion's prior on its marks.
import { findNearestIndex } from '../scorer/estimate.ts';
import type { CriterionTask } from '../scorer/criterion-task.ts';
import { listMarks } from '../scorer/duplicates.ts';
import { buildAnswerPrior, type AnswerPrior } from './answer-prior.ts';
import type { AnswerSpace } from './answer-space.ts';
import { observeLevel, Posterior } from './ordinal-process.ts';

export interface MarkedRow {
  row: number;
  /** Indexes the criterion's `allowed`. */
  level: number;
}

export interface AnswerFit {
  prior: AnswerPrior;
  posterior: Posterior;
  /** In the order of the posterior's observations. A group counts once, however many of its answers are marked. */
  markedRows: MarkedRow[];
}

/** The posterior has room for `spareCapacity` further observations. */
export function fitAnswers(space: AnswerSpace, criterion: CriterionTask, spareCapacity = 0): AnswerFit {
  const prior = buildAnswerPrior(space, criterion);
  const markedByPoint = new Map<number, MarkedRow>();
  prior.rows.forEach(({ students, pointIndex }, row) => {
    const marks = listMarks(students, criterion.marks);
    if (marks.length > 0 && !markedByPoint.has(pointIndex))
      markedByPoint.set(pointIndex, { row, level: findNearestIndex(criterion.allowed, marks[marks.length >> 1]) });
  });
  const markedRows = [...markedByPoint.values()];
  const posterior = new Posterior(prior, markedRows.length + spareCapacity);
  for (const { row, level } of markedRows) posterior.addObservation(observeLevel(prior, row, level));
  return { prior, posterior, markedRows };
}
