import { openReader, type Read } from '../reader/reader.ts';
import type { Presence, Span } from '../reader/reading.ts';
import { findRepeatedPassages, removePassages } from '../text/repeats.ts';
import { tokenize } from '../text/tokens.ts';
import { packEssayFeatures, computeEssayFeatures } from './essay-features.ts';

/** The stored result of reading an essay. `featureBlob` is the output of `packEssayFeatures`. */
export interface EssayAnalysis {
  spans: Span[];
  featureBlob: Uint8Array;
  /** Absent from analyses that an earlier release stored. */
  presence?: Presence;
}

export type Analyse = (text: string) => Promise<EssayAnalysis>;

export async function openAnalyser(reader?: Read): Promise<Analyse> {
  const read = reader ?? (await openReader());
  return async (text) => {
    const tokens = tokenize(text);
    const reading = await read(text);
    // Features are computed without repeated passages, so pasting an essay twice gains nothing.
    const repeats = findRepeatedPassages(tokens);
    const deduplicatedText = removePassages(text, repeats);
    const featureBlob =
      repeats.length > 0
        ? computeEssayFeatures(tokenize(deduplicatedText), await read(deduplicatedText))
        : computeEssayFeatures(tokens, reading);
    return { spans: reading.spans, featureBlob: packEssayFeatures(featureBlob), presence: reading.estimatePresence() };
  };
}
