// Statistics of one criterion's marks. `allowed` is the scale's points, ascending.
import { median, variance } from './statistics.ts';

/** In steps: a power law through ASAP's standard deviations, 0.8 on a four-point scale and 4.7 on a sixty-point one. */
const STD_DEV_POWER_LAW = { coefficient: 0.4, exponent: 0.6 };

/** The usual cut-off for a robust z-score. */
const MIN_OUTLIER_Z = 3.5;
/** An outlier is at least this far from every inlier. On a coarser scale, any mark is plausible and a slip does little harm. */
const MIN_OUTLIER_GAP = { steps: 4, scaleFraction: 0.25 };
const MIN_INLIER_COUNT = 4;
/** More extreme marks than this are a second mode of the teacher's marking. */
const MAX_OUTLIER_FRACTION = 0.2;

export const getStepSize = (allowed: number[]): number => (allowed.at(-1)! - allowed[0]) / (allowed.length - 1);

/** The typical standard deviation of a class's marks on the scale. */
export function getPriorStdDev(allowed: number[]): number {
  return STD_DEV_POWER_LAW.coefficient * getStepSize(allowed) * (allowed.length - 1) ** STD_DEV_POWER_LAW.exponent;
}

/** The indices of the few `marks` that lie far from all the others, as a typing error does. */
export function findOutliers(allowed: number[], marks: (number | undefined)[]): number[] {
  const indices = [...marks.keys()].filter((index) => marks[index] !== undefined);
  if (indices.length <= MIN_INLIER_COUNT) return [];
  const centre = median(indices.map((index) => marks[index]!));
  const getDistance = (index: number): number => Math.abs(marks[index]! - centre);
  indices.sort((a, b) => getDistance(b) - getDistance(a));
  const minGap = Math.max(
    MIN_OUTLIER_GAP.steps * getStepSize(allowed),
    MIN_OUTLIER_GAP.scaleFraction * (allowed.at(-1)! - allowed[0]),
  );
  const minDistance = MIN_OUTLIER_Z * getPriorStdDev(allowed);

  // The largest group is tested first, so that two outliers cannot mask each other.
  for (let count = Math.floor(MAX_OUTLIER_FRACTION * indices.length); count > 0; count--) {
    const nearestDistance = getDistance(indices[count - 1]);
    if (nearestDistance < minDistance || nearestDistance === getDistance(indices[count])) continue;
    const inliers = indices.slice(count).map((index) => marks[index]!);
    const [low, high] = [Math.min(...inliers), Math.max(...inliers)];
    const candidates = indices.slice(0, count);
    if (
      nearestDistance >= MIN_OUTLIER_Z * Math.sqrt(variance(inliers)) &&
      candidates.every((index) => Math.max(low - marks[index]!, marks[index]! - high) >= minGap)
    )
      return candidates;
  }
  return [];
}
