import { z } from 'zod';
import { EFFECTIVENESS, SPAN_TYPES } from '../../../models/reader/reading.ts';
import { UserError } from '../../errors.ts';

/** A highlight that the teacher created has no `confidence` or `effectiveness`. */
const highlightSchema = z.object({
  start: z.number().int().min(0),
  end: z.number().int(),
  type: z.enum(SPAN_TYPES),
  confidence: z.number().optional(),
  effectiveness: z.enum(EFFECTIVENESS).optional(),
});

export type Highlight = z.infer<typeof highlightSchema>;

export const highlightsSchema = z
  .array(highlightSchema)
  .refine(
    (spans) => spans.every(({ start, end }, index) => end > start && start >= (spans[index - 1]?.end ?? 0)),
    'Highlights cannot overlap',
  );

export function checkHighlightBounds(spans: Highlight[], text: string): void {
  if (spans.some(({ end }) => end > text.length))
    throw new UserError('A highlight cannot run past the end of the essay.');
}
