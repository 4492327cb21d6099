import { normaliseTitle } from '../../domain/text/titles.ts';
import type { FileContent } from '../documents/identify.ts';
import { createEmptyError, createTooLargeError, FileError, withFileNameInErrors } from '../file-error.ts';
import { openFile } from '../files.ts';
import { LIMITS } from '../limits.ts';
import { getColumnRole, isIdentityTitle } from './columns.ts';
import { countFilledCells, readTabs } from './grid.ts';
import { findHeader } from './header.ts';
import { addTabName, describeHiddenCells, describeHiddenTabs, formatTabs } from './omissions.ts';
import { findMaximaRow } from './summary-rows.ts';
import { checkCellCount, getVisibleGrid, type Grid, type Row, type Sheet, type Tab } from './tab.ts';

export { parseNumber } from '../../domain/text/numbers.ts';
export type { Row, Sheet };

export interface ParsedSheet extends Sheet {
  /** How well the header matches the known and the expected titles. */
  score: number;
  /** The `line` of the header's first row. */
  headerLine: number;
  /** A message for what was hidden, which the caller must show. The first sheet's include the hidden tabs. */
  omissions: string[];
}

const hasCells = (grid: Grid): boolean => grid.some(countFilledCells);

/** Teachers hide names and ids in order to mark blind. Those columns are read, unless a visible one has their role. */
function revealIdentityColumns(tab: Tab, titles: string[]): Tab {
  const visibleRoles = new Set(titles.filter((_, index) => !tab.hiddenColumns.has(index)).map(getColumnRole));
  const isNeeded = (title = ''): boolean => isIdentityTitle(title) && !visibleRoles.has(getColumnRole(title));
  return { ...tab, hiddenColumns: new Set([...tab.hiddenColumns].filter((index) => !isNeeded(titles[index]))) };
}

/** A cell that is merged down several rows, such as a pair's shared mark, belongs to each of them. */
function fillMergedRows(rows: Row[], { merges }: Tab): void {
  const rowsByIndex = new Map(merges.length > 0 ? rows.map((row) => [row.line - 1, row]) : []);
  const lastRowIndex = (rows.at(-1)?.line ?? 0) - 1;
  let cellCount = 0;
  for (const { firstRow, lastRow, firstColumn: column } of merges) {
    const source = rowsByIndex.get(firstRow);
    if (!source?.cells[column]) continue;
    for (let index = firstRow + 1; index <= Math.min(lastRow, lastRowIndex); index++) {
      checkCellCount(++cellCount);
      const row = rowsByIndex.get(index);
      if (!row) continue;
      while (row.cells.length < column) row.cells.push('');
      row.cells[column] = source.cells[column];
      const exactValue = source.exactValues?.[column];
      if (exactValue !== undefined) row.exactValues = { ...row.exactValues, [column]: exactValue };
    }
  }
}

/** An id that is displayed as "202,600,410", "4107.00" or "2.03E+11" is its digits. Leading zeros stay. */
function restoreIds(header: string[], rows: Row[]): void {
  for (const index of [...header.keys()].filter((column) => isIdentityTitle(header[column]))) {
    for (const { cells, exactValues } of rows) {
      const value = exactValues?.[index];
      if (Number.isSafeInteger(value) && /\D/.test(cells[index])) cells[index] = String(value);
    }
  }
}

