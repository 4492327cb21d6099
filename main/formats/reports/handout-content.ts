// The layout of a handout and of a returned file's last page. `docx/` and `pdf/` each render these blocks.
import type { GridRow, Handout } from '../../domain/feedback/handout.ts';
import type { QuotedComment } from '../../domain/feedback/handout-paper.ts';
import type { TextRange, TextStyle } from '../../domain/submissions/layout.ts';
import { HANDOUT_HEADINGS, LAST_PAGE_MARKERS } from './signature.ts';

export interface Run extends TextStyle {
  text: string;
  /** Each array holds indexes into `Handout.comments`. */
  startingComments?: number[];
  endingComments?: number[];
  isCommented?: boolean;
}

/** Lengths are in points. `lineHeight` is a multiple of `size`. */
export interface ParagraphStyle {
  size: number;
  lineHeight: number;
  spaceBefore?: number;
  spaceAfter: number;
  isBold?: boolean;
  colour?: string;
  /** A heading stays on the page of the next block. */
  headingLevel?: number;
}

export interface Paragraph {
  runs: Run[];
  style: ParagraphStyle;
  alignment?: 'center' | 'right';
  /** In points. */
  indent?: number;
  /** It is the student's text, which leaves a margin for comments. */
  isEssay?: boolean;
}

export interface Cell {
  paragraphs: Paragraph[];
  isReached?: boolean;
}

export interface Table {
  /** Shares of the page's text width. */
  columnWidths: number[];
  rows: Cell[][];
}

export type Block = Paragraph | Table;

export const COLOURS = { accent: '2B5BB8', muted: '555A66', rule: 'B8BCC6', reached: 'DFE9FB', highlight: 'FDE7A8' };
export const PAGE_MARGIN = 50;
export const CELL_PADDING = 3.5;
export const STYLES = {
  title: { size: 17, lineHeight: 1.25, spaceAfter: 2, isBold: true, headingLevel: 1 },
  heading: {
    size: 11.5,
    lineHeight: 1.3,
    spaceBefore: 10,
    spaceAfter: 4,
    isBold: true,
    colour: COLOURS.accent,
    headingLevel: 2,
  },
  body: { size: 10, lineHeight: 1.35, spaceAfter: 4 },
  score: { size: 11.5, lineHeight: 1.3, spaceBefore: 4, spaceAfter: 0 },
  essay: { size: 10.5, lineHeight: 1.45, spaceAfter: 7 },
  essayHeading: { size: 11, lineHeight: 1.4, spaceAfter: 5, isBold: true, headingLevel: 3 },
  cell: { size: 8.5, lineHeight: 1.25, spaceAfter: 1 },
  description: { size: 7.5, lineHeight: 1.25, spaceAfter: 0 },
  footer: { size: 8, lineHeight: 1.3, spaceBefore: 6, spaceAfter: 0, colour: COLOURS.muted },
} satisfies Record<string, ParagraphStyle>;

const NAME_COLUMN_WIDTH = 0.17;
/** Without descriptions the levels need little room, and a name may be a whole question. */
const WIDE_NAME_COLUMN_WIDTH = 0.4;
const INDENT = 22;
const MAX_QUOTATION_WORDS = 40;

export const isTable = (block: Block): block is Table => 'rows' in block;

export const createParagraph = (style: ParagraphStyle, ...runs: (Run | string)[]): Paragraph => ({
  style,
  runs: runs.map((run) => (typeof run === 'string' ? { text: run } : run)),
});

/** One paragraph for each line of `text` that is not blank. The first starts with `prefix`. */
export const createParagraphs = (style: ParagraphStyle, text: string, ...prefix: Run[]): Paragraph[] =>
  text
    .split(/[\r\n]+/)
    .filter((line) => line.trim())
    .map((line, index) => createParagraph(style, ...(index === 0 ? prefix : []), line));

const createSection = (heading: string, blocks: Block[]): Block[] =>
  blocks.length > 0 ? [createParagraph(STYLES.heading, heading), ...blocks] : [];

function createGridCells({ name, score, note, levels }: GridRow, hasDescriptions: boolean): Cell[] {
  const [nameRun, scoreText] = [{ text: name, isBold: true }, note ? `${score} (${note})` : score];
  const nameParagraphs = hasDescriptions
    ? [createParagraph(STYLES.cell, nameRun), createParagraph(STYLES.cell, scoreText)]
    : [createParagraph(STYLES.cell, nameRun, `: ${scoreText}`)];
  return [
    { paragraphs: nameParagraphs },
    ...levels.map(({ heading, description, isReached }) => ({
      isReached,
      paragraphs: [
        createParagraph(STYLES.cell, { text: isReached ? `✓\u00A0${heading}` : heading, isBold: isReached }),
        ...createParagraphs(STYLES.description, description),
      ],
    })),
  ];
}

/** Consecutive criteria with the same number of levels share a table. */
function createGrid(grid: GridRow[]): Table[] {
  const hasDescriptions = grid.some(({ levels }) => levels.some(({ description }) => description));
  const nameWidth = hasDescriptions ? NAME_COLUMN_WIDTH : WIDE_NAME_COLUMN_WIDTH;
  const tables: Table[] = [];
  for (const row of grid) {
    const levelWidths = row.levels.map(() => (1 - nameWidth) / row.levels.length);
    const columnWidths = levelWidths.length > 0 ? [nameWidth, ...levelWidths] : [1];
    if (tables.at(-1)?.columnWidths.length !== columnWidths.length) tables.push({ columnWidths, rows: [] });
    tables.at(-1)!.rows.push(createGridCells(row, hasDescriptions && levelWidths.length > 0));
  }
  return tables;
}

