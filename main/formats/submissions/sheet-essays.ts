import type { Criterion } from '../../domain/rubrics/rubric.ts';
import type {
  ExpectedWork,
  ListedAuthor,
  Problem,
  SheetChoice,
  SheetLayout,
} from '../../domain/submissions/extraction.ts';
import { countWords } from '../../domain/text/normalise.ts';
import { normaliseTitle } from '../../domain/text/titles.ts';
import type { FileContent } from '../documents/identify.ts';
import { isLink } from '../documents/paragraphs.ts';
import { splitLinesAsParagraphs } from '../documents/plain-text.ts';
import { createLinkOnlyError, FileError, toProblem } from '../file-error.ts';
import { applyColumnChoice, SheetColumns } from '../sheets/columns.ts';
import { findMarkColumnsBesideWork } from '../sheets/criterion-columns.ts';
import { addTabName, createNotice, formatTabs } from '../sheets/omissions.ts';
import { readAuthors } from '../sheets/read-authors.ts';
import { createSheetError, parseNumber, readSheets, type Row, type Sheet } from '../sheets/sheet.ts';
import { findBody } from './essay-body.ts';
import { parseReportLayout } from './quiz-reports.ts';
import { describeUnusedCells } from './sheet-notices.ts';
import { readRows, selectRespondentRows, type RowReader } from './sheet-rows.ts';
import { createWorksheetReader, selectQuestions, type QuestionSelection } from './sheet-worksheets.ts';
import { createProblemSubmission, type ExtractedSubmission } from './submission.ts';
import { readMoodleTimings } from './timestamps.ts';

export interface SheetExtraction {
  submissions: ExtractedSubmission[];
  roster: ListedAuthor[];
}

export interface SheetReview {
  /** The teacher's corrections, by `SheetLayout.key`. */
  choices: Record<string, SheetChoice | undefined>;
  /** Updated with the questions of the first worksheet that is read. */
  expected: ExpectedWork;
  /** Output parameter: collects each sheet's layout, even if the sheet is then rejected as ambiguous. */
  layouts: SheetLayout[];
  /** The rubric's criteria, by which marks such as "3/4" or "Proficient" are read. */
  markCriteria: Criterion[];
  /** Output parameter: see `Extraction.notices`. */
  notices: Problem[];
}

/** The minimum mean word count for a column without an essay title to be treated as essays. */
const MIN_ESSAY_WORDS = 25;

const getColumnValues = (rows: Row[], index: number): string[] =>
  rows.map(({ cells }) => cells[index] ?? '').filter(Boolean);
const isNumber = (cell: string): boolean => parseNumber(cell) !== undefined;

function findEssayColumn({ header, rows }: Sheet, columns: SheetColumns): number | undefined {
  const candidates = header.flatMap((title, index) => {
    const role = columns.roles[index];
    const values = getColumnValues(rows, index);
    const total = values.reduce((sum, cell) => sum + countWords(cell), 0);
    const hasEssayTitle = role === 'essay' || (!role && /\bessay\b/i.test(title));
    // In a gradebook, "Essay 1" holds marks or a status.
    const isExactMatch =
      role === 'essay' && !/\d/.test(title) && values.filter(isNumber).length * 2 <= values.length && !columns.lms;
    const hasLongText = total >= values.length * (hasEssayTitle ? 8 : MIN_ESSAY_WORDS) && total > 0;
    const hasOnlyLinks = hasEssayTitle && values.length > 0 && values.every(isLink);
    // A prompt or source repeated on every row is not the students' work.
    const isRepeated = !hasEssayTitle && values.length > 1 && new Set(values).size === 1;
    const isEligible = !role || role === 'essay' || title === '';
    const weight = role === 'essay' && hasLongText ? 100 : hasEssayTitle ? 3 : 1;
    return isEligible && !isRepeated && (isExactMatch || hasLongText || hasOnlyLinks)
      ? [{ index, title, likelihood: total * weight }]
      : [];
  });
  const [best, second] = candidates.sort((a, b) => b.likelihood - a.likelihood);
  if (second && second.likelihood * 2 > best.likelihood) {
    throw new FileError(
      'ambiguous',
      `Both "${best.title}" and "${second.title}" could hold the essays. Title the right one Essay, and rename or remove the other.`,
    );
  }
  return best?.index;
}

