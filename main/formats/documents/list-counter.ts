// The bullets and numbers that a word processor or a browser generates for list items.
import type { SourceFormat } from '../../domain/submissions/source-format.ts';

export interface ListLevel {
  /** The first number or letter, as in HTML's `type`: 1, a, A, i or I. Undefined for a bullet. */
  numeral?: string;
  /** `%1` stands for the number at the first level, and so on. By default, this level's number and a full stop. */
  template?: string;
  start?: number;
}

export const MAX_LIST_LEVELS = 10;
const BULLETS = ['•', '◦', '▪'];
const MAX_MARKER_LENGTH = 20;
const ROMAN_UNITS = ['', 'i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii', 'ix'];

function formatNumber(count: number, numeral = '1'): string {
  let text = String(count);
  if (/^a$/i.test(numeral) && count >= 1 && count <= 26) text = String.fromCharCode(96 + count);
  if (/^i$/i.test(numeral) && count >= 1 && count < 40) text = 'x'.repeat(count / 10) + ROMAN_UNITS[count % 10];
  return /^[AI]$/.test(numeral) ? text.toUpperCase() : text;
}

/** `marker` is a bullet unless it has a digit or a punctuated letter. A bullet's own character needs its symbol font. */
export function createListItem(levelIndex: number, marker = ''): SourceFormat['listItem'] {
  const index = Math.min(Math.max(levelIndex, 0), MAX_LIST_LEVELS - 1);
  const isNumber = /\d|\p{L}[.)]/u.test(marker);
  return { level: index + 1, marker: isNumber ? marker.trim().slice(0, MAX_MARKER_LENGTH) : BULLETS[index % 3] };
}

/** Numbers the items of one list. */
export class ListCounter {
  readonly #counts: number[] = [];

  /** The next item at `levelIndex`, which restarts the deeper levels. `value` overrides its number. */
  addItem(levels: (ListLevel | undefined)[], levelIndex: number, value?: number): SourceFormat['listItem'] {
    const index = Math.min(Math.max(levelIndex || 0, 0), MAX_LIST_LEVELS - 1);
    const { numeral, template = `%${index + 1}.`, start = 1 } = levels[index] ?? {};
    this.#counts[index] = value ?? (this.#counts[index] ?? start - 1) + 1;
    this.#counts.length = index + 1;
    // A list that opens at a deeper level has used the first number of each level above it.
    for (let above = 0; above < index; above++) this.#counts[above] ??= levels[above]?.start ?? 1;
    if (!numeral) return createListItem(index);
    const marker = template
      .slice(0, MAX_MARKER_LENGTH * 2)
      .replace(/%(\d)/g, (_, level) => formatNumber(this.#counts[level - 1] ?? 1, levels[level - 1]?.numeral));
    return marker ? { level: index + 1, marker } : undefined;
  }
}
