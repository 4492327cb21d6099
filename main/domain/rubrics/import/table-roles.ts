// Decides what each row of a table holds, once its header and its columns are known.
import { detectColumnRoles } from './column-roles.ts';
import { parseCriterionTitle, parseMaximumCell } from './criterion-title.ts';
import { detectTransposition, findHeaderIndexes, isFormRow, isGenericTitle, isTitleRow } from './header.ts';
import { getValue, isLoneValue, parseLevelText } from './level-text.ts';
import { findSubtotalIndexes, getShare } from './group-titles.ts';
import {
  getOwnText,
  isLevelRole,
  listTexts,
  transposeTable,
  type Cell,
  type ColumnRole,
  type RowRole,
  type SectionChoices,
  type SectionRoles,
  type Table,
} from './source.ts';
import { classifyTitle, isAdjustmentTitle, isDocumentTitle, isPlaceholder, isTotalLine } from './vocabulary.ts';

interface Row {
  cells: Cell[];
  name: string;
  /** The texts of its level columns. */
  texts: string[];
  /** Its only text is a name or a title. */
  isNameOnly: boolean;
  /** Its level columns hold only numbers. */
  isPointsOnly: boolean;
  isMerged: boolean;
}

function describeRow(cells: Cell[], columnRoles: ColumnRole[]): Row {
  const allTexts = listTexts(cells);
  const nameIndex = columnRoles.indexOf('criterion');
  const firstIndex = cells.findIndex(getOwnText);
  const hasSeveralLevels = columnRoles.filter((role) => role === 'level').length > 1;
  const isMerged = cells.some(
    ({ continuesLeft }, index) =>
      continuesLeft && (isLevelRole(columnRoles[index]) || columnRoles[index] === 'maximum'),
  );
  const isInNamePosition =
    firstIndex <= nameIndex || (firstIndex === 0 && (isMerged || hasSeveralLevels || columnRoles[0] !== 'level'));
  const isNameOnly = allTexts.length === 1 && isInNamePosition && !cells[nameIndex]?.continuesAbove;
  const levelCells = isNameOnly ? [] : cells.filter((_, index) => isLevelRole(columnRoles[index]));
  const texts = listTexts(levelCells).filter((text) => !isPlaceholder(text));
  return {
    cells,
    name: isNameOnly ? allTexts[0] : getOwnText(cells[nameIndex]),
    texts,
    isNameOnly,
    isPointsOnly: hasSeveralLevels && texts.length > 1 && texts.every((text) => isLoneValue(parseLevelText(text))),
    isMerged,
  };
}

/** Whether `row` gives the points of other rows. */
const isPointsRow = (row: Row | undefined): boolean =>
  row !== undefined &&
  row.isPointsOnly &&
  (!row.name || /^(?:points|score|maximum|label)$/.test(classifyTitle(row.name) ?? '')) &&
  !/total/i.test(row.name);

/** A row with one text is a criterion's name, an explanation under that name, or the title of a group. */
function detectNameRowRole(rows: Row[], index: number, hasDescriptions: boolean): RowRole {
  const { isMerged } = rows[index];
  const next = rows.slice(index + 1, index + 4).find(({ isNameOnly }) => !isNameOnly);
  if (next && !next.name && next.texts.length > 0)
    return rows[index - 1]?.isNameOnly && !isMerged ? 'continuation' : 'criterion';
  const isLastItem = !next?.texts.length && parseCriterionTitle(rows[index].name).maximum !== undefined;
  return !isMerged && (isLastItem || !hasDescriptions) ? 'criterion' : 'ignored';
}

