// A roster may be a plain list of names, with no header.
import { stringify } from 'csv-stringify/sync';
import type { FileContent } from '../documents/identify.ts';
import { endsSentence } from '../documents/paragraphs.ts';
import { getColumnRole } from '../sheets/columns.ts';
import { hasNameShape, looksLikeName } from './name-detection.ts';

/** A name heading has fewer lines. */
const MIN_NAME_COUNT = 5;
const MAX_TITLE_LINES = 2;
const MAX_LIST_LENGTH = 50_000;
const MIN_EVIDENT_SHARE = 0.7;

/** `content` as a sheet with a header if it is such a list, or else unchanged. */
export function convertNameList(content: FileContent): FileContent {
  if ((content.format !== 'text' && content.format !== 'csv') || content.text.length > MAX_LIST_LENGTH) return content;
  const allLines = content.text
    .split(/[\r\n]+/)
    .map((line) => line.trim().replace(/^"(.*)"$/, '$1'))
    .filter(Boolean);
  // A sheet's title rows are found by its own reader.
  const start = content.format === 'text' ? allLines.slice(0, MAX_TITLE_LINES + 1).findIndex(looksLikeName) : 0;
  const hasProse = allLines.slice(0, start).some(endsSentence);
  const lines = start < 0 || hasProse ? [] : allLines.slice(start);
  // In a CSV, an unquoted comma separates two columns, and either may hold the family name.
  const hasColumns = content.format === 'csv' && /^[^"\r\n]*,/m.test(content.text);
  const isList =
    lines.length >= MIN_NAME_COUNT &&
    !hasColumns &&
    !getColumnRole(lines[0]) &&
    lines.every(hasNameShape) &&
    lines.filter(looksLikeName).length >= lines.length * MIN_EVIDENT_SHARE;
  return isList
    ? { format: 'csv', text: stringify([['Student'], ...lines.map((line) => [line])], { quoted: true }) }
    : content;
}
