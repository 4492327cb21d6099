import { expect, test } from 'vitest';
import { describeTrainingResult } from '../../../main/domain/training/result.ts';
import { computeQwk } from '../../../models/math/agreement.ts';
import { createRandom, sampleNormal } from '../../../models/math/random.ts';
import { computeStudentTail, runPairedPermutationTest } from '../../../models/math/significance.ts';
import { mean } from '../../../models/math/statistics.ts';

test.each([
  [12.706, 1, 0.025],
  [2.92, 2, 0.05],
  [3.25, 9, 0.005],
  [-2.042, 30, 0.975],
])('Student’s tail at t = %f with %i degrees of freedom is the tabulated %f', (t, degreesOfFreedom, expected) => {
  expect(computeStudentTail(t, degreesOfFreedom)).toBeCloseTo(expected, 4);
});

test('a gain on one essay of five has a p-value of 1/2, and a gain on all five 1/32', () => {
  const baseline = [0, 0, 0, 0, 0];
  expect(runPairedPermutationTest(baseline, [[9, 0, 0, 0, 0]], 0, mean)).toBe(1 / 2);
  expect(runPairedPermutationTest(baseline, [[1, 1, 1, 1, 1]], 0, mean)).toBe(1 / 32);
});

/** How often the better of two new models, with errors of `newStdDev`, replaces one with errors of 1. */
function measureReplacementRate(heldOut, newStdDev, runCount) {
  const random = createRandom(heldOut);
  const replacements = Array.from({ length: runCount }, () => {
    const marks = Array.from({ length: heldOut }, () => Math.round(1.2 * sampleNormal(random)));
    const [baseline, ...candidates] = [1, newStdDev, newStdDev].map((stdDev) =>
      marks.map((mark) => Math.round(mark + stdDev * sampleNormal(random))),
    );
    const computeMetric = (scores) => computeQwk(marks, scores) ?? 0;
    const chosenIndex = Number(computeMetric(candidates[1]) > computeMetric(candidates[0]));
    const outcome = {
      before: computeMetric(baseline),
      after: computeMetric(candidates[chosenIndex]),
      pValue: runPairedPermutationTest(baseline, candidates, chosenIndex, computeMetric),
    };
    return Number(
      describeTrainingResult({ device: '', learnedFrom: 3 * heldOut, heldOut, ...outcome }, false).replaced,
    );
  });
  return mean(replacements);
}

test('an equally good model replaces the current one at most one time in twenty, and a better one usually does', () => {
  expect(measureReplacementRate(5, 1, 500)).toBeLessThanOrEqual(0.05);
  expect(measureReplacementRate(9, 1, 300)).toBeLessThanOrEqual(0.05);
  expect(measureReplacementRate(25, 0.4, 20)).toBeGreaterThan(0.8);
});
