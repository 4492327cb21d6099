import { isInvisible, UNKNOWN_COLOUR } from './appearance.ts';
import { computeArea, containsPoint, uniteBoxes, type Box } from './pdf-geometry.ts';
import type { Fill, Glyph, GlyphStyle, PagePainting } from './pdf-painting.ts';
import { isInMargin } from './scans.ts';

export interface PageGlyphs {
  visible: Glyph[];
  hidden: Glyph[];
  /** Most of the visible text is a scanner's transcription, laid invisibly over its picture. */
  isTranscribed: boolean;
  /** See `PageSummary`. */
  pictureCoverage: number;
}

/** Fills are indexed by horizontal bands of the page, so that a glyph is compared with few. */
const BAND_COUNT = 64;
const MAX_FILLS_PER_BAND = 200;
/** Thinner fills are rules and underlines. */
const MIN_FILL_POINTS = 3;
/** A name heading that is typed on a scan has fewer. */
const MAX_STAMP_GLYPHS = 150;
const MIN_TRANSCRIPTION_GLYPHS = 40;
/** About four lines of handwriting. */
const MIN_WRITING_SEGMENTS = 1000;
const MIN_WRITING_PATHS = 20;
/** In ems. Simulated bold and shadows repeat a glyph within this distance. */
const OVERPRINT_DISTANCE = 0.15;
const ROW_POINTS = 4;
const MAX_ROW_GLYPHS = 400;

function indexFills({ fills, height }: PagePainting): (y: number) => [layer: number, fill: Fill][] {
  const bands = Array.from({ length: BAND_COUNT }, (): [number, Fill][] => []);
  const getBandIndex = (y: number): number =>
    Math.min(Math.max(Math.floor((y / height) * BAND_COUNT) || 0, 0), BAND_COUNT - 1);
  fills.forEach((fill, layer) => {
    if (Math.min(fill.right - fill.left, fill.bottom - fill.top) < MIN_FILL_POINTS) return;
    for (let index = getBandIndex(fill.top); index <= getBandIndex(fill.bottom); index++) {
      const band = bands[index];
      if (band.length < MAX_FILLS_PER_BAND) band.push([layer, fill]);
      // The rest count as one fill of unknown colour, which hides nothing.
      else band[band.length - 1] = [band[band.length - 1][0], uniteBoxes(band[band.length - 1][1], fill)];
    }
  });
  return (y) => bands[getBandIndex(y)];
}

/** Returns a filter that passes each glyph unless the same one has been seen at nearly the same position. */
function createOverprintFilter(): (glyph: Glyph) => boolean {
  const rows = new Map<number, { glyphs: Glyph[]; left: number; right: number }>();
  return (glyph) => {
    const { x, y, text, width, style } = glyph;
    const distance = Math.min(style.fontSize * OVERPRINT_DISTANCE, ROW_POINTS);
    const maxOffset = Math.min(distance, width * 0.6);
    const rowIndex = Math.round(y / ROW_POINTS);
    for (let index = rowIndex - 1; index <= rowIndex + 1; index++) {
      const row = rows.get(index);
      if (!row || x > row.right + maxOffset || x < row.left - maxOffset) continue;
      if (
        row.glyphs.some(
          (other) =>
            other.text === text &&
            Math.abs(other.x - x) <= maxOffset &&
            Math.abs(other.y - y) <= Math.min(distance, style.angle ? maxOffset : distance),
        )
      )
        return false;
    }
    const row = rows.get(rowIndex) ?? { glyphs: [], left: x, right: x };
    if (row.glyphs.length < MAX_ROW_GLYPHS) row.glyphs.push(glyph);
    row.left = Math.min(row.left, x);
    row.right = Math.max(row.right, x);
    rows.set(rowIndex, row);
    return true;
  };
}

/** The box around the page's pen strokes or outlined letters, if there are enough to be writing. */
function findWriting({ drawings }: PagePainting): Box | undefined {
  const segmentCount = drawings.reduce((sum, drawing) => sum + drawing.segmentCount, 0);
  return segmentCount >= MIN_WRITING_SEGMENTS && drawings.length >= MIN_WRITING_PATHS
    ? drawings.reduce<Box>(uniteBoxes, drawings[0])
    : undefined;
}

