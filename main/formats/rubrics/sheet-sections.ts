// Turns the tabs of a workbook into the sections of a rubric's source.
import { sum } from '../../../models/math/statistics.ts';
import {
  getOwnText,
  listTexts,
  MAX_SOURCE_CELLS,
  quoteText,
  type Cell,
  type Section,
  type Table,
} from '../../domain/rubrics/import/source.ts';
import { isGenericTitle, isTitleRow } from '../../domain/rubrics/import/header.ts';
import { classifyTitle } from '../../domain/rubrics/import/vocabulary.ts';
import type { FileContent } from '../documents/identify.ts';
import { countFilledCells, readTabs } from '../sheets/grid.ts';
import { getVisibleGrid, type Grid, type Tab } from '../sheets/tab.ts';
import { checkSourceCellCount, createTable, joinTextSections, normaliseCell, type SourceParts } from './tables.ts';

const CLASSROOM_MARKER = /^v\d\.\d-s$/;

const countKnownTitles = (grid: Grid): number =>
  grid.filter((cells) => cells.length > 1 && cells.some((cell) => classifyTitle(cell) === 'criterion')).length;

const countCells = ({ grid }: Tab): number => sum(grid.map(countFilledCells));

/** The rows that have text, and whether a blank row precedes each. */
function readRows(tab: Tab): { table: Table; followsBlank: boolean[] } {
  const rows = getVisibleGrid(tab).map((texts) => texts.map((text): Cell => ({ text: text && normaliseCell(text) })));
  const width = rows.reduce((max, cells) => Math.max(max, cells.length), 0);
  let mergedCount = 0;
  for (const { firstRow, lastRow, firstColumn, lastColumn } of tab.merges) {
    const text = rows[firstRow]?.[firstColumn]?.text;
    for (let row = firstRow; text && row <= Math.min(lastRow, rows.length - 1); row++) {
      for (let column = firstColumn; column <= Math.min(lastColumn, width - 1); column++) {
        checkSourceCellCount(++mergedCount);
        rows[row][column] = { text, continuesLeft: column > firstColumn, continuesAbove: row > firstRow };
      }
    }
  }
  const isFilled = rows.map((cells) => cells.some(getOwnText));
  return {
    table: createTable(rows),
    followsBlank: isFilled.flatMap((filled, index) => (filled ? !isFilled[index - 1] : [])),
  };
}

const isLine = (cells: Cell[]): boolean => listTexts(cells).length === 1 && !cells.some((cell) => cell.continuesAbove);

const toTextSections = (rows: Table): Section[] =>
  rows.flatMap((cells) => listTexts(cells).join(' ').split('\n')).map((text) => ({ kind: 'text', rows: [[{ text }]] }));

/** A table starts at a row of titles after a blank row. Single cells above it, or apart below it, are lines of text. */
function splitTab(tab: Tab): Section[] {
  const { table, followsBlank } = readRows(tab);
  const bodyStart = table.findIndex(([{ text }]) => CLASSROOM_MARKER.test(text)) + 1;
  if (bodyStart > 0 && bodyStart < table.length) return [{ kind: 'table', rows: table.slice(bodyStart) }];

  const parts: { rows: Table; isTable: boolean }[] = [];
  let lines: number[] = [];
  const endTable = (): void => {
    const gapIndex = lines.findIndex((index) => followsBlank[index]);
    const attachedCount = parts.length === 0 ? 0 : gapIndex < 0 ? lines.length : gapIndex;
    parts.at(-1)?.rows.push(...lines.slice(0, attachedCount).map((index) => table[index]));
    parts.push({ rows: lines.slice(attachedCount).map((index) => table[index]), isTable: false });
  };
  table.forEach((cells, index) => {
    if (isLine(cells)) return void lines.push(index);
    const current = parts.at(-1)?.rows;
    const isApart = [...lines, index].some((each) => followsBlank[each]);
    const isBelowHeader = current?.length === 1 && lines.length === 0 && isTitleRow(current[0]);
    const isPointsRow = !cells[0].text && listTexts(cells).every((text) => !/\p{L}/u.test(text));
    const hasTitles = isTitleRow(cells) || (listTexts(cells).length === 2 && isGenericTitle(listTexts(cells)[1]));
    if (!current || (isApart && hasTitles && !isBelowHeader && !isPointsRow)) {
      endTable();
      parts.push({ rows: [], isTable: true });
    } else current.push(...lines.map((each) => table[each]));
    parts.at(-1)!.rows.push(cells);
    lines = [];
  });
  // Criteria whose cells are all blank are single cells too.
  if (parts.at(-1)?.rows.length === 1) parts.at(-1)!.rows.push(...lines.splice(0).map((index) => table[index]));
  endTable();
  return parts.flatMap(({ rows, isTable }): Section[] =>
    isTable ? [{ kind: 'table', rows: createTable(rows) }] : toTextSections(rows),
  );
}

export async function readSheetSections(content: FileContent): Promise<SourceParts> {
  const tabs = (await readTabs(content, countKnownTitles)).filter(countCells);
  const omissions: string[] = [];
  const sections = tabs.flatMap((tab): Section[] => {
    const isTooLarge = tabs.length > 1 && countCells(tab) > MAX_SOURCE_CELLS / tabs.length;
    if (tab.isHidden || isTooLarge) {
      omissions.push(
        `The sheet ${quoteText(tab.name)}, which is ${tab.isHidden ? 'hidden' : 'too large for a rubric'}.`,
      );
      return [];
    }
    checkSourceCellCount(countCells(tab));
    const hidesText = tab.grid.some((cells, row) =>
      cells.some((text, column) => text && (tab.hiddenRows.has(row) || tab.hiddenColumns.has(column))),
    );
    if (hidesText) omissions.push(`The hidden rows or columns of the sheet ${quoteText(tab.name)}.`);
    const title: Section[] = tabs.length > 1 ? [{ kind: 'text', rows: [[{ text: tab.name, isHeading: true }]] }] : [];
    return joinTextSections([...title, ...splitTab(tab)]).map((section) => ({ ...section, sheet: tab.name }));
  });
  return { sections, omissions };
}
