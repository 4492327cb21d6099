import { expect, test } from 'vitest';
import { computeKappa, computeStandardisedDifferences } from '../../../models/math/agreement.ts';
import { estimateClassQwk } from '../../../models/math/class-agreement.ts';
import { detectRaterEffects } from '../../../models/math/rater-effects.ts';
import { sampleNormal, createRandom } from '../../../models/math/random.ts';
import { mean } from '../../../models/math/statistics.ts';

const RATER_COUNTS = [2, 3, 4, 5, 6];

/** The effects found in each of `classCount` classes. The first rater's scores pass through `distort`. */
function simulateClasses({
  raterCount,
  classCount = 250,
  essayCount = 30,
  criterionCount = 1,
  maxLevel = 5,
  noise = 0.5,
  isSorted = false,
  distort = (score, _progress, _random) => score,
}) {
  const random = createRandom(raterCount);
  const clip = (score) => Math.max(0, Math.min(maxLevel, score));
  return Array.from({ length: classCount }, () => {
    const truths = Array.from({ length: essayCount }, () => maxLevel * (0.5 + 0.28 * sampleNormal(random)));
    if (isSorted) truths.sort((a, b) => a - b);
    const createRatings = (transform) =>
      new Map(
        truths.map((truth, id) => [
          id,
          Array.from({ length: criterionCount }, () =>
            clip(transform(truth + noise * sampleNormal(random), id / (essayCount - 1), random)),
          ),
        ]),
      );
    const raters = Array.from({ length: raterCount }, (_, index) =>
      createRatings((...args) => Math.round(index === 0 ? distort(...args) : args[0])),
    );
    return detectRaterEffects(
      raters,
      createRatings((score) => score),
      Array(criterionCount).fill(maxLevel),
    );
  });
}

const hasFinding = ({ leniency, drift, inconsistent, unusedExtremes }) =>
  Boolean(leniency || drift || inconsistent || unusedExtremes.length);
const measureRate = (classes, predicate) => mean(classes.map((effects) => Number(predicate(effects))));

test.each([
  ['30 essays', {}],
  ['12 essays on three criteria', { essayCount: 12, criterionCount: 3, maxLevel: 3 }],
  ['essays sorted by quality', { isSorted: true, noise: 0.8 }],
])('with %s, at most one class of equal raters in twenty has any finding', (_name, options) => {
  for (const raterCount of [1, ...RATER_COUNTS]) {
    const rate = measureRate(simulateClasses({ raterCount, ...options }), (effects) => effects.some(hasFinding));
    expect(rate, `${raterCount} raters`).toBeLessThanOrEqual(0.05);
  }
});

test.each([
  ['harshness', 30, (score) => score - 0.8, ({ leniency }) => leniency < 0],
  ['leniency', 30, (score) => score + 0.8, ({ leniency }) => leniency > 0],
  ['drift', 40, (score, progress) => score + 2 * (progress - 0.5), ({ drift }) => drift > 0],
  ['inconsistency', 40, (score, _, random) => score + 1.5 * sampleNormal(random), ({ inconsistent }) => inconsistent],
  [
    'avoiding the ends',
    80,
    (score) => Math.max(1, Math.min(4, score)),
    ({ unusedExtremes }) => unusedExtremes.length > 0,
  ],
])('%s is found in %i essays, and is not attributed to the other raters', (_name, essayCount, distort, isFound) => {
  const classesByCount = RATER_COUNTS.map((raterCount) =>
    simulateClasses({ raterCount, classCount: 60, essayCount, distort }),
  );
  for (const classes of classesByCount) expect(measureRate(classes, ([first]) => isFound(first))).toBeGreaterThan(0.7);
  // Of two raters, the harsher one makes the other the more lenient.
  expect(measureRate(classesByCount.slice(1).flat(), ([, ...others]) => others.some(hasFinding))).toBeLessThanOrEqual(
    0.05,
  );
});

test('every effect is null with too few ratings', () => {
  const [low, high] = [1, 4].map((level) => new Map([[1, [level]]]));
  expect(detectRaterEffects([low, high], high, [5])[0]).toEqual({
    leniency: null,
    drift: null,
    inconsistent: null,
    unusedExtremes: [],
  });
});

test('marks on the extremes alone do not inflate the agreement expected on a class', () => {
  const random = createRandom(2);
  const model = Array.from({ length: 2000 }, () => sampleNormal(random));
  const picked = model.filter((score) => Math.abs(score) > 1.5);
  const human = picked.map((score) => 0.6 * score + 0.8 * sampleNormal(random));
  expect(estimateClassQwk(human, picked, []).value).toBeGreaterThan(0.74);
  expect(estimateClassQwk(human, picked, model).value).toBeCloseTo(0.6, 1);
});

test('kappa and the standardised differences match worked examples', () => {
  expect(computeKappa([1, 1, 2, 2], [1, 2, 2, 2])).toBe(0.5);
  expect(computeStandardisedDifferences([1, 2, 3], [30, 20, 10])).toEqual([2, 0, -2]);
  expect(computeStandardisedDifferences([1, 1], [1, 2])).toBeNull();
});
