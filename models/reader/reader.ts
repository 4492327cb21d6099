import { applyCalibration } from '../math/calibration.ts';
import { prepareText, type PreparedText } from '../text/clauses.ts';
import { runForwardBackward } from './crf.ts';
import { openEncoder, type Encode } from './encode.ts';
import { openHeads, type HeadOutputs } from './heads.ts';
import { readManifest, SHIPPED_WEIGHTS } from './manifest.ts';
import { computePresenceLogOdds } from './presence.ts';
import { EFFECTIVENESS, QUALITIES, SPAN_TYPES, type Presence, type Reading, type Span } from './reading.ts';
import { chooseSpans, findCandidates, type Candidate } from './spans.ts';

export type Read = (text: string) => Promise<Reading>;

export function findSpanCandidates(
  { tokens, clauses }: PreparedText,
  heads: HeadOutputs,
  sharpness: number,
): Candidate[] {
  const applySharpness = (potentials: Float32Array): Float32Array => potentials.map((value) => value * sharpness);
  const words = clauses.map(({ from, to }) => tokens.slice(from, to).filter(({ kind }) => kind !== 'mark').length);
  return findCandidates(runForwardBackward(applySharpness(heads.tags), applySharpness(heads.transitions)), words);
}

export function selectSpans(
  text: PreparedText,
  heads: HeadOutputs,
  candidates: Candidate[],
  thresholds: number[],
): Span[] {
  const { tokens, clauses } = text;
  return chooseSpans(candidates, clauses.length, thresholds).map(({ from, to, type, matchProbability: match }) => {
    const votes = EFFECTIVENESS.map((_, level) => {
      let total = 0;
      for (let clause = from; clause < to; clause++)
        total += heads.effectiveness[clause * EFFECTIVENESS.length + level];
      return total;
    });
    return {
      start: tokens[clauses[from].from].start,
      end: tokens[clauses[to - 1].to - 1].end,
      type: SPAN_TYPES[type],
      confidence: Math.min(1, Math.round(100 * match) / 100),
      effectiveness: EFFECTIVENESS[votes.indexOf(Math.max(...votes))],
    };
  });
}

/** The networks' outputs for an essay, before span decoding. */
export interface ForwardPass {
  text: PreparedText;
  heads: HeadOutputs;
}

export interface ReaderStages {
  runForwardPass(text: string): Promise<ForwardPass>;
  decode(forwardPass: ForwardPass): Span[];
  estimatePresence(forwardPass: ForwardPass): Presence;
}

/** Opens a trained reader. The caller may pass the same encoder with a cache around it. */
export async function openReaderStages(directory: string = SHIPPED_WEIGHTS, encoder?: Encode): Promise<ReaderStages> {
  const manifest = readManifest(directory);
  const encode = encoder ?? (await openEncoder(directory));
  const runHeads = await openHeads(directory, manifest.heads);
  return {
    async runForwardPass(rawText) {
      const prepared = prepareText(rawText);
      // The networks need a token. A text without one reads as a lone full stop, which is never a span.
      const text = prepared.tokens.length > 0 ? prepared : prepareText('.');
      return { text, heads: await runHeads(text, await encode(text)) };
    },
    decode: ({ text, heads }) =>
      selectSpans(text, heads, findSpanCandidates(text, heads, manifest.sharpness), manifest.thresholds),
    estimatePresence({ heads }) {
      const probabilities = computePresenceLogOdds(heads).map(
        (logOdds, type) => [SPAN_TYPES[type], applyCalibration(manifest.presenceCalibrations[type], logOdds)] as const,
      );
      return Object.fromEntries(probabilities) as Presence;
    },
  };
}

export function createReader({ runForwardPass, decode, estimatePresence }: ReaderStages): Read {
  return async (text) => {
    const forwardPass = await runForwardPass(text);
    const { quality, embedding } = forwardPass.heads;
    return {
      spans: decode(forwardPass),
      estimatePresence: () => estimatePresence(forwardPass),
      quality: Object.fromEntries(QUALITIES.map((name, index) => [name, quality[index]])) as Reading['quality'],
      embedding,
    };
  };
}

export async function openReader(directory?: string, encoder?: Encode): Promise<Read> {
  return createReader(await openReaderStages(directory, encoder));
}
