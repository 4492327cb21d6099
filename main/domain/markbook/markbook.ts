// One class's released grades: students down, assignments across.
import { mean } from '../../../models/math/statistics.ts';
import type { Assignment } from '../assignments/assignment.ts';
import { computeZeroGrade, needsDaysLate } from '../grades/final-grade.ts';
import type { Grade } from '../grades/grade.ts';
import { isLate } from '../grades/lateness.ts';
import { releaseGrade, type ReleasedGrade } from '../grades/release.ts';
import { isReversed } from '../rubrics/direction.ts';
import { getBounds, roundToHundredths } from '../rubrics/scale.ts';
import type { MissingWork } from '../students/roster.ts';
import { computeTrend, type Trend } from './trend.ts';

export interface MarkbookStudent {
  authorId: number;
  student: string | null;
  /** An external id. */
  studentId: string | null;
}

export interface CriterionScore {
  score: number;
  /** From 0 for the worst score to 100 for the best. */
  percent: number;
}

export interface MarkbookCriterion {
  name: string;
  /** It has the same bounds and direction in every rubric, so its scores can be averaged. */
  hasOneScale: boolean;
}

export interface MarkbookCell {
  /** 'ungraded' has an essay but no released total, and 'held' lacks only its days late. 'several' has several essays. */
  status: 'graded' | 'ungraded' | 'held' | 'several' | 'missing' | 'zero' | 'excused';
  essayId?: number;
  percent: number | null;
  letter: string | null;
  isLate: boolean;
  /** Zero if the number is unknown. */
  daysLate: number;
  /** By index in `Markbook.criteria`. */
  scores: (CriterionScore | null)[];
}

export interface Summary {
  /** The unweighted mean of the percentages, zeros included. */
  meanPercent: number | null;
  /** Of the percentages of the work that was handed in. */
  trend: Trend;
  /** By index in `Markbook.criteria`: the mean score, or the mean percentage unless `hasOneScale`. */
  criterionMeans: (number | null)[];
  /** By index in `Markbook.criteria`, in percent of each scale. */
  criterionTrends: Trend[];
}

export interface MarkbookRow extends MarkbookStudent, Summary {
  /** False for a student who has left the class. */
  isEnrolled: boolean;
  /** Null where the work was not set for this student, or is not due yet. */
  cells: (MarkbookCell | null)[];
}

export interface MarkbookColumn {
  id: number;
  title: string;
  /** The assignments that this one follows. */
  draftIds: number[];
  meanPercent: number | null;
  /** By index in `Markbook.criteria`. */
  meanScores: (number | null)[];
}

export interface Markbook extends Summary {
  className: string;
  criteria: MarkbookCriterion[];
  columns: MarkbookColumn[];
  rows: MarkbookRow[];
  /** The essays that are in no row, because their author or their class is unknown. */
  unplacedCount: number;
}

export interface AssignmentRecord {
  assignment: Assignment;
  draftIds: number[];
  /** Those of the class, and those of no known class. */
  grades: Grade[];
  missingWork: MissingWork[];
}

const getCriterionKey = (name: string): string => name.toLowerCase();

function computeMean(values: (number | null | undefined)[]): number | null {
  const known = values.filter((value) => typeof value === 'number');
  return known.length > 0 ? roundToHundredths(mean(known)) : null;
}

const NO_GRADE = { percent: null, letter: null, isLate: false, daysLate: 0, scores: [] };

/** By student id. */
function buildCells(
  { assignment, grades, missingWork }: AssignmentRecord,
  criterionKeys: string[],
): Map<number, MarkbookCell> {
  const { criteria } = assignment.rubric;
  const scales = criterionKeys.map((key) => {
    const index = criteria.findIndex(({ name, question }) => !question && getCriterionKey(name) === key);
    return index < 0 ? undefined : { index, isReversed: isReversed(criteria[index]), ...getBounds(criteria[index]) };
  });
  function buildEssayCell(grade: ReleasedGrade): MarkbookCell {
    const { id, excused, percent, letter, daysLate, cells } = grade;
    if (excused) return { ...NO_GRADE, status: 'excused', essayId: id };
    const scores = scales.map((scale) => {
      const score = scale && cells[scale.index]?.score;
      if (!scale || score === undefined) return null;
      const oriented = scale.isReversed ? scale.max - score : score - scale.min;
      return { score, percent: (100 * oriented) / (scale.max - scale.min) };
    });
    const isHeld = grade.total !== null && needsDaysLate(assignment.policy, grade);
    return {
      status: isHeld ? 'held' : percent === null ? 'ungraded' : 'graded',
      essayId: id,
      percent,
      letter,
      isLate: isLate(grade),
      daysLate,
      scores,
    };
  }

  const cells = new Map<number, MarkbookCell>();
  const { percent, letter } = computeZeroGrade(assignment.policy);
  for (const { authorId, status } of missingWork)
    if (status !== 'awaited')
      cells.set(authorId, { ...NO_GRADE, status, ...(status === 'zero' && { percent, letter }) });
  for (const grade of grades.filter(isPlaced)) {
    const hasOther = cells.has(grade.authorId!);
    cells.set(
      grade.authorId!,
      hasOther ? { ...NO_GRADE, status: 'several' } : buildEssayCell(releaseGrade(grade, false)),
    );
  }
  return cells;
}

