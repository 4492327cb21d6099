export { countMatches, countWords } from '../../../models/text/word-count.ts';

/** Converts `text` to one line in NFC: expands ligatures, collapses whitespace and removes invisible characters. */
export function normaliseText(text: string): string {
  return text
    .replace(/[\uFB00-\uFB06]/g, (ligature) => ligature.normalize('NFKC'))
    .replace(/[\u00AD\u200B\u200E\u200F\u2060\uFEFF\uFFFC]|[^\P{Cc}\s]/gu, '')
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim()
    .normalize('NFC');
}

export const capitaliseFirst = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
