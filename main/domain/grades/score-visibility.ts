// Which of the model's scores the class table covers, so that those essays can be marked blind.
import { MIN_RELIABLE_MARKS } from '../agreement/verdict.ts';
import { isUnapproved, type Grade } from './grade.ts';
import { countRoundMarks, ROUND_SIZE } from './progress.ts';

/** Decided once for each version, before the table first shows it. Until then its scores are covered. */
export type ScoreVisibility = 'covered' | 'shown';

type Visibilities = Map<number, ScoreVisibility>;

export function isCovered({ id, cells }: Grade, visibilities: Visibilities): boolean {
  return visibilities.get(id) !== 'shown' && cells.some(isUnapproved);
}

export function isUndecided({ id, cells }: Grade, visibilities: Visibilities): boolean {
  return !visibilities.has(id) && cells.some((cell) => cell?.by === 'model');
}

export function isPicked(grade: Grade, visibilities: Visibilities): boolean {
  return visibilities.get(grade.id) === 'covered' && !grade.isFinalised;
}

/** A class of this size also reserves `SPOT_CHECK_RESERVE` essays. */
const LARGE_CLASS_SIZE = 2 * MIN_RELIABLE_MARKS;
const SPOT_CHECK_RESERVE = 5;

/**
 * The number of undecided essays to pick. A shown row cannot become blind again, so a class that is large enough to
 * use an agreement verdict reserves all the marks for that verdict at once.
 */
export function countMissingPicks(grades: Grade[], visibilities: Visibilities): number {
  const markCount = grades.length > MIN_RELIABLE_MARKS ? MIN_RELIABLE_MARKS : ROUND_SIZE;
  const targetCount = markCount + (grades.length >= LARGE_CLASS_SIZE ? SPOT_CHECK_RESERVE : 0);
  const pickedCount = grades.filter((grade) => isPicked(grade, visibilities)).length;
  // A class that is imported with its marks still reserves a spot check.
  const minCount = visibilities.size === 0 ? SPOT_CHECK_RESERVE : 0;
  return Math.max(minCount, targetCount - countRoundMarks(grades) - pickedCount);
}

/** Removes the cells of `grade` at `criterionIndexes`. */
export function coverCells(grade: Grade, criterionIndexes: number[] = []): Grade {
  return { ...grade, cells: grade.cells.map((cell, index) => (criterionIndexes.includes(index) ? null : cell)) };
}
