// The teacher's view of an import before it is stored, and their corrections to it.
import { z } from 'zod';
import { isBlankAnswer } from '../assignments/questions.ts';
import { formatAuthorLabel, listAuthors, parseAuthorLabel } from '../students/author-labels.ts';
import { isNameVariant } from '../students/name-variants.ts';
import { normaliseName, toDisplayName } from '../students/names.ts';
import { UNKNOWN_AUTHOR, type Author, type Student } from '../students/student.ts';
import { countWords } from '../text/normalise.ts';
import type { FileRole } from './attachments.ts';
import type { Extraction, Problem, SheetLayout } from './extraction.ts';
import { getHiddenExcerpt } from './hidden-text.ts';
import type { ImportBatch, ImportEntry, ImportOutcome, ImportResult, VersionQuestion } from './versions.ts';

/** The teacher's corrections, by row index. */
export const importEditsSchema = z.record(
  z.string(),
  z.object({
    skip: z.boolean().optional(),
    /** Answers the row's `question`. */
    makeCurrent: z.boolean().optional(),
    /** The use of one of a student's several files. */
    role: z.enum(['scored', 'separate']).optional(),
    /** The author as typed: a name, an id, or "Name (id)". It takes precedence over `author`. */
    authorLabel: z.string().trim().max(300, 'A student’s name and id can have at most 300 characters').optional(),
    author: z
      .object({
        student: z
          .string()
          .trim()
          .max(200, 'A student’s name can have at most 200 characters')
          .transform((name) => toDisplayName(name) || null)
          .nullable(),
        studentId: z.string().nullable(),
        idScope: z.enum(['school', 'email', 'canvas', 'moodle', 'blackboard', 'schoology']).nullable(),
      })
      .optional(),
  }),
);

export type ImportEdits = z.infer<typeof importEditsSchema>;

export interface PreviewRow extends Pick<Author, 'student' | 'studentId'> {
  /** Empty if the author is unknown. */
  authorLabel: string;
  file: string;
  question?: VersionQuestion;
  /** Only if the student has several files. */
  role?: FileRole;
  /** Only for a worksheet: the number of answers that are not blank. */
  answerCount?: number;
  /** Null for a scan or a photo. */
  wordCount: number | null;
  excerpt: string;
  /** The start of any text that the file hides from a reader. */
  hiddenExcerpt?: string;
  /** Why a row has no text. */
  unreadReason?: string;
  outcome: ImportOutcome | 'skipped';
  /** Several students have this name, and the teacher has not selected one. */
  isAmbiguous: boolean;
}

export type LabelledAuthor = Author & { label: string };

export interface ImportPreview extends Pick<ImportResult, 'groups' | 'classChanges'> {
  /** The classes that a group can be given to, the assignment's first. */
  classNames: string[];
  /** The assignment spans classes, so a group can be left without one. */
  hasSeveralClasses: boolean;
  rows: PreviewRow[];
  problems: Pick<Problem, 'file' | 'cause' | 'message'>[];
  /** The candidate authors from the class and the roster, and those of them who would have no essay. */
  students: LabelledAuthor[];
  missingStudents: LabelledAuthor[];
  sheets: SheetLayout[];
  /** The titles of the worksheets' questions. Empty for essays. */
  questions: string[];
  /** The titles of mark columns that match no criterion and would be ignored. */
  unusedMarks: string[];
  notices: Problem[];
  rubricNotice?: string;
}

const EXCERPT_LENGTH = 120;

/** A worksheet's excerpt is its answers, because every row has the same questions. */
function getExcerpt({ text, answers }: ImportEntry): string {
  const excerpt = answers?.map(({ start, end }) => text!.slice(start, end) || '–').join(' · ') ?? text ?? '';
  return excerpt.slice(0, EXCERPT_LENGTH);
}

/** The essays, followed by the files that have no text but can be marked manually. */
function listImportRows(
  { essays, problems, missingStudents }: Extraction,
  edits: ImportEdits,
  classmates: Student[],
): { entry: ImportEntry; skipped: boolean; problem?: Problem }[] {
  const authors = new Set(essays.flatMap(({ student, studentId }) => studentId ?? student ?? []));
  const scans = problems.flatMap((problem) => {
    const { file, original, author = UNKNOWN_AUTHOR, notes = [], bundleKey, timing, listedSection } = problem;
    if (!original) return [];
    // An image from a student who also submitted a text is rarely a second essay, but may be an attachment.
    const skipped =
      bundleKey === undefined &&
      (authors.has(author.studentId ?? author.student ?? '') ||
        !(
          problem.cause === 'scanned-pdf' ||
          author.student ||
          author.studentId ||
          /\.(?:jpe?g|png|heic)$/i.test(file)
        ));
    return [
      {
        entry: {
          ...author,
          file,
          text: null,
          excludedParts: notes,
          original,
          marks: {},
          bundleKey,
          timing,
          listedSection,
        },
        skipped,
        problem,
      },
    ];
  });
  const candidates = { stored: listAuthors(classmates), incoming: [...missingStudents, ...essays] };
  return [...essays.map((entry) => ({ entry, skipped: false })), ...scans].map((row, index) => {
    const { author, authorLabel, makeCurrent, role, skip = row.skipped } = edits[index] ?? {};
    const correctedAuthor = authorLabel === undefined ? author : parseAuthorLabel(authorLabel, row.entry, candidates);
    return { ...row, entry: { ...row.entry, correctedAuthor, makeCurrent, chosenRole: role }, skipped: skip };
  });
}

