// Fine-tuning on a teacher's marks: distils them, trains a network on them, and measures both on held-out essays.
import { computeQwk } from '../math/agreement.ts';
import { runPairedPermutationTest } from '../math/significance.ts';
import type { NetworkName } from '../networks/names.ts';
import { openNetwork } from '../networks/predict.ts';
import { trainNetwork } from '../networks/train.ts';
import { getEncodingKey, openEncoder, type Encode } from '../reader/encode.ts';
import { SHIPPED_WEIGHTS } from '../reader/manifest.ts';
import type { Device } from '../runtime/device.ts';
import { distilPriors } from '../scorer/distil.ts';
import { findNearestIndex } from '../scorer/estimate.ts';
import type { CriterionTask } from '../scorer/fit.ts';
import type { LearnedPrior } from '../scorer/learned-prior.ts';
import { openScorer, type ScoringTask } from '../scorer/scorer.ts';
import { mean } from '../math/statistics.ts';
import { prepareText } from '../text/clauses.ts';
import { removeRepeatedPassages } from '../text/repeats.ts';
import { getCriterionOutput } from './tuned-model.ts';
import type { OnTuningProgress, TuningOutcome } from './outcome.ts';

export interface ScoreSettings {
  network: NetworkName;
  epochs?: number;
  rate?: number;
}

/** Every essay is marked. The criteria's `learned` and `networkScores` are those of the model in use. */
export interface ScoreTuning extends ScoringTask, ScoreSettings {
  essays: { text: string; source?: string; heldOut: boolean }[];
}

export interface TunedScores {
  outcome: TuningOutcome;
  /** By criterion. */
  learned: (LearnedPrior | undefined)[];
  /** Absent if the network added nothing. Its first output is the whole essay's, and the criteria's follow in order. */
  weights?: Uint8Array;
}

/** The rest of the time is evaluation. */
const TRAINING_FRACTION = 0.96;

/** Caches the encodings of `texts`. Held-out essays are encoded for the learning curve and again for evaluation. */
function memoiseTexts(encode: Encode, texts: string[]): Encode {
  const cache = new Map<string, ReturnType<Encode> | undefined>(
    texts.map((text) => [getEncodingKey(prepareText(text)), undefined]),
  );
  return (text) => {
    const key = getEncodingKey(text);
    const encoding = cache.get(key) ?? encode(text);
    if (cache.has(key)) cache.set(key, encoding);
    return encoding;
  };
}

function getTargets(criteria: CriterionTask[], essay: number): (number | undefined)[] {
  const fractions = criteria.map(({ allowed, marks }) =>
    marks[essay] === undefined ? undefined : (marks[essay] - allowed[0]) / (allowed.at(-1)! - allowed[0]),
  );
  const holistic = fractions[criteria.findIndex((criterion) => criterion.holistic)];
  return [holistic ?? mean(fractions.filter((fraction) => fraction !== undefined)), ...fractions];
}

/** One held-out essay: by criterion, its mark and a model's rounded score, if it has both. */
type HeldOutEssay = ({ human: number; model: number; isExact: boolean } | undefined)[];

/** Scores the held-out essays with a scorer of `criteria`. */
function scoreHeldOutEssays(task: ScoreTuning, criteria: CriterionTask[]): HeldOutEssay[] {
  const { priorIndices, fit } = openScorer({ ...task, criteria });
  const fits = fit();
  return [...task.essays.keys()]
    .filter((essay) => task.essays[essay].heldOut)
    .map((essay) =>
      task.criteria.map(({ allowed, marks, admissibleScores }, index) => {
        const human = marks[essay];
        if (priorIndices[index] < 0 || human === undefined) return undefined;
        const roundToLevel = (value: number, levels = allowed): number => levels[findNearestIndex(levels, value)];
        const model = roundToLevel(fits[priorIndices[index]].raw[essay], admissibleScores?.[essay]);
        return { human, model, isExact: model === roundToLevel(human) };
      }),
    );
}

/** The mean of `computeMetric` over the criteria for which it is defined, or 0. */
function averageOverCriteria(
  essays: HeldOutEssay[],
  computeMetric: (cells: NonNullable<HeldOutEssay[number]>[]) => number | null,
): number {
  const values = (essays.at(0) ?? []).flatMap((_, index) => {
    const cells = essays.map((essay) => essay[index]).filter((cell) => cell !== undefined);
    return cells.length > 0 ? (computeMetric(cells) ?? []) : [];
  });
  return mean(values) || 0;
}

