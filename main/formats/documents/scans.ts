// Decides whether pictures are pages of writing or illustrations. Their pixels are not examined.
import { formatLimitedList } from '../../domain/text/lists.ts';
import { countWords } from '../../domain/text/normalise.ts';
import { FileError } from '../file-error.ts';
import type { Paragraph } from './paragraphs.ts';

export interface PageSummary {
  /** The fraction of the page that pictures or pen strokes cover, without those that lie behind its text. */
  pictureCoverage: number;
  /** The page's text, without headers and footers. */
  lines: string[];
}

/** A picture in a document that has no fixed pages. */
export interface FlowPicture {
  /** In square points. */
  area: number;
  /** The index of the paragraph that holds or follows it. */
  paragraphIndex: number;
}

/** A scanned page may still have a little text: a scanner's watermark, a typed name or a page number. */
export const MAX_SCAN_PAGE_WORDS = 12;
/** A page photographed upright and pasted between one-inch margins covers about 0.57, and one on its side 0.33. */
const COVERAGE = { partialPage: 0.25, wholePage: 0.42, edgeToEdge: 0.85 };
const MAX_HEADING_WORDS = 60;
const MAX_COVER_SHEET_WORDS = 150;
const LETTER_PAGE_AREA = 612 * 792;
const CAPTION =
  /^\s*(?:fig(?:ure|\.)?|table|chart|graph|diagram|map|image|photo|exhibit|appendix|source)(?: ?\d| [A-Z]\b|:)/i;

/** Whether `y` is where scanners and download sites put their stamps. */
export const isInMargin = (y: number, pageHeight: number): boolean => Math.min(y, pageHeight - y) <= pageHeight * 0.08;

/** The one-based numbers of the pages that are probably pictures of writing. */
export function findScannedPages(pages: PageSummary[]): number[] {
  const wordCounts = pages.map(({ lines }) => countWords(lines.join(' ')));
  const totalWordCount = wordCounts.reduce((sum, count) => sum + count, 0);
  return pages.flatMap(({ pictureCoverage, lines }, index) => {
    if (pictureCoverage < COVERAGE.partialPage || lines.some((line) => CAPTION.test(line))) return [];
    const wordCount = wordCounts[index];
    const hasTypedEssay = totalWordCount - wordCount > MAX_COVER_SHEET_WORDS;
    const isTitlePage = index === 0 && wordCount > 0 && hasTypedEssay && pictureCoverage < COVERAGE.edgeToEdge;
    const isScan =
      pictureCoverage >= COVERAGE.wholePage ||
      totalWordCount <= MAX_HEADING_WORDS ||
      (wordCount <= MAX_SCAN_PAGE_WORDS && !hasTypedEssay);
    return isScan && !isTitlePage ? [index + 1] : [];
  });
}

/** Applies `findScannedPages` as if each large picture had a page, shared with any short text beside it. */
export function hasScannedPictures(pictures: FlowPicture[], paragraphs: Paragraph[]): boolean {
  const largePictures = pictures.filter(({ area }) => area >= LETTER_PAGE_AREA * COVERAGE.partialPage);
  if (largePictures.length === 0) return false;
  const texts = paragraphs.map(({ text }) => text);
  const pages: PageSummary[] = [];
  let start = 0;
  for (const { area, paragraphIndex } of largePictures) {
    const precedingLines = texts.slice(start, paragraphIndex);
    const isHeading = start === 0 && countWords(precedingLines.join(' ')) <= MAX_HEADING_WORDS;
    if (!isHeading) pages.push({ pictureCoverage: 0, lines: precedingLines });
    const captions = texts
      .slice(Math.max(0, paragraphIndex - 2), paragraphIndex + 1)
      .flatMap((text) => CAPTION.exec(text)?.[0] ?? []);
    pages.push({
      pictureCoverage: area / LETTER_PAGE_AREA,
      lines: [...(isHeading ? precedingLines : []), ...captions],
    });
    start = paragraphIndex;
  }
  return findScannedPages([...pages, { pictureCoverage: 0, lines: texts.slice(start) }]).length > 0;
}

/** `pageNumbers` is empty for a document that has no fixed pages. */
export function createUnreadPagesError(pageNumbers: number[]): FileError {
  const reason =
    pageNumbers.length === 0
      ? 'The document has a large picture that may be a page of writing, and pictures cannot be read'
      : pageNumbers.length === 1
        ? `Page ${pageNumbers[0]} is a scan or a picture that cannot be read`
        : `Pages ${formatLimitedList(pageNumbers.map(String))} are scans or pictures that cannot be read`;
  return new FileError(
    'scanned-pdf',
    `${reason}, so none of it is scored. Mark it by hand, or ask for the typed file.`,
  );
}
