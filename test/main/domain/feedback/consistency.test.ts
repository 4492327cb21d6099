// A draft's text is checked against its marks and corrections, over random findings on every starter and labelled rubric.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { listChecks } from '../../../../main/domain/checks/criterion-checks.ts';
import { isReversed } from '../../../../main/domain/rubrics/direction.ts';
import { STARTER_RUBRICS } from '../../../../main/domain/rubrics/starters.ts';
import { SET_NAMES } from '../checks/compare-proposals.ts';
import { readLabelledRows } from '../checks/labelled-rubrics.ts';
import { createDraft, createExpectations, PASSAGES } from './drafting.ts';

const ASSIGNMENTS = [
  ...STARTER_RUBRICS.map(({ rubric, genre }) => createExpectations(rubric.criteria, { genre })),
  ...SET_NAMES.flatMap((name) => [
    ...Map.groupBy(readLabelledRows(name), ({ rubricTitle }) => rubricTitle).values(),
  ]).map((rows) => createExpectations(rows.map(({ criterion }) => criterion))),
];

/** For each element, the words that call it missing and those that praise it. */
const STATEMENTS = {
  Lead: ['not find a hook', 'You lead your reader in'],
  Position: ['not find a sentence that states', 'You tell your reader where you stand'],
  Claim: ['not find a reason', 'You give a reason'],
  Evidence: ['not find evidence', 'You back up a point'],
  Counterclaim: ['not find the other side', 'You give the other side'],
  Rebuttal: ['not find an answer', 'You answer the other side'],
  'Concluding Statement': ['not find a conclusion', 'to a close'],
};

const correct = (value) => ({ value, confidence: 1, passages: [], isCorrected: true });

function generateFinding({ kind, unit }) {
  const confidence = fc.constantFrom(0.5, 0.8, 0.98);
  if (kind === 'count')
    return fc.record({ value: fc.nat(unit === 'words' ? 1500 : 7), confidence, passages: fc.constant([]) });
  const estimate = fc
    .constantFrom(0.02, 0.2, 0.45, 0.98)
    .map((value) => ({ value, confidence: Math.max(value, 1 - value), passages: [] }));
  return fc.oneof(estimate, estimate, fc.constantFrom(correct(0), correct(1)));
}

const cases = fc.nat(ASSIGNMENTS.length - 1).chain((assignmentIndex) => {
  const { criteria, expectations } = ASSIGNMENTS[assignmentIndex];
  return fc.record({
    assignmentIndex: fc.constant(assignmentIndex),
    ranks: fc.tuple(
      ...criteria.map(({ levels }) => fc.oneof(fc.nat(levels.length - 1), fc.constantFrom(0, levels.length - 1))),
    ),
    findings: fc.record(Object.fromEntries(expectations.map(({ key, check }) => [key, generateFinding(check)]))),
    by: fc.constantFrom('teacher', 'model'),
  });
});

test('no draft contradicts its marks, a correction or itself', async () => {
  let absenceCount = 0;
  const property = fc.property(cases, ({ assignmentIndex, ranks, findings, by }) => {
    const assignment = ASSIGNMENTS[assignmentIndex];
    const rows = assignment.criteria.map((criterion, index) => {
      const levels = isReversed(criterion) ? criterion.levels.toReversed() : criterion.levels;
      const [rank, checks] = [ranks[index], listChecks(criterion)];
      const { points, minPoints = points } = levels[rank];
      const score = isReversed(criterion) ? minPoints : points;
      return { ...criterion, checks, points, score, isBest: rank === levels.length - 1, isWorst: rank === 0 };
    });
    const draft = createDraft(
      assignment,
      rows.map(({ score }) => score),
      findings,
      { by },
    );
    const body = draft.body.replaceAll('Work towards', 'Work on').replaceAll('met the goal', 'did well on');
    const violations = [];
    const forbid = (isForbidden, words) => isForbidden && body.includes(words) && violations.push(words);

    for (const { name, isBest, isWorst } of rows) {
      forbid(isBest, `Work on “${name}”`);
      forbid(isWorst || body.includes(`Work on “${name}”`), `did well on “${name}”`);
    }
    const hasCorrection = Object.values(findings).some(({ isCorrected }) => isCorrected);
    for (const words of ['next step', 'not find']) forbid(!hasCorrection && rows.every(({ isBest }) => isBest), words);
    for (const words of ['strength', 'good start', 'to build on'])
      forbid(
        rows.every(({ isWorst }) => isWorst),
        words,
      );

    for (const [element, [absence, praise]] of Object.entries(STATEMENTS)) {
      const finding = findings[`element:${element}`];
      const judges = rows.flatMap((row) =>
        row.checks
          .filter((check) => check.element === element)
          .map(({ requirements = [] }) => ({ ...row, ...requirements.find(({ points }) => points === row.points) })),
      );
      const isMarkedAbsent = by === 'teacher' && judges.some(({ max }) => max === 0);
      forbid(
        judges.some(({ isBest, min }) => isBest || min >= 1),
        absence,
      );
      forbid(!finding || finding.value >= 0.5 || (finding.confidence < 0.9 && !isMarkedAbsent), absence);
      forbid(judges.some(({ isWorst }) => isWorst) || finding?.value === 0 || body.includes(absence), praise);
      absenceCount += Number(body.includes(absence));
    }

    for (const { name, checks, points } of rows) {
      const counted = body
        .split('\n\n')
        .find((step) => step.includes(`Work on “${name}”`))
        ?.match(/I counted (\w+)/)?.[1];
      const [count, ...others] = checks.filter(({ kind }) => kind === 'count');
      const { min = 0, max = Infinity } = count?.requirements?.find((each) => each.points === points) ?? {};
      const value = Number(counted) || 0;
      forbid(counted && others.length === 0 && (value < min || value > max), `I counted ${counted}`);
    }
    for (const sentence of Object.values(PASSAGES)) forbid(body.split(sentence).length > 2, sentence);
    for (const words of ['undefined', 'NaN', 'false', '“”', '  ']) forbid(true, words);
    expect(violations, body).toEqual([]);
  });
  await fc.assert(property, { seed: 21, numRuns: 2000 });
  expect(absenceCount).toBeGreaterThan(200);
});
