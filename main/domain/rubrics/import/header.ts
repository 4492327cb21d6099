// Finds the rows that title a table's columns, and which way the table runs.
import { sum } from '../../../../models/math/statistics.ts';
import { countWords } from '../../text/normalise.ts';
import { isLevelTitle, isLoneValue, parseLevelText, parsePointsCell } from './level-text.ts';
import { getOwnText, listTexts, type Cell, type Table } from './source.ts';
import { classifyTitle, isFormField, isShortTitle, isTotalLine } from './vocabulary.ts';

const MAX_HEADER_CELL_WORDS = 8;
/** A row of descriptions has at least this many times the words of a row of titles. */
const MIN_BODY_WORD_RATIO = 1.5;
const SENTENCE_END = /\p{Ll} (?!pts)\p{L}+\.$/u;

/** Whether `text` is a usual title of a column, such as "Criteria" or "Points". */
export const isGenericTitle = (text: string): boolean => classifyTitle(text) !== undefined;

const isBriefLevelTitle = (text: string): boolean =>
  countWords(text) <= MAX_HEADER_CELL_WORDS && !SENTENCE_END.test(text) && isLevelTitle(text);

/** Whether `cells` are a total, or a space to fill in such as "Name:". A header may also start with "Score". */
export function isFormRow(cells: Cell[]): boolean {
  const [first = '', ...rest] = listTexts(cells);
  if (!isFormField(first)) return false;
  if (/total/i.test(first) || rest.length === 0) return true;
  // A criterion may be named "Assignment", "Notes" or "Periods".
  if (rest.filter((text) => countWords(text) > 2 && !isFormField(text)).length > 1) return false;
  if (first.includes(':')) return true;
  if (rest.length > 2 && rest.every((text) => /\p{L}/u.test(text) && !isFormField(text)) && !isTotalLine(first))
    return false;
  return !/^(?:score|grade|name)s?$/i.test(first) && !rest.some(isGenericTitle) && !rest.some(isBriefLevelTitle);
}

/** Whether `cells` are mostly the titles of columns or levels. */
export function isTitleRow(cells: Cell[]): boolean {
  const texts = listTexts(cells);
  const titleCount = texts.filter((text) => isGenericTitle(text) || isBriefLevelTitle(text)).length;
  return titleCount >= 2 && titleCount * 2 > texts.length && !isFormRow(cells);
}

const countRowWords = (cells: Cell[]): number => sum(listTexts(cells).map(countWords));
const isGridRow = (cells: Cell[]): boolean => listTexts(cells).length > 1 && !isFormRow(cells);
const findSideIndex = (rows: Table): number => Math.min(...rows.map((cells) => cells.findIndex(getOwnText)));

/** In a Classroom sheet, each name has a row of its own, and the rows under it are all that criterion's. */
function startsWithNameRow(table: Table): boolean {
  const isNameRow = (cells: Cell[]): boolean => cells[0].text !== '' && cells.slice(1).every(({ text }) => !text);
  return isNameRow(table[0]) && table.every((cells) => !cells[0].text || isNameRow(cells));
}

/** Whether `first`, the first of a table's rows, titles its columns. `sideIndex` is that of the leftmost column. */
function isHeader(first: Cell[], second: Cell[] | undefined, sideIndex: number): boolean {
  const texts = listTexts(first);
  const [corner, secondCorner] = [getOwnText(first[sideIndex]), getOwnText(second?.[sideIndex])];
  const precedesTitles = second !== undefined && isTitleRow(second);
  if (!corner || isGenericTitle(corner)) return isTitleRow(first) || !texts.every((text) => parsePointsCell(text));
  if (isLevelTitle(corner) && !isLevelTitle(texts.at(-1)!) && !isGenericTitle(texts.at(-1)!)) return false;
  if (precedesTitles && isGenericTitle(secondCorner)) return true;
  // A name beside points is a criterion, unless the rows below have names and descriptions of their own.
  if (!isLevelTitle(corner) && texts.slice(1).every(isBriefLevelTitle))
    return second !== undefined && (precedesTitles ? !secondCorner : secondCorner !== '');
  const isBrief = second && countRowWords(second) > MIN_BODY_WORD_RATIO * countRowWords(first);
  return isTitleRow(first) || (Boolean(isBrief) && texts.every((text) => isShortTitle(text)));
}

