// Decides what each column of a table holds, from its titles and its cells.
import { mean } from '../../../../models/math/statistics.ts';
import { countWords } from '../../text/normalise.ts';
import { parseCriterionTitle, parseMaximumCell, parseWeightCell } from './criterion-title.ts';
import {
  getValue,
  isLevelTitle,
  isMonotonic,
  isScale,
  parseLevelText,
  parsePointsCell,
  type Range,
} from './level-text.ts';
import { getOwnText, listTexts, type Cell, type ColumnRole, type Table } from './source.ts';
import {
  classifyTitle,
  countNegativeWords,
  getFirstLine,
  isPlaceholder,
  isZeroPoints,
  rankLabel,
  type TitleKind,
} from './vocabulary.ts';

interface Column {
  index: number;
  /** Top to bottom. */
  titles: string[];
  /** That of its last title. */
  kind: TitleKind | undefined;
  isLevelTitled: boolean;
  texts: string[];
  content: 'empty' | 'numbers' | 'text';
  /** The mean number of words before a cell's first line break or colon. */
  nameLength: number;
  role?: ColumnRole;
}

const MAX_NAME_LENGTH = 8;
const MIN_DESCRIPTION_LENGTH = 4;
/** "Rating Name", "Tier 1 points" or "level_2_description". */
const LEVEL_PART_TITLE = /^(?:rating|\p{L}+[ _]?\d+)[ _]?(?:(name|label|title)|(points|pts|score|marks)|descri\w+)$/iu;

const isNumberCell = (text: string): boolean =>
  (parsePointsCell(text) ?? parseMaximumCell(text) ?? parseWeightCell(text)) !== undefined;
const isMajority = (texts: string[], test: (text: string) => boolean): boolean =>
  texts.filter(test).length * 2 > texts.length;
const countDistinct = ({ texts }: Column): number => new Set(texts).size;
const listLevelColumns = (columns: Column[]): Column[] => columns.filter(({ role }) => role === 'level');
const isNumbering = (texts: string[]): boolean =>
  texts.every((text, row) => parseFloat(text) === parseInt(texts[0]) + row);

function describeColumn(index: number, headerCells: Cell[], bodyCells: Cell[]): Column {
  const titles = [...new Set(headerCells.map(({ text }) => text).filter(Boolean))];
  const texts = listTexts(bodyCells).filter((text) => !isPlaceholder(text));
  const areNumbers = texts.some(isNumberCell) && texts.every((text) => isNumberCell(text) || isZeroPoints(text));
  const content = texts.length === 0 ? 'empty' : areNumbers ? 'numbers' : 'text';
  const lastTitle = titles.at(-1) ?? '';
  const isPointsTitle = content === 'numbers' && /^\D+[ _](?:points|pts|score|marks)$/i.test(lastTitle);
  const kind = classifyTitle(lastTitle) ?? (isPointsTitle ? 'points' : undefined);
  // These titles may have numbers or the words of a level, as in "Score (out of 4)" or "Highest possible".
  const isTally =
    kind === 'weight' || (/^(?:maximum|score)$/.test(kind ?? '') && content !== 'text' && titles.length === 1);
  const namesLevel = (title: string): boolean =>
    isLevelTitle(title) && (/\d/.test(title) || (classifyTitle(title) ?? 'description') === 'description');
  return {
    index,
    titles,
    kind,
    isLevelTitled: !isTally && !(index === 0 && /^no$/i.test(lastTitle)) && titles.some(namesLevel),
    texts,
    content,
    nameLength: texts.length > 0 ? mean(texts.map((text) => countWords(getFirstLine(text).split(':')[0]))) : 0,
  };
}

