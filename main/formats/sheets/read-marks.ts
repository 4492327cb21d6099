import { basename } from 'node:path';
import type { MarkSheet } from '../../domain/grades/mark-import.ts';
import { checkColumnScale } from '../../domain/grades/mark-text.ts';
import type { Criterion } from '../../domain/rubrics/rubric.ts';
import { isRoundedId } from '../../domain/students/names.ts';
import type { Problem } from '../../domain/submissions/extraction.ts';
import { formatLimitedList } from '../../domain/text/lists.ts';
import { normaliseText } from '../../domain/text/normalise.ts';
import { FileError, toProblem, withFileNameInErrors } from '../file-error.ts';
import { openFile } from '../files.ts';
import { isIdentityTitle, SheetColumns } from './columns.ts';
import { findCriterionColumns, type CriterionColumns } from './criterion-columns.ts';
import {
  createMarkColumn,
  hasModelScore,
  hasUnverifiableScore,
  readMarkCells,
  readModelScore,
  type MarkColumn,
} from './mark-cells.ts';
import { describeUnreadableLayout, identifiesEssays, titleNameColumn } from './mark-layouts.ts';
import { addTabName, createNotice, findUnusedColumns, formatColumns, formatTabs } from './omissions.ts';
import { readAuthors } from './read-authors.ts';
import { checkRowWidth, createSheetError, parseNumber, readSheets, type Row, type Sheet } from './sheet.ts';

/** Splits `sheet` at each further header, since a second class's table may have its columns in another order. */
function splitTables(sheet: Sheet): Sheet[] {
  const tables = [{ ...sheet, rows: [] as Row[] }];
  const titles = new Set(sheet.header.filter(Boolean));
  for (const row of sheet.rows) {
    const repeatedTitles = row.cells.filter((cell) => titles.has(cell));
    if (repeatedTitles.length > 1 && repeatedTitles.some(isIdentityTitle))
      tables.push({ ...sheet, header: row.cells.map(normaliseText), rows: [], maxima: undefined });
    else tables.at(-1)!.rows.push(row);
  }
  return tables;
}

function readRows(file: string, sheet: Sheet, markColumns: MarkColumn[]): Pick<MarkSheet, 'rows' | 'problems'> {
  const { header, rows } = sheet;
  const result: Pick<MarkSheet, 'rows' | 'problems'> = { rows: [], problems: [] };
  const columns = new SheetColumns(header, rows[0]?.cells);
  const authors = new Map(readAuthors(sheet, columns).map((author, index) => [rows[index], author]));
  for (const row of columns.selectStudentRows(rows)) {
    try {
      checkRowWidth(header, row);
      const author = authors.get(row)!;
      const essayFile = columns.getCell(row.cells, 'file') || null;
      const { marks, problems } = readMarkCells(file, row, markColumns, author);
      if (author.student ?? author.studentId ?? essayFile) {
        const wasExposed = hasModelScore(row.cells, markColumns) || undefined;
        result.rows.push({ ...author, file: essayFile, line: row.line, marks, wasExposed });
        result.problems.push(...problems);
      } else if (Object.keys(marks).length + problems.length > 0) {
        const id = row.cells[columns.idIndex] ?? '';
        throw new FileError(
          'ambiguous',
          isRoundedId(id)
            ? `Row ${row.line}: a spreadsheet has rounded the id to ${id}, so its marks were left out. Add a Student column, or the ids again in a column formatted as text.`
            : `Row ${row.line} has marks but no name, id or file. Add one to import them.`,
        );
      }
    } catch (error) {
      result.problems.push(toProblem(file, error));
    }
  }
  for (const { name, title, criterion } of markColumns) {
    const values = result.rows.flatMap(({ marks }) => (Object.hasOwn(marks, name) ? marks[name] : []));
    const message = values.length > 0 && checkColumnScale(title, values, criterion!);
    if (!message) continue;
    result.problems.push({ file, cause: 'invalid-mark', message });
    for (const { marks } of result.rows) delete marks[name];
  }
  return result;
}

/** Totals and details such as the period are never marks, and the rest of a Second Reader export is its own. */
function describeUnusedColumns(
  sheet: Sheet,
  { columns, answerIndexes }: CriterionColumns,
  criteria: Criterion[],
): string[] {
  if (columns.some(({ scorerColumnIndex }) => scorerColumnIndex >= 0)) return [];
  const { roles } = new SheetColumns(sheet.header, sheet.rows[0]?.cells);
  const usedIndexes = new Set([...columns.map(({ columnIndex }) => columnIndex), ...answerIndexes]);
  const unused = findUnusedColumns(
    sheet,
    (index) =>
      !usedIndexes.has(index) && (sheet.header[index] === '' || [undefined, 'essay', 'remark'].includes(roles[index])),
  );
  const missing = criteria.filter((criterion) => columns.every((column) => column.criterion !== criterion));
  const hint =
    missing.length > 0 ? ` No column has marks for ${formatLimitedList(missing.map(({ name }) => name))}.` : '';
  return [
    ...(unused.length > 0 ? [`Left out, as no criterion's marks: ${formatColumns(sheet.header, unused)}.${hint}`] : []),
    ...(answerIndexes.length > 0 ? [describeAnswerColumns(sheet, answerIndexes)] : []),
  ];
}

