import { sum } from '../math/statistics.ts';

/** Adjusts `parts` so that they sum to `total`: each in proportion to its magnitude, or equally if all are zero. */
export function apportion(total: number, parts: number[]): number[] {
  const [remainder, magnitude] = [total - sum(parts), sum(parts.map(Math.abs))];
  return parts.map((part) => part + remainder * (magnitude > 1e-9 ? Math.abs(part) / magnitude : 1 / parts.length));
}
