import { expect, test } from 'vitest';
import { createFiles, createSheet, createText, openClass } from '../../../fixtures/identity.ts';
import { DETAILS } from '../../../fixtures/workspace.ts';

const findStudentId = async (app, essayId, label) =>
  (await app.call('getStudentRecord', { essayId })).otherStudents.find((student) => student.label === label).id;

test('giving an essay to a new student leaves its former author’s name and other essays alone', async () => {
  const app = await openClass();
  const second = await app.addAssignment();
  await app.importEssays(createFiles({ 'Ana Ruiz': 1 }));
  const misfiled = createFiles({ 'Ana Ruiz': 2 });
  await second.importEssays(misfiled);
  const [{ id: essayId }] = await second.loadGrades();
  await second.saveMarks(essayId, 3, 4);
  await app.call('reassignEssay', { essayId, name: 'Cara Diaz (88)' });
  expect(await app.listNames()).toEqual(['Ana Ruiz']);
  expect(await second.loadGrades()).toMatchObject([{ student: 'Cara Diaz', studentId: '88', total: 7 }]);
  expect(await second.previewImport(misfiled)).toMatchObject({
    rows: [{ student: 'Cara Diaz', outcome: 'unchanged' }],
    missingStudents: [{ student: 'Ana Ruiz' }],
  });
  await expect(app.call('reassignEssay', { essayId, name: 'cara diaz' })).rejects.toThrow('already that student’s');
});

test('giving away a misfiled revision restores the version that it displaced', async () => {
  const app = await openClass();
  await app.importEssays(createFiles({ 'Ana Ruiz': 1 }));
  await app.saveMarks((await app.loadGrades())[0].id, 2, 2);
  await app.importEssays(createFiles({ 'Ana Ruiz': 2 }), { 0: { makeCurrent: true } });
  await app.call('reassignEssay', { essayId: (await app.loadGrades())[0].id, name: 'Cara Diaz' });
  expect(await app.loadGrades()).toMatchObject([
    { student: 'Ana Ruiz', status: 'marked', total: 4 },
    { student: 'Cara Diaz' },
  ]);
});

test('a corrected name applies in every assignment, moves no essay, and attracts files under the old spelling', async () => {
  const app = await openClass();
  const second = await app.addAssignment();
  await app.importEssays(createFiles({ 'Mia Stoen': 1 }));
  await app.call('renameStudent', { essayId: (await app.loadGrades())[0].id, name: 'Stone, Mia' });
  await second.importEssays(createSheet(['Student', 'Essay'], ['Mia Stoen', createText(2)]));
  expect([await app.listNames(), await second.listNames(), app.listStudents()]).toEqual(Array(3).fill(['Mia Stone']));
});

test('merged students keep the essays and ids of both, and either id finds them', async () => {
  const app = await openClass();
  const [second, third] = [await app.addAssignment(), await app.addAssignment()];
  await app.importEssays(createSheet(['Student', 'Student ID', 'Essay'], ['Wei Zhang', 1001, createText(1)]));
  await second.importEssays(createSheet(['Student', 'Student ID', 'Essay'], ['Vivian Chang', 2002, createText(2)]));
  const [{ id: essayId }] = await app.loadGrades();
  await app.call('mergeStudents', {
    essayId,
    otherStudentId: await findStudentId(app, essayId, 'Vivian Chang (2002)'),
  });
  expect(await second.listNames()).toEqual(['Wei Zhang']);
  for (const id of [1001, 2002]) {
    const preview = await third.previewImport(createSheet(['Student ID', 'Essay'], [id, createText(3)]));
    expect(preview).toMatchObject({ rows: [{ student: 'Wei Zhang' }], missingStudents: [] });
  }
});

test('splitting makes two namesakes, between whom the next import asks', async () => {
  const app = await openClass();
  const second = await app.addAssignment();
  for (const index of [1, 2]) await app.importEssays(createFiles({ 'Ana Ruiz': index }));
  const [{ id: essayId }] = await app.loadGrades();
  await app.call('splitStudent', { essayId, name: 'Ana Ruiz', essayIds: [essayId] });
  expect(await app.listNames()).toEqual(['Ana Ruiz', 'Ana Ruiz']);
  expect(await second.previewImport(createFiles({ 'Ana Ruiz': 3 }))).toMatchObject({
    rows: [{ isAmbiguous: true }],
  });
  await app.call('confirmImport', { 0: { authorLabel: 'Ana Ruiz (no. 2)' } });
  expect(app.listStudents()).toHaveLength(2);
  expect((await app.call('getStudentRecord', { essayId })).essays).toHaveLength(2);
});

test('students move with an assignment whose class changes, and join their records in that class', async () => {
  const app = await openClass();
  const earlier = await app.addAssignment(['Year 10']);
  await earlier.importEssays(createFiles({ 'Ben Cole': 1 }));
  const remaining = await app.addAssignment();
  await app.importEssays(createFiles({ 'Ana Ruiz': 2, 'Ben Cole': 3 }));
  await app.call('editAssignment', { id: app.id, details: { ...DETAILS, classes: ['Year 10'] } });
  await (await app.addAssignment(['Year 10'])).importEssays(createFiles({ 'Ana Ruiz': 4, 'Ben Cole': 5 }));
  expect(app.listStudents()).toEqual(['Ana Ruiz', 'Ben Cole']);
  expect((await remaining.previewImport(createFiles({ 'Cara Diaz': 6 }))).missingStudents).toEqual([]);
});

test('the authors in an assignment that spans classes are known in the next one', async () => {
  const app = await openClass();
  for (const index of [1, 2])
    await (await app.addAssignment(['Period 1', 'Period 5'])).importEssays(createFiles({ 'Ana Ruiz': index }));
  expect(app.listStudents()).toEqual(['Ana Ruiz']);
});
