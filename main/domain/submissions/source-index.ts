// Finds a stored text in the file that it came from. An earlier release may have extracted it slightly differently.
import { normaliseText } from '../text/normalise.ts';
import type { SourceFormat, SourceParagraph } from './source-format.ts';

/** The text between two paragraph marks or soft line breaks. */
export interface SourceLine {
  format: SourceFormat;
  paragraphIndex: number;
}

/** A character of the stored text, at `offset`, and the same character of the file, at `position`. */
export interface CharacterMatch {
  offset: number;
  position: number;
  format: SourceFormat;
  line: SourceLine;
}

/** Extraction adds and removes white space and hyphens, so matching ignores them. */
const IGNORED_CHARACTERS = /[\s‐-]/g;
const MATCHED_RUN = /[^\s‐-]+/g;
const LINE_BREAK = /[\n\r\v\f\u0085\u2028\u2029]/;
/** A text that is not found whole is matched in chunks of this length. */
const CHUNK_LENGTH = 16;
/** How far past the previous match a search extends. It keeps the time linear in the text's length. */
const SEARCH_WINDOW = 3000;

export class SourceIndex {
  /** The file's characters, without `IGNORED_CHARACTERS`. `#formats` and `#lines` are parallel to it. */
  readonly #key: string;
  readonly #formats: SourceFormat[] = [];
  readonly #lines: SourceLine[] = [];
  /** The positions of the paragraphs with each key, last first. */
  readonly #positionsByKey = new Map<string, number[]>();
  #cursor = 0;

  constructor(paragraphs: SourceParagraph[]) {
    const keys = paragraphs.map((runs, paragraphIndex) => {
      const position = this.#formats.length;
      const key = this.#addParagraph(runs, paragraphIndex);
      if (!this.#positionsByKey.get(key)?.push(position)) this.#positionsByKey.set(key, [position]);
      return key;
    });
    for (const positions of this.#positionsByKey.values()) positions.reverse();
    this.#key = keys.join('');
  }

  #addParagraph(runs: SourceParagraph, paragraphIndex: number): string {
    let key = '';
    let line: SourceLine | undefined;
    for (const { text, format } of runs) {
      for (const [index, piece] of text.split(LINE_BREAK).entries()) {
        if (index > 0) line = undefined;
        const pieceKey = normaliseText(piece).replace(IGNORED_CHARACTERS, '');
        key += pieceKey;
        for (let count = 0; count < pieceKey.length; count++) {
          this.#formats.push(format);
          this.#lines.push((line ??= { format, paragraphIndex }));
        }
      }
    }
    return key;
  }

  #searchFromCursor(key: string): number | undefined {
    const index = this.#key.slice(this.#cursor, this.#cursor + SEARCH_WINDOW + key.length).indexOf(key);
    return index < 0 ? undefined : this.#cursor + index;
  }

  /** The next paragraph that equals `key`, or else the last one before the cursor. */
  #findParagraph(key: string): number | undefined {
    const positions = this.#positionsByKey.get(key) ?? [];
    while (positions.length > 1 && positions.at(-1)! < this.#cursor) positions.pop();
    return positions.at(-1);
  }

  /** Matches one paragraph of the stored text. Call it in reading order. Characters that are not found are omitted. */
  matchText(text: string): CharacterMatch[] {
    if (!this.#key) return [];
    const offsets: number[] = [];
    for (const { 0: run, index } of text.matchAll(MATCHED_RUN))
      for (let offset = index; offset < index + run.length; offset++) offsets.push(offset);
    const key = text.replace(IGNORED_CHARACTERS, '');
    const matches: CharacterMatch[] = [];
    const addMatches = (start: number, length: number, position: number): void => {
      this.#cursor = position;
      for (const offset of offsets.slice(start, start + length)) {
        const [format, line] = [this.#formats[this.#cursor], this.#lines[this.#cursor]];
        matches.push({ offset, position: this.#cursor++, format, line });
      }
    };
    const position = this.#key.startsWith(key, this.#cursor)
      ? this.#cursor
      : (this.#findParagraph(key) ?? this.#searchFromCursor(key));
    if (position !== undefined) addMatches(0, key.length, position);
    else {
      for (let start = 0; start < key.length; start += CHUNK_LENGTH) {
        // The last chunk is extended backwards, because a short one could match anywhere.
        const overlap = start === 0 ? 0 : Math.max(0, start + CHUNK_LENGTH - key.length);
        const cursor = this.#cursor;
        this.#cursor = Math.max(0, cursor - overlap);
        const found = this.#searchFromCursor(key.slice(start - overlap, start - overlap + CHUNK_LENGTH));
        if (found === undefined) this.#cursor = cursor;
        else addMatches(start, CHUNK_LENGTH, found + overlap);
      }
    }
    return matches;
  }
}