function detectRowRoles(table: Table, headerIndexes: number[], columnRoles: ColumnRole[]): RowRole[] {
  const rows = table.map((cells) => describeRow(cells, columnRoles));
  const bodyStart = (headerIndexes.at(-1) ?? -1) + 1;
  const headerKeys = new Set(headerIndexes.map((index) => rows[index].texts.join()).filter(Boolean));
  const hasNameColumn = columnRoles.includes('criterion');
  const hasDescriptions = rows.slice(bodyStart).some(({ texts }) => texts.length > 0);
  const levelRoles = columnRoles.filter(isLevelRole);
  const isOneLevelPerRow = new Set(levelRoles).size === levelRoles.length;
  const arePointsBelow = rows.every(
    (row, index) =>
      index < bodyStart ||
      !row.name ||
      row.texts.length === 0 ||
      isPointsRow(row) ||
      isFormRow(row.cells) ||
      isPointsRow(rows[index + 1]),
  );

  let previousName = '';
  let isAfterNameRow = false;
  const isLaterHeader = ({ cells, name, texts }: Row, next: Row | undefined): boolean => {
    const precedesCriterion = Boolean(next?.name) && !isTitleRow(next!.cells);
    if (headerKeys.has(texts.join())) return !name || isGenericTitle(name) || precedesCriterion;
    if (isOneLevelPerRow || !isTitleRow(cells)) return false;
    if (!name) return precedesCriterion && !isAfterNameRow;
    // A criterion may be named "Details" or "Writing skills", and be described in a word or two.
    const titlesLevels =
      headerIndexes.some((index) => rows[index].name === name) ||
      /^(?:criteri|categor|score|points|level|rating)/i.test(name) ||
      texts.every((text) => getValue(parseLevelText(text, true)));
    return isGenericTitle(name) && titlesLevels;
  };
  return rows.map((row, index): RowRole => {
    const { cells, name, texts } = row;
    if (headerIndexes.includes(index)) return 'header';
    isAfterNameRow ||=
      index === headerIndexes[0] - 1 &&
      row.isNameOnly &&
      !hasNameColumn &&
      !isOneLevelPerRow &&
      !isDocumentTitle(name) &&
      !isFormRow(cells);
    if (index < bodyStart) return isAfterNameRow ? 'criterion' : 'ignored';
    if (isPointsRow(row)) return arePointsBelow || isAfterNameRow ? 'continuation' : 'header';
    const isAdjustment = texts.length <= 1 && isAdjustmentTitle(name) && rows[index + 1]?.name !== '';
    if (isFormRow(cells) || isTotalLine(name) || isAdjustment) return 'ignored';
    if (row.isNameOnly) {
      const role = detectNameRowRole(rows, index, hasDescriptions);
      isAfterNameRow = role !== 'ignored';
      return role;
    }
    if (isLaterHeader(row, rows[index + 1])) return 'header';
    if (name && (name !== previousName || !isOneLevelPerRow)) {
      [previousName, isAfterNameRow] = [name, false];
      return 'criterion';
    }
    const isRemark = texts.length === 1 && row.isMerged && !isOneLevelPerRow;
    if (texts.length === 0 || isRemark) return 'ignored';
    const startsCriterion = !hasNameColumn && !isAfterNameRow && (index === bodyStart || !isOneLevelPerRow);
    return startsCriterion ? 'criterion' : 'continuation';
  });
}

/** In a list of maxima with a total, marks the rows that only add up those under them. */
function markSubtotalRows(table: Table, rowRoles: RowRole[]): RowRole[] {
  const getRowShare = (cells: Cell[]): number => {
    const [name, value = ''] = listTexts(cells).filter((text) => !isPlaceholder(text));
    return parseMaximumCell(value) ?? getShare(`${name} ${/^[\d.]+ ?%$/.test(value) ? value : ''}`);
  };
  const totalRow = table.findLast((cells) => isTotalLine(listTexts(cells)[0] ?? ''));
  const indexes = [...table.keys()].filter((index) => rowRoles[index] === 'criterion');
  const subtotalIndexes = findSubtotalIndexes(
    indexes.map((index) => getRowShare(table[index])),
    totalRow ? getRowShare(totalRow) : NaN,
  );
  const ignoredIndexes = new Set(subtotalIndexes.map((position) => indexes[position]));
  return rowRoles.map((role, index) => (ignoredIndexes.has(index) ? 'ignored' : role));
}

/** `earlierHeader` is that of the table before, which this one may continue after a page break. */
export function detectTableRoles(source: Table, choices: SectionChoices, earlierHeader: Table): SectionRoles {
  const isTransposed = choices.isTransposed ?? detectTransposition(source);
  const table = isTransposed ? transposeTable(source) : source;
  const chosenRoles = choices.rowRoles ?? {};
  const detected = new Set(findHeaderIndexes(table));
  // Only the top block of headers titles the columns.
  const headerIndexes = table
    .flatMap((_, index) => ((chosenRoles[index] ?? (detected.has(index) && 'header')) === 'header' ? index : []))
    .filter((index, position, all) => index === all[0] + position);

  const inheritsHeader = headerIndexes.length === 0 && earlierHeader[0]?.length === table[0].length;
  const header = inheritsHeader ? earlierHeader : headerIndexes.map((index) => table[index]);
  const headerKeys = new Set(header.map((cells) => listTexts(cells).join()));
  const isBodyRow = (cells: Cell[], index: number): boolean => {
    const isBanner = listTexts(cells).length === 1 && cells.some(({ continuesLeft }) => continuesLeft);
    const isExcluded =
      chosenRoles[index] === 'ignored' ||
      isBanner ||
      (listTexts(cells).length === 2 && isAdjustmentTitle(listTexts(cells)[0])) ||
      isFormRow(cells) ||
      headerKeys.has(listTexts(cells).join());
    return index > (headerIndexes.at(-1) ?? -1) && !isExcluded;
  };
  const columnRoles = detectColumnRoles(header, table.filter(isBodyRow), choices.columnRoles);
  const rowRoles = markSubtotalRows(table, detectRowRoles(table, headerIndexes, columnRoles)).map(
    (role, index) => chosenRoles[index] ?? role,
  );
  return { isTransposed, rowRoles, columnRoles };
}
