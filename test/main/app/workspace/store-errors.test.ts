import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, chownSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { saveFile } from '../../../../main/app/save-file.ts';
import { Workspace } from '../../../../main/app/workspace/workspace.ts';
import { getBackupPath } from '../../../../main/store/backups.ts';
import { STORE_FILE } from '../../../../main/store/directory.ts';
import { spawnNodeWorker } from '../../../../main/workers/workers.ts';
import { CLI, runCli } from '../../../fixtures/command.ts';
import { mountSmallDisk } from '../../../fixtures/disk.ts';
import { createTempFile, createTempDirectory } from '../../../fixtures/temp-files.ts';
import { openWorkspace, RELEASED_DATABASE, createReleasedWorkspace } from '../../../fixtures/released.ts';
import { ESSAYS } from '../../../fixtures/workspace.ts';

const JOSE_ESSAY_ID = 6;
const runGrade = (directory, options?) =>
  runCli(['grade', createTempFile('Ada Okafor.txt', ESSAYS[0]), '--workspace', directory], options);
const buildFailure = (message) => ({ status: 1, stdout: '', stderr: expect.stringMatching(message) });

test('on a full disk a mark, a backup and an erasure each fail with the cause, and marking resumes once space is freed', async (context) => {
  const disk = mountSmallDisk(context);
  const app = await openWorkspace(createReleasedWorkspace(disk.directory));
  await app.saveIdeasMark(JOSE_ESSAY_ID, 1);
  await app.getClassView(1);
  const [{ token }] = await app.call('findStudents', { query: 'Zofia' });
  disk.fill();
  await expect(app.saveIdeasMark(JOSE_ESSAY_ID, 4)).rejects.toThrow(/disk is full/);
  await expect(app.call('createBackup')).rejects.toThrow(/disk is full/);
  expect(await app.getIdeasScore(JOSE_ESSAY_ID)).toBe(1);
  await expect(app.call('eraseStudent', { token })).rejects.toThrow(/disk is full/);
  app.close();
  disk.free();
  disk.fill();
  expect(runGrade(disk.directory)).toMatchObject(buildFailure(/error: The disk is full/));

  disk.free();
  const reopened = await openWorkspace(disk.directory);
  expect([await reopened.getIdeasScore(JOSE_ESSAY_ID), (await reopened.listStudentNames()).length]).toEqual([1, 8]);
  await reopened.saveIdeasMark(JOSE_ESSAY_ID, 4);
  expect(await reopened.getIdeasScore(JOSE_ESSAY_ID)).toBe(4);
});

test('without disk space for a backup, a workspace is not migrated', async (context) => {
  const disk = mountSmallDisk(context);
  createReleasedWorkspace(disk.directory);
  disk.fill(100_000);
  const app = await openWorkspace(disk.directory);
  expect((await app.call('getWorkspaceStatus')).error.kind).toBe('full');
  expect(app.alerts).toEqual([{ type: 'workspace-error' }]);
  expect(readFileSync(join(disk.directory, STORE_FILE)).equals(RELEASED_DATABASE)).toBe(true);
  disk.free();
  expect(await app.call('reopenWorkspace')).toBe(true);
  expect(app.listBackupReasons()).toEqual(['before-update']);
});

test('an export that exceeds the free space leaves the existing file, and no temporary file', async (context) => {
  const disk = mountSmallDisk(context);
  const file = join(disk.directory, 'grades.csv');
  await saveFile(file, 'good');
  disk.fill(50_000);
  await expect(saveFile(file, 'x'.repeat(200_000))).rejects.toThrow(/grades.csv cannot be saved: the disk is full/);
  expect([readFileSync(file, 'utf8'), readdirSync(disk.directory).sort()]).toEqual(['good', ['filler', 'grades.csv']]);
});

test.skipIf(process.platform === 'win32').for(['.', STORE_FILE])(
  'a read-only %s is rejected and not modified',
  (name) => {
    const directory = createReleasedWorkspace();
    // File modes do not restrict root.
    const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
    if (user.uid) for (const path of [directory, join(directory, STORE_FILE)]) chownSync(path, user.uid, user.gid);
    chmodSync(join(directory, name), 0o500);
    const result = runCli(['backup', '--workspace', directory], user);
    chmodSync(join(directory, name), 0o700);
    expect(result).toMatchObject(buildFailure(/^error: The workspace is read-only/));
    expect(readFileSync(join(directory, STORE_FILE)).equals(RELEASED_DATABASE)).toBe(true);
  },
);

