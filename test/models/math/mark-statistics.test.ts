import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findOutliers } from '../../../models/math/mark-statistics.ts';
import { createRandom, sampleNormal } from '../../../models/math/random.ts';
import { clamp } from '../../../models/math/statistics.ts';

const createScale = (max) => Array.from({ length: max + 1 }, (_, index) => index);
const PERCENT = createScale(100);

test.each([
  ['a dropped digit', PERCENT, [65, 70, 72, 8, 78, 85, 88, 90, 95, undefined, 82], [8]],
  ['two dropped digits', PERCENT, [65, 7, 72, 8, 78, 85, 88, 90, 95, 82], [7, 8]],
  ['an added digit', PERCENT, [5, 8, 90, 12, 10, 7], [90]],
  ['a slip on twenty points', createScale(20), [15, 12, 18, 1, 14, 16], [1]],
  ['a low mark in a varied class', PERCENT, [20, 45, 55, 60, 70, 80, 90, 100], []],
  ['the far end of a four-point scale', [1, 2, 3, 4], [4, 4, 4, 4, 4, 4, 1], []],
  ['a second mode', PERCENT, [0, 0, 0, 0, 80, 85, 90, 95, 88, 82], []],
  ['too few marks', PERCENT, [80, 85, 8, 82], []],
])('%s', (_, allowed, marks, expected) => {
  expect(findOutliers(allowed, marks).map((index) => marks[index])).toEqual(expected);
});

test('fewer than 1 in 100 classes of normally distributed marks have an outlier', () => {
  const random = createRandom(1);
  const classes = Array.from({ length: 1000 }, () =>
    Array.from({ length: 10 }, () => clamp(Math.round(75 + 12 * sampleNormal(random)), 0, 100)),
  );
  expect(classes.filter((marks) => findOutliers(PERCENT, marks).length > 0).length).toBeLessThan(10);
});

test('the outliers do not depend on the order of the marks', async () => {
  const mark = fc.oneof({ arbitrary: fc.integer({ min: 70, max: 90 }), weight: 8 }, fc.integer({ min: 0, max: 100 }));
  const listOutliers = (marks) =>
    findOutliers(PERCENT, marks)
      .map((index) => marks[index])
      .sort();
  const property = fc.property(fc.array(mark, { maxLength: 25, size: 'max' }), (marks) => {
    expect(listOutliers(marks.toReversed())).toEqual(listOutliers(marks));
  });
  await fc.assert(property, { seed: 1 });
});
