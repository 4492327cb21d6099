import { expect, onTestFinished, test, vi } from 'vitest';
import { startApplication } from '../fixtures/application.ts';
import { createTempDirectory, createTempFile } from '../fixtures/temp-files.ts';
import { DETAILS, ESSAYS, RUBRIC } from '../fixtures/workspace.ts';
import { POLL_OPTIONS, TEST_TIMEOUT_MS } from './timeouts.ts';
import { dropFiles, launchApp } from './window.ts';

vi.setConfig({ testTimeout: TEST_TIMEOUT_MS });

const NORA_TEXT = `I, Nora Quill, believe that every school should teach cooking. Ask nora quill why we recieve none.\n\n${ESSAYS[2]}`;

async function launchWithClass() {
  const directory = createTempDirectory({});
  const core = await startApplication(`${directory}/workspace`);
  const id = await core.call('createAssignment', { details: DETAILS, rubric: RUBRIC });
  const files = createTempDirectory({ 'Ana Ruiz.txt': ESSAYS[1], 'Nora Quill.txt': NORA_TEXT });
  await core.call('chooseEssays', { id, from: 'essay-files' }, files);
  await core.call('confirmImport', { 1: { authorLabel: 'Nora Quill' } });
  const [ana, nora] = (await core.getClassView(id)).grades;
  await core.call('saveMark', { essayId: ana.id, criterionId: 1, value: 3, origin: 'teacher' });
  await core.call('editFeedback', { essayId: nora.id, body: 'You say “I, Nora Quill, believe”.' });
  await core.close();
  const window = await launchApp(directory);
  onTestFinished(() => window.app.close());
  await window.button(/^Cooking/).click();
  await window.button('Ana Ruiz').waitFor();
  return window;
}

test('a teacher replaces a marked essay, changes their mind, and corrects who wrote it', async () => {
  const { page, button, table, errors } = await launchWithClass();
  await dropFiles(page, [createTempFile('Ana Ruiz.txt', ESSAYS[4])]);
  expect(await button('Add 1 essay').isDisabled()).toBe(true);
  await button('Use the new file').click();
  await button('Add 1 essay').click();
  await button('Ana Ruiz').click();
  await button('Version 2 of 2').click();
  await button('Read version 1').click();
  await button('Remove version 1').click();
  await button('Close').click();
  await button('Version 2 of 2').waitFor({ state: 'detached' });
  await button('Undo').click();
  await button('Version 2 of 2').click();
  await button('Make version 1 current').click();
  await page.getByText('now counts for Ana Ruiz').waitFor();
  await page.getByLabel('Hide names').check();
  await page.getByText('now counts for Ana Ruiz').waitFor({ state: 'detached' });
  await page.getByLabel('Hide names').uncheck();
  await expect.poll(async () => (await table())[0].join(), POLL_OPTIONS).toContain('Partly marked');

  await button('Ana Ruiz').click();
  await button('Student’s page').click();
  await button('These are two students…').click();
  await button('Cancel').click();
  await button('These two are one student…').click();
  await page.getByLabel('is the same person as').selectOption('Nora Quill');
  await button('Cancel').click();
  await button('This is someone else’s essay…').click();
  await page.getByRole('combobox', { name: 'Student' }).selectOption('new');
  await page.getByLabel('Name', { exact: true }).fill('Cara Dias');
  await button('Move the essay').click();
  await page.getByRole('heading', { name: 'Cara Dias', level: 1 }).waitFor();
  await button('Student’s page').click();
  await button('Correct this student’s name…').click();
  await page.getByLabel('Name', { exact: true }).fill('Cara Diaz');
  await button('Correct the name').click();
  await button('Back to the class').click();
  await expect
    .poll(async () => (await table()).map(([name]) => name), POLL_OPTIONS)
    .toEqual(['Ana Ruiz', 'Cara Diaz', 'Nora Quill']);

  await button('Details').click();
  await page.getByLabel('Name to add').fill('Year 10');
  await button('Add this class').click();
  await button('Take off Year 10').waitFor();
  await page.getByRole('textbox', { name: 'Assignment' }).fill('Baking');
  await button('Essays').click();
  await page.getByRole('heading', { name: 'Baking' }).waitFor();
  await page.getByLabel('Class shown').selectOption('Year 10');
  await button('Roster…').click();
  await page.getByLabel('New students').fill('Zoe Zane (77)');
  await page.keyboard.press('Enter');
  await page.getByLabel('Class of Zoe Zane').waitFor();
  await button('Done').click();
  await button('Give zero to Zoe Zane').click();
  await expect
    .poll(table, POLL_OPTIONS)
    .toEqual([['Zoe Zane', '–', '–', '0', '0% F', 'Missing, given zero Take back']]);
  expect(errors).toEqual([]);
});

test('hidden names appear in no text, tooltip, field or search, and survive an edit', async () => {
  const { page, button, table, errors } = await launchWithClass();
  const search = page.getByRole('searchbox');
  await page.getByLabel('Hide names').check();
  await search.fill('quill');
  await expect.poll(table, POLL_OPTIONS).toEqual([]);
  await search.fill('believe that every school should teach cooking. ask');
  await expect.poll(table, POLL_OPTIONS).toHaveLength(1);
  await button(/^Writer/).click();
  await page.getByRole('navigation', { name: 'Notes' }).getByText('Spelling').click();
  await page.getByText('Perhaps “receive”').waitFor();
  expect(await page.content()).not.toMatch(/nora|quill/i);

  await page.getByRole('article', { name: 'Essay' }).press('f');
  const feedback = page.getByRole('textbox', { name: 'Feedback' });
  await expect.poll(() => feedback.inputValue(), POLL_OPTIONS).toBe('You say “I, •••• •••••, believe”.');
  await feedback.press('Home');
  await feedback.pressSequentially('Good. ');
  await button('Close').click();
  await button('Show names').click();
  await page.keyboard.press('f');
  await expect.poll(() => feedback.inputValue(), POLL_OPTIONS).toBe('Good. You say “I, Nora Quill, believe”.');
  expect(errors).toEqual([]);
});
