// Computes all that depends on one essay's text: the reader's analysis, and each tuned model's output.
import { getEncodingKey, openEncoder, type Encode } from '../reader/encode.ts';
import { readManifest, SHIPPED_WEIGHTS } from '../reader/manifest.ts';
import { openReaderStages, createReader } from '../reader/reader.ts';
import type { Span } from '../reader/reading.ts';
import { openRetag } from '../reader/retag.ts';
import { openAnalyser, type EssayAnalysis } from '../scorer/analyse.ts';
import { removeRepeatedPassages } from '../text/repeats.ts';
import type { TunedModelOutput, TunedModel } from './tuned-model.ts';
import { unpackHighlighter } from './highlighter.ts';

export interface AnalysisTask {
  text: string;
  source?: string;
  analyse: boolean;
  tunedModels: TunedModel[];
}

export type EssayAnalyser = (task: AnalysisTask) => Promise<{ analysis?: EssayAnalysis; outputs: TunedModelOutput[] }>;
type RunTunedModel = (text: string, source?: string) => Promise<TunedModelOutput>;

/** Encoding is most of the cost, and consecutive calls are for the same essay. */
function memoiseLast(encode: Encode): Encode {
  let last: { key: string; encoding: ReturnType<Encode> } | undefined;
  return (text) => {
    const key = getEncodingKey(text);
    if (last?.key !== key) last = { key, encoding: encode(text) };
    return last.encoding;
  };
}

export async function openEssayAnalyser(): Promise<EssayAnalyser> {
  const encode = memoiseLast(await openEncoder(SHIPPED_WEIGHTS));
  const stages = await openReaderStages(SHIPPED_WEIGHTS, encode);
  const analyser = await openAnalyser(createReader(stages));

  async function openHighlighter(bytes: Uint8Array): Promise<RunTunedModel | null> {
    const weights = unpackHighlighter(bytes, readManifest().version);
    if (!weights) return null;
    const retag = await openRetag(weights);
    return async (text): Promise<Span[]> => {
      const heard = await stages.runForwardPass(text);
      return stages.decode({ ...heard, heads: await retag(heard.heads) });
    };
  }

  async function openScores(bytes: Uint8Array): Promise<RunTunedModel | null> {
    const predict = await (await import('../networks/predict.ts')).openNetwork(bytes, encode);
    return (
      predict &&
      (async (text, source) =>
        (await predict(removeRepeatedPassages(text), source)).map((fraction) => fraction ?? null))
    );
  }

  const openModels = new Map<TunedModel['kind'], { hash: string; run: RunTunedModel | null }>();
  return async ({ text, source, analyse, tunedModels }) => {
    const analysis = analyse ? await analyser(text) : undefined;
    const outputs: TunedModelOutput[] = [];
    for (const { kind, hash, weights } of tunedModels) {
      if (openModels.get(kind)?.hash !== hash)
        openModels.set(kind, { hash, run: await (kind === 'scores' ? openScores : openHighlighter)(weights) });
      outputs.push((await openModels.get(kind)!.run?.(text, source)) ?? null);
    }
    return { analysis, outputs };
  };
}
