// The positioned text and the ruled lines of one PDF page, in points from its top left.
import { getResolvedPDFJS } from 'unpdf';
import type { Table } from '../../domain/rubrics/import/source.ts';
import type { PdfPage } from '../documents/pdf-document.ts';
import { multiplyMatrices, transformPoint, type Matrix } from '../documents/pdf-geometry.ts';
import { paintPage } from '../documents/pdf-interpreter.ts';
import { buildLines } from '../documents/pdf-lines.ts';
import { COORDINATE_COUNTS, type Glyph } from '../documents/pdf-painting.ts';
import { classifyGlyphs } from '../documents/pdf-visibility.ts';

export interface TextRun {
  text: string;
  left: number;
  right: number;
  /** The baseline. For rotated text, the middle. */
  y: number;
  size: number;
  font: object;
  isRotated: boolean;
}

/** A horizontal or vertical line at `position`, from `start` to `end` along the other axis. */
export interface Rule {
  position: number;
  start: number;
  end: number;
}

export interface Rules {
  horizontal: Rule[];
  vertical: Rule[];
}

export interface PageTable {
  top: number;
  rows: Table;
  runs: Set<TextRun>;
  isRuled: boolean;
}

/** Edges within this distance are one line, such as the two sides of a double border. */
export const SNAP_DISTANCE = 3.5;
/** A page with more is a drawing. The bound keeps the search for crossings short. */
const MAX_RULES = 300;
/** Operations in pdf.js's path data. */
const [MOVE, CLOSE] = [0, 4];
/** In multiples of the font size. A wider gap between glyphs starts a run. */
const MAX_GLYPH_GAP = 0.6;
const QUARTER_TURN = Math.PI / 2;

export const covers = ({ start, end }: Rule, from: number, to: number): boolean =>
  start <= from + SNAP_DISTANCE && end >= to - SNAP_DISTANCE;
export const getMiddleX = ({ left, right }: TextRun): number => (left + right) / 2;

const getQuarterTurns = ({ style }: Glyph): number => (Math.round(style.angle / QUARTER_TURN) + 4) % 4;

interface PlacedGlyph {
  glyph: Glyph;
  x: number;
  y: number;
  isRotated: boolean;
}

function groupGlyphs(glyphs: PlacedGlyph[], borders: Rule[]): PlacedGlyph[][] {
  const groups: PlacedGlyph[][] = [];
  let previous: PlacedGlyph | undefined;
  const continuesRun = (last: PlacedGlyph, { glyph, x, y, isRotated }: PlacedGlyph): boolean => {
    const { fontSize, font } = glyph.style;
    if (font !== last.glyph.style.font || isRotated !== last.isRotated) return false;
    const [across, along] = isRotated ? [x - last.x, Math.abs(y - last.y)] : [y - last.y, x - last.x];
    const gap = along - last.glyph.width;
    if (Math.abs(across) > 1 || along < 0 || gap > MAX_GLYPH_GAP * fontSize) return false;
    return (
      gap < 1 || !borders.some(({ position, start, end }) => last.x < position && position <= x && start < y && y < end)
    );
  };
  for (const placed of glyphs) {
    const isBlank = !/\S/.test(placed.glyph.text);
    if (!isBlank && !(previous && continuesRun(previous, placed))) groups.push([]);
    if (!isBlank) previous = placed;
    groups.at(-1)?.push(placed);
  }
  return groups;
}

function listSubpaths(data: ArrayLike<number>, matrix: Matrix): number[][][] {
  const subpaths: number[][][] = [];
  for (let index = 0; index < data.length;) {
    const operation = data[index];
    index += 1 + (COORDINATE_COUNTS[operation] ?? 0);
    if (operation === MOVE || subpaths.length === 0) subpaths.push([]);
    const points = subpaths.at(-1)!;
    if (operation !== CLOSE) points.push(transformPoint(matrix, data[index - 2], data[index - 1]));
    else if (points.length > 0) points.push(points[0]);
  }
  return subpaths;
}

/** Adds the box around `points` to `rules` if it is thin. */
function addRule(points: number[][], rules: Rules): void {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
    points.reduce(
      ([min, max], point) => [Math.min(min, point[axis]), Math.max(max, point[axis])],
      [Infinity, -Infinity],
    ),
  );
  const [width, height] = [right - left, bottom - top];
  if (height <= SNAP_DISTANCE && width > height)
    rules.horizontal.push({ position: (top + bottom) / 2, start: left, end: right });
  else if (width <= SNAP_DISTANCE && height > 0)
    rules.vertical.push({ position: (left + right) / 2, start: top, end: bottom });
}