function createScoreSection({ grid, scores }: Handout): Block[] {
  const totals = scores.map(([name, value, note]) =>
    createParagraph(STYLES.score, { text: `${name}: ${value}`, isBold: true }, note ? ` (${note})` : ''),
  );
  return createSection(HANDOUT_HEADINGS.scores, [...createGrid(grid), ...totals]);
}

const createMessageSection = ({ message }: Handout): Block[] =>
  createSection(HANDOUT_HEADINGS.message, createParagraphs(STYLES.body, message.join('\n')));

/** Omits the middle of a long passage. */
export function formatQuotation(passage: string): string {
  const words = passage.trim().split(/\s+/);
  if (words.length > MAX_QUOTATION_WORDS)
    words.splice(MAX_QUOTATION_WORDS / 2, words.length - MAX_QUOTATION_WORDS, '…');
  return `“${words.join(' ')}”`;
}

/** `number` is that of the comment's highlight, if it has one. */
export type ListedComment = QuotedComment & { number?: number };

export function quoteComment({ text, comments }: Handout, index: number): QuotedComment {
  const { start, end, body } = comments[index];
  return { quotation: text.slice(start, end), body };
}

function createCommentSection(comments: ListedComment[]): Block[] {
  const paragraphs = comments.flatMap(({ number, quotation, body }) =>
    createParagraphs(
      STYLES.body,
      body,
      { text: number ? `${number} ` : '', isBold: true },
      { text: `${formatQuotation(quotation)} `, isItalic: true },
    ),
  );
  return createSection(HANDOUT_HEADINGS.comments, paragraphs);
}

/** Splits each paragraph at every boundary of a style or a comment. Comments may overlap and span paragraphs. */
function createEssayParagraphs({ text, blocks, comments }: Handout): Paragraph[] {
  return blocks.map(({ start, end, styles = [], kind, level = 1, marker, alignment }) => {
    const indexes = [...comments.keys()].filter((index) => comments[index].start < end && comments[index].end > start);
    const ranges: TextRange[] = [...styles, ...indexes.map((index) => comments[index]), { start, end }];
    const offsets = [...new Set(ranges.flatMap((range) => [range.start, range.end]))]
      .filter((offset) => offset >= start && offset <= end)
      .sort((a, b) => a - b);
    let styleIndex = 0;
    const runs = offsets.slice(1).map((runEnd, offsetIndex): Run => {
      const runStart = offsets[offsetIndex];
      while (styleIndex < styles.length && styles[styleIndex].end <= runStart) styleIndex++;
      return {
        ...(styles[styleIndex]?.start <= runStart && styles[styleIndex]),
        text: text.slice(runStart, runEnd),
        startingComments: indexes.filter((index) => comments[index].start === runStart),
        endingComments: indexes.filter((index) => comments[index].end === runEnd),
        isCommented: indexes.some((index) => comments[index].start < runEnd && comments[index].end > runStart),
      };
    });
    return {
      runs: marker ? [{ text: `${marker} ` }, ...runs] : runs,
      style: kind === 'heading' ? STYLES.essayHeading : STYLES.essay,
      alignment,
      indent: kind === 'list-item' ? INDENT * Math.min(level, 4) : kind === 'quotation' ? INDENT : 0,
      isEssay: true,
    };
  });
}

/** A document of its own: the feedback, the grid, and then the essay with its comments. */
export function createHandoutContent(handout: Handout): Block[] {
  return [
    createParagraph(STYLES.title, handout.title),
    createParagraph(STYLES.score, handout.student),
    ...createMessageSection(handout),
    ...createScoreSection(handout),
    ...createCommentSection(handout.quotedComments),
    ...createSection(
      handout.isWorksheet ? HANDOUT_HEADINGS.answers : HANDOUT_HEADINGS.essay,
      createEssayParagraphs(handout),
    ),
  ];
}

/** What is appended to the student's own file. `comments` are listed with their quotations. */
export function createLastPageContent(handout: Handout, comments: ListedComment[]): Block[] {
  return [
    createParagraph(STYLES.title, LAST_PAGE_MARKERS.start),
    createParagraph(STYLES.score, [handout.title, handout.student].filter(Boolean).join(' · ')),
    ...createMessageSection(handout),
    ...createScoreSection(handout),
    ...createCommentSection([...comments, ...handout.quotedComments]),
    createParagraph(STYLES.footer, LAST_PAGE_MARKERS.end),
  ];
}

const LETTER_REGIONS = ['US', 'CA', 'MX', 'PH', 'PR', 'CL', 'CO', 'CR', 'GT', 'PA', 'VE'];

/** US Letter or A4 in points, by the computer's region. */
export function getPaperSize(): { width: number; height: number } {
  const { region = '' } = new Intl.Locale(new Intl.NumberFormat().resolvedOptions().locale).maximize();
  return LETTER_REGIONS.includes(region) ? { width: 612, height: 792 } : { width: 595.3, height: 841.9 };
}
