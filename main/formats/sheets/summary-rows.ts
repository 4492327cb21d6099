// Tells a sheet's rows of statistics from its students.
import { normaliseText } from '../../domain/text/normalise.ts';

const STATISTIC =
  'averages?|avg|mean|median|mode|totals?|sum|count|max(?:imum)?|min(?:imum)?|highest|lowest|range|variance|' +
  'points(?: possible)?|(?:due )?date|weight|out of|s\\.?d|st(?:an)?d?(?:ard)?\\.? ?dev(?:iation)?(?:\\.?[ps])?';
const SUMMARY_LABEL = new RegExp(
  `^(?:(?:class|grand|overall|group) )?(?:${STATISTIC})\\.?(?: (?:score|mark|points)s?)?:?$`,
  'i',
);
/** Labels that are also a person's name or initials. */
const AMBIGUOUS_LABEL = /^(?:max|min|mode|s\.?d\.?)$/i;
/** A row that only titles the students under it. */
const SECTION_LABEL = /^(?:(?:period|section|class|block|hour) [\w-]{1,4}|\d(?:st|nd|rd|th) (?:period|block|hour)):?$/i;
const MAXIMA_LABEL =
  /^(?:(?:total )?(?:points|marks)(?: possible| available)?|possible(?: points| marks)?|out of|max(?:imum|\.)? (?:points|pts|marks?|score)):?$/i;
/** Gradebooks put dates and posting policies above the maxima. */
const MAXIMA_SEARCH_ROWS = 4;
/** A row of statistics has no cell as long as an essay. */
const MAX_CELL_LENGTH = 80;

const isSummaryLabel = (cell: string): boolean => SUMMARY_LABEL.test(normaliseText(cell));
export const isAmbiguousLabel = (cell: string): boolean => AMBIGUOUS_LABEL.test(normaliseText(cell));

/**
 * The label of a row that reads like a statistic, or undefined. `identityCells` are the row's name, id and file cells,
 * and `labelCells` the others that may hold a label: a comment never does.
 */
export function findSummaryLabel(cells: string[], identityCells: string[], labelCells: string[]): string | undefined {
  if (cells.some((cell) => cell.length > MAX_CELL_LENGTH)) return undefined;
  const filledCells = identityCells.filter(Boolean);
  if (SECTION_LABEL.test(filledCells[0] ?? '') && cells.filter(Boolean).length === 1) return filledCells[0];
  if (filledCells.length > 0) return isSummaryLabel(filledCells.join(' ')) ? filledCells.join(' ') : undefined;
  const label = labelCells.find((cell) => /\p{L}/u.test(cell));
  return label !== undefined && isSummaryLabel(label) ? label : undefined;
}

const toNumber = (cell = ''): number => (cell === '' ? NaN : Number(cell.replace(',', '.')));

/**
 * The cells of the row above the students that says what each column is out of, such as "Points Possible". If
 * `hasIdentityColumn`, a first row of numbers alone is one too, provided that no number below exceeds them.
 */
export function findMaximaRow(rows: string[][], hasIdentityColumn: boolean): string[] | undefined {
  const hasLabel = (cells: string[], test: (label: string) => boolean): boolean => test(cells.find(Boolean) ?? '');
  const index = rows
    .slice(0, MAXIMA_SEARCH_ROWS)
    .findIndex((cells) => hasLabel(cells, (label) => MAXIMA_LABEL.test(normaliseText(label))));
  if (index >= 0)
    return index < rows.length - 1 && !rows.slice(index + 1).every((cells) => hasLabel(cells, isSummaryLabel))
      ? rows[index]
      : undefined;
  const [first = [], ...others] = rows;
  const isMaximum = (cell: string, column: number): boolean =>
    cell === '' || (toNumber(cell) > 0 && !others.some((cells) => toNumber(cells[column]) > toNumber(cell)));
  return hasIdentityColumn && others.length > 0 && !first[0] && first.every(isMaximum) ? first : undefined;
}

/** Whether `cells` has only its label and numbers, which for Max and Min bound those of `studentRows`. */
function fitsStatistic(label: string, cells: string[], studentRows: string[][]): boolean {
  const numberIndexes = cells.flatMap((cell, index) => (Number.isNaN(toNumber(cell)) ? [] : index));
  if (numberIndexes.length === 0 || cells.filter((cell) => /\p{L}/u.test(cell)).length > 1) return false;
  const sign = /^max/i.test(label) ? 1 : /^min/i.test(label) ? -1 : 0;
  return !studentRows.some((row) =>
    numberIndexes.some((index) => sign * (toNumber(row[index]) - toNumber(cells[index])) > 0),
  );
}

/**
 * For each of `rows`, whether it is a statistic. `labels` are from `findSummaryLabel`. A label such as "Max" needs
 * more evidence if `hasOneWordNames`, that is, if other students go by a first name alone.
 */
export function findStatisticRows(
  rows: string[][],
  labels: (string | undefined)[],
  hasOneWordNames: boolean,
): boolean[] {
  const studentRows = rows.filter((_, index) => !labels[index]);
  return labels.map((label, index) => {
    if (label === undefined || !isAmbiguousLabel(label)) return label !== undefined;
    if (studentRows.length === 0) return false;
    const [previous, next] = [labels[index - 1], labels[index + 1]];
    if (fitsStatistic(label, rows[index], studentRows)) return !hasOneWordNames || Boolean(previous ?? next);
    return !hasOneWordNames && (previous !== undefined || isAmbiguousLabel(next ?? ''));
  });
}
