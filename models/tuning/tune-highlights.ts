// Fine-tuning on a teacher's corrected highlights. A few dozen essays can fit no more than a last layer and the CRF's
// transitions, so the rest of the reader stays frozen and reads each essay once.
import { matchSpans } from '../reader/span-f1.ts';
import { createRandom, shuffle } from '../math/random.ts';
import { runPairedPermutationTest } from '../math/significance.ts';
import { sum } from '../math/statistics.ts';
import { computeCrfLoss, TAG_COUNT, TRANSITIONS } from '../reader/crf.ts';
import type { Encode } from '../reader/encode.ts';
import { readManifest } from '../reader/manifest.ts';
import { openReaderStages, type ForwardPass } from '../reader/reader.ts';
import { openRetag, buildRetagFeed, retagNetwork, type Retag } from '../reader/retag.ts';
import type { Device } from '../runtime/device.ts';
import { quantise, getWeight, type Weights } from '../runtime/weights.ts';
import { applyAdamw } from '../runtime/adamw.ts';
import { backpropagate, createDropoutMasks } from '../runtime/backpropagate.ts';
import { type CorpusSpan, labelClauses } from '../reader/labels.ts';
import { packHighlighter, unpackHighlighter } from './highlighter.ts';
import type { OnTuningProgress, TuningOutcome } from './outcome.ts';

export interface HighlightTuning {
  essays: { text: string; spans: CorpusSpan[]; heldOut: boolean }[];
  /** The model in use. */
  current?: Uint8Array;
}

export interface TunedHighlights {
  outcome: TuningOutcome;
  weights: Uint8Array;
}

const EPOCHS = 6;
const LEARNING_RATE = 0.003;
/** Factors on the learning rate. `shift.weight` has many inputs, and would overfit at the full rate. */
const RATE_FACTORS: Record<string, number> = { 'shift.weight': 1 / 30, [TRANSITIONS]: 1 / 3 };
/** Reading the essays is most of the work. */
const READING_FRACTION = 0.85;
const MIN_SPAN_OVERLAP = 0.5;

/** For one essay. `spanCount` is the number of true and predicted spans together. */
interface SpanCounts {
  matchCount: number;
  spanCount: number;
}

/** On a few essays, macro F1 would be dominated by one or two rebuttals. */
const computePooledF1 = (essays: SpanCounts[]): number =>
  (2 * sum(essays.map(({ matchCount }) => matchCount))) / sum(essays.map(({ spanCount }) => spanCount)) || 0;

export async function tuneHighlights(
  task: HighlightTuning,
  device: Device,
  onProgress: OnTuningProgress,
  encode?: Encode,
): Promise<TunedHighlights> {
  const { runForwardPass, decode } = await openReaderStages(undefined, encode);
  const essays: (HighlightTuning['essays'][number] & { forwardPass: ForwardPass; tags: number[] })[] = [];
  for (const essay of task.essays) {
    onProgress({ done: (READING_FRACTION * essays.length) / task.essays.length, epochs: EPOCHS });
    const forwardPass = await runForwardPass(essay.text);
    essays.push({
      ...essay,
      forwardPass,
      tags: labelClauses(forwardPass.text, { spans: essay.spans, quality: [] }).tags!,
    });
  }
  const { train = [], held = [] } = Object.groupBy(essays, ({ heldOut }) => (heldOut ? 'held' : 'train'));

  function countSpans(subset: typeof essays, retag: Retag = async (heads) => heads): Promise<SpanCounts[]> {
    return Promise.all(
      subset.map(async ({ text, spans, forwardPass }) => {
        const predicted = decode({ ...forwardPass, heads: await retag(forwardPass.heads) });
        const matchCount = matchSpans({ text, truth: spans, predicted }, MIN_SPAN_OVERLAP).length;
        return { matchCount, spanCount: spans.length + predicted.length };
      }),
    );
  }

  const { states, tags, transitions } = train[0].forwardPass.heads;
  const width = (states.length * TAG_COUNT) / tags.length;
  const weights: Weights = new Map([
    ['shift.weight', { shape: [width, TAG_COUNT], data: new Float32Array(width * TAG_COUNT) }],
    ['swap.weight', { shape: [TAG_COUNT, TAG_COUNT], data: new Float32Array(TAG_COUNT * TAG_COUNT) }],
    ['swap.bias', { shape: [TAG_COUNT], data: new Float32Array(TAG_COUNT) }],
    ['shift.bias', { shape: [TAG_COUNT], data: new Float32Array(TAG_COUNT) }],
    [TRANSITIONS, { shape: [transitions.length], data: transitions.slice() }],
  ]);
  const moments: Weights = new Map();
  const random = createRandom(1);
  let step = 0;
  let after: SpanCounts[] = [];
  for (let epoch = 1; epoch <= EPOCHS; epoch++) {
    for (const essay of shuffle(train, random)) {
      let crf!: ReturnType<typeof computeCrfLoss>;
      const computeOutputGradients = (outputs: { tags: Float32Array }): { tags: Float32Array } => {
        crf = computeCrfLoss(outputs.tags, getWeight(weights, TRANSITIONS).data, essay.tags);
        return { tags: Float32Array.from(crf.scoreGradients) };
      };
      const gradients = await backpropagate(
        retagNetwork,
        weights,
        buildRetagFeed(essay.forwardPass.heads),
        computeOutputGradients,
        createDropoutMasks(random),
      );
      gradients.set(TRANSITIONS, Float32Array.from(crf.transitionGradients));
      const rate = LEARNING_RATE * (1 - step++ / (EPOCHS * train.length));
      applyAdamw(weights, moments, gradients, {
        step,
        decay: 1,
        getLearningRate: (name) => rate * (RATE_FACTORS[name] ?? 1),
      });
    }
    const retag = await openRetag(quantise(weights));
    after = await countSpans(held, retag);
    const point = {
      epoch,
      trainError: 1 - computePooledF1(await countSpans(train, retag)),
      devError: 1 - computePooledF1(after),
    };
    onProgress({ done: READING_FRACTION + ((1 - READING_FRACTION) * epoch) / EPOCHS, epochs: EPOCHS, point });
  }

  const current = task.current && unpackHighlighter(task.current, readManifest().version);
  const before = await countSpans(held, current && (await openRetag(current)));
  return {
    weights: packHighlighter(quantise(weights), readManifest().version),
    outcome: {
      device: device.name,
      learnedFrom: train.length,
      heldOut: held.length,
      before: computePooledF1(before),
      after: computePooledF1(after),
      pValue: runPairedPermutationTest(before, [after], 0, computePooledF1),
    },
  };
}
