// Distributes a handout's blocks over pages. Lengths are in points, from the top left of the page.
import type { HandoutComment } from '../../../domain/feedback/handout-paper.ts';
import {
  CELL_PADDING,
  createParagraphs,
  isTable,
  PAGE_MARGIN,
  STYLES,
  type Block,
  type Paragraph,
  type ParagraphStyle,
  type Run,
  type Table,
} from '../handout-content.ts';
import { breakLines, type TextLine } from './line-layout.ts';

/** An element of a tagged PDF's structure, compared by identity. */
export interface Tag {
  role: string;
  parent?: Tag;
}

export interface PlacedLine extends TextLine {
  baseline: number;
  style: ParagraphStyle;
  /** Undefined for a running footer. */
  tag?: Tag;
}

export interface PlacedBox {
  x: number;
  top: number;
  width: number;
  height: number;
  kind: 'cell' | 'reached-cell' | 'comment-rule';
}

export interface PageLayout {
  lines: PlacedLine[];
  boxes: PlacedBox[];
}

/** `top` is from the top of its band. */
interface BandLine extends TextLine, Pick<PlacedLine, 'style' | 'tag'> {
  top: number;
  height: number;
  hasRule?: boolean;
}

interface Column {
  x: number;
  width: number;
  lines: BandLine[];
  boxKind?: PlacedBox['kind'];
}

/** Columns side by side: a table's row, or a paragraph and the comments in its margin. */
interface Band {
  columns: Column[];
  spaceBefore?: number;
  spaceAfter?: number;
  isHeading?: boolean;
  isTableRow?: boolean;
}

const COMMENT_COLUMN_WIDTH = 140;
const COMMENT_GAP = 20;
const COMMENT_RULE_OFFSET = 6;
/** A paragraph does not start in less room than this. */
const MIN_OPENING_HEIGHT = 32;

const getBottom = (lines: BandLine[]): number => (lines.length > 0 ? lines.at(-1)!.top + lines.at(-1)!.height : 0);

function stackParagraphs(paragraphs: Paragraph[], width: number, firstTop: number, parent?: Tag): BandLine[] {
  let top = firstTop;
  return paragraphs.flatMap((paragraph) => {
    const { style } = paragraph;
    const [height, tag] = [
      style.size * style.lineHeight,
      { role: style.headingLevel ? `H${style.headingLevel}` : 'P', parent },
    ];
    const lines = breakLines(paragraph, width).map((line, index) => ({
      ...line,
      style,
      tag,
      height,
      top: top + index * height,
    }));
    top += lines.length * height + style.spaceAfter;
    return lines;
  });
}

function createTableBands({ columnWidths, rows }: Table, textWidth: number): Band[] {
  const table = { role: 'Table' };
  return rows.map((cells) => {
    const row = { role: 'TR', parent: table };
    let x = PAGE_MARGIN;
    const columns = cells.map(({ paragraphs, isReached }, index): Column => {
      const width = textWidth * columnWidths[index];
      const lines = stackParagraphs(paragraphs, width - 2 * CELL_PADDING, CELL_PADDING, {
        role: index === 0 ? 'TH' : 'TD',
        parent: row,
      });
      x += width;
      return { x: x - width, width, lines, boxKind: isReached ? 'reached-cell' : 'cell' };
    });
    return { columns, isTableRow: true };
  });
}

/** Each comment's number follows its passage, and its text starts beside that line if there is room. */
function createCommentedColumns(paragraph: Paragraph, comments: HandoutComment[], textWidth: number): Column[] {
  const runs = paragraph.runs.flatMap(({ endingComments = [], ...run }): Run[] => {
    const text = endingComments.map((index) => index + 1).join(',');
    return text ? [run, { text, script: 'super', isBold: true, endingComments }] : [run];
  });
  const width = textWidth - COMMENT_COLUMN_WIDTH - COMMENT_GAP;
  const lines = stackParagraphs([{ ...paragraph, runs }], width, 0);
  const commentLines: BandLine[] = [];
  const placedIndexes = new Set<number>();
  for (const { fragments, top } of lines) {
    for (const index of fragments.flatMap(({ run }) => run.endingComments ?? [])) {
      if (placedIndexes.has(index)) continue;
      placedIndexes.add(index);
      const paragraphs = createParagraphs(STYLES.cell, comments[index].body, { text: `${index + 1} `, isBold: true });
      const commentTop = Math.max(top, commentLines.length > 0 ? getBottom(commentLines) + CELL_PADDING : 0);
      for (const line of stackParagraphs(paragraphs, COMMENT_COLUMN_WIDTH, commentTop))
        commentLines.push({ ...line, hasRule: true });
    }
  }
  return [
    { x: PAGE_MARGIN, width, lines },
    { x: PAGE_MARGIN + width + COMMENT_GAP, width: COMMENT_COLUMN_WIDTH, lines: commentLines },
  ];
}

