// word-extractor reads the text of a Word 97-2003 file. What it would misread is first rewritten in the stream.
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { CFB } from '@e965/xlsx';
import WordExtractor from 'word-extractor';
import { createCorruptError, createPasswordError, FileError } from '../file-error.ts';
import { getVisibleGap, isInvisible, UNKNOWN_COLOUR } from './appearance.ts';
import { FIB_OFFSETS, getStructure, listFontNames, listFormattedRuns, type ByteRange } from './doc-formatting.ts';
import { DocParagraphCollector } from './doc-paragraphs.ts';
import { buildDocBlocks, type DocParagraph } from './doc-tables.ts';
import { checkCharacterCount, splitAtBreaks, type Paragraph, type ParsedDocument } from './paragraphs.ts';
import { hasScannedPictures, type FlowPicture } from './scans.ts';
import { decodeSymbols } from './symbol-fonts.ts';

/** A stretch of the document's text. `characterIndex` is that of its first character. */
interface Piece extends ByteRange {
  characterBytes: number;
  characterIndex: number;
}

/** The published types omit the options, without which dashes and curly quotation marks become ASCII. */
type Stories = Record<`get${'Body' | 'Textboxes' | 'Headers' | 'Footnotes' | 'Endnotes'}`, (options: object) => string>;

const WORD_97_MAGIC = 0xa5ec;
const FLAGS = { offset: 0x0a, encrypted: 0x100, secondTable: 0x200 };
/** The lengths of the body, footnotes, headers, macros, comments and endnotes, which precede the text boxes. */
const STORY_LENGTH_OFFSETS = [0x4c, 0x50, 0x54, 0x58, 0x5c, 0x60];
const CODES = {
  removed: 0,
  picture: 1,
  cellEnd: 7,
  lineBreak: 11,
  paragraphEnd: 13,
  fieldStart: 19,
  fieldResult: 20,
  fieldEnd: 21,
  hyphen: 30,
  space: 32,
};
/** word-extractor turns a soft line break into a paragraph end, and passes the column break through. */
const COLUMN_BREAK = '\x0e';
/** An unused code that marks a picture's position in word-extractor's output. */
const PICTURE_MARK = '\x0f';

function listPieces(main: Buffer, table: Buffer): Piece[] {
  let bytes = getStructure(main, table, FIB_OFFSETS.pieces);
  while (bytes[0] === 1) bytes = bytes.subarray(3 + bytes.readUInt16LE(1));
  const [count, entries] = [(bytes.readUInt32LE(1) - 4) / 12, bytes.subarray(5)];
  checkCharacterCount(entries.readUInt32LE(count * 4));
  return Array.from({ length: count }, (_, index) => {
    const position = entries.readUInt32LE((count + 1) * 4 + index * 8 + 2);
    const [characterBytes, start] = position & 0x40000000 ? [1, (position & 0x3fffffff) >> 1] : [2, position];
    const [characterIndex, nextIndex] = [entries.readUInt32LE(index * 4), entries.readUInt32LE(index * 4 + 4)];
    const end = start + (nextIndex - characterIndex) * characterBytes;
    if (end < start || end > main.length) throw createCorruptError();
    return { start, end, characterBytes, characterIndex };
  });
}

