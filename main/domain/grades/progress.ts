// The stages of marking a class.
import type { SuggestTask } from '../../../models/scorer/suggest.ts';
import type { Criterion } from '../rubrics/rubric.ts';
import { hasTeacherGrade, isUnapproved, type Grade } from './grade.ts';

/** The app asks for marks in rounds of this many essays. */
export const ROUND_SIZE = 10;

export interface MarkingProgress {
  isWorksheet: boolean;
  essayCount: number;
  markedCount: number;
  /** The essays that are not finalised but have a mark or an approved score. */
  startedCount: number;
  finalisedCount: number;
  nextStep: 'add' | 'mark' | 'review' | 'export';
}

export const countMarked = (grades: Grade[]): number => grades.filter(({ status }) => status === 'marked').length;

const countCriterionMarks = (grades: Grade[], index: number): number =>
  grades.filter(({ cells }) => cells[index]?.by === 'teacher').length;

/**
 * The number of essays' worth of marks that the rounds have: the fewest marks on a criterion that is still open on some
 * essay. Criteria that are marked one at a time may have their marks on different essays.
 */
export function countRoundMarks(grades: Grade[]): number {
  const isOpen = (index: number): boolean =>
    grades.some(({ isFinalised, cells }) => !isFinalised && (!cells[index] || isUnapproved(cells[index])));
  const openIndexes = [...(grades.at(0)?.cells.keys() ?? [])].filter(isOpen);
  if (openIndexes.length === 0) return countMarked(grades);
  return Math.min(...openIndexes.map((index) => countCriterionMarks(grades, index)));
}

export function isInFirstRound(grades: Grade[]): boolean {
  return (
    grades.some(({ isFinalised }) => !isFinalised) && countRoundMarks(grades) < Math.min(grades.length, ROUND_SIZE)
  );
}

export function isCriterionInFirstRound(grades: Grade[], index: number): boolean {
  return countCriterionMarks(grades, index) < Math.min(grades.length, ROUND_SIZE);
}

/** The number of marked essays that completes the current round. */
export function getTargetMarkedCount(grades: Grade[]): number {
  const markedCount = countRoundMarks(grades);
  return Math.min(grades.length, markedCount + ROUND_SIZE - (markedCount % ROUND_SIZE));
}

/** With `classId`, the counts are of that class's essays and those of no known class. */
export function computeMarkingProgress(allGrades: Grade[], isWorksheet: boolean, classId?: number): MarkingProgress {
  const grades = allGrades.filter((grade) => classId === undefined || (grade.classId ?? classId) === classId);
  const finalisedCount = grades.filter(({ isFinalised }) => isFinalised).length;
  const unfinishedStep = isWorksheet || isInFirstRound(allGrades) ? 'mark' : 'review';
  return {
    isWorksheet,
    essayCount: grades.length,
    markedCount: countMarked(grades),
    startedCount: grades.filter((grade) => !grade.isFinalised && hasTeacherGrade(grade)).length,
    finalisedCount,
    nextStep: grades.length === 0 ? 'add' : finalisedCount < grades.length ? unfinishedStep : 'export',
  };
}

/** The names of criteria that the rubric lets the model score but that it leaves unscored on some essay. */
export function findUnscoredCriteria(criteria: Criterion[], grades: Grade[]): string[] {
  const scorable = grades.filter(({ wordCount, status }) => wordCount !== null && status !== 'approved');
  return criteria
    .filter(({ teacherOnly }, index) => !teacherOnly && scorable.some(({ cells }) => !cells[index]))
    .map(({ name }) => name);
}

/** A flagged essay is a poor training example, and a mark given after exposure does not count towards agreement. */
export function getSuggestionState(
  { status, isFinalised, flags }: Grade,
  wasExposed: boolean,
): SuggestTask['states'][number] {
  if (status === 'marked') return 'marked';
  return isFinalised || flags.length > 0 || wasExposed ? 'last-resort' : 'open';
}
