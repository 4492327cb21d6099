import { execFile } from 'node:child_process';
import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadBackups } from '../../main/store/backups.ts';
import { STORE_FILE } from '../../main/store/directory.ts';
import { runCli } from '../fixtures/command.ts';
import { mountSmallDisk } from '../fixtures/disk.ts';
import { createTempDirectory } from '../fixtures/temp-files.ts';
import {
  findFilesContaining,
  openWorkspace,
  findUniquePhrases,
  createReleasedWorkspace,
} from '../fixtures/released.ts';
import { DETAILS, ESSAYS } from '../fixtures/workspace.ts';
import { findSeriousViolations } from './accessibility.ts';
import { POLL_OPTIONS, TEST_TIMEOUT_MS } from './timeouts.ts';
import { getLaunchArguments, launchApp } from './window.ts';

vi.setConfig({ testTimeout: TEST_TIMEOUT_MS, hookTimeout: TEST_TIMEOUT_MS });

const ERASED_TEXTS = [
  'Zofia',
  'Quillfeather',
  ...findUniquePhrases(ESSAYS[0], [...ESSAYS.slice(1), ...DETAILS.prompts]),
];

/** A concurrent test must pass its own `context`, since the global `onTestFinished` cannot identify it. */
async function openWindow(dataDirectory, context = { onTestFinished }) {
  const window = await launchApp(dataDirectory);
  context.onTestFinished(() => window.app.close());
  const openYear9 = () =>
    window.page
      .getByRole('region', { name: 'Year 9' })
      .getByRole('button', { name: /^Cooking/ })
      .click();
  return { ...window, openYear9 };
}

test('no file in the data directory contains an erased student, even after restoring a saved copy', async () => {
  const dataDirectory = createTempDirectory({});
  chmodSync(dataDirectory, 0o755);
  createReleasedWorkspace(join(dataDirectory, 'workspace'));
  const { app, page, button, chooseFile, table, errors, openYear9 } = await openWindow(dataDirectory);
  const exportDirectory = createTempDirectory({});

  // Exercise each path that copies student data out of the database: the DOM, an input, a PDF and an original file.
  await app.evaluate(({ shell }) => void (shell.openPath = async () => ''));
  await openYear9();
  await button('Zofia Quillfeather').click();
  await button('Open the original').click();
  await expect
    .poll(() => findFilesContaining(dataDirectory, ERASED_TEXTS).join(), POLL_OPTIONS)
    .toContain('opened-originals');
  await page.keyboard.press('Escape');
  await button('Export').click();
  await chooseFile('Save as PDFs…', join(exportDirectory, 'feedback.zip'));
  await page.getByText('Saved feedback.zip').waitFor();
  await button('Your classes').click();

  await button('Backups and privacy').click();
  await button('Back up now').click();
  await page.getByText('Made by you').waitFor();
  await chooseFile('Save a copy…', join(exportDirectory, 'copy.sqlite'));
  await page.getByText('Saved copy.sqlite').waitFor();
  await page.getByLabel('Student’s name or id').fill('Zofia Quillfeather');
  await button('Find').click();
  await button('Erase Zofia Quillfeather').click();
  await button('Erase for good').click();
  await page.getByText('Erased the student and 1 essay').waitFor();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect(await findSeriousViolations(page)).toEqual([]);
  // The running app may delete a temporary file during the scan. A scan that throws is retried; the assertion is not.
  expect(await vi.waitFor(() => findFilesContaining(dataDirectory, ERASED_TEXTS), POLL_OPTIONS)).toEqual([]);

  await button('Open a saved copy…').click();
  await chooseFile('Choose the copy…', join(exportDirectory, 'copy.sqlite'));
  await openYear9();
  await button('Ben Adeyemi').waitFor();
  expect(await table()).toHaveLength(7);
  expect(errors).toEqual([]);
  await app.close();
  expect(findFilesContaining(dataDirectory, ERASED_TEXTS)).toEqual([]);
  expect(findFilesContaining(dataDirectory, ['Adeyemi']).filter((file) => !file.endsWith('.sqlite'))).toEqual([]);
  if (process.platform !== 'win32') expect(statSync(dataDirectory).mode & 0o077).toBe(0);
});