/** Blanks deletions, field codes and invisible text in `main`, and decodes symbols. Marks the body's pictures. */
function keepVisibleText(
  main: Buffer,
  table: Buffer,
): Pick<ParsedDocument, 'hiddenPassages' | 'formattedParagraphs'> & {
  pictureOffsets: number[];
  cellEndOffsets: Set<number>;
} {
  const runs = listFormattedRuns(main, table);
  const runIndexes = new Int32Array(Math.min(main.length, runs.at(-1)?.end ?? 0)).fill(-1);
  runs.forEach(({ start, end }, index) => runIndexes.fill(index, start, end));
  const fontNames = listFontNames(main, table);
  const textBoxStart = STORY_LENGTH_OFFSETS.reduce((sum, offset) => sum + main.readUInt32LE(offset), 0);
  const passages = [''];
  const pictureOffsets: number[] = [];
  const cellEndOffsets = new Set<number>();
  /** The depths of the open fields whose instructions have not ended. */
  const instructionDepths: number[] = [];
  let fieldDepth = 0;

  function rewriteCharacter(code: number, offset: number, { start, characterBytes, characterIndex }: Piece): number {
    if (code === CODES.fieldStart) instructionDepths.push(++fieldDepth);
    const isInstruction = instructionDepths.length > 0;
    if ((code === CODES.fieldResult || code === CODES.fieldEnd) && instructionDepths.at(-1) === fieldDepth)
      instructionDepths.pop();
    if (code === CODES.fieldEnd) fieldDepth--;
    const { format = {} } = runs[runIndexes[offset]] ?? {};
    if (isInstruction || code === CODES.fieldEnd || format.isDeleted) return CODES.removed;
    if (code === CODES.paragraphEnd && format.isDropCap) return CODES.removed;
    const index = characterIndex + (offset - start) / characterBytes;
    if (
      code === CODES.picture &&
      format.pictureOffset !== undefined &&
      index < main.readUInt32LE(STORY_LENGTH_OFFSETS[0])
    ) {
      pictureOffsets.push(format.pictureOffset);
      return PICTURE_MARK.charCodeAt(0);
    }
    // The fills of text boxes are not read.
    if (isInvisible(index >= textBoxStart ? { ...format, background: UNKNOWN_COLOUR } : format)) {
      const character =
        characterBytes === 1 ? legacyHookDecode(Uint8Array.of(code), 'windows-1252') : String.fromCharCode(code);
      passages[passages.length - 1] += character;
      if (code >= CODES.space) return getVisibleGap(character, format) ? CODES.space : CODES.removed;
    } else if (code > CODES.space && passages.at(-1)) passages.push('');
    if (format.symbol) {
      const symbol = decodeSymbols(
        String.fromCharCode(format.symbol.code),
        fontNames[format.symbol.fontIndex],
      ).charCodeAt(0);
      return symbol < 256 ** characterBytes ? symbol : CODES.removed;
    }
    if (code >= 0xf000)
      return decodeSymbols(String.fromCharCode(code), fontNames[format.fontIndex ?? -1]).charCodeAt(0) || CODES.removed;
    if (code === CODES.cellEnd) {
      cellEndOffsets.add(offset);
      return CODES.paragraphEnd;
    }
    return code === CODES.lineBreak ? COLUMN_BREAK.charCodeAt(0) : code === CODES.hyphen ? 0x2d : code;
  }

  const collector = new DocParagraphCollector(main, table);
  const bodyLength = main.readUInt32LE(STORY_LENGTH_OFFSETS[0]);
  for (const piece of listPieces(main, table)) {
    const { start, end, characterBytes } = piece;
    for (let offset = start, index = piece.characterIndex; offset < end; offset += characterBytes, index++) {
      const code = rewriteCharacter(main.readUIntLE(offset, characterBytes), offset, piece);
      main.writeUIntLE(code, offset, characterBytes);
      const format = runs[runIndexes[offset]]?.format ?? {};
      const isFootnote = index >= bodyLength && index < textBoxStart;
      if (code === CODES.paragraphEnd) collector.endParagraph();
      else if (code === COLUMN_BREAK.charCodeAt(0)) collector.addCharacter(CODES.lineBreak, 2, format, isFootnote);
      else if (code >= CODES.space) collector.addCharacter(code, characterBytes, format, isFootnote);
    }
  }
  return { hiddenPassages: passages, formattedParagraphs: collector.paragraphs, pictureOffsets, cellEndOffsets };
}

