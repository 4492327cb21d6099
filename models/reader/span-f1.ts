// The Feedback Prize 2021 measure: see docs/measures.md.
import { SPAN_TYPES, type Span, type SpanType } from './reading.ts';
import { mean } from '../math/statistics.ts';
import type { Range } from '../text/clauses.ts';

type TypedSpan = Pick<Span, 'start' | 'end' | 'type'>;

export interface SpanComparison<Truth extends TypedSpan = TypedSpan, Prediction extends TypedSpan = TypedSpan> {
  text: string;
  truth: Truth[];
  predicted: Prediction[];
}

/** Pairs of spans of one kind that share at least `overlap` of the words of each. A span is in one pair at most. */
export function matchSpans<Truth extends TypedSpan, Prediction extends TypedSpan>(
  { text, truth, predicted }: SpanComparison<Truth, Prediction>,
  overlap: number,
): [Truth, Prediction][] {
  const words = Array.from(text.matchAll(/\S+/g), (word) => ({ start: word.index, end: word.index + word[0].length }));
  const getWordRange = ({ start, end }: TypedSpan): Range => ({
    from: words.findIndex((word) => word.end > start),
    to: words.findLastIndex((word) => word.start < end) + 1,
  });
  const unmatched = new Map(predicted.map((span) => [span, getWordRange(span)]));
  const pairs: [Truth, Prediction][] = [];
  for (const span of truth) {
    const { from, to } = getWordRange(span);
    for (const [prediction, range] of unmatched) {
      const shared = Math.min(to, range.to) - Math.max(from, range.from);
      if (prediction.type !== span.type || shared < overlap * Math.max(to - from, range.to - range.from)) continue;
      pairs.push([span, prediction]);
      unmatched.delete(prediction);
      break;
    }
  }
  return pairs;
}

/** F1 for each kind, pooled over essays, their mean, and F1 over all spans together. A kind that nobody marked or predicted is left out. */
export function computeSpanF1(
  essays: SpanComparison[],
  overlap = 0.5,
): { macro: number; pooled: number; byType: Partial<Record<SpanType, number>> } {
  const matched = essays.flatMap((essay) => matchSpans(essay, overlap).map(([span]) => span));
  const allSpans = essays.flatMap(({ truth, predicted }) => [...truth, ...predicted]);
  const countSpans = (spans: TypedSpan[], type: SpanType): number => spans.filter((span) => span.type === type).length;
  const scores = SPAN_TYPES.filter((type) => countSpans(allSpans, type) > 0).map(
    (type) => [type, (2 * countSpans(matched, type)) / countSpans(allSpans, type)] as const,
  );
  return {
    macro: mean(scores.map(([, score]) => score)),
    pooled: (2 * matched.length) / allSpans.length,
    byType: Object.fromEntries(scores),
  };
}
