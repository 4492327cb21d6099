// Finds the area that each commented passage covers on a PDF's pages.
import type { Handout } from '../../../domain/feedback/handout.ts';
import { withPdf, type Pdf } from '../../documents/pdf-document.ts';
import { paintPage } from '../../documents/pdf-interpreter.ts';
import type { Glyph } from '../../documents/pdf-painting.ts';
import { classifyGlyphs } from '../../documents/pdf-visibility.ts';
import { createPassageLocator } from '../passage-locator.ts';

export type Point = [x: number, y: number];

/** A part of one line, in the page's user space. The corners are named as the text is read. */
export interface Quad {
  pageIndex: number;
  corners: [topLeft: Point, topRight: Point, bottomLeft: Point, bottomRight: Point];
}

interface Line {
  pageIndex: number;
  toUserSpace: (x: number, y: number) => Point;
  glyphs: Glyph[];
}

/** In ems. */
const [ASCENT, DESCENT, MAX_BASELINE_OFFSET, MAX_GAP, SPACE_GAP] = [0.85, 0.25, 0.6, 3, 0.14];
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;

/** The position of `glyph` along the baseline of `origin`, and across it. */
function projectGlyph(glyph: Glyph, { x, y, style: { angle } }: Glyph): Point {
  const [dx, dy, cos, sin] = [glyph.x - x, glyph.y - y, Math.cos(angle), Math.sin(angle)];
  return [dx * cos + dy * sin, dy * cos - dx * sin];
}

function splitLines(glyphs: Glyph[]): Glyph[][] {
  const lines: Glyph[][] = [];
  for (const [index, glyph] of glyphs.entries()) {
    const previous = glyphs[Math.max(0, index - 1)];
    const size = Math.max(glyph.style.fontSize, previous.style.fontSize);
    const [along, across] = projectGlyph(glyph, previous);
    if (index === 0 || Math.abs(across) > MAX_BASELINE_OFFSET * size || Math.abs(along) > MAX_GAP * size)
      lines.push([]);
    lines.at(-1)!.push(glyph);
  }
  return lines;
}

/** Glyphs are painted from left to right in any script. */
function toReadingOrder(glyphs: Glyph[]): Glyph[] {
  for (let start = 0; start < glyphs.length; start++) {
    let end = start;
    while (end < glyphs.length && RIGHT_TO_LEFT.test(glyphs[end].text)) end++;
    if (end > start) glyphs.splice(start, end - start, ...glyphs.slice(start, end).reverse());
    start = end;
  }
  return glyphs;
}

async function readLines(pdf: Pdf): Promise<Line[]> {
  const layers = await pdf.getOptionalContentConfig();
  const lines: Line[] = [];
  for (let pageIndex = 0; pageIndex < pdf.numPages; pageIndex++) {
    const page = await pdf.getPage(pageIndex + 1);
    const viewport = page.getViewport({ scale: 1 });
    const toUserSpace = (x: number, y: number): Point => viewport.convertToPdfPoint(x, y) as Point;
    const { visible } = classifyGlyphs(await paintPage(page, (properties) => layers.isVisible(properties)));
    page.cleanup();
    for (const glyphs of splitLines(visible.filter(({ text }) => /\S/.test(text))))
      lines.push({ pageIndex, toUserSpace, glyphs: toReadingOrder(glyphs) });
  }
  return lines;
}

function createQuad({ pageIndex, toUserSpace }: Line, glyphs: Glyph[]): Quad {
  const origin = glyphs.reduce((a, b) => (b.style.fontSize > a.style.fontSize ? b : a));
  const { fontSize, angle } = origin.style;
  const left = glyphs.reduce((min, glyph) => Math.min(min, projectGlyph(glyph, origin)[0]), Infinity);
  const right = glyphs.reduce((max, glyph) => Math.max(max, projectGlyph(glyph, origin)[0] + glyph.width), -Infinity);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const toPoint = (along: number, ems: number): Point =>
    toUserSpace(origin.x + along * cos + ems * fontSize * sin, origin.y + along * sin - ems * fontSize * cos);
  return {
    pageIndex,
    corners: [toPoint(left, ASCENT), toPoint(right, ASCENT), toPoint(left, -DESCENT), toPoint(right, -DESCENT)],
  };
}

/** Parallel to the handout's comments. A passage that is not found has no quads. */
export async function findPassageQuads(
  original: Uint8Array,
  pageCount: number,
  { text, comments }: Pick<Handout, 'text' | 'comments'>,
): Promise<Quad[][]> {
  const lines = await withPdf(original, (pdf) => {
    if (pdf.numPages !== pageCount) throw new Error(`The page tree has ${pdf.numPages} or ${pageCount} pages.`);
    return readLines(pdf);
  });
  let sourceText = '';
  /** Parallel to `sourceText`, with holes for its white space. */
  const sources: { line: Line; glyph: Glyph }[] = [];
  for (const line of lines) {
    for (const [index, glyph] of line.glyphs.entries()) {
      const previous = line.glyphs[index - 1];
      if (previous && projectGlyph(glyph, previous)[0] - previous.width > SPACE_GAP * glyph.style.fontSize)
        sourceText += ' ';
      for (let unit = 0; unit < glyph.text.length; unit++) sources[sourceText.length + unit] = { line, glyph };
      sourceText += glyph.text;
    }
    sourceText += '\n';
  }
  const locatePassage = createPassageLocator(text, sourceText, { ignoresHyphens: true });
  return comments.map((comment) => {
    const passage = locatePassage(comment).flatMap(({ start, end }) => sources.slice(start, end).filter(Boolean));
    return [...Map.groupBy(passage, ({ line }) => line)].map(([line, items]) =>
      createQuad(
        line,
        items.map(({ glyph }) => glyph),
      ),
    );
  });
}
