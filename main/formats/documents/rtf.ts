import { createCorruptError } from '../file-error.ts';
import { formatColour, UNKNOWN_COLOUR, WHITE, type Colour } from './appearance.ts';
import type { CellGeometry } from './blocks.ts';
import { DocumentBuilder, type RunFormat, type SideText } from './document-builder.ts';
import { createListItem } from './list-counter.ts';
import { checkNesting } from './markup.ts';
import type { ParsedDocument } from './paragraphs.ts';
import { parseFormatWord, type RtfFormat } from './rtf-formatting.ts';
import { RtfTables } from './rtf-tables.ts';

interface CharacterFormat {
  fontNumber?: number;
  fontSize?: number;
  colour?: Colour;
  shading?: Colour;
  highlight?: Colour;
  isHidden?: boolean;
  isDeleted?: boolean;
}

interface Group extends CharacterFormat {
  format?: RtfFormat;
  destination?: SideText;
  /** Where the text goes once a container, such as a shape or `\*`, gives way to its text. */
  outerDestination?: SideText;
  /** The group is a `\*` destination. */
  isContainer?: boolean;
  table?: 'fonttbl' | 'colortbl';
  paragraphShading?: Colour;
  isInTable?: boolean;
  /** The fill of the text box that the group is in. */
  boxFill?: Colour;
  /** How many fallback characters follow each \u. */
  fallbackLength: number;
  /** Collects a field's instruction or a shape's properties. */
  metadata?: { text: string };
  /** The control words of a `\pict` group, which give its size in twips and its scale in percent. */
  picture?: Map<string, number>;
  onClose?: () => void;
}

