// Compares two sets of scores, for the window, the report and the command line.
import { computeMeanAbsoluteError, computeWilsonInterval } from '../../../models/math/agreement.ts';
import {
  estimateClassQwk,
  estimateClassAgreementRate,
  type IntervalEstimate,
} from '../../../models/math/class-agreement.ts';
import { createRandom } from '../../../models/math/random.ts';
import { mean } from '../../../models/math/statistics.ts';
import {
  getMatcher,
  listMetrics,
  type LevelScale,
  type MetricDefinition,
  type MetricFunction,
  type MetricKey,
  type ScorePair,
} from './metrics.ts';

export type { LevelScale, ScorePair };

export interface AgreementMetric {
  key: MetricKey;
  name: string;
  /** Null if the metric is undefined for these scores. */
  value: number | null;
  interval: [number, number] | null;
  count: number;
  /** The conventional threshold as display text. `isMet` says whether `value` satisfies it. */
  limit: string | null;
  isMet: boolean | null;
}

export interface Comparison {
  name: string;
  count: number;
  unit: NonNullable<LevelScale['unit']>;
  /** The number of essays with equal scores, and the number at most one `unit` apart. */
  exact: number;
  adjacent: number;
  /** Estimates for the essays that only the model has scored. */
  expectedExact: IntervalEstimate;
  expectedQwk: IntervalEstimate | null;
  /** In points. `bias` is positive if the model is the more lenient. */
  meanError: number;
  bias: IntervalEstimate;
  metrics: AgreementMetric[];
  levels: string[];
  /** The confusion matrix: pair ids, indexed by [human level][model level]. */
  grid: number[][][];
}

const RESAMPLE_COUNT = 200;
const MAX_RESAMPLE_SIZE = 1000;
const MIN_BOOTSTRAP_PAIRS = 5;

/**
 * The 90% percentile bootstrap interval of a metric whose estimate is `value`. Above `MAX_RESAMPLE_SIZE` pairs, smaller
 * resamples are drawn and the interval is rescaled.
 */
function computeBootstrapInterval(
  pairs: ScorePair[],
  computeMetric: MetricFunction,
  value: number,
): [number, number] | null {
  if (pairs.length < MIN_BOOTSTRAP_PAIRS) return null;
  const random = createRandom(1);
  const sampleSize = Math.min(pairs.length, MAX_RESAMPLE_SIZE);
  const resamplePairs = (): ScorePair[] =>
    Array.from({ length: sampleSize }, () => pairs[Math.floor(random() * pairs.length)]);
  const values = Array.from({ length: RESAMPLE_COUNT }, () => computeMetric(resamplePairs()))
    .filter((statistic) => statistic !== null)
    .sort((a, b) => a - b);
  if (values.length < RESAMPLE_COUNT / 2) return null;
  const getQuantile = (probability: number): number =>
    value + (values[Math.floor(probability * values.length)] - value) * Math.sqrt(sampleSize / pairs.length);
  return [getQuantile(0.05), getQuantile(0.95)];
}

function buildMetric({ key, name, pairs, compute, isProportion, limit }: MetricDefinition): AgreementMetric {
  const value = compute(pairs);
  const metric = { key, name, value, count: pairs.length, limit: limit?.text ?? null };
  if (value === null) return { ...metric, interval: null, isMet: null };
  return {
    ...metric,
    // The bootstrap interval of a proportion of 0 or 1 has zero width, so proportions use Wilson's.
    interval: isProportion
      ? computeWilsonInterval(value * pairs.length, pairs.length)
      : computeBootstrapInterval(pairs, compute, value),
    isMet: limit?.isMet(Number(value.toFixed(2))) ?? null,
  };
}

/** `unmarkedScores` are the model's scores for the essays that no human has marked. */
export function compareScores(
  name: string,
  pairs: ScorePair[],
  scale: LevelScale,
  unmarkedScores: number[] = [],
): Comparison {
  const { levels, getLevelIndex } = scale;
  const [human, model] = [pairs.map((pair) => pair.human), pairs.map((pair) => pair.model)];
  const { isExact, isAdjacent } = getMatcher(scale);
  const exact = pairs.filter((pair) => isExact(pair.human, pair.model)).length;
  const grid = levels.map(() => levels.map((): number[] => []));
  for (const pair of pairs)
    grid[Math.round(getLevelIndex(pair.human))][Math.round(getLevelIndex(pair.model))].push(pair.id);
  const computeBias: MetricFunction = (sample) =>
    (scale.isReversed ? -1 : 1) * mean(sample.map((pair) => pair.model - pair.human));
  const bias = computeBias(pairs)!;
  return {
    name,
    count: pairs.length,
    unit: scale.unit ?? 'level',
    exact,
    adjacent: pairs.filter((pair) => isAdjacent(pair.human, pair.model)).length,
    expectedExact: estimateClassAgreementRate(exact, pairs.length, unmarkedScores.length),
    expectedQwk: estimateClassQwk(human, model, unmarkedScores),
    meanError: computeMeanAbsoluteError(human, model),
    bias: { value: bias, interval: computeBootstrapInterval(pairs, computeBias, bias) ?? [-Infinity, Infinity] },
    metrics: listMetrics(pairs, scale).map(buildMetric),
    levels,
    grid,
  };
}

/** Divides the integer scores from `min` to `max` into at most `maxBandCount` bands of equal width. */
export function createBandScale(min: number, max: number, maxBandCount: number): LevelScale {
  const lowestScore = Math.floor(min);
  const bandWidth = Math.ceil((Math.ceil(max) - lowestScore + 1) / maxBandCount);
  const levels = Array.from({ length: Math.floor((Math.ceil(max) - lowestScore) / bandWidth) + 1 }, (_, bandIndex) => {
    const [low, high] = [
      lowestScore + bandIndex * bandWidth,
      Math.min(Math.ceil(max), lowestScore + (bandIndex + 1) * bandWidth - 1),
    ];
    return low === high ? `${low}` : `${low}–${high}`;
  });
  return {
    levels,
    unit: bandWidth > 1 ? 'band' : 'level',
    getLevelIndex: (score) =>
      Math.max(0, Math.min(levels.length - 1, Math.floor((Math.round(score) - lowestScore) / bandWidth))),
  };
}
