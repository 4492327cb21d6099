// The scorer's protocols: see docs/model-card.md. The priors are always refitted without the prompt under test.
import { createRandom, shuffle } from '../../math/random.ts';
import type { Estimate } from '../../scorer/estimate.ts';
import type { GenrePriors, PriorGenre } from '../../scorer/priors.ts';
import { scoreEssays, type ScoringTask } from '../../scorer/scorer.ts';
import { selectEssaysToMark } from '../../scorer/suggest.ts';
import { mean, variance } from '../../math/statistics.ts';
import { fitPriors, summarisePrompt, type PromptSummary } from '../training/fit-priors.ts';
import { computeMeanAbsoluteError, computeQwk, computeAgreementRate } from '../../math/agreement.ts';
import {
  openCachedAnalyser,
  loadScoredPrompts,
  type Collection,
  type Directories,
  type ScoredEssay,
  type ScoredPrompt,
} from './scored-prompts.ts';

export type Metrics = Record<string, number>;
export type Part = 'dev' | 'test';

const CLASS_SIZE = 150;
const CLASS_COUNT = 20;

/** The priors learn from all of ASAP and from ELLIPSE's dev split. */
export async function loadPriorSources(directories: Directories): Promise<PromptSummary[]> {
  const [ellipse] = await loadScoredPrompts(directories, 'ellipse');
  const prompts = [
    ...(await loadScoredPrompts(directories, 'asap')),
    { ...ellipse, essays: selectPart(ellipse, 'dev') },
  ];
  const analyse = await openCachedAnalyser(directories.cache);
  return Promise.all(prompts.map((prompt) => summarisePrompt(prompt, analyse)));
}

/** Settings are tuned on ASAP's first two dev folds, and reported on the other essays. PERSUADE's are all for reporting. */
export function selectPart({ id, essays }: ScoredPrompt, part: Part): ScoredEssay[] {
  const isDev = ({ devFold, split }: ScoredEssay): boolean =>
    id.startsWith('asap') ? devFold! < 2 : id === 'ellipse' && split === 'dev';
  return essays.filter((essay) => isDev(essay) === (part === 'dev'));
}

export interface Trial {
  prompt: ScoredPrompt;
  priors: GenrePriors;
}

export async function createTrials(directories: Directories, collection: Collection): Promise<Trial[]> {
  const sources = await loadPriorSources(directories);
  return (await loadScoredPrompts(directories, collection)).map((prompt) => ({
    prompt,
    priors: fitPriors(
      sources.filter(({ id }) => id !== prompt.id || id === 'ellipse'),
      prompt.genre as PriorGenre,
    ),
  }));
}

export function drawClasses(prompt: ScoredPrompt, part: Part, count = CLASS_COUNT): ScoredEssay[][] {
  const random = createRandom(1);
  return Array.from({ length: count }, () => shuffle(selectPart(prompt, part), random).slice(0, CLASS_SIZE));
}

export function buildTask(
  { prompt, priors }: Trial,
  essays: ScoredEssay[],
  names: string[],
  marked: Set<number>,
): ScoringTask {
  return {
    genre: prompt.genre,
    prompts: prompt.prompts,
    sources: prompt.sources,
    featureBlobs: essays.map(({ featureBlob }) => featureBlob),
    classSize: essays.length,
    priors,
    criteria: names.map((name) => ({
      name,
      allowed: prompt.scales[name],
      marks: essays.map(({ scores }, essay) => (marked.has(essay) ? scores[name] : undefined)),
    })),
  };
}

/** The task once the product's own picks have been marked. */
export function buildMarkedTask(
  trial: Trial,
  essays: ScoredEssay[],
  names: string[],
  count: number,
): { task: ScoringTask; marked: Set<number> } {
  const marked = new Set(
    selectEssaysToMark({ ...buildTask(trial, essays, names, new Set()), states: essays.map(() => 'open'), count }),
  );
  return { task: buildTask(trial, essays, names, marked), marked };
}

/** Null where the scorer left the criterion to the teacher. */
function compareScores(
  name: string,
  essays: ScoredEssay[],
  estimates: (Estimate | null)[],
  tested: number[],
): Metrics | null {
  const scored = tested.filter((essay) => essays[essay].scores[name] !== undefined);
  if (scored.some((essay) => !estimates[essay])) return null;
  const [human, scoredEstimates] = [
    scored.map((essay) => essays[essay].scores[name]!),
    scored.map((essay) => estimates[essay]!),
  ];
  const model = scoredEstimates.map((estimate) => estimate.score);
  return {
    qwk: computeQwk(human, model) ?? 0,
    exact: computeAgreementRate(human, model, 0),
    error: computeMeanAbsoluteError(human, model),
    ...(variance(human) > 0 && { spread: Math.sqrt(variance(model) / variance(human)) }),
    covered: mean(scoredEstimates.map(({ low, high }, index) => Number(low <= human[index] && human[index] <= high))),
  };
}

export function averageMetrics(rows: Metrics[]): Metrics {
  const keys = [...new Set(rows.flatMap(Object.keys))];
  return Object.fromEntries(keys.map((key) => [key, mean(rows.flatMap((row) => row[key] ?? []))]));
}

/** A criterion that was left to the teacher counts as a QWK of zero. */
export function measureTask(task: ScoringTask, essays: ScoredEssay[], tested: number[]): Metrics[] {
  return scoreEssays(task).estimates.map((estimates, index) => {
    const figures = compareScores(task.criteria[index].name, essays, estimates, tested);
    return { qwk: 0, ...figures, withheld: Number(!figures) };
  });
}

/** The overall score and the traits are two rubrics, each with its own picks: neither sees the other's marks. */
export function evaluateFewMarks(trial: Trial, part: Part, count: number, rubric: 'overall' | 'traits'): Metrics {
  const names = Object.keys(trial.prompt.scales).filter((name) => (name === 'overall') === (rubric === 'overall'));
  const scoredPrompt = {
    ...trial.prompt,
    essays: trial.prompt.essays.filter(({ scores }) => scores[names[0]] !== undefined),
  };
  return averageMetrics(
    drawClasses(scoredPrompt, part).flatMap((essays) => {
      const { task, marked } = buildMarkedTask(trial, essays, names, count);
      return measureTask(
        task,
        essays,
        [...essays.keys()].filter((essay) => !marked.has(essay)),
      );
    }),
  );
}

/** Trains on each standard fold's 60%, with the overall score and the traits as one rubric. Tuning uses fold 0's dev. */
export function evaluateFiveFolds(trial: Trial, part: Part): { overall: Metrics; traits: Metrics } {
  const { essays, scales } = trial.prompt;
  const names = Object.keys(scales);
  const folds = (part === 'dev' ? [0] : [0, 1, 2, 3, 4]).map((fold) => {
    const findIndices = (predicate: (essay: ScoredEssay) => boolean): number[] =>
      [...essays.keys()].filter((index) => predicate(essays[index]));
    const marked = new Set(findIndices(({ testFold, devFold }) => testFold !== fold && devFold !== fold));
    return measureTask(
      buildTask(trial, essays, names, marked),
      essays,
      findIndices((essay) => essay[part === 'dev' ? 'devFold' : 'testFold'] === fold),
    );
  });
  const averageRubric = (isOverall: boolean): Metrics =>
    averageMetrics(folds.flatMap((row) => row.filter((_, index) => (names[index] === 'overall') === isOverall)));
  return { overall: averageRubric(true), traits: averageRubric(false) };
}
