import { Duplex, PDFDocument } from '@cantoo/pdf-lib';
import type { Handout } from '../../../domain/feedback/handout.ts';
import { createHandoutContent, getPaperSize } from '../handout-content.ts';
import { layOutPages, type PageLayout } from './page-layout.ts';
import { PageWriter } from './page-writer.ts';

const PAPER_SIZE = getPaperSize();

/** Every page is labelled, so that a loose sheet can be handed back. */
const layOutHandout = (handout: Handout): PageLayout[] =>
  layOutPages(createHandoutContent(handout), handout.comments, PAPER_SIZE, handout.label);

export async function renderHandoutPdf(handout: Handout): Promise<Uint8Array> {
  const writer = new PageWriter(await PDFDocument.create({ updateMetadata: false }), PAPER_SIZE, true);
  for (const page of layOutHandout(handout)) writer.addPage(page);
  return writer.save(handout.title);
}

/** Every handout has an even number of pages, so that each starts a new sheet when printed on both sides. */
export async function renderClassPdf({ title, handouts }: { title: string; handouts: Handout[] }): Promise<Uint8Array> {
  const document = await PDFDocument.create({ updateMetadata: false });
  document.catalog.getOrCreateViewerPreferences().setDuplex(Duplex.DuplexFlipLongEdge);
  const writer = new PageWriter(document, PAPER_SIZE, false);
  for (const handout of handouts) {
    const pages = layOutHandout(handout);
    if (pages.length % 2 === 1) pages.push({ lines: [], boxes: [] });
    for (const page of pages) writer.addPage(page);
  }
  return writer.save(title);
}
