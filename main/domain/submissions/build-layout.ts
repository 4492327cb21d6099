// Lays out a version's stored texts with the formatting of the file that they came from.
import { countWords } from '../text/normalise.ts';
import type { EssayText } from './essay.ts';
import type { ExcludedPart } from './extraction.ts';
import { detectHeadings } from './headings.ts';
import type { Anchor, PaperBlock, StyledRange, TextStyle } from './layout.ts';
import type { SourceFormat, SourceParagraph } from './source-format.ts';
import { SourceIndex, type CharacterMatch } from './source-index.ts';

/** Increment it when the layout of a file changes. Stored layouts are then derived again. */
export const LAYOUT_VERSION = 1;

/** A stored paragraph, or one line of it where the file breaks it. */
interface MatchedBlock extends Anchor {
  text: string;
  matches: CharacterMatch[];
  /** Empty if the text is not found in the file. */
  format: SourceFormat;
  continuesParagraph: boolean;
}

const OPENING_KINDS: ExcludedPart['kind'][] = ['heading', 'title'];
/** A soft line break after a longer line, in mid-sentence, is hard wrapping. */
const MAX_UNWRAPPED_LENGTH = 55;
/** In points. */
const MIN_INDENT = 15;
const MIN_HEADING_SIZE_RATIO = 1.12;
const MAX_LIST_HEADING_WORDS = 4;
const TYPED_MARKER = /^(?:[•◦▪●○■*–-]|\d{1,2}[.)]|[a-h]\)) \S/;

