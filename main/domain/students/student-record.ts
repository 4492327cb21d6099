import type { StudentId } from './student.ts';

export interface StudentOption {
  id: number;
  label: string;
  /** In one of this assignment's classes. */
  isClassmate: boolean;
  /** Has an essay in this assignment. */
  hasEssay: boolean;
}

/** What the teacher needs to correct who wrote an essay. */
export interface StudentRecord {
  /** Null if the essay has no author. */
  author: { name: string | null; label: string; ids: StudentId[] } | null;
  /** Every version of every essay by the author, oldest assignment first. */
  essays: { essayId: number; title: string; file: string; draftNumber: number }[];
  /** The number of versions of this essay. */
  versionCount: number;
  /** Every other student in the workspace, by label. */
  otherStudents: StudentOption[];
}
