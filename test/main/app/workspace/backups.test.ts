import { copyFileSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { getBackupPath } from '../../../../main/store/backups.ts';
import { STORE_FILE } from '../../../../main/store/directory.ts';
import { MIGRATIONS } from '../../../../main/store/schema.ts';
import { withDatabase } from '../../../../main/store/store.ts';
import { startApplication } from '../../../fixtures/application.ts';
import { runCli } from '../../../fixtures/command.ts';
import { createTempFile, createTempDirectory } from '../../../fixtures/temp-files.ts';
import { createReleasedWorkspace, openWorkspace, RELEASED_DATABASE } from '../../../fixtures/released.ts';

const JOSE_ESSAY_ID = 6;
const readSchemaVersion = (file) =>
  withDatabase(file, 'read', (database) => database.pragma('user_version', { simple: true }));

function readTables(file, tables) {
  return withDatabase(file, 'read', (database) => {
    const names = tables ?? database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
    return Object.fromEntries(names.map((name) => [name, database.prepare(`SELECT * FROM ${name}`).all()]));
  });
}

test('a workspace of the released format is backed up unchanged, and migrated without data loss', async () => {
  const { call, workspace, directory } = await openWorkspace();
  const [backup] = workspace.listBackups();
  const before = readTables(createTempFile('released.sqlite', RELEASED_DATABASE));
  expect(backup.reason).toBe('before-update');
  expect(readSchemaVersion(getBackupPath(directory, backup.name))).toBe(1);
  expect(readTables(getBackupPath(directory, backup.name))).toEqual(before);
  expect(readSchemaVersion(join(directory, STORE_FILE))).toBe(MIGRATIONS.length);
  // Approvals and own totals change shape, and are checked through the grades.
  const { approvals: _, ...retained } = before;
  for (const submission of retained.submissions) delete submission.total_override;
  expect(readTables(join(directory, STORE_FILE), Object.keys(retained))).toMatchObject(retained);

  const { grades } = await call('getClassView', { id: 1 });
  const finalised = grades.filter((grade) => grade.isFinalised);
  expect(finalised.map(({ student, status, cells }) => [student, status, ...cells.map(({ score }) => score)])).toEqual([
    ['Ben Adeyemi', 'marked', 2, 1],
    ['Chloé Martin', 'approved', 2, 2],
    ['Dev Patel', 'marked', 2, 3],
    ['Hana Sato', 'approved', 3, 3],
    ['Ivan Petrov', 'marked', 3, 3],
    ['Lena Fischer', 'marked', 4, 3.5],
    ['Zofia Quillfeather', 'marked', 1, 2],
  ]);
  expect(grades[4].daysLate).toBe(2);
  expect(await call('getEssay', { essayId: 1 })).toMatchObject({
    hasOriginal: true,
    isCorrected: true,
    spans: [{ start: 0, end: 40, type: 'Position' }],
    comments: [{ start: 0, end: 20, body: 'A clear opening.' }],
  });
  expect(await call('listBankComments')).toEqual(['Give an example.']);
});

test('one backup is created per day, five are retained, and other backups expire after thirty days', async () => {
  // Local noon, so that neither midnight nor a daylight saving change falls between two backups of one day.
  const getNoon = (day) => new Date(2027, 0, 10 + day, 12);
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(2027, 0, 10, 11) });
  onTestFinished(() => void vi.useRealTimers());
  const app = await openWorkspace();
  const backUpOnDay = async (day) => (vi.setSystemTime(getNoon(day)), app.workspace.backUpDaily());
  for (const day of [0, 0, 1]) await backUpOnDay(day);
  expect(app.listBackupReasons()).toEqual(['daily', 'daily', 'before-update']);
  for (const day of [2, 3, 4, 40]) await backUpOnDay(day);
  expect(app.listBackupReasons()).toEqual(Array(5).fill('daily'));
  // The system clock is corrected backwards.
  await backUpOnDay(-1);
  expect(app.workspace.listBackups().at(-1).createdAt < getNoon(0).toISOString()).toBe(true);
});

test('the application creates the daily backup automatically, except of an empty workspace', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  async function listReasonsAfterStartup(directory) {
    const { workspace, close } = await startApplication(directory);
    onTestFinished(close);
    vi.advanceTimersByTime(40_000);
    // Workspace jobs run serially, so this one completes after any backup that the timer started.
    await workspace.findStudents('Zofia');
    return workspace.listBackups().map(({ reason }) => reason);
  }
  expect(await listReasonsAfterStartup(createReleasedWorkspace())).toContain('daily');
  expect(await listReasonsAfterStartup(createTempDirectory({}))).toEqual([]);
});

