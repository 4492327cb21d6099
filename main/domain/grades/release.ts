// The one rule for what may leave: every export, and the student's page, shows the result of `releaseGrade`.
import type { MissingWork } from '../students/roster.ts';
import type { Student, StudentId } from '../students/student.ts';
import { NO_FINAL_GRADE } from './final-grade.ts';
import { isUnapproved, type Grade } from './grade.ts';
import { hasSuspendedOverride } from './total-override.ts';

/** A grade without the scores that are withheld. */
export interface ReleasedGrade extends Grade {
  /** The total rests on scores that the teacher has not approved, and must be labelled so. */
  isEstimate: boolean;
}

/**
 * Retains the scores that the teacher marked or approved, and the total if it is confirmed. `includeUnapproved` also
 * retains the model's other scores and the total that they give.
 */
export function releaseGrade(grade: Grade, includeUnapproved: boolean): ReleasedGrade {
  const isEstimate = includeUnapproved && !grade.isConfirmed && grade.total !== null && !hasSuspendedOverride(grade);
  return {
    ...grade,
    ...(grade.isConfirmed || isEstimate ? {} : NO_FINAL_GRADE),
    cells: grade.cells.map((cell) => (isUnapproved(cell) && !includeUnapproved ? null : cell)),
    isEstimate,
  };
}

/** Whether `grade`'s total, percentage or letter gives away a score of the model's. */
export function revealsModelTotal({ cells, total, totalOverride, excused }: Grade): boolean {
  return total !== null && totalOverride === null && !excused && cells.some((cell) => cell?.by === 'model');
}

export interface StudentGrade {
  /** "Given Family". */
  name: string | null;
  ids: StudentId[];
  aliases?: string[];
  /** 0 to 100, or more with extra credit; unrounded. Null if the grade is missing or withheld. */
  percent: number | 'excused' | null;
  /** Plain text. It is written only beside a grade. */
  comment?: string;
}

export interface GradebookGrades {
  grades: StudentGrade[];
  /** The number of essays whose model scores the teacher has not approved. */
  unapprovedCount: number;
  /** One message for each essay that cannot be assigned to a gradebook row, or whose grade is held back. */
  exclusions: string[];
}

const MISSING_PERCENTS = { awaited: null, missing: null, zero: 0, excused: 'excused' } as const;

/** One entry for each of `students`. */
export function selectGradebookGrades(
  grades: Grade[],
  missingWork: MissingWork[],
  students: Student[],
  includeUnapproved: boolean,
): GradebookGrades {
  const gradesById = new Map(grades.map((grade) => [grade.id, releaseGrade(grade, includeUnapproved)]));
  const unapprovedCount = grades.filter((grade) => !grade.excused && releaseGrade(grade, true).isEstimate).length;
  const exclusions = grades
    .filter(({ student, studentId }) => student === null && studentId === null)
    .map(({ file }) => `${file} has no student.`);
  for (const { label, inactiveOverride } of grades.filter((grade) => !grade.excused && hasSuspendedOverride(grade)))
    exclusions.push(
      `${label} is held back: your total of ${inactiveOverride!.total} does not fit the rubric’s scale. Open the essay to settle it.`,
    );

  for (const grade of gradesById.values()) {
    if (grade.excused || grade.percent !== null) continue;
    if (grade.total !== null && grade.lateQuestion)
      exclusions.push(`${grade.label} is held back: the essay is late. Say by how many days, or enter 0.`);
    else if (grade.replacedOutcome === 'zero')
      exclusions.push(`${grade.label}’s essay has arrived, but has no grade yet to replace the zero that you gave.`);
  }

  const missingPercents = new Map(missingWork.map(({ authorId, status }) => [authorId, MISSING_PERCENTS[status]]));
  const studentGrades = students.map(({ id: authorId, name, ids, aliases, essayIds }): StudentGrade => {
    const [firstGrade, ...extraGrades] = essayIds.map((id) => gradesById.get(id)!);
    if (extraGrades.length > 0)
      exclusions.push(`${firstGrade.label} has ${essayIds.length} essays here. Remove all but one.`);
    const grade = essayIds.length === 1 ? firstGrade : undefined;
    return {
      name,
      ids,
      aliases,
      percent: grade?.excused ? 'excused' : (grade?.exactPercent ?? missingPercents.get(authorId) ?? null),
      comment: grade?.comment || undefined,
    };
  });
  return { grades: studentGrades, unapprovedCount, exclusions };
}
