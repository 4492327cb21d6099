import { parseMark } from '../../domain/grades/mark-text.ts';
import type { Criterion } from '../../domain/rubrics/rubric.ts';
import { getBounds } from '../../domain/rubrics/scale.ts';
import type { Author } from '../../domain/students/student.ts';
import type { Problem } from '../../domain/submissions/extraction.ts';
import { detectDecimalMark, parseNumber, type DecimalMark } from '../../domain/text/numbers.ts';
import { normaliseTitle } from '../../domain/text/titles.ts';
import { findModelScore, findScorerColumn, isModelLabel, MODEL_SCORES_TITLE } from './model-scores.ts';
import type { Row, Sheet } from './sheet.ts';

export interface MarkColumn {
  /** The key of this column's values in `marks`. */
  name: string;
  title: string;
  columnIndex: number;
  /** Undefined if the title matches none. */
  criterion?: Criterion;
  decimalMark?: DecimalMark;
  /** The index of the "… by" column of a Second Reader export, which records who gave the score, or -1. */
  scorerColumnIndex: number;
  /** The index of that export's record of the model's scores, or -1. */
  modelScoresColumnIndex: number;
}

/** Gradebooks write a dash for no mark. */
export const isBlankMark = (cell: string): boolean => /^[-–—]?$/.test(cell);

const decimalMarks = new WeakMap<Row[], DecimalMark | undefined>();

/** Detected once for each `rows`, from the numbers that are stored as text. */
export function getDecimalMark(rows: Row[]): DecimalMark | undefined {
  if (!decimalMarks.has(rows)) {
    const texts = rows.flatMap(({ cells, exactValues }) =>
      cells.filter((_, index) => exactValues?.[index] === undefined),
    );
    decimalMarks.set(rows, detectDecimalMark(texts));
  }
  return decimalMarks.get(rows);
}

/** The arguments for parsing a cell as a score. A workbook's number is unrounded, and has a decimal point. */
export function getScoreText(row: Row, index: number, decimalMark?: DecimalMark): [string, DecimalMark | undefined] {
  const [cell = '', exactValue] = [row.cells[index], row.exactValues?.[index]];
  return cell === '' || exactValue === undefined ? [cell, decimalMark] : [String(exactValue), '.'];
}

/** The column's title, followed by the maximum that the sheet states below it if that is not the criterion's. */
function getScaledTitle({ header, maxima }: Sheet, index: number, criterion: Criterion | undefined): string {
  const maximum = parseNumber(maxima?.[index] ?? '');
  return maximum && criterion && maximum !== getBounds(criterion).max ? `${header[index]} /${maximum}` : header[index];
}

export function createMarkColumn(sheet: Sheet, index: number, criterion?: Criterion): MarkColumn {
  const { header, rows } = sheet;
  const title = getScaledTitle(sheet, index, criterion);
  return {
    name: title,
    title,
    columnIndex: index,
    criterion,
    decimalMark: getDecimalMark(rows),
    scorerColumnIndex: findScorerColumn(header, index),
    modelScoresColumnIndex: header.map(normaliseTitle).lastIndexOf(normaliseTitle(MODEL_SCORES_TITLE)),
  };
}

/** The score that the model gave when the row was exported, if the row records it. */
export function readModelScore(cells: string[], column: MarkColumn): number | undefined {
  return findModelScore(cells[column.modelScoresColumnIndex] ?? '', column.title);
}

/** Whether the cell may be the model's own score, from which it must not learn. A changed one is the teacher's. */
function isModelScore(cells: string[], column: MarkColumn, mark: unknown): boolean {
  const modelScore = readModelScore(cells, column);
  const isUnchanged = modelScore === mark;
  if (column.scorerColumnIndex < 0) return modelScore !== undefined && isUnchanged;
  return isModelLabel(cells[column.scorerColumnIndex]) && (modelScore === undefined || isUnchanged);
}

/** Whether the row has a score that is labelled as the model's, with no record to show if it has been changed. */
export function hasUnverifiableScore(cells: string[], columns: MarkColumn[]): boolean {
  return columns.some(
    (column) => isModelLabel(cells[column.scorerColumnIndex]) && readModelScore(cells, column) === undefined,
  );
}

/** Whether the row was exported with a score of the model's, so that its marks were not given blind. */
export function hasModelScore(cells: string[], columns: MarkColumn[]): boolean {
  return columns.some(
    (column) => isModelLabel(cells[column.scorerColumnIndex]) || readModelScore(cells, column) !== undefined,
  );
}

export function readMarkCells(
  file: string,
  row: Row,
  columns: MarkColumn[],
  author: Author,
): { marks: Record<string, number>; problems: Problem[] } {
  const marks: [string, number][] = [];
  const problems: Problem[] = [];
  for (const column of columns) {
    const { name, columnIndex, criterion } = column;
    const [text, decimalMark] = getScoreText(row, columnIndex, column.decimalMark);
    if (isBlankMark(text)) continue;
    const mark = parseMark(text, criterion, decimalMark);
    if (isModelScore(row.cells, column, mark)) continue;
    if (typeof mark === 'number') marks.push([name, mark]);
    else {
      const message = `Row ${row.line}: the ${name} mark "${row.cells[columnIndex].slice(0, 40)}" ${mark.reason}`;
      problems.push({ file, cause: 'invalid-mark', message, author });
    }
  }
  return { marks: Object.fromEntries(marks), problems };
}