test('a file given as the workspace, or the workspace given as the output, is rejected', () => {
  const directory = createReleasedWorkspace();
  const file = join(directory, STORE_FILE);
  expect(runGrade(file)).toMatchObject(buildFailure(/^error: A workspace is a folder/));
  expect(runCli(['grade', createTempFile('a.txt', ESSAYS[0]), '--workspace', directory, '--out', file])).toMatchObject(
    buildFailure(/workspace's own file/),
  );
  expect(runCli(['erase', 'Zofia', '--workspace', directory]).stdout).toContain('Zofia Quillfeather');
});

test('a workspace from a newer release is rejected and not modified', async () => {
  const directory = createReleasedWorkspace();
  const file = join(directory, STORE_FILE);
  new Database(file).exec('PRAGMA user_version = 99').close();
  const before = readFileSync(file);
  expect(runGrade(directory)).toMatchObject(buildFailure(/newer Second Reader/));
  const app = await openWorkspace(directory);
  await expect(app.call('listAssignments')).rejects.toThrow(/newer Second Reader/);
  await expect(app.call('restoreBackup', { backup: null })).rejects.toThrow(/newer Second Reader/);
  expect(readFileSync(file).equals(before)).toBe(true);
});

const CORRUPTIONS = {
  overwritten: (bytes) => Buffer.alloc(bytes.length, 'junk'),
  truncated: (bytes) => bytes.subarray(0, bytes.length / 2),
  emptied: () => Buffer.alloc(0),
  'corrupted in the middle': (bytes) => Buffer.from(bytes).fill(7, 100_000, 140_000),
};

test.for(Object.keys(CORRUPTIONS))(
  'a database that was %s is preserved, and the backup restored',
  async (corruption) => {
    const first = await openWorkspace();
    await first.saveIdeasMark(JOSE_ESSAY_ID, 1);
    await first.call('createBackup');
    first.close();
    const { directory } = first;
    const damaged = CORRUPTIONS[corruption](readFileSync(join(directory, STORE_FILE)));
    writeFileSync(join(directory, STORE_FILE), damaged);

    expect(runGrade(directory)).toMatchObject(buildFailure(/is damaged[^]*restore --workspace/));
    const names = runCli(['restore', '--workspace', directory]).stdout.trim().split('\n');
    expect(names).toEqual([expect.stringContaining('manual'), expect.stringContaining('before-update')]);
    expect(runCli(['restore', names[0], '--workspace', directory]).status).toBe(0);
    const app = await openWorkspace(directory);
    expect(await app.getIdeasScore(JOSE_ESSAY_ID)).toBe(1);
    const preserved = app.workspace.listBackups().find(({ reason }) => reason === 'damaged');
    expect(readFileSync(getBackupPath(directory, preserved.name)).equals(damaged)).toBe(true);
  },
);

test('with no backup, a damaged workspace can be reset to empty', async () => {
  const app = await openWorkspace(createTempDirectory({ [STORE_FILE]: 'junk'.repeat(100) }));
  expect((await app.call('getWorkspaceStatus')).error.kind).toBe('damaged');
  await app.call('restoreBackup', { backup: null });
  expect([await app.call('listAssignments'), app.listBackupReasons()]).toEqual([[], ['damaged']]);
});

test('a command is rejected while the window holds the lock, and runs after its release', async () => {
  const app = await openWorkspace();
  expect(runGrade(app.directory)).toMatchObject(buildFailure(/open in the Second Reader window/));
  expect(await app.call('listAssignments')).toHaveLength(2);
  app.close();
  expect(runGrade(app.directory).status).toBe(0);
});

test('while a command holds the lock, another command waits and the window reports the cause', async () => {
  const directory = createReleasedWorkspace();
  const first = new Workspace(directory, spawnNodeWorker, 'command');
  onTestFinished(() => first.close());
  await first.open();
  const second = spawn(process.execPath, [CLI, 'backup', '--workspace', directory]);
  expect(String(await once(second.stderr, 'data'))).toMatch(/Waiting for another command/);
  const app = await openWorkspace(directory);
  expect((await app.call('getWorkspaceStatus')).error.kind).toBe('command');
  await expect(app.call('restoreBackup', { backup: null })).rejects.toThrow(/command is using/);
  first.close();
  expect((await once(second, 'exit'))[0]).toBe(0);
  expect(await app.call('reopenWorkspace')).toBe(true);
});
