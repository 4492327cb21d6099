// Puts one page's lines in reading order. Paint order is the starting point, because word processors follow it.
import { countWords } from '../../domain/text/normalise.ts';
import { continuesSentence } from './paragraphs.ts';
import { DROP_CAP_RATIO, type PositionedLine } from './pdf-lines.ts';
import { isWord } from './vocabulary.ts';

export interface Column {
  left: number;
  right: number;
}

/** Ordering is quadratic in a page's lines. A page with more is a map or a chart, and stays in paint order. */
export const MAX_ORDERED_LINES = 1000;
const MIN_COLUMN_LINES = 5;
const MIN_COLUMN_EMS = 10;

const startsInLowerCase = ({ text }: PositionedLine): boolean => /^\p{Ll}/u.test(text);
const overlaps = (a: Column, b: Column): boolean => a.left < b.right && b.left < a.right;
const computeExtent = (lines: Column[]): Column => ({
  left: Math.min(...lines.map(({ left }) => left)),
  right: Math.max(...lines.map(({ right }) => right)),
});

/** The segments of `line` from index `first` up to `end`. */
function sliceLine(line: PositionedLine, first: number, end = line.segments.length): PositionedLine {
  const [start, stop] = [line.segments[first].start, line.segments.at(end)?.start ?? line.text.length];
  const segments = line.segments.slice(first, end).map((segment) => ({ ...segment, start: segment.start - start }));
  const superscripts = line.superscripts
    .filter((range) => range.start >= start && range.end <= stop)
    .map((range) => ({ start: range.start - start, end: range.end - start }));
  return { ...line, ...computeExtent(segments), text: line.text.slice(start, stop).trimEnd(), segments, superscripts };
}

/** Separates columns of prose that were painted row by row. The cells of a table do not continue each other. */
export function splitInterleavedColumns(lines: PositionedLine[]): PositionedLine[] {
  const gapEnds = lines.flatMap(({ segments }) => segments.slice(1, 5).map(({ left }) => Math.round(left)));
  const [commonest] = [...Map.groupBy(gapEnds, (left) => left).values()].sort((a, b) => b.length - a.length);
  if (!commonest || commonest.length < 3) return lines;
  const gutter = commonest[0] - 2;
  const rows = lines.map((line) => {
    const index = line.segments.findIndex(({ right }) => right > gutter);
    if (index < 0) return { left: line };
    if (line.segments[index].left < gutter) return { spanning: line };
    return index === 0 ? { right: line } : { left: sliceLine(line, 0, index), right: sliceLine(line, index) };
  });
  const splitRows = rows.filter(({ left, right }) => left && right);
  const isProse = (column: PositionedLine[]): boolean =>
    column.filter((line) => startsInLowerCase(line) && countWords(line.text) >= 3).length >= column.length * 0.4;
  if (!isProse(splitRows.map(({ left }) => left!)) || !isProse(splitRows.map(({ right }) => right!))) return lines;
  const [ordered, rightLines]: PositionedLine[][] = [[], []];
  for (const { left, right, spanning } of rows) {
    if (spanning) ordered.push(...splitInterleavedColumns(rightLines.splice(0)), spanning);
    if (left) ordered.push(left);
    if (right) rightLines.push(right);
  }
  return [...ordered, ...splitInterleavedColumns(rightLines)];
}

