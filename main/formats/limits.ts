const MEGABYTE = 1024 * 1024;

/** Each limit is far above realistic use; `docs/files.md` lists them for teachers. */
export const LIMITS = {
  fileBytes: 100 * MEGABYTE,
  zipBytes: 1024 * MEGABYTE,
  /** Total bytes read or extracted for one import, because the originals stay in memory. */
  importBytes: 2048 * MEGABYTE,
  /** The text and markup of one document, excluding images. */
  markupBytes: 50 * MEGABYTE,
  workbookBytes: 300 * MEGABYTE,
  zipNesting: 4,
  entries: 20_000,
  markupNesting: 2000,
  pdfPages: 1000,
  /** One HEIC or TIFF page, which is decoded to four bytes a pixel. */
  picturePixels: 60_000_000,
  sheetColumns: 2000,
  sheetCells: 10_000_000,
  words: 100_000,
  /** Bounds a text that has few spaces, and so few words. */
  characters: 2_000_000,
  /** A number or a punctuation mark costs the reader model as much as a word. */
  symbols: 100_000,
} as const;

export function formatMegabytes(bytes: number): string {
  return `${Math.round(bytes / MEGABYTE).toLocaleString('en')} MB`;
}