/** Splits `matches`, which are those of the paragraph `text`, where the file starts a new line. */
function splitAtSourceLines(text: string, matches: CharacterMatch[]): { start: number; matches: CharacterMatch[] }[] {
  const lines = [{ start: 0, matches: [] as CharacterMatch[] }];
  matches.forEach((match, index) => {
    const previous = matches[index - 1];
    const gap = previous && previous.line !== match.line ? text.slice(previous.offset + 1, match.offset) : '';
    if (gap && /^[‐-]* [ ‐-]*$/.test(gap)) {
      const start = previous.offset + gap.indexOf(' ') + 2;
      const isWrapped = start - lines.at(-1)!.start > MAX_UNWRAPPED_LENGTH && !/[.!?:"”)]/.test(text[previous.offset]);
      if (!isWrapped || previous.line.paragraphIndex !== match.line.paragraphIndex) lines.push({ start, matches: [] });
    }
    lines.at(-1)!.matches.push(match);
  });
  return lines;
}

function matchBlocks(source: SourceIndex, text: string, partIndex?: number): MatchedBlock[] {
  return [...text.matchAll(/[^\n]+/g)].flatMap(({ 0: paragraph, index: base }) =>
    splitAtSourceLines(paragraph, source.matchText(paragraph)).map(({ start, matches }, index, lines) => {
      const end = index + 1 < lines.length ? lines[index + 1].start - 1 : paragraph.length;
      for (const match of matches) match.offset += base;
      return {
        ...{ partIndex, start: base + start, end: base + end, text: paragraph.slice(start, end), matches },
        format: matches[0]?.line.format ?? {},
        continuesParagraph:
          index > 0 && lines[index - 1].matches[0].line.paragraphIndex === matches[0].line.paragraphIndex,
      };
    }),
  );
}

const getStyleKey = ({ isItalic, isBold, isUnderlined, script }: TextStyle): string =>
  `${isItalic ? 'i' : ''}${isBold ? 'b' : ''}${isUnderlined ? 'u' : ''}${script ?? ''}`;

function listStyledRanges(matches: CharacterMatch[]): StyledRange[] {
  const ranges: StyledRange[] = [];
  let previousKey = '';
  for (const { offset, format } of matches) {
    const key = getStyleKey(format);
    if (key && key === previousKey) ranges.at(-1)!.end = offset + 1;
    else if (key) {
      const { isItalic, isBold, isUnderlined, script } = format;
      const style = { ...(isItalic && { isItalic }), ...(isBold && { isBold }), ...(isUnderlined && { isUnderlined }) };
      ranges.push({ start: offset, end: offset + 1, ...style, ...(script && { script }) });
    }
    previousKey = key;
  }
  return ranges;
}

const getIndent = ({ indent = 0, firstLineIndent = 0 }: SourceFormat): number => indent + Math.min(0, firstLineIndent);

/** Where the first line starts. */
const getStart = ({ indent = 0, firstLineIndent = 0 }: SourceFormat): number => indent + firstLineIndent;

/** The value that the most characters of `blocks` have. */
function findDominantValue<Value>(
  blocks: MatchedBlock[],
  getValue: (format: SourceFormat) => Value,
): Value | undefined {
  const counts = new Map<Value, number>();
  for (const { matches } of blocks) {
    for (let start = 0, end = 1; start < matches.length; start = end++) {
      while (matches[end]?.format === matches[start].format) end++;
      const value = getValue(matches[start].format);
      counts.set(value, (counts.get(value) ?? 0) + end - start);
    }
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

function createBlock({ partIndex, start, end, matches, format, continuesParagraph }: MatchedBlock): PaperBlock {
  const styles = listStyledRanges(matches);
  const { alignment } = format;
  return {
    ...(partIndex !== undefined && { partIndex }),
    start,
    end,
    ...(alignment && alignment !== 'left' && { alignment }),
    ...(continuesParagraph && { continuesParagraph }),
    ...(styles.length > 0 && { styles }),
  };
}

/** The level of each of `headings`, from 1 and without gaps: by style, then size, then alignment and weight. */
function rankHeadings(headings: MatchedBlock[]): Map<MatchedBlock, number> {
  const getRank = ({ format: { headingLevel, fontSize = 12, alignment, isBold } }: MatchedBlock): number =>
    headingLevel ?? 1e6 - Math.round(fontSize) * 4 - (alignment === 'center' ? 2 : 0) - (isBold ? 1 : 0);
  const ranks = [...new Set(headings.map(getRank))].sort((a, b) => a - b);
  return new Map(headings.map((heading) => [heading, ranks.indexOf(getRank(heading)) + 1]));
}

function layOutBody(blocks: MatchedBlock[], isWorksheet: boolean): PaperBlock[] {
  const bodySize = findDominantValue(blocks, ({ fontSize = 12 }) => fontSize) ?? 12;
  // An essay may consist mostly of quotations, or be indented throughout.
  const proseBlocks = blocks.filter(({ text, format }) => countWords(text) > 20 && !format.listItem);
  const bodyIndent = proseBlocks.reduce((least, { format }) => Math.min(least, getIndent(format)), Infinity);
  const emphasisTests = [
    ({ isBold }: SourceFormat): boolean => Boolean(isBold),
    ({ isUnderlined }: SourceFormat): boolean => Boolean(isUnderlined),
    ({ fontSize = 0 }: SourceFormat): boolean => fontSize > bodySize * MIN_HEADING_SIZE_RATIO,
  ].filter((test) => !findDominantValue(blocks, test));

  const kinds = blocks.map(({ text, format }): PaperBlock['kind'] => {
    if (format.listItem ?? TYPED_MARKER.test(text)) return 'list-item';
    const isIndented = getIndent(format) - bodyIndent >= MIN_INDENT && (format.alignment ?? 'left') === 'left';
    return format.isQuotation || isIndented ? 'quotation' : undefined;
  });
  const areHeadings = detectHeadings(
    blocks.map(({ text, format, matches, continuesParagraph }, index) => ({
      text,
      isStyled: format.headingLevel !== undefined,
      // A final colon is often typed without the emphasis.
      isEmphasised:
        matches.length > 1 && emphasisTests.some((test) => matches.slice(0, -1).every((match) => test(match.format))),
      isSubordinate: continuesParagraph || kinds[index] !== undefined,
    })),
  );
  const levels = rankHeadings(isWorksheet ? [] : blocks.filter((_, index) => areHeadings[index]));

  /** The starts of the levels of the open list, for a file that does not number them. */
  let levelStarts: number[] = [];
  return blocks.map((block, index) => {
    const { listItem } = block.format;
    const kind = levels.has(block) ? 'heading' : kinds[index];
    const start = getStart(block.format);
    levelStarts = kind === 'list-item' ? [...levelStarts.filter((each) => each <= start - MIN_INDENT), start] : [];
    const level = levels.get(block) ?? listItem?.level ?? levelStarts.length;
    const marker = listItem === blocks[index - 1]?.format.listItem ? '' : listItem?.marker;
    const hasMarker = kind === 'heading' ? /[\p{L}\d]/u.test(marker ?? '') : listItem !== undefined;
    return { ...createBlock(block), ...(kind && { kind }), ...(level > 0 && { level }), ...(hasMarker && { marker }) };
  });
}

function layOutReference(block: MatchedBlock, index: number, blocks: MatchedBlock[]): PaperBlock {
  if (block.format.isFootnote) return { ...createBlock(block), kind: 'footnote' };
  const isHeading = index === 0 && countWords(block.text) <= MAX_LIST_HEADING_WORDS && !/[.,\d]/.test(block.text);
  // A PDF's reader may have ended the paragraph at the hanging indent of an entry's second line.
  if (index > 1 && getStart(block.format) - getStart(blocks[1].format) >= MIN_INDENT && !block.format.alignment)
    return { ...createBlock(block), continuesParagraph: true };
  const marker = block.continuesParagraph ? undefined : block.format.listItem?.marker;
  return { ...createBlock(block), ...(isHeading && { kind: 'heading', level: 1 }), ...(marker && { marker }) };
}

/**
 * The blocks of the name block, title, contents, body and references, in the order of the page. With no `paragraphs`,
 * only what the wording shows is recognised.
 */
export function buildLayout(
  { text, excludedParts }: Pick<EssayText, 'text' | 'excludedParts'>,
  paragraphs: SourceParagraph[],
  isWorksheet: boolean,
): PaperBlock[] {
  if (text === null) return [];
  const source = new SourceIndex(paragraphs);
  const matchParts = (kinds: ExcludedPart['kind'][]): MatchedBlock[] =>
    excludedParts.flatMap((part, index) => (kinds.includes(part.kind) ? matchBlocks(source, part.text, index) : []));
  const opening = matchParts(OPENING_KINDS).map(createBlock);
  const contents = excludedParts.flatMap((part, index) =>
    part.kind === 'contents' ? matchBlocks(new SourceIndex([]), part.text, index).map(createBlock) : [],
  );
  const body = matchBlocks(source, text);
  const references = matchParts(['references']);

  // An appendix may follow the reference list.
  const listPosition = references[0]?.matches[0]?.position ?? Infinity;
  const followsList = ({ matches }: MatchedBlock): boolean => matches[0]?.position > listPosition;
  const appendixIndex = references[0]?.format.isFootnote
    ? body.length
    : body.findLastIndex((block) => !followsList(block)) + 1;
  const bodyBlocks = layOutBody(body, isWorksheet);
  const referenceBlocks = references.map(layOutReference);
  return [
    ...opening,
    ...contents,
    ...bodyBlocks.slice(0, appendixIndex),
    ...referenceBlocks.filter(({ kind }) => kind !== 'footnote'),
    ...bodyBlocks.slice(appendixIndex),
    ...referenceBlocks.filter(({ kind }) => kind === 'footnote'),
  ];
}
