import { toDisplayName } from '../../domain/students/names.ts';
import { buildLayout } from '../../domain/submissions/build-layout.ts';
import { sanitiseName } from '../../domain/text/control-characters.ts';
import { normaliseText } from '../../domain/text/normalise.ts';
import { readDocument } from '../documents/document.ts';
import type { FileContent } from '../documents/identify.ts';
import { isLink } from '../documents/paragraphs.ts';
import { createUnreadPagesError } from '../documents/scans.ts';
import { createEmptyError, createHiddenOnlyError, createLinkOnlyError, toProblem } from '../file-error.ts';
import { extractEssayFromHandout, isGeneratedFile } from '../reports/signature.ts';
import { findBody } from './essay-body.ts';
import { parseReceipt } from './lms-layouts.ts';
import { findNameInFragments, splitNameFragments } from './name-detection.ts';
import type { DocumentSource, ExtractedSubmission, FileOrigin, SubmissionBody } from './submission.ts';

export const getFileNameFragments = (origin: FileOrigin): string[] =>
  splitNameFragments(origin.originalName.replace(/(?:\.\w{1,5})$/, ''));

/**
 * Reads one document as an essay. The student's name comes from the LMS, else the heading, else the file name. Returns
 * undefined for generated feedback and reports.
 */
export async function readFileEssay(
  file: string,
  original: Uint8Array,
  fileContent: FileContent,
  origin: FileOrigin,
): Promise<ExtractedSubmission | undefined> {
  let { author } = origin;
  let content = fileContent;
  if (origin.isReceipt && content.format === 'text') {
    const receipt = parseReceipt(content.text);
    author = receipt.author ?? author;
    content = {
      format: /<\/?(?:p|div|br|span)\b/i.test(receipt.onlineText) ? 'html' : 'text',
      text: receipt.onlineText,
    };
  }
  const fullDocument = await readDocument(content);
  if (isGeneratedFile(fullDocument)) return undefined;
  const document = extractEssayFromHandout(fullDocument) ?? fullDocument;
  if (origin.hasBanner && document.paragraphs[0]?.isProminent) {
    const banner = normaliseText(document.paragraphs.splice(0, 1)[0].text);
    if (author.studentId && banner.includes(': '))
      author = { ...author, student: toDisplayName(banner.slice(banner.lastIndexOf(': ') + 2)) };
  }

  const source = { file, original, document, origin: { ...origin, author } };
  return { ...createFileSubmission(source, findBody(document)), isFromHandout: document !== fullDocument };
}

/** Attributes `body`, which is the part of the document in `source` that is scored. */
export function createFileSubmission(source: DocumentSource, body: SubmissionBody): ExtractedSubmission {
  const { file, original, origin } = source;
  const { author } = origin;
  const { text, answers, excludedParts, name, possibleNames } = body;
  const getExcludedLines = (kind: string): string[] =>
    excludedParts.filter((part) => part.kind === kind).map((part) => part.text);
  const headings = possibleNames.filter((line) => getExcludedLines('heading').includes(line));
  const fileNameFragments = getFileNameFragments(origin);
  const marginFragments = getExcludedLines('page-furniture').slice(0, 5).flatMap(splitNameFragments);
  // If the essay also has a title, a name alone on a line is not the essay's subject.
  const confirmedNames = getExcludedLines('title').length > 0 ? headings : [];
  const isNotTitlePart = (fragment: string): boolean =>
    !getExcludedLines('title').some((title) => title.includes(fragment) && title !== fragment);
  const student =
    author.student ??
    name ??
    [
      confirmedNames,
      fileNameFragments,
      headings.filter((line) => !text.includes(line)),
      marginFragments.filter(isNotTitlePart),
    ]
      .map((fragments) => findNameInFragments(fragments, text))
      .find(Boolean) ??
    null;
  const submission = {
    ...origin,
    author: { ...author, student: student && sanitiseName(student) },
    nameCandidates: [...possibleNames, ...fileNameFragments, ...marginFragments],
    problems: [],
    source,
  };
  const { unreadPages } = source.document;
  const notes = excludedParts.filter(({ kind }) => kind === 'hidden');
  if (unreadPages ?? (!text && notes.length > 0)) {
    const error = unreadPages ? createUnreadPagesError(unreadPages) : createHiddenOnlyError();
    const problem = { ...toProblem(file, error), original, ...(notes.length > 0 && { notes }) };
    return { ...submission, source: undefined, problems: [problem] };
  }
  if (text && !isLink(text)) {
    const blocks = buildLayout(body, source.document.formattedParagraphs ?? [], answers !== undefined);
    const essay = { file, text, ...(answers && { answers }), excludedParts, blocks, original, marks: {} };
    return { ...submission, essay };
  }
  if (!text && origin.isReceipt) return submission;
  return { ...submission, problems: [toProblem(file, text ? createLinkOnlyError() : createEmptyError())] };
}
