// Defines each agreement figure once, for the window, the report and the JSON output.
import {
  computeKappa,
  computeMeanAbsoluteError,
  computePearson,
  computePrmse,
  computeQwk,
  computeSmd,
} from '../../../models/math/agreement.ts';
import { mean } from '../../../models/math/statistics.ts';

export interface ScorePair {
  /** An essay's id, or a sheet's row number. */
  id: number;
  human: number;
  model: number;
  /** The score of each other human who marked the essay. */
  colleagues?: number[];
}

export interface ScoreMatcher {
  isExact(human: number, other: number): boolean;
  isAdjacent(human: number, other: number): boolean;
  /** The category of a score, for Cohen's kappa. */
  getCategory(score: number): number;
}

/** `levels` labels the confusion matrix in ascending order. `getLevelIndex` may be fractional between two levels. */
export interface LevelScale {
  levels: string[];
  getLevelIndex(score: number): number;
  /** The lowest score is the best. */
  isReversed?: boolean;
  /** What exact and adjacent agreement count in. The default is 'level'. */
  unit?: 'level' | 'point' | 'band';
  /** The default matches scores by `getLevelIndex`. */
  matcher?: ScoreMatcher;
}

export type MetricKey =
  | 'qwk'
  | 'kappa'
  | 'exact'
  | 'adjacent'
  | 'pearson'
  | 'smd'
  | 'meanError'
  | 'humanQwk'
  | 'humanExact'
  | 'humanAdjacent'
  | 'degradation'
  | 'prmse';

export type MetricFunction = (pairs: ScorePair[]) => number | null;

export interface MetricDefinition {
  key: MetricKey;
  name: string;
  /** The essays that the figure is measured on. */
  pairs: ScorePair[];
  compute: MetricFunction;
  isProportion?: boolean;
  /** The conventional threshold. */
  limit?: { text: string; isMet(value: number): boolean };
}

type ScoreMetric = (human: number[], other: number[]) => number | null;

export function getMatcher({ getLevelIndex, matcher }: LevelScale): ScoreMatcher {
  const getDistance = (a: number, b: number): number => Math.abs(getLevelIndex(a) - getLevelIndex(b));
  return (
    matcher ?? {
      isExact: (human, other) => getDistance(human, other) < 0.5 - 1e-9,
      isAdjacent: (human, other) => getDistance(human, other) <= 1 + 1e-9,
      getCategory: (score) => Math.round(getLevelIndex(score)),
    }
  );
}

const againstModel =
  (computeMetric: ScoreMetric): MetricFunction =>
  (pairs) =>
    computeMetric(
      pairs.map(({ human }) => human),
      pairs.map(({ model }) => model),
    );

/** Pools the human's comparisons with every colleague. */
const againstColleagues =
  (computeMetric: ScoreMetric): MetricFunction =>
  (pairs) =>
    computeMetric(
      pairs.flatMap(({ human, colleagues = [] }) => colleagues.map(() => human)),
      pairs.flatMap(({ colleagues = [] }) => colleagues),
    );

const createRateMetric =
  (isMatch: (human: number, other: number) => boolean): ScoreMetric =>
  (human, other) =>
    mean(human.map((score, index) => Number(isMatch(score, other[index]))));

const createMinimumLimit = (minimum: number): MetricDefinition['limit'] => ({
  text: `at least ${minimum.toFixed(2)}`,
  isMet: (value) => value >= minimum,
});

const computeDegradation: MetricFunction = (pairs) => {
  const humanQwk = againstColleagues(computeQwk)(pairs);
  const modelQwk = againstModel(computeQwk)(pairs.flatMap((pair) => pair.colleagues!.map(() => pair)));
  return humanQwk === null || modelQwk === null ? null : humanQwk - modelQwk;
};

const computePairsPrmse: MetricFunction = (pairs) =>
  computePrmse(
    pairs.map(({ human, colleagues = [] }) => [human, ...colleagues]),
    pairs.map(({ model }) => model),
  );

/** The figures that apply to `pairs`, in display order. */
export function listMetrics(pairs: ScorePair[], scale: LevelScale): MetricDefinition[] {
  const { isExact, isAdjacent, getCategory } = getMatcher(scale);
  const [computeExactRate, computeAdjacentRate] = [isExact, isAdjacent].map(createRateMetric);
  const exactName = scale.unit === 'band' ? 'Same band' : 'Exact agreement';
  const adjacentName = `Within one ${scale.unit ?? 'level'}`;
  const modelMetrics: Omit<MetricDefinition, 'pairs'>[] = [
    { key: 'qwk', name: 'QWK', compute: againstModel(computeQwk), limit: createMinimumLimit(0.7) },
    {
      key: 'kappa',
      name: 'Kappa',
      compute: againstModel((human, model) => computeKappa(human.map(getCategory), model.map(getCategory))),
    },
    { key: 'exact', name: exactName, compute: againstModel(computeExactRate), isProportion: true },
    { key: 'adjacent', name: adjacentName, compute: againstModel(computeAdjacentRate), isProportion: true },
    { key: 'pearson', name: 'Correlation', compute: againstModel(computePearson), limit: createMinimumLimit(0.7) },
    {
      key: 'smd',
      name: 'Standardised mean difference',
      compute: againstModel(computeSmd),
      limit: { text: 'within ±0.15', isMet: (value) => Math.abs(value) <= 0.15 },
    },
    { key: 'meanError', name: 'Mean error, in points', compute: againstModel(computeMeanAbsoluteError) },
  ];
  const humanMetrics: Omit<MetricDefinition, 'pairs'>[] = [
    {
      key: 'humanQwk',
      name: 'QWK between the humans',
      compute: againstColleagues(computeQwk),
      limit: createMinimumLimit(0.7),
    },
    {
      key: 'humanExact',
      name: `${exactName} between the humans`,
      compute: againstColleagues(computeExactRate),
      isProportion: true,
      limit: createMinimumLimit(0.5),
    },
    {
      key: 'humanAdjacent',
      name: `${adjacentName} between the humans`,
      compute: againstColleagues(computeAdjacentRate),
      isProportion: true,
      limit: createMinimumLimit(0.95),
    },
    {
      key: 'degradation',
      name: 'Drop in QWK from the humans’',
      compute: computeDegradation,
      limit: { text: 'at most 0.10', isMet: (value) => value <= 0.1 },
    },
  ];
  const metrics = modelMetrics.map((metric) => ({ ...metric, pairs }));
  const doubleMarkedPairs = pairs.filter(({ colleagues }) => colleagues?.length);
  if (doubleMarkedPairs.length === 0) return metrics;
  return [
    ...metrics,
    ...humanMetrics.map((metric) => ({ ...metric, pairs: doubleMarkedPairs })),
    { key: 'prmse', name: 'PRMSE', compute: computePairsPrmse, pairs },
  ];
}
