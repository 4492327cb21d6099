import { IDENTITY_TITLES, type CellValue } from '../grades/grade-table.ts';
import type { Markbook, MarkbookCell, MarkbookRow } from './markbook.ts';

const STATUS_LABELS: Partial<Record<MarkbookCell['status'], string>> = {
  ungraded: 'Not graded',
  held: 'Late, days unknown',
  several: 'Several essays',
  missing: 'Missing',
  excused: 'Excused',
};

/** A header row, then one row for each student. Percentages stay numbers, so lateness has a column of its own. */
export function buildMarkbookTable({ className, criteria, columns, rows }: Markbook): CellValue[][] {
  const listTitles = ({ cells }: MarkbookRow, isListed: (cell: MarkbookCell) => boolean): CellValue =>
    cells.flatMap((cell, index) => (cell && isListed(cell) ? columns[index].title : [])).join('; ') || null;
  return [
    [
      ...IDENTITY_TITLES.slice(0, 2),
      'Class',
      ...columns.map(({ title }) => `${title} (%)`),
      'Average (%)',
      'Trend',
      'Missing work',
      'Late work',
      ...criteria.flatMap(({ name, hasOneScale }) => [
        `${name}: average${hasOneScale ? '' : ' (%)'}`,
        `${name}: trend`,
      ]),
    ],
    ...rows.map((row) => [
      row.student,
      row.studentId,
      row.isEnrolled ? className : `${className} (left)`,
      ...row.cells.map((cell) => cell && (STATUS_LABELS[cell.status] ?? cell.percent)),
      row.meanPercent,
      row.trend.change,
      listTitles(row, ({ status }) => status === 'missing' || status === 'zero'),
      listTitles(row, ({ isLate }) => isLate),
      ...row.criterionTrends.flatMap(({ change }, index) => [row.criterionMeans[index], change]),
    ]),
  ];
}
