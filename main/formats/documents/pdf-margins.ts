import { normaliseText } from '../../domain/text/normalise.ts';
import { continuesSentence, endsSentence } from './paragraphs.ts';
import type { PositionedLine } from './pdf-lines.ts';
import { computeQuantile } from './reflow.ts';

/** Word processors put headers and footers inside the one-inch margin. */
const MARGIN_POINTS = 66;
const MARGIN_FRACTION = 0.18;
const MAX_HEADER_LINES = 5;
const PAGE_NUMBER = /^(?:page |p\. ?|[-–—] ?)?\d{1,4}(?: ?(?:of|\/) ?\d{1,4})?(?: ?[-–—])?$/i;

/** The line spacing within a paragraph, measured at line breaks that fall inside a sentence. */
export function computeLinePitch(lines: PositionedLine[]): number {
  const steps = lines.slice(1).flatMap((line, index) => {
    const previous = lines[index];
    if (line.page !== previous.page || line.y <= previous.y) return [];
    return [{ step: line.y - previous.y, isMidSentence: continuesSentence(previous, line) }];
  });
  const midSentenceSteps = steps.filter(({ isMidSentence }) => isMidSentence);
  if (midSentenceSteps.length > 0)
    return (
      computeQuantile(
        midSentenceSteps.map(({ step }) => step),
        0.5,
      ) ?? 0
    );
  // Without such a break, anything beyond double spacing counts as a paragraph gap.
  return Math.min(
    computeQuantile(
      steps.map(({ step }) => step),
      0.25,
    ) ?? 0,
    (lines[0]?.size ?? 0) * 2.4,
  );
}

/** The first one or two of `linesFromEdge`, if more than the line spacing `pitch` separates them from the rest. */
function findIsolatedLines(linesFromEdge: PositionedLine[], pitch: number): PositionedLine[] {
  const count = [1, 2].find(
    (index) => !linesFromEdge[index] || Math.abs(linesFromEdge[index].y - linesFromEdge[index - 1].y) > pitch * 1.1,
  );
  return linesFromEdge.slice(0, count ?? 0);
}

const getEdgeDistance = ({ y, pageHeight }: PositionedLine): number => Math.min(y, pageHeight - y);
const getRepeatKey = ({ text, y }: PositionedLine): string =>
  `${Math.round(y / 4)} ${normaliseText(text).replace(/\d+/g, '#')}`;

/** The lines that recur at the same height on most pages, from each page's edges inwards. */
function findRunningLines(pages: PositionedLine[][], maxWidth: number): PositionedLine[] {
  const edges = pages
    .flatMap((page) => [page.slice(0, MAX_HEADER_LINES), page.slice(-MAX_HEADER_LINES).reverse()])
    .map((edge) => edge.filter((line) => getEdgeDistance(line) < line.pageHeight * MARGIN_FRACTION));
  const repeats = Map.groupBy(new Set(edges.flat()), getRepeatKey);
  // A refrain or a repeated paragraph can also fall at one height, but not as a short line without a full stop.
  const isRunning = (line: PositionedLine): boolean =>
    repeats.get(getRepeatKey(line))!.length >= Math.max(2, Math.floor(pages.length / 2)) &&
    (getEdgeDistance(line) < MARGIN_POINTS ||
      line.segments.length > 1 ||
      (line.right - line.left < maxWidth * 0.7 && !endsSentence(line.text)));
  return edges.flatMap((edge) => {
    const end = edge.findIndex((line) => !isRunning(line));
    return end < 0 ? edge : edge.slice(0, end);
  });
}

/** The lines that the producer tagged as page furniture, unless it tagged most of the text so. */
function findArtifactLines(lines: PositionedLine[]): PositionedLine[] {
  const artifacts = lines.filter(({ isArtifact }) => isArtifact);
  if (artifacts.length > lines.length / 2) return [];
  return artifacts.filter((line) => getEdgeDistance(line) < line.pageHeight * MARGIN_FRACTION);
}

export function findMarginLines(lines: PositionedLine[]): Set<PositionedLine> {
  const pitch = computeLinePitch(lines);
  const maxWidth = lines.reduce((max, { left, right }) => Math.max(max, right - left), 0);
  const medianSize =
    computeQuantile(
      lines.map((line) => line.size),
      0.5,
    ) ?? 0;
  const pages = [...Map.groupBy(lines, ({ page }) => page).values()].map((page) => page.toSorted((a, b) => a.y - b.y));
  const candidates = new Set(
    pages
      .flatMap((page) => [
        ...findIsolatedLines(page, pitch),
        ...findIsolatedLines(page.toReversed(), pitch),
        ...[page[0], page[page.length - 1]].filter(
          (line) => getEdgeDistance(line) < MARGIN_POINTS && line.text.length < 40,
        ),
      ])
      .filter((line) => getEdgeDistance(line) < line.pageHeight * MARGIN_FRACTION),
  );
  const repeats = Map.groupBy(candidates, getRepeatKey);

  function isMarginLine(line: PositionedLine): boolean {
    const text = normaliseText(line.text);
    if (PAGE_NUMBER.test(text)) return true;
    if ((repeats.get(getRepeatKey(line))?.length ?? 0) >= Math.max(2, pages.length / 2)) return true;
    if (getEdgeDistance(line) > MARGIN_POINTS || line.size > medianSize * 1.1 || endsSentence(text)) return false;
    if (line.size < medianSize * 0.9 || text.endsWith(` ${line.page}`)) return true;
    // With narrow margins this could be body text, but body text would span the line or be a salutation.
    return line.right - line.left < maxWidth * 0.7 && !/[,:]$/.test(text) && !/^\p{Ll}/u.test(text);
  }

  return new Set([
    ...findRunningLines(pages, maxWidth),
    ...findArtifactLines(lines),
    ...[...candidates].filter(isMarginLine),
  ]);
}