/** The role that follows from one column alone, if any. */
function findEvidentRole({ kind, titles, isLevelTitled, texts, content }: Column): ColumnRole | undefined {
  const lastTitle = titles.at(-1) ?? '';
  const [isPart, isLabelPart, isPointsPart] = LEVEL_PART_TITLE.exec(lastTitle) ?? [];
  // "Good 3 points" above descriptions is a level's title.
  if (isPointsPart && (content === 'numbers' || /^rating/i.test(lastTitle))) return 'points';
  if (isPart) return isLabelPart ? 'label' : 'level';
  if (isLevelTitled) {
    if (content === 'empty' && (kind === 'score' || kind === 'other')) return 'ignored';
    return content === 'numbers' && kind === 'points' && !/^\d/.test(lastTitle) ? 'points' : 'level';
  }
  if (kind === 'other') return 'ignored';
  if (content === 'empty') return kind || titles.length === 0 ? 'ignored' : undefined;
  if (kind === 'weight') return texts.every((text) => /p(?:oin)?ts?\.?$/i.test(text)) ? 'maximum' : 'weight';
  if (texts.every((text) => parseWeightCell(text)?.kind === 'multiplier')) return 'weight';
  if (content === 'numbers' && texts.every((text) => /\/|out of/i.test(text))) return 'maximum';
  return kind === 'maximum' || kind === 'keyPoints' ? kind : undefined;
}

/** Cells that state different points beside their descriptions are levels, whatever their columns' titles. */
function markSelfScoredColumns(columns: Column[], body: Table): void {
  const firstText = columns.find(({ content }) => content === 'text');
  for (const cells of body) {
    const scored = columns.flatMap((column) => {
      const text = getOwnText(cells[column.index]);
      const level = parseLevelText(text);
      // The first column may have names with their maxima, or with numbers as in a list.
      const mayBeName =
        column === firstText &&
        !/^\d[^.)]/.test(text) &&
        !isLevelTitle(level.label) &&
        !level.description.endsWith('.');
      const isTitledName =
        column === firstText &&
        (column.kind === 'criterion' ||
          column.kind === 'group' ||
          (column.titles.length === 0 && columns.some(({ titles }) => titles.length > 0)));
      const isLevel = !mayBeName && !isTitledName && column.content === 'text' && (level.label || level.description);
      return isLevel && getValue(level) ? { column, top: getValue(level)!.max } : [];
    });
    if (scored.length > 1 && isMonotonic(scored.map(({ top }) => top)))
      for (const { column } of scored) column.role = 'level';
  }
}

/** A row of a Canvas export may have more levels than its header has titles. */
function extendRatingColumns(columns: Column[]): void {
  const titledCount = columns.findLastIndex(({ titles }) => titles.length > 0) + 1;
  const lastRoles = columns.slice(Math.max(0, titledCount - 3), titledCount).map(({ role }) => role);
  if (lastRoles.join() !== 'label,level,points') return;
  columns.slice(titledCount).forEach((column, index) => (column.role = lastRoles[index % 3]));
}

function holdsLevelNames({ kind, texts }: Column): boolean {
  if (new Set(texts).size < 2 && texts.length > 1) return false;
  if (kind === 'criterion' || kind === 'label') return kind === 'label';
  const isTitle = (text: string): boolean => countWords(text) <= MAX_NAME_LENGTH && isLevelTitle(text);
  return texts.length > 1 && isMajority(texts, isTitle) && !texts.some((text) => text.endsWith('.'));
}

function findNameColumn(columns: Column[]): Column | undefined {
  const levels = listLevelColumns(columns);
  const open = columns.filter(({ role, content }) => !role && content === 'text');
  const isShort = ({ nameLength }: Column): boolean => nameLength <= MAX_NAME_LENGTH;
  const isNameTitled = (column: Column): boolean =>
    column.kind === 'criterion' || (column.kind === 'group' && (levels.length > 0 || !holdsLevelNames(column)));
  const titled = open.filter(isNameTitled);
  if (titled.length > 0) {
    const rate = (column: Column): number =>
      (isShort(column) && !isMajority(column.texts, (text) => text.endsWith('.')) ? 1000 : 0) +
      countDistinct(column) +
      (column.kind === 'criterion' ? 0.5 : 0);
    const [best] = titled.toSorted((a, b) => rate(b) - rate(a));
    // A column of groups may be followed by an untitled one of their criteria.
    const next = columns[best.index + 1];
    return open.includes(next) && next.titles.length === 0 && next.texts.length > best.texts.length && levels.length > 0
      ? next
      : best;
  }
  if (levels.length > 0) {
    const before = open.filter(({ index }) => index < levels[0].index);
    const after = open.filter((column) => column.index > levels.at(-1)!.index && isShort(column));
    const between = open.filter(
      ({ index }) => index > levels[0].index && levels.every(({ content }) => content === 'empty'),
    );
    const [first, second] = [before, after, between].find((each) => each.length > 0) ?? [];
    return second && isShort(second) && countDistinct(first) < countDistinct(second) ? second : first;
  }
  const candidates = open.filter((column) => !holdsLevelNames(column));
  const [first, last] = [candidates[0], candidates.at(-1)!];
  if (!first || (first.kind === 'description' && open.length > candidates.length)) return undefined;
  const standsLast =
    last.titles.length === 0 && first.nameLength > Math.max(MIN_DESCRIPTION_LENGTH, 2 * last.nameLength);
  return standsLast ? last : first;
}

