import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { updateMissingOutcome } from '../../../../main/store/missing-work.ts';
import { createTempFile } from '../../../fixtures/temp-files.ts';
import { buildCsv, DETAILS, ESSAYS, openApp, RUBRIC } from '../../../fixtures/workspace.ts';

const NAMES = ['Ada Marsh', 'Ben Okoro', 'Cleo Park', 'Dev Rao', 'Eva Stein'];
const createSheet = (names) =>
  createTempFile('essays.csv', buildCsv([['Student', 'Essay'], ...names.map((name, index) => [name, ESSAYS[index]])]));

test('the markbook and its sheet hold released grades only, with missing, late and excused work and trends', async () => {
  const app = await openApp();
  await app.importEssays(createSheet(NAMES));
  const [ada, ben, cleo, dev] = await app.listGrades();
  await app.saveMarks(ada.id, 1, 4);
  await app.saveMarks(ben.id, 2);
  await app.call('saveAdjustment', { essayId: cleo.id, adjustment: { excused: true } });
  await app.call('saveAdjustment', { essayId: dev.id, adjustment: { totalOverride: 6, daysLate: 2 } });
  const createAssignment = (title) => app.call('createAssignment', { details: { ...DETAILS, title }, rubric: RUBRIC });
  const second = app.bindAssignment(await createAssignment('=1+1'));
  await createAssignment('Not set yet');
  await second.importEssays(createSheet(NAMES.slice(0, 2)));
  await second.saveMarks((await second.listGrades())[0].id, 4, 3);
  updateMissingOutcome(app.store, second.id, dev.authorId, 'zero');

  const [{ classId }] = await app.call('listAssignments');
  const { rows } = await app.call('getMarkbook', { classId });
  expect(rows[1].cells.map(({ scores }) => scores.map((each) => each?.score ?? null))).toEqual([
    [2, null],
    [null, null],
  ]);
  const path = createTempFile('markbook.csv', '');
  await app.call('exportMarkbook', { classId, format: 'csv' }, path);
  expect(readFileSync(path, 'utf8').trim().split('\r\n')).toEqual([
    "Student,Student ID,Class,Cooking (%),'=1+1 (%),Average (%),Trend,Missing work,Late work," +
      'Ideas: average,Ideas: trend,Spelling: average,Spelling: trend',
    'Ada Marsh,,Year 9,62.5,87.5,75,25,,,2.5,100,3.5,-33.3',
    'Ben Okoro,,Year 9,Not graded,Not graded,,,,,2,,,',
    "Cleo Park,,Year 9,Excused,Missing,,,'=1+1,,,,,",
    "Dev Rao,,Year 9,75,0,37.5,,'=1+1,Cooking,,,,",
    "Eva Stein,,Year 9,Not graded,Missing,,,'=1+1,,,,,",
  ]);
});
