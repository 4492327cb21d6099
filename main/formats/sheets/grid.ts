import { isWorkbook, type FileContent } from '../documents/identify.ts';
import { FileError } from '../file-error.ts';
import { checkCellCount, createTab, unescapeCell, type Grid, type Tab } from './tab.ts';

/** NUL represents a single-column sheet, whose cells may contain any of the other separators. */
const SEPARATORS = ['\0', ',', ';', '\t', '|'];
const SAMPLE_ROWS = 50;

export const countFilledCells = (cells: string[]): number => cells.filter(Boolean).length;

/** The number of rows with the most frequent column count above one. */
function computeRegularity(grid: Grid): number {
  const widths = Map.groupBy(
    grid.filter((cells) => cells.length > 1),
    (cells) => cells.length,
  );
  return Math.max(0, ...[...widths.values()].map((rows) => rows.length));
}

async function parseDelimitedText(source: string, scoreGrid: (grid: Grid) => number): Promise<Grid> {
  const { parse, CsvError } = await import('csv-parse/sync');
  const text = source.replace(/\r\n?/g, '\n');
  const options = { relax_quotes: true, relax_column_count: true, record_delimiter: '\n', ltrim: true };

  const [best] = SEPARATORS.map((delimiter) => {
    const sample = parse(text, { ...options, delimiter, to: SAMPLE_ROWS, skip_records_with_error: true });
    const grid = sample.map((cells) => cells.map(unescapeCell));
    const score = scoreGrid(delimiter === '\0' ? grid.filter(([cell]) => !/[,;\t|]/.test(cell)) : grid);
    // A known title alone in its row indicates a single column, regardless of commas in the essays.
    return { delimiter, score, regularity: delimiter === '\0' && score > 0 ? Infinity : computeRegularity(grid) };
  }).sort((a, b) => b.score - a.score || b.regularity - a.regularity);

  let cells = 0;
  try {
    return parse(text, {
      ...options,
      delimiter: best.delimiter,
      on_record: (record) => {
        checkCellCount((cells += record.length));
        return record.map(unescapeCell);
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new FileError(
      'corrupt',
      `Row ${Number(error.records) + 1} opens a quotation mark that is never closed. The file may be cut short: export it again.`,
    );
  }
}

/** Every tab, hidden or not. For delimited text, the separator whose first rows maximise `scoreGrid` is used. */
export async function readTabs(content: FileContent, scoreGrid: (grid: Grid) => number): Promise<Tab[]> {
  if (isWorkbook(content)) return (await import('./workbook.ts')).readWorkbook(content);
  if (content.format === 'csv' || content.format === 'text')
    return [createTab('', await parseDelimitedText(content.text, scoreGrid))];
  throw new FileError('unsupported-format', 'This is not a sheet. Choose a CSV, .xlsx, .xls or .ods file.');
}
