// An exported table records the model's scores in one more column, so that an edited score is known for the teacher's.
import type { CellValue } from '../../domain/grades/grade-table.ts';
import { normaliseTitle } from '../../domain/text/titles.ts';

export const MODEL_SCORES_TITLE = 'Model scores';

/** Whether a cell of a "… by" column attributes its score to the model. */
export const isModelLabel = (cell: CellValue | undefined): boolean => /^model/i.test(String(cell ?? ''));

/** The index of the "… by" column for the column at `index`, or -1. */
export function findScorerColumn(header: string[], index: number): number {
  const key = `${normaliseTitle(header[index])}by`;
  return header.findIndex((title) => /by$/i.test(title) && normaliseTitle(title) === key);
}

/** Appends cells such as "Ideas: 3 | Spelling: 2" if `table` has "… by" columns. */
export function appendModelScores(table: CellValue[][]): CellValue[][] {
  const [header, ...rows] = table;
  const scoreIndexes = header.flatMap((title, index) => (header[index + 1] === `${title} by` ? index : []));
  if (scoreIndexes.length === 0) return table;
  const formatScores = (row: CellValue[]): CellValue =>
    scoreIndexes
      .filter((index) => isModelLabel(row[index + 1]) && typeof row[index] === 'number')
      .map((index) => `${header[index]}: ${row[index]}`)
      .join(' | ') || null;
  return [[...header, MODEL_SCORES_TITLE], ...rows.map((row) => [...row, formatScores(row)])];
}

/** The score that `cell`, from the column of `appendModelScores`, records for the column `title`. */
export function findModelScore(cell: string, title: string): number | undefined {
  const entry = [...cell.matchAll(/(.+?): (-?[\d.]+)(?: \| |$)/gy)].find(
    ([, name]) => normaliseTitle(name) === normaliseTitle(title),
  );
  return entry && Number(entry[2]);
}
