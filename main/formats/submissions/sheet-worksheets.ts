// Reads a sheet with a column for each question.
import { composeWorksheet } from '../../domain/assignments/answers.ts';
import type { ExpectedWork, SheetChoice } from '../../domain/submissions/extraction.ts';
import { formatTitles } from '../../domain/text/lists.ts';
import { checkTextLength, joinParagraphs } from '../documents/paragraphs.ts';
import { splitLinesAsParagraphs } from '../documents/plain-text.ts';
import { FileError } from '../file-error.ts';
import type { SheetColumns } from '../sheets/columns.ts';
import type { Sheet } from '../sheets/sheet.ts';
import {
  checkQuestionCount,
  disambiguateTitles,
  formatOmission,
  listAnswerColumns,
  matchQuestionColumns,
  proposeQuestionIndexes,
  type QuestionColumn,
} from './question-columns.ts';
import type { ReportLayout } from './quiz-reports.ts';
import type { RowReader } from './sheet-rows.ts';

export interface QuestionSelection {
  /** In the sheet's order. Empty if the sheet is not a worksheet. */
  questions: QuestionColumn[];
  /** Names the other columns that look like answers. */
  omissionMessage?: string;
}

interface SheetContext {
  /** Its header is as in the file. */
  sheet: Sheet;
  report: ReportLayout;
  columns: SheetColumns;
  choice: SheetChoice;
  expected: ExpectedWork;
  criterionNames: string[];
}

function createMissingQuestionsError(missing: QuestionColumn[], titles: string[]): FileError {
  const names = formatTitles(missing.map(({ question }) => question));
  return new FileError(
    'ambiguous',
    `The sheet has no column for the ${missing.length === 1 ? 'question' : 'questions'} ${names}. Its columns are ${formatTitles(titles.filter(Boolean))}. Give each question's column the title that the assignment has for it. In the window, you can instead choose “A worksheet” and tick the column.`,
  );
}

/** The questions are the expected ones, else the teacher's choice, else those that the sheet's contents suggest. */
export function selectQuestions({
  sheet,
  report,
  columns,
  choice,
  expected,
  criterionNames,
}: SheetContext): QuestionSelection {
  const titles = disambiguateTitles(report.header);
  const answerColumns = listAnswerColumns(
    { ...sheet, header: report.header },
    columns,
    criterionNames,
    report.answerIndexes,
  );
  const chosenIndexes = choice.questions?.filter((index) => index < titles.length).sort((a, b) => a - b);
  if (expected.questions.length === 0) {
    const isEssaySheet = expected.hasEssays || choice.essay !== undefined;
    const indexes = chosenIndexes ?? (isEssaySheet ? [] : proposeQuestionIndexes(answerColumns, columns));
    const getTitle = (index: number): string => titles[index] || sheet.header[index] || `Column ${index + 1}`;
    return { questions: indexes.map((index) => ({ index, question: getTitle(index) })) };
  }

  checkQuestionCount(expected.questions.length);
  const rawTitles = sheet.header.map((title, index) => (titles[index] ? title : ''));
  const matches = matchQuestionColumns(expected.questions, titles, rawTitles);
  const missing = matches.filter(({ index }) => index < 0);
  const isUnmatched = (index: number): boolean => !matches.some((match) => match.index === index);
  // The teacher's ticks stand for the questions whose titles differ, in order.
  const substitutes = chosenIndexes?.filter(isUnmatched) ?? [];
  if (substitutes.length === missing.length)
    missing.forEach((match, position) => (match.index = substitutes[position]));
  else if (missing.length === matches.length && answerColumns.length === 0) return { questions: [] };
  else if (missing.length > 0) throw createMissingQuestionsError(missing, titles);
  const omitted = answerColumns.filter(({ index }) => isUnmatched(index)).map(({ index }) => titles[index]);
  return {
    questions: matches.sort((a, b) => a.index - b.index),
    ...(omitted.length > 0 && {
      omissionMessage: formatOmission(omitted),
    }),
  };
}

export function createWorksheetReader(questions: QuestionColumn[]): RowReader {
  checkQuestionCount(questions.length);
  return ({ cells }, author) => {
    const entries = questions.map(({ index, question }) => ({
      question,
      text: joinParagraphs(splitLinesAsParagraphs(cells[index] ?? '').paragraphs),
    }));
    if (!author.student && !author.studentId && entries.every(({ text }) => !text)) return undefined;
    const worksheet = composeWorksheet(entries);
    checkTextLength(worksheet.text);
    return { ...worksheet, excludedParts: [], name: null, possibleNames: [] };
  };
}
