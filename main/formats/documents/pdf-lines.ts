// Groups a page's glyphs into lines of words, as if the page were upright.
import type { SourceParagraph } from '../../domain/submissions/source-format.ts';
import { appendRun, createGlyphFormatter } from './pdf-formatting.ts';
import type { Box } from './pdf-geometry.ts';
import type { Glyph, PagePainting } from './pdf-painting.ts';
import { computeQuantile } from './reflow.ts';
import { guessSymbols } from './symbol-fonts.ts';

/** A part of a line between wide gaps, such as a table cell. `start` is its offset in the line's text. */
export interface LineSegment {
  start: number;
  left: number;
  right: number;
}

/** In points, from the top left of the upright page. */
export interface PositionedLine {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
  page: number;
  pageHeight: number;
  segments: LineSegment[];
  /** The offsets in `text` of its raised, smaller runs. */
  superscripts: { start: number; end: number }[];
  /** The line as it was painted, before any edit to `text`. */
  runs?: SourceParagraph;
  isArtifact?: boolean;
  isAnnotation?: boolean;
}

/** These are in ems. A gap is a space if it exceeds the letter spacing around it by `SPACE_GAP`. */
const SPACE_GAP = 0.14;
const MAX_LETTER_SPACING = 0.7;
const SEGMENT_GAP = 1;
/** Letter spacing widens at least this many consecutive gaps, which one-letter words do not. */
const SPACED_GAP_COUNT = 4;
export const DROP_CAP_RATIO = 1.9;
const MAX_SKEW_RADIANS = 0.15;
/** Word's Calibri ligatures, which some PDF printers encode as these letters. */
const MISENCODED_LIGATURES: Record<string, string> = { Ɵ: 'ti', Ʃ: 'tt', ƞ: 'tf', ƫ: 'tti', Ō: 'ft' };
const RIGHT_TO_LEFT_RUN = /[\p{sc=Arabic}\p{sc=Hebrew}][\p{sc=Arabic}\p{sc=Hebrew} ]*/gu;

const isBlank = ({ text }: Glyph): boolean => text.trim() === '';

/** The letter spacing at each of `gaps`: the most that a run of `SPACED_GAP_COUNT` gaps around it all have. */
function computeLetterSpacing(gaps: number[]): number[] {
  const spacings = gaps.map(() => 0);
  for (let end = SPACED_GAP_COUNT; end <= gaps.length; end++) {
    if (gaps[end - 1] < 0.02) continue;
    const spacing = Math.min(...gaps.slice(end - SPACED_GAP_COUNT, end));
    if (spacing > MAX_LETTER_SPACING) continue;
    for (let index = end - SPACED_GAP_COUNT; index < end; index++) spacings[index] = Math.max(spacings[index], spacing);
  }
  return spacings;
}

/** `neighbour` is the previous letter of the word, or the next for its first letter. */
function decodeGlyph(text: string, neighbour: string, startsWord: boolean): string {
  if (text < '\u0100') return text;
  if (text in MISENCODED_LIGATURES && /[a-z]/i.test(neighbour) && !(startsWord && text === 'Ō'))
    return MISENCODED_LIGATURES[text];
  // CJK fonts map some ideographs to the radicals that share their glyphs.
  return /[\u2e80-\u2fdf\ufb50-\ufefc]/.test(text) ? text.normalize('NFKC') : text;
}

