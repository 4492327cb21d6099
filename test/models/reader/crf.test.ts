import { expect, test } from 'vitest';
import { sampleNormal, createRandom } from '../../../models/math/random.ts';
import {
  getBeginTag,
  computeCrfLoss,
  getInsideTag,
  runForwardBackward,
  TAG_COUNT,
} from '../../../models/reader/crf.ts';
import { computePresenceLogOdds } from '../../../models/reader/presence.ts';
import { chooseSpans, findCandidates } from '../../../models/reader/spans.ts';

const random = createRandom(3);
const sampleValues = (count) => Array.from({ length: count }, () => sampleNormal(random));
const CLAUSE_COUNT = 4;
const scores = sampleValues(CLAUSE_COUNT * TAG_COUNT);
const transitions = sampleValues((TAG_COUNT + 1) * TAG_COUNT);

function enumeratePaths() {
  let paths = [{ tags: [], weight: 1 }];
  for (let clause = 0; clause < CLAUSE_COUNT; clause++) {
    paths = paths.flatMap(({ tags, weight }) => {
      const from = tags.at(-1) ?? TAG_COUNT;
      return [...Array(TAG_COUNT).keys()]
        .filter((to) => to === 0 || to % 2 === 1 || from === to || from === to - 1)
        .map((to) => ({
          tags: [...tags, to],
          weight: weight * Math.exp(scores[clause * TAG_COUNT + to] + transitions[from * TAG_COUNT + to]),
        }));
    });
  }
  return paths;
}
const paths = enumeratePaths();
const sumWeights = (subset) => subset.reduce((total, { weight }) => total + weight, 0);

test('the partition function is the sum over every legal path', () => {
  expect(runForwardBackward(scores, transitions).logPartition).toBeCloseTo(Math.log(sumWeights(paths)), 9);
});

test('a candidate’s probability is that of the paths that contain exactly that span', () => {
  const candidates = findCandidates(runForwardBackward(scores, transitions), [5, 5, 5, 5]);
  expect(candidates.some(({ from, to }) => to - from > 1)).toBe(true);
  for (const { from, to, type, exactProbability: exact } of candidates) {
    const inside = getInsideTag(type);
    const matchingPaths = paths.filter(
      ({ tags }) =>
        tags[from] === getBeginTag(type) &&
        tags.slice(from + 1, to).every((tag) => tag === inside) &&
        tags[to] !== inside,
    );
    expect(exact).toBeCloseTo(sumWeights(matchingPaths) / sumWeights(paths), 9);
  }
});

test('the loss’s gradients agree with finite differences', () => {
  const tags = [getBeginTag(2), getInsideTag(2), 0, getBeginTag(5)];
  const {
    loss,
    scoreGradients: byScore,
    transitionGradients: byTransition,
  } = computeCrfLoss(scores, transitions, tags);
  const perturb = (values, index) => values.with(index, values[index] + 1e-6);
  scores.forEach((_, index) =>
    expect((computeCrfLoss(perturb(scores, index), transitions, tags).loss - loss) / 1e-6).toBeCloseTo(
      byScore[index],
      4,
    ),
  );
  transitions.forEach((_, index) =>
    expect((computeCrfLoss(scores, perturb(transitions, index), tags).loss - loss) / 1e-6).toBeCloseTo(
      byTransition[index],
      4,
    ),
  );
});

test('two good spans are chosen over one better span that overlaps both, and an improbable one is dropped', () => {
  const createCandidate = (from, to, match) => ({ from, to, matchProbability: match, type: 0, exactProbability: 0 });
  const [first, second] = [createCandidate(0, 2, 0.7), createCandidate(2, 4, 0.7)];
  expect(chooseSpans([createCandidate(1, 3, 0.9), first, second, createCandidate(4, 5, 0.2)], 5, [0.3])).toEqual([
    first,
    second,
  ]);
});

test('a span type’s presence is the probability of the paths that contain it', () => {
  const logOdds = computePresenceLogOdds({ tags: scores, transitions });
  expect(logOdds).toHaveLength(7);
  logOdds.forEach((value, type) => {
    const matchingPaths = paths.filter(({ tags }) => tags.includes(getBeginTag(type)));
    expect(1 / (1 + Math.exp(-value))).toBeCloseTo(sumWeights(matchingPaths) / sumWeights(paths), 9);
  });
});
