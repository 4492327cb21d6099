// The character formatting of a Word 97-2003 file, which word-extractor does not report. Offsets follow [MS-DOC].
import {
  BODY_OUTLINE_LEVEL,
  TWIPS_PER_POINT,
  formatColour,
  UNKNOWN_COLOUR,
  WHITE,
  type Appearance,
  type Colour,
} from './appearance.ts';

/** A range of bytes in the WordDocument stream. */
export interface ByteRange {
  start: number;
  end: number;
}

export interface DocFormat extends Appearance {
  isDeleted?: boolean;
  fontIndex?: number;
  isDropCap?: boolean;
  /** From 1; 0 outside a list. */
  listNumber?: number;
  listLevelIndex?: number;
  /** The offset of an inline picture's header in the Data stream. */
  pictureOffset?: number;
  /** The run's placeholder character stands for this code in a symbol font. */
  symbol?: { fontIndex: number; code: number };
}

/** The offsets, in the file information block, of each structure's position and length in the table stream. */
export const FIB_OFFSETS = {
  styles: 0xa2,
  characterPages: 0xfa,
  paragraphPages: 0x102,
  fonts: 0x112,
  pieces: 0x1a2,
  lists: 0x2e2,
  listOverrides: 0x2ea,
};

const PAGE_BYTES = 512;
const MAX_INHERITANCE_DEPTH = 20;
const SPRM = {
  ...{ deleted: 0x0800, hidden: 0x083c, colourIndex: 0x2a42, colour: 0x6870, size: 0x4a43, style: 0x4a30 },
  ...{ highlight: 0x2a0c, shading: 0xca71, paragraphShading: 0xc64d, inTable: 0x2416, symbol: 0x6a09 },
  ...{ dropCap: 0x442c, picture: 0x6a03, font: 0x4a4f },
  ...{ bold: 0x0835, italic: 0x0836, underline: 0x2a3e, script: 0x2a48, outlineLevel: 0x2640, alignment: 0x2403 },
  ...{ indent: 0x840f, logicalIndent: 0x845e, firstLineIndent: 0x8411, logicalFirstLineIndent: 0x8460 },
  ...{ logicalAlignment: 0x2461, list: 0x460b, listLevel: 0x260a },
};
const WHITE_INDEX = 8;
/** By a property's top three bits. The seventh kind has its length in its first byte. */
const OPERAND_BYTES = [1, 1, 2, 4, 2, 2, 0, 3];
/** The one property whose length takes two bytes. */
export const ROW_DEFINITION_SPRM = 0xd608;

export function getStructure(main: Buffer, table: Buffer, fibOffset: number): Buffer {
  const start = main.readUInt32LE(fibOffset);
  return table.subarray(start, start + main.readUInt32LE(fibOffset + 4));
}

/** The fourth byte marks the automatic colour. */
const parseColour = (bytes: Buffer): Colour | undefined =>
  bytes[3] === 0xff ? undefined : formatColour([...bytes.subarray(0, 3)]);

/** 0x80 keeps the style's value, and 0x81 inverts it. */
const applyToggle = (value: number, inherited = false): boolean =>
  value < 0x80 ? value === 1 : inherited !== (value === 0x81);

/** Applies a property that does not affect which text is visible. */
function applyLayoutProperty(format: DocFormat, code: number, operand: Buffer): void {
  const [value] = operand;
  if (code === SPRM.bold) format.isBold = applyToggle(value, format.isBold);
  else if (code === SPRM.italic) format.isItalic = applyToggle(value, format.isItalic);
  else if (code === SPRM.underline) format.isUnderlined = value !== 0;
  else if (code === SPRM.script) format.script = value === 1 ? 'super' : value === 2 ? 'sub' : undefined;
  else if (code === SPRM.outlineLevel) format.headingLevel = value < BODY_OUTLINE_LEVEL ? value + 1 : undefined;
  else if (code === SPRM.alignment || code === SPRM.logicalAlignment)
    format.alignment = value === 1 ? 'center' : value === 2 ? 'right' : 'left';
  else if (code === SPRM.indent || code === SPRM.logicalIndent) format.indent = operand.readInt16LE() / TWIPS_PER_POINT;
  else if (code === SPRM.firstLineIndent || code === SPRM.logicalFirstLineIndent)
    format.firstLineIndent = operand.readInt16LE() / TWIPS_PER_POINT;
  else if (code === SPRM.list) format.listNumber = operand.readUInt16LE();
  else if (code === SPRM.listLevel) format.listLevelIndex = value;
}

