import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { eraseStudentRows } from '../../../../main/store/erasure/erase-student.ts';
import { loadStudentIdentifiers } from '../../../../main/store/erasure/identifiers.ts';
import { loadEssays } from '../../../../main/store/essays.ts';
import { ROSTERS } from '../../../../main/store/migrations/015-rosters.ts';
import { loadMissingWork } from '../../../../main/store/missing-work.ts';
import { applyMigrations, MIGRATIONS } from '../../../../main/store/schema.ts';
import { createStore } from '../../../../main/store/store.ts';
import { buildClassSheet, createText, openUnscoredApp } from '../../../fixtures/sections.ts';
import { buildCsv } from '../../../fixtures/workspace.ts';

const FIRST = ['Ana Ruiz', 'Ben Cole', 'Cara Diaz', 'Dev Shah', 'Sam Lee'];
const SECOND = ['Eve Park', 'Finn Moss', 'Gia Ford', 'Hal Wood', 'Ivy Chen', 'Sam Lee'];
const choose = (className) => ({ classNames: { '': className } });
const buildRoster = (rows) => buildCsv([['Student', 'Section'], ...rows]);

/** Ana and Ben are in P1, and Eve and Finn in P2. Ben and Finn have no essay. */
async function openTwoClasses() {
  const app = await openUnscoredApp(['P1', 'P2']);
  await app.importFiles({
    'roster.csv': buildRoster([
      ['Ana Ruiz', '1'],
      ['Ben Cole', '1'],
      ['Eve Park', '2'],
      ['Finn Moss', '2'],
    ]),
    'essays.csv': buildClassSheet(['Ana Ruiz', 'Eve Park']),
  });
  const moveStudent = (name, from, to) =>
    app.call('moveStudents', {
      classId: app.findClassId(from),
      studentIds: [app.findStudentId(name)],
      toClassId: app.findClassId(to),
    });
  return { ...app, moveStudent };
}
const TWO_CLASS_ROWS = [
  'Ana Ruiz, P1, essay',
  'Ben Cole, P1, missing',
  'Eve Park, P2, essay',
  'Finn Moss, P2, missing',
];

test('a second section’s download asks for its class, and its namesake is another student', async () => {
  const app = await openUnscoredApp(['P1']);
  expect((await app.importFiles({ 'a.csv': buildClassSheet(FIRST) })).groups[0].needsChoice).toBe(false);
  const files = { 'b.csv': buildClassSheet(SECOND, 'b') };
  const otherId = await app.createAssignment('Other', ['P1']);
  await app.importFiles(files, { classChoices: choose('P2') });
  const rows = await app.listRows();
  expect(rows).toHaveLength(11);
  expect(rows.slice(-2)).toEqual(['Sam Lee, P1, essay', 'Sam Lee, P2, essay']);
  expect((await app.importFiles(files, { id: otherId })).groups[0].needsChoice).toBe(true);
});

test('next time, each download finds its class and its own namesake', async () => {
  const app = await openUnscoredApp(['P1', 'P2']);
  await app.importFiles({ 'Period 1.csv': buildClassSheet(FIRST) });
  await app.importFiles({ 'Period 2.csv': buildClassSheet(SECOND, 'b') });
  const id = await app.createAssignment('Next', ['P1', 'P2']);
  const preview = await app.importFiles({ 'download.csv': buildClassSheet(SECOND.slice(1), 'c') }, { id });
  expect(preview.groups).toMatchObject([{ className: 'P2', needsChoice: false }]);
  expect(preview.missingStudents.map(({ label }) => label)).toEqual(['Eve Park']);
  expect((await app.listRows(id)).filter((row) => /^(?:Sam|Eve)/.test(row))).toEqual([
    'Eve Park, P2, missing',
    'Sam Lee, P1, awaited',
    'Sam Lee, P2, essay',
  ]);
});

test('a download that went to the wrong class moves when it is dropped again', async () => {
  const app = await openUnscoredApp(['P1', 'P2']);
  const files = { 'a.csv': buildClassSheet(['Ana Ruiz', 'Ben Cole']) };
  await app.importFiles(files, { classChoices: choose('P1') });
  await app.importFiles(files, { classChoices: choose('P2') });
  expect(await app.listRows()).toEqual(['Ana Ruiz, P2, essay', 'Ben Cole, P2, essay']);
});

test('a gradebook’s Section column splits one class into several', async () => {
  const app = await openUnscoredApp(['English 10']);
  const files = {
    'gradebook.csv': 'Student,ID,Section\n"Ruiz, Ana",41,ENG-001\n"Cole, Ben",42,ENG-002\n"Park, Eve",43,ENG-002',
    'ruizana_41_88213_essay.txt': createText(1),
    'coleben_42_88214_essay.txt': createText(2),
  };
  const { groups } = await app.importFiles(files);
  expect((await app.getView()).assignment.classes).toEqual(['English 10']);
  const classNames = Object.fromEntries(groups.map(({ section, proposedName }) => [section, proposedName]));
  await app.importFiles(files, { classChoices: { classNames } });
  expect((await app.getView()).assignment.classes).toEqual(['ENG-001', 'ENG-002']);
  expect(await app.listRows()).toEqual([
    'Ana Ruiz, ENG-001, essay',
    'Ben Cole, ENG-002, essay',
    'Eve Park, ENG-002, missing',
  ]);
});