function createLine(allGlyphs: Glyph[], page: number, pageHeight: number, rules: Box[]): PositionedLine {
  const glyphs: Glyph[] = [];
  const followsBlank: boolean[] = [];
  for (const glyph of allGlyphs) {
    if (isBlank(glyph)) followsBlank[glyphs.length] = true;
    else followsBlank[glyphs.push(glyph)] = false;
  }
  const size = computeQuantile(
    glyphs.map(({ style }) => style.fontSize),
    0.7,
  )!;
  const { y, style } = glyphs.find((glyph) => glyph.style.fontSize === size)!;
  const gaps = glyphs.slice(1).map((glyph, index) => (glyph.x - glyphs[index].x - glyphs[index].width) / size);
  const spacings = computeLetterSpacing(gaps);
  const segments: LineSegment[] = [];
  const superscripts: PositionedLine['superscripts'] = [];
  const runs: SourceParagraph = [];
  const getFormat = createGlyphFormatter(glyphs, y, size, rules);
  let text = '';
  glyphs.forEach((glyph, index) => {
    const gap = index === 0 ? Infinity : gaps[index - 1] - spacings[index - 1];
    const isSpace =
      gap > SPACE_GAP ||
      gap < -SEGMENT_GAP ||
      (followsBlank[index] && (style.isTransparent || Math.abs(gaps[index - 1]) > 0.04));
    if (isSpace && index > 0) text += ' ';
    if (gap > SEGMENT_GAP) segments.push({ start: text.length, left: glyph.x, right: glyph.x });
    const segment = segments[segments.length - 1];
    segment.left = Math.min(segment.left, glyph.x);
    segment.right = Math.max(segment.right, glyph.x + glyph.width);
    const start = text.length;
    const characters = decodeGlyph(glyph.text, glyphs[isSpace ? index + 1 : index - 1]?.text ?? '', isSpace);
    text += characters;
    appendRun(runs, isSpace ? ` ${characters}` : characters, getFormat(glyph));
    if (glyph.style.fontSize > size * 0.9 || y - glyph.y < size * 0.15) return;
    if (superscripts.at(-1)?.end === start) superscripts.at(-1)!.end = text.length;
    else superscripts.push({ start, end: text.length });
  });
  // Glyphs are painted from left to right in any script.
  text = guessSymbols(text).replace(
    RIGHT_TO_LEFT_RUN,
    (run) => [...run.trimEnd()].reverse().join('') + run.slice(run.trimEnd().length),
  );
  const [left, right] = [segments[0].left, segments[segments.length - 1].right];
  const { isArtifact, isAnnotation } = style;
  return { text, left, right, y, size, page, pageHeight, segments, superscripts, runs, isArtifact, isAnnotation };
}

function splitIntoLines(glyphs: Glyph[]): Glyph[][] {
  const lines: Glyph[][] = [];
  let previous: Glyph | undefined;
  for (const glyph of glyphs) {
    if (!isBlank(glyph)) {
      const size = glyph.style.fontSize;
      const previousSize = previous?.style.fontSize ?? 0;
      const isBesideDropCap =
        Math.max(size, previousSize) > Math.min(size, previousSize) * DROP_CAP_RATIO &&
        ((lines.at(-1)?.length ?? 0) <= 3 || glyph.x < previous!.x);
      const maxOffset = 0.6 * (size > previousSize * DROP_CAP_RATIO ? previousSize : Math.max(size, previousSize));
      if (
        !previous ||
        isBesideDropCap ||
        Math.abs(glyph.y - previous.y) > maxOffset ||
        glyph.style.isAnnotation !== previous.style.isAnnotation
      )
        lines.push([]);
      previous = glyph;
    }
    lines.at(-1)?.push(glyph);
  }
  return lines;
}

/** A line's runs may be painted out of order, such as one font after another. */
function sortRuns(glyphs: Glyph[]): Glyph[] {
  if (glyphs.every(({ x }, index) => index === 0 || x >= glyphs[index - 1].x)) return glyphs;
  const runs = [...Map.groupBy(glyphs, ({ style }) => style).values()];
  return runs.every((run, index) => index === 0 || run[0].x >= runs[index - 1][0].x - run[0].style.fontSize)
    ? glyphs
    : runs.sort((a, b) => a[0].x - b[0].x).flat();
}

/** Turns the page so that the median baseline of `glyphs` is level. */
function createLines(glyphs: Glyph[], { width, height, rules = [] }: PagePainting, page: number): PositionedLine[] {
  const firstAngle = glyphs[0].style.angle;
  const angle =
    firstAngle +
    computeQuantile(
      glyphs.map(({ style }) => Math.asin(Math.sin(style.angle - firstAngle))),
      0.5,
    )!;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const [uprightWidth, uprightHeight] = Math.abs(sin) > Math.abs(cos) ? [height, width] : [width, height];
  const uprightGlyphs =
    angle === 0
      ? glyphs
      : glyphs.map((glyph) => {
          const [x, y] = [glyph.x - width / 2, glyph.y - height / 2];
          return { ...glyph, x: x * cos + y * sin + uprightWidth / 2, y: y * cos - x * sin + uprightHeight / 2 };
        });
  return splitIntoLines(uprightGlyphs).map((line) =>
    createLine(sortRuns(line), page, uprightHeight, angle === 0 ? rules : []),
  );
}

/** The lines of each direction of writing in paint order, the direction with the most glyphs first. */
export function buildLines(glyphs: Glyph[], painting: PagePainting, page: number): PositionedLine[][] {
  const directions = Map.groupBy(glyphs, ({ style: { angle } }) => {
    const quarterTurns = Math.round(angle / (Math.PI / 2));
    return Math.abs(angle - (quarterTurns * Math.PI) / 2) <= MAX_SKEW_RADIANS
      ? (quarterTurns + 4) % 4
      : angle.toFixed(1);
  });
  return [...directions.values()]
    .sort((a, b) => b.length - a.length)
    .map((group) => createLines(group, painting, page));
}
