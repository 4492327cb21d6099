import type { Answer } from '../assignments/answers.ts';
import type { SubmissionTiming } from '../grades/lateness.ts';
import type { Author } from '../students/student.ts';
import type { PaperBlock } from './layout.ts';

/** A part of a document that is not the essay's body. */
export interface ExcludedPart {
  /**
   * A 'note' is text that the student typed in the LMS beside the file. 'hidden' text is invisible on the page. A
   * 'template' is the teacher's own text, and 'unscored' is a worksheet's text under no scored question.
   */
  kind:
    'heading' | 'title' | 'page-furniture' | 'contents' | 'references' | 'hidden' | 'note' | 'template' | 'unscored';
  text: string;
}

/** What an LMS's files say about a submission, other than who wrote it. */
export interface SubmissionFacts {
  timing?: SubmissionTiming;
  /** The author's section on a roster that came with the file. Unlike `Author.section`, it is not used to identify them. */
  listedSection?: string;
}

/** A row of a roster, a gradebook or a grading worksheet. */
export interface ListedAuthor extends Author, SubmissionFacts {}

export interface IncomingEssay extends Author, SubmissionFacts {
  /** The base name of the source file. */
  file: string;
  /** The body in NFC, with one blank line between paragraphs. */
  text: string;
  /** Only for a worksheet. See `composeWorksheet`. */
  answers?: Answer[];
  excludedParts: ExcludedPart[];
  /** The layout in the source file; absent for a row of a sheet. */
  blocks?: PaperBlock[];
  /** The bytes of the source file; null for a row of a sheet. */
  original: Uint8Array | null;
  /** The teacher's marks by column title, where the input has any. */
  marks: Record<string, number>;
  /** Equal for the files that one student sent together, of which one is scored. Absent for a student's only file. */
  bundleKey?: string;
}

export type ProblemCause =
  | 'scanned-pdf'
  | 'password-protected'
  | 'unsupported-format'
  | 'link-only'
  | 'empty'
  | 'corrupt'
  | 'invalid-mark'
  | 'unreadable'
  | 'too-large'
  /** Only for a notice. */
  | 'left-out'
  | 'ambiguous';

export interface Problem extends SubmissionFacts {
  file: string;
  cause: ProblemCause;
  /** The cause and the remedy, for the teacher. */
  message: string;
  /** Absent if the author is unknown. */
  author?: Author;
  /** The file's bytes, if the teacher can still open it and mark it manually: a scan or a photo. */
  original?: Uint8Array;
  /** The notes that were typed beside the file. */
  notes?: ExcludedPart[];
  /** See `IncomingEssay.bundleKey`. */
  bundleKey?: string;
}

/** Zero-based column indexes; -1 for an absent column. */
export interface ColumnChoice {
  essay: number;
  name: number;
  id: number;
}

/** The teacher's corrections to a sheet's detected columns. */
export interface SheetChoice extends Partial<ColumnChoice> {
  /** The indexes of a worksheet's question columns. Empty for a sheet of essays or of students. */
  questions?: number[];
}

export interface SheetLayout {
  /** The file's name, with the tab's number after the first tab of a workbook. */
  key: string;
  /** The layout is not a sheet's: `header` holds the questions that the documents share. */
  isTemplate?: boolean;
  /** False if the assignment has essays, so that the sheet cannot be read as worksheets. */
  allowsQuestions: boolean;
  header: string[];
  columns: ColumnChoice;
  /** The indexes of the question columns. Empty unless the sheet is read as a worksheet. */
  questions: number[];
}

/** What the assignment already says about the work in the files. */
export interface ExpectedWork {
  /** The questions that the rubric names, or that stored worksheets have. */
  questions: string[];
  /** The assignment holds essays, so nothing is proposed as a worksheet. */
  hasEssays: boolean;
  /** The lines of the stored 'template' parts, by which a late file's template is known. */
  templateLines?: string[];
}

export interface Extraction {
  essays: IncomingEssay[];
  problems: Problem[];
  /** What the files hold and the import does not use, although nothing is wrong with it: a hidden tab, a comment. */
  notices?: Problem[];
  /** Students on a roster who have no submission. */
  missingStudents: ListedAuthor[];
  /** The detected layout of each sheet, which the teacher can correct. */
  sheets?: SheetLayout[];
}
