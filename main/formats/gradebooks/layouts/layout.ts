import type { Separator } from '../delimited-file.ts';

export type Lms = 'Canvas' | 'Moodle' | 'Blackboard' | 'Schoology';

export interface GradeColumn {
  index: number;
  /** The assignment's name, without the ids and points that the LMS appends. */
  title: string;
  maximum: number | null;
  /** Why the LMS would not import points into this column, and the remedy. */
  unfillableReason?: string;
  /** Present if the importer reads the column only under another title. `suffix` is the id that ends its heading. */
  retitling?: { reason: string; defaultTitle: string; suffix: string; findProblem(title: string): string | undefined };
  /** The index of the column that contains this column's comments. */
  feedbackColumnIndex?: number;
}

/** The structure of one LMS's export, and the constraints of its importer. */
export interface GradebookLayout {
  lms: Lms;
  /** One column per assignment. Totals are excluded. */
  columns: GradeColumn[];
  /** The file belongs to one assignment and does not name it. */
  isUntitled?: boolean;
  /** The cell value for excused work, if the importer supports one. */
  excusedText?: string;
  /** The importer rejects a grade above the maximum. */
  isCapped?: boolean;
  /** Matches a cell that contains a status instead of a grade. */
  placeholder?: RegExp;
  lock?: { applies(cells: string[], column: number): boolean; reason: string };
  /** The separators that the importer accepts by default. */
  separators: Separator[];
  /** Tells the teacher how to export a file that has a comment column. */
  commentInstructions: string;
  /** Tells the teacher how to import the filled file. */
  importInstructions: string[];
}

/** Null unless `points` is positive. Grades cannot be scaled to zero, so the teacher is asked for a maximum. */
export function toUsableMaximum(points: number | undefined): number | null {
  return points !== undefined && points > 0 ? points : null;
}
