// What a PDF page paints, in order. `pdf-interpreter.ts` produces it.
import type { Appearance, Colour } from './appearance.ts';
import type { Box } from './pdf-geometry.ts';

/** Shared by the glyphs of one text-showing operator. */
export interface GlyphStyle extends Appearance {
  fontSize: number;
  /** Compared by identity. */
  font: object;
  /** The direction of the baseline, in radians clockwise. */
  angle: number;
  clip: Box;
  /** The number of fills and pictures that were painted before it. */
  layer: number;
  /** Tagged by its producer as a running header, page number or other decoration. */
  isArtifact: boolean;
  /** In a form field or a text box that was added to the page. */
  isAnnotation: boolean;
}

/** `x` and `y` are its origin on the baseline, in points from the top left of the page. */
export interface Glyph {
  text: string;
  x: number;
  y: number;
  width: number;
  style: GlyphStyle;
}

export interface Fill extends Box {
  /** Known only for an opaque rectangle, which hides what lies under it. */
  colour?: Colour;
  isPicture?: boolean;
}

export interface PagePainting {
  width: number;
  height: number;
  glyphs: Glyph[];
  fills: Fill[];
  /** Thin horizontal lines, which may be underlines. */
  rules?: Box[];
  /** Paths other than lines and rectangles. Tablet handwriting and outlined text consist of many. */
  drawings: (Box & { segmentCount: number })[];
}

/** The coordinates per drawing operation in pdf.js's path data: move, line, cubic curve, quadratic curve, close. */
export const COORDINATE_COUNTS = [2, 2, 6, 4, 0];

export function measurePath(data: ArrayLike<number>): { segmentCount: number; isRectangle: boolean } {
  let [segmentCount, moveCount, isAxisAligned] = [0, 0, true];
  let [x, y] = [0, 0];
  for (let index = 0; index < data.length; index += 1 + (COORDINATE_COUNTS[data[index]] ?? 0)) {
    const operation = data[index];
    if (operation === 4) continue;
    if (operation === 0) moveCount++;
    else {
      segmentCount++;
      isAxisAligned &&= operation === 1 && (Math.abs(data[index + 1] - x) < 0.5 || Math.abs(data[index + 2] - y) < 0.5);
    }
    [x, y] = [data[index + 1], data[index + 2]];
  }
  // LibreOffice starts a rectangle in the middle of a side.
  const isRectangle = isAxisAligned && moveCount === 1 && segmentCount >= 3 && segmentCount <= 5;
  return { segmentCount: isAxisAligned ? 0 : segmentCount, isRectangle };
}
