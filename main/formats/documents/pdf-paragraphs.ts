import type { SourceParagraph } from '../../domain/submissions/source-format.ts';
import { findContentsLines } from './contents.ts';
import type { Paragraph, ParsedDocument } from './paragraphs.ts';
import { separateNotes } from './pdf-footnotes.ts';
import { findVerseLines, formatParagraph, measureParagraph } from './pdf-formatting.ts';
import type { PositionedLine } from './pdf-lines.ts';
import { computeLinePitch, findMarginLines } from './pdf-margins.ts';
import {
  findColumns,
  joinDropCaps,
  MAX_ORDERED_LINES,
  sortBlocks,
  splitInterleavedColumns,
  type Column,
} from './pdf-order.ts';
import { computeQuantile, groupLines, reflowLines, type TextLine } from './reflow.ts';

/** A word processor generates these, so they are not part of the same document's text in other formats. */
const LIST_BULLET = /^[•◦▪●○■\p{Co}] /u;
/** Each line's `right` is given relative to its own frame. */
const REFLOW_OPTIONS = { right: 0, tolerance: 4, isTypeset: true };

function computeBodySize(lines: PositionedLine[]): number {
  return (
    computeQuantile(
      lines.flatMap(({ size, text }) => Array<number>(Math.ceil(text.length / 20)).fill(size)),
      0.5,
    ) ?? 1
  );
}

const groupByPage = (lines: PositionedLine[]): PositionedLine[][] => [
  ...Map.groupBy(lines, ({ page }) => page).values(),
];

/** The edges between which each line was wrapped: those of its column, or of the pages of its orientation. */
function findFrames(lines: PositionedLine[]): Map<PositionedLine, Column> {
  const frames = new Map<PositionedLine, Column>();
  let firstColumn: Column | undefined;
  for (const page of groupByPage(lines)) {
    const columns = page.length <= MAX_ORDERED_LINES ? findColumns(page) : new Map<PositionedLine, Column>();
    // The last page may fill only its first column.
    if (columns.size === 0 && page.every(({ right, size }) => right < (firstColumn?.right ?? 0) + size))
      for (const line of page) columns.set(line, firstColumn!);
    for (const [line, column] of columns) frames.set(line, column);
    [firstColumn] = columns.values();
  }
  for (const group of Map.groupBy(lines, ({ pageHeight }) => Math.round(pageHeight / 50)).values()) {
    const right = computeQuantile(
      group.map((line) => line.right),
      group.length < 40 ? 1 : 0.98,
    )!;
    const frame = {
      left: computeQuantile(
        group.map((line) => line.left),
        0.1,
      )!,
      right,
    };
    for (const line of group) if (!frames.has(line)) frames.set(line, frame);
  }
  return frames;
}

/** `textBoxes` are keyed by a line of `body`, and follow that line's paragraph. */
function reflowBody(
  body: PositionedLine[],
  size: number,
  textBoxes = new Map<PositionedLine, PositionedLine[]>(),
): { paragraph: Paragraph; runs: SourceParagraph }[] {
  const characterWidth =
    computeQuantile(
      body.map(({ left, right, text }) => (right - left) / text.length),
      0.5,
    ) || 1;
  const pitch = computeLinePitch(body);
  const frames = findFrames(body);
  const lines = body.map((line, index): TextLine => {
    const previous = body[index - 1];
    const frame = frames.get(line)!;
    const step = previous?.page === line.page ? line.y - previous.y : -1;
    const hasGap = step > pitch * Math.max(1, line.size / size) * 1.17;
    return {
      text: line.text.trim(),
      left: (line.left - frame.left) / characterWidth,
      right: (line.right - frame.right) / characterWidth,
      precedingBreak: step < 0 ? 'page' : hasGap ? 'gap' : 'line',
      isProminent: line.size > size * 1.15,
    };
  });
  const groups = groupLines(lines, REFLOW_OPTIONS);
  const verseLines = findVerseLines(groups.map(({ start, end }) => body.slice(start, end)));
  return groups.flatMap(({ paragraph, start, end }) => {
    const group = body.slice(start, end);
    const text = paragraph.text.replace(LIST_BULLET, '');
    const listItem = text === paragraph.text ? undefined : { marker: /^[◦○]/.test(paragraph.text) ? '◦' : '•' };
    const format = { ...measureParagraph(group, frames.get(group[0])!, verseLines.has(group[0])), listItem };
    return [
      { paragraph: { ...paragraph, text }, runs: formatParagraph(text, group, format) },
      ...group.flatMap((line) => (textBoxes.has(line) ? reflowBody(textBoxes.get(line)!, size) : [])),
    ];
  });
}

/** Joins `lines` into one paragraph, whatever their positions. */
export function joinLines(lines: PositionedLine[]): string {
  const wrappedLines = lines.map(({ text }): TextLine => ({ text, left: 0, right: 0, precedingBreak: 'line' }));
  return reflowLines(wrappedLines, REFLOW_OPTIONS)
    .map(({ text }) => text)
    .join(' ');
}

/** Rebuilds a document from the visible lines of all its pages, which are in paint order. */
export function buildDocument(lines: PositionedLine[]): ParsedDocument {
  const marginLines = findMarginLines(lines);
  const textBoxes = new Map<PositionedLine, PositionedLine[]>();
  const orderedLines = groupByPage(lines.filter((line) => !marginLines.has(line))).flatMap((page) =>
    page.length <= MAX_ORDERED_LINES ? sortBlocks(joinDropCaps(splitInterleavedColumns(page)), textBoxes) : page,
  );
  const size = computeBodySize(orderedLines);
  const { body, notes } = separateNotes(orderedLines, size);
  const contentsIndexes = findContentsLines(body.map(({ text }) => text));
  const bodyLines = new Set(body.filter(({ text }, index) => text && !contentsIndexes.has(index)));
  const unanchoredLines = [...textBoxes].flatMap(([anchor, box]) => (bodyLines.has(anchor) ? [] : box));
  const reflowed = reflowBody([...bodyLines, ...unanchoredLines], size, textBoxes);
  const footnotes = notes.map(joinLines);
  return {
    paragraphs: reflowed.map(({ paragraph }) => paragraph),
    formattedParagraphs: [
      ...reflowed.map(({ runs }) => runs),
      ...notes.map((note, index) => formatParagraph(footnotes[index], note, { isFootnote: true })),
    ],
    marginLines: [...marginLines].map(({ text }) => text),
    footnotes,
    contentsLines: [...contentsIndexes].map((index) => body[index].text),
  };
}