test('a restore reverts the workspace, and can be undone after any number of further restores', async () => {
  const app = await openWorkspace();
  await app.saveIdeasMark(JOSE_ESSAY_ID, 1);
  await app.call('createBackup');
  await app.saveIdeasMark(JOSE_ESSAY_ID, 4);
  const findOldestBackupName = (expectedReason) =>
    app.workspace.listBackups().findLast(({ reason }) => reason === expectedReason).name;
  for (const reason of ['before-update', 'manual', 'manual', 'manual'])
    await app.call('restoreBackup', { backup: findOldestBackupName(reason) });
  expect(await app.getIdeasScore(JOSE_ESSAY_ID)).toBe(1);
  await app.call('restoreBackup', { backup: findOldestBackupName('before-restore') });
  expect(await app.getIdeasScore(JOSE_ESSAY_ID)).toBe(4);
  await expect(app.call('restoreBackup', { backup: `../${STORE_FILE}` })).rejects.toThrow(/no longer exists/);
});

test('a store that was opened before a restore cannot write after it', async () => {
  const app = await openWorkspace();
  const { store } = app.workspace;
  await app.call('restoreBackup', { backup: app.workspace.listBackups()[0].name });
  expect(() => store.run('DELETE FROM marks')).toThrow(/closed/);
});

test('a saved copy moves a workspace to another computer, through the window or the command line', async () => {
  const source = await openWorkspace();
  await source.saveIdeasMark(JOSE_ESSAY_ID, 1);
  const copy = join(createTempDirectory({}), 'Classes é.sqlite');
  await source.call('saveWorkspace', undefined, copy);
  expect(readdirSync(join(copy, '..'))).toEqual(['Classes é.sqlite']);
  await expect(source.call('saveWorkspace', undefined, join(source.directory, STORE_FILE))).rejects.toThrow(
    /workspace itself/,
  );

  const destination = await openWorkspace(createTempDirectory({}));
  await destination.call('openSavedWorkspace', undefined, copy);
  expect(await destination.getIdeasScore(JOSE_ESSAY_ID)).toBe(1);
  destination.close();

  const [secondCopy, newDirectory] = [
    join(createTempDirectory({}), 'second.sqlite'),
    join(createTempDirectory({}), 'new'),
  ];
  expect(runCli(['backup', '--workspace', destination.directory, '--out', secondCopy]).status).toBe(0);
  expect(runCli(['restore', secondCopy, '--workspace', newDirectory]).status).toBe(0);
  expect(await (await openWorkspace(newDirectory)).getIdeasScore(JOSE_ESSAY_ID)).toBe(1);
  expect(runCli(['backup', '--workspace', `${newDirectory}-typo`]).stderr).toMatch(/There is no workspace/);
});

test('restoring an invalid workspace file is rejected, and changes nothing', async () => {
  const app = await openWorkspace();
  const foreignDatabase = createTempFile('other.sqlite', '');
  new Database(foreignDatabase).exec('CREATE TABLE notes (x); PRAGMA user_version = 1').close();
  const newer = createTempFile('newer.sqlite', RELEASED_DATABASE);
  new Database(newer).exec('PRAGMA user_version = 99').close();
  const invalidFiles = [
    foreignDatabase,
    createTempFile('a.csv', 'Student,Essay\n'.repeat(50)),
    createTempFile('empty.sqlite', ''),
    createTempFile('cut.sqlite', RELEASED_DATABASE.subarray(0, 100_000)),
  ];
  for (const file of invalidFiles)
    await expect(app.call('openSavedWorkspace', undefined, file)).rejects.toThrow(
      /damaged, or is no Second Reader workspace/,
    );
  await expect(app.call('openSavedWorkspace', undefined, newer)).rejects.toThrow(/newer Second Reader/);
  expect(await app.listStudentNames()).toHaveLength(8);
  expect(app.listBackupReasons()).toEqual(['before-update']);
});

test('a temporary file left by a crash is not treated as a backup, and is removed', async () => {
  const first = await openWorkspace();
  const backup = getBackupPath(first.directory, first.workspace.listBackups()[0].name);
  first.close();
  const before = readdirSync(first.directory, { recursive: true });
  copyFileSync(backup, `${backup}.123`);
  copyFileSync(backup, join(first.directory, `${STORE_FILE}.456-whole`));
  (await openWorkspace(first.directory)).close();
  expect(readdirSync(first.directory, { recursive: true })).toEqual(before);
});

test.skipIf(process.platform === 'win32')('opening a workspace restricts its permissions to the owner', async () => {
  const app = await openWorkspace(join(createTempDirectory({ [`open/${STORE_FILE}`]: RELEASED_DATABASE }), 'open'));
  await app.saveIdeasMark(JOSE_ESSAY_ID, 1);
  const paths = ['.', ...readdirSync(app.directory, { recursive: true })];
  expect(paths).toContain(`${STORE_FILE}-wal`);
  expect(paths.filter((path) => statSync(join(app.directory, path)).mode & 0o077)).toEqual([]);
});

test('a directory with unrelated files keeps its mode and those files', async () => {
  const directory = join(createTempDirectory({ 'shared/notes.sqlite.1': 'mine' }), 'shared');
  const { mode } = statSync(directory);
  await openWorkspace(directory);
  expect([statSync(directory).mode, readFileSync(join(directory, 'notes.sqlite.1'), 'utf8')]).toEqual([mode, 'mine']);
});
