import { expect, onTestFinished, test, vi } from 'vitest';
import { startApplication } from '../fixtures/application.ts';
import { createText } from '../fixtures/sections.ts';
import { createTempDirectory, createTempFile } from '../fixtures/temp-files.ts';
import { buildCsv, DETAILS, RUBRIC } from '../fixtures/workspace.ts';
import { POLL_OPTIONS, TEST_TIMEOUT_MS } from './timeouts.ts';
import { dropFiles, launchApp } from './window.ts';

vi.setConfig({ testTimeout: TEST_TIMEOUT_MS });

const createSheet = (rows) =>
  createTempFile('essays.csv', buildCsv([['Student', 'Student ID', 'Period', 'Essay'], ...rows]));

test('a teacher sets a final, moves a student, gives a namesake a zero, and reads the markbook', async () => {
  const directory = createTempDirectory({});
  const core = await startApplication(`${directory}/workspace`);
  const id = await core.call('createAssignment', { details: { ...DETAILS, classes: ['P1', 'P2'] }, rubric: RUBRIC });
  const drafts = createSheet([
    ['Sam Lee', 101, 1, createText('one')],
    ['Sam Lee', 102, 1, createText('two')],
    ['Eve Park', 103, 2, createText('three')],
  ]);
  await core.call('chooseEssays', { id, from: 'essay-files' }, drafts);
  await core.call('confirmImport', {});
  for (const [index, { id: essayId }] of (await core.getClassView(id)).grades.entries())
    await core.call('saveAdjustment', { essayId, adjustment: { totalOverride: 2 * (index + 1) } });
  await core.close();
  const { app, page, button, table, errors } = await launchApp(directory);
  onTestFinished(() => app.close());

  await button(/^Cooking/)
    .first()
    .click();
  await button('Set a final…').click();
  await button('Create the final').click();
  await button(/^Follows/).waitFor();
  await page.getByLabel('Class shown').selectOption('P2');
  await button('Roster…').click();
  await page.getByLabel('Class of Eve Park').selectOption('P1');
  await page.getByText('Eve Park moved to P1.').waitFor();
  await button('Done').click();
  await page.getByLabel('Class shown').selectOption('P1');
  await button('Give zero to Sam Lee (102)').click();
  await page.getByText('Missing, given zero').waitFor();
  await dropFiles(page, [createSheet([['Eve Park', 103, 1, `${createText('three')} It saves money too.`]])]);
  await button('Add 1 essay').click();
  await button('Eve Park').waitFor();

  await button('Your classes').click();
  await button('Markbook of P1').click();
  await expect
    .poll(async () => (await table()).map((row) => row.slice(0, 4)), POLL_OPTIONS)
    .toEqual([
      ['Eve Park', '75', '•••', '75.0'],
      ['Sam Lee (101)', '25', 'Missing', '25.0'],
      ['Sam Lee (102)', '50', '0', '25.0'],
    ]);
  await button('•••').click();
  await page.getByText(/4 words added/).waitFor();
  await page.keyboard.press('Escape');
  await page.getByRole('heading', { name: 'Markbook' }).waitFor();

  await button('Your classes').click();
  await page.getByRole('region', { name: 'P2' }).getByLabel('Delete Cooking (final)').click();
  await button('For P2 only').click();
  await expect.poll(() => button('Delete Cooking (final)').count(), POLL_OPTIONS).toBe(1);
  expect(errors).toEqual([]);
});