const isPlaced = ({ authorId, classId }: Grade): boolean => authorId !== null && classId !== null;

/** The essays that are graded first are not typical, so an assignment joins a trend once this fraction has a value. */
const MIN_TREND_FRACTION = 0.5;

/** `columns` has, for each assignment, the cells to average. */
function summarise(columns: (MarkbookCell | null)[][], criteria: MarkbookCriterion[]): Summary {
  const essayColumns = columns.map((cells) =>
    cells.filter((cell): cell is MarkbookCell => cell?.essayId !== undefined && cell.status !== 'excused'),
  );
  const computeColumnTrend = (getValue: (cell: MarkbookCell) => number | null): Trend =>
    computeTrend(
      essayColumns.map((cells) => {
        const values = cells.map(getValue).filter((value) => value !== null);
        return values.length >= MIN_TREND_FRACTION * cells.length ? computeMean(values) : null;
      }),
    );
  return {
    meanPercent: computeMean(columns.flat().map((cell) => cell?.percent)),
    trend: computeColumnTrend(({ percent }) => percent),
    criterionMeans: criteria.map(({ hasOneScale }, index) =>
      computeMean(essayColumns.flat().map(({ scores }) => scores[index]?.[hasOneScale ? 'score' : 'percent'])),
    ),
    criterionTrends: criteria.map((_, index) => computeColumnTrend(({ scores }) => scores[index]?.percent ?? null)),
  };
}

/** Criteria of the same name are one. A worksheet's questions cannot be compared, and are omitted. */
function listCriteria(records: AssignmentRecord[]): MarkbookCriterion[] {
  const all = records.flatMap(({ assignment }) => assignment.rubric.criteria.filter(({ question }) => !question));
  return [...Map.groupBy(all, ({ name }) => getCriterionKey(name)).values()].map((group) => ({
    name: group[0].name,
    hasOneScale: new Set(group.map((each) => JSON.stringify([getBounds(each), isReversed(each)]))).size === 1,
  }));
}

/** `records` are in the order of the columns. One with no work and no decision about missing work gets none. */
export function buildMarkbook(
  className: string,
  enrolled: MarkbookStudent[],
  allRecords: AssignmentRecord[],
): Markbook {
  const records = allRecords.filter(
    ({ grades, missingWork }) => grades.some(isPlaced) || missingWork.some(({ status }) => status !== 'awaited'),
  );
  const criteria = listCriteria(records);
  const criterionKeys = criteria.map(({ name }) => getCriterionKey(name));
  const cellsByColumn = records.map((record) => buildCells(record, criterionKeys));

  const enrolledIds = new Set(enrolled.map(({ authorId }) => authorId));
  const students = new Map(enrolled.map((student) => [student.authorId, student]));
  for (const { authorId, student, studentId } of records.flatMap(({ grades, missingWork }) => [
    ...grades.filter(isPlaced),
    ...missingWork,
  ]))
    if (!students.has(authorId!)) students.set(authorId!, { authorId: authorId!, student, studentId });
  const collator = new Intl.Collator(undefined, { numeric: true });
  const rows = [...students.values()]
    .map((student): MarkbookRow => {
      const cells = cellsByColumn.map((column) => column.get(student.authorId) ?? null);
      const summary = summarise(
        cells.map((cell) => [cell]),
        criteria,
      );
      return { ...student, ...summary, isEnrolled: enrolledIds.has(student.authorId), cells };
    })
    .sort(
      (a, b) =>
        Number(b.isEnrolled) - Number(a.isEnrolled) ||
        collator.compare(a.student ?? a.studentId ?? '', b.student ?? b.studentId ?? ''),
    );

  const columns = cellsByColumn.map((cells) => [...cells.values()]);
  return {
    className,
    criteria,
    rows,
    columns: records.map(({ assignment: { id, title }, draftIds }, column) => ({
      id,
      title,
      draftIds,
      meanPercent: computeMean(columns[column].map(({ percent }) => percent)),
      meanScores: criteria.map((_, index) => computeMean(columns[column].map(({ scores }) => scores[index]?.score))),
    })),
    ...summarise(columns, criteria),
    unplacedCount: allRecords.flatMap(({ grades }) => grades).filter((grade) => !isPlaced(grade)).length,
  };
}
