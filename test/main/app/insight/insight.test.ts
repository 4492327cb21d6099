import { expect, test } from 'vitest';
import { approveEssay } from '../../../fixtures/approval.ts';
import { createTempFile } from '../../../fixtures/temp-files.ts';
import { DETAILS, ESSAYS, buildEssaySheet, openApp, RUBRIC } from '../../../fixtures/workspace.ts';

test('the overview counts the teacher’s own highlights and marks', async () => {
  const { call, importEssays, listGrades, saveMarks, id } = await openApp({
    details: { ...DETAILS, genre: 'source-based' },
  });
  await importEssays(createTempFile('class.csv', buildEssaySheet(ESSAYS.slice(4, 6))));
  const [first, second] = (await listGrades()).map((grade) => grade.id);
  const position = { start: 0, end: 5, type: 'Position' };
  await call('correctHighlights', { essayId: first, spans: [position] });
  await call('correctHighlights', { essayId: second, spans: [position, { start: 6, end: 9, type: 'Evidence' }] });
  await saveMarks(first, 1);
  await saveMarks(second, 3.5);
  const { criteria } = await call('getClassInsight', { id });
  expect(await call('getTeachingTopics', { id })).toMatchObject([
    { title: 'Ideas', summary: '1 of 2 marked is at 2 or below', essayIds: [first] },
    { title: 'Gives evidence', essayIds: [first] },
  ]);
  expect(criteria[0].levels.map(({ essayIds }) => essayIds)).toEqual([[first], [], [second], []]);
});

test('a student’s page lists all drafts and assignments, without the model’s unapproved scores', async () => {
  const app = await openApp();
  const later = app.bindAssignment(
    await app.call('createAssignment', { details: { ...DETAILS, title: 'Later' }, rubric: RUBRIC }),
  );
  await app.importEssays(createTempFile('class.csv', buildEssaySheet([ESSAYS[4], ESSAYS[5]])));
  await app.saveMarks((await app.listGrades())[0].id, 2, 3);
  await app.importEssays(createTempFile('again.csv', buildEssaySheet([`${ESSAYS[4]} Zucchini!`])), {
    0: { makeCurrent: true },
  });
  await later.importEssays(createTempFile('later.csv', buildEssaySheet([ESSAYS[6]])));
  await later.saveMarks((await later.listGrades())[0].id, 4);
  const { versions, changes } = await app.call('getStudentPage', { essayId: (await app.listGrades())[0].id });
  expect(
    versions.map(({ title, draftNumber, traits }) => [title, draftNumber, ...traits.map(({ score }) => score)]),
  ).toEqual([
    ['Cooking', 1, 2, 3],
    ['Cooking', 2, null, null],
    ['Later', 1, 4, null],
  ]);
  expect(changes.filter(({ kind }) => kind !== 'kept').map(({ kind, text }) => [kind, text.trim()])).toEqual([
    ['added', 'Zucchini!'],
  ]);
});

test('a student’s page shows the model’s scores once they are approved', async () => {
  const app = await openApp();
  await app.importEssays(createTempFile('class.csv', buildEssaySheet(ESSAYS.slice(4, 6))));
  const [{ id: essayId, cells, percent }] = await app.listGrades();
  const getVersion = async () => (await app.call('getStudentPage', { essayId })).versions[0];
  expect(await getVersion()).toMatchObject({ percent: null, traits: [{ score: null }, {}] });
  await approveEssay(app, app.id, essayId);
  expect(await getVersion()).toMatchObject({ percent, traits: [{ score: cells[0].score }, {}] });
});

test('renaming a class to an existing name is rejected', async () => {
  const { call } = await openApp();
  await call('createAssignment', { details: { ...DETAILS, classes: ['Year 10'] }, rubric: RUBRIC });
  await expect(call('renameClass', { from: 'Year 9', to: 'year 10' })).rejects.toThrow('already a class');
});
