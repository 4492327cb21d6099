import { createRandom } from './random.ts';
import { computeSampleStdDev, mean } from './statistics.ts';

/** P(T > `t`) for Student's distribution with an integer `degreesOfFreedom` (Abramowitz and Stegun 26.7.3 and 26.7.4). */
export function computeStudentTail(t: number, degreesOfFreedom: number): number {
  const angle = Math.atan(t / Math.sqrt(degreesOfFreedom));
  const parity = degreesOfFreedom % 2;
  let series = 0;
  let term = Math.cos(angle) ** parity;
  for (let power = parity; power <= degreesOfFreedom - 2; power += 2) {
    series += term;
    term *= (Math.cos(angle) ** 2 * (power + 1)) / (power + 2);
  }
  const centralProbability = parity ? (2 / Math.PI) * (angle + Math.sin(angle) * series) : Math.sin(angle) * series;
  return (1 - centralProbability) / 2;
}

/** Keeps a t statistic finite where the data have no variance but rounding error. */
const MIN_STANDARD_ERROR = 1e-6;

/** The one-sided p-value that `estimate` is above zero. */
export function computePValue(estimate: number, standardError: number, degreesOfFreedom: number): number {
  return computeStudentTail(estimate / Math.max(standardError, MIN_STANDARD_ERROR), degreesOfFreedom);
}

/** The one-sided p-value that the mean of `differences` is above zero. */
export function runPairedTTest(differences: number[]): number {
  const count = differences.length;
  return computePValue(mean(differences), computeSampleStdDev(differences) / Math.sqrt(count), count - 1);
}

const MAX_PERMUTATION_COUNT = 2048;

/**
 * The one-sided p-value that `candidates[chosenIndex]` has a higher `computeMetric` than `baseline`. Each array has one
 * item for each essay, and a permutation swaps the two models' items on a subset of the essays. The null distribution
 * is that of the best candidate's gain, so the choice among them may use the same essays (Westfall and Young 1993).
 */
export function runPairedPermutationTest<Item>(
  baseline: Item[],
  candidates: Item[][],
  chosenIndex: number,
  computeMetric: (items: Item[]) => number,
): number {
  const computeGain = (candidate: Item[], isSwapped: boolean[]): number =>
    computeMetric(candidate.map((item, index) => (isSwapped[index] ? baseline[index] : item))) -
    computeMetric(baseline.map((item, index) => (isSwapped[index] ? candidate[index] : item)));
  const observedGain = computeGain(candidates[chosenIndex], []);
  const isExhaustive = 2 ** baseline.length <= MAX_PERMUTATION_COUNT;
  const permutationCount = isExhaustive ? 2 ** baseline.length : MAX_PERMUTATION_COUNT;
  const random = createRandom(1);
  // Permutation 0 is the identity, which always counts.
  let extremeCount = 1;
  for (let permutation = 1; permutation < permutationCount; permutation++) {
    const isSwapped = baseline.map((_, index) => (isExhaustive ? ((permutation >> index) & 1) === 1 : random() < 0.5));
    if (candidates.some((candidate) => computeGain(candidate, isSwapped) >= observedGain - 1e-9)) extremeCount++;
  }
  return extremeCount / permutationCount;
}