/** What the glyphs of one style share, which is computed once for them all. */
interface GlyphRun {
  style: GlyphStyle;
  cos: number;
  sin: number;
  /** From the baseline to a glyph's centre. */
  height: number;
  isInvisibleOn(background: string | undefined): boolean;
}

function describeRun(style: GlyphStyle): GlyphRun {
  const invisibility = new Map<string | undefined, boolean>();
  return {
    style,
    cos: Math.cos(style.angle),
    sin: Math.sin(style.angle),
    height: style.fontSize * 0.3,
    isInvisibleOn(background) {
      if (!invisibility.has(background)) invisibility.set(background, isInvisible({ ...style, background }));
      return invisibility.get(background)!;
    },
  };
}

/** Separates the glyphs that a reader sees from those that are clipped, covered, tiny or the colour of their backdrop. */
export function classifyGlyphs(painting: PagePainting): PageGlyphs {
  const getFills = indexFills(painting);
  const writing = findWriting(painting);
  const typedCounts = new Map<Box, number>();
  let run: GlyphRun | undefined;
  const placements = painting.glyphs.map((glyph) => {
    const { style, width } = glyph;
    if (run?.style !== style) run = describeRun(style);
    const { cos, sin, height } = run;
    const x = glyph.x + (cos * width) / 2 + sin * height;
    const y = glyph.y + (sin * width) / 2 - cos * height;
    let background: string | undefined;
    let picture = writing && containsPoint(writing, x, y) ? writing : undefined;
    let isCovered = false;
    for (const [layer, fill] of getFills(y)) {
      if (!containsPoint(fill, x, y)) continue;
      if (fill.isPicture) picture = fill;
      if (layer < style.layer) background = fill.colour ?? UNKNOWN_COLOUR;
      else isCovered ||= fill.colour !== undefined && containsPoint(fill, x, y, -height);
    }
    const isVisible = !isCovered && containsPoint(style.clip, x, y, height) && !run.isInvisibleOn(background);
    if (picture && isVisible && !isInMargin(y, painting.height))
      typedCounts.set(picture, (typedCounts.get(picture) ?? 0) + 1);
    return { glyph, isVisible, picture };
  });

  const isBackdrop = (picture: Box): boolean => (typedCounts.get(picture) ?? 0) > MAX_STAMP_GLYPHS;
  const readPictures = new Set<Box>();
  const [visible, hidden]: Glyph[][] = [[], []];
  let transcribedCount = 0;
  for (const { glyph, isVisible, picture } of placements) {
    const isTranscription = !isVisible && glyph.style.isTransparent && picture !== undefined && !isBackdrop(picture);
    if (isTranscription && ++transcribedCount > MIN_TRANSCRIPTION_GLYPHS) readPictures.add(picture);
    (isVisible || isTranscription ? visible : hidden).push(glyph);
  }
  const isTranscribed = transcribedCount > visible.length / 2 && readPictures.size > 0;
  const pictures = [...painting.fills.filter(({ isPicture }) => isPicture), ...(writing ? [writing] : [])];
  const unreadPictures = pictures.filter((picture) => !isBackdrop(picture) && !readPictures.has(picture));
  const sumAreas = (boxes: Box[]): number => boxes.reduce((sum, box) => sum + computeArea(box), 0);
  // Scanners and design tools stack several pictures over one area.
  const unreadArea = isTranscribed
    ? 0
    : Math.min(
        sumAreas(unreadPictures),
        painting.width * painting.height - sumAreas([...typedCounts.keys()].filter(isBackdrop)),
      );
  const isFirstCopy = createOverprintFilter();
  return {
    visible: visible.filter(isFirstCopy),
    hidden: hidden.filter(isFirstCopy),
    isTranscribed,
    pictureCoverage: Math.max(0, unreadArea) / (painting.width * painting.height),
  };
}
