// Turns the paragraphs and tables of a document into the sections of a rubric's source.
import { BULLET } from '../../domain/rubrics/import/criterion-title.ts';
import { splitInlineLevels } from '../../domain/rubrics/import/level-lists.ts';
import type { Section, Table } from '../../domain/rubrics/import/source.ts';
import type { Block, TableCell, TextBlock } from '../documents/blocks.ts';
import { splitLines } from '../documents/paragraphs.ts';
import {
  alignColumns,
  checkSourceCellCount,
  createTable,
  joinTextSections,
  normaliseCell,
  normaliseLine,
  toTableSections,
  type PlacedCell,
} from './tables.ts';

const MIN_TABBED_CELLS = 3;
/** Deeper tables are not searched, because each level would visit all that it contains. */
const MAX_LAYOUT_DEPTH = 8;

const listNestedTables = ({ blocks }: TableCell): TableCell[][][] =>
  blocks.flatMap((block) => ('rows' in block ? [block.rows] : []));

const listTextBlocks = (blocks: Block[]): TextBlock[] =>
  blocks.flatMap((block) =>
    'rows' in block ? block.rows.flat().flatMap((cell) => listTextBlocks(cell.blocks)) : block,
  );

const getCellText = ({ blocks }: TableCell): string =>
  normaliseCell(
    listTextBlocks(blocks)
      .map(({ text }) => text)
      .join('\n'),
  );

/** Whether the table only positions what is in it: it has one column, or holds a table with rows and columns. */
function isLayoutTable(rows: TableCell[][]): boolean {
  const isGrid = (nested: TableCell[][]): boolean => nested.filter((cells) => cells.length > 2).length > 1;
  const holdsGrid = (outer: TableCell[][]): boolean =>
    outer
      .flat()
      .flatMap(listNestedTables)
      .some((nested) => isGrid(nested) || holdsGrid(nested));
  return rows.every((cells) => cells.length <= 1) || holdsGrid(rows);
}

/** Canvas and Moodle put a criterion's levels in a table of one row, inside a cell. */
function listCellParts(cell: TableCell): string[] {
  const [nested, ...others] = listNestedTables(cell);
  const hasOwnText = cell.blocks.some((block) => 'text' in block && /\S/.test(block.text));
  return nested?.length === 1 && nested[0].length > 0 && others.length === 0 && !hasOwnText
    ? nested[0].map(getCellText)
    : [getCellText(cell)];
}

interface GridCell extends PlacedCell {
  parts: string[];
}

function placeCells(rows: TableCell[][]): GridCell[][] {
  let spanning: (GridCell & { remainingRows: number })[] = [];
  let above: GridCell[] = [];
  let cellCount = 0;
  return rows.map((cells) => {
    const carried = new Map(spanning.map((cell) => [cell.left, cell]));
    const placed: GridCell[] = spanning.map(({ text, left, right }) => ({
      text,
      left,
      right,
      parts: [text],
      continuesAbove: true,
    }));
    spanning = spanning.flatMap((cell) =>
      cell.remainingRows > 1 ? { ...cell, remainingRows: cell.remainingRows - 1 } : [],
    );
    checkSourceCellCount((cellCount += placed.length + cells.length));
    let left = 0;
    for (const cell of cells) {
      while (carried.has(left)) left = carried.get(left)!.right;
      const start = left;
      const merged = cell.continuesAbove ? above.find((other) => other.left === start) : undefined;
      const parts = merged ? [merged.text] : listCellParts(cell);
      const gridCell = {
        text: parts[0],
        parts,
        left,
        right: (left += cell.columnSpan),
        ...(merged && { continuesAbove: true }),
      };
      placed.push(gridCell);
      if (cell.rowSpan > 1) spanning.push({ ...gridCell, remainingRows: cell.rowSpan - 1 });
    }
    return (above = placed.sort((a, b) => a.left - b.left));
  });
}

function convertTable(rows: TableCell[][]): Table {
  const placedRows = placeCells(rows);
  const partCounts = new Map<number, number>();
  for (const { left, parts } of placedRows.flat())
    partCounts.set(left, Math.max(partCounts.get(left) ?? 1, parts.length));
  checkSourceCellCount(placedRows.length * Math.max(0, ...partCounts.values()));
  const splitCell = ({ parts, ...cell }: GridCell): PlacedCell[] => {
    if (parts.length === 1) return [cell];
    const count = partCounts.get(cell.left)!;
    const getEdge = (index: number): number => cell.left + ((cell.right - cell.left) * index) / count;
    return Array.from({ length: count }, (_, index) => ({
      text: parts[index] ?? '',
      left: getEdge(index),
      right: getEdge(index + 1),
    }));
  };
  return alignColumns(placedRows.map((cells) => cells.flatMap(splitCell)));
}

/** Consecutive lines whose cells are separated by tabs are a table. Tabs also indent, and follow bullets. */
function convertText(blocks: TextBlock[]): Section[] {
  const lines = blocks.flatMap(({ text, isProminent }) =>
    splitLines(text).flatMap((line) => (/\S/.test(line) ? { line, isProminent, cells: line.split('\t') } : [])),
  );
  checkSourceCellCount(lines.length);
  const isFull = lines.map(
    ({ cells }) => cells.filter((cell) => normaliseLine(cell).replace(BULLET, '')).length >= MIN_TABBED_CELLS,
  );
  const isRow = (index: number): boolean =>
    index < lines.length &&
    [index - 1, index, index + 1].some(
      (other) => isFull[other] && lines[other].cells.length === lines[index].cells.length,
    );

  const sections: Section[] = [];
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    while (isRow(start) && isRow(end)) end++;
    const { line, isProminent } = lines[start];
    const text = normaliseLine(line.replace(/(?<=\p{L})\t+(?=[\d_/])/gu, ': '));
    const rows = lines.slice(start, end).map(({ cells }) => cells.map((cell) => ({ text: normaliseLine(cell) })));
    if (rows.length > 1) sections.push(...toTableSections(createTable(rows)));
    else if (text)
      sections.push({
        kind: 'text',
        rows: splitInlineLevels(text).map((part) => [{ text: part, isHeading: isProminent }]),
      });
  }
  return sections;
}

/** Replaces each layout table by its content. */
function flattenLayout(blocks: Block[], depth: number): Block[] {
  if (depth > MAX_LAYOUT_DEPTH) return listTextBlocks(blocks);
  return blocks.flatMap((block) =>
    'rows' in block && isLayoutTable(block.rows)
      ? flattenLayout(
          block.rows.flat().flatMap((cell) => cell.blocks),
          depth + 1,
        )
      : block,
  );
}

export function convertBlocks(blocks: Block[]): Section[] {
  const sections: Section[][] = [];
  let texts: TextBlock[] = [];
  for (const block of flattenLayout(blocks, 0)) {
    if ('text' in block) texts.push(block);
    else {
      sections.push(convertText(texts), toTableSections(convertTable(block.rows)));
      texts = [];
    }
  }
  return joinTextSections([...sections, convertText(texts)].flat());
}