/** The body's paragraphs with their positions, which word-extractor does not give. `main` has been rewritten. */
function listBodyParagraphs(main: Buffer, table: Buffer, cellEndOffsets: Set<number>): DocParagraph[] {
  const paragraphs: DocParagraph[] = [];
  let text = '';
  for (const { start, end, characterBytes, characterIndex } of listPieces(main, table)) {
    const piece = legacyHookDecode(main.subarray(start, end), characterBytes === 1 ? 'windows-1252' : 'utf-16le');
    const length = Math.min(piece.length, main.readUInt32LE(STORY_LENGTH_OFFSETS[0]) - characterIndex);
    for (let index = 0; index < length; index++) {
      const endOffset = start + index * characterBytes;
      if (piece.charCodeAt(index) !== CODES.paragraphEnd) text += piece[index] === COLUMN_BREAK ? '\n' : piece[index];
      else {
        paragraphs.push({ text, endOffset, endsCell: cellEndOffsets.has(endOffset) });
        text = '';
      }
    }
  }
  return paragraphs;
}

/** In square points. The header has the size in twips, and then the scale in thousandths. */
function computePictureArea(data: Buffer, offset = data.length): number {
  if (offset + 36 > data.length) return 0;
  const [width, height, scaleX, scaleY] = [28, 30, 32, 34].map((field) => data.readUInt16LE(offset + field));
  return (width * scaleX * height * scaleY) / 20_000 ** 2;
}

export async function readDoc(bytes: Uint8Array): Promise<ParsedDocument> {
  const container: unknown = CFB.read(Buffer.from(bytes), { type: 'buffer' });
  const readStream = (name: string): Buffer => Buffer.from(CFB.find(container, `/${name}`)?.content ?? []);
  const main = readStream('WordDocument');
  if (main.readUInt16LE(0) !== WORD_97_MAGIC)
    throw new FileError(
      'unsupported-format',
      'This file is from Word 95 or earlier. Save it as .docx or PDF and add that.',
    );
  const flags = main.readUInt16LE(FLAGS.offset);
  if (flags & FLAGS.encrypted) throw createPasswordError();
  const tableName = flags & FLAGS.secondTable ? '1Table' : '0Table';
  const table = readStream(tableName);
  const data = readStream('Data');
  const { hiddenPassages, formattedParagraphs, pictureOffsets, cellEndOffsets } = keepVisibleText(main, table);
  const blocks =
    cellEndOffsets.size > 0
      ? buildDocBlocks(listBodyParagraphs(main, table, cellEndOffsets), main, table, data)
      : undefined;
  // Deletions and row ends are handled by now. word-extractor's own passes over the formatting take quadratic time.
  for (const offset of [FIB_OFFSETS.characterPages, FIB_OFFSETS.paragraphPages]) main.writeUInt32LE(4, offset + 4);

  const rewritten: unknown = CFB.utils.cfb_new();
  CFB.utils.cfb_add(rewritten, 'WordDocument', main);
  CFB.utils.cfb_add(rewritten, tableName, table);
  const document: Stories = await new WordExtractor().extract(Buffer.from(CFB.write(rewritten, { type: 'buffer' })));
  const options = { filterUnicode: false };
  const splitParagraphs = (...stories: string[]): string[] =>
    stories.flatMap((story) => story.split('\n')).map((text) => text.replaceAll(COLUMN_BREAK, '\n'));
  const textBoxes = document.getTextboxes({ ...options, includeHeadersAndFooters: false });
  const paragraphs: Paragraph[] = [];
  const pictures: FlowPicture[] = [];
  for (const text of splitParagraphs(document.getBody(options), textBoxes)) {
    const pieces = text.split(PICTURE_MARK);
    for (let index = 1; index < pieces.length; index++)
      pictures.push({
        area: computePictureArea(data, pictureOffsets[pictures.length]),
        paragraphIndex: paragraphs.length,
      });
    for (const paragraph of splitAtBreaks(pieces.join(''))) paragraphs.push(paragraph);
  }
  return {
    paragraphs,
    blocks: blocks && [...blocks, { text: textBoxes }],
    unreadPages: hasScannedPictures(pictures, paragraphs) ? [] : undefined,
    marginLines: splitParagraphs(
      document.getHeaders(options),
      document.getTextboxes({ ...options, includeBody: false }),
    ),
    footnotes: splitParagraphs(document.getFootnotes(options), document.getEndnotes(options)),
    hiddenPassages,
    formattedParagraphs,
  };
}
