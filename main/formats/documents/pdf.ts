import { countMatches, countWords } from '../../domain/text/normalise.ts';
import { FileError } from '../file-error.ts';
import { checkCharacterCount, checkWordCount, type ParsedDocument } from './paragraphs.ts';
import { withPdf, type Pdf } from './pdf-document.ts';
import { paintPage } from './pdf-interpreter.ts';
import { buildLines, type PositionedLine } from './pdf-lines.ts';
import type { Glyph, PagePainting } from './pdf-painting.ts';
import { buildDocument, joinLines } from './pdf-paragraphs.ts';
import { classifyGlyphs } from './pdf-visibility.ts';
import { findScannedPages, isInMargin, MAX_SCAN_PAGE_WORDS } from './scans.ts';
import { isWord } from './vocabulary.ts';

interface PageText {
  /** The visible lines, in paint order. */
  lines: PositionedLine[];
  /** Short text across the main direction of writing, such as a watermark. */
  crossLines: PositionedLine[];
  hiddenLines: PositionedLine[];
  /** See `PageSummary`. It is 1 if the text is illegible. */
  pictureCoverage: number;
  hasArtwork: boolean;
}

const MAX_CROSS_TEXT_WORDS = 30;
/** The recognised text of print has nearly all its words in the dictionary, and that of handwriting few. */
const MIN_RECOGNISED_FRACTION = 0.7;
const MAX_UNMAPPED_FRACTION = 0.3;
/** Headers and the halves of hyphenated words are counted before they are removed. */
const WORD_LIMIT_SLACK = 1.1;

const joinText = (lines: PositionedLine[]): string => lines.map(({ text }) => text).join(' ');

/** A font without a map to Unicode gives control or private-use characters. */
function isIllegible(text: string, isTranscribed: boolean): boolean {
  if (text.length > 100 && countMatches(text, /[\p{Cc}\p{Co}\uFFFD]/gu) > text.length * MAX_UNMAPPED_FRACTION)
    return true;
  if (!isTranscribed) return false;
  const words = text.match(/\p{L}{3,}/gu) ?? [];
  return words.filter(isWord).length <= words.length * MIN_RECOGNISED_FRACTION;
}

/** Some fonts encode every hyphen as U+00AD, which elsewhere is painted only at the end of a line. */
function restoreHyphens(lines: PositionedLine[]): void {
  if (lines.some(({ text }) => /\u00AD./.test(text)))
    for (const line of lines) line.text = line.text.replaceAll('\u00AD', '-');
}

function readPage(painting: PagePainting, pageNumber: number): PageText {
  const { visible, hidden, isTranscribed, pictureCoverage } = classifyGlyphs(painting);
  const isPainted = ({ text, width }: Glyph): boolean => text !== '\u00AD' || width > 0;
  const [lines = [], ...otherDirections] = buildLines(visible.filter(isPainted), painting, pageNumber);
  const isShort = (group: PositionedLine[]): boolean => countWords(joinText(group)) <= MAX_CROSS_TEXT_WORDS;
  // Longer text in another direction follows the page's own, as if on a page between this one and the next.
  const turnedLines = otherDirections.flatMap((group, index) =>
    isShort(group) ? [] : group.map((line) => ({ ...line, page: pageNumber + 1 - 1 / (index + 2) })),
  );
  const isUnread = isIllegible(joinText(lines), isTranscribed);
  return {
    lines: isUnread ? [] : [...lines, ...turnedLines],
    crossLines: otherDirections.filter(isShort).flat(),
    hiddenLines: buildLines(hidden, painting, pageNumber).flat(),
    pictureCoverage: isUnread ? 1 : pictureCoverage,
    hasArtwork: isUnread || painting.fills.some(({ isPicture }) => isPicture) || painting.drawings.length > 20,
  };
}

async function readPages(pdf: Pdf): Promise<PageText[]> {
  const layers = await pdf.getOptionalContentConfig();
  const pages: PageText[] = [];
  let [characterCount, wordCount] = [0, 0];
  for (let pageNumber = 1; pageNumber <= pdf.numPages; pageNumber++) {
    const page = await pdf.getPage(pageNumber);
    const painting = await paintPage(page, (properties) => layers.isVisible(properties));
    page.cleanup();
    checkCharacterCount((characterCount += painting.glyphs.length));
    pages.push(readPage(painting, pageNumber));
    checkWordCount((wordCount += countWords(joinText(pages[pages.length - 1].lines))) / WORD_LIMIT_SLACK);
  }
  restoreHyphens(pages.flatMap(({ lines }) => lines));
  return pages;
}

export function readPdf(bytes: Uint8Array): Promise<ParsedDocument> {
  return withPdf(bytes, async (pdf) => {
    const pages = await readPages(pdf);
    const isSparse = pages.every(({ lines }) => countWords(joinText(lines)) <= MAX_SCAN_PAGE_WORDS);
    if (isSparse && pages.some(({ hasArtwork }) => hasArtwork)) {
      throw new FileError(
        'scanned-pdf',
        'The PDF has pictures of pages and no text. Mark it by hand, or ask for the typed file.',
      );
    }
    const unreadPages = findScannedPages(
      pages.map(({ lines, pictureCoverage }) => ({
        pictureCoverage,
        lines: lines.filter(({ y, pageHeight }) => !isInMargin(y, pageHeight)).map(({ text }) => text),
      })),
    );
    const document = buildDocument(pages.flatMap(({ lines }) => lines));
    const { info } = await pdf.getMetadata();
    return {
      ...document,
      marginLines: [...document.marginLines!, ...pages.flatMap(({ crossLines }) => crossLines.map(({ text }) => text))],
      hiddenPassages: pages.map(({ hiddenLines }) => joinLines(hiddenLines)).filter(Boolean),
      unreadPages: unreadPages.length > 0 ? unreadPages : undefined,
      signature: (info as { Title?: string }).Title,
    };
  });
}
