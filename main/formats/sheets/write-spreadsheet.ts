import { stringify } from 'csv-stringify/sync';
import { ID_COLUMN_INDEX, IDENTITY_TITLES, type CellValue } from '../../domain/grades/grade-table.ts';
import { removeControlCharacters, sanitiseName } from '../../domain/text/control-characters.ts';
import { appendModelScores } from './model-scores.ts';

/** A spreadsheet evaluates a matching cell as a formula, unless it is prefixed with an apostrophe. */
const FORMULA = /^[=+\-@\t\r＝＋－＠]/;
/**
 * Excel drops leading zeros, shows twelve or more digits in scientific notation, and parses 12E3 or 3-4 as a number or
 * date.
 */
const MANGLED_ID = /^(?:0\d+|\d{12,}|\d+[eE]\d+|\d+(?:[-/.]\d+)+)$/;

/** Only a comment may keep its line breaks. */
function sanitiseCell(value: CellValue, columnIndex: number): CellValue {
  if (typeof value !== 'string') return value;
  return columnIndex < IDENTITY_TITLES.length ? sanitiseName(value) : removeControlCharacters(value);
}

const prepareTable = (table: CellValue[][]): CellValue[][] =>
  appendModelScores(table.map((row) => row.map(sanitiseCell)));

function escapeCsvCell(value: CellValue, columnIndex: number): CellValue {
  if (typeof value !== 'string') return value;
  if (columnIndex === ID_COLUMN_INDEX && MANGLED_ID.test(value)) return `="${value}"`;
  return FORMULA.test(value) ? `'${value}` : value;
}

/** The byte-order mark makes Excel read accents as UTF-8. */
export function toCsv(table: CellValue[][]): string {
  return stringify(
    prepareTable(table).map((row) => row.map(escapeCsvCell)),
    { bom: true, record_delimiter: 'windows', quoted_match: /[;\t\r\n]/ },
  );
}

/** XLSX cells are typed, so text needs no escaping. */
async function toXlsx([header, ...rows]: CellValue[][]): Promise<Uint8Array> {
  const { default: writeExcelFile } = await import('write-excel-file/node');
  const getMaxCellLength = (columnIndex: number): number =>
    rows.reduce((max, row) => Math.max(max, String(row[columnIndex] ?? '').length), String(header[columnIndex]).length);
  return writeExcelFile(
    [
      header.map((title) => ({ value: String(title), type: String, fontWeight: 'bold' as const })),
      ...rows.map((row) =>
        row.map((value) => (typeof value === 'string' ? { value, type: String, format: '@' } : value)),
      ),
    ],
    {
      sheet: 'Grades',
      stickyRowsCount: 1,
      columns: header.map((_, columnIndex) => ({ width: Math.min(50, getMaxCellLength(columnIndex) + 2) })),
    },
  ).toBuffer();
}

/** XLSX if `path` ends in .xlsx, else CSV. */
export async function renderSpreadsheet(path: string, table: CellValue[][]): Promise<string | Uint8Array> {
  return /\.xlsx$/i.test(path) ? toXlsx(prepareTable(table)) : toCsv(table);
}
