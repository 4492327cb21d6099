// The paper's protocol on ASAP, for the five networks: see docs/networks.md.
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import writeFileAtomic from 'write-file-atomic';
import { openFamily } from '../../networks/scoring-network.ts';
import { needsSource, type NetworkName } from '../../networks/names.ts';
import { DEFAULTS } from '../../networks/plan.ts';
import { openNetwork } from '../../networks/predict.ts';
import { trainNetwork, type MarkedEssay } from '../../networks/train.ts';
import { createRandom, shuffle } from '../../math/random.ts';
import type { Encode } from '../../reader/encode.ts';
import { findNearestIndex } from '../../scorer/estimate.ts';
import { buildCriterionPrior } from '../../scorer/criterion-prior.ts';
import { fitCriteria } from '../../scorer/fit.ts';
import { createSolver } from '../../scorer/gaussian-process.ts';
import { openScorer } from '../../scorer/scorer.ts';
import { mean, variance } from '../../math/statistics.ts';
import { computeQwk } from '../../math/agreement.ts';
import { buildTask, type Metrics, type Part, type Trial } from './evaluate-scorer.ts';
import type { ScoredEssay, ScoredPrompt } from './scored-prompts.ts';

export interface Protocol {
  cache: string;
  encode: Encode;
  /** The essays that the figures are taken on. */
  part: Part;
  /** Train on only this many of the fold's essays, with no choice of epoch, as for a teacher. */
  essays?: number;
}

/** One prompt's essays in one of the five standard folds. */
export type Fold = Record<'train' | Part, ScoredEssay[]> & { prompt: ScoredPrompt; index: number };

export interface TrainedNetwork {
  bytes: Uint8Array;
  /** For the dev and test essays, by id. */
  shares: Map<string, (number | undefined)[]>;
}

const SEED = 1;
/** With a whole fold of a thousand essays, the reader needs fewer epochs than with a class. */
const READER_EPOCHS = 4;

export function getFold(prompt: ScoredPrompt, foldIndex: number, size?: number): Fold {
  const train = prompt.essays.filter(({ testFold, devFold }) => testFold !== foldIndex && devFold !== foldIndex);
  return {
    prompt,
    index: foldIndex,
    train: size ? shuffle(train, createRandom(SEED)).slice(0, size) : train,
    dev: prompt.essays.filter(({ devFold }) => devFold === foldIndex),
    test: prompt.essays.filter(({ testFold }) => testFold === foldIndex),
  };
}

export const isApplicable = (network: NetworkName, { sources }: ScoredPrompt): boolean =>
  !needsSource(network) || sources.length > 0;

const getOutputNames = ({ scales }: ScoredPrompt): string[] => [...new Set(['overall', ...Object.keys(scales)])];

/** Trains a network on a fold, or finds it in the cache. */
export async function trainOnFold(
  fold: Fold,
  network: NetworkName,
  { cache, encode, essays }: Protocol,
): Promise<TrainedNetwork> {
  const { id, scales, sources } = fold.prompt;
  const { rate } = DEFAULTS[network];
  const epochs = network === 'reader' && !essays ? READER_EPOCHS : DEFAULTS[network].epochs;
  const { version } = await openFamily(network, encode);
  mkdirSync(join(cache, 'networks'), { recursive: true });
  const path = join(cache, 'networks', [network, id, fold.index, essays ?? 'all', epochs, rate, version].join('_'));
  if (existsSync(path)) return deserialize(readFileSync(path)) as TrainedNetwork;

  console.error(`Training ${network} on ${id}, fold ${fold.index}.`);
  const toMarkedEssay = ({ text, scores }: ScoredEssay): MarkedEssay => ({
    text,
    source: sources[0],
    marks: getOutputNames(fold.prompt).map((name) => {
      const [score, allowed] = [scores[name], scales[name]];
      return score === undefined ? undefined : (score - allowed[0]) / (allowed.at(-1)! - allowed[0]);
    }),
  });
  const dev = essays ? undefined : fold.dev.map(toMarkedEssay);
  const bytes = await trainNetwork(
    { network, essays: fold.train.map(toMarkedEssay), dev, epochs, seed: SEED, encode },
    () => {},
  );
  const predict = (await openNetwork(bytes, encode))!;
  const trained: TrainedNetwork = { bytes, shares: new Map() };
  for (const essay of [...fold.dev, ...fold.test]) trained.shares.set(essay.id, await predict(essay.text, sources[0]));
  await writeFileAtomic(path, serialize(trained));
  return trained;
}

