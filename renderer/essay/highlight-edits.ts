import type { Highlight } from '../../main/domain/submissions/highlights.ts';
import type { Anchor } from '../../main/domain/submissions/layout.ts';
import type { SpanType } from '../../models/reader/reading.ts';

export type Passage = Anchor;

/** Trims white space and expands the passage to word boundaries. Returns null if it is blank. */
export function expandToWords(text: string, { start, end }: Passage): Passage | null {
  while (start < end && /\s/.test(text[start])) start++;
  while (end > start && /\s/.test(text[end - 1])) end--;
  if (start === end) return null;
  while (start > 0 && /\S/.test(text[start - 1])) start--;
  while (end < text.length && /\S/.test(text[end])) end++;
  return { start, end };
}

/**
 * Assigns `type` to `passage`, or clears it if `type` is null. An overlapping span of the same type is replaced,
 * which resizes it. Overlapping spans of other types are trimmed.
 */
export function applyHighlight(text: string, spans: Highlight[], passage: Passage, type: SpanType | null): Highlight[] {
  const remainingSpans = spans.flatMap((span) => {
    if (span.end <= passage.start || span.start >= passage.end) return [span];
    if (span.type === type) return [];
    const parts = [
      { start: span.start, end: passage.start },
      { start: passage.end, end: span.end },
    ];
    return parts.flatMap(({ start, end }) => {
      const part = text.slice(start, Math.max(start, end));
      const trimmedStart = start + part.length - part.trimStart().length;
      return /[\p{L}\p{N}]/u.test(part)
        ? [{ ...span, start: trimmedStart, end: trimmedStart + part.trim().length }]
        : [];
    });
  });
  return [...remainingSpans, ...(type ? [{ start: passage.start, end: passage.end, type }] : [])].sort(
    (a, b) => a.start - b.start,
  );
}
