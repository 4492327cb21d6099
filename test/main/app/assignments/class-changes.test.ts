import { expect, test } from 'vitest';
import { chooseClasses } from '../../../../main/app/batch/class-run.ts';
import { fillGradebookFile } from '../../../../main/formats/gradebooks/fill.ts';
import { extractSubmissions } from '../../../../main/formats/submissions/extract-submissions.ts';
import { buildClassSheet, createText, openUnscoredApp } from '../../../fixtures/sections.ts';
import { createTempFile } from '../../../fixtures/temp-files.ts';
import { buildCsv } from '../../../fixtures/workspace.ts';

const choose = (className) => ({ classNames: { '': className } });
const buildTimedSheet = (name, time) =>
  buildCsv([
    ['Timestamp', 'Name', 'Essay'],
    [time, name, createText(name)],
  ]);

/** Both essays came on 9 October. That is on time for Ana in P1, and two days late for Eve in P2. */
async function openTimedClasses() {
  const app = await openUnscoredApp(['P1', 'P2']);
  const importEssay = (name, className) =>
    app.importFiles({ 'a.csv': buildTimedSheet(name, '2020-10-09 08:00') }, { classChoices: choose(className) });
  const setDueDay = (className, day) =>
    app.call('setDueDate', { id: app.id, classId: app.findClassId(className), dueAt: `2020-10-${day}T09:00` });
  await importEssay('Ana Ruiz', 'P1');
  await importEssay('Eve Park', 'P2');
  await setDueDay('P1', '09');
  await setDueDay('P2', '07');
  return {
    ...app,
    importEssay,
    setDueDay,
    listDaysLate: async () => (await app.getView()).grades.map(({ daysLate }) => daysLate),
    moveStudent: (name, from, to) =>
      app.call('moveStudents', {
        classId: app.findClassId(from),
        studentIds: [app.findStudentId(name)],
        toClassId: app.findClassId(to),
      }),
  };
}

test('an essay keeps the due date of the class that it was written in', async () => {
  const app = await openTimedClasses();
  await app.moveStudent('Ana Ruiz', 'P1', 'P2');
  await app.moveStudent('Eve Park', 'P2', 'P1');
  expect(await app.listRows()).toEqual(['Ana Ruiz, P2, essay', 'Eve Park, P1, essay']);
  expect(await app.listDaysLate()).toEqual([0, 2]);
  await app.setDueDay('P1', '08');
  expect(await app.listDaysLate()).toEqual([1, 2]);
  await app.call('removeClass', { name: 'P1' });
  expect(await app.listDaysLate()).toEqual([1]);
});

test('a download that is dropped again for the right class takes its due date', async () => {
  const app = await openTimedClasses();
  await app.importEssay('Ana Ruiz', 'P2');
  expect(await app.listDaysLate()).toEqual([2, 2]);
});

test('a class returns from the trash with its due dates, and to assignments in which it has no essay', async () => {
  const app = await openTimedClasses();
  const id = await app.createAssignment('Next', ['P1', 'P2']);
  await app.call('setMissingOutcome', { id, authorIds: [app.findStudentId('Eve Park')], outcome: 'zero' });
  await app.call('removeClass', { name: 'P2' });
  const trash = await app.call('listTrash');
  expect(trash).toMatchObject([{ kind: 'class', context: 'Cooking, Next', essayCount: 1 }]);
  await app.call('restoreFromTrash', trash[0]);
  expect(await app.listDaysLate()).toEqual([0, 2]);
  expect(await app.listRows(id)).toEqual(['Ana Ruiz, P1, awaited', 'Eve Park, P2, zero']);
});

test('a deleted class that has only a roster waits in the trash', async () => {
  const app = await openTimedClasses();
  await app.call('addAssignmentClass', { id: app.id, name: 'P3' });
  await app.call('addStudents', { classId: app.findClassId('P3'), text: 'Ivy Chen' });
  await app.call('removeClass', { name: 'P3' });
  await app.call('removeEssay', { essayId: (await app.getView()).grades[0].id });
  await app.call('eraseFromTrash', [(await app.call('listTrash')).find(({ kind }) => kind === 'essay')]);
  await app.call('restoreFromTrash', (await app.call('listTrash'))[0]);
  expect(await app.listRows()).toContain('Ivy Chen, P3, awaited');

  await app.call('removeClass', { name: 'P3' });
  await app.call('eraseFromTrash', await app.call('listTrash'));
  expect(await app.call('listTrash')).toEqual([]);
  expect(app.store.all("SELECT 1 FROM students WHERE name = 'Ivy Chen'")).toEqual([]);
});

test.each(['author', 'other'])(
  'a merge that keeps the %s leaves a student in their later section',
  async (keptName) => {
    const app = await openTimedClasses();
    const id = await app.createAssignment('Next', ['P1', 'P2']);
    await app.importFiles({ 'a.csv': buildClassSheet(['Evie Parks']) }, { id, classChoices: choose('P1') });
    const [{ id: essayId }] = (await app.getView(id)).grades;
    await app.call('mergeStudents', { essayId, otherStudentId: app.findStudentId('Eve Park'), keptName });
    const name = keptName === 'author' ? 'Evie Parks' : 'Eve Park';
    for (const assignmentId of [app.id, id]) expect(await app.listRows(assignmentId)).toContain(`${name}, P1, essay`);
    expect((await app.call('getMarkbook', { classId: app.findClassId('P2') })).rows).toEqual([]);
    expect(await app.listDaysLate()).toEqual([0, 2]);
  },
);

