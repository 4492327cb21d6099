import type { Highlight } from '../../main/domain/submissions/highlights.ts';
import type { TextRange } from '../../main/domain/submissions/layout.ts';
import type { SpanType } from '../../models/reader/reading.ts';

/** Each span type's display name and hue. The name is always shown, so colour is never the only cue. */
export const SPAN_TYPE_STYLES: Record<SpanType, { name: string; hue: number }> = {
  Lead: { name: 'Lead', hue: 200 },
  Position: { name: 'Position', hue: 300 },
  Claim: { name: 'Claim', hue: 255 },
  Evidence: { name: 'Evidence', hue: 150 },
  Counterclaim: { name: 'Counterclaim', hue: 20 },
  Rebuttal: { name: 'Rebuttal', hue: 65 },
  'Concluding Statement': { name: 'Conclusion', hue: 105 },
};

export function describeHighlight({ type, confidence, effectiveness }: Highlight): string {
  if (confidence === undefined) return `${SPAN_TYPE_STYLES[type].name}, set by you.`;
  return `${SPAN_TYPE_STYLES[type].name}, ${Math.round(100 * confidence)}% sure. It reads as ${effectiveness?.toLowerCase()}.`;
}

export interface Segment<Range> extends TextRange {
  /** The range that covers the segment, if any does. */
  range?: Range;
}

/** Splits `outer` at the boundaries of `ranges`, which must be sorted and must not overlap. */
export function splitAtRanges<Range extends TextRange>(outer: TextRange, ranges: Range[]): Segment<Range>[] {
  const segments: Segment<Range>[] = [];
  let { start } = outer;
  for (const range of ranges) {
    if (range.start >= outer.end) break;
    if (range.end <= start) continue;
    if (range.start > start) segments.push({ start, end: range.start });
    segments.push({ start: Math.max(start, range.start), end: (start = Math.min(range.end, outer.end)), range });
  }
  return start < outer.end ? [...segments, { start, end: outer.end }] : segments;
}