function splitMonotonicRuns(ranges: Range[]): Range[][] {
  const runs: Range[][] = [];
  for (const range of ranges) {
    if (runs.length === 0 || !isMonotonic([...runs.at(-1)!.slice(-2), range].map(({ max }) => max))) runs.push([]);
    runs.at(-1)!.push(range);
  }
  return runs;
}

/** Whether each row is a level that `column` describes, rather than an item of a checklist that it names. */
function describesLevels(column: Column, columns: Column[]): boolean {
  const { texts, nameLength, index } = column;
  const others = columns.filter((other) => other !== column && !other.role && other.content !== 'empty');
  if (columns.some(({ role }) => role === 'level' || role === 'maximum' || role === 'weight')) return false;
  if (texts.length < 2 || countDistinct(column) < texts.length) return false;
  const otherTexts = others.filter(({ content }) => content === 'text');
  if (otherTexts.length > 0)
    return otherTexts.every((other) => holdsLevelNames(other) && other.texts.length <= texts.length);

  const ranges = others.length === 1 ? others[0].texts.flatMap((text) => parsePointsCell(text) ?? []) : [];
  const runs = splitMonotonicRuns(ranges);
  if (ranges.length < 2 || runs.length > 1)
    return runs.length > 1 && runs.every((run) => run.length > 2 && isScale(run));
  const lowestText = ranges[0].max < ranges[1].max ? texts[0] : texts.at(-1)!;
  const isScoreFirst = others[0].index < index && others[0].kind === 'score';
  return (
    isScoreFirst || (nameLength >= MIN_DESCRIPTION_LENGTH && (isScale(ranges) || countNegativeWords(lowestText) > 0))
  );
}

/** The role of a column of text, or an empty one, in a table whose header names at least two levels. */
function findRoleBesideLevels(column: Column, levels: Column[], nameColumn: Column | undefined): ColumnRole {
  const { index, kind, titles, content } = column;
  if (index > levels[0].index && index < levels.at(-1)!.index) return 'level';
  if (!kind && content === 'text' && titles.some((title) => /\d/.test(title))) return 'level';
  const nearest = index < levels[0].index ? levels[0] : levels.at(-1)!;
  const hasPoints = levels.some((level) => getValue(parseLevelText(level.titles.join('\n'), true)));
  const isBeyondScale = index < nearest.index && [0, 4].includes(rankLabel(nearest.titles.at(-1)!) ?? NaN);
  const isBeyondName = nameColumn && (nameColumn.index - index) * (nameColumn.index - nearest.index) < 0;
  const isOtherContent = content === 'empty' && nearest.content !== 'empty';
  return hasPoints || kind || titles.length === 0 || isBeyondScale || isBeyondName || isOtherContent
    ? 'ignored'
    : 'level';
}