/** QWK on the overall score, and its mean over the traits, after rounding `points` to each scale. */
function measureAgreement(
  { prompt }: Fold,
  essays: ScoredEssay[],
  outputs: number,
  createPointsGetter: (output: number) => (essay: ScoredEssay) => number,
): { overall: number; traits?: number } {
  const [overall, ...traits] = getOutputNames(prompt)
    .slice(0, outputs)
    .map((name, output) => {
      const [allowed, getPoints] = [prompt.scales[name], createPointsGetter(output)];
      const scored = essays.filter(({ scores }) => scores[name] !== undefined);
      const model = scored.map((essay) => allowed[findNearestIndex(allowed, getPoints(essay))]);
      return (
        computeQwk(
          scored.map(({ scores }) => scores[name]!),
          model,
        ) ?? 0
      );
    });
  return { overall, ...(traits.length > 0 && { traits: mean(traits) }) };
}

/** A network alone: with its outputs stretched to the mean and spread of the dev fold's marks, and as they come. */
export function measureNetwork(fold: Fold, { shares }: TrainedNetwork, part: Part): Metrics {
  const names = getOutputNames(fold.prompt);
  const getFraction = (essay: ScoredEssay, output: number): number => shares.get(essay.id)![output]!;
  const stretched = measureAgreement(fold, fold[part], shares.get(fold.dev[0].id)!.length, (output) => {
    const marks = fold.dev.flatMap(({ scores }) => scores[names[output]] ?? []);
    const fractions = fold.dev.map((essay) => getFraction(essay, output));
    const [level, centre, stretch] = [mean(marks), mean(fractions), Math.sqrt(variance(marks) / variance(fractions))];
    return (essay) => level + stretch * (getFraction(essay, output) - centre);
  });
  const allowed = fold.prompt.scales.overall;
  const plain = measureAgreement(
    fold,
    fold[part],
    1,
    () => (essay) => allowed[0] + getFraction(essay, 0) * (allowed.at(-1)! - allowed[0]),
  );
  return { ...stretched, unstretched: plain.overall };
}

/** Fits the scorer to the fold's training marks. The result gives what a network's scores add to its QWK. */
export function createJoinEvaluator(trial: Trial, fold: Fold, part: Part): (trained: TrainedNetwork) => Metrics {
  const essays = [...fold.train, ...fold[part]];
  const essayIndices = new Map(essays.map((essay, essayIndex) => [essay, essayIndex]));
  const task = buildTask(trial, essays, getOutputNames(fold.prompt), new Set(fold.train.keys()));
  const { space, criterionPriors, marked: toMarkedEssay } = openScorer(task);
  const solve = createSolver(space, toMarkedEssay);
  function measureWithNetwork(shares?: TrainedNetwork['shares']): ReturnType<typeof measureAgreement> {
    const blendedPriors = task.criteria.map((criterion, output) =>
      buildCriterionPrior(space, { ...criterion, networkScores: essays.map(({ id }) => shares?.get(id)?.[output]) })!,
    );
    const fits = fitCriteria(space, blendedPriors, solve, () => true);
    return measureAgreement(
      fold,
      fold[part],
      criterionPriors.length,
      (output) => (essay) => fits[output].raw[essayIndices.get(essay)!],
    );
  }
  if (criterionPriors.length !== task.criteria.length)
    throw new Error(`The scorer cannot judge every trait of ${fold.prompt.id}.`);
  const alone = measureWithNetwork();
  return ({ shares }) => {
    const joined = measureWithNetwork(shares);
    return {
      scorer: alone.overall,
      gain: joined.overall - alone.overall,
      ...(shares.get(fold.dev[0].id)!.length > 1 && {
        "scorer's traits": alone.traits!,
        'trait gain': joined.traits! - alone.traits!,
      }),
    };
  };
}