/** The name on a stray image or other attachment is too unreliable to enrol. */
const listProblemAuthors = (problems: Problem[]): Author[] =>
  problems.flatMap(({ author, cause }) =>
    author && (author.studentId || cause !== 'unsupported-format') ? author : [],
  );

/** `classmates` are the assignment's students before the import. */
export function applyImportEdits(extraction: Extraction, edits: ImportEdits, classmates: Student[]): ImportBatch {
  const includedRows = listImportRows(extraction, edits, classmates).filter(({ skipped }) => !skipped);
  const resolvedProblems = new Set(includedRows.map(({ problem }) => problem));
  const entries = includedRows.map(({ entry }) => entry);
  const problems = extraction.problems.filter((problem) => !resolvedProblems.has(problem));
  // A student whose file is unreadable, or was given to another author, is still in the class.
  const formerAuthors = entries.filter(
    ({ student, studentId, correctedAuthor }) =>
      correctedAuthor &&
      student !== null &&
      studentId !== null &&
      correctedAuthor.studentId !== studentId &&
      !isNameVariant(student, correctedAuthor.student ?? ''),
  );
  const unreadProblems = problems.filter(({ cause }) => cause !== 'invalid-mark');
  return {
    entries,
    problems,
    missingStudents: [...extraction.missingStudents, ...listProblemAuthors(unreadProblems), ...formerAuthors],
  };
}

/** Edits that import only the files with a text. Scans and photos remain problems. */
export function skipScans(extraction: Extraction): ImportEdits {
  const rows = listImportRows(extraction, {}, []);
  return Object.fromEntries(rows.flatMap(({ problem }, index) => (problem ? [[index, { skip: true }]] : [])));
}

/** Adds to `edits` the answer that every essay becomes the current version. */
export function makeAllCurrent({ essays }: Extraction, edits: ImportEdits): ImportEdits {
  return { ...edits, ...Object.fromEntries(essays.map((_, index) => [index, { ...edits[index], makeCurrent: true }])) };
}

/** Adds to `edits` that, of a student's several files, one with `namePart` in its name is scored. */
export function chooseScoredFiles({ essays }: Extraction, edits: ImportEdits, namePart: string): ImportEdits {
  const chosen = essays.flatMap(({ file }, index) =>
    file.toLowerCase().includes(namePart.toLowerCase()) ? [[index, { ...edits[index], role: 'scored' }] as const] : [],
  );
  return { ...edits, ...Object.fromEntries(chosen) };
}

/** `state` is the result of storing the edited import, with the assignment's students before and after it. */
export function buildImportPreview(
  extraction: Extraction,
  edits: ImportEdits,
  state: ImportResult & {
    previousStudents: Student[];
    students: Student[];
    authorIds: (number | null)[];
    missingIds: number[];
  } & Pick<ImportPreview, 'classNames' | 'hasSeveralClasses'>,
): ImportPreview {
  const authors = listAuthors(state.students).map((author) => ({ ...author, label: formatAuthorLabel(author) }));
  const authorsById = new Map(state.students.map(({ id }, index) => [id, authors[index]]));
  const identifiedByName = Map.groupBy(
    authors.filter(({ studentId, section }) => studentId !== null || section !== undefined),
    ({ student }) => normaliseName(student ?? ''),
  );

  const missingIds = new Set(state.missingIds);
  let storedIndex = -1;
  return {
    rows: listImportRows(extraction, edits, state.previousStudents).map(({ entry, skipped, problem }): PreviewRow => {
      const result = skipped ? undefined : state.stored[++storedIndex];
      const storedAuthor = result && (authorsById.get(state.authorIds[storedIndex] ?? 0) ?? UNKNOWN_AUTHOR);
      const author = storedAuthor ?? entry.correctedAuthor ?? entry;
      const { student, studentId, section } = author;
      const hasNameOnly =
        result?.outcome === 'added' && student !== null && studentId === null && !section && !entry.correctedAuthor;
      return {
        student,
        studentId,
        authorLabel: formatAuthorLabel(author),
        question: result?.question,
        role: result?.role,
        answerCount: entry.answers?.filter((answer) => !isBlankAnswer(answer)).length,
        file: entry.file,
        wordCount: entry.text === null ? null : countWords(entry.text),
        excerpt: getExcerpt(entry),
        hiddenExcerpt: getHiddenExcerpt(entry.excludedParts),
        unreadReason: problem?.message,
        outcome: result?.outcome ?? 'skipped',
        isAmbiguous: hasNameOnly && (identifiedByName.get(normaliseName(student))?.length ?? 0) > 1,
      };
    }),
    problems: state.problems.map(({ file, cause, message }) => ({ file, cause, message })),
    students: authors,
    missingStudents: authors.filter((_, index) => missingIds.has(state.students[index].id)),
    groups: state.groups,
    classChanges: state.classChanges,
    classNames: state.classNames,
    hasSeveralClasses: state.hasSeveralClasses,
    sheets: extraction.sheets ?? [],
    questions: extraction.essays[0]?.answers?.map(({ question }) => question) ?? [],
    unusedMarks: state.unusedMarks,
    notices: extraction.notices ?? [],
    rubricNotice: state.rubricNotice,
  };
}