/** Without a header, the first student's row would be parsed as the header and lost. */
function checkHasHeader(essayTitle: string, columns: SheetColumns): void {
  const isQuestion = /essay|\?$/i.test(essayTitle.slice(-80)) && countWords(essayTitle) <= MIN_ESSAY_WORDS;
  if (columns.identifiesStudents || columns.findIndex('time') >= 0 || isQuestion || countWords(essayTitle) < 8) return;
  throw new FileError('ambiguous', 'The sheet has no header row. Add one, with titles such as Student and Essay.');
}

function findNumericMarkIndexes({ header, rows }: Sheet, columns: SheetColumns, essayIndex: number): number[] {
  const numericIndices = header.flatMap((_, index) => {
    const values = getColumnValues(rows, index);
    const numberCount = values.filter(isNumber).length;
    // Apart from the essay column, a numeric column titled Writing or Response is a criterion.
    const isEligible = index !== essayIndex && (columns.roles[index] ?? 'essay') === 'essay';
    return isEligible && numberCount > 0 && numberCount * 3 >= values.length ? [index] : [];
  });
  // A form's own questions ("Which period are you in?") are answered by the student.
  const marks = numericIndices.filter((index) => !/\?|\b(?:period|your)\b/i.test(header[index]));
  const isTotalColumn = (index: number): boolean =>
    marks.length > 2 &&
    /^(?:overall|final)?(?:score|points|grade|mark|overall)$/.test(normaliseTitle(header[index])) &&
    rows.every(({ cells }) => {
      const sum = marks.reduce((total, other) => total + (parseNumber(cells[other] ?? '') ?? 0), 0);
      return Math.abs(sum - 2 * (parseNumber(cells[index] ?? '') ?? sum / 2)) < 1e-6;
    });
  return marks.filter((index) => !isTotalColumn(index));
}

function createEssayReader(index: number): RowReader {
  return ({ cells }, author) => {
    const body = findBody(splitLinesAsParagraphs(cells[index] ?? ''));
    if (isLink(body.text)) throw createLinkOnlyError();
    if (!author.student && !author.studentId && !cells[index]) return undefined;
    if (!body.text) throw new FileError('empty', 'The essay cell has no essay. Ask the student for it.');
    return body;
  };
}

/** Reads the worksheet's copy of Moodle online text, as a fallback for when the submissions zip is absent. */
async function readOnlineText(
  file: string,
  { header, rows }: Sheet,
  columns: SheetColumns,
): Promise<ExtractedSubmission[]> {
  const { readHtml } = await import('../documents/html.ts');
  const index = header.findIndex((title) => normaliseTitle(title) === 'onlinetext');
  return rows.flatMap(({ cells }) => {
    // Moodle strips the tags, and leaves three spaces for a paragraph break.
    const { text, excludedParts } = findBody(readHtml((cells[index] ?? '').replace(/ {3,}/g, '<p>')));
    const author = columns.readAuthor(cells);
    const essay = { file, text, excludedParts, original: null, marks: {} };
    return text
      ? [{ author, nameCandidates: [], essay, problems: [], group: `moodle ${author.studentId}`, attempt: -1 }]
      : [];
  });
}

