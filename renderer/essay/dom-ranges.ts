// Converts between essay offsets and DOM positions. Each segment's element has its offset in `data-start`, and outside
// the body the index of its part in `data-part`.
import type { Passage } from './highlight-edits.ts';

const getSegmentElements = (article: HTMLElement): HTMLElement[] => [
  ...article.querySelectorAll<HTMLElement>('[data-start]'),
];

const getPartIndex = ({ dataset: { part } }: HTMLElement): number | undefined =>
  part === undefined ? undefined : Number(part);

/** The offset in the text of `segment` of a boundary point, which may lie outside it. */
function getTextOffset(segment: HTMLElement, node: Node, offset: number): number {
  const prefixRange = new Range();
  prefixRange.setStart(segment, 0);
  prefixRange.setEnd(node, offset);
  return Number(segment.dataset.start) + Math.min(prefixRange.toString().length, segment.textContent.length);
}

/**
 * Returns the offsets of the document's selection, which may be empty, or null if it is not inside `article`. A selection
 * across parts is cut to the part that has the most of it.
 */
export function getSelectedPassage(article: HTMLElement): Passage | null {
  const selection = getSelection();
  if (!selection?.rangeCount) return null;
  const range = selection.getRangeAt(0);
  if (!article.contains(range.commonAncestorContainer)) return null;
  const segments = getSegmentElements(article).filter((segment) => range.intersectsNode(segment));
  const passages = [...Map.groupBy(segments, getPartIndex)].map(([partIndex, group]) => ({
    partIndex,
    start: getTextOffset(group[0], range.startContainer, range.startOffset),
    end: getTextOffset(group[group.length - 1], range.endContainer, range.endOffset),
  }));
  return passages.sort((a, b) => b.end - b.start - (a.end - a.start))[0] ?? null;
}

function getBoundaryPoint(segments: HTMLElement[], offset: number): [Node, number] {
  const segment = segments.findLast(({ dataset }) => Number(dataset.start) <= offset) ?? segments[0];
  const walker = document.createTreeWalker(segment, NodeFilter.SHOW_TEXT);
  let remaining = Math.max(0, offset - Number(segment.dataset.start));
  while (walker.nextNode()) {
    const { length } = walker.currentNode as Text;
    if (remaining <= length) return [walker.currentNode, remaining];
    remaining -= length;
  }
  return [segment, segment.childNodes.length];
}

/** Omits the passages of parts that are not shown. */
export function createRanges(article: HTMLElement, passages: Passage[]): Range[] {
  const segmentsByPart = Map.groupBy(getSegmentElements(article), getPartIndex);
  return passages.flatMap(({ partIndex, start, end }) => {
    const segments = segmentsByPart.get(partIndex);
    if (!segments) return [];
    const range = new Range();
    range.setStart(...getBoundaryPoint(segments, start));
    range.setEnd(...getBoundaryPoint(segments, end));
    return range;
  });
}

/** Uses the CSS Custom Highlight API, so the DOM is unchanged. Each key of `layers` has a `::highlight` rule. */
export function setCssHighlights(article: HTMLElement, layers: Record<string, Passage[]>): void {
  for (const [name, passages] of Object.entries(layers))
    CSS.highlights.set(name, new Highlight(...createRanges(article, passages)));
}