test.for([
  ['at launch', 0, 100],
  ['by the daily integrity check', -8192, undefined],
])('corruption detected %s offers to restore the latest backup', async ([, start, end]) => {
  const dataDirectory = createTempDirectory({});
  const workspaceDirectory = createReleasedWorkspace(join(dataDirectory, 'workspace'));
  const previousSession = await openWorkspace(workspaceDirectory);
  await previousSession.call('renameAssignment', { id: 1, title: 'Cooking, renamed' });
  await previousSession.call('createBackup');
  previousSession.close();
  const file = join(workspaceDirectory, STORE_FILE);
  const bytes = readFileSync(file);
  bytes.subarray(start, end).fill(7);
  writeFileSync(file, bytes);

  const { page, button } = await openWindow(dataDirectory);
  await page.getByText('Your latest backup is from').waitFor();
  expect(await findSeriousViolations(page)).toEqual([]);
  await button('Restore the latest backup').click();
  await button(/^Cooking, renamed/).waitFor();
  expect(loadBackups(workspaceDirectory).map(({ reason }) => reason)).toContain('damaged');
});

test('a second app instance and a CLI command are each rejected with a message', async () => {
  const dataDirectory = createTempDirectory({});
  const directory = createReleasedWorkspace(join(dataDirectory, 'workspace'));
  const { page, button, openYear9 } = await openWindow(dataDirectory);
  await openYear9();
  const noticeShown = page.getByText('Second Reader is already open').waitFor();
  const { stderr } = await promisify(execFile)(process.env.SECOND_READER_ELECTRON, getLaunchArguments(dataDirectory));
  expect(stderr).toContain('already open');
  await noticeShown;
  expect(runCli(['erase', 'Zofia', '--yes', '--workspace', directory]).stderr).toMatch(
    /open in the Second Reader window/,
  );
  await button('Zofia Quillfeather').click();
  await page.getByRole('group', { name: 'Ideas' }).getByRole('button', { name: '1', pressed: true }).waitFor();
});

// These two run concurrently, because each is idle for most of its duration.
test.concurrent('on a full disk the window shows no mark that was not stored', async (context) => {
  const { expect } = context;
  const disk = mountSmallDisk(context, '40m');
  createReleasedWorkspace(join(disk.directory, 'workspace'));
  const { app, page, button, openYear9 } = await openWindow(disk.directory, context);
  await openYear9();
  await button('José Reyes').click();
  const ideas = page.getByRole('group', { name: 'Ideas' });
  await ideas.getByRole('button', { name: '2' }).click();
  await ideas.getByRole('button', { name: '2', pressed: true }).waitFor();
  // Wait for the daily backup, whose temporary file would otherwise free space after the disk is filled.
  await expect.poll(() => loadBackups(join(disk.directory, 'workspace')), POLL_OPTIONS).toHaveLength(2);
  disk.fill();
  await ideas.getByRole('button', { name: '4' }).click();
  await page.getByText('The disk is full').waitFor();
  await page.getByLabel('Ideas: exact points').fill('3.5');
  await page.keyboard.press('Enter');
  await expect.poll(() => page.getByLabel('Ideas: exact points').inputValue(), POLL_OPTIONS).toBe('');
  expect(await ideas.getByRole('button', { pressed: true }).textContent()).toContain('2');
  await app.close();

  disk.free();
  disk.fill();
  const relaunched = await openWindow(disk.directory, context);
  await relaunched.page.getByRole('alert').getByText('The disk is full').waitFor();
  disk.free();
  await relaunched.button('Try again').click();
  await relaunched.openYear9();
  await relaunched.button('José Reyes').click();
  await relaunched.page
    .getByRole('group', { name: 'Ideas' })
    .getByRole('button', { name: '2', pressed: true })
    .waitFor();
});

test.concurrent('on a read-only disk the window opens and shows the error', async (context) => {
  const { expect } = context;
  const disk = mountSmallDisk(context);
  createReleasedWorkspace(join(disk.directory, 'workspace'));
  disk.setReadOnly(true);
  const { page } = await openWindow(disk.directory, context);
  await page.getByRole('heading', { name: 'Your classes cannot be opened' }).waitFor();
  expect(await page.getByRole('alert').textContent()).toMatch(/read-only/);
});
