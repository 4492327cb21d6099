import { PDFDocument, PDFHexString, PDFName, type PDFPage, type PDFRef } from '@cantoo/pdf-lib';
import type { Handout } from '../../../domain/feedback/handout.ts';
import { COLOURS, createLastPageContent, getPaperSize, quoteComment } from '../handout-content.ts';
import { COMMENT_AUTHOR } from '../signature.ts';
import { registerStream } from './embedded-fonts.ts';
import { UNITS_PER_EM } from './font-files.ts';
import { layOutPages } from './page-layout.ts';
import { formatNumber, PageWriter, parseColour } from './page-writer.ts';
import type { Point, Quad } from './passage-quads.ts';
import { formatOutline, shapeText } from './shaping.ts';

const PRINT_FLAG = 4;
/** As shares of the highlight's height. */
const [NUMBER_SIZE, NUMBER_BASELINE] = [0.55, 0.8];
const POPUP_SIZE = { width: 200, height: 110 };

/** Draws `number` above the end of `quad`. Outlines add nothing to the page's text. */
function drawNumber(
  number: number,
  { corners: [, topRight, , bottomRight] }: Quad,
): { operators: string; points: Point[] } {
  const [upX, upY] = [topRight[0] - bottomRight[0], topRight[1] - bottomRight[1]];
  const { glyphs, width } = shapeText(String(number), { isBold: true }, false);
  const [a, b] = [upY, -upX].map((length) => (length * NUMBER_SIZE) / UNITS_PER_EM);
  const x = bottomRight[0] + upX * NUMBER_BASELINE - (a * width) / 3;
  const y = bottomRight[1] + upY * NUMBER_BASELINE - (b * width) / 3;
  const matrix = [a, b, -b, a, x, y].map((value) => value.toFixed(6)).join(' ');
  const outlines = glyphs.map((glyph) => `${formatOutline(glyph)} 1 0 0 1 ${glyph.advance} 0 cm`);
  return {
    operators: `${parseColour(COLOURS.accent).join(' ')} rg ${matrix} cm ${outlines.join('\n')}`,
    points: [0, width].flatMap((along) =>
      [0, UNITS_PER_EM].map((up): Point => [x + a * along - b * up, y + b * along + a * up]),
    ),
  };
}

/** Returns the highlight and its pop-up. Some viewers draw an annotation only from its appearance stream. */
function createHighlight(page: PDFPage, quads: Quad[], body: string, number: number | undefined): PDFRef[] {
  const { context } = page.doc;
  const label = number === undefined ? undefined : drawNumber(number, quads.at(-1)!);
  const corners = quads.flatMap((quad) => quad.corners);
  const [xs, ys] = [0, 1].map((axis) => [...corners, ...(label?.points ?? [])].map((point) => point[axis]));
  const box = [Math.min(...xs) - 1, Math.min(...ys) - 1, Math.max(...xs) + 1, Math.max(...ys) + 1].map(formatNumber);
  const paths = quads.map((quad) => {
    const [topLeft, topRight, bottomLeft, bottomRight] = quad.corners.map((point) => point.map(formatNumber).join(' '));
    return `${topLeft} m ${topRight} l ${bottomRight} l ${bottomLeft} l h`;
  });
  const colour = parseColour(COLOURS.highlight);
  const appearance = registerStream(
    context,
    `/Multiply gs ${colour.join(' ')} rg ${paths.join('\n')} f\n${label?.operators ?? ''}`,
    {
      Type: 'XObject',
      Subtype: 'Form',
      BBox: box,
      Resources: { ExtGState: { Multiply: { Type: 'ExtGState', BM: 'Multiply' } } },
    },
  );
  const [highlight, popup] = [context.nextRef(), context.nextRef()];
  context.assign(
    highlight,
    context.obj({
      Type: 'Annot',
      Subtype: 'Highlight',
      P: page.ref,
      F: PRINT_FLAG,
      Rect: box,
      QuadPoints: corners.flat().map(formatNumber),
      C: colour,
      T: PDFHexString.fromText(COMMENT_AUTHOR),
      Contents: PDFHexString.fromText(body),
      AP: { N: appearance },
      Popup: popup,
    }),
  );
  const popupBox = [box[0], box[1] - POPUP_SIZE.height, box[0] + POPUP_SIZE.width, box[1]];
  context.assign(
    popup,
    context.obj({ Type: 'Annot', Subtype: 'Popup', Parent: highlight, Rect: popupBox, Open: false }),
  );
  return [highlight, popup];
}

/**
 * The student's own PDF with numbered highlights and a last page. That page lists every comment, since paper and many
 * phones show no pop-up. Throws if `original` is encrypted or damaged.
 */
export async function annotatePdf(original: Uint8Array, handout: Handout): Promise<Uint8Array> {
  const document = await PDFDocument.load(original, {
    updateMetadata: false,
    throwOnInvalidObject: true,
    parseSpeed: Infinity,
  });
  const pages = document.getPages();
  if (pages.length === 0) throw new Error('The page tree is empty.');
  const passages =
    handout.comments.length > 0
      ? await (await import('./passage-quads.ts')).findPassageQuads(original, pages.length, handout)
      : [];
  let highlightCount = 0;
  const comments = passages.map((quads, index) => {
    const comment = { ...quoteComment(handout, index), number: quads.length > 0 ? ++highlightCount : undefined };
    for (const [pageIndex, pageQuads] of Map.groupBy(quads, (quad) => quad.pageIndex)) {
      const page = pages[pageIndex];
      const added = createHighlight(
        page,
        pageQuads,
        comment.body,
        pageIndex === quads.at(-1)!.pageIndex ? comment.number : undefined,
      );
      // A new array, because pages may share one.
      page.node.set(PDFName.of('Annots'), document.context.obj([...(page.node.Annots()?.asArray() ?? []), ...added]));
    }
    return comment;
  });
  const size = getPaperSize();
  const writer = new PageWriter(document, size, false);
  for (const page of layOutPages(createLastPageContent(handout, comments), [], size)) writer.addPage(page);
  return writer.save(handout.title);
}
