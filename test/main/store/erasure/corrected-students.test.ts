import { expect, test } from 'vitest';
import { runCli } from '../../../fixtures/command.ts';
import { createSheet } from '../../../fixtures/identity.ts';
import { createReleasedWorkspace, findFilesContaining, openWorkspace } from '../../../fixtures/released.ts';
import { createTempDirectory } from '../../../fixtures/temp-files.ts';
import { DETAILS, RUBRIC } from '../../../fixtures/workspace.ts';

async function openAssignment() {
  const app = await openWorkspace(createTempDirectory({}));
  const id = await app.call('createAssignment', { details: DETAILS, rubric: RUBRIC });
  return {
    ...app,
    /** Returns the id of the assignment's first essay. */
    async importRows(...rows) {
      await app.call('chooseEssays', { id, from: 'essay-files' }, createSheet(...rows));
      await app.call('confirmImport', {});
      return (await app.getClassView(id)).grades[0]?.id;
    },
    async eraseStudent(query, selectStudent = (found) => found.find(({ name }) => name === query)) {
      await app.call('eraseStudent', { token: selectStudent(await app.call('findStudents', { query })).token });
    },
  };
}

const HEADER = ['Student', 'Essay'];
const [FIRST_TEXT, SECOND_TEXT] = ['Marzipan', 'Persimmon'].map(
  (word) => `${word} is what schools should teach first.`,
);

test('erasing a merged student reaches a backup’s record of the other name, which has no essay', async () => {
  const app = await openAssignment();
  await app.importRows(['Student', 'Student ID'], ['Vivian Thistlewood', 'VT-20020']);
  const essayId = await app.importRows(HEADER, ['Wei Marchetti', FIRST_TEXT]);
  await app.call('createBackup');
  const [other] = (await app.call('getStudentRecord', { essayId })).otherStudents;
  await app.call('mergeStudents', { essayId, otherStudentId: other.id });
  await app.call('createBackup');
  await app.eraseStudent('Wei Marchetti');
  expect(findFilesContaining(app.directory, ['Thistlewood', 'VT-20020', 'Marchetti', 'Marzipan'])).toEqual([]);
});

test.each([
  ['splitStudent', 'Maria Lopez', 0, 'Marzipan', 'Persimmon'],
  ['splitStudent', 'Maria Lopez', 1, 'Persimmon', 'Marzipan'],
  ['reassignEssay', 'Cara Diaz', 0, 'Marzipan', 'Persimmon'],
  ['reassignEssay', 'Cara Diaz', 1, 'Persimmon', 'Marzipan'],
])(
  'after %s to %s, erasing student %i spares the other’s essay in every file',
  async (method, name, index, erased, kept) => {
    const app = await openAssignment();
    await app.importRows(HEADER, ['Maria Lopez', FIRST_TEXT]);
    const essayId = await app.importRows(HEADER, ['Maria Lopez', SECOND_TEXT]);
    await app.call('createBackup');
    await app.call(method, { essayId, name, essayIds: [essayId] });
    await app.eraseStudent(index === 0 ? 'Maria Lopez' : name, (found) => found.at(-index));
    expect(findFilesContaining(app.directory, [erased])).toEqual([]);
    const loadBodies = () => app.workspace.store.all('SELECT body FROM versions');
    expect(loadBodies()).toEqual([{ body: expect.stringContaining(kept) }]);
    await app.call('restoreBackup', { backup: app.workspace.listBackups().at(-1).name });
    expect(loadBodies()).toEqual([{ body: expect.stringContaining(kept) }]);
  },
);

test('erase --yes needs the whole name, and says whom it erased', () => {
  const options = ['--workspace', createReleasedWorkspace(), '--yes'];
  expect(runCli(['erase', 'Zof Quill', ...options])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Zofia Quillfeather'),
    stderr: expect.stringContaining('No student has exactly the name or id "Zof Quill"'),
  });
  expect(runCli(['erase', 'quillfeather, zofia', ...options]).stderr).toContain('Erased Zofia Quillfeather (4101)');
});
