// Finds the students in a sheet of marks whose titles do not show them.
import { findColumnsByTitle } from '../../domain/text/titles.ts';
import { SheetColumns } from './columns.ts';
import type { Sheet } from './sheet.ts';

const MAX_SIDE_COLUMNS = 5;
const NAME = /^\p{L}[\p{L}\p{M}.,'’-]*(?: [\p{L}\p{M}.,'’-]+){0,5}$/u;

export function identifiesEssays({ header, rows }: Sheet): boolean {
  const columns = new SheetColumns(header, rows[0]?.cells);
  return columns.identifiesStudents || columns.findIndex('file') >= 0;
}

const countCriteria = (texts: string[], names: string[]): number =>
  findColumnsByTitle(texts, names).filter((indexes) => indexes.length > 0).length;

const listColumnTexts = ({ rows }: Sheet, index: number): string[] => rows.flatMap(({ cells }) => cells[index] || []);

/** The first column is often untitled, or titled with the class. It holds the students if it has distinct names. */
export function titleNameColumn(sheet: Sheet, criterionNames: string[]): Sheet {
  if (identifiesEssays(sheet) || describeUnreadableLayout(sheet, criterionNames)) return sheet;
  const index = sheet.header.findIndex((_, column) =>
    listColumnTexts(sheet, column).some((text) => /^\p{L}/u.test(text)),
  );
  const texts = listColumnTexts(sheet, index);
  const names = texts.filter((text) => NAME.test(text));
  const holdsNames =
    new Set(names).size * 2 > texts.length &&
    countCriteria(sheet.header.slice(0, index + 1), criterionNames) === 0 &&
    countCriteria(names, criterionNames) === 0;
  return holdsNames ? { ...sheet, header: sheet.header.with(index, 'Student') } : sheet;
}

/** A message if the criteria run down a column, so that a student's marks are not in one row. */
export function describeUnreadableLayout(sheet: Sheet, criterionNames: string[]): string | undefined {
  const hasCriteria = (title: string, index: number): boolean =>
    countCriteria([...new Set([title, ...listColumnTexts(sheet, index)])], criterionNames) > 1;
  return sheet.header.slice(0, MAX_SIDE_COLUMNS).some(hasCriteria)
    ? 'The criteria run down the side of the sheet. Give each student one row, and each criterion one column.'
    : undefined;
}
