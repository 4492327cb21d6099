// What the window needs to show an original file as pages.
import { detectPageFormat, type PageDocument, type PagePicture } from '../../domain/submissions/pages.ts';
import { readPdfResource, type PdfResourceKind } from '../../formats/documents/pdf-resources.ts';
import { loadOriginal } from '../../store/essays.ts';
import type { StoreService, WorkersService } from '../services.ts';

/** A file that cannot be shown has no pictures. */
export async function getPageDocument(
  { store, workers }: StoreService & WorkersService,
  essayId: number,
): Promise<PageDocument> {
  const { bytes } = loadOriginal(store, essayId);
  const format = detectPageFormat(bytes);
  if (format === 'pdf') return { format, bytes };
  const pageCount = format === 'web-image' ? 1 : await workers.run('countPictures', bytes);
  return { format: 'pictures', pageCount, isEmbedded: format === 'zip' };
}

export async function getPagePicture(
  { store, workers }: StoreService & WorkersService,
  essayId: number,
  pageIndex: number,
): Promise<PagePicture> {
  const { bytes } = loadOriginal(store, essayId);
  return detectPageFormat(bytes) === 'web-image' ? { bytes } : workers.run('readPicture', { bytes, pageIndex });
}

/** The window may fetch nothing, so pdf.js's data files reach it through this. */
export function getPdfResource(kind: PdfResourceKind, fileName: string): Promise<Uint8Array> {
  return readPdfResource(kind, fileName);
}
