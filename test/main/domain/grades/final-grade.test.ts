import { expect, test } from 'vitest';
import { computeFinalGrade, gradingPolicySchema } from '../../../../main/domain/grades/final-grade.ts';
import { getAllowedPoints, getLevelIndex, computeTotal } from '../../../../main/domain/rubrics/scale.ts';
import { createCriterion } from '../../../fixtures/workspace.ts';

const computeGrade = (policy, total, adjustment = {}) =>
  computeFinalGrade(gradingPolicySchema.parse(policy), 4, total, {
    daysLate: 0,
    excused: false,
    ...adjustment,
  });

test('three of four is 75% unless the policy has a curve', () => {
  expect(computeGrade({}, 3)).toEqual({ total: 3, percent: 75, exactPercent: 75, letter: 'C' });
  const curve = [
    { share: 0.75, percent: 85 },
    { share: 0.25, percent: 55 },
  ];
  expect([0, 1, 2, 3, 3.5, 4].map((total) => computeGrade({ curve }, total).percent)).toEqual([
    0, 55, 70, 85, 92.5, 100,
  ]);
});

test('lateness and excusal change the grade', () => {
  expect(computeGrade({ latePenalty: 5 }, 4, { daysLate: 3 })).toMatchObject({ total: 4, percent: 85, letter: 'B' });
  expect(computeGrade({ latePenalty: 50 }, 1, { daysLate: 3 }).percent).toBe(0);
  expect(computeGrade({}, 3, { excused: true })).toMatchObject({ percent: null, letter: null });
});

test('a total sums points, applies weights as multipliers or percentages, or is the holistic score', () => {
  const createWeightedCriteria = (...weights) =>
    weights.map((weight, index) => createCriterion(`C${index}`, [1, 2, 3, 4], { weight }));
  expect(computeTotal(createWeightedCriteria(undefined, undefined), [3, 2])).toBe(5);
  expect(computeTotal(createWeightedCriteria(2, undefined), [3, 2])).toBe(8);
  expect(computeTotal(createWeightedCriteria(60, 40), [3, 2])).toBe(65);
  expect(computeTotal(createWeightedCriteria(33, 33, 33), [4, 4, 4])).toBe(100);
  expect(computeTotal(createWeightedCriteria(1, 1), [3, null])).toBeNull();
  expect(computeTotal([createCriterion('A'), createCriterion('B', [1, 2], { holistic: true })], [null, 2])).toBe(2);
});

test('a level that is a range allows its integer points, and counts as one level', () => {
  const ranged = { levels: [{ points: 0 }, { minPoints: 2.5, points: 5 }, { minPoints: 8, points: 10 }] };
  expect(getAllowedPoints(ranged)).toEqual([0, 2.5, 3, 4, 5, 8, 9, 10]);
  expect([0, 3, 5, 6.5, 10].map((score) => getLevelIndex(ranged, score))).toEqual([0, 1, 1, 1.5, 2]);
});