function assignTextRoles(columns: Column[], nameColumn: Column | undefined): void {
  const levels = listLevelColumns(columns);
  const titledLevels = levels.filter(({ isLevelTitled }) => isLevelTitled);
  const open = columns.filter(({ role, content }) => !role && content !== 'numbers');
  const untypedCount = open.filter(({ kind, content }) => !kind && content === 'text').length;
  const findRole = (column: Column): ColumnRole => {
    const { index, kind, titles, content } = column;
    if (kind === 'question') return kind;
    if (titledLevels.length > 1) return findRoleBesideLevels(column, titledLevels, nameColumn);
    const precedesName = nameColumn && index < nameColumn.index && nameColumn.index < columns.length - 1;
    if (content === 'empty' || precedesName) return 'ignored';
    if (levels.length > 1) return kind && kind !== 'description' ? 'ignored' : 'level';
    if (kind === 'points' && !isMajority(column.texts, isLevelTitle)) return 'points';
    if (untypedCount < 3 && open.length > 1 && holdsLevelNames(column)) return 'label';
    const sharesTitle = columns.some((other) => other !== column && other.titles.at(-1) === titles.at(-1));
    return kind && !sharesTitle && (untypedCount > 1 || levels.length > 0) ? 'ignored' : 'level';
  };
  for (const column of open) column.role = findRole(column);
}

function assignNumberRoles(columns: Column[], nameColumn: Column | undefined): void {
  for (const column of columns) {
    const mayNumberRows = !column.role && column.index < (nameColumn?.index ?? 0) && column.kind !== 'points';
    if (mayNumberRows && isNumbering(column.texts)) column.role = 'ignored';
  }
  const open = columns.filter(({ role }) => !role);
  const levels = listLevelColumns(columns);
  const headerTop = Math.max(...levels.map(({ titles }) => parseLevelText(titles.join('\n'), true).points?.max ?? 0));
  const findRole = ({ kind, titles, texts, index }: Column): ColumnRole => {
    const isBesideLevel = levels.some((level) => Math.abs(level.index - index) === 1);
    const continuesScale = levels.length > 1 && levels.every(({ content }) => content === 'numbers');
    if (continuesScale && isBesideLevel && !kind && titles.length > 0) return 'level';
    if (levels.length > 1 && open.length >= levels.length && isBesideLevel) return 'points';
    if (levels.length === 0 && open.length > 1 && !kind) return 'level';
    if (nameColumn && texts.every((text) => text.endsWith('%'))) return 'weight';
    if (levels.length <= 1) return kind === 'score' && open.length > 1 ? 'ignored' : 'points';
    // Values within the header's scale are one student's marks.
    return kind === 'score' || texts.every((text) => (parseMaximumCell(text) ?? 0) <= headerTop)
      ? 'ignored'
      : 'maximum';
  };
  for (const column of open) column.role = findRole(column);
}

export function detectColumnRoles(
  header: Table,
  body: Table,
  chosenRoles: Record<number, ColumnRole> = {},
): ColumnRole[] {
  const getCells = (rows: Table, index: number): Cell[] => rows.flatMap((cells) => cells[index] ?? []);
  const columns = (header[0] ?? body[0] ?? []).map((_, index) =>
    describeColumn(index, getCells(header, index), getCells(body, index)),
  );
  // The only column of sentences has the descriptions, even if it is titled "Comments".
  const worded = columns.filter(({ nameLength }) => nameLength >= MIN_DESCRIPTION_LENGTH);
  if (worded.length === 1 && worded[0].kind === 'other' && columns.length <= 3) worded[0].kind = 'description';
  for (const column of columns) column.role = findEvidentRole(column);
  markSelfScoredColumns(columns, body);
  extendRatingColumns(columns);
  for (const column of columns) column.role = chosenRoles[column.index] ?? column.role;

  if (!columns.some(({ role }) => role === 'criterion')) {
    const found = findNameColumn(columns);
    if (found) found.role = describesLevels(found, columns) ? 'level' : 'criterion';
  }
  const nameColumn = columns.find(({ role }) => role === 'criterion');
  assignTextRoles(columns, nameColumn);
  assignNumberRoles(columns, nameColumn);
  // An empty column titled "Score (1-5)" gives a list of criteria its scale.
  const scoreColumn = columns.find(
    ({ content, titles, index }) =>
      content === 'empty' && !chosenRoles[index] && parseCriterionTitle(titles.join(' ')).maximum,
  );
  const hasPoints =
    listLevelColumns(columns).length > 1 || columns.some(({ role }) => role === 'points' || role === 'maximum');
  if (scoreColumn && !hasPoints) scoreColumn.role = 'maximum';
  return columns.map(({ role }) => role ?? 'ignored');
}
