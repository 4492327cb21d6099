// Rereads the documents of an import in the light of the template that they share.
import { findQuestionIndex } from '../../../domain/assignments/answers.ts';
import { FileError, toProblem } from '../../file-error.ts';
import { createNotice } from '../../sheets/omissions.ts';
import { findBody } from '../essay-body.ts';
import { createFileSubmission } from '../file-essay.ts';
import { isMetadataLine } from '../metadata-lines.ts';
import { checkQuestionCount, disambiguateTitles, formatOmission } from '../question-columns.ts';
import { isAnswerLabel, measureNumbering } from '../question-wording.ts';
import type { SheetReview } from '../sheet-essays.ts';
import {
  createProblemSubmission,
  type DocumentSource,
  type ExtractedSubmission,
  type SubmissionBody,
} from '../submission.ts';
import { readDocumentWorksheets, type TemplateQuestion } from './document-worksheets.ts';
import { findTemplateLines } from './essay-template.ts';
import { findTemplateQuestions } from './find-questions.ts';
import { getLineKey, KeyCounts, listLines, listWorksheetLines, toParagraphs, type Line } from './lines.ts';
import { matchQuestion, tokenise } from './match-question.ts';

/** The `SheetLayout.key` of the documents' questions. No file has a slash in its name. */
const TEMPLATE_KEY = '/template';

type DocumentSubmission = ExtractedSubmission & { source: DocumentSource };

const hasDocument = (submission: ExtractedSubmission): submission is DocumentSubmission =>
  submission.source !== undefined && submission.essay !== undefined;

/** One of each set of documents with the same text, so that a copy is no evidence of a template. */
const selectDistinct = (documents: Line[][]): Line[][] => [
  ...new Map(documents.map((lines) => [lines.map(({ key }) => key).join(''), lines])).values(),
];

const countLineKeys = (documents: Line[][]): KeyCounts =>
  new KeyCounts(documents.map((lines) => lines.map(({ key }) => key)));

function replaceBody({ essay: _, ...submission }: DocumentSubmission, body: SubmissionBody): ExtractedSubmission {
  const replacement = createFileSubmission(submission.source, body);
  return { ...submission, ...replacement, problems: [...submission.problems, ...replacement.problems] };
}

function removeEssayTemplate(submissions: DocumentSubmission[], storedKeys: Set<string>): ExtractedSubmission[] {
  const documents = submissions.map(({ source }) => listLines(source.document));
  const counts = countLineKeys(selectDistinct(documents));
  return submissions.map((submission, index) => {
    const lines = documents[index];
    const template = findTemplateLines(lines, counts);
    // The heading's own lines stay, because they help to find the author.
    const excludedTexts = new Set(submission.essay!.excludedParts.map(({ text }) => text));
    const isRemoved = (line: Line): boolean =>
      (template.has(line) || storedKeys.has(line.key)) && !excludedTexts.has(line.text) && !isMetadataLine(line.text);
    const removed = lines.filter(isRemoved);
    if (removed.length === 0) return submission;
    const body = findBody({
      ...submission.source.document,
      paragraphs: toParagraphs(lines.filter((line) => !isRemoved(line))),
    });
    body.excludedParts.push({ kind: 'template', text: removed.map(({ text }) => text).join('\n') });
    return replaceBody(submission, body);
  });
}

/** Gives each of `expectedTitles` to the one of `wordings` that it names, and inserts those that name none. */
function bindQuestions(wordings: string[], expectedTitles: string[]): TemplateQuestion[] {
  const titles = disambiguateTitles(wordings);
  const found: TemplateQuestion[] = wordings.map((wording) => ({ wording }));
  const questions = [...found];
  const hasNumbers = wordings.some(measureNumbering);
  let position = 0;
  const indexes = expectedTitles.map((title) => findQuestionIndex(titles, title));
  for (const [expectedIndex, title] of expectedTitles.entries()) {
    const isFree = (index: number): boolean => !indexes.includes(index) && found[index].title === undefined;
    // Word's automatic numbers are not in the text, so "Q2" is the second question.
    const isSame = (wording: string, index: number): boolean =>
      isAnswerLabel(title)
        ? !hasNumbers && index + 1 === Number(/\d+/.exec(title)![0])
        : matchQuestion(tokenise(title), tokenise(wording)) !== undefined;
    const index = indexes[expectedIndex];
    const match =
      found[index] ?? found.find(({ wording }, foundIndex) => isFree(foundIndex) && isSame(wording, foundIndex));
    if (match && match.title === undefined) {
      match.title = titles[index] ?? title;
      position = questions.indexOf(match) + 1;
    } else questions.splice(position++, 0, { wording: title.replace(/ \(\d+\)$/, ''), title });
  }
  return questions;
}

