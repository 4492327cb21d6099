import { isUtf8 } from 'node:buffer';
import { getBOMEncoding } from '@exodus/bytes/encoding.js';
import { FileError } from '../file-error.ts';
import type { Sheet } from '../sheets/sheet.ts';

export const SEPARATOR_NAMES = { ',': 'comma', ';': 'semicolon', '\t': 'tab', '|': 'vertical bar' } as const;
export type Separator = keyof typeof SEPARATOR_NAMES;

export interface CellEdit {
  /** The row's number as a spreadsheet shows it, from 1. */
  line: number;
  columnIndex: number;
  /** ASCII only, unless the file is Unicode. */
  text: string;
}

/** An unparsed row, including its quotation marks and padding. */
interface RawRow {
  cells: string[];
  terminator: string;
}

function splitRows(codeUnits: string, separator: Separator): RawRow[] {
  const cellPattern = new RegExp(
    `((?: *"[^"]*(?:""[^"]*)*")?[^${separator}\\r\\n]*)([${separator}]|\\r\\n?|\\n|$)`,
    'gy',
  );
  const rows: RawRow[] = [];
  let cells: string[] = [];
  for (const [, text, terminator] of codeUnits.matchAll(cellPattern)) {
    cells.push(text);
    if (terminator === separator) continue;
    rows.push({ cells, terminator });
    cells = [];
    if (terminator === '') break;
  }
  return rows;
}

/**
 * Edits individual cells of a file that has been parsed as a sheet. It operates on code units and never decodes them,
 * because a decode and encode round trip does not always preserve the bytes.
 */
export class DelimitedFile {
  readonly separator: Separator;
  readonly encoding: 'UTF-8' | 'UTF-16' | 'legacy';
  readonly hasRowsAboveHeader: boolean;
  private readonly byteOrderMark: Buffer;
  private readonly isBigEndian: boolean;
  private readonly codeUnitEncoding: 'utf16le' | 'latin1';
  private readonly rows: RawRow[];

  constructor(bytes: Uint8Array, sheet: Sheet) {
    const bomEncoding = getBOMEncoding(bytes);
    const isUtf16 = bomEncoding !== null && bomEncoding !== 'utf-8';
    this.encoding = isUtf16 ? 'UTF-16' : bomEncoding || isUtf8(bytes) ? 'UTF-8' : 'legacy';
    this.isBigEndian = bomEncoding === 'utf-16be';
    this.codeUnitEncoding = isUtf16 ? 'utf16le' : 'latin1';
    this.byteOrderMark = Buffer.from(bytes.subarray(0, isUtf16 ? 2 : bomEncoding ? 3 : 0));
    const codeUnits = this.applyByteOrder(Buffer.from(bytes.subarray(this.byteOrderMark.length))).toString(
      this.codeUnitEncoding,
    );

    const separator = (Object.keys(SEPARATOR_NAMES) as Separator[]).find((candidate) => {
      const rows = splitRows(codeUnits, candidate);
      return sheet.rows.every(({ line, cells }) => rows[line - 1]?.cells.length === cells.length);
    });
    if (!separator || (isUtf16 && bytes.length % 2 === 1)) {
      throw new FileError('corrupt', 'Its cells cannot be told apart safely. Export the gradebook again.');
    }
    this.separator = separator;
    this.rows = splitRows(codeUnits, separator);
    const rowsAboveHeader = this.rows.slice(0, sheet.rows[0].line - 1);
    this.hasRowsAboveHeader = rowsAboveHeader.findLastIndex(({ cells }) => /[^\s"]/.test(cells.join(''))) > 0;
  }

  applyEdits(edits: CellEdit[]): Uint8Array {
    const rows = structuredClone(this.rows);
    for (const { line, columnIndex, text } of edits) {
      const { cells } = rows[line - 1];
      const needsQuotes =
        /^ *"/.test(cells[columnIndex] ?? '') || /["\r\n]/.test(text) || text.includes(this.separator);
      const serialised = needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
      cells[columnIndex] = this.codeUnitEncoding === 'latin1' ? Buffer.from(serialised).toString('latin1') : serialised;
    }
    const codeUnits = rows.map(({ cells, terminator }) => cells.join(this.separator) + terminator).join('');
    // A Buffer may be a view of a shared pool, which structured cloning would copy whole.
    return new Uint8Array(
      Buffer.concat([this.byteOrderMark, this.applyByteOrder(Buffer.from(codeUnits, this.codeUnitEncoding))]),
    );
  }

  private applyByteOrder(codeUnits: Buffer): Buffer {
    return this.isBigEndian ? codeUnits.swap16() : codeUnits;
  }
}