test('a student who moves keeps their work, and owes nothing from before they came or after they left', async () => {
  const app = await openTwoClasses();
  const [firstOnlyId, secondOnlyId] = [
    await app.createAssignment('A', ['P1']),
    await app.createAssignment('B', ['P2']),
  ];
  const oldDownload = { 'a.csv': buildClassSheet(['Ana Ruiz', 'Ben Cole']) };
  await app.importFiles(oldDownload, { id: firstOnlyId });
  await app.importFiles({ 'b.csv': buildClassSheet(['Eve Park', 'Finn Moss']) }, { id: secondOnlyId });
  const [laterFirstId, laterSecondId] = [
    await app.createAssignment('C', ['P1']),
    await app.createAssignment('D', ['P2']),
  ];

  await app.moveStudent('Ana Ruiz', 'P1', 'P2');
  await app.moveStudent('Ben Cole', 'P1', 'P2');
  await app.importFiles(oldDownload, { id: firstOnlyId });
  expect((await app.listRows()).slice(0, 2)).toEqual(['Ana Ruiz, P2, essay', 'Ben Cole, P2, missing']);
  expect(await app.listRows(firstOnlyId)).toEqual(['Ana Ruiz, P1, essay', 'Ben Cole, P1, essay']);
  expect(await app.listRows(secondOnlyId)).toHaveLength(2);
  expect(await app.listRows(laterFirstId)).toEqual([]);
  expect(await app.listRows(laterSecondId)).toHaveLength(4);

  await app.call('undoStep');
  await app.moveStudent('Ana Ruiz', 'P2', 'P1');
  expect(await app.listRows()).toEqual(TWO_CLASS_ROWS);
  expect(await app.listRows(secondOnlyId)).toHaveLength(2);
});

test('a roster can be edited, and a newcomer owes only the assignment that they were added from', async () => {
  const app = await openTwoClasses();
  const id = await app.createAssignment('Next', ['P1']);
  await app.importFiles({ 'a.csv': buildClassSheet(['Ana Ruiz']) }, { id });
  const scope = { classId: app.findClassId('P1'), assignmentId: id };
  await app.call('addStudents', { ...scope, text: 'Zane, Zoe (77)\n\nYuri Bell' });
  await expect(app.call('addStudents', { ...scope, text: 'Kim Oak\nyuri bell' })).rejects.toThrow(
    'already in this class',
  );
  const studentId = app.findStudentId('Yuri Bell');
  await expect(app.call('editStudent', { ...scope, studentId, externalId: { value: '77' } })).rejects.toThrow(
    'Zoe Zane',
  );
  await app.call('editStudent', { ...scope, studentId, name: 'Yuri Bello', externalId: { value: '78' } });
  expect(await app.listRows()).toEqual(TWO_CLASS_ROWS);
  expect((await app.getView(id)).missingWork.map((work) => [work.student, work.studentId])).toEqual([
    ['Ben Cole', null],
    ['Yuri Bello', '78'],
    ['Zoe Zane', '77'],
  ]);

  await app.call('editStudent', { ...scope, studentId: app.findStudentId('Ben Cole'), isExpected: false });
  for (const name of ['Ana Ruiz', 'Yuri Bello'])
    await app.call('withdrawStudent', { ...scope, studentId: app.findStudentId(name) });
  expect(await app.listRows(id)).toEqual(['Ana Ruiz, P1, essay', 'Zoe Zane, P1, missing']);
  expect(app.store.one('SELECT 1 FROM students WHERE id = ?', studentId)).toBeUndefined();
  await app.call('addStudents', { ...scope, text: 'Ana Ruiz' });
  expect((await app.call('getRoster', scope)).students[0]).toMatchObject({ name: 'Ana Ruiz', hasEssay: true });
});

test('deleting one class spares the others’ work, and the trash returns it with its zeros', async () => {
  const app = await openTwoClasses();
  await app.call('setMissingOutcome', { id: app.id, authorIds: [app.findStudentId('Ben Cole')], outcome: 'zero' });
  const rows = await app.listRows();
  await app.call('removeClass', { name: 'P1' });
  expect(await app.listRows()).toEqual(TWO_CLASS_ROWS.slice(2));
  const trash = await app.call('listTrash');
  expect(trash).toMatchObject([{ kind: 'class', name: 'P1', essayCount: 1 }]);
  await app.call('restoreFromTrash', trash[0]);
  expect(await app.listRows()).toEqual(rows);

  await app.call('removeClass', { name: 'P1' });
  await app.call('eraseFromTrash', await app.call('listTrash'));
  expect(app.store.all('SELECT name FROM students ORDER BY name')).toEqual([
    { name: 'Eve Park' },
    { name: 'Finn Moss' },
  ]);
  expect(await app.listRows()).toEqual(TWO_CLASS_ROWS.slice(2));
});