const computeMeanQwk = (essays: HeldOutEssay[]): number =>
  averageOverCriteria(essays, (cells) =>
    computeQwk(
      cells.map(({ human }) => human),
      cells.map(({ model }) => model),
    ),
  );

const computeExactRate = (essays: HeldOutEssay[]): number =>
  averageOverCriteria(essays, (cells) => mean(cells.map(({ isExact }) => Number(isExact))));

export async function tuneScores(
  task: ScoreTuning,
  device: Device,
  onProgress: OnTuningProgress,
  encoder?: Encode,
): Promise<TunedScores> {
  const { essays, criteria, network, epochs, rate } = task;
  const encode = memoiseTexts(
    encoder ?? (await openEncoder(SHIPPED_WEIGHTS)),
    essays.flatMap(({ text, heldOut }) => (heldOut ? removeRepeatedPassages(text) : [])),
  );
  const { learnedFrom = [], dev } = Object.groupBy(
    essays.map(({ text, source }, essay) => ({
      text: removeRepeatedPassages(text),
      source,
      marks: getTargets(criteria, essay),
    })),
    (_, essay) => (essays[essay].heldOut ? 'dev' : 'learnedFrom'),
  );
  const job = { network, essays: learnedFrom, dev, keepLast: true, epochs, rate, seed: 1, encode };
  const weights = await trainNetwork(job, ({ done, epoch, epochs: epochCount, trainError, devError }) => {
    const point = epoch > 0 && Number.isFinite(trainError) ? { epoch, trainError, devError } : undefined;
    onProgress({ done: TRAINING_FRACTION * done, epochs: epochCount, point });
  });
  const predict = (await openNetwork(weights, encode))!;
  const outputs: ((number | undefined)[] | undefined)[] = [];
  for (const { text, source, heldOut } of essays)
    outputs.push(heldOut ? await predict(removeRepeatedPassages(text), source) : undefined);

  const marked = criteria.map((criterion): CriterionTask => ({
    ...criterion,
    learned: undefined,
    networkScores: undefined,
    marks: criterion.marks.map((mark, essay) => (essays[essay].heldOut ? undefined : mark)),
  }));
  const selectTraining = <Item>(items: Item[]): Item[] => items.filter((_, essay) => !essays[essay].heldOut);
  const learned = distilPriors({
    ...task,
    featureBlobs: selectTraining(task.featureBlobs),
    classSize: learnedFrom.length,
    criteria: marked.map((criterion) => ({
      ...criterion,
      marks: selectTraining(criterion.marks),
      checks: criterion.checks?.map((check) => ({ ...check, findings: selectTraining(check.findings) })),
      requiredScores: criterion.requiredScores && selectTraining(criterion.requiredScores),
      admissibleScores: criterion.admissibleScores && selectTraining(criterion.admissibleScores),
    })),
  });
  const removeMarks = (tasks: CriterionTask[]): CriterionTask[] =>
    tasks.map((criterion) => ({ ...criterion, marks: [] }));
  const addNetworkOutputs = (tasks: CriterionTask[]): CriterionTask[] =>
    tasks.map((criterion, index) => ({
      ...criterion,
      networkScores: outputs.map((item) => getCriterionOutput(item, index)),
    }));
  const distilled = removeMarks(marked).map((criterion, index) => ({ ...criterion, learned: learned[index] }));

  const [before, alone, joined, markedAlone, markedJoined] = [
    removeMarks(criteria),
    distilled,
    addNetworkOutputs(distilled),
    marked,
    addNetworkOutputs(marked),
  ].map((tasks) => scoreHeldOutEssays(task, tasks));
  const networkHelps =
    computeMeanQwk(joined) + computeMeanQwk(markedJoined) > computeMeanQwk(alone) + computeMeanQwk(markedAlone);
  const after = networkHelps ? joined : alone;
  return {
    learned,
    weights: networkHelps ? weights : undefined,
    outcome: {
      device: device.name,
      learnedFrom: learnedFrom.length,
      heldOut: essays.length - learnedFrom.length,
      before: computeMeanQwk(before),
      after: computeMeanQwk(after),
      pValue: runPairedPermutationTest(before, [alone, joined], Number(networkHelps), computeMeanQwk),
      exact: { before: computeExactRate(before), after: computeExactRate(after) },
      besideMarks: { before: computeMeanQwk(markedAlone), after: computeMeanQwk(markedJoined) },
    },
  };
}
