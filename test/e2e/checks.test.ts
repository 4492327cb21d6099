import { expect, onTestFinished, test } from 'vitest';
import { addQuotations, OTHER_SIDE_ROW, QUOTATIONS_ROW } from '../fixtures/checks.ts';
import { createTempDirectory, createTempFile } from '../fixtures/temp-files.ts';
import { buildEssaySheet, createCriterion, DETAILS, ESSAYS } from '../fixtures/workspace.ts';
import { findSeriousViolations } from './accessibility.ts';
import { POLL_OPTIONS, TEST_TIMEOUT_MS } from './timeouts.ts';
import { launchApp } from './window.ts';

const RUBRIC = { name: 'Mine', criteria: [QUOTATIONS_ROW, OTHER_SIDE_ROW, createCriterion('Content')] };
const TEXTS = [2, 0, 3, 1].map((count, index) => addQuotations(ESSAYS[6 + index].replace(/["“”]/g, ''), count));

test('checks are edited and overruled, and one row is marked for all', { timeout: TEST_TIMEOUT_MS }, async () => {
  const { app, page, button, chooseFile, table, errors } = await launchApp(createTempDirectory({}));
  onTestFinished(() => app.close());
  await page.evaluate((input) => globalThis.secondReader.call('createAssignment', input), {
    details: DETAILS,
    rubric: RUBRIC,
  });
  await page.reload();
  await button(/^Cooking/).click();
  await chooseFile('Choose files…', createTempFile('class.csv', buildEssaySheet(TEXTS)));
  await button('Add 4 essays').click();
  await button('Show them anyway').click();
  const listQuotationScores = async () => (await table()).map((row) => row[1]);
  await expect.poll(listQuotationScores, POLL_OPTIONS).toEqual(['2', '0', '3', '1']);

  await button('Rubric').click();
  await page.getByText('These checks decide the level').first().waitFor();
  await button('at least 3 quotations').click();
  await page.getByLabel('2: to').fill('3');
  await page.getByLabel('3: from').fill('4');
  await page.keyboard.press('Enter');
  await button('at least 4 quotations').waitFor();
  const contentRow = page.getByRole('group', { name: 'Criterion 3' });
  await contentRow.getByText('Nothing here can be checked').waitFor();
  await contentRow.getByRole('button', { name: 'Key points…' }).click();
  await page
    .getByLabel('Or paste a model answer')
    .fill('Cooking at home saves money. Home-cooked meals are healthier than fast food.');
  await button('Propose from the model answer').click();
  await page.getByText('Proposals added').waitFor();
  await button('Done').click();
  expect(await contentRow.getByRole('listitem').count()).toBe(2);
  expect(await findSeriousViolations(page)).toEqual([]);
  await button('Essays').click();
  await expect.poll(listQuotationScores, POLL_OPTIONS).toEqual(['2', '0', '2', '1']);

  await page.locator('main tbody tr').first().click();
  await button('Show').click();
  const row = page.getByRole('group', { name: 'Quotations' });
  const listLitPassages = () => page.evaluate(() => [...globalThis.CSS.highlights.get('checked')].map(String));
  await expect
    .poll(listLitPassages, POLL_OPTIONS)
    .toEqual([expect.stringContaining('soup'), expect.stringContaining('half as much')]);
  await page.getByText('Why these scores?').click();
  await page.getByText('at least 4 quotations (found 2)').waitFor();
  await row.getByLabel('Found 2').fill('4');
  await page.keyboard.press('Tab');
  await row.getByText('Model: 3').waitFor();
  await button('Use the app’s result').click();
  await row.getByText('Model: 2').waitFor();
  await button('Content').click();
  await expect.poll(async () => (await listLitPassages()).join(), POLL_OPTIONS).not.toContain('soup');
  expect(await findSeriousViolations(page)).toEqual([]);

  // One row across the class, from the essay and then from the filtered table.
  const pressKeys = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await button('Quotations').click();
  await pressKeys('r');
  await page.getByText('passage 1 of 2').waitFor();
  await pressKeys('n', 't');
  await page.getByText('passage 2 of 2').waitFor();
  await page.getByRole('complementary', { name: 'Task' }).getByText(DETAILS.prompts[0]).waitFor();
  await row.getByText('At least three direct quotations.').waitFor();
  expect(await page.getByRole('group', { name: 'Content' }).count()).toBe(0);
  expect(await findSeriousViolations(page)).toEqual([]);
  await pressKeys('Escape', 'Enter', '1', 'ArrowRight', '3');
  await page.getByText('1 earlier essay still needs Quotations').waitFor();
  await pressKeys('Control+z');
  await page.getByText('2 of 4 done').waitFor();
  await pressKeys('2');
  await page.getByText('1 earlier essay still needs Quotations').waitFor();
  await pressKeys('Enter', '0');
  await page.getByText('You marked 3 and approved 1.').waitFor();
  await button('Back to the table').click();
  await expect.poll(listQuotationScores, POLL_OPTIONS).toEqual(['2', '1', '0', '2']);
  await page.getByRole('searchbox').fill('103');
  await button('Mark by criterion…').click();
  await button('Mark Counterargument').click();
  await page.getByText('0 of 1 done').waitFor();
  expect(await page.getByText(/^Model: /).count()).toBe(0);
  expect(errors).toEqual([]);
});
