import { writeFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { computeRubricKey } from '../../../../main/domain/training/trained-model.ts';
import { getBackupPath, createBackupPath } from '../../../../main/store/backups.ts';
import { recordErasure } from '../../../../main/store/erasure/erasure-log.ts';
import { withDatabase } from '../../../../main/store/store.ts';
import { insertTrainedModel, updateActiveModel } from '../../../../main/store/trained-models.ts';
import { runCli } from '../../../fixtures/command.ts';
import { createTempFile, createTempDirectory } from '../../../fixtures/temp-files.ts';
import {
  findFilesContaining,
  openWorkspace,
  findUniquePhrases,
  RELEASED_DATABASE,
  createReleasedWorkspace,
} from '../../../fixtures/released.ts';
import { buildCsv, DETAILS, ESSAYS, RUBRIC } from '../../../fixtures/workspace.ts';

const ZOFIA_ESSAY_ID = 8;
const ZOFIA_STRINGS = [
  'Zofia',
  'Quillfeather',
  ...findUniquePhrases(ESSAYS[0], [...ESSAYS.slice(1), ...DETAILS.prompts]),
];

/** Discards the daily backup's timer, so that a slow run cannot add a backup in the middle of a test. */
async function openWithoutDailyBackup(directory?) {
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  try {
    return await openWorkspace(directory);
  } finally {
    vi.useRealTimers();
  }
}

async function eraseStudent(app, query, matchIndex = 0) {
  const found = await app.call('findStudents', { query });
  return app.call('eraseStudent', { token: found[matchIndex].token });
}

async function importRows(app, id, rows) {
  await app.call('chooseEssays', { id, from: 'essay-files' }, createTempFile('class.csv', buildCsv(rows)));
  await app.call('confirmImport', {});
  return (await app.getClassView(id)).grades;
}

const createAssignment = (app, title, classes, rubric = RUBRIC) =>
  app.call('createAssignment', { details: { ...DETAILS, title, classes }, rubric });

test('a key point in the student’s own words is deleted from every version and draft of a rubric', async () => {
  const app = await openWithoutDailyBackup();
  const [quoted, typed] = [
    'Marzipan teaches patience to every young baker.',
    'Cooking at home costs less than eating out.',
  ];
  const rubric = { name: 'Mine', criteria: [{ ...RUBRIC.criteria[0], keyPoints: [quoted, typed] }] };
  const id = await createAssignment(app, 'Baking', ['Year 10'], rubric);
  await importRows(app, id, [
    ['Student', 'Essay'],
    ['Ivo Brandt', `I like cake. marzipan teaches patience to every young baker! ${typed}`],
    ['Una Price', `My mother agrees with me. ${typed}`],
  ]);
  await app.call('saveRubricDraft', { id, draft: rubric });
  await app.call('createBackup');
  await eraseStudent(app, 'Ivo Brandt');
  expect(findFilesContaining(app.directory, ['teaches patience'])).toEqual([]);
  expect((await app.getClassView(id)).assignment.rubric.criteria[0].keyPoints).toEqual([typed]);
});

test('no byte of a student is left in the database or any backup, and others keep their marks and approved scores', async () => {
  const app = await openWithoutDailyBackup();
  const resitId = await createAssignment(app, 'Resit for Zofia Quillfeather', ['Year 9']);
  await importRows(app, resitId, [
    ['Student', 'Essay'],
    ['Zofia Quillfeather', `${ESSAYS[0]} Marzipan matters.`],
  ]);
  await app.call('setCommentInBank', { body: 'Ask QUILLFEATHER, ZOFIA how she plans.', isInBank: true });
  await app.call('createBackup');
  writeFileSync(createBackupPath(app.directory, 'damaged'), RELEASED_DATABASE.subarray(4096));
  writeFileSync(createBackupPath(app.directory, 'manual'), RELEASED_DATABASE.subarray(0, -8192));
  const before = await app.getClassView(1);
  const loadFittedMarks = () =>
    app.workspace.store.all(
      'SELECT mark_id FROM model_marks WHERE model_id = (SELECT max(id) FROM models WHERE assignment_id = 1)',
    );
  expect(loadFittedMarks()).toHaveLength(10);
  expect(findFilesContaining(app.directory, ZOFIA_STRINGS).length).toBeGreaterThanOrEqual(5);

  expect(await eraseStudent(app, 'quill zof')).toMatchObject({
    essayCount: 2,
    deletedBackupCount: 2,
    resetRubricTitles: ['Cooking (Year 10)'],
    remainingMentions: [],
  });
  const after = await app.getClassView(1);
  const getFinalisedGrades = ({ grades }) =>
    grades
      .filter((grade) => grade.isFinalised && grade.id !== ZOFIA_ESSAY_ID)
      .map(({ student, status, cells }) => [student, status, cells]);
  expect(getFinalisedGrades(after)).toEqual(getFinalisedGrades(before));
  expect(getFinalisedGrades(after)).toHaveLength(6);
  expect(loadFittedMarks()).toHaveLength(8);
  expect(after.grades[5].cells[0].raw).not.toBe(before.grades[5].cells[0].raw);
  expect(after.grades[0].comment).toBe('Swap drafts with [erased].');
  expect((await app.getClassView(2)).assignment.rubric.criteria.map(({ learned }) => learned)).toEqual([
    undefined,
    undefined,
  ]);
  expect(findFilesContaining(app.directory, [...ZOFIA_STRINGS, 'Marzipan'])).toEqual([]);

  const oldest = app.workspace.listBackups().at(-1);
  expect(
    withDatabase(getBackupPath(app.directory, oldest.name), 'read', (database) =>
      database.pragma('user_version', { simple: true }),
    ),
  ).toBe(1);
  await app.call('restoreBackup', { backup: oldest.name });
  expect(await app.listStudentNames()).toEqual(after.grades.map(({ student }) => student));
});

test('a copy saved before an erasure does not bring the student back, but importing them again does', async () => {
  const app = await openWithoutDailyBackup();
  await eraseStudent(app, '4101');
  await app.call('openSavedWorkspace', undefined, createTempFile('old.sqlite', RELEASED_DATABASE));
  expect(await app.listStudentNames()).toHaveLength(7);
  expect(findFilesContaining(app.directory, ZOFIA_STRINGS)).toEqual([]);

  await importRows(app, 1, [
    ['Student', 'Student ID', 'Essay'],
    ['Zofia Quillfeather', 4101, ESSAYS[0]],
  ]);
  await app.call('createBackup');
  await app.call('restoreBackup', { backup: app.workspace.listBackups()[0].name });
  expect(await app.listStudentNames()).toContain('Zofia Quillfeather');
});

test('an erasure that was interrupted is not completed by a later restore', async () => {
  const first = await openWithoutDailyBackup();
  await recordErasure(first.directory, (await first.workspace.findStudents('Zofia'))[0].identifiers);
  first.close();
  const app = await openWithoutDailyBackup(first.directory);
  await app.call('openSavedWorkspace', undefined, createTempFile('old.sqlite', RELEASED_DATABASE));
  expect(await app.listStudentNames()).toContain('Zofia Quillfeather');
});

test('a student is erased from backups under an earlier name, and from before their essay had an author', async () => {
  const app = await openWithoutDailyBackup();
  const id = await createAssignment(app, 'Pasted', ['Year 11']);
  await app.call('pasteEssay', { id, text: ESSAYS[10] });
  await app.call('confirmImport', {});
  await app.call('createBackup');
  await app.call('renameStudent', { essayId: (await app.getClassView(id)).grades[0].id, name: 'Yusuf Marchetti' });
  await app.call('renameStudent', { essayId: ZOFIA_ESSAY_ID, name: 'Sam Thistlewood' });
  expect(await app.call('findStudents', { query: 'Zofia' })).toMatchObject([{ name: 'Sam Thistlewood' }]);
  await eraseStudent(app, 'Thistlewood');
  await eraseStudent(app, 'Yusuf');
  expect(
    findFilesContaining(app.directory, [
      ...ZOFIA_STRINGS,
      'Thistlewood',
      'Marchetti',
      ...findUniquePhrases(ESSAYS[10], ESSAYS.slice(0, 10).concat(DETAILS.prompts)),
    ]),
  ).toEqual([]);
});

test('an essay that a backup has under the student’s name by mistake stays with its real author', async () => {
  const app = await openWithoutDailyBackup();
  const file = createTempFile('Zofia Quillfeather.txt', ESSAYS[11]);
  const id = await createAssignment(app, 'Mixed up', ['Year 9']);
  for (const edits of [{}, { 0: { author: { student: 'Ben Adeyemi', studentId: null, idScope: null } } }]) {
    await app.call('createBackup');
    await app.call('chooseEssays', { id, from: 'essay-files' }, file);
    await app.call('confirmImport', edits);
  }
  expect(await eraseStudent(app, 'Zofia')).toMatchObject({
    essayCount: 1,
    remainingMentions: ['Ben Adeyemi (Mixed up)'],
  });
  expect(await app.listStudentNames(id)).toEqual(['Ben Adeyemi']);
});

test('a student whose class was deleted is found in the backups, and a student who reuses their row id is kept', async () => {
  const first = await openWithoutDailyBackup();
  for (const id of [1, 2]) await first.call('removeAssignment', { id });
  await first.call('eraseFromTrash', await first.call('listTrash'));
  first.close();
  const app = await openWithoutDailyBackup(first.directory);
  await expect
    .poll(() => app.workspace.store.all('SELECT 1 FROM students UNION SELECT 1 FROM classes'), { timeout: 60_000 })
    .toEqual([]);
  const id = await createAssignment(app, 'Next year', ['Year 9']);
  const newStudents = Array.from({ length: 10 }, (_, index) => [
    `Pupil ${'ABCDEFGHIJ'[index]}x`,
    4101 + index,
    `${ESSAYS[1]} ${index}`,
  ]);
  await importRows(app, id, [['Student', 'Student ID', 'Essay'], ...newStudents]);
  expect(await app.call('findStudents', { query: 'Zofia' })).toMatchObject([
    { onlyInBackups: true, classes: ['Year 9'] },
  ]);
  await eraseStudent(app, 'Zofia');
  expect(await app.listStudentNames(id)).toHaveLength(10);
  expect(findFilesContaining(app.directory, ZOFIA_STRINGS)).toEqual([]);
});

test('a namesake and a copier keep their work, and the teacher is told of an essay that mentions the name', async () => {
  const app = await openWithoutDailyBackup();
  await importRows(app, 1, [
    ['Student', 'Student ID', 'Essay'],
    ['Zofia Quillfeather', 9001, ESSAYS[11]],
    ['Cal Copier', 9002, `${ESSAYS[0]} Dev Patel agrees.`],
  ]);
  expect((await app.call('findStudents', { query: 'Zofia' })).map(({ ids }) => ids)).toEqual([['4101'], ['9001']]);
  expect((await app.getClassView(1)).grades.at(-1).flags).toContainEqual(
    expect.objectContaining({ otherId: ZOFIA_ESSAY_ID }),
  );
  await eraseStudent(app, 'Zofia');
  const { grades } = await app.getClassView(1);
  expect(grades.slice(-3).map(({ studentId }) => studentId)).toEqual(['4108', '9001', '9002']);
  expect(grades.at(-1).flags.map(({ kind }) => kind)).not.toContain('near-copy');
  expect(grades[0].comment).toBe('Swap drafts with Zofia Quillfeather.');
  expect((await eraseStudent(app, 'Dev')).remainingMentions).toEqual(['Cal Copier (Cooking)']);
});

test('a rubric loses the priors derived from the student’s class, transitively, and keeps those of other classes', async () => {
  const app = await openWithoutDailyBackup(createTempDirectory({}));
  async function trainRubric(title, rubric, texts = ESSAYS.slice(0, 5)) {
    const id = await createAssignment(app, title, [title], rubric);
    await importRows(app, id, [
      ['Student', 'Essay', 'Ideas'],
      ...texts.map((text, index) => [`${title} ${'ABCDE'[index]}x`, text, 1 + (index % 4)]),
    ]);
    return (await app.call('getLearnedRubric', { id })).rubric;
  }
  const first = await trainRubric('Ash', RUBRIC);
  await createAssignment(app, 'From Birch', ['Other'], await trainRubric('Birch', first));
  await createAssignment(app, 'From Cedar', ['Other'], await trainRubric('Cedar', RUBRIC, ESSAYS.slice(5, 10)));
  expect((await eraseStudent(app, 'Ash Bx')).resetRubricTitles).toEqual(['Birch (Birch)', 'From Birch (Other)']);
});

test('a model that was trained on the student is deleted from the database and the backups, and no longer affects other classes’ scores', async () => {
  const app = await openWithoutDailyBackup();
  const { store } = app.workspace;
  const other = await createAssignment(app, 'Other', ['Year 11']);
  await importRows(app, other, [
    ['Student', 'Essay'],
    ['Uma Vale', ESSAYS[10]],
    ['Wes York', ESSAYS[11]],
  ]);
  const untrained = (await app.getClassView(other)).grades.map(({ cells }) => cells);
  const learned = (await app.getClassView(2)).assignment.rubric.criteria[0].learned;
  const createTrainedModel = (essayId, name) => ({
    essays: [store.one('SELECT content_hash FROM versions WHERE id = ?', essayId).content_hash],
    criteria: [{ name, min: 1, max: 4, learned }],
    outcome: { before: 0, after: 1 },
    network: null,
    weights: null,
  });
  const key = computeRubricKey(RUBRIC);
  updateActiveModel(store, other, key, insertTrainedModel(store, key, createTrainedModel(ZOFIA_ESSAY_ID, 'Ideas')));
  insertTrainedModel(store, 'from others alone', createTrainedModel(11, 'Unrelated'));
  await app.call('refreshScores', { id: other });
  expect((await app.getClassView(other)).grades.map(({ cells }) => cells)).not.toEqual(untrained);
  await app.call('createBackup');

  expect(await eraseStudent(app, 'Zofia')).toMatchObject({ deletedModelCount: 1 });
  expect((await app.getClassView(other)).grades.map(({ cells }) => cells)).toEqual(untrained);
  await app.call('restoreBackup', {
    backup: app.workspace.listBackups().find(({ reason }) => reason === 'manual').name,
  });
  expect(app.workspace.store.all('SELECT rubric_key FROM trained_models')).toEqual([
    { rubric_key: 'from others alone' },
  ]);
});

test.each(['her essay', 'her class'])(
  'a trained model outlives the deletion of %s, until she is erased',
  async (deleted) => {
    const app = await openWithoutDailyBackup();
    const { store } = app.workspace;
    const essays = [store.one('SELECT content_hash FROM versions WHERE id = ?', ZOFIA_ESSAY_ID).content_hash];
    insertTrainedModel(store, 'key', {
      essays,
      criteria: [],
      outcome: { before: 0, after: 1 },
      network: null,
      weights: null,
    });
    if (deleted === 'her class') {
      await app.call('createBackup');
      store.run('DELETE FROM students');
    } else store.run('DELETE FROM versions WHERE id = ?', ZOFIA_ESSAY_ID);
    expect(await app.call('listTrainedModels', { key: 'key' })).toHaveLength(1);
    expect(await eraseStudent(app, 'Zofia')).toMatchObject({ deletedModelCount: 1 });
  },
);

test('the command line lists before it erases, and refits afterwards', async () => {
  const directory = createReleasedWorkspace();
  const runErase = (...args) => runCli(['erase', ...args, '--workspace', directory]);
  expect(runErase('Zofia')).toMatchObject({ status: 1, stdout: '1\tZofia Quillfeather\t4101\tYear 9\tessays: 1\n' });
  expect(runErase('P', '--yes')).toMatchObject({ status: 1, stderr: expect.stringContaining('--pick') });
  expect(runErase('Nobody', '--yes').stderr).toMatch(/No student has/);
  expect(runErase('Zofia Quillfeather', '--yes').status).toBe(0);
  expect(findFilesContaining(directory, ZOFIA_STRINGS)).toEqual([]);
  const { grades } = await (await openWithoutDailyBackup(directory)).call('getClassView', { id: 1 });
  expect(grades.map(({ total }) => total !== null)).toEqual(Array(7).fill(true));
});