function parseTab(source: Tab, name: string | undefined, expectedTitles: Set<string>): ParsedSheet {
  const allTitles =
    source.hiddenColumns.size > 0
      ? findHeader(getVisibleGrid({ ...source, hiddenColumns: new Set() }), expectedTitles).titles
      : [];
  const tab = revealIdentityColumns(source, allTitles);
  const grid = getVisibleGrid(tab);
  const { titles, firstRowIndex, lastRowIndex, score } = findHeader(grid, expectedTitles);
  if (countFilledCells(titles) > LIMITS.sheetColumns)
    throw createTooLargeError(`${LIMITS.sheetColumns.toLocaleString('en')} columns`);
  const headerRows = grid.slice(firstRowIndex, lastRowIndex + 1);
  const rows = grid
    .map((cells, index): Row => ({ line: index + 1, cells, exactValues: tab.exactValues[index] }))
    .slice(lastRowIndex + 1)
    .filter(
      ({ cells }) =>
        countFilledCells(cells) > 0 &&
        !/^```$/.test(cells[0]) &&
        !headerRows.some((headerCells) => headerCells.every((title, column) => title === cells[column])),
    );
  // No separator can shift a workbook's cells, so those beyond the header are a column without a title.
  const width = tab.name ? rows.reduce((max, { cells }) => Math.max(max, cells.length), titles.length) : titles.length;
  checkCellCount(width * rows.length);
  const header = Array.from({ length: width }, (_, index) => titles[index] ?? '');
  fillMergedRows(rows, tab);
  restoreIds(header, rows);
  const omissions = describeHiddenCells(tab, allTitles).map((message) => addTabName({ name }, message));
  const maxima = findMaximaRow(
    rows.map(({ cells }) => cells),
    isIdentityTitle(header[0] ?? ''),
  );
  return { header, rows, name, maxima, score, headerLine: firstRowIndex + 1, omissions };
}

/** Every visible, non-empty sheet, in order. */
export async function readSheets(content: FileContent, expectedColumns: string[] = []): Promise<ParsedSheet[]> {
  const expectedTitles = new Set(expectedColumns.map(normaliseTitle));
  const tabs = await readTabs(content, (grid) => findHeader(grid, expectedTitles).score);
  const { visible = [], hidden = [] } = Object.groupBy(
    tabs.filter(({ grid }) => hasCells(grid)),
    (tab) => (tab.isHidden || !hasCells(getVisibleGrid(tab)) ? 'hidden' : 'visible'),
  );
  const omissions = describeHiddenTabs(hidden);
  if (visible.length === 0) throw hidden.length > 0 ? new FileError('empty', omissions[0]) : createEmptyError();
  const sheets = visible.map((tab) => parseTab(tab, visible.length > 1 ? tab.name : undefined, expectedTitles));
  sheets[0].omissions.unshift(...omissions);
  return sheets;
}

/** Adds the `omissions` of `sheets` to the message of a refusal, since what is hidden may be its cause. */
export function createSheetError(message: string, sheets: ParsedSheet[]): FileError {
  return new FileError('ambiguous', [message, ...sheets.flatMap(({ omissions }) => omissions)].join(' '));
}

/** Cells beyond the header's width indicate that an unquoted separator has shifted the rest of the row. */
export function checkRowWidth(header: string[], { line, cells }: Row): void {
  if (countFilledCells(cells.slice(header.length)) === 0) return;
  throw new FileError(
    'ambiguous',
    `Row ${line} has more cells than the header has columns. Put quotation marks around any cell that holds a comma, or save the sheet as .xlsx.`,
  );
}

/** Reads a file's best-matching sheet, with rows padded to the header's width. Its `omissions` name the others. */
export function readSheet(path: string, expectedColumns: string[] = []): Promise<ParsedSheet> {
  return withFileNameInErrors(path, async () => {
    const sheets = await readSheets(await openFile(path, 'csv'), expectedColumns);
    const [sheet, ...others] = sheets.toSorted((a, b) => b.score - a.score);
    for (const row of sheet.rows) checkRowWidth(sheet.header, row);
    const omissions = sheets.flatMap((each) => each.omissions);
    if (others.length > 0) omissions.push(`Left out: ${formatTabs(others)}. Only ${formatTabs([sheet])} was read.`);
    const rows = sheet.rows.map((row) => ({ ...row, cells: sheet.header.map((_, index) => row.cells[index] ?? '') }));
    return { ...sheet, rows, omissions };
  });
}
