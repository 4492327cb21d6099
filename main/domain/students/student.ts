/** An author as extracted from the imported files. */
export interface Author {
  /** "Given Family". */
  student: string | null;
  studentId: string | null;
  /** The system that issued `studentId`. Moodle's participant numbers are valid for one assignment only. */
  idScope: 'school' | 'email' | 'canvas' | 'moodle' | 'blackboard' | 'schoology' | null;
  /** The period or group, where a sheet gives one. It distinguishes namesakes who have no ids. */
  section?: string;
}

export const UNKNOWN_AUTHOR: Author = { student: null, studentId: null, idScope: null };

export interface StudentId {
  scope: NonNullable<Author['idScope']>;
  value: string;
}

/** These systems give each person one id, and never give it to another. People type the ids of the other scopes. */
export const isAccountScope = (scope: Author['idScope']): boolean =>
  scope === 'canvas' || scope === 'blackboard' || scope === 'schoology';

/** An LMS issued the id, so a different id in the same scope belongs to another person. */
export const isLmsScope = (scope: Author['idScope']): boolean => scope === 'moodle' || isAccountScope(scope);

export interface Student {
  id: number;
  name: string | null;
  /** The external ids that are valid for this assignment, oldest first. */
  ids: StudentId[];
  /** Earlier and alternative names. */
  aliases: string[];
  section: string | null;
  /** The id of the current version of each of the student's submissions. */
  essayIds: number[];
}

export interface GroupRow extends Author {
  /** By column title. */
  labels: Record<string, string>;
}