test('a student who moves and then leaves is not listed in their first class again', async () => {
  const app = await openTimedClasses();
  await app.call('addStudents', { classId: app.findClassId('P1'), assignmentId: app.id, text: 'Ben Cole' });
  await app.moveStudent('Ben Cole', 'P1', 'P2');
  await app.call('withdrawStudent', { classId: app.findClassId('P2'), studentId: app.findStudentId('Ben Cole') });
  expect(await app.listRows()).toEqual(['Ana Ruiz, P1, essay', 'Eve Park, P2, essay']);
});

test('a leaver who is added again with their id returns to their work, and a namesake does not', async () => {
  const app = await openTimedClasses();
  const [classId, studentId] = [app.findClassId('P1'), app.findStudentId('Ana Ruiz')];
  await app.call('editStudent', { classId, studentId, externalId: { value: 'A17' } });
  await app.call('withdrawStudent', { classId, studentId });
  await app.call('addStudents', { classId, assignmentId: app.id, text: 'Ana Ruiz (B22)\nAna Ruiz (a17)' });
  expect((await app.call('getRoster', { classId, assignmentId: app.id })).students).toMatchObject([
    { id: studentId, hasEssay: true, ids: [{ value: 'A17' }] },
    { hasEssay: false, ids: [{ value: 'B22' }] },
  ]);
});

test('the markbook tells an essay that waits for its days late from one that is not marked', async () => {
  const app = await openUnscoredApp(['P1']);
  await app.importFiles({
    'ruizana_LATE_11_88213_Essay.txt': createText(1),
    'coleben_LATE_12_88214_Essay.txt': createText(2),
  });
  await app.call('changePolicy', { id: app.id, policy: { latePenalty: 10 } });
  const [{ id: essayId }] = (await app.getView()).grades;
  await app.call('saveAdjustment', { essayId, adjustment: { totalOverride: 8 } });
  const { rows } = await app.call('getMarkbook', { classId: app.findClassId('P1') });
  expect(rows.map(({ cells: [cell] }) => [cell.essayId === essayId, cell.status]).sort()).toEqual([
    [false, 'ungraded'],
    [true, 'held'],
  ]);
});

test('choosing a newcomer’s class in a whole course’s download moves nobody else', async () => {
  const app = await openTimedClasses();
  const id = await app.createAssignment('Next', ['P1', 'P2']);
  const files = { 'a.csv': buildClassSheet(['Ana Ruiz', 'Eve Park', 'Finn Moss']) };
  await app.importFiles(files, { id, classChoices: choose('P1') });
  expect(await app.listRows(id)).toEqual(['Ana Ruiz, P1, essay', 'Eve Park, P2, essay', 'Finn Moss, P1, essay']);
});

test('another class’s gradebook does not get a namesake’s grade', async () => {
  const app = await openUnscoredApp(['P1', 'P2']);
  app.workers.run = (_task, request) => fillGradebookFile(request);
  const classes = { P1: ['Alex Kim', 'Ana Ruiz', 'Ben Cole'], P2: ['Alex Kim', 'Eve Park', 'Finn Moss'] };
  for (const [className, names] of Object.entries(classes))
    await app.importFiles({ 'a.csv': buildClassSheet(names, className) }, { classChoices: choose(className) });
  for (const [index, { id: essayId }] of (await app.getView()).grades.entries())
    await app.call('saveAdjustment', { essayId, adjustment: { totalOverride: index + 1 } });
  const gradebook = buildCsv([
    ['Student', 'ID', 'Section', 'Cooking (71)'],
    ...classes.P2.map((name, index) => [name, index + 1, 'P2', '']),
  ]);
  await app.call('chooseGradebook', undefined, createTempFile('gradebook.csv', gradebook));
  async function listFilled(className) {
    const options = { id: app.id, classId: app.findClassId(className), includeUnapproved: false, maximum: 8 };
    return (await app.call('previewGradebook', options)).rows.map((row) => row.new);
  }
  expect(await listFilled('P1')).toEqual([null, null, null]);
  expect(await listFilled('P2')).toEqual(['4', '5', '6']);
});

test('a command’s new students join --class in a shared assignment', async () => {
  const app = await openTimedClasses();
  const sheet = buildClassSheet(['Finn Moss', 'Gia Ford']);
  const paths = [createTempFile('a.csv', sheet)];
  const pending = {
    assignmentId: app.id,
    extraction: await extractSubmissions(paths, { forceEssays: true }),
    request: { paths },
  };
  await app.importFiles({ 'a.csv': sheet }, { classChoices: chooseClasses(app.store, pending, { class: 'P2' }) });
  expect((await app.listRows()).slice(2)).toEqual(['Finn Moss, P2, essay', 'Gia Ford, P2, essay']);
});
