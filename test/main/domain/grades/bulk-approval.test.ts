import { expect, test } from 'vitest';
import { compareScores, createBandScale } from '../../../../main/domain/agreement/comparison.ts';
import { computeVerdict } from '../../../../main/domain/agreement/verdict.ts';
import { planBulkApproval, selectUnchangedGrades } from '../../../../main/domain/grades/bulk-approval.ts';
import { RUBRIC } from '../../../fixtures/workspace.ts';

/** Compares 28 blind marks from 1 to 4 with the scores of `getModelScore`. */
function createComparison(name, getModelScore) {
  const pairs = Array.from({ length: 28 }, (_, id) => ({
    id,
    human: 1 + (id % 4),
    model: getModelScore(1 + (id % 4), id),
  }));
  const comparison = compareScores(name, pairs, createBandScale(1, 4, 4), [1, 2, 3, 4]);
  return { ...comparison, verdict: computeVerdict(comparison) };
}
const missOn = (ids) => (human, id) => (ids.includes(id) ? (human === 4 ? 3 : human + 1) : human);

const MODEL_CELL = { score: 3, by: 'model', isApproved: false, firstEstimate: false };
const createGrade = (id, overrides = {}) => ({
  id,
  cells: [MODEL_CELL, MODEL_CELL],
  isFinalised: false,
  flags: [],
  inactiveOverride: null,
  ...overrides,
});

test('good agreement admits unflagged, calibrated essays, and forecasts errors from the blind marks', () => {
  const comparisons = [createComparison('Ideas', missOn([0, 1, 2])), createComparison('Spelling', missOn([2, 3, 4]))];
  const grades = [
    ...[1, 2, 3, 4, 5].map((id) => createGrade(id)),
    createGrade(6, { flags: [{ kind: 'copied' }] }),
    createGrade(7, { cells: [MODEL_CELL, { ...MODEL_CELL, firstEstimate: true }] }),
    createGrade(8, { cells: [MODEL_CELL, null] }),
    createGrade(9, { isFinalised: true }),
    createGrade(10, { inactiveOverride: { reason: 'other-scale' } }),
  ];
  expect(planBulkApproval(RUBRIC.criteria, grades, comparisons)).toEqual({
    essayIds: [1, 2, 3, 4, 5],
    expectedErrorCount: expect.closeTo((5 * (5 + 1)) / (28 + 2)),
    blockingCriteria: [],
  });
});

test('a criterion with poor agreement keeps out the essays on which the teacher has not marked it', () => {
  const comparisons = [createComparison('Ideas', missOn([])), createComparison('Spelling', (_, id) => 1 + (id % 3))];
  const grades = [createGrade(1), createGrade(2, { cells: [MODEL_CELL, { score: 2, by: 'teacher' }] })];
  expect(planBulkApproval(RUBRIC.criteria, grades, comparisons)).toMatchObject({
    essayIds: [2],
    blockingCriteria: [{ name: 'Spelling' }],
  });
});

test('an essay that was rescored since it was shown, or was not shown, is omitted', () => {
  const shown = [
    { essayId: 1, scores: [3, 3] },
    { essayId: 2, scores: [3, 4] },
  ];
  expect(
    selectUnchangedGrades(
      [1, 2, 3].map((id) => createGrade(id)),
      shown,
    ).map(({ id }) => id),
  ).toEqual([1]);
});