/** Undefined if the documents are essays. */
function chooseQuestions(
  documents: Line[][],
  counts: KeyCounts,
  { expected, choices, layouts }: SheetReview,
): TemplateQuestion[] | undefined {
  const chosenIndexes = choices[TEMPLATE_KEY]?.questions;
  const { titles: wordings, isWorksheet } = findTemplateQuestions(documents, counts);
  if (expected.questions.length > 0) return bindQuestions(wordings, expected.questions);
  if (!isWorksheet && wordings.length < 2) return undefined;
  const titles = disambiguateTitles(wordings);
  const indexes = new Set(chosenIndexes ?? (isWorksheet ? titles.keys() : []));
  const questions = wordings.map((wording, index) => ({
    wording,
    title: indexes.has(index) ? titles[index] : undefined,
  }));
  layouts.push({
    key: TEMPLATE_KEY,
    isTemplate: true,
    allowsQuestions: true,
    header: titles,
    columns: { essay: -1, name: -1, id: -1 },
    questions: [...indexes],
  });
  return questions.some(({ title }) => title !== undefined) ? questions : undefined;
}

function rereadDocuments(submissions: DocumentSubmission[], review: SheetReview): ExtractedSubmission[] {
  const { expected } = review;
  const storedKeys = new Set(expected.templateLines?.map(getLineKey).filter(Boolean));
  if (expected.hasEssays && expected.questions.length === 0) return removeEssayTemplate(submissions, storedKeys);
  const documents = submissions.map(({ source: { document } }) => ({ document, lines: listWorksheetLines(document) }));
  const distinct = selectDistinct(documents.map(({ lines }) => lines));
  const counts = countLineKeys(distinct);
  const questions = chooseQuestions(distinct, counts, review);
  if (!questions) return removeEssayTemplate(submissions, storedKeys);

  const titles = questions.flatMap(({ title }) => title ?? []);
  checkQuestionCount(titles.length);
  const mayHaveOtherQuestions = expected.questions.length > 0 && distinct.length < 3;
  const worksheets = readDocumentWorksheets(documents, { questions, counts, storedKeys, mayHaveOtherQuestions });
  const omittedTitles = questions.flatMap(({ wording, title }) => (title ? [] : wording));
  if (expected.questions.length > 0 && omittedTitles.length > 0)
    review.notices.push(createNotice(submissions[0].source.file, formatOmission(omittedTitles)));
  return submissions.map((submission, index) => {
    const { body, warnings = [] } = worksheets[index] ?? {};
    review.notices.push(...warnings.map((message) => createNotice(submission.source.file, message)));
    return body ? replaceBody(submission, body) : submission;
  });
}

/** Turns the documents into worksheets if they have questions, and otherwise removes the teacher's text from them. */
export function applyTemplate(submissions: ExtractedSubmission[], review: SheetReview): ExtractedSubmission[] {
  const withDocuments = submissions.filter(hasDocument);
  if (withDocuments.length === 0) return submissions;
  const { file } = withDocuments[0].source;
  try {
    const documents = rereadDocuments(withDocuments, review);
    const replacements = new Map<ExtractedSubmission, ExtractedSubmission>(
      withDocuments.map((submission, index) => [submission, documents[index]]),
    );
    return submissions.map((submission) => replacements.get(submission) ?? submission);
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    return [
      ...submissions.filter((submission) => !hasDocument(submission)),
      createProblemSubmission(toProblem(file, error)),
    ];
  }
}
