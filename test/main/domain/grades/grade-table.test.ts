import { expect, test } from 'vitest';
import { buildGradeTable, countUnlabelledEstimates } from '../../../../main/domain/grades/grade-table.ts';

const createGrade = (isApproved) => ({
  cells: [{ by: 'model', score: 3, isApproved }],
  total: 3,
  percent: 75,
  totalOverride: null,
  isEstimate: !isApproved,
});
const GRADES = [createGrade(true), createGrade(false)];

test('a percentage without its total still says who gave it', () => {
  const table = buildGradeTable({ rubric: { criteria: [{ name: 'Ideas' }] } }, GRADES, [], ['percent', 'by']);
  expect(table.map((row) => row.slice(3))).toEqual([
    ['Total by', 'Percent'],
    ['model (approved)', 75],
    ['model', 75],
  ]);
});

test.each([
  [['criteria'], 1],
  [['letter'], 1],
  [['total', 'by'], 0],
  [['flags'], 0],
])('the columns %j leave %i estimates unlabelled', (columns, expectedCount) => {
  expect(countUnlabelledEstimates(GRADES, columns)).toBe(expectedCount);
});