/** Joins each large initial to the first of the lines beside it, and gives those lines its left edge. */
export function joinDropCaps(lines: PositionedLine[]): PositionedLine[] {
  return lines.filter((cap) => {
    if (!/^["“‘']?\p{L}['’]?$/u.test(cap.text)) return true;
    const neighbours = lines
      .filter(({ size, left }) => cap.size > size * DROP_CAP_RATIO && left > cap.left && left - cap.right < size * 2)
      .filter(({ y, size }) => y > cap.y - cap.size * 0.75 && y < cap.y + size * 0.7)
      .sort((a, b) => a.y - b.y);
    const [first, second] = neighbours;
    if (!first) return true;
    const rest = /^\p{L}*/u.exec(first.text)![0];
    const hasLeadingSpace = second !== undefined && first.left - second.left > first.size * 0.15;
    const isOwnWord = /[AI]$/.test(cap.text) && isWord(rest) && !isWord(cap.text.slice(-1) + rest);
    const prefix = cap.text + (hasLeadingSpace || isOwnWord ? ' ' : '');
    first.text = prefix + first.text;
    first.superscripts = first.superscripts.map(({ start, end }) => ({
      start: start + prefix.length,
      end: end + prefix.length,
    }));
    for (const line of neighbours) line.left = cap.left;
    return false;
  });
}

function splitIntoBlocks(lines: PositionedLine[]): PositionedLine[][] {
  const blocks: PositionedLine[][] = [];
  lines.forEach((line, index) => {
    const step = index === 0 ? -1 : line.y - lines[index - 1].y;
    if (step <= 0 || step > line.size * 3 || line.isAnnotation !== lines[index - 1].isAnnotation) blocks.push([]);
    blocks[blocks.length - 1].push(line);
  });
  return blocks;
}

/** The line of `host` beside the top of `block`, if `host` has lines both above and below `block`. */
function findAnchor(block: PositionedLine[], host: PositionedLine[]): PositionedLine | undefined {
  const [top, bottom] = [block[0].y, block[block.length - 1].y];
  if (host.length <= block.length || host[0].y >= top || host[host.length - 1].y <= bottom) return undefined;
  const extent = computeExtent(block);
  const crossingLines = host.filter((line) => overlaps(line, extent));
  const isEnclosed = crossingLines[0]?.y < top && crossingLines[crossingLines.length - 1].y > bottom;
  return isEnclosed ? host.find(({ y, size }) => y > top - size) : undefined;
}

/**
 * Moves text that was painted late, such as a form field, up to the lines below it. A text box that other text flows
 * around is left out, and added to `textBoxes` under the line beside it.
 */
export function sortBlocks(
  lines: PositionedLine[],
  textBoxes: Map<PositionedLine, PositionedLine[]>,
): PositionedLine[] {
  const ordered: PositionedLine[] = [];
  const blocks = splitIntoBlocks(lines);
  const longestBlock = blocks.reduce((longest, block) => (block.length > longest.length ? block : longest));
  for (const block of blocks) {
    const anchor = block[0].isAnnotation ? undefined : findAnchor(block, longestBlock);
    if (anchor) {
      textBoxes.set(anchor, [...(textBoxes.get(anchor) ?? []), ...block]);
      continue;
    }
    const [extent, { y, size, isAnnotation }] = [computeExtent(block), block[block.length - 1]];
    let index = ordered.findIndex((line) => line.y > y + size / 2 && (isAnnotation || overlaps(line, extent)));
    if (index < 0) index = ordered.length;
    while (index > 0 && index < ordered.length && continuesSentence(ordered[index - 1], ordered[index])) index++;
    ordered.splice(index, 0, ...block);
  }
  return ordered;
}

/** The column of each line that is in one: where the text jumps up and to the right of a tall, wide stack of lines. */
export function findColumns(lines: PositionedLine[]): Map<PositionedLine, Column> {
  const columns = new Map<PositionedLine, Column>();
  lines.forEach((top, index) => {
    const bottom = lines[index - 1];
    if (!bottom || top.y >= bottom.y || top.left < bottom.right) return;
    let [start, end] = [index - 1, index + 1];
    while (
      start > 0 &&
      lines[start - 1].y < lines[start].y &&
      lines[start - 1].right < top.left &&
      lines[start - 1].y > top.y - top.size * 2
    )
      start--;
    const leftLines = lines.slice(start, index);
    const leftColumn = columns.get(bottom) ?? computeExtent(leftLines);
    if (leftLines.length < MIN_COLUMN_LINES || leftColumn.right - leftColumn.left < top.size * MIN_COLUMN_EMS) return;
    while (end < lines.length && lines[end].y > lines[end - 1].y && lines[end].left > leftColumn.right) end++;
    const rightLines = lines.slice(index, end);
    const rightColumn = computeExtent(rightLines);
    if (rightLines.length < MIN_COLUMN_LINES)
      rightColumn.right = Math.max(rightColumn.right, rightColumn.left + leftColumn.right - leftColumn.left);
    for (const line of leftLines) columns.set(line, leftColumn);
    for (const line of rightLines) columns.set(line, rightColumn);
  });
  return columns;
}
