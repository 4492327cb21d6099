// Turns the rows of a sheet of essays or worksheets into submissions.
import type { Author } from '../../domain/students/student.ts';
import { toFileError } from '../file-error.ts';
import type { SheetColumns } from '../sheets/columns.ts';
import { readMarkCells, type MarkColumn } from '../sheets/mark-cells.ts';
import { readAuthors } from '../sheets/read-authors.ts';
import { checkRowWidth, type Row, type Sheet } from '../sheets/sheet.ts';
import { selectLatestResponses } from './form-responses.ts';
import type { ExtractedSubmission, SubmissionBody } from './submission.ts';
import { parseTimestampColumn } from './timestamps.ts';

/** Returns undefined for a row with neither an author nor any work. */
export type RowReader = (row: Row, author: Author) => SubmissionBody | undefined;

const MONTH_NAME = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i;

/** Sortable times for a form's responses. Undefined if one does not parse or the day and month order is ambiguous. */
function parseResponseTimes(timestamps: string[]): number[] | undefined {
  if (timestamps.some((timestamp) => MONTH_NAME.test(timestamp)))
    return timestamps.map((timestamp) => Date.parse(timestamp) || 0);
  const parts = timestamps.map((timestamp) =>
    /^(\d{1,4})[./-](\d\d?)[./-](\d{1,4})[ T,]*(\d\d?)?:?(\d\d)?:?(\d\d)?\s?([ap]m)?/i.exec(timestamp),
  );
  if (!parts.every((part) => part !== null)) return undefined;
  const isDayFirst = parts.some(([, first]) => Number(first) > 12);
  const isMonthFirst = parts.some(([, , second]) => Number(second) > 12);
  const isSingleDay = new Set(parts.map((part) => part.slice(1, 4).join())).size === 1;
  if (!isDayFirst && !isMonthFirst && !isSingleDay) return undefined;
  return parts.map(([, a, b, c, hour = '0', minute = '0', second = '0', meridiem]) => {
    const [year, month, day] = (a.length === 4 ? [a, b, c] : isDayFirst ? [c, b, a] : [c, a, b]).map(Number);
    const hours = meridiem ? (Number(hour) % 12) + (/p/i.test(meridiem) ? 12 : 0) : Number(hour);
    return Date.UTC(year, month - 1, day, hours, Number(minute), Number(second));
  });
}

/** Omits summary rows. A row with a timestamp is a response, even from "Max" or with the answer "Mean". */
export function selectRespondentRows(rows: Row[], columns: SheetColumns): Row[] {
  const studentRows = new Set(columns.selectStudentRows(rows));
  return rows.filter((row) => studentRows.has(row) || /\d:\d\d/.test(columns.getCell(row.cells, 'time')));
}

export function readRows(
  file: string,
  sheet: Sheet,
  columns: SheetColumns,
  { readRow, markColumns, idScope }: { readRow: RowReader; markColumns: MarkColumn[]; idScope?: Author['idScope'] },
): ExtractedSubmission[] {
  const authors = readAuthors(sheet, columns).map((author) =>
    idScope && author.studentId ? { ...author, idScope } : author,
  );
  const submissions = sheet.rows.map((row, rowIndex): ExtractedSubmission => {
    const author = authors[rowIndex];
    try {
      checkRowWidth(sheet.header, row);
      const body = readRow(row, author);
      if (!body) return { author, nameCandidates: [], problems: [] };
      const { text, answers, excludedParts, name, possibleNames } = body;
      const { marks, problems } = readMarkCells(file, row, markColumns, author);
      const essay = { file, text, ...(answers && { answers }), excludedParts, original: null, marks };
      return { author: { ...author, student: author.student ?? name }, nameCandidates: possibleNames, essay, problems };
    } catch (error) {
      const { reason, message } = toFileError(error);
      const messageWithRow = message.startsWith('Row ') ? message : `Row ${row.line}: ${message}`;
      return { author, nameCandidates: [], problems: [{ file, cause: reason, message: messageWithRow }] };
    }
  });
  if (columns.findIndex('time') < 0) return submissions;

  // Forms append responses, so row order is the fallback when the timestamps are unusable.
  const timestamps = sheet.rows.map(({ cells }) => columns.getCell(cells, 'time'));
  const [times, localTimes] = [parseResponseTimes(timestamps), parseTimestampColumn(timestamps)];
  const responses = submissions.map((submission, rowIndex) => ({
    submission: { ...submission, ...(localTimes[rowIndex] && { timing: { submittedAt: localTimes[rowIndex] } }) },
    line: sheet.rows[rowIndex].line,
    time: times?.[rowIndex] ?? rowIndex,
  }));
  return selectLatestResponses(file, responses);
}