/** The code and operand of each property in `properties`, up to one that is cut short. */
export function* parseProperties(properties: Buffer): Generator<[code: number, operand: Buffer]> {
  for (let offset = 0; offset + 2 < properties.length;) {
    const code = properties.readUInt16LE(offset);
    const highByte = code === ROW_DEFINITION_SPRM ? (properties[offset + 3] ?? 0) : 0;
    const length = OPERAND_BYTES[code >> 13] || 1 + properties[offset + 2] + highByte * 256;
    const operand = properties.subarray(offset + 2, (offset += 2 + length));
    if (operand.length < length) return;
    yield [code, operand];
  }
}

/** Reads a list of formatting properties, and the style of each `sprmCIstd` among them. */
function applyProperties(inherited: DocFormat, properties: Buffer, getStyle?: (index: number) => DocFormat): DocFormat {
  const format = { ...inherited };
  for (const [code, operand] of parseProperties(properties)) {
    const [value] = operand;
    if (code === SPRM.deleted) format.isDeleted = Boolean(value & 1);
    else if (code === SPRM.hidden) format.isHidden = applyToggle(value, format.isHidden);
    else if (code === SPRM.colourIndex) format.colour = value === WHITE_INDEX ? WHITE : undefined;
    else if (code === SPRM.colour) format.colour = parseColour(operand);
    else if (code === SPRM.dropCap) format.isDropCap = (value & 7) !== 0;
    else if (code === SPRM.picture) format.pictureOffset = operand.readUInt32LE();
    else if (code === SPRM.font) format.fontIndex = operand.readUInt16LE();
    else if (code === SPRM.size) format.fontSize = operand.readUInt16LE() / 2;
    else if (code === SPRM.style) Object.assign(format, getStyle?.(operand.readUInt16LE()));
    else if (code === SPRM.symbol) format.symbol = { fontIndex: operand.readUInt16LE(), code: operand.readUInt16LE(2) };
    else if ((code === SPRM.highlight && value !== 0 && value !== WHITE_INDEX) || (code === SPRM.inTable && value))
      format.background = UNKNOWN_COLOUR;
    else if ((code === SPRM.shading || code === SPRM.paragraphShading) && operand.length >= 11) {
      const background = operand.readUInt16LE(9) === 0 ? parseColour(operand.subarray(5)) : UNKNOWN_COLOUR;
      if (background && operand.readUInt16LE(9) !== 0xffff) format.background = background;
    } else applyLayoutProperty(format, code, operand);
  }
  return format;
}

/** Splits `bytes` into records that each start with a two-byte length, and at an even offset. */
function splitRecords(bytes: Buffer): Buffer[] {
  const records: Buffer[] = [];
  for (let offset = 0; offset + 2 <= bytes.length; offset += offset % 2)
    records.push(bytes.subarray(offset + 2, (offset += 2 + bytes.readUInt16LE(offset))));
  return records;
}

