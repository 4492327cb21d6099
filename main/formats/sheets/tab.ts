// One tab of a workbook, or the only table of a delimited file.
import { createTooLargeError } from '../file-error.ts';
import { LIMITS } from '../limits.ts';

/** Cell text by row and column, blank rows included. Rows may differ in length. */
export type Grid = string[][];

/** Zero-based and inclusive. The text of a merged range is in its first cell. */
export interface CellRange {
  firstRow: number;
  lastRow: number;
  firstColumn: number;
  lastColumn: number;
}

export interface Tab {
  /** Empty for delimited text. */
  name: string;
  /** The cells as displayed, those of hidden rows and columns included. */
  grid: Grid;
  /**
   * By row and column index, the value of each decimal whose display may be rounded or grouped: a number, or for a
   * percentage its unrounded text, such as "87.5%".
   */
  exactValues: (Record<number, number | string> | undefined)[];
  merges: CellRange[];
  isHidden: boolean;
  hiddenRows: Set<number>;
  hiddenColumns: Set<number>;
}

export interface Row {
  /** The row's number as a spreadsheet shows it, from 1. */
  line: number;
  cells: string[];
  /** See `Tab.exactValues`. */
  exactValues?: Tab['exactValues'][number];
}

/** A tab whose header has been found. */
export interface Sheet {
  header: string[];
  rows: Row[];
  /** The tab's name, if its workbook has other tabs to read. */
  name?: string;
  /** The cells of a row that says what each column is out of. */
  maxima?: string[];
}

export function createTab(name: string, grid: Grid): Tab {
  return { name, grid, exactValues: [], merges: [], isHidden: false, hiddenRows: new Set(), hiddenColumns: new Set() };
}

/** The grid of `tab` with the cells of its hidden rows and columns blank. */
export function getVisibleGrid({ grid, hiddenRows, hiddenColumns }: Tab): Grid {
  if (hiddenRows.size + hiddenColumns.size === 0) return grid;
  return grid.map((cells, rowIndex) =>
    cells.map((cell, columnIndex) => (hiddenRows.has(rowIndex) || hiddenColumns.has(columnIndex) ? '' : cell)),
  );
}

/** Removes the two escapes that stop a spreadsheet from reinterpreting text: `="…"` and a leading apostrophe. */
export function unescapeCell(raw: string): string {
  return raw
    .trim()
    .replace(/^="([^"]*)"$/, '$1')
    .replace(/^'(?=[=+\-@\t\r\n])/, '')
    .trim();
}

export function checkCellCount(count: number): void {
  if (count > LIMITS.sheetCells) throw createTooLargeError(`${LIMITS.sheetCells.toLocaleString('en')} cells`);
}
