import { getDocumentProxy } from 'unpdf';
import { createPasswordError, createTooLargeError } from '../file-error.ts';
import { LIMITS } from '../limits.ts';
import { readPdfResource } from './pdf-resources.ts';

export type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
export type PdfPage = Awaited<ReturnType<Pdf['getPage']>>;

/** Supplies the character maps of CJK fonts. pdf.js's own factory uses `fetch` in an Electron utility process. */
class CharacterMapFactory {
  async fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
    if (kind !== 'cMapUrl') throw new Error(`Data of kind "${kind}" is not needed to extract text.`);
    return readPdfResource(kind, filename);
  }
}

/** The caller destroys the result's `loadingTask`. */
export function openPdf(bytes: Uint8Array): Promise<Pdf> {
  // pdf.js detaches the buffer that it receives, so pass a copy.
  return getDocumentProxy(new Uint8Array(bytes), {
    verbosity: 0,
    useSystemFonts: false,
    disableFontFace: true,
    // A font's name is the only sign that it is italic or bold.
    fontExtraProperties: true,
    useWorkerFetch: false,
    BinaryDataFactory: CharacterMapFactory,
    // Decoding one photograph takes longer than reading a whole class's text.
    maxImageSize: 0,
  }).catch((error: Error) => {
    throw error.name === 'PasswordException' ? createPasswordError() : error;
  });
}

/** Opens `bytes` for the duration of `read`. */
export async function withPdf<T>(bytes: Uint8Array, read: (pdf: Pdf) => Promise<T>): Promise<T> {
  const pdf = await openPdf(bytes);
  try {
    if (pdf.numPages > LIMITS.pdfPages) throw createTooLargeError(`${LIMITS.pdfPages.toLocaleString('en')} pages`);
    return await read(pdf);
  } finally {
    await pdf.loadingTask.destroy();
  }
}
