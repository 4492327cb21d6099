import type { ClassView } from '../../main/api/views.ts';
import type { Grade } from '../../main/domain/grades/grade.ts';
import type { MissingWork } from '../../main/domain/students/roster.ts';

/** A subset of essays selected in `ClassInsight`. */
export interface EssaySelection {
  name: string;
  essayIds: number[];
}

export const FILTERS = {
  'All essays': () => true,
  'Still to do': ({ isFinalised }) => !isFinalised,
  Flagged: ({ flags }) => flags.length > 0,
  Missing: () => false,
  Late: ({ daysLate, lateQuestion, excused }) => !excused && (daysLate > 0 || lateQuestion !== null),
  'Marked by you': ({ status }) => status === 'marked',
  Approved: ({ status }) => status === 'approved',
} satisfies Record<string, (grade: Grade) => boolean>;
export type Filter = keyof typeof FILTERS;

export function filterGrades<Row extends Grade>(grades: Row[], filter: Filter, selection?: EssaySelection): Row[] {
  const selectedIds = selection && new Set(selection.essayIds);
  return grades.filter((grade) => FILTERS[filter](grade) && (selectedIds?.has(grade.id) ?? true));
}

export function filterMissingWork(work: MissingWork[], filter: Filter, selection?: EssaySelection): MissingWork[] {
  if (selection) return [];
  if (filter === 'All essays' || filter === 'Missing') return work;
  return filter === 'Still to do' ? work.filter(({ status }) => status === 'missing') : [];
}

/** An undefined `classId` selects every row. */
export const filterByClass = <Row extends { classId: number | null }>(rows: Row[], classId?: number): Row[] =>
  classId === undefined ? rows : rows.filter((row) => row.classId === classId);

/** Whether the late penalty waits for the teacher to enter the days. */
export const isHeldAsLate = ({ assignment }: ClassView, { lateQuestion, excused }: Grade): boolean =>
  assignment.policy.latePenalty > 0 && lateQuestion !== null && !excused;
