import type { Adjustment } from '../grades/final-grade.ts';
import type { MissingOutcome } from '../students/roster.ts';
import type { ExcludedPart } from './extraction.ts';

/** The current version of a submission. */
export interface Essay extends Adjustment {
  /** The version's id. */
  id: number;
  /** The student's row id. */
  authorId: number | null;
  /** Null if the assignment has several classes and the author's is unknown. */
  classId: number | null;
  /** What the teacher gave the student before the essay arrived. It no longer counts. */
  replacedOutcome: MissingOutcome | null;
  student: string | null;
  studentId: string | null;
  file: string;
  /** Null for a scan, which has no text. */
  wordCount: number | null;
  /** The teacher's comment on the whole essay. */
  comment: string;
}

export interface EssayText {
  assignmentId: number;
  text: string | null;
  excludedParts: ExcludedPart[];
  hasOriginal: boolean;
}

export interface Submission {
  id: number;
  assignmentId: number;
  studentId: number | null;
}

/** The essay's display name in lists and messages. */
export function getEssayLabel({ student, studentId, file }: Pick<Essay, 'student' | 'studentId' | 'file'>): string {
  return student ?? studentId ?? file;
}

/** Returns a predicate for whether a text contains `phrase`, ignoring letter case and the kind of apostrophe. */
export function createPhraseMatcher(phrase: string): (text: string) => boolean {
  const normalise = (text: string): string => text.toLowerCase().replaceAll('’', "'");
  const query = normalise(phrase.normalize());
  return (text) => normalise(text).includes(query);
}
