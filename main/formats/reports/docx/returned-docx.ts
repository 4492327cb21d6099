import type { Handout } from '../../../domain/feedback/handout.ts';
import type { QuotedComment } from '../../../domain/feedback/handout-paper.ts';
import type { TextRange } from '../../../domain/submissions/layout.ts';
import { openZip } from '../../documents/zip.ts';
import { LIMITS } from '../../limits.ts';
import { createLastPageContent, formatQuotation, getPaperSize, quoteComment } from '../handout-content.ts';
import { createPassageLocator } from '../passage-locator.ts';
import { applyEdits, createMarkerEdits, sliceElement, type Marker, type XmlEdit } from './comment-markers.ts';
import { removeEarlierFeedback } from './earlier-feedback.ts';
import {
  EMPTY_PARAGRAPH,
  formatComment,
  formatCommentEnd,
  formatCommentStart,
  formatSection,
  type WordPage,
} from './word-markup.ts';
import {
  declareNamespace,
  findChild,
  getLocalName,
  getPrefix,
  isElement,
  parseXml,
  STRICT_NAMESPACE,
  TRANSITIONAL_NAMESPACE,
  WordPackage,
  type XmlElement,
} from './word-package.ts';
import { readWordText, type TextSpan, type WordText } from './word-text.ts';

const POINTS_PER_UNIT: Record<string, number> = { '': 1 / 20, pt: 1, in: 72, cm: 72 / 2.54, mm: 7.2 / 2.54 };
/** The grid is not legible on a smaller page, in points. */
const MIN_PAGE_SIDE = 500;

async function openPackage(bytes: Uint8Array): Promise<WordPackage> {
  const entries = await openZip(bytes);
  const unpackedSize = entries.reduce((sum, { size }) => sum + size, 0);
  if (unpackedSize > LIMITS.fileBytes + LIMITS.markupBytes)
    throw new Error(`The package unpacks to ${unpackedSize} bytes.`);
  const parts: [string, Uint8Array][] = [];
  for (const entry of entries) parts.push([entry.path, await entry.read()]);
  return new WordPackage(parts);
}

/** Comments, bookmarks and tracked changes share one range of ids. */
function createIdGenerator(xml: string): () => number {
  const usedIds = new Set(xml.matchAll(/:id\s*=\s*["'](\d+)["']/g).map(([, id]) => Number(id)));
  let id = -1;
  return () => {
    do id++;
    while (usedIds.has(id));
    return id;
  };
}

/** The spans in which a passage starts and ends, unless it cannot be one comment's range. */
function findSpans({ spans }: WordText, pieces: TextRange[]): [TextSpan, TextSpan] | undefined {
  if (pieces.length === 0 || pieces.some(({ start }, index) => index > 0 && start < pieces[index - 1].end)) return;
  const [first, last] = [pieces[0].start, pieces.at(-1)!.end - 1].map((offset) =>
    spans.find(({ start, end }) => start <= offset && offset < end),
  );
  return first && last && first.kind !== 'closed' && last.kind !== 'closed' ? [first, last] : undefined;
}

function readPageSize(section: XmlElement | undefined): Pick<WordPage, 'width' | 'height'> {
  const attributes = Object.entries(findChild(section, 'pgSz')?.attribs ?? {});
  const [width, height] = [':w', ':h'].map((suffix) => {
    const value = attributes.find(([name]) => name.endsWith(suffix) && !name.startsWith('xmlns'))?.[1] ?? '';
    return parseFloat(value) * POINTS_PER_UNIT[value.replace(/^[\d.]+/, '')];
  });
  return Math.min(width, height) >= MIN_PAGE_SIDE ? { width, height } : getPaperSize();
}

/**
 * The student's last section keeps its properties, which move into an empty paragraph. The feedback is a new section of
 * one column, which inherits only the headers and footers.
 */
function createLastPageEdit(
  xml: string,
  body: XmlElement,
  formatElements: (size: Pick<WordPage, 'width' | 'height'>) => string,
  declare: (elements: string[]) => string,
): XmlEdit {
  const section = findChild(body, 'sectPr');
  const end = xml.lastIndexOf('</', body.endIndex!);
  const sectionXml = section ? sliceElement(xml, section) : '<w:sectPr/>';
  // LibreOffice drops the section's empty paragraph, and then lays out a final table as part of the next section.
  const lastBlock = body.children.filter(isElement).findLast((child) => child !== section);
  const separators = lastBlock && getLocalName(lastBlock) === 'p' ? [] : [EMPTY_PARAGRAPH.join('')];
  const sectionEnd = declare([...separators, EMPTY_PARAGRAPH[0]]) + sectionXml + EMPTY_PARAGRAPH[1];
  const followingXml = section ? xml.slice(section.endIndex! + 1, end) : '';
  return {
    start: section?.startIndex ?? end,
    end,
    xml: followingXml + sectionEnd + formatElements(readPageSize(section)),
  };
}

/** The student's own Word file with the comments and a last page. Throws if `original` cannot be edited. */
export async function annotateDocx(original: Uint8Array, handout: Handout): Promise<Uint8Array> {
  const wordPackage = await openPackage(original);
  const mainPath = wordPackage.openMainPart();
  const xml = removeEarlierFeedback(wordPackage.readPart(mainPath));
  const root = parseXml(xml);
  const body = findChild(root, 'body');
  const namespace = root.attribs[`xmlns:${getPrefix(root)}`.replace(/:$/, '')];
  if (!body?.children.length || ![TRANSITIONAL_NAMESPACE, STRICT_NAMESPACE].includes(namespace))
    throw new Error(`${mainPath} has no WordprocessingML body.`);
  const declare = (elements: string[]): string =>
    elements.map((element) => declareNamespace(element, root, namespace)).join('');

  const markers: Marker[] = [];
  const comments: string[] = [];
  const unanchoredComments: QuotedComment[] = [];
  const createId = createIdGenerator(xml + wordPackage.readComments(mainPath));
  if (handout.comments.length > 0) {
    const wordText = readWordText(body);
    const locatePassage = createPassageLocator(handout.text, wordText.text);
    for (const [index, comment] of handout.comments.entries()) {
      const pieces = locatePassage(comment);
      const spans = findSpans(wordText, pieces);
      const quoted = quoteComment(handout, index);
      if (!spans) {
        unanchoredComments.push(quoted);
        continue;
      }
      const [[first, last], start, end, id] = [spans, pieces[0].start, pieces.at(-1)!.end, createId()];
      markers.push(
        { span: first, offset: first.kind === 'atom' ? 0 : start - first.start, xml: declare(formatCommentStart(id)) },
        { span: last.closingSpan ?? last, offset: end - last.start, xml: declare(formatCommentEnd(id)) },
      );
      const isWidened = (first.kind === 'atom' && start > first.start) || (last.kind === 'atom' && end < last.end);
      comments.push(
        formatComment(id, isWidened ? `${formatQuotation(quoted.quotation)}\n${quoted.body}` : quoted.body),
      );
    }
  }

  const content = createLastPageContent(handout, unanchoredComments);
  const isStrict = namespace === STRICT_NAMESPACE;
  const lastPageEdit = createLastPageEdit(
    xml,
    body,
    (size) => declare(formatSection(content, { ...size, isStrict })),
    declare,
  );
  wordPackage.writePart(mainPath, applyEdits(xml, [...createMarkerEdits(xml, markers, createId), lastPageEdit]));
  wordPackage.addComments(mainPath, namespace, comments);
  return wordPackage.save(mainPath);
}
