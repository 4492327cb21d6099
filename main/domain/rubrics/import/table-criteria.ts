// Collects the criteria of a table whose rows and columns have their roles.
import { BULLET, parseCriterionTitle, parseMaximumCell, parseWeightCell } from './criterion-title.ts';
import { createNotes, type DraftCriterion, type DraftLevel, type Notes, type SectionDraft } from './draft.ts';
import { getValue, parseLevelText, parsePointsCell, type LevelText } from './level-text.ts';
import { convertSlashedTitles, splitSharedRanges } from './level-lists.ts';
import { parseLevelList } from './outline-criteria.ts';
import {
  isLevelRole,
  listTexts,
  quoteText,
  type Cell,
  type ColumnRole,
  type SectionRoles,
  type Table,
} from './source.ts';
import { addTableNotes } from './table-notes.ts';
import {
  classifyTitle,
  isLevelName,
  isNotApplicable,
  isPlaceholder,
  isShortTitle,
  isZeroPoints,
} from './vocabulary.ts';

/** The indexes of the columns that describe one level. */
type LevelColumns = Partial<Record<ColumnRole, number>>;

interface RowGroup {
  rows: Table;
  header: Table;
  /** The header that `header` replaced, whose labels still hold if `header` has only points. */
  earlierHeader: Table;
  group: string | undefined;
}

function groupLevelColumns(columnRoles: ColumnRole[]): LevelColumns[] {
  const groups: LevelColumns[] = [];
  columnRoles.forEach((role, index) => {
    if (!isLevelRole(role)) return;
    if (groups.length === 0 || role in groups.at(-1)!) groups.push({});
    groups.at(-1)![role] = index;
  });
  return groups;
}

function groupRows(table: Table, { rowRoles }: SectionRoles, inheritedHeader: Table): RowGroup[] {
  const groups: RowGroup[] = [];
  let [header, earlierHeader]: Table[] = [inheritedHeader, []];
  let [isHeaderOpen, group]: [boolean, string | undefined] = [false, undefined];
  table.forEach((cells, index) => {
    const role = rowRoles[index];
    if (role === 'ignored') {
      if (listTexts(cells).length === 1) group = listTexts(cells)[0];
      return;
    }
    if (role === 'header' && !isHeaderOpen)
      [header, earlierHeader] = [[], earlierHeader.length > 0 ? earlierHeader : header];
    isHeaderOpen = role === 'header';
    const last = groups.at(-1);
    // A criterion's name may stand above its own header.
    if (
      role === 'header' &&
      last?.rows.length === 1 &&
      listTexts(last.rows[0]).length === 1 &&
      rowRoles[index - 1] === 'criterion'
    )
      last.header = header;
    if (role === 'header') header.push(cells);
    else if (role === 'continuation' && groups.length > 0) groups.at(-1)!.rows.push(cells);
    else groups.push({ rows: [cells], header, earlierHeader, group });
  });
  // A header after the last criterion, such as a row of points, applies to all of them.
  return isHeaderOpen ? groups.map((each) => ({ ...each, header: [...each.header, ...header] })) : groups;
}

function readHeader(header: Table, columns: LevelColumns): LevelText {
  const index = columns.level ?? columns.points ?? columns.label!;
  const isSpanning = (cells: Cell[]): boolean => Boolean(cells[index].continuesLeft || cells[index + 1]?.continuesLeft);
  const texts = header
    .filter(
      (cells) =>
        !isSpanning(cells) || isLevelName(cells[index].text) || getValue(parseLevelText(cells[index].text, true)),
    )
    .map((cells) => cells[index].text)
    .filter((text) => text && (!classifyTitle(text) || /\d/.test(text) || isLevelName(text)))
    .map((text) => text.replace(/(?<=\d|\p{L}{3})[ _](?:description|descriptor)$/iu, ''));
  const level = parseLevelText([...new Set(texts)].join('\n'), true);
  return { ...level, label: /^(?:\d+|essays at.*)$/i.test(level.label) ? '' : level.label };
}

function listCellTexts(rows: Table, column: number | undefined): string[] {
  if (column === undefined) return [];
  return rows
    .map((cells, row) => (row > 0 && cells[column].continuesAbove ? '' : cells[column].text))
    .filter((text) => isNotApplicable(text) || !isPlaceholder(text));
}

