// Who is expected to submit an assignment, and in which class.
import type { LocalTime } from '../grades/lateness.ts';
import type { StudentId } from './student.ts';

export interface SchoolClass {
  id: number;
  name: string;
}

export interface AssignedClass extends SchoolClass {
  /** The class's own due date, which takes precedence over the assignment's. */
  dueAt: LocalTime | null;
}

export const MISSING_OUTCOMES = ['zero', 'excused'] as const;
export type MissingOutcome = (typeof MISSING_OUTCOMES)[number];

/** A student who is on an assignment's roster and has no essay in it. */
export interface MissingWork {
  /** The student's row id. */
  authorId: number;
  student: string | null;
  /** An external id. */
  studentId: string | null;
  classId: number | null;
  /** 'awaited' until the class's work is collected: it has an essay or a zero, and no due date lies ahead. */
  status: 'awaited' | 'missing' | MissingOutcome;
}

/** A current member of a class. The flags refer to the assignment that the roster was opened from. */
export interface RosterStudent {
  id: number;
  name: string | null;
  /** The ids that are valid for every assignment. */
  ids: StudentId[];
  isExpected: boolean;
  hasEssay: boolean;
}

export interface RosterScope {
  /** Null selects the assignment's authors who have no class. */
  classId: number | null;
  /** The assignment that the roster was opened from. */
  assignmentId?: number;
}

export interface Roster {
  students: RosterStudent[];
  /** The students who have left the class, and still owe the scope's assignment. */
  leavers: MissingWork[];
  /** The classes that a student can move to, the assignment's first. */
  classes: SchoolClass[];
}

/** An undefined `classId` selects every row. */
export const filterByClass = <Row extends { classId: number | null }>(rows: Row[], classId?: number): Row[] =>
  classId === undefined ? rows : rows.filter((row) => row.classId === classId);