const describeAnswerColumns = ({ header }: Sheet, indexes: number[]): string =>
  `Left out, as the students' answers: ${formatColumns(header, indexes)}. Put the marks in a sheet of their own, or under each criterion's name and "score".`;

/** Reports the changes to a Second Reader export that cannot be taken as marks. */
function listIgnoredEdits(file: string, sheet: Sheet, markColumns: MarkColumn[]): Problem[] {
  const { header, rows } = sheet;
  const messages: string[] = [];
  const unverifiableCount = rows.filter(({ cells }) => hasUnverifiableScore(cells, markColumns)).length;
  if (unverifiableCount > 0) {
    messages.push(
      `Rows with scores labelled "model", which were not taken as your marks: ${unverifiableCount}. If you changed one, type "teacher" in the cell beside it.`,
    );
  }
  const totalIndex = header.lastIndexOf('Total');
  if (totalIndex >= 0 && markColumns.every(({ columnIndex }) => columnIndex !== totalIndex)) {
    const totalColumn = createMarkColumn(sheet, totalIndex);
    for (const { line, cells } of rows) {
      const isChanged = (column: MarkColumn): boolean =>
        ![undefined, parseNumber(cells[column.columnIndex] ?? '')].includes(readModelScore(cells, column));
      if (!cells[totalIndex] || !isChanged(totalColumn) || markColumns.some(isChanged)) continue;
      messages.push(
        `Row ${line}: the Total "${cells[totalIndex].slice(0, 40)}" was left out. Change the criteria's scores instead.`,
      );
    }
  }
  return messages.map((message) => ({ file, cause: 'ambiguous', message }));
}

function listColumns({ header }: Sheet): string {
  const titles = header.filter(Boolean).slice(0, 30);
  return `The columns are: ${titles.map((title) => title.slice(0, 40)).join(', ')}.`;
}

/**
 * Reads a sheet with one column per criterion, whose names key the marks. `answerFiles` are the names of the files
 * that the assignment's work came from.
 */
export function readMarks(path: string, criteria: Criterion[], answerFiles: string[] = []): Promise<MarkSheet> {
  return withFileNameInErrors(path, async () => {
    const file = basename(path);
    const names = criteria.map(({ name }) => name);
    const expectedTitles = [...names, ...criteria.flatMap(({ question }) => question || [])];
    const sheets = await readSheets(await openFile(path, 'csv'), expectedTitles);
    const tables = sheets
      .flatMap(splitTables)
      .map((sheet) => titleNameColumn(sheet, names))
      .map((sheet) => ({ sheet, ...findCriterionColumns(sheet, criteria, answerFiles.includes(file)) }));
    const layoutError = tables.some(({ sheet, columns }) => columns.length > 0 && identifiesEssays(sheet))
      ? undefined
      : sheets.map((sheet) => describeUnreadableLayout(sheet, names)).find(Boolean);
    if (layoutError) throw createSheetError(layoutError, sheets);
    const markedTables = tables.filter(({ columns }) => columns.length > 0);
    if (markedTables.length === 0) {
      const answerTable = tables.find(({ answerIndexes }) => answerIndexes.length > 0);
      const message = answerTable
        ? describeAnswerColumns(answerTable.sheet, answerTable.answerIndexes)
        : `No column is titled with a criterion (${names.join(', ')}). ${listColumns(sheets[0])}`;
      throw createSheetError(message, sheets);
    }
    const usableTables = new Set(markedTables.filter(({ sheet }) => identifiesEssays(sheet)));
    if (usableTables.size === 0) {
      const message = 'No column identifies the student. Title one Student, Student ID or File.';
      throw createSheetError(`${message} ${listColumns(markedTables[0].sheet)}`, sheets);
    }
    const messages = sheets.flatMap(({ omissions }) => omissions);
    const results = tables.flatMap((table) => {
      const { sheet, columns } = table;
      if (!usableTables.has(table)) {
        const part = sheet.name ? formatTabs([sheet]) : `the table at row ${sheet.rows[0]?.line ?? 1}`;
        messages.push(
          `Left out: ${part}, which has no column of ${columns.length > 0 ? 'students' : "a criterion's marks"}.`,
        );
        return [];
      }
      messages.push(...describeUnusedColumns(sheet, table, criteria).map((message) => addTabName(sheet, message)));
      const { rows, problems } = readRows(file, sheet, columns);
      const allProblems = [...problems, ...listIgnoredEdits(file, sheet, columns)];
      return { rows, problems: allProblems.map((each) => ({ ...each, message: addTabName(sheet, each.message) })) };
    });
    const [rows, problems] = [results.flatMap((each) => each.rows), results.flatMap((each) => each.problems)];
    if (rows.length + problems.length === 0)
      problems.push({ file, cause: 'empty', message: 'No student is listed under the header.' });
    return { rows, problems, notices: [...new Set(messages)].map((message) => createNotice(file, message)) };
  });
}