/** A level's points, label and description may have a column each, or a row each. */
function findLevelParts(
  rows: Table,
  columns: LevelColumns,
  name: string,
): { pointsText?: string; title: string; text: string } {
  const texts = listCellTexts(rows, columns.level).filter((text) => text !== name);
  const pointsIndex = texts.length > 1 ? texts.findIndex((text) => parsePointsCell(text)) : -1;
  const [first = '', ...rest] = texts.filter((_, index) => index !== pointsIndex);
  const [label] = listCellTexts(rows, columns.label);
  const hasLabelRow = !label && pointsIndex === 0 && (rest.length > 0 ? isShortTitle(first) : isLevelName(first));
  return {
    pointsText: listCellTexts(rows, columns.points)[0] ?? texts[pointsIndex],
    title: hasLabelRow ? first : (label ?? ''),
    text: (hasLabelRow ? rest : [first, ...rest]).join('\n'),
  };
}

function readLevel(rows: Table, columns: LevelColumns, name: string, notes: Notes): DraftLevel {
  const { pointsText, title, text } = findLevelParts(rows, columns, name);
  const [label, description] = [title, text].map((each) => each.replaceAll('\n', ' '));
  if (pointsText !== undefined && !isPlaceholder(pointsText)) {
    const { points, percentage } = parseLevelText(isZeroPoints(pointsText) ? '0' : pointsText, true);
    const maximum = parseMaximumCell(pointsText);
    const range = points ?? (maximum === undefined ? undefined : { min: maximum, max: maximum });
    if (!range && !percentage) notes.problems.push(`The points ${quoteText(pointsText)} of ${name} are not a number.`);
    return { own: { label, description, points: range, percentage, evidence: 'stated' }, text };
  }
  if (!title) return { own: parseLevelText(text), text };
  const own = parseLevelText(title, true);
  const fullDescription = `${own.description} ${description}`.trim();
  return { own: { ...own, description: fullDescription, evidence: getValue(own) && 'stated' }, text: fullDescription };
}

function readLevels(
  { rows, header, earlierHeader }: RowGroup,
  columnRoles: ColumnRole[],
  name: string,
  notes: Notes,
): DraftLevel[] {
  const levelColumns = groupLevelColumns(columnRoles);
  if (levelColumns.length === 1) {
    const levels = rows.map((cells) => readLevel([cells], levelColumns[0], name, notes)).filter(hasContent);
    return (levels.length === 1 && parseLevelList(levels[0].text)) || levels;
  }
  const levels = levelColumns.flatMap((columns) => {
    const title = readHeader(header, columns);
    const label = title.label || readHeader(earlierHeader, columns).label;
    const level = { ...readLevel(rows, columns, name, notes), header: { ...title, label } };
    const isTitled = Boolean(getValue(title) ?? label);
    // A cell that spans several columns is one level if it has points of its own.
    const firstCell = rows.map((cells) => cells[columns.level ?? -1]).find((cell) => cell?.text && cell.text !== name);
    const isTitleMerged = header.at(-1)?.[columns.level ?? -1]?.continuesLeft;
    if (firstCell?.continuesLeft && (!isTitled || isTitleMerged || getValue(level.own))) return [];
    return isTitled || hasContent(level) ? [level] : [];
  });
  return splitSharedRanges(convertSlashedTitles(levels));
}

const hasContent = ({ own, text }: DraftLevel): boolean => Boolean(text || own.label || getValue(own));

/** In a single-point rubric, the criterion stands between empty levels and describes the middle one. */
function addMiddleLevel(criterion: DraftCriterion, columnRoles: ColumnRole[]): void {
  const position = columnRoles.slice(0, columnRoles.indexOf('criterion')).filter((role) => role === 'level').length;
  if (position < 1 || position >= criterion.levels.length || criterion.levels.some(hasContent)) return;
  const text = criterion.explanation || criterion.name;
  criterion.levels.splice(position, 0, { own: { label: 'Meets the standard', description: text }, text });
  criterion.explanation = '';
}

const listColumnTexts = (rows: Table, columnRoles: ColumnRole[], role: ColumnRole): string[] =>
  columnRoles.flatMap((each, column) => (each === role ? listTexts(rows.map((cells) => cells[column])) : []));

