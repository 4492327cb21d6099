// Appends laid-out pages to a PDF.
import { PDFName, type PDFArray, type PDFDocument, type PDFPage, type PDFRef } from '@cantoo/pdf-lib';
import { COLOURS } from '../handout-content.ts';
import { addSignature } from '../signature.ts';
import { EmbeddedFonts, registerStream } from './embedded-fonts.ts';
import type { PageLayout, PlacedBox, PlacedLine, Tag } from './page-layout.ts';

export const formatNumber = (value: number): number => Math.round(value * 100) / 100;
export const parseColour = (hex: string): number[] =>
  [...Buffer.from(hex, 'hex')].map((value) => formatNumber(value / 255));

const [ACCENT, RULE, REACHED, HIGHLIGHT] = [COLOURS.accent, COLOURS.rule, COLOURS.reached, COLOURS.highlight].map(
  (hex) => parseColour(hex).join(' '),
);
const BOX_OPERATORS: Record<PlacedBox['kind'], [setUp: string, paint: string]> = {
  cell: [`0.5 w ${RULE} RG`, 'S'],
  'reached-cell': [`1.5 w ${ACCENT} RG ${REACHED} rg`, 'B'],
  'comment-rule': [`${ACCENT} rg`, 'f'],
};
const SCRIPT_RISES = { super: 0.35, sub: -0.15 };

const formatRectangle = (...values: number[]): string => `${values.map(formatNumber).join(' ')} re`;

function formatBoxes(boxes: PlacedBox[], pageHeight: number): string[] {
  // A reached level's thick border covers those of its neighbours.
  return boxes
    .toSorted((a, b) => Number(a.kind !== 'cell') - Number(b.kind !== 'cell'))
    .map(({ x, top, width, height, kind }) => {
      const [setUp, paint] = BOX_OPERATORS[kind];
      return `${setUp} ${formatRectangle(x, pageHeight - top - height, width, height)} ${paint}`;
    });
}

/** A commented passage is also underlined, because its colour is faint on a black-and-white printer. */
function formatDecorations({ fragments, x, baseline, style: { size } }: PlacedLine, pageHeight: number): string[] {
  const operators: string[] = [];
  const y = pageHeight - baseline;
  let left = x;
  for (const { run, width } of fragments) {
    if (run.isCommented)
      operators.push(`${HIGHLIGHT} rg ${formatRectangle(left, y - 0.28 * size, width + 0.3, 1.15 * size)} f`);
    if (run.isCommented) operators.push(`0.45 g ${formatRectangle(left, y - 0.32 * size, width + 0.3, 0.5)} f`);
    if (run.isUnderlined) operators.push(`0 g ${formatRectangle(left, y - 0.14 * size, width, 0.5)} f`);
    left += width;
  }
  return operators;
}

function formatLine({ fragments, x, baseline, style }: PlacedLine, pageHeight: number, fonts: EmbeddedFonts): string {
  let operators = `BT ${style.colour ? `${parseColour(style.colour).join(' ')} rg` : '0 g'}`;
  let left = x;
  for (const { run, shaped, size, width } of fragments) {
    const y = pageHeight - baseline + (run.script ? SCRIPT_RISES[run.script] * style.size : 0);
    operators += ` 1 0 0 1 ${formatNumber(left)} ${formatNumber(y)} Tm${fonts.formatText(shaped, size)}`;
    left += width;
  }
  return `${operators} ET`;
}

export class PageWriter {
  readonly #document: PDFDocument;
  readonly #size: { width: number; height: number };
  readonly #isTagged: boolean;
  readonly #fonts = new EmbeddedFonts();
  readonly #resources: PDFRef;
  /** The tag of each marked line, in the order of their marked-content ids. */
  readonly #taggedPages: { page: PDFPage; tags: Tag[] }[] = [];

  /** `isTagged` adds the structure that screen readers use. It suits only a document without other pages. */
  constructor(document: PDFDocument, size: { width: number; height: number }, isTagged: boolean) {
    this.#document = document;
    this.#size = size;
    this.#isTagged = isTagged;
    this.#resources = document.context.nextRef();
  }

  addPage({ lines, boxes }: PageLayout): void {
    const { width, height } = this.#size;
    const tags: Tag[] = [];
    const decorations = [...formatBoxes(boxes, height), ...lines.flatMap((line) => formatDecorations(line, height))];
    const texts = lines.map((line) => {
      const text = formatLine(line, height, this.#fonts);
      if (!line.tag) return `/Artifact BMC ${text} EMC`;
      return this.#isTagged ? `/${line.tag.role} <</MCID ${tags.push(line.tag) - 1}>> BDC ${text} EMC` : text;
    });
    const content = ['/Artifact BMC', ...decorations, 'EMC', ...texts].join('\n');
    const page = this.#document.addPage([width, height]);
    // These would be inherited from the student's page tree.
    page.setCropBox(0, 0, width, height);
    page.node.set(PDFName.of('Rotate'), this.#document.context.obj(0));
    page.node.set(PDFName.of('Resources'), this.#resources);
    page.node.set(PDFName.of('Contents'), registerStream(this.#document.context, content));
    if (this.#isTagged) this.#taggedPages.push({ page, tags });
  }

  #addStructure(): void {
    const { context, catalog } = this.#document;
    const [rootReference, documentTag] = [context.nextRef(), { role: 'Document' }];
    const elements = new Map<Tag, { reference: PDFRef; children: PDFArray }>();
    function getElement(tag: Tag): { reference: PDFRef; children: PDFArray } {
      if (!elements.has(tag)) {
        const parent = tag === documentTag ? undefined : getElement(tag.parent ?? documentTag);
        const children = context.obj([]);
        const reference = context.register(
          context.obj({ S: tag.role, P: parent?.reference ?? rootReference, K: children }),
        );
        parent?.children.push(reference);
        elements.set(tag, { reference, children });
      }
      return elements.get(tag)!;
    }
    const parentTree = this.#taggedPages.flatMap(({ page, tags }, pageIndex) => {
      page.node.set(PDFName.of('StructParents'), context.obj(pageIndex));
      tags.forEach((tag, id) => getElement(tag).children.push(context.obj({ Type: 'MCR', Pg: page.ref, MCID: id })));
      return [pageIndex, tags.map((tag) => getElement(tag).reference)];
    });
    const root = { Type: 'StructTreeRoot', K: getElement(documentTag).reference, ParentTree: { Nums: parentTree } };
    context.assign(rootReference, context.obj(root));
    catalog.set(PDFName.of('StructTreeRoot'), rootReference);
    catalog.set(PDFName.of('MarkInfo'), context.obj({ Marked: true }));
    this.#document.setLanguage('en');
  }

  /** Signs the file through its title, so that an import skips it. */
  save(title: string): Promise<Uint8Array> {
    const { context } = this.#document;
    context.assign(this.#resources, context.obj({ Font: this.#fonts.embed(context) }));
    if (this.#isTagged) this.#addStructure();
    this.#document.setTitle(addSignature(title));
    return this.#document.save({ useObjectStreams: false, updateFieldAppearances: false, objectsPerTick: Infinity });
  }
}
