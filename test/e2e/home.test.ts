import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { insertAssignment } from '../../main/store/assignments.ts';
import { openStore } from '../../main/store/store.ts';
import { createTempDirectory, createTempFile } from '../fixtures/temp-files.ts';
import { DETAILS, RUBRIC } from '../fixtures/workspace.ts';
import { TEST_TIMEOUT_MS } from './timeouts.ts';
import { launchApp } from './window.ts';

vi.setConfig({ testTimeout: TEST_TIMEOUT_MS, hookTimeout: TEST_TIMEOUT_MS });

test('a long assignment list shows its latest until it is expanded, and archiving a class archives all of it', async () => {
  const dataDirectory = createTempDirectory({});
  const store = openStore(join(dataDirectory, 'workspace'));
  for (let index = 1; index <= 40; index++) insertAssignment(store, { ...DETAILS, title: `Essay ${index}` }, RUBRIC);
  store.close();
  const { app, page, button, errors } = await launchApp(dataDirectory);
  onTestFinished(() => app.close());

  await button(/^Essay 40 No essays yet/).waitFor();
  expect(await button(/^Essay 1\b/).count()).toBe(0);
  await button('Archive Year 9').click();
  await page.getByText('Archived (40)').click();
  await button('Show all 40').click();
  await button('Delete Essay 1').focus();
  await button(/^Essay 1 No essays yet/).waitFor();
  expect(errors).toEqual([]);
});

test('an assignment cannot be created while its rubric or source file is loading, and a dialog opens in the last directory', async () => {
  const { app, page, button } = await launchApp(createTempDirectory({}));
  onTestFinished(() => app.close());
  // The dialog stays open until the test resolves it, which holds the load pending.
  await app.evaluate(({ dialog }) => {
    const results = [0, 1].map(() => Promise.withResolvers());
    const promises = results.map(({ promise }) => promise);
    globalThis.defaultPaths = [];
    dialog.showOpenDialog = (_window, { defaultPath }) => (globalThis.defaultPaths.push(defaultPath), promises.shift());
    globalThis.resolveDialog = (path) => results.shift().resolve({ canceled: false, filePaths: [path] });
  });
  await button('New assignment').click();
  await page.getByLabel('Class', { exact: true }).fill('Year 9');
  await page.getByLabel('Assignment', { exact: true }).fill('Cooking');
  const sourcePath = createTempFile('source.txt', 'Bread needs flour.');
  for (const [name, path] of [
    ['Source text from a file', sourcePath],
    ['Rubric from a file', createTempFile('rubric.json', JSON.stringify(RUBRIC))],
  ]) {
    await button('Create assignment').click({ trial: true });
    await button(name).click();
    expect(await button('Create assignment').isDisabled()).toBe(true);
    await app.evaluate((_, chosenPath) => globalThis.resolveDialog(chosenPath), path);
  }
  expect(await app.evaluate(() => globalThis.defaultPaths)).toEqual([undefined, dirname(sourcePath)]);
  await button('Create assignment').click();
  expect(await page.getByLabel('Rubric name').inputValue()).toBe(RUBRIC.name);
  await button('Details').click();
  expect(await page.getByLabel('Source text', { exact: true }).inputValue()).toBe('Bread needs flour.');
});