function parseStyles(styleSheet: Buffer): (index: number) => DocFormat {
  const [header, ...definitions] = splitRecords(styleSheet);
  const formats = new Map<number, DocFormat>();
  return function getStyle(index: number, depth = 0): DocFormat {
    const definition = definitions.at(index);
    if (!definition?.length || depth > MAX_INHERITANCE_DEPTH) return {};
    if (!formats.has(index)) {
      const nameOffset = header.readUInt16LE(2);
      const [first, second] = splitRecords(
        definition.subarray(nameOffset + 4 + definition.readUInt16LE(nameOffset) * 2),
      );
      // A paragraph style has paragraph properties, after its own index, and then character properties.
      const lists = (definition.readUInt16LE(2) & 0xf) === 1 ? [first?.subarray(2), second] : [first];
      const base = getStyle(definition.readUInt16LE(2) >> 4, depth + 1);
      formats.set(
        index,
        lists.reduce((format, list) => (list ? applyProperties(format, list) : format), base),
      );
    }
    return formats.get(index)!;
  };
}

/** The runs of the formatting pages that `pageTable` lists, each with the bytes from its properties' length on. */
function listRuns(main: Buffer, pageTable: Buffer, entryBytes: number): (ByteRange & { data?: Buffer })[] {
  const pageCount = Math.floor((pageTable.length - 4) / 8);
  const pageNumbers = Array.from({ length: pageCount }, (_, index) =>
    pageTable.readUInt32LE((pageCount + 1 + index) * 4),
  );
  return [...new Set(pageNumbers)]
    .flatMap((pageNumber) => {
      const page = main.subarray(pageNumber * PAGE_BYTES, (pageNumber + 1) * PAGE_BYTES);
      const runCount = page.readUInt8(PAGE_BYTES - 1);
      return Array.from({ length: runCount }, (_, index) => {
        const offset = page[(runCount + 1) * 4 + index * entryBytes] * 2;
        return {
          start: page.readUInt32LE(index * 4),
          end: page.readUInt32LE(index * 4 + 4),
          data: offset ? page.subarray(offset) : undefined,
        };
      });
    })
    .sort((a, b) => a.start - b.start);
}

/** Each paragraph's range, with its style's index in two bytes and then its own properties. */
export function listParagraphProperties(main: Buffer, table: Buffer): (ByteRange & { properties?: Buffer })[] {
  return listRuns(main, getStructure(main, table, FIB_OFFSETS.paragraphPages), 13).map(({ data, ...range }) => ({
    ...range,
    properties: data && (data[0] ? data.subarray(1, data[0] * 2) : data.subarray(2, 2 + data[1] * 2)),
  }));
}

/** The format of each run of text, in the order of the stream. */
export function listFormattedRuns(main: Buffer, table: Buffer): (ByteRange & { format: DocFormat })[] {
  const getStyle = parseStyles(getStructure(main, table, FIB_OFFSETS.styles));
  const paragraphs = listParagraphProperties(main, table).map(({ properties, ...range }) => ({
    ...range,
    format:
      properties && properties.length >= 2
        ? applyProperties(getStyle(properties.readUInt16LE()), properties.subarray(2))
        : getStyle(0),
  }));
  const runs: (ByteRange & { format: DocFormat })[] = [];
  let [index, position] = [0, 0];
  for (const { start, end, data } of listRuns(main, getStructure(main, table, FIB_OFFSETS.characterPages), 1)) {
    // A run may span paragraphs of different styles.
    for (position = Math.max(position, start); position < end;) {
      while (paragraphs[index]?.end <= position) index++;
      const { end: paragraphEnd = end, format = {} } = paragraphs.at(index) ?? {};
      const range = { start: position, end: (position = Math.min(end, paragraphEnd)) };
      runs.push({ ...range, format: data ? applyProperties(format, data.subarray(1, 1 + data[0]), getStyle) : format });
    }
  }
  return runs;
}

export function listFontNames(main: Buffer, table: Buffer): string[] {
  const fonts = getStructure(main, table, FIB_OFFSETS.fonts);
  const names: string[] = [];
  for (let offset = 4; offset < fonts.length; offset += fonts[offset] + 1)
    names.push(fonts.toString('utf16le', offset + 40, offset + fonts[offset] + 1).split('\0', 1)[0]);
  return names;
}
