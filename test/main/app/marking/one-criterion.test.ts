import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { createTempDirectory, createTempFile } from '../../../fixtures/temp-files.ts';
import { buildEssaySheet, ESSAYS, openApp } from '../../../fixtures/workspace.ts';

async function createClass(texts) {
  const app = await openApp();
  await app.importEssays(createTempFile('class.csv', buildEssaySheet(texts)));
  const { assignment, grades } = await app.getClassView();
  const { criteria, versionId: rubricVersionId } = assignment.rubric;
  const getCellId = (essayId, index) => ({ essayId, criterionId: criteria[index].id });
  return {
    ...app,
    ids: grades.map(({ id }) => id),
    getCellId,
    rubricVersionId,
    mark: (essayId, index, value) => app.call('saveMark', { ...getCellId(essayId, index), value, origin: 'teacher' }),
    async approve(essayId, index) {
      const { score } = (await app.call('revealScores', getCellId(essayId, index)))[index];
      await app.call('approveCriterion', { ...getCellId(essayId, index), rubricVersionId, score });
      return score;
    },
    async countBlindMarks() {
      await app.getClassView();
      const { comparisons } = await app.call('getAgreement', { id: app.id });
      return Object.fromEntries(comparisons.map(({ name, count }) => [name, count]));
    },
  };
}

test('revealing, explaining, approving or exporting one criterion leaves the others covered and blind', async () => {
  const app = await createClass(ESSAYS.slice(4, 8));
  const [revealed, explained, approved, untouched] = app.ids;
  const { rubricVersionId, getCellId } = app;
  expect(await app.call('revealScores', getCellId(revealed, 0))).toEqual([expect.anything(), null]);
  expect(await app.call('explainScores', getCellId(explained, 0))).toMatchObject({ criteria: [{ name: 'Ideas' }] });
  await expect(app.call('approveCriterion', { ...getCellId(revealed, 1), rubricVersionId, score: 2 })).rejects.toThrow(
    'show its score for Spelling first',
  );
  const score = await app.approve(approved, 0);

  const path = join(createTempDirectory({}), 'grades.csv');
  await app.call('exportGrades', { id: app.id, format: 'csv' }, path);
  expect(parse(readFileSync(path), { bom: true, columns: true })[2]).toMatchObject({
    Ideas: String(score),
    'Ideas by': 'model (approved)',
    Spelling: '',
    Total: '',
  });
  expect((await app.getClassView()).coveredCells).toEqual({
    [revealed]: [1],
    [explained]: [1],
    [approved]: [1],
    [untouched]: [0, 1],
  });

  for (const essayId of app.ids) await app.mark(essayId, 0, 2);
  expect(await app.call('pickSpotCheck', { id: app.id, count: 5 })).toHaveLength(4);
  expect(await app.call('getMarkingProgress', { id: app.id })).toMatchObject({ startedCount: 4, finalisedCount: 0 });
  for (const [index, essayId] of app.ids.entries()) await app.mark(essayId, 1, index + 1);
  expect(await app.countBlindMarks()).toEqual({ Ideas: 1, Spelling: 4, Total: 1 });
});

test('one criterion’s marks calibrate it alone, and a round ends with ten marks on each open criterion', async () => {
  const app = await createClass(ESSAYS);
  const listSpellingScores = async () => (await app.listGrades()).map(({ cells }) => cells[1].score);
  const firstSpellingScores = await listSpellingScores();
  for (const [index, essayId] of app.ids.slice(0, 10).entries()) await app.mark(essayId, 0, index < 5 ? 1 : 2);
  const view = await app.getClassView();
  expect(view.grades[11].cells).toMatchObject([{ firstEstimate: false }, { firstEstimate: true }]);
  expect(await listSpellingScores()).toEqual(firstSpellingScores);
  expect(view).toMatchObject({ isInFirstRound: true, isCriterionInFirstRound: [false, true], markedCount: 0 });

  for (const [index, essayId] of app.ids.slice(2).entries()) await app.mark(essayId, 1, index < 5 ? 2 : 3);
  expect(await app.getClassView()).toMatchObject({ isInFirstRound: false, markedCount: 10 });

  await app.approve(app.ids[11], 0);
  await app.call('undoStep');
  expect((await app.listGrades())[11].isFinalised).toBe(false);
  for (const essayId of app.ids.slice(10)) await app.approve(essayId, 0);
  for (const essayId of app.ids.slice(0, 2)) await app.approve(essayId, 1);
  expect(await app.call('getMarkingProgress', { id: app.id })).toMatchObject({ nextStep: 'export', markedCount: 8 });
  expect((await app.getClassView()).isInFirstRound).toBe(false);

  await app.mark(app.ids[0], 0, null);
  await app.approve(app.ids[0], 0);
  await app.call('withdrawApproval', app.getCellId(app.ids[0], 1));
  expect((await app.listGrades())[0].cells).toMatchObject([{ isApproved: true }, { isApproved: false }]);
});
