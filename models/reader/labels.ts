// Converts labelled spans into the clause labels that a head is trained on.
import type { PreparedText } from '../text/clauses.ts';
import { getBeginTag, getInsideTag } from './crf.ts';
import { EFFECTIVENESS, SPAN_TYPES, type Effectiveness, type SpanType } from './reading.ts';

export interface CorpusSpan {
  start: number;
  end: number;
  type: SpanType;
  effectiveness?: Effectiveness;
}

export interface Labels {
  /** By clause. */
  tags?: number[];
  effectiveness: (number | undefined)[];
  quality: (number | undefined)[];
}

/** Gives each clause the span that covers most of it. */
export function labelClauses(
  { tokens, clauses }: PreparedText,
  { spans, quality }: { spans?: CorpusSpan[]; quality: Labels['quality'] },
): Labels {
  const clauseSpans = clauses.map(({ from, to }) => {
    const [start, end] = [tokens[from].start, tokens[to - 1].end];
    const overlaps = (spans ?? []).map((span) => Math.max(0, Math.min(end, span.end) - Math.max(start, span.start)));
    const maxOverlap = Math.max(0, ...overlaps);
    return maxOverlap >= 0.4 * (end - start) ? spans?.[overlaps.indexOf(maxOverlap)] : undefined;
  });
  const getTag = (span: CorpusSpan | undefined, clause: number): number =>
    span ? (clauseSpans[clause - 1] === span ? getInsideTag : getBeginTag)(SPAN_TYPES.indexOf(span.type)) : 0;
  return {
    tags: spans && clauseSpans.map(getTag),
    effectiveness: clauseSpans.map((span) => span?.effectiveness && EFFECTIVENESS.indexOf(span.effectiveness)),
    quality,
  };
}
