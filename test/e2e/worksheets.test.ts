import { expect, onTestFinished, test } from 'vitest';
import { createTempDirectory, createTempFile } from '../fixtures/temp-files.ts';
import { buildFormsSheet } from '../fixtures/worksheets.ts';
import { DETAILS } from '../fixtures/workspace.ts';
import { STARTER_RUBRICS } from '../../main/domain/rubrics/starters.ts';
import { findSeriousViolations } from './accessibility.ts';
import { POLL_OPTIONS, TEST_TIMEOUT_MS } from './timeouts.ts';
import { launchApp } from './window.ts';

test('a form is marked by question from the keyboard', { timeout: TEST_TIMEOUT_MS }, async () => {
  const { app, page, button, chooseFile, table, errors } = await launchApp(createTempDirectory({}));
  onTestFinished(() => app.close());
  await page.evaluate((input) => globalThis.secondReader.call('createAssignment', input), {
    details: DETAILS,
    rubric: STARTER_RUBRICS[0].rubric,
  });
  await page.reload();
  await button(/^Cooking/).click();
  await chooseFile('Choose files…', createTempFile('form.csv', buildFormsSheet()));
  await page.getByText('each question is marked from 0 to 2').waitFor();
  await button(/^Add 8 /).click();
  await button('Mark by question').click();
  expect(await page.getByText('Your changes to the rubric').count()).toBe(0);

  const answers = page.getByRole('region', { name: 'Answers' });
  const getCard = (text) => answers.getByRole('listitem').filter({ hasText: text });
  await answers.getByRole('button', { name: 'ten milliliters' }).click();
  await page.keyboard.press('x');
  await page.keyboard.press('c');
  await page.keyboard.type('Use digits. ');
  await page.keyboard.press('Enter');
  await page.keyboard.press('1');
  await answers.getByRole('button', { name: '10mL' }).click();
  await page.keyboard.press('2');
  // The selection has moved on to "12 ml", which gets the mark and the comment of the first answer.
  await page.keyboard.press('a');
  await getCard('12 ml').getByText('Use digits.').waitFor();
  await page.keyboard.press('Control+z');
  await getCard('12 ml').getByText('Use digits.').waitFor({ state: 'detached' });
  await page.keyboard.press('0');
  await button('Approve 2 blank').click();
  await button('Next question').click();
  await page.getByRole('heading', { name: /Why does the bulb/ }).waitFor();
  expect(await findSeriousViolations(page)).toEqual([]);

  // After an undo, the next key corrects the same group.
  const selectedCard = answers.locator('li[aria-current=true]');
  const firstAnswer = await selectedCard.locator('.answer').first().textContent();
  for (const key of ['1', 'Control+z']) await page.keyboard.press(key);
  await page.getByText('Undid the mark of 1').waitFor();
  await expect.poll(() => selectedCard.locator('.answer').first().textContent(), POLL_OPTIONS).toBe(firstAnswer);

  // The group's other wording follows the mark that is given to one worksheet.
  await page.evaluate(async () => {
    const call = async (name, input) => (await globalThis.secondReader.call(name, input)).value;
    const [{ id }] = await call('listAssignments');
    const { assignment, grades } = await call('getClassView', { id });
    await call('markAnswers', {
      id,
      criterionId: assignment.rubric.criteria[1].id,
      essayIds: [grades[0].id],
      value: 2,
    });
  });
  await button('Show the app’s scores now').click();
  await button(/^Approve \d+ sure…/).click();
  expect(await findSeriousViolations(page)).toEqual([]);
  await page.keyboard.press('Enter');
  await getCard('the circuit is broken so').getByText('Approved').waitFor();
  expect(await page.getByRole('dialog').count()).toBe(0);

  await button('Students').click();
  await expect
    .poll(async () => (await table()).map((row) => row[1]).slice(-8), POLL_OPTIONS)
    .toEqual(['2', '1', '0', '2', '0 blank', '0', '2', '0 blank']);
  await page.getByText('The class at a glance').click();
  await page
    .getByRole('table', { name: 'Commonest wrong answers' })
    .getByRole('button', { name: '“12 ml” ×2' })
    .click();
  await button('Fay Lindqvist').click();
  expect(await page.locator('article .unanswered').allTextContents()).toEqual([expect.stringContaining('bulb')]);
  expect(errors).toEqual([]);
});
