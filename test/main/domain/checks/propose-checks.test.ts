import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checksSchema } from '../../../../main/domain/checks/check.ts';
import { proposeChecks } from '../../../../main/domain/checks/propose-checks.ts';
import { STARTER_RUBRICS } from '../../../../main/domain/rubrics/starters.ts';
import { compareProposals, listConsistentPoints, SET_NAMES } from './compare-proposals.ts';
import { readLabelledRows } from './labelled-rubrics.ts';

const createCriterion = (name, descriptions) => ({
  name,
  levels: descriptions.map((description, points) => ({ points, label: '', description })),
});

describe.each(SET_NAMES)('the rubrics of %s', (setName) => {
  test.each(readLabelledRows(setName))('$rubricTitle: $criterion.name gets its labelled checks', (row) => {
    expect(compareProposals(row)).toEqual({ checks: [], wrongRequirements: [], missingRequirements: [] });
  });
});

test('of the starter rubrics, only the row about a thesis has requirements', () => {
  const constrained = STARTER_RUBRICS.flatMap(({ key, rubric }) =>
    rubric.criteria
      .filter((criterion) => proposeChecks(criterion).some(({ requirements }) => requirements))
      .map(({ name }) => `${key}: ${name}`),
  );
  expect(constrained).toEqual(['literary-analysis: Thesis']);
});

test('the narrative starter rubric gets no element of an argument but the hook', () => {
  const { rubric } = STARTER_RUBRICS.find(({ key }) => key === 'narrative');
  const elements = rubric.criteria.flatMap(proposeChecks).filter(({ kind }) => kind === 'element');
  expect(elements).toEqual([{ kind: 'element', element: 'Lead' }]);
});

test('the teacher’s choice of the best end decides which level meets a threshold', () => {
  const criterion = { ...createCriterion('At least 300 words', ['', '']), best: 'lowest' };
  expect(proposeChecks(criterion)[0].requirements).toEqual([
    { points: 0, min: 300 },
    { points: 1, max: 299 },
  ]);
});

test('any mixture of names and levels gets valid checks that leave a level for every response', async () => {
  const criteria = SET_NAMES.flatMap(readLabelledRows).map(({ criterion }) => criterion);
  const descriptions = criteria.flatMap(({ levels }) => levels.map(({ description }) => description));
  await fc.assert(
    fc.property(
      fc.constantFrom(...criteria.map(({ name }) => name)),
      fc.array(fc.oneof(fc.constantFrom(...descriptions), fc.string()), { minLength: 2, maxLength: 5 }),
      fc.array(fc.constantFrom(0, 1, 2, 4, 9, 320, 2000), { minLength: 12, maxLength: 12 }),
      (name, texts, counts) => {
        const criterion = createCriterion(name, texts);
        const checks = checksSchema.parse(proposeChecks(criterion));
        const values = checks.map(({ kind }, index) => (kind === 'count' ? counts[index] : counts[index] % 2));
        const getValue = (element) => values[checks.findIndex((check) => check.element === element)];
        fc.pre(getValue('Rebuttal') !== 1 || getValue('Counterclaim') !== 0);
        expect(listConsistentPoints(checks, criterion.levels, values)).not.toEqual([]);
      },
    ),
    { numRuns: 300 },
  );
});

test.each(['no thesis or ', '3 quotes ', '"a term" ', ' ', '1', 'every citation ', 'a'])(
  'a description that repeats “%s” takes linear time',
  (unit) => {
    const description = unit.repeat(100_000 / unit.length);
    const start = process.cpuUsage();
    proposeChecks(createCriterion('Thesis, key terms and MLA citations', ['', description]));
    expect(process.cpuUsage(start).user).toBeLessThan(3e6);
  },
);