/** Joins rules that lie on one line and touch, and drops those too short to be the side of a cell. */
function joinRules(rules: Rule[]): Rule[] {
  const lines: Rule[][] = [];
  for (const rule of rules.toSorted((a, b) => a.position - b.position)) {
    if (lines.length === 0 || rule.position - lines.at(-1)![0].position > SNAP_DISTANCE) lines.push([]);
    lines.at(-1)!.push(rule);
  }
  const joined = lines.flatMap((line) => {
    const segments: Rule[] = [];
    for (const { start, end } of line.toSorted((a, b) => a.start - b.start)) {
      const last = segments.at(-1);
      if (last && start - last.end <= SNAP_DISTANCE) last.end = Math.max(last.end, end);
      else segments.push({ position: line[0].position, start, end });
    }
    return segments.filter(({ start, end }) => end - start > 2 * SNAP_DISTANCE);
  });
  return joined.length > MAX_RULES ? [] : joined;
}

/** Borders are drawn as stroked lines, as thin filled rectangles, or as the area between two nested rectangles. */
async function extractRules(page: PdfPage, rotation: Matrix): Promise<Rules> {
  const { OPS } = await getResolvedPDFJS();
  const strokes = [
    OPS.stroke,
    OPS.closeStroke,
    OPS.fillStroke,
    OPS.eoFillStroke,
    OPS.closeFillStroke,
    OPS.closeEOFillStroke,
  ];
  const { fnArray, argsArray } = await page.getOperatorList();
  const rules: Rules = { horizontal: [], vertical: [] };
  const savedMatrices: Matrix[] = [];
  let matrix = multiplyMatrices(rotation, page.getViewport({ scale: 1 }).transform);
  fnArray.forEach((operation, index) => {
    const operands = argsArray[index];
    if (operation === OPS.save || operation === OPS.paintFormXObjectBegin) savedMatrices.push(matrix);
    if (operation === OPS.restore || operation === OPS.paintFormXObjectEnd) matrix = savedMatrices.pop() ?? matrix;
    if (operation === OPS.transform) matrix = multiplyMatrices(matrix, operands);
    if (operation === OPS.paintFormXObjectBegin && operands[0]) matrix = multiplyMatrices(matrix, operands[0]);
    if (operation !== OPS.constructPath || operands[0] === OPS.endPath) return;
    const subpaths = listSubpaths(operands[1]?.[0] ?? [], matrix);
    const isOutline = strokes.includes(operands[0]) || (operands[0] === OPS.eoFill && subpaths.length === 2);
    for (const points of subpaths) {
      if (isOutline) points.slice(1).forEach((point, previous) => addRule([points[previous], point], rules));
      else addRule(points, rules);
    }
  });
  return { horizontal: joinRules(rules.horizontal), vertical: joinRules(rules.vertical) };
}

/** The visible text in paint order, and the rules, with the page turned so that most of its text is level. */
export async function readPage(
  page: PdfPage,
  isLayerVisible: (properties: unknown) => boolean,
): Promise<{ runs: TextRun[]; rules: Rules }> {
  const painting = await paintPage(page, isLayerVisible);
  const { visible } = classifyGlyphs(painting);
  const [[turns] = [0]] = [...Map.groupBy(visible, getQuarterTurns)].sort(([, a], [, b]) => b.length - a.length);
  const [cos, sin] = [Math.cos(turns * QUARTER_TURN), Math.sin(turns * QUARTER_TURN)];
  const rotation = [cos, -sin, sin, cos, 0, 0];
  const rules = await extractRules(page, rotation);
  // Only now, because it discards the operator list that the text and the rules share.
  page.cleanup();
  const placed = visible.map((glyph) => {
    const [x, y] = transformPoint(rotation, glyph.x, glyph.y);
    return { glyph, x, y, isRotated: getQuarterTurns(glyph) !== turns };
  });
  const runs = groupGlyphs(placed, rules.vertical).map((group): TextRun => {
    const [first, last] = [group[0], group.findLast(({ glyph }) => /\S/.test(glyph.text))!];
    const lines = buildLines(
      group.map(({ glyph }) => glyph),
      painting,
      page.pageNumber,
    ).flat();
    const { isRotated, x: left, glyph } = first;
    const [right, y] = isRotated ? [left, (first.y + last.y) / 2] : [last.x + last.glyph.width, first.y];
    return {
      text: lines.map(({ text }) => text).join(' '),
      left,
      right,
      y,
      size: glyph.style.fontSize,
      font: glyph.style.font,
      isRotated,
    };
  });
  return { runs, rules };
}
