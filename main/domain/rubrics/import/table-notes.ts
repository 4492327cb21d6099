// What the teacher must be told about a table: cells that cannot be trusted, and rows and columns that are not used.
import { countWords } from '../../text/normalise.ts';
import { parseCriterionTitle } from './criterion-title.ts';
import type { Notes } from './draft.ts';
import { hasSeveralLevels } from './level-text.ts';
import { getOwnText, isLevelRole, listTexts, quoteText, quoteTexts, type SectionRoles, type Table } from './source.ts';
import { classifyTitle, isFormField, isRubricTitle } from './vocabulary.ts';

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)';
const DATE = new RegExp(
  String.raw`^(?:\d{1,2}[- ]${MONTH}(?:-\d+)?|${MONTH}[- ]\d{1,2}|\d{1,4}[/.-]\d{1,2}[/.-]\d{4}|\d{4}-\d\d-\d\d\b.*|\d{1,2}/\d{1,2}/\d\d)$`,
  'i',
);

function findProblems(table: Table, { rowRoles, columnRoles }: SectionRoles): string[] {
  const usedRows = table.filter((_, row) => rowRoles[row] !== 'ignored');
  const levelCells = usedRows.flatMap((cells) => cells.filter((_, column) => isLevelRole(columnRoles[column])));
  const date = listTexts(levelCells).find((text) => DATE.test(text));
  const crowded = listTexts(table.filter((_, row) => rowRoles[row] === 'header').flat()).find(hasSeveralLevels);
  return [
    date &&
      `${quoteText(date)} is a date, which a spreadsheet may have made of a range of points. Type the range again, with "pts" after it.`,
    crowded && `${quoteText(crowded)} is the title of several levels in one cell.`,
  ].flatMap((problem) => problem || []);
}

/** The titles of groups, and other rows with one text, that state points or a weight. */
function listUncountedTitles(table: Table, { rowRoles, columnRoles }: SectionRoles): string[] {
  const titles = table.flatMap((cells, row) => {
    if (rowRoles[row] === 'ignored') return listTexts(cells).length === 1 ? listTexts(cells) : [];
    return columnRoles[0] === 'ignored' ? getOwnText(cells[0]) : [];
  });
  return titles.filter((text) => {
    const { weight, maximum } = parseCriterionTitle(text);
    return (weight ?? maximum) !== undefined && !isFormField(text) && !isRubricTitle(text) && !classifyTitle(text);
  });
}

/** The unusual titles of unused columns that have a description in every row. */
function listDoubtfulColumns(table: Table, { rowRoles, columnRoles }: SectionRoles): string[] {
  const header = table[rowRoles.indexOf('header')] ?? [];
  const criterionRows = table.filter((_, row) => rowRoles[row] === 'criterion');
  return header.flatMap(({ text }, column) => {
    const isUnused = column > 0 && columnRoles[column] === 'ignored' && text !== '' && !classifyTitle(text);
    return isUnused && criterionRows.every((cells) => countWords(cells[column].text) > 2) ? text : [];
  });
}

function describeOmissions(table: Table, { rowRoles, columnRoles, isTransposed }: SectionRoles): string[] {
  const rowTitles = table.flatMap((cells, index) =>
    rowRoles[index] === 'ignored' ? listTexts(cells).slice(0, 1) : [],
  );
  const usedRows = table.filter((_, index) => rowRoles[index] !== 'ignored');
  const columnTitles = columnRoles.flatMap((role, index) =>
    role === 'ignored' ? listTexts(usedRows.map((cells) => cells[index])).slice(0, 1) : [],
  );
  const [rowNoun, columnNoun] = isTransposed ? ['column', 'row'] : ['row', 'column'];
  const describe = (noun: string, titles: string[]): string[] =>
    titles.length > 0 ? [`The ${noun}${titles.length > 1 ? 's' : ''} ${quoteTexts(titles)}.`] : [];
  return [...describe(rowNoun, rowTitles), ...describe(columnNoun, columnTitles)];
}

/** `table` is already transposed. */
export function addTableNotes(table: Table, roles: SectionRoles, notes: Notes): void {
  const [titles, columns] = [listUncountedTitles, listDoubtfulColumns].map((list) => quoteTexts(list(table, roles)));
  notes.problems.push(...findProblems(table, roles));
  if (titles)
    notes.warnings.push(`The points or weights in ${titles} have no levels beside them, and are not counted.`);
  if (columns) notes.warnings.push(`The descriptions under ${columns} are not counted as a level.`);
  notes.omissions.push(...describeOmissions(table, roles));
}
