import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { computeQwk } from '../../../models/math/agreement.ts';
import { createRandom } from '../../../models/math/random.ts';
import { buildClassSpace } from '../../../models/scorer/class-space.ts';
import { explainScores } from '../../../models/scorer/explain.ts';
import { scoreEssays } from '../../../models/scorer/scorer.ts';
import { selectEssaysToMark } from '../../../models/scorer/suggest.ts';
import { findNearestTrait } from '../../../models/scorer/traits.ts';
import { mean, sum } from '../../../models/math/statistics.ts';
import { createSyntheticClass } from './synthetic-class.ts';

const SIX_LEVELS = [1, 2, 3, 4, 5, 6];

const { task, quality, side } = createSyntheticClass(150);
const toLevel = (value) => Math.max(1, Math.min(6, Math.round(3.5 + value)));
const keepFirstMarks = (marks, count) => marks.map((mark, essay) => (essay < count ? mark : undefined));
const estimateScores = (marks, allowed = SIX_LEVELS, classTask = task) =>
  scoreEssays({ ...classTask, criteria: [{ name: 'Content', allowed, marks }] }).estimates[0];
const getScores = (estimates) => estimates.map((estimate) => estimate.score);

test('the estimate for a marked essay does not depend on any of its own marks', () => {
  const marks = keepFirstMarks(quality.map(toLevel), 30);
  const scoreWithMark = (mark) =>
    scoreEssays({
      ...task,
      criteria: ['Content', 'Voice'].map((name) => ({ name, allowed: SIX_LEVELS, marks: marks.with(7, mark) })),
    }).estimates;
  const [low, high] = [scoreWithMark(1), scoreWithMark(6)];
  expect(high.map((estimates) => estimates[7].raw)).toEqual(low.map((estimates) => estimates[7].raw));
  expect(high[0][100].raw).not.toBe(low[0][100].raw);
});

test('ten selected marks are enough to follow a harsh teacher', () => {
  const marks = quality.map((value) => toLevel(value - 1));
  const picks = selectEssaysToMark({
    ...task,
    criteria: [{ name: 'Content' }],
    states: marks.map(() => 'open'),
    count: 10,
  });
  expect(
    computeQwk(
      marks,
      getScores(estimateScores(marks.map((mark, essay) => (picks.includes(essay) ? mark : undefined)))),
    ),
  ).toBeGreaterThan(0.85);
});

test('with enough marks it learns a standard that the prior knows nothing of, by experts past 1,200', () => {
  for (const [syntheticClass, count] of [
    [{ task, side }, 100],
    [createSyntheticClass(1400), 1300],
  ]) {
    const marks = syntheticClass.side.map(toLevel);
    expect(
      computeQwk(
        marks.slice(count),
        getScores(estimateScores(keepFirstMarks(marks, count), SIX_LEVELS, syntheticClass.task)).slice(count),
      ),
    ).toBeGreaterThan(0.6);
  }
});

test('equal marks give that mark to everyone, and one mark moves the class towards it', () => {
  expect(
    new Set(
      getScores(
        estimateScores(
          keepFirstMarks(
            quality.map(() => 5),
            10,
          ),
        ),
      ),
    ),
  ).toEqual(new Set([5]));
  const typical = quality.findIndex((value) => Math.abs(value) < 0.1);
  expect(mean(getScores(estimateScores(quality.map((_, essay) => (essay === typical ? 2 : undefined)))))).toBeLessThan(
    2.7,
  );
});

test('a criterion whose marks it cannot follow is left to the teacher', () => {
  const random = createRandom(5);
  const estimates = estimateScores(
    keepFirstMarks(
      quality.map(() => 1 + Math.floor(6 * random())),
      80,
    ),
  );
  expect(estimates.slice(80)).toEqual(Array(70).fill(null));
  expect(estimates.slice(0, 80)).not.toContain(null);
});

test('on any scale and any few marks, a score is allowed and lies in its range', () => {
  const small = createSyntheticClass(12).task;
  const scale = fc
    .uniqueArray(fc.integer({ min: -4, max: 200 }), { minLength: 2, maxLength: 12 })
    .map((halves) => halves.map((half) => half / 2).sort((a, b) => a - b));
  return fc.assert(
    fc.property(scale, fc.array(fc.option(fc.nat()), { minLength: 12, maxLength: 12 }), (allowed, picks) => {
      for (const estimate of estimateScores(
        picks.map((selectRanks) => (selectRanks === null ? undefined : allowed[selectRanks % allowed.length])),
        allowed,
        small,
      ).filter((item) => item !== null)) {
        expect(allowed).toContain(estimate.score);
        expect([
          estimate.low <= estimate.score,
          estimate.score <= estimate.high,
          estimate.errorProbability >= 0,
          Number.isFinite(estimate.raw),
        ]).not.toContain(false);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('selections spread over the ranks, avoid marked ranks, and take last-resort essays last', () => {
  const space = buildClassSpace(task);
  const prior = space.computeRanking(space.priors.traits.conventions);
  const ranks = prior.map((value) => prior.filter((other) => other < value).length);
  const selectRanks = (states, count) =>
    selectEssaysToMark({ ...task, criteria: [{ name: 'Conventions' }], states, count }).map((essay) => ranks[essay]);
  selectRanks(
    ranks.map(() => 'open'),
    10,
  )
    .sort((a, b) => a - b)
    .forEach((rank, index) => expect(Math.abs(rank - (7 + 15 * index))).toBeLessThanOrEqual(15));
  expect(
    Math.max(
      ...selectRanks(
        ranks.map((rank) => (rank >= 143 ? 'marked' : 'open')),
        3,
      ),
    ),
  ).toBeLessThan(75);
  expect(
    selectRanks(
      quality.map((_, essay) => (essay < 2 ? 'open' : 'last-resort')),
      2,
    ),
  ).toEqual(ranks.slice(0, 2));
});

test('an essay’s reasons account for its distance from a classmate’s score', () => {
  const marked = {
    ...task,
    criteria: [{ name: 'Content', allowed: SIX_LEVELS, marks: keepFirstMarks(quality.map(toLevel), 20) }],
  };
  const [a, b] = [(value) => value > 0.6 && value < 1, (value) => value < -0.6 && value > -1].map((predicate) =>
    quality.findLastIndex(predicate),
  );
  const [[estimates], [explanation, otherExplanation]] = [
    scoreEssays(marked).estimates,
    [a, b].map((essay) => explainScores({ ...marked, essay })),
  ];
  const sumPoints = ({ reasons }) => sum(reasons[0].map(({ points }) => points));
  expect(sumPoints(explanation) - sumPoints(otherExplanation)).toBeCloseTo(estimates[a].raw - estimates[b].raw, 3);
  expect(Math.abs(explanation.reasons[0].find(({ aspect }) => aspect === 'likeness').points)).toBeLessThan(
    Math.abs(sumPoints(explanation)) / 2,
  );
  expect(explanation.similar.every((essay) => essay < 20)).toBe(true);
});

test.each([
  ['Spelling & Punctuation', 'conventions'],
  ['Evidence and citations', 'content'],
  ['Citation style', null],
  ['Handwriting', null],
  ['12 pt font, double spaced', null],
  ['Information', 'overall'],
  ['Sentence structure', 'sentence_fluency'],
])('a criterion called %s starts from %s', (name, trait) => {
  expect(findNearestTrait(name)).toBe(trait);
});
