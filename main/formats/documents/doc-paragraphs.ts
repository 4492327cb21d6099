// The formatted paragraphs of a Word 97-2003 file, with their list numbers. Offsets follow [MS-DOC].
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import type { SourceFormat, SourceParagraph } from '../../domain/submissions/source-format.ts';
import { FIB_OFFSETS, getStructure, type DocFormat } from './doc-formatting.ts';
import { ListCounter, type ListLevel } from './list-counter.ts';

const RECORD_BYTES = { list: 28, level: 28, override: 16 };
/** By number format. Any other but `BULLET_FORMAT` is shown as a decimal number. */
const NUMERALS = ['1', 'I', 'i', 'A', 'a'];
const BULLET_FORMAT = 23;
const LEVEL_COUNT = 9;
const SINGLE_BYTE_CHARACTERS = legacyHookDecode(
  Uint8Array.from({ length: 256 }, (_, code) => code),
  'windows-1252',
);

interface DocList {
  levels: ListLevel[];
  counter: ListCounter;
}

/** The lists, by `DocFormat.listNumber` - 1. Truncated tables give fewer. */
function parseLists(main: Buffer, table: Buffer): (DocList | undefined)[] {
  const definitions = getStructure(main, table, FIB_OFFSETS.lists);
  const listsById = new Map<number, DocList>();
  // The levels of all lists follow the structure.
  let offset = main.readUInt32LE(FIB_OFFSETS.lists) + definitions.length;
  for (let start = 2; start + RECORD_BYTES.list <= definitions.length; start += RECORD_BYTES.list) {
    const levels: ListLevel[] = [];
    listsById.set(definitions.readInt32LE(start), { levels, counter: new ListCounter() });
    while (levels.length < (definitions[start + 26] & 1 ? 1 : LEVEL_COUNT)) {
      const textOffset = offset + RECORD_BYTES.level + table[offset + 24] + table[offset + 25] + 2;
      if (!(textOffset <= table.length)) break;
      const end = textOffset + table.readUInt16LE(textOffset - 2) * 2;
      // A character below `LEVEL_COUNT` stands for the number at that level.
      const template = Array.from(table.toString('utf16le', textOffset, end), (character) =>
        character.charCodeAt(0) < LEVEL_COUNT ? `%${character.charCodeAt(0) + 1}` : character,
      ).join('');
      const numeral = table[offset + 4] === BULLET_FORMAT ? undefined : (NUMERALS[table[offset + 4]] ?? '1');
      levels.push({ numeral, template, start: table.readInt32LE(offset) });
      offset = end;
    }
  }
  const overrides = getStructure(main, table, FIB_OFFSETS.listOverrides);
  const length =
    overrides.length < 4 ? 0 : Math.min(overrides.readUInt32LE(), (overrides.length - 4) / RECORD_BYTES.override);
  return Array.from({ length }, (_, index) => listsById.get(overrides.readInt32LE(4 + index * RECORD_BYTES.override)));
}

/** Collects the visible characters of the text stream. */
export class DocParagraphCollector {
  readonly paragraphs: SourceParagraph[] = [[]];
  readonly #lists: (DocList | undefined)[];
  #listItem: SourceFormat['listItem'];
  #runFormat: DocFormat | undefined;

  constructor(main: Buffer, table: Buffer) {
    this.#lists = parseLists(main, table);
  }

  addCharacter(code: number, characterBytes: number, format: DocFormat, isFootnote: boolean): void {
    const runs = this.paragraphs.at(-1)!;
    if (runs.length === 0) {
      const list = this.#lists[(format.listNumber ?? 0) - 1];
      this.#listItem = list?.counter.addItem(list.levels, format.listLevelIndex ?? 0);
    }
    if (runs.length === 0 || format !== this.#runFormat)
      runs.push({ text: '', format: { ...format, listItem: this.#listItem, isFootnote } });
    this.#runFormat = format;
    runs.at(-1)!.text += characterBytes === 1 ? SINGLE_BYTE_CHARACTERS[code] : String.fromCharCode(code);
  }

  endParagraph(): void {
    this.paragraphs.push([]);
  }
}