/** The text that names a criterion, and the rows that hold its levels. */
function findTitle({ rows, header }: RowGroup, columnRoles: ColumnRole[]): { text: string; rows: Table } {
  const [name, ...explanations] = new Set(listColumnTexts(rows, columnRoles, 'criterion'));
  if (name) return { text: [name, ...explanations.filter((text) => !classifyTitle(text))].join('\n'), rows };
  const firstTexts = listTexts(rows[0]);
  if (firstTexts.length === 1 && rows.length > 1) return { text: firstTexts[0], rows: rows.slice(1) };
  // A table of one criterion may have its name above the descriptions.
  const columnTitles = listColumnTexts(header.slice(-1), columnRoles, 'level');
  const isName =
    groupLevelColumns(columnRoles).length === 1 && columnTitles.length === 1 && !classifyTitle(columnTitles[0]);
  return { text: isName ? columnTitles[0] : '', rows };
}

function splitKeyPoints(text: string): string[] {
  return text
    .split(text.includes('\n') ? '\n' : /; | (?=•)/)
    .map((point) => point.replace(BULLET, '').replace(/^\d{1,2}[.)] /, ''));
}

function readCriterion(group: RowGroup, columnRoles: ColumnRole[], heading: string, notes: Notes): DraftCriterion {
  const { text, rows } = findTitle(group, columnRoles);
  const title = parseCriterionTitle(text || heading);
  const listTextsAs = (role: ColumnRole): string[] =>
    listColumnTexts(group.rows, columnRoles, role).filter((each) => !isPlaceholder(each));
  const [[weightText], [maximumText]] = [listTextsAs('weight'), listTextsAs('maximum')];
  const weight = weightText ? parseWeightCell(weightText) : title.weight;
  const scale = parseCriterionTitle(listColumnTexts(group.header, columnRoles, 'maximum').join(' '));
  const maximum = maximumText ? parseMaximumCell(maximumText) : (title.maximum ?? scale.maximum);
  const criterion: DraftCriterion = {
    ...title,
    weight,
    maximum,
    minimum: title.minimum ?? scale.minimum,
    levels: readLevels({ ...group, rows }, columnRoles, text || title.name, notes),
    group: group.rows[0][columnRoles.indexOf('criterion') - 1]?.text || group.group,
    question: group.rows[0][columnRoles.indexOf('question')]?.text.replaceAll('\n', ' '),
    keyPoints: listTextsAs('keyPoints').flatMap(splitKeyPoints),
  };
  if (weightText && !weight)
    criterion.weightProblem = `The weight ${quoteText(weightText)} of ${title.name} is not a number.`;
  if (maximumText && maximum === undefined)
    criterion.weightProblem = `The maximum ${quoteText(maximumText)} of ${title.name} is not a number.`;
  addMiddleLevel(criterion, columnRoles);
  return criterion;
}

/** A blank beside "x2" means once. Beside other weights or maxima, it may be a mistake or a formula with no result. */
function markBlankWeights(criteria: DraftCriterion[], columnRoles: ColumnRole[]): void {
  const needsWeight =
    columnRoles.includes('weight') && criteria.some(({ weight }) => weight && weight.kind !== 'multiplier');
  const needsMaximum = columnRoles.includes('maximum') && criteria.some(({ maximum }) => maximum);
  for (const criterion of criteria) {
    const { name, weight, maximum, levels } = criterion;
    const lacksMaximum = needsMaximum && maximum === undefined && !levels.some(({ own }) => getValue(own));
    const missing = needsWeight && !weight ? 'weight' : lacksMaximum && 'maximum';
    if (missing) criterion.weightProblem ??= `“${name}” needs a ${missing}, since other criteria have one.`;
  }
}

/** `table` is already transposed. `heading` names a criterion that the table does not name. */
export function readTableCriteria(
  table: Table,
  roles: SectionRoles,
  heading: string,
  inheritedHeader: Table,
): SectionDraft {
  const notes = createNotes();
  const groups = groupRows(table, roles, inheritedHeader);
  const criteria = groups.map((group) => readCriterion(group, roles.columnRoles, heading, notes));
  markBlankWeights(criteria, roles.columnRoles);
  addTableNotes(table, roles, notes);
  return { criteria, notes };
}
