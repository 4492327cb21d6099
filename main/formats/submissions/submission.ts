import type { Answer } from '../../domain/assignments/answers.ts';
import type { SubmissionTiming } from '../../domain/grades/lateness.ts';
import { UNKNOWN_AUTHOR, type Author } from '../../domain/students/student.ts';
import type { IncomingEssay, Problem } from '../../domain/submissions/extraction.ts';
import type { ParsedDocument } from '../documents/paragraphs.ts';
import type { EssayBody } from './essay-body.ts';

export interface SubmissionBody extends EssayBody {
  /** Only for a worksheet. */
  answers?: Answer[];
}

export interface DocumentSource {
  file: string;
  original: Uint8Array;
  document: ParsedDocument;
  origin: FileOrigin;
}

/** Metadata parsed from a file's path in an LMS download. */
export interface FileOrigin extends Pick<
  ExtractedSubmission,
  'author' | 'group' | 'attempt' | 'timing' | 'isCumulative' | 'isOnlineText' | 'isReceipt'
> {
  /** The name that the student gave the file. */
  originalName: string;
  /** Canvas prepends a heading with the assignment and the student to online text. */
  hasBanner?: boolean;
  /** A Teams working file. */
  isDraft?: boolean;
}

/** One parsed file or row, before reconciliation with the student's other submissions and with a roster. */
export interface ExtractedSubmission {
  author: Author;
  /** Strings that may be the student's name, to be matched against a roster. */
  nameCandidates: string[];
  essay?: Omit<IncomingEssay, keyof Author>;
  problems: Problem[];
  /** Path segments: the enclosing directories and zips, then the file name. Undefined for a sheet row. */
  path?: string[];
  /** Kept until the template that the files share is known. */
  source?: DocumentSource;
  /** The essay was extracted from a generated feedback file. */
  isFromHandout?: boolean;
  /** A key shared by everything that one student submitted for one assignment. */
  group?: string;
  /** Within a group, only the highest attempt is kept. */
  attempt?: number;
  timing?: SubmissionTiming;
  /** A later attempt adds files, and replaces only those that it revises. */
  isCumulative?: boolean;
  /** Entered in the LMS's text box, so it may be only a covering note for a file. */
  isOnlineText?: boolean;
  /** A Blackboard receipt, whose author applies to the whole group. */
  isReceipt?: boolean;
}

/** A problem that concerns no one student. */
export const createProblemSubmission = (problem: Problem): ExtractedSubmission => ({
  author: UNKNOWN_AUTHOR,
  nameCandidates: [],
  problems: [problem],
});
