// Reads .xlsx, .xls and .ods with SheetJS. It is given only parts whose size has been checked.
import { read, set_cptable as setCodePages, SSF, type CellObject, type WorkSheet } from '@e965/xlsx';
import { zipSync } from 'fflate';
import type { WorkbookContent } from '../documents/identify.ts';
import { decodeText } from '../documents/plain-text.ts';
import { readParts, type ZipEntry } from '../documents/zip.ts';
import { createCorruptError, createPasswordError, createTooLargeError } from '../file-error.ts';
import { formatMegabytes, LIMITS } from '../limits.ts';
import { readOdsVisibility, type Visibility } from './ods-visibility.ts';
import { checkCellCount, createTab, unescapeCell, type Tab } from './tab.ts';

const XLSX_PARTS =
  /^(?:\[Content_Types\]\.xml|_rels\/\.rels|xl\/(?:_rels\/[^/]+|[^/]+\.xml|(?:work|chart)sheets\/[^/]+\.xml))$/i;
const ODS_MANIFEST = '<manifest:manifest></manifest:manifest>';
/** The days from 1899-12-30, a date serial's origin, to 1970-01-01, and to the origin of a "1904" workbook. */
const EPOCH_DAYS = { unix: 25_569, system1904: 1462 };
const COMPOUND_FILE_FIRST_BYTE = 0xd0;
/** The most that the format allows. */
const MAX_ROW_COUNT = 1_048_576;
const SECONDS_PER_DAY = 86_400;

const getColumnNumber = (letters: string): number =>
  [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);

/** SheetJS allocates whatever rows and columns a sheet declares, and reads one that is cut short as empty. */
function checkExtent(xml: string): void {
  if (xml.includes('sheetData>') && !/<\/(?:\w+:)?sheetData>/.test(xml)) throw createCorruptError();
  let [rowCount, columnCount, cellCount] = [1, 1, 0];
  for (const [, name, attributes] of xml.matchAll(/<(?:\w+:)?(c|row|col)\b([^<>]*)>/g)) {
    // A cell that has only a style closes itself, and costs nothing where it lies.
    if (name === 'c' && attributes.endsWith('/')) continue;
    const [, letters = '', digits = 0] = /\s(?:r|max)="([A-Z]*)(\d+)"/.exec(attributes) ?? [];
    if (name === 'c') {
      rowCount = Math.max(rowCount, Number(digits));
      columnCount = Math.max(columnCount, getColumnNumber(letters));
      checkCellCount(Math.max(rowCount * columnCount, ++cellCount));
    } else if (Number(digits) > MAX_ROW_COUNT) throw createCorruptError();
  }
}

function prepareSheetXml(xml: string): string {
  checkExtent(xml);
  return (
    xml
      // SheetJS creates an object for each empty cell, and for each cell in the range of a link.
      .replace(/<(?:\w+:)?(?:c r=|hyperlink )[^<>]*\/>/g, '')
      // A formula that was saved without its result would be read as blank, which means no mark.
      .replace(/(<c r="\w+")(?: s="\d+")?><f>[^<]*<\/f>(?:<v ?\/>|<v><\/v>)?(?=<\/c>)/g, '$1 t="str"><v>#FORMULA</v>')
  );
}

function zipParts(parts: Iterable<[string, string]>): Uint8Array {
  return zipSync(Object.fromEntries([...parts].map(([path, xml]) => [path, Buffer.from(xml)])), { level: 0 });
}

const removeFloatError = (value: number): number => Number(value.toPrecision(15));

/** The text of `cell` as displayed, and its entry in `Tab.exactValues`. */
function readCell(
  { t: type, v: value, w: shown, z: format }: CellObject,
  epochDays: number,
): [string, (number | string)?] {
  if (type === 's') return [unescapeCell(String(value ?? '').replace(/\r\n?/g, '\n'))];
  if (type !== 'n' || typeof value !== 'number') return [shown ?? String(value ?? '')];
  const text = shown?.trim() ?? String(removeFloatError(value));
  if (typeof format === 'string' && SSF.is_date(format)) {
    // A form's timestamp is displayed in its locale's order, and often without the seconds that order its responses.
    const isTimestamp = value >= 1 && /y/i.test(format) && (/h/i.test(format) || !Number.isInteger(value));
    const seconds = Math.round((value - epochDays) * SECONDS_PER_DAY);
    return [isTimestamp ? new Date(seconds * 1000).toISOString().slice(0, 19).replace('T', ' ') : text];
  }
  // The general format abbreviates an integer of twelve digits, such as an id, to 2.026E+11.
  if (Number.isSafeInteger(value) && /\dE\+\d/.test(text) && !/E\+/i.test(String(format ?? ''))) return [String(value)];
  if (text.includes('%') && !/"[^"]*%|\\%/.test(String(format))) return [text, `${removeFloatError(value * 100)}%`];
  const isFormattedDecimal =
    /^-?[\d\s.,'’]+(?:E[+-]\d+)?$/.test(text) && !(Number.isInteger(value) && text === String(value));
  return isFormattedDecimal ? [text, removeFloatError(value)] : [text];
}