/** Undefined if the sheet has neither students nor their work. */
async function readTab(
  file: string,
  key: string,
  tab: Sheet,
  review: SheetReview,
): Promise<SheetExtraction | undefined> {
  const choice = review.choices[key] ?? {};
  const { questions: _, ...roleChoice } = choice;
  const report = parseReportLayout(tab);
  const detectColumns = (titles: string[]): SheetColumns =>
    new SheetColumns(applyColumnChoice(titles, roleChoice), tab.rows[0]?.cells);
  const detected = detectColumns(report.header);
  const layout: SheetLayout = {
    key,
    allowsQuestions: !review.expected.hasEssays,
    header: tab.header,
    columns: { essay: -1, name: detected.nameIndex, id: detected.idIndex },
    questions: choice.questions ?? [],
  };
  if (!detected.lms) review.layouts.push(layout);
  const { questions, omissionMessage }: QuestionSelection = detected.lms
    ? { questions: [] }
    : selectQuestions({
        sheet: tab,
        report,
        columns: detected,
        choice,
        expected: review.expected,
        criterionNames: review.markCriteria.map(({ name }) => name),
      });
  layout.questions = questions.map(({ index }) => index);

  // An answer is never a name, a section or a mark, whatever its question's title.
  const questionIndexes = new Set(layout.questions);
  const titles = report.header.map((title, index) => (questionIndexes.has(index) ? '' : title));
  const columns = detectColumns(titles);
  const sheet = {
    header: applyColumnChoice(titles, roleChoice),
    rows: selectRespondentRows(tab.rows, columns),
    maxima: tab.maxima,
  };
  const reportUnusedCells = (usedIndexes: number[]): void => {
    const messages = describeUnusedCells({ ...sheet, header: tab.header }, columns, usedIndexes);
    review.notices.push(...messages.map((message) => createNotice(file, addTabName(tab, message))));
  };
  const readSubmissions = (readRow: RowReader, essayIndex: number): ExtractedSubmission[] => {
    const markColumns = findMarkColumnsBesideWork(
      { ...sheet, header: sheet.header.map((title, index) => (index === essayIndex ? '' : title)) },
      findNumericMarkIndexes(sheet, columns, essayIndex),
      review.markCriteria,
    );
    // A quiz report's layout blanks the titles of its own columns, such as each question's points.
    const reportIndexes = [...titles.keys()].filter((index) => titles[index] === '' && tab.header[index] !== '');
    const markIndexes = markColumns.flatMap(({ columnIndex, scorerColumnIndex }) => [columnIndex, scorerColumnIndex]);
    if (!omissionMessage) reportUnusedCells([essayIndex, ...questionIndexes, ...reportIndexes, ...markIndexes]);
    return readRows(file, sheet, columns, { readRow, markColumns, idScope: report.idScope });
  };
  if (questions.length > 0) {
    checkHasHeader(questions[0].question, columns);
    const submissions = readSubmissions(createWorksheetReader(questions), -1);
    // Every later sheet or file of the import must have the same questions.
    review.expected = { ...review.expected, questions: questions.map(({ question }) => question) };
    if (omissionMessage) review.notices.push(createNotice(file, omissionMessage));
    return { submissions, roster: [] };
  }

  const mayHaveEssays = columns.lms !== 'moodle' && review.expected.questions.length === 0;
  const index = mayHaveEssays ? (choice.essay ?? findEssayColumn(sheet, columns) ?? -1) : -1;
  layout.columns.essay = index;
  if (index >= 0) {
    checkHasHeader(sheet.header[index], columns);
    return { submissions: readSubmissions(createEssayReader(index), index), roster: [] };
  }
  if (!columns.identifiesStudents) return undefined;
  reportUnusedCells([]);
  const timings = columns.lms === 'moodle' ? readMoodleTimings(sheet) : [];
  return {
    submissions: columns.lms === 'moodle' ? await readOnlineText(file, sheet, columns) : [],
    roster: readAuthors(sheet, columns)
      .map((author, index) => ({ ...author, ...(timings[index] && { timing: timings[index] }) }))
      .filter((row) => row.student ?? row.studentId),
  };
}

/** A sheet with an essay column or question columns yields submissions; one that only lists students, a roster. */
export async function readSheetInput(
  file: string,
  content: FileContent,
  review: SheetReview,
): Promise<SheetExtraction> {
  const results: SheetExtraction[] = [];
  const tabs = await readSheets(content, review.expected.questions);
  const unusedTabs: Sheet[] = [];
  for (const [tabIndex, tab] of tabs.entries()) {
    const key = tabIndex === 0 ? file : `${file}, tab ${tabIndex + 1}`;
    try {
      const result = await readTab(file, key, tab, review);
      if (result) results.push(result);
      else unusedTabs.push(tab);
    } catch (error) {
      results.push({ submissions: [createProblemSubmission(toProblem(key, error))], roster: [] });
    }
  }
  const [submissions, roster] = [
    results.flatMap((result) => result.submissions),
    results.flatMap((result) => result.roster),
  ];
  if (results.length === 0) {
    throw createSheetError('The sheet has no column of essays or of students. Title them Essay and Student.', tabs);
  }
  const messages = tabs.flatMap(({ omissions }) => omissions);
  if (unusedTabs.length > 0)
    messages.push(`Left out: ${formatTabs(unusedTabs)}, with no column of essays or students.`);
  review.notices.push(...messages.map((message) => createNotice(file, message)));
  if (submissions.length + roster.length === 0)
    throw new FileError('empty', 'The sheet has a header and no rows under it.');
  return { submissions, roster };
}
