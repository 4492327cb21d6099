// The class table has a row for each essay, and one for each student on the roster who has none.
import type { MissingWork } from '../../main/domain/students/roster.ts';
import type { TableGrade } from './covering.ts';
import { nameCollator, normaliseText, type Sort } from './order.ts';

export interface MissingRow extends MissingWork {
  label: string;
}

export type TableRow = TableGrade | MissingRow;

export const isMissingRow = (row: TableRow): row is MissingRow => !('cells' in row);

export function listMissingRows(work: MissingWork[], search: string, hideNames: boolean): MissingRow[] {
  const query = normaliseText(search.trim());
  if (hideNames) return query ? [] : work.map((each) => ({ ...each, label: 'Writer without an essay' }));
  return work
    .filter(({ student, studentId }) => normaliseText([student, studentId].join(' ')).includes(query))
    .map((each) => ({ ...each, label: each.student ?? each.studentId ?? 'Unnamed student' }));
}

/** `grades` are sorted already. Rows without an essay come last, unless the order is by name or by `classIds`. */
export function mergeRows(
  grades: TableGrade[],
  missingRows: MissingRow[],
  { key, descending }: Sort,
  classIds: (number | null)[],
): TableRow[] {
  const rows = [...grades, ...missingRows];
  if (key !== 'student' && key !== 'class') return rows;
  const compareRows = (a: TableRow, b: TableRow): number =>
    (key === 'class' ? classIds.indexOf(a.classId) - classIds.indexOf(b.classId) : 0) ||
    nameCollator.compare(a.label, b.label);
  return rows.sort((a, b) => (descending ? compareRows(b, a) : compareRows(a, b)));
}
