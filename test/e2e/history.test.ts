import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { insertAssignment } from '../../main/store/assignments.ts';
import { openStore } from '../../main/store/store.ts';
import { createTempDirectory, createTempFile } from '../fixtures/temp-files.ts';
import { buildCsv, DETAILS, ESSAYS, RUBRIC } from '../fixtures/workspace.ts';
import { findSeriousViolations } from './accessibility.ts';
import { POLL_OPTIONS, TEST_TIMEOUT_MS } from './timeouts.ts';
import { launchApp } from './window.ts';

vi.setConfig({ testTimeout: TEST_TIMEOUT_MS, hookTimeout: TEST_TIMEOUT_MS });

function createDataDirectory(titles) {
  const dataDirectory = createTempDirectory({});
  const store = openStore(join(dataDirectory, 'workspace'));
  for (const title of titles) insertAssignment(store, { ...DETAILS, title }, RUBRIC);
  store.close();
  return dataDirectory;
}

async function launchWindow(dataDirectory) {
  const window = await launchApp(dataDirectory);
  onTestFinished(() => window.app.close());
  const clickMenuItem = (id) =>
    window.app.evaluate(({ Menu }, itemId) => Menu.getApplicationMenu().getMenuItemById(itemId).click(), id);
  return { ...window, clickMenuItem };
}

test('deletions, details and rubric edits survive a double click, a change of screen and quitting', async () => {
  const dataDirectory = createDataDirectory(['Baking', 'Cooking', 'Dining']);
  const first = await launchWindow(dataDirectory);
  const { x, y } = await first.button('Delete Dining').boundingBox();
  await first.page.mouse.click(x + 10, y + 10);
  await first.button('Trash (1)').waitFor();
  // The second click of a double click, after the next assignment has moved under the pointer.
  await first.page.mouse.down({ clickCount: 2 });
  await first.page.mouse.up({ clickCount: 2 });

  await first.button(/^Cooking/).click();
  await first.button('Rubric').click();
  await first.page.getByLabel('Rubric name').fill('Reworded');
  await first.button('Essays').click();
  await first.page.getByText('not in use until you save it').waitFor({ state: 'detached' });
  await first.button('Rubric').click();
  await first.button('Add criterion').click();
  await first.button('Details').click();
  await first.page.getByRole('textbox', { name: 'Assignment' }).fill('Frying');
  await first.clickMenuItem('home');
  await first.button(/^Frying/).click();
  await first.button('Details').click();
  await first.page.getByRole('textbox', { name: 'Assignment' }).fill('');
  await first.page.getByLabel('Source text', { exact: true }).fill('Bread needs flour.');
  await first.page.getByLabel('Class', { exact: true }).fill('Year 10');
  await first.app.close();

  const { page, button, errors } = await launchWindow(dataDirectory);
  await button('Trash (1)').click();
  await page.getByText('30 days left').waitFor();
  expect(await findSeriousViolations(page)).toEqual([]);
  await button('Restore').click();
  await page.getByText('The trash is empty.').waitFor();
  await button('Your classes').click();
  await button(/^Dining/).waitFor();
  await page.getByRole('region', { name: 'Year 10' }).getByText('Frying').click();
  await button('Details').click();
  expect(await page.getByLabel('Source text', { exact: true }).inputValue()).toBe('Bread needs flour.');
  await button('Finish editing').click();
  expect(await page.getByLabel('Rubric name').inputValue()).toBe('Reworded');
  expect(await page.getByLabel('Criterion name').count()).toBe(3);
  await button('Discard changes').click();
  await page.getByLabel('Criterion name').nth(2).waitFor({ state: 'detached' });
  await button('Undo').click();
  await page.getByLabel('Criterion name').nth(2).waitFor();
  expect([...first.errors, ...errors]).toEqual([]);
});

test('undo returns to the essay of each step, and leaves a text field to its own undo', async () => {
  const { page, button, errors, chooseFile, clickMenuItem } = await launchWindow(createDataDirectory(['Cooking']));
  const rows = [
    ['Student', 'Essay'],
    ['Ana Diaz', ESSAYS[0]],
    ['Ben Cole', ESSAYS[1]],
  ];
  await button(/^Cooking/).click();
  await chooseFile(/files/i, createTempFile('class.csv', buildCsv(rows)));
  await button('Add 2 essays').dblclick();
  await button('Ana Diaz').click();
  const rubric = page.getByRole('complementary', { name: 'Rubric' });
  const expectMarkCount = (count) =>
    expect.poll(() => rubric.getByRole('button', { pressed: true }).count(), POLL_OPTIONS).toBe(count);
  await expectMarkCount(0);
  for (const key of ['3', '4', 'Control+z']) await page.keyboard.press(key);
  await page.getByText('Undid the mark of 4 (Ana Diaz, Cooking).').waitFor();
  await expectMarkCount(1);

  await page.keyboard.press('ArrowRight');
  await page.getByText('Comment, lateness').click();
  const comment = page.getByLabel('Comment', { exact: true });
  await comment.pressSequentially('Good');
  await page.keyboard.press('Control+z');
  expect(await comment.inputValue()).not.toBe('Good');
  await page.keyboard.press('Escape');
  await page.keyboard.press('2');
  await expectMarkCount(1);
  await page.keyboard.press('ArrowLeft');
  await clickMenuItem('undo');
  await page.getByText('Undid the mark of 2 (Ben Cole, Cooking).').waitFor();
  await page.getByRole('heading', { level: 1, name: 'Ben Cole' }).waitFor();
  await expectMarkCount(0);
  await button('Redo').click();
  await expectMarkCount(1);
  expect(errors).toEqual([]);
});
