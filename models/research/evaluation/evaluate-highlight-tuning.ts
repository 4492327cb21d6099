import { createRandom, shuffle } from '../../math/random.ts';
import type { Encode } from '../../reader/encode.ts';
import type { SpanType } from '../../reader/reading.ts';
import type { Device } from '../../runtime/device.ts';
import type { CorpusEssay } from '../training/corpora.ts';
import { tuneHighlights } from '../../tuning/tune-highlights.ts';

/** Each simulated teacher's mapping of span types, where it differs from the corpus. Null removes the span. */
const TEACHERS: Record<string, Partial<Record<SpanType, SpanType | null>>> = {
  'as PERSUADE': {},
  'with habits': { Lead: null, Counterclaim: 'Claim', Rebuttal: 'Evidence' },
};
const CORRECTED_COUNTS = [12, 40];
const HELD_OUT_COUNT = 200;

/** F1 over all spans of the same held-out essays, before and after learning from some others. */
export async function evaluateHighlightTuning(
  corpus: CorpusEssay[],
  device: Device,
  encode: Encode,
): Promise<Record<string, number>> {
  const figures: Record<string, number> = {};
  for (const [teacher, typeMapping] of Object.entries(TEACHERS)) {
    for (const count of CORRECTED_COUNTS) {
      const essays = shuffle(corpus, createRandom(1))
        .slice(0, HELD_OUT_COUNT + count)
        .map(({ text, spans = [] }, index) => ({
          text,
          heldOut: index < HELD_OUT_COUNT,
          spans: spans.flatMap((span) =>
            typeMapping[span.type] === null ? [] : { ...span, type: typeMapping[span.type] ?? span.type },
          ),
        }));
      const { outcome } = await tuneHighlights({ essays }, device, () => undefined, encode);
      figures[`${teacher}, before`] = outcome.before;
      figures[`${teacher}, after ${count}`] = outcome.after;
    }
  }
  return figures;
}