/** Whether the row at `index` titles levels, and those below have only names beside boxes to tick. */
function precedesBlankItems(table: Table, index: number): boolean {
  const isItem = (cells: Cell[]): boolean => getOwnText(cells[0]) !== '' && !cells[1].text && !isFormRow(cells);
  return isTitleRow(table[index]) && table.slice(index + 1).filter(isItem).length > 1;
}

/** The indexes of the rows at the top that title the columns. */
export function findHeaderIndexes(table: Table): number[] {
  const indexes = table.flatMap((cells, index) => (isGridRow(cells) ? index : []));
  const rows = indexes.map((index) => table[index]);
  const sideIndex = findSideIndex(rows);
  if (rows.length === 1 && precedesBlankItems(table, indexes[0])) return indexes;
  if (rows.length === 0 || startsWithNameRow(table) || !isHeader(rows[0], rows[1], sideIndex)) return [];

  const corners = rows.map((cells) => getOwnText(cells[sideIndex]));
  const lastNamedIndex = corners.findLastIndex(Boolean);
  const continuesHeader = (cells: Cell[], position: number): boolean => {
    if (indexes[position] !== indexes[0] + position) return false;
    if (!corners[position]) return isTitleRow(cells) || position < lastNamedIndex;
    // Under the rubric's title or a row of group titles, the corner may hold anything.
    const isFirstScale =
      !rows.slice(0, position).some(isTitleRow) && countRowWords(rows[position + 1] ?? []) > countRowWords(cells);
    return isTitleRow(cells) && (isGenericTitle(corners[position]) || (isFirstScale && Boolean(corners[position + 1])));
  };
  const end = rows.findIndex((cells, position) => position > 0 && !continuesHeader(cells, position));
  return end < 0 ? indexes : indexes.slice(0, end);
}

/** Whether the levels run down the side, and the criteria along the top. */
export function detectTransposition(table: Table): boolean {
  const rows = table.filter(isGridRow);
  const sideIndex = findSideIndex(rows);
  const [header = [], ...body] = rows.slice(Math.max(0, findHeaderIndexes(table).length - 1));
  const corner = getOwnText(header[sideIndex]);
  const titles = listTexts(header.slice(sideIndex + 1));
  const namesCriteria =
    titles.some((text) => !isGenericTitle(text)) && !titles.some((text) => classifyTitle(text) === 'criterion');
  if (!namesCriteria || (isLevelTitle(corner) && !isGenericTitle(corner))) return false;

  const sideTexts = body.map((cells) => getOwnText(cells[sideIndex])).filter(Boolean);
  // "1. Ideas" and "Ideas (30%)" look like levels too, so the side must be more like a scale than the top.
  const rateScale = (texts: string[]): number =>
    texts.length < 2 || new Set(texts).size < texts.length ? 0 : sum(texts.map(rateLevelTitle)) / texts.length;
  const isNumbering = sideTexts.every((text, index) => text.replace(/\.$/, '') === String(index + 1));
  const topRating = rateScale(titles.filter((text) => !isGenericTitle(text)));
  return rateScale(sideTexts) > Math.max(0.6, topRating) && !(isNumbering && topRating > 0.5);
}

/** 1 for a number or a usual name of a level, 0.5 for other words with a number, and 0 for the rest. */
function rateLevelTitle(text: string): number {
  if (!isLevelTitle(text)) return 0;
  const level = parseLevelText(text, true);
  const isEvident = isLoneValue(level) || isLevelTitle(level.label);
  return isEvident ? 1 : /^\d+ ?[-–:=\n]|^\d+ \p{L}/u.test(text) ? 0.7 : 0.5;
}