function findHiddenIndexes(lines: ({ hidden?: boolean } | undefined)[] = []): Set<number> {
  return new Set(lines.flatMap((line, index) => (line?.hidden ? index : [])));
}

function convertSheet(name: string, sheet: WorkSheet, epochDays: number): Tab {
  const tab = createTab(name, []);
  let [cellCount, characterCount] = [0, 0];
  (sheet['!data'] as CellObject[][] | undefined)?.forEach((cells, rowIndex) => {
    const texts: string[] = [];
    cells.forEach((cell, columnIndex) => {
      // Many cells may share one long string, so the file's size does not bound their text.
      characterCount += typeof cell.v === 'string' ? cell.v.length : 0;
      if (characterCount > LIMITS.workbookBytes)
        throw createTooLargeError(`${formatMegabytes(LIMITS.workbookBytes)} of text`);
      const [text, exactValue] = readCell(cell, epochDays);
      if (text === '') return;
      texts[columnIndex] = text;
      if (exactValue !== undefined) (tab.exactValues[rowIndex] ??= {})[columnIndex] = exactValue;
    });
    checkCellCount((cellCount += texts.length));
    if (texts.length > 0) tab.grid[rowIndex] = Array.from(texts, (text) => text ?? '');
  });
  return {
    ...tab,
    grid: Array.from(tab.grid, (cells) => cells ?? []),
    merges: (sheet['!merges'] ?? []).map(({ s: start, e: end }) => ({
      firstRow: start.r,
      lastRow: end.r,
      firstColumn: start.c,
      lastColumn: end.c,
    })),
    hiddenRows: findHiddenIndexes(sheet['!rows']),
    hiddenColumns: findHiddenIndexes(sheet['!cols']),
  };
}

function parseWorkbook(source: Uint8Array | string, visibilities?: Visibility[]): Tab[] {
  // Hidden rows and columns are reported only with `cellStyles`, which also expands an .ods file's covered cells.
  const options = { dense: true, cellStyles: !visibilities, cellNF: true, cellFormula: false, cellHTML: false };
  const workbook =
    typeof source === 'string'
      ? read(source, { ...options, type: 'string', raw: true })
      : read(Buffer.from(source), options);
  const { SheetNames: names, Sheets: sheets, Workbook: properties } = workbook;
  const epochDays = EPOCH_DAYS.unix - (properties?.WBProps?.date1904 ? EPOCH_DAYS.system1904 : 0);
  return names.map((name, index) => {
    // SheetJS omits a sheet that it fails to parse.
    if (!sheets[name]) throw createCorruptError();
    const isHidden = Boolean(properties?.Sheets?.[index]?.Hidden);
    return { ...convertSheet(name, sheets[name], epochDays), isHidden, ...visibilities?.[index] };
  });
}

async function readOds(entries: ZipEntry[]): Promise<Tab[]> {
  const parts = await readParts(entries, /^(?:content|META-INF\/manifest)\.xml$/, LIMITS.workbookBytes);
  if (parts.get('META-INF/manifest.xml')?.includes('encryption-data')) throw createPasswordError();
  const xml = parts.get('content.xml') ?? '';
  const visibilities = readOdsVisibility(xml);
  // Each cell stores its displayed text, so the number styles, about which SheetJS logs warnings, are omitted.
  const body = xml.slice(Math.max(0, xml.indexOf('<office:body')));
  const files = { 'content.xml': `<office:document-content>${body}`, 'styles.xml': ' ' };
  return parseWorkbook(zipParts([...Object.entries(files), ['META-INF/manifest.xml', ODS_MANIFEST]]), visibilities);
}

export async function readWorkbook(content: WorkbookContent): Promise<Tab[]> {
  if (content.format === 'xlsx') {
    const parts = await readParts(content.entries, XLSX_PARTS, LIMITS.workbookBytes);
    for (const [path, xml] of parts) if (path.includes('worksheets/')) parts.set(path, prepareSheetXml(xml));
    return parseWorkbook(zipParts(parts));
  }
  if (content.format !== 'xls') return readOds(content.entries);
  if (content.bytes[0] !== COMPOUND_FILE_FIRST_BYTE) return parseWorkbook(decodeText(content.bytes).trimStart());
  setCodePages(await import('@e965/xlsx/dist/cpexcel.full.mjs'));
  try {
    return parseWorkbook(content.bytes);
  } catch (error) {
    throw error instanceof Error && /password|encrypt/i.test(error.message) ? createPasswordError() : error;
  }
}
