// A student may revise in the file that was returned. Its feedback page has the earlier version's grade.
import { LAST_PAGE_MARKERS } from '../signature.ts';
import { sliceElement } from './comment-markers.ts';
import { findChild, getLocalName, isElement, parseXml, type XmlElement } from './word-package.ts';
import { readWordText } from './word-text.ts';

/** A range that starts or ends on the page may have its other end in the essay. */
const RANGE_MARKER = /:(?:commentRange|move(?:From|To)Range|bookmark)(?:Start|End)\b/;

/**
 * The main part `xml` without a feedback page at its end, and with the student's last section restored. It is
 * unchanged if the student wrote after that page, or commented on it.
 */
export function removeEarlierFeedback(xml: string): string {
  // An editor may split a marker's words across runs.
  if (!xml.replace(/<[^<>]*>/g, '').includes(LAST_PAGE_MARKERS.start)) return xml;
  const body = findChild(parseXml(xml), 'body');
  const blocks = body?.children.filter(isElement) ?? [];
  const getText = (block: XmlElement): string => readWordText({ ...body, children: [block] } as XmlElement).text.trim();
  const startIndex = blocks.findLastIndex((block) => getText(block) === LAST_PAGE_MARKERS.start);
  const [previous, last, section] = [blocks[startIndex - 1], blocks.at(-2), blocks.at(-1)];
  const ownSection = findChild(findChild(previous, 'pPr'), 'sectPr');
  if (!ownSection || !last || getLocalName(section!) !== 'sectPr' || getText(last) !== LAST_PAGE_MARKERS.end)
    return xml;
  const [pageStart, pageEnd] = [previous.endIndex! + 1, section!.endIndex! + 1];
  if (RANGE_MARKER.test(xml.slice(pageStart, pageEnd))) return xml;
  const isOnlyBreak = previous.children.filter(isElement).length === 1;
  const essay = isOnlyBreak
    ? xml.slice(0, previous.startIndex!)
    : xml.slice(0, ownSection.startIndex!) + xml.slice(ownSection.endIndex! + 1, pageStart);
  return essay + sliceElement(xml, ownSection) + xml.slice(pageEnd);
}
