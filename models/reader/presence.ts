// Whether an essay has any span of a type. This sums over all tag paths, so it counts passages too uncertain to highlight.
import { clamp, sum } from '../math/statistics.ts';
import { getBeginTag, getInsideTag, runForwardBackward, TAG_COUNT, type Lattice } from './crf.ts';
import type { HeadOutputs } from './heads.ts';
import { SPAN_TYPES } from './reading.ts';

/** Keeps log odds finite, within about ±9. */
const MIN_PROBABILITY = 1e-4;

/** The total probability of the tag paths without `type`: the forward pass again, with its two tags excluded. */
function computeAbsenceProbability({ length, forward, step }: Lattice, type: number): number {
  const excludeType = (masses: Float64Array): Float64Array => masses.fill(0, getBeginTag(type), getInsideTag(type) + 1);
  let previous = excludeType(forward.slice(0, TAG_COUNT));
  let current: Float64Array = new Float64Array(TAG_COUNT);
  for (let clause = 1; clause < length; clause++) {
    for (let to = 0; to < TAG_COUNT; to++) {
      let mass = 0;
      for (let from = 0; from < TAG_COUNT; from++) mass += previous[from] * step(clause, from, to);
      current[to] = mass;
    }
    [previous, current] = [excludeType(current), previous];
  }
  return sum(previous);
}

/** Uncalibrated, in the order of SPAN_TYPES. */
export function computePresenceLogOdds({ tags, transitions }: Pick<HeadOutputs, 'tags' | 'transitions'>): number[] {
  const lattice = runForwardBackward(tags, transitions);
  return SPAN_TYPES.map((_, type) => {
    const absence = clamp(computeAbsenceProbability(lattice, type), MIN_PROBABILITY, 1 - MIN_PROBABILITY);
    return Math.log((1 - absence) / absence);
  });
}
