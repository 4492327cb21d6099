// The wording for what a sheet holds and an import does not use.
import type { Problem } from '../../domain/submissions/extraction.ts';
import { formatLimitedList, formatTitles, quoteTitle } from '../../domain/text/lists.ts';
import type { Sheet, Tab } from './tab.ts';

export const createNotice = (file: string, message: string): Problem => ({ file, cause: 'left-out', message });

function getColumnLetters(index: number): string {
  return (index >= 26 ? getColumnLetters(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}

/** Such as `the columns "Effort" and F`: a column without a title goes by its letter. */
export function formatColumns(header: string[], indexes: number[]): string {
  const names = indexes.map((index) => (header[index] ? quoteTitle(header[index]) : getColumnLetters(index)));
  return `the column${names.length > 1 ? 's' : ''} ${formatLimitedList(names)}`;
}

export function formatTabs(tabs: { name?: string }[]): string {
  return `the tab${tabs.length > 1 ? 's' : ''} ${formatTitles(tabs.map(({ name = '' }) => name))}`;
}

/** Makes `message`, about the rows or columns of `sheet`, say which tab it is, if the workbook has several. */
export const addTabName = ({ name }: Pick<Sheet, 'name'>, message: string): string =>
  name ? `${message} (Tab ${quoteTitle(name)}.)` : message;

/** The indexes of the columns that have a filled cell and satisfy `isUnused`. */
export function findUnusedColumns({ header, rows }: Sheet, isUnused: (index: number) => boolean): number[] {
  return [...header.keys()].filter((index) => isUnused(index) && rows.some(({ cells }) => cells[index]));
}

const describeHidden = (parts: string): string => `Left out, because hidden: ${parts}. Unhide what you want imported.`;

export const describeHiddenTabs = (tabs: Tab[]): string[] =>
  tabs.length > 0 ? [describeHidden(formatTabs(tabs))] : [];

/** `header` has the titles of the hidden columns too. */
export function describeHiddenCells({ grid, hiddenRows, hiddenColumns }: Tab, header: string[]): string[] {
  const lines = [...hiddenRows].filter((index) => grid[index]?.some(Boolean)).map((index) => String(index + 1));
  const filledColumns = new Set<number>();
  if (hiddenColumns.size > 0)
    for (const cells of grid)
      cells.forEach((cell, index) => cell && hiddenColumns.has(index) && filledColumns.add(index));
  const columnIndexes = [...filledColumns].sort((a, b) => a - b);
  const parts = [
    ...(lines.length > 0 ? [`row${lines.length > 1 ? 's' : ''} ${formatLimitedList(lines)}`] : []),
    ...(columnIndexes.length > 0 ? [formatColumns(header, columnIndexes)] : []),
  ];
  return parts.length > 0 ? [describeHidden(parts.join('; '))] : [];
}
