// Selects essays to mark. They lie at even quantiles of the prior, which determines the teacher's mean and standard
// deviation; near each quantile, the essay whose mark would reduce the posterior variance most is taken.
import { dot, mean } from '../math/statistics.ts';
import { averageRankings, computeCandidatePosteriors } from './candidates.ts';
import { buildClassSpace, type ClassSpace, type ClassTask } from './class-space.ts';
import { buildCriterionPrior, type CriterionPrior } from './criterion-prior.ts';
import type { CriterionTask } from './criterion-task.ts';
import { LEVEL_VARIANCE, getNoiseVariance } from './gaussian-process.ts';

export interface SuggestTask extends ClassTask {
  /** `allowed` is needed only with `requiredScores`. */
  criteria: (Omit<CriterionTask, 'allowed' | 'marks'> & { allowed?: number[] })[];
  /** By essay. One that is a last resort is chosen only when no other is left. */
  states: ('marked' | 'open' | 'last-resort')[];
  count: number;
}

/**
 * Variance reduction is measured on an even sample of at most this many essays, and on at most MAX_CONDITIONED_MARKS
 * marks.
 */
const MAX_SAMPLE_SIZE = 150;
const MAX_CONDITIONED_MARKS = 100;
const MAX_RANK_WINDOW = 20;
/** The kernel does not see checks, so where they lead, a selection stays nearer its quantile. */
const MAX_CHECKED_RANK_WINDOW = 3;
/** The weight of a criterion's checks beside general quality, by their role. */
const CHECK_WEIGHTS = { leading: 0.8, shared: 0.5, supporting: 0 };
/** Smaller than the fit's, so that differences between essays count from the first selection. */
const SELECTION_LEVEL_VARIANCE = LEVEL_VARIANCE / 4;

/** Tracks the posterior covariance of `sample` as essays are marked, with an incremental Cholesky factor. */
function createPosterior(
  space: ClassSpace,
  sample: number[],
): { computeGain(essay: number): number; addMark(essay: number): void } {
  const noise = getNoiseVariance(0);
  const covariance = (a: number, b: number): number => space.kernel(a, b) + SELECTION_LEVEL_VARIANCE;
  const marked: { essay: number; factors: number[]; scale: number }[] = [];
  const cachedFactors: number[][] = [];
  const rows = new Map<number, number[]>();
  function getFactors(essay: number): number[] {
    const factors = (cachedFactors[essay] ??= []);
    while (factors.length < marked.length) {
      const earlier = marked[factors.length];
      factors.push((covariance(essay, earlier.essay) - dot(factors, earlier.factors)) / earlier.scale);
    }
    return factors;
  }
  const getPosteriorVariance = (essay: number): number =>
    covariance(essay, essay) - dot(getFactors(essay), getFactors(essay)) + noise;
  return {
    computeGain(essay) {
      const row = rows.get(essay) ?? sample.map((other) => covariance(essay, other));
      rows.set(essay, row);
      const factors = getFactors(essay);
      return (
        mean(sample.map((other, index) => (row[index] - dot(factors, getFactors(other))) ** 2)) /
        getPosteriorVariance(essay)
      );
    },
    addMark(essay) {
      if (marked.length < MAX_CONDITIONED_MARKS)
        marked.push({ essay, scale: Math.sqrt(getPosteriorVariance(essay)), factors: [...getFactors(essay)] });
    },
  };
}

/** `count` evenly spaced ranks that remain after each of `markedRanks` has replaced its nearest. */
function computeTargetRanks(size: number, markedRanks: number[], count: number): number[] {
  const total = markedRanks.length + count;
  const target = Array.from({ length: total }, (_, index) => Math.floor(((index + 0.5) * size) / total));
  for (const rank of markedRanks) {
    target.splice(
      target.reduce(
        (best, candidateRank, index) => (Math.abs(candidateRank - rank) < Math.abs(target[best] - rank) ? index : best),
        0,
      ),
      1,
    );
  }
  return target;
}

/** The ranking that the marks of a criterion are expected to follow. */
function computeExpectedRanking({ candidates, checkPrior }: CriterionPrior): number[] {
  const general = averageRankings(candidates, computeCandidatePosteriors(candidates, [], []));
  if (!checkPrior) return general;
  const weight = CHECK_WEIGHTS[checkPrior.role];
  return general.map((value, essay) => (1 - weight) * value + weight * checkPrior.ranking.values[essay]);
}

/** The selected essays' indices in ascending order, which reveals nothing about their predicted marks. */
export function selectEssaysToMark(task: SuggestTask): number[] {
  const { states } = task;
  const count = Math.min(task.count, states.filter((state) => state !== 'marked').length);
  if (count === 0) return [];
  const space = buildClassSpace(task);
  const criterionPriors = task.criteria.flatMap(
    (criterion) => buildCriterionPrior(space, { ...criterion, allowed: criterion.allowed ?? [0, 1], marks: [] }) ?? [],
  );
  const rankings =
    criterionPriors.length > 0
      ? criterionPriors.map(computeExpectedRanking)
      : [space.computeRanking(space.priors.traits.overall)];
  const isLedByChecks = criterionPriors.some(({ checkPrior }) => checkPrior?.role === 'leading');
  const quality = states.map((_, essay) => mean(rankings.map((ranking) => ranking[essay])));
  const order = [...states.keys()].sort((a, b) => quality[a] - quality[b]);
  const markedRanks = [...order.keys()].filter((rank) => states[order[rank]] === 'marked');

  const stride = Math.ceil(order.length / MAX_SAMPLE_SIZE);
  const posterior = createPosterior(
    space,
    order.filter((_, rank) => rank % stride === 0),
  );
  for (const rank of markedRanks) posterior.addMark(order[rank]);
  const total = markedRanks.length + count;
  const window =
    total > MAX_CONDITIONED_MARKS
      ? 0
      : Math.min(isLedByChecks ? MAX_CHECKED_RANK_WINDOW : MAX_RANK_WINDOW, Math.floor(order.length / total));
  const chosen = new Set<number>();
  const compareOutermostFirst = (a: number, b: number): number =>
    Math.abs(b - order.length / 2) - Math.abs(a - order.length / 2);
  for (const target of computeTargetRanks(order.length, markedRanks, count).sort(compareOutermostFirst)) {
    const getAvailableRanks = (state: SuggestTask['states'][number]): number[] =>
      [...order.keys()].filter((rank) => states[order[rank]] === state && !chosen.has(order[rank]));
    const open = getAvailableRanks('open');
    const ranks = open.length > 0 ? open : getAvailableRanks('last-resort');
    const maxDistance = Math.max(
      window,
      ranks.reduce((minDistance, rank) => Math.min(minDistance, Math.abs(rank - target)), Infinity),
    );
    const candidates = ranks.filter((rank) => Math.abs(rank - target) <= maxDistance).map((rank) => order[rank]);
    const gains = window > 0 ? candidates.map(posterior.computeGain) : [0];
    const essay = candidates[gains.indexOf(Math.max(...gains))];
    chosen.add(essay);
    posterior.addMark(essay);
  }
  return [...chosen].sort((a, b) => a - b);
}