const TOKEN = /\\([a-z]+)(-?\d+)? ?|((?:\\'[\da-f]{2})+)|\\([^])|([{}])|([^\\{}\r\n]+)/gi;
const CHARACTERS = new Map(
  Object.entries({
    ...{ line: '\n', tab: '\t', emspace: ' ', enspace: ' ', qmspace: ' ', '~': ' ', _: '-' },
    ...{ emdash: '—', endash: '–', lquote: '‘', rquote: '’', ldblquote: '“', rdblquote: '”', bullet: '•' },
  }),
);
const PARAGRAPH_END = /^(?:par|sect|page|cell|nestcell|\n|\r)$/;
const OMITTED_DESTINATIONS =
  /^(?:\*|stylesheet|info|object|listtext|pntext|nonshppict|annotation|revtbl|shprslt|nonesttables|xe|tc)$/;
const PLAIN: CharacterFormat = {
  ...{ fontNumber: undefined, fontSize: undefined, colour: undefined, shading: undefined },
  ...{ highlight: undefined, isHidden: false, isDeleted: false },
};
const OMITTED: SideText = { kind: 'omitted', text: '' };

/** `properties` is the text of a shape's `\sp` groups. `fillColor` is a decimal number with red in its lowest byte. */
function parseShapeFill(properties: string): Colour {
  if (/fFilled0|fillType[1-9]/.test(properties)) return UNKNOWN_COLOUR;
  const value = Number(/fillColor(\d+)/.exec(properties)?.[1] ?? NaN);
  return Number.isNaN(value) ? WHITE : formatColour([0, 8, 16].map((shift) => (value >> shift) & 255));
}

class RtfReader {
  readonly #builder = new DocumentBuilder();
  readonly #tables = new RtfTables();
  readonly #outerGroups: Group[] = [];
  #group: Group = { fallbackLength: 1 };
  #defaultFontNumber = 0;
  #pageColour: Colour | undefined;
  /** The current paragraph's generated bullet or number, and the item that its first text made of it. */
  #list?: { text: string; item?: RtfFormat['listItem'] };
  #skipCount = 0;
  /** Undecoded bytes as Latin-1. One character's bytes may be part escaped and part literal. */
  #pendingBytes = '';
  /** The shading of each cell that the current row has defined, and the index of the cell being read. */
  #row = { shadings: [undefined] as (Colour | undefined)[], cellIndex: 0 };
  /** The current row's cells so far, the right edge of the last, and the merging of the next. */
  #definition = { cells: [] as CellGeometry[], right: 0, continuesAbove: false };

  read(source: string): ParsedDocument {
    const token = new RegExp(TOKEN);
    for (let match = token.exec(source); match; match = token.exec(source)) {
      const [, word, value, hex, symbol, brace, text] = match;
      if (hex) this.#addBytes(Buffer.from(hex.replaceAll("\\'", ''), 'hex').toString('latin1'));
      else if (text ?? /[\\{}]/.test(symbol)) this.#addBytes(text ?? symbol);
      else {
        this.#flushBytes();
        this.#skipCount = 0;
        if (word === 'bin') token.lastIndex += Math.max(0, Number(value ?? 0));
        // OpenOffice 1 writes `\*` before a character style in the middle of a group, where it opens no destination.
        else if (symbol === '*' && source.startsWith('\\cs', token.lastIndex) && source[match.index - 1] !== '{')
          continue;
        else if (!brace) this.#applyControlWord(word ?? symbol, Number(value ?? 1));
        else if (brace === '{') {
          checkNesting(this.#outerGroups.push(this.#group) - 1);
          this.#group = { ...this.#group, onClose: undefined };
        } else {
          const { onClose } = this.#group;
          this.#group = this.#outerGroups.pop() ?? this.#group;
          onClose?.();
          if (this.#outerGroups.length === 0) {
            this.#builder.updateTables((blocks) => blocks.beginParagraph(false));
            return this.#builder.build();
          }
        }
      }
    }
    throw createCorruptError();
  }

  #addBytes(bytes: string): void {
    const { destination, metadata, table } = this.#group;
    if (destination !== OMITTED || metadata || table) this.#pendingBytes += bytes.slice(this.#skipCount);
    this.#skipCount = Math.max(0, this.#skipCount - bytes.length);
  }

  #flushBytes(): void {
    const bytes = this.#pendingBytes;
    if (!bytes) return;
    this.#pendingBytes = '';
    const { table, metadata, fontNumber = this.#defaultFontNumber } = this.#group;
    if (table) this.#tables.appendText(table, bytes);
    else if (metadata) metadata.text += bytes;
    else this.#appendText(this.#tables.decodeBytes(Buffer.from(bytes, 'latin1'), fontNumber));
  }

  #appendText(text: string, override?: RunFormat): void {
    const { destination, isHidden, colour, fontSize, fontNumber = this.#defaultFontNumber, ...group } = this.#group;
    if (group.isDeleted) return;
    const cellShading = group.isInTable ? this.#row.shadings[this.#row.cellIndex] : undefined;
    const background =
      group.highlight ?? group.shading ?? group.paragraphShading ?? cellShading ?? group.boxFill ?? this.#pageColour;
    const fontName = this.#tables.getFontName(fontNumber);
    const list = destination ? undefined : this.#list;
    const listItem = list && (list.item ??= createListItem(group.format?.listLevelIndex ?? 0, list.text));
    const appearance = { ...group.format, listItem, isHidden, colour, background, fontSize, fontName };
    this.#builder.appendText(text, { ...appearance, destination, ...override });
  }

  #applyControlWord(word: string, value: number): void {
    const group = this.#group;
    if (group.table && word !== '*') this.#tables.applyControlWord(word, value);
    else if (group.picture) group.picture.set(word, value);
    else if (word === 'pict') this.#openPicture();
    else if (word === 'u') {
      this.#appendText(String.fromCharCode(value));
      this.#skipCount = group.fallbackLength;
    } else if (CHARACTERS.has(word)) this.#appendText(CHARACTERS.get(word)!, { fontName: undefined });
    else if (!PARAGRAPH_END.test(word)) this.#applyFormat(word, value);
    else if (group.destination) this.#appendText('\n');
    else if (!group.isDeleted) {
      const isInTable = Boolean(group.isInTable) || word === 'cell';
      this.#builder.updateTables((blocks) => blocks.beginParagraph(isInTable));
      this.#builder.addParagraphMark();
      this.#list = undefined;
      if (word === 'cell') {
        this.#row.cellIndex++;
        this.#builder.updateTables((blocks) => blocks.closeElement('cell'));
      }
    }
  }

  #applyFormat(word: string, value: number): void {
    const group = this.#group;
    const colour = this.#tables.colours[value];
    if (!group.destination) this.#applyRowDefinition(word, value);
    const change = parseFormatWord(word, value);
    if (change) group.format = { ...group.format, ...change };
    if (word === 'plain') Object.assign(group, PLAIN);
    else if (word === 'pard') Object.assign(group, { paragraphShading: undefined, isInTable: false });
    else if (word === 'f') group.fontNumber = value;
    else if (word === 'fs') group.fontSize = value / 2 || undefined;
    else if (word === 'cf') group.colour = colour;
    else if (word === 'cb' || word === 'chcbpat') group.shading = value > 0 ? colour : undefined;
    else if (word === 'highlight') group.highlight = value > 0 ? colour : undefined;
    else if (word === 'cbpat') group.paragraphShading = colour;
    else if (word === 'v') group.isHidden = value !== 0;
    else if (word === 'deleted') group.isDeleted = value !== 0;
    else if (word === 'uc') group.fallbackLength = value;
    else if (word === 'intbl') group.isInTable = true;
    else if (word === 'trowd') this.#row.shadings = [undefined];
    else if (word === 'clcbpat') this.#row.shadings[this.#row.shadings.length - 1] = colour;
    else if (word === 'cellx') this.#row.shadings.push(undefined);
    else if (word === 'row') this.#row.cellIndex = 0;
    else if (word === 'deff') this.#defaultFontNumber = value;
    else if (word === 'ansicpg' || word === 'mac') this.#tables.setCodePage(word === 'mac' ? 10000 : value);
    else if (word === 'dropcapli' && value > 0 && !group.destination)
      this.#builder.setParagraphStyle({ mergesWithNext: true });
    else this.#applyDestination(word);
  }

  #applyRowDefinition(word: string, value: number): void {
    if (word === 'trowd') this.#definition = { cells: [], right: 0, continuesAbove: false };
    const { cells, right, continuesAbove } = this.#definition;
    if (word === 'clvmrg') this.#definition.continuesAbove = true;
    else if (word === 'row') this.#builder.updateTables((blocks) => blocks.endRow(cells));
    else if (word === 'cellx') {
      cells.push({ width: value - right, continuesAbove });
      this.#definition = { cells, right: value, continuesAbove: false };
    }
  }

  #applyDestination(word: string): void {
    const group = this.#group;
    if (word === 'fonttbl' || word === 'colortbl') group.table = word;
    else if (word === 'footnote' && group.outerDestination !== OMITTED)
      group.destination = this.#builder.createDestination('footnote');
    else if (/^(?:header|footer)[lrf]?$/.test(word)) group.destination = this.#builder.createDestination('margin');
    else if (OMITTED_DESTINATIONS.test(word)) {
      Object.assign(group, {
        outerDestination: group.destination,
        destination: OMITTED,
        table: undefined,
        isContainer: word === '*',
      });
      if (word !== '*') group.metadata = undefined;
      if (/^(?:list|pn)text$/.test(word) && !group.outerDestination) group.metadata = this.#list = { text: '' };
    } else if (word === 'fldinst') this.#openInstruction();
    else if (word === 'background') {
      const metadata = (group.metadata = { text: '' });
      group.onClose = () => (this.#pageColour = parseShapeFill(metadata.text));
    } else if (/^(?:shpinst|do)$/.test(word) && group.outerDestination !== OMITTED) group.metadata = { text: '' };
    else if (word === 'shptxt' || word === 'dptxbxtext') this.#openTextBox();
  }

  #openPicture(): void {
    const { destination, outerDestination, isContainer } = this.#group;
    const picture = new Map<string, number>();
    Object.assign(this.#group, { picture, destination: OMITTED, metadata: undefined });
    if (isContainer ? outerDestination : destination) return;
    const getPoints = (side: string, axis: string): number =>
      ((picture.get(`pic${side}goal`) ?? 0) * (picture.get(`picscale${axis}`) ?? 100)) / 2000;
    this.#group.onClose = () => this.#builder.addPicture(getPoints('w', 'x'), getPoints('h', 'y'));
  }

  #openInstruction(): void {
    const metadata = { text: '' };
    Object.assign(this.#group, { metadata, destination: OMITTED });
    this.#group.onClose = () => {
      if (/^\s*TOC\b/.test(metadata.text)) this.#group.destination ??= this.#builder.createDestination('contents');
      const [, code, fontName] = /^\s*SYMBOL (\d+) \\f "([^"]+)"/.exec(metadata.text) ?? [];
      if (!code) return;
      this.#appendText(String.fromCharCode(Number(code)), { fontName });
      this.#group.destination = OMITTED;
    };
  }

  #openTextBox(): void {
    const group = this.#group;
    if (!group.metadata) return;
    Object.assign(group, PLAIN, {
      boxFill: parseShapeFill(group.metadata.text),
      metadata: undefined,
      destination: group.outerDestination,
    });
    if (group.destination) return;
    this.#builder.openTextBox();
    group.onClose = () => this.#builder.closeTextBox();
  }
}

export function readRtf(bytes: Uint8Array): ParsedDocument {
  return new RtfReader().read(Buffer.from(bytes).toString('latin1'));
}
