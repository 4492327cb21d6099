import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  computePearson,
  computePrmse,
  computeQwk,
  computeWilsonInterval,
  computeSmd,
  computeAgreementRate,
} from '../../../models/math/agreement.ts';
import { computeSpanF1 } from '../../../models/reader/span-f1.ts';

test('QWK, SMD and PRMSE give RSMTool’s known values', () => {
  expect(computeQwk([8, 4, 6, 3], [9, 4, 5, 12])).toBeCloseTo(-0.0921052631578947, 12);
  expect(computeSmd([8, 4, 6, 3], [9, 4, 5, 12])).toBeCloseTo(1.014722137803819, 12);
  expect(computePrmse([[2], [3], [5]], [1, 2, 5], 0.5)).toBeCloseTo(0.9090909090909091, 12);
});

test('PRMSE takes the raters’ error from the essays that two of them scored', () => {
  // Error variance 1/2; true variance (13.8 - 2 × 1/2) / (5 - 9/5); true error (2 - 3 × 1/2) / 5.
  expect(computePrmse([[1, 2], [3, 4], [6]], [2, 3, 5])).toBeCloseTo(1 - 0.1 / ((13.8 - 1) / 3.2), 12);
});

test('an undefined metric is null', () => {
  expect([
    computeQwk([3, 3], [3, 3]),
    computePearson([1, 2], [3, 3]),
    computeSmd([3], [4]),
    computePrmse([[1], [2]], [1, 2]),
    computeQwk([], []),
  ]).toEqual(Array(5).fill(null));
});

test('QWK equals the kappa of the table of counts with squared weights', async () => {
  const level = fc.integer({ min: 0, max: 6 });
  await fc.assert(
    fc.property(fc.array(fc.tuple(level, level), { minLength: 2, maxLength: 40 }), (pairs) => {
      const [human, model] = [pairs.map(([h]) => h), pairs.map(([, m]) => m)];
      const observed = pairs.reduce((total, [h, m]) => total + (h - m) ** 2, 0);
      const byChance = human.flatMap((h) => model.map((m) => (h - m) ** 2)).reduce((a, b) => a + b) / pairs.length;
      fc.pre(byChance > 0);
      expect(computeQwk(human, model)).toBeCloseTo(1 - observed / byChance, 9);
    }),
    { seed: 1 },
  );
});

test('exact and adjacent agreement count zeros as scores', () => {
  expect([0, 1].map((tolerance) => computeAgreementRate([0, 0, 2, 3], [0, 1, 0, 3], tolerance))).toEqual([0.5, 0.75]);
});

test('nine matches in ten leave a wide interval', () => {
  expect(computeWilsonInterval(9, 10).map((end) => end.toFixed(2))).toEqual(['0.65', '0.98']);
});

test('spans match on half the words of each, in one kind, once', () => {
  const text = 'a b c d e f g h';
  const createSpan = (first, last, type = 'Claim') => ({ start: 2 * first, end: 2 * last + 1, type });
  const computeClaimF1 = (predicted, overlap?) =>
    computeSpanF1([{ text, truth: [createSpan(0, 3)], predicted }], overlap).byType.Claim;
  expect(computeClaimF1([createSpan(2, 5)])).toBe(1);
  expect(computeClaimF1([createSpan(2, 5)], 0.9)).toBe(0);
  expect(computeClaimF1([createSpan(2, 6)])).toBe(0);
  expect(computeClaimF1([createSpan(0, 3, 'Lead')])).toBe(0);
  expect(computeClaimF1([createSpan(0, 1), createSpan(2, 3)])).toBeCloseTo(2 / 3);
});
