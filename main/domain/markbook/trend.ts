import { covariance, variance } from '../../../models/math/statistics.ts';

export interface Trend {
  /** Percentages, by assignment. Null where there is none. */
  values: (number | null)[];
  /** The rise of the least-squares line from the first value to the last, in percentage points. It takes two values. */
  change: number | null;
}

const roundToTenths = (value: number): number => Math.round(value * 10) / 10 + 0;

export function computeTrend(values: (number | null)[]): Trend {
  const indexes = [...values.keys()].filter((index) => values[index] !== null);
  const known = indexes.map((index) => values[index]!);
  const computeChange = (): number => (covariance(indexes, known) / variance(indexes)) * (indexes.at(-1)! - indexes[0]);
  return {
    values,
    change: known.length > 1 ? roundToTenths(computeChange()) : null,
  };
}