function createBands(block: Block, comments: HandoutComment[], textWidth: number): Band[] {
  if (isTable(block)) return createTableBands(block, textWidth);
  const { spaceBefore, spaceAfter, headingLevel } = block.style;
  const columns =
    block.isEssay && comments.length > 0
      ? createCommentedColumns(block, comments, textWidth)
      : [{ x: PAGE_MARGIN, width: textWidth, lines: stackParagraphs([block], textWidth, 0) }];
  return [{ columns, spaceBefore, spaceAfter, isHeading: headingLevel !== undefined }];
}

const getPadding = ({ isTableRow }: Band): number => (isTableRow ? CELL_PADDING : 0);
const measureBand = (band: Band): number =>
  Math.max(...band.columns.map(({ lines }) => getBottom(lines))) + getPadding(band);

function placeBand(page: PageLayout, band: Band, top: number): void {
  for (const { x, width, lines, boxKind } of band.columns) {
    if (boxKind) page.boxes.push({ x, top, width, height: measureBand(band), kind: boxKind });
    for (const { fragments, style, tag, height, hasRule, ...line } of lines) {
      const baseline = top + line.top + height / 2 + 0.3 * style.size;
      page.lines.push({ fragments, style, tag, x: x + getPadding(band) + line.x, baseline });
      if (hasRule)
        page.boxes.push({ x: x - COMMENT_RULE_OFFSET, top: top + line.top, width: 1.5, height, kind: 'comment-rule' });
    }
  }
}

/** The lines that end within `height`, and the others moved up to the top. */
function splitBand(band: Band, height: number): [Band, Band] {
  const fits = (line: BandLine): boolean => line.top + line.height + getPadding(band) <= height;
  const shift =
    Math.min(...band.columns.map(({ lines }) => lines.find((line) => !fits(line))?.top ?? Infinity)) - getPadding(band);
  const mapLines = (select: (lines: BandLine[]) => BandLine[]): Band => ({
    ...band,
    columns: band.columns.map((column) => ({ ...column, lines: select(column.lines) })),
  });
  return [
    mapLines((lines) => lines.filter(fits)),
    mapLines((lines) => lines.filter((line) => !fits(line)).map((line) => ({ ...line, top: line.top - shift }))),
  ];
}

/** `comments` are those that the runs refer to. `footer` precedes each page's number. */
export function layOutPages(
  blocks: Block[],
  comments: HandoutComment[],
  { width, height }: { width: number; height: number },
  footer?: string,
): PageLayout[] {
  const [textWidth, bottom] = [width - 2 * PAGE_MARGIN, height - PAGE_MARGIN];
  const bands = blocks.flatMap((block) => createBands(block, comments, textWidth));
  const pages: PageLayout[] = [{ lines: [], boxes: [] }];
  let top = PAGE_MARGIN;
  function startPage(): void {
    pages.push({ lines: [], boxes: [] });
    top = PAGE_MARGIN;
  }
  /** A row is split only if it is taller than half a page. */
  function measureOpening(band: Band | undefined): number {
    const bandHeight = band ? measureBand(band) : 0;
    return band?.isTableRow && bandHeight < height / 2 ? bandHeight : Math.min(bandHeight, MIN_OPENING_HEIGHT);
  }
  for (const [index, fullBand] of bands.entries()) {
    const { spaceBefore = 0, spaceAfter = 0, isHeading } = fullBand;
    const requiredHeight = measureOpening(fullBand) + (isHeading ? spaceAfter + measureOpening(bands[index + 1]) : 0);
    if (top + spaceBefore + requiredHeight > bottom) startPage();
    else if (top > PAGE_MARGIN) top += spaceBefore;
    let band = fullBand;
    while (measureBand(band) > bottom - top) {
      const [head, rest] = splitBand(band, bottom - top);
      placeBand(pages.at(-1)!, head, top);
      band = rest;
      startPage();
    }
    placeBand(pages.at(-1)!, band, top);
    top += measureBand(band) + spaceAfter;
  }
  if (footer === undefined) return pages;
  for (const [index, { lines }] of pages.entries()) {
    const style = STYLES.footer;
    const pageLabel = { runs: [{ text: `Page ${index + 1} of ${pages.length}` }], style, alignment: 'right' as const };
    for (const paragraph of [{ runs: [{ text: footer }], style }, pageLabel])
      for (const line of breakLines(paragraph, textWidth * (paragraph === pageLabel ? 1 : 0.8)).slice(0, 1))
        lines.push({ ...line, x: PAGE_MARGIN + line.x, baseline: bottom + 22, style });
  }
  return pages;
}
