import type { ExpectedWork, Extraction } from '../../domain/submissions/extraction.ts';
import { createUnsupportedError, identifyFormat, isWorkbook, type FileContent } from '../documents/identify.ts';
import { toProblem } from '../file-error.ts';
import { findFiles, type FoundFile } from '../files.ts';
import { getColumnRole } from '../sheets/columns.ts';
import { alignWorksheets } from './align-worksheets.ts';
import { getFileNameFragments, readFileEssay } from './file-essay.ts';
import { selectSubmittedFiles } from './lms-layouts.ts';
import { findNameInFragments } from './name-detection.ts';
import { convertNameList } from './name-list.ts';
import { reconcileSubmissions } from './reconcile.ts';
import type { SheetExtraction, SheetReview } from './sheet-essays.ts';
import { checkRosterMatches } from './sheet-notices.ts';
import type { FileOrigin } from './submission.ts';
import { applyTemplate } from './templates/apply-template.ts';

export interface ExtractionOptions {
  /** `done` and `total` count files, including those inside zips. `texts` are the essays of the latest file, but no worksheets. */
  onProgress?: (done: number, total: number, texts: string[]) => void;
  columns?: SheetReview['choices'];
  expected?: ExpectedWork;
  /** Nothing is proposed as a worksheet. */
  forceEssays?: boolean;
  markCriteria?: SheetReview['markCriteria'];
  /** Files to skip: other inputs that may be in the same directory. */
  excludedPaths?: string[];
}

/** Excel saves a tab-separated sheet as .txt. */
function isSheet(content: FileContent): boolean {
  if (content.format !== 'text') return content.format === 'csv' || isWorkbook(content);
  const [firstLine] = content.text.slice(0, 2000).split(/[\r\n]/, 1);
  const roles = firstLine.split('\t').flatMap((title) => (/^[^:\d]+$/.test(title) ? (getColumnRole(title) ?? []) : []));
  return roles.includes('essay') && (['name', 'family', 'id', 'email'] as const).some((role) => roles.includes(role));
}

async function extractFromFile(
  { path, name, read }: FoundFile,
  origin: FileOrigin,
  review: SheetReview,
): Promise<SheetExtraction> {
  let bytes: Uint8Array | undefined;
  try {
    // Copied, because structured cloning of a Buffer would copy the whole pool that it is a view of.
    bytes = new Uint8Array(await read());
    const identified = await identifyFormat(name, bytes);
    const content = origin.group ? identified : convertNameList(identified);
    if (!isSheet(content)) {
      const submission = await readFileEssay(name, bytes, content, origin);
      return { submissions: submission ? [{ ...submission, path }] : [], roster: [] };
    }
    // A sheet that a student submitted is neither a roster nor a set of essays.
    if (origin.group) throw createUnsupportedError(name);
    return await (await import('./sheet-essays.ts')).readSheetInput(name, content, review);
  } catch (error) {
    const problem = toProblem(name, error);
    if (bytes && (problem.cause === 'scanned-pdf' || problem.cause === 'unsupported-format')) problem.original = bytes;
    const nameCandidates = getFileNameFragments(origin);
    const author = { ...origin.author, student: origin.author.student ?? findNameInFragments(nameCandidates, '') };
    return { submissions: [{ ...origin, author, nameCandidates, path, problems: [problem] }], roster: [] };
  }
}

/** Reads any mix of documents, directories, zips, sheets and rosters. Unreadable files are returned in `problems`. */
export async function extractSubmissions(
  paths: string[],
  {
    onProgress,
    columns = {},
    expected = { questions: [], hasEssays: false },
    forceEssays = false,
    markCriteria = [],
    excludedPaths,
  }: ExtractionOptions = {},
): Promise<Extraction> {
  const files = selectSubmittedFiles(await findFiles(paths, excludedPaths));
  const results: SheetExtraction[] = [];
  const review: SheetReview = {
    choices: columns,
    expected: { ...expected, hasEssays: expected.hasEssays || forceEssays },
    layouts: [],
    markCriteria,
    notices: [],
  };
  onProgress?.(0, files.length, []);
  for (const { file, origin } of files) {
    results.push(await extractFromFile(file, origin, review));
    const texts = results.at(-1)!.submissions.flatMap(({ essay }) => (essay && !essay.answers ? essay.text : []));
    onProgress?.(results.length, files.length, texts);
  }
  const submissions = applyTemplate(
    results.flatMap((result) => result.submissions),
    review,
  );
  const listed = results.flatMap(({ roster }) => roster);
  const extraction = alignWorksheets(reconcileSubmissions(submissions, listed), expected.questions);
  const rosterNotices = results.flatMap(({ roster }, index) =>
    checkRosterMatches(files[index].file.name, roster, extraction),
  );
  if (review.notices.length + rosterNotices.length > 0) extraction.notices = [...review.notices, ...rosterNotices];
  return review.layouts.length > 0 ? { ...extraction, sheets: review.layouts } : extraction;
}
