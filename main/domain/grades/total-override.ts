// "My total": the teacher's own total, which belongs to one version of an essay and one scale.
import type { Bounds } from '../rubrics/scale.ts';

export interface TotalOverride {
  /** The version that it was set on. */
  versionId: number;
  total: number;
  /** The rubric's maximum when it was set. */
  maxTotal: number;
  /** No criterion's best end has changed since it was set. */
  hasSameDirection: boolean;
}

/** An override that is stored but does not count. */
export interface InactiveOverride extends Pick<TotalOverride, 'total' | 'maxTotal'> {
  reason: 'other-version' | 'other-scale' | 'out-of-bounds';
}

export interface OverrideState {
  totalOverride: number | null;
  inactiveOverride: InactiveOverride | null;
}

/** Returns an error message if `total` is outside `bounds`. Zero is valid on any scale. */
export function validateTotalOverride(total: number, bounds: Bounds, allowsExtraCredit: boolean): string | undefined {
  const min = Math.min(0, bounds.min);
  if (total < min) return `“My total” cannot be ${total}: the lowest is ${min}.`;
  if (total > bounds.max && !allowsExtraCredit)
    return `“My total” is out of ${bounds.max}, so it cannot be ${total}. To go higher, allow extra credit under Export.`;
  return undefined;
}

export function resolveTotalOverride(
  override: TotalOverride | undefined,
  versionId: number,
  bounds: Bounds,
  allowsExtraCredit: boolean,
): OverrideState {
  if (!override) return { totalOverride: null, inactiveOverride: null };
  const { total, maxTotal } = override;
  const deactivate = (reason: InactiveOverride['reason']): OverrideState => ({
    totalOverride: null,
    inactiveOverride: { total, maxTotal, reason },
  });
  if (override.versionId !== versionId) return deactivate('other-version');
  if (maxTotal !== bounds.max || !override.hasSameDirection) return deactivate('other-scale');
  if (validateTotalOverride(total, bounds, allowsExtraCredit)) return deactivate('out-of-bounds');
  return { totalOverride: total, inactiveOverride: null };
}

/** The teacher rejected this version's rubric total, so it must not take the place of an override that has lapsed. */
export function hasSuspendedOverride({ inactiveOverride }: OverrideState): boolean {
  return inactiveOverride !== null && inactiveOverride.reason !== 'other-version';
}