test('a class that is taken off an assignment comes back with its essay', async () => {
  const app = await openTwoClasses();
  await app.call('removeAssignmentClass', { id: app.id, classId: app.findClassId('P2') });
  await expect(app.call('removeAssignmentClass', { id: app.id, classId: app.findClassId('P1') })).rejects.toThrow(
    'needs a class',
  );
  expect(await app.listRows()).toEqual(TWO_CLASS_ROWS.slice(0, 2));
  await app.call('restoreFromTrash', (await app.call('listTrash'))[0]);
  expect(await app.listRows()).toEqual(TWO_CLASS_ROWS);
});

test('zeros and classes survive a merge and a split, and go with an erased student', async () => {
  const app = await openTwoClasses();
  const id = await app.createAssignment('Next', ['P1', 'P2']);
  await app.importFiles({ 'a.csv': buildClassSheet(['Phineas Mossman']) }, { id, classChoices: choose('P2') });
  const [{ id: essayId }] = (await app.getView(id)).grades;
  await app.call('setMissingOutcome', { id: app.id, authorIds: [app.findStudentId('Finn Moss')], outcome: 'zero' });
  await app.call('mergeStudents', { essayId, otherStudentId: app.findStudentId('Finn Moss') });
  const rows = [...TWO_CLASS_ROWS.slice(0, 3), 'Phineas Mossman, P2, zero'];
  expect(await app.listRows()).toEqual(rows);

  await app.call('splitStudent', { essayId, name: 'Quinn Moss', essayIds: [essayId] });
  expect(await app.listRows()).toEqual(rows);
  expect(await app.listRows(id)).toContain('Quinn Moss, P2, essay');

  eraseStudentRows(
    app.store,
    loadStudentIdentifiers(app.store).filter(({ name }) => name === 'Phineas Mossman'),
  );
  expect(await app.listRows()).toEqual(TWO_CLASS_ROWS.slice(0, 3));
  expect(app.store.all('SELECT * FROM missing_work')).toEqual([]);
});

test('work that was missing before a move stays listed until the teacher removes the row', async () => {
  const app = await openTwoClasses();
  const id = await app.createAssignment('Next', ['P1']);
  await app.importFiles({ 'a.csv': buildClassSheet(['Ana Ruiz']) }, { id });
  await app.moveStudent('Ben Cole', 'P1', 'P2');
  expect(await app.listRows(id)).toContain('Ben Cole, P1, missing');
  await app.call('dropLeaver', {
    classId: app.findClassId('P1'),
    assignmentId: id,
    studentId: app.findStudentId('Ben Cole'),
  });
  expect(await app.listRows(id)).toEqual(['Ana Ruiz, P1, essay']);
  expect(await app.listRows()).toContain('Ben Cole, P2, missing');
});

test('a roster’s other periods are not put in the only class without asking', async () => {
  const app = await openUnscoredApp(['English 10, period 1']);
  const { groups } = await app.importFiles({
    'roster.csv': buildRoster([
      ['Ana Ruiz', '1st'],
      ['Eve Park', 'P2'],
    ]),
  });
  expect(groups.map(({ needsChoice, proposedName }) => [needsChoice, proposedName])).toEqual([
    [false, 'English 10, period 1'],
    [true, 'English 10, period 2'],
  ]);
});

test('an upgrade keeps the days late, and lists no student as missing work from before they came', () => {
  const database = new Database(':memory:');
  applyMigrations(database, MIGRATIONS.slice(0, MIGRATIONS.indexOf(ROSTERS)));
  database.exec(`INSERT INTO rubrics VALUES (1); INSERT INTO rubric_versions (id, rubric_id, name) VALUES (1, 1, '');
    INSERT INTO classes (id, name) VALUES (1, 'P1');
    INSERT INTO assignments (title, genre, rubric_version_id) VALUES ('A', '', 1), ('B', '', 1);
    INSERT INTO assignment_classes SELECT id, 1 FROM assignments;
    INSERT INTO students (name) VALUES ('Absent'), ('Author'), ('Newcomer');
    INSERT INTO enrolments SELECT 1, id FROM students;
    INSERT INTO submissions (assignment_id, student_id, days_late) VALUES (1, 2, 3), (2, 2, 0);
    INSERT INTO versions (submission_id, file_name, content_hash, arrival_hash, set_aside)
      SELECT id, 'a_LATE_1_88213_essay.txt', '', '', '[]' FROM submissions`);
  applyMigrations(database);
  const store = createStore(database);
  const listMissing = (id) => loadMissingWork(store, id).map(({ student }) => student);
  expect([listMissing(1), listMissing(2)]).toEqual([['Absent'], ['Absent', 'Newcomer']]);
  expect([...loadEssays(store, 1), ...loadEssays(store, 2)]).toMatchObject([
    { daysLate: 3, lateSource: 'teacher' },
    { daysLate: 0, lateQuestion: null },
  ]);
  store.close();
});
