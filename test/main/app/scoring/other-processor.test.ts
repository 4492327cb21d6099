import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { STORE_FILE } from '../../../../main/store/directory.ts';
import { startApplication } from '../../../fixtures/application.ts';
import { approveEssay } from '../../../fixtures/approval.ts';
import { expectSampleScores } from '../../../fixtures/sample-scores.ts';
import { createTempDirectory } from '../../../fixtures/temp-files.ts';

const getCells = ({ grades }) => grades.map(({ cells }) => cells);

test('the sample has its expected scores, and a workspace from another processor keeps those that it stored', async () => {
  const directory = createTempDirectory({});
  const firstApp = await startApplication(directory);
  const id = await firstApp.call('openSample');
  const { grades, assignment } = await firstApp.getClassView(id);
  expectSampleScores(grades);
  await approveEssay(firstApp, id, grades[0].id);
  firstApp.close();

  // This processor would not compute these scores.
  const database = new Database(join(directory, STORE_FILE));
  database.exec(`UPDATE predictions SET raw = raw + 0.05`);
  database.close();

  const app = await startApplication(directory);
  onTestFinished(app.close);
  const storedCells = getCells(await app.getClassView(id));
  expect(storedCells[1][0].raw).toBeCloseTo(grades[1].cells[0].raw + 0.05, 3);
  await app.call('refreshScores', { id });
  expect(getCells(await app.getClassView(id))).toEqual(storedCells);

  await app.call('saveMark', {
    essayId: grades[1].id,
    criterionId: assignment.rubric.criteria[0].id,
    value: 1,
    origin: 'teacher',
  });
  const refittedCells = getCells(await app.getClassView(id));
  expect(refittedCells[2][0].raw).not.toBe(storedCells[2][0].raw);
  expect(refittedCells[0]).toEqual(storedCells[0]);
});
