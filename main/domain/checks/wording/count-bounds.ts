// Turns the counts that a row's levels state into the bounds that each level requires.
import type { Bounds } from './row.ts';

export interface LevelCount {
  /** Undefined if the level states no number. */
  stated?: Bounds;
  /** The level's wording has no condition but the count. */
  isPlain: boolean;
}

/** An interval of the count times its sign, on which higher is always better. An undefined end is open. */
interface Interval {
  floor?: number;
  ceiling?: number;
}

const orientBounds = ({ min, max }: Bounds, isFewerBetter: boolean): Interval =>
  isFewerBetter
    ? { floor: max === undefined ? undefined : -max, ceiling: min ? -min : undefined }
    : { floor: min || undefined, ceiling: max };

const restoreBounds = ({ floor, ceiling }: Interval, isFewerBetter: boolean): Bounds =>
  isFewerBetter
    ? {
        min: ceiling === undefined ? undefined : Math.abs(ceiling),
        max: floor === undefined ? undefined : Math.abs(floor),
      }
    : { min: floor, max: ceiling };

const isAscending = (values: (number | undefined)[]): boolean =>
  values
    .filter((value) => value !== undefined)
    .every((value, index, known) => index === 0 || value >= known[index - 1]);

/** A level without a floor starts above the ceiling of the level below in a pure count, and else at that level's floor. */
function computeFloors(intervals: (Interval | undefined)[], isPure: boolean): (number | undefined)[] {
  const floors: (number | undefined)[] = [undefined];
  for (const [index, interval] of intervals.slice(1).entries()) {
    const ceilingBelow = intervals[index]?.ceiling;
    const followsCeiling = isPure && ceilingBelow !== undefined && (interval?.ceiling ?? -Infinity) > ceilingBelow;
    // An upper limit alone, as in "fewer than three", is met by any lower count.
    const inherited = interval?.ceiling === undefined ? floors[index] : undefined;
    floors.push(interval?.floor ?? (followsCeiling ? ceilingBelow + 1 : inherited));
  }
  return floors;
}

/** Undefined if the stated counts do not improve from each level to the next. */
function computeMonotonicBounds(levels: LevelCount[], isFewerBetter: boolean): Bounds[] | undefined {
  const intervals = levels.map(({ stated }) => stated && orientBounds(stated, isFewerBetter));
  if (!isAscending(intervals.map((interval) => interval?.floor ?? interval?.ceiling))) return undefined;
  const isPure = levels.every(({ isPlain }) => isPlain);
  const floors = computeFloors(intervals, isPure);
  return levels.map(({ stated, isPlain }, index) => {
    const floor = floors[index];
    const nextFloor = floors.slice(index + 1).find((each) => each !== undefined && each > (floor ?? -Infinity));
    const isDirectlyBelow = index === 0 && floors[1] !== undefined;
    if (isPure && nextFloor !== undefined && (stated || isDirectlyBelow)) {
      return restoreBounds({ floor, ceiling: nextFloor - 1 }, isFewerBetter);
    }
    const isAbsence = !isFewerBetter && isPlain && stated?.max === 0 && (floors[index + 1] ?? 0) <= 1;
    return isAbsence ? { max: 0 } : restoreBounds({ floor }, isFewerBetter);
  });
}

/**
 * `levels` runs from worst to best. A pure count leaves exactly one level for each value if every level states a number.
 * If any level has another condition, a level requires only its own minimum, or its maximum if `isFewerBetter`.
 */
export function computeCountBounds(levels: LevelCount[], isFewerBetter: boolean): Bounds[] | undefined {
  const bounds = computeMonotonicBounds(levels, isFewerBetter);
  if (bounds || !levels.every(({ isPlain }) => isPlain)) return bounds;
  // The levels of a pure count do not depend on which end is best, and a scale's wording may not tell.
  return computeMonotonicBounds(levels.toReversed(), isFewerBetter)?.reverse();
}

/** For a target range that can be missed on either side. Each level admits its own counts and every better level's. */
export function computeRangeBounds(levels: LevelCount[]): Bounds[] {
  const target = levels.at(-1)!.stated!;
  return levels.map(({ stated }, index) => {
    if (index === levels.length - 1) return target;
    if (index === 0 || !stated?.min || stated.max === undefined) return {};
    return { min: Math.min(stated.min, target.min!), max: stated.max > target.max! ? stated.max : undefined };
  });
}
