import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  applyCalibration,
  computeAuc,
  computeCalibrationError,
  fitCalibration,
} from '../../../models/math/calibration.ts';
import { createRandom, sampleNormal } from '../../../models/math/random.ts';

test('the fit recovers the calibration that generated the labels', () => {
  const random = createRandom(1);
  const logOdds = Array.from({ length: 3000 }, () => 3 * sampleNormal(random));
  const labels = logOdds.map((value) => random() < applyCalibration({ slope: 0.5, intercept: -1 }, value));
  const { slope, intercept } = fitCalibration(logOdds, labels);
  expect(slope).toBeCloseTo(0.5, 1);
  expect(Math.abs(intercept + 1)).toBeLessThan(0.15);
});

test('equal labels give a finite calibration that preserves the order', () => {
  const { slope, intercept } = fitCalibration([2, 5, 9], [true, true, true]);
  expect(slope).toBeGreaterThan(0);
  expect(Math.abs(slope) + Math.abs(intercept)).toBeLessThan(3);
});

test('AUC counts ordered pairs, and ties as half', () => {
  expect(computeAuc([0.1, 0.4, 0.4, 0.8], [false, false, true, true])).toBe(3.5 / 4);
  expect(computeAuc([0.1, 0.4], [true, true])).toBeUndefined();
});

test('negating the scores complements the AUC', async () => {
  const rows = fc.array(fc.tuple(fc.integer({ min: 0, max: 5 }), fc.boolean()), { maxLength: 30 });
  const property = fc.property(rows, (pairs) => {
    const scores = [0, 1, ...pairs.map(([score]) => score)];
    const labels = [true, false, ...pairs.map(([, label]) => label)];
    expect(
      computeAuc(scores, labels) +
        computeAuc(
          scores.map((score) => -score),
          labels,
        ),
    ).toBeCloseTo(1, 9);
  });
  await fc.assert(property, { seed: 1 });
});

test('calibration error sums the bins’ gaps without cancelling them', () => {
  expect(computeCalibrationError([0.25, 0.25, 1, 1], [true, false, true, false])).toBeCloseTo((0.5 + 1) / 4, 9);
});
