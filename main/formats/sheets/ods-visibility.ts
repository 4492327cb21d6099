// SheetJS neither reports what an OpenDocument spreadsheet hides nor bounds its repeated cells.
import { visitElements, type Attributes } from '../documents/markup.ts';
import { createCorruptError } from '../file-error.ts';
import { checkCellCount, type Tab } from './tab.ts';

export type Visibility = Pick<Tab, 'isHidden' | 'hiddenRows' | 'hiddenColumns'>;

const MAX_COLUMN_COUNT = 16_384;

/** One entry for each table in `contentXml`. Throws if the filled cells would exceed the limit once repeated. */
export function readOdsVisibility(contentXml: string): Visibility[] {
  const tables: Visibility[] = [];
  const hiddenStyles = new Set<string>();
  let styleName = '';
  let row = { index: 0, count: 0, isHidden: false };
  let cell = { index: 0, count: 0 };
  let [declaredColumnCount, columnExtent] = [0, 0];

  function handleOpenTag(name: string, attributes: Attributes): void {
    const repeats = attributes['table:number-rows-repeated'] ?? attributes['table:number-columns-repeated'];
    const count = Math.max(1, Number(repeats) || 1);
    const isHidden = /^(?:collapse|filter)$/.test(attributes['table:visibility'] ?? '');
    const table = tables.at(-1)!;
    if (name === 'style:style') styleName = attributes['style:name'] ?? '';
    else if (name === 'style:table-properties' && attributes['table:display'] === 'false') hiddenStyles.add(styleName);
    else if (name === 'table:table') {
      const isTableHidden = hiddenStyles.has(attributes['table:style-name'] ?? '');
      tables.push({ isHidden: isTableHidden, hiddenRows: new Set(), hiddenColumns: new Set() });
      row = { index: 0, count: 0, isHidden: false };
      [declaredColumnCount, columnExtent] = [0, 0];
    } else if (name === 'table:table-column') {
      const end = Math.min(declaredColumnCount + count, MAX_COLUMN_COUNT);
      for (let index = declaredColumnCount; isHidden && index < end; index++) table.hiddenColumns.add(index);
      declaredColumnCount = end;
    } else if (name === 'table:table-row') {
      row = { index: row.index + row.count, count, isHidden };
      cell = { index: 0, count: 0 };
    } else if (name === 'table:table-cell' || name === 'table:covered-table-cell') {
      cell = { index: cell.index + cell.count, count };
    }
    if (name !== 'text:p' && attributes['office:value-type'] === undefined) return;
    columnExtent = Math.max(columnExtent, cell.index + cell.count);
    checkCellCount(columnExtent * (row.index + row.count));
    for (let offset = 0; row.isHidden && offset < row.count; offset++) table.hiddenRows.add(row.index + offset);
    row.isHidden = false;
  }

  visitElements(contentXml, handleOpenTag);
  if (!contentXml.trimEnd().endsWith('document-content>')) throw createCorruptError();
  return tables;
}
