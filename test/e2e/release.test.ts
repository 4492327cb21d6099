// The tests share one window and one class, and run in order.
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { createMarkedEssays } from '../fixtures/marked-essays.ts';
import { createTempDirectory, createTempFile } from '../fixtures/temp-files.ts';
import { buildCsv, createCriterion, DETAILS } from '../fixtures/workspace.ts';
import { findSeriousViolations } from './accessibility.ts';
import { POLL_OPTIONS, TEST_TIMEOUT_MS } from './timeouts.ts';
import { launchApp } from './window.ts';

vi.setConfig({ testTimeout: TEST_TIMEOUT_MS, hookTimeout: TEST_TIMEOUT_MS });

const CRITERIA = ['Ideas', 'Style', 'Spelling'];
const RUBRIC = { name: 'Mine', criteria: CRITERIA.map((name) => createCriterion(name, [5, 10, 15, 20])) };
const [ESSAY_COUNT, MARKED_COUNT] = [36, 24];
const dataDirectory = mkdtempSync(join(tmpdir(), 'second-reader-'));
let app, page, button, chooseFile, table, errors;

const getRow = async (name) => (await table()).find((row) => row[0] === name);
const countRows = async (status) => (await table()).filter((row) => row[6] === status).length;
const pressKeys = async (...keys) => {
  for (const key of keys) await page.keyboard.press(key);
};

beforeAll(async () => {
  ({ app, page, button, chooseFile, table, errors } = await launchApp(dataDirectory));
  await page.evaluate((input) => globalThis.secondReader.call('createAssignment', input), {
    details: DETAILS,
    rubric: RUBRIC,
  });
  await page.reload();
  await button(/^Cooking/).click();
});
afterEach(() => expect(errors).toEqual([]));
afterAll(async () => {
  await app.close();
  rmSync(dataDirectory, { recursive: true, force: true });
});

test('a double click or a held Enter on “Approve and next” approves one essay, and bulk approval states its risk', async () => {
  const rows = createMarkedEssays(ESSAY_COUNT, 3).map(({ text, mark }, index) => [
    100 + index,
    text,
    ...CRITERIA.map(() => (index < MARKED_COUNT ? 25 - 5 * mark : '')),
  ]);
  await chooseFile(
    'Choose files…',
    createTempFile('class.csv', buildCsv([['Student ID', 'Essay', ...CRITERIA], ...rows])),
  );
  await button(`Add ${ESSAY_COUNT} essays`).click();
  await button('Review').click();
  await page
    .getByText(/^Model: /)
    .first()
    .waitFor();
  await button('Approve and next').dblclick({ delay: 150 });
  await page.getByText('Reviewing 2 of').waitFor();
  await page
    .getByText(/^Model: /)
    .first()
    .waitFor();
  await button('Feedback…').press('Tab');
  for (let repeatCount = 0; repeatCount < 8; repeatCount++) await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await page.getByText('Reviewing 3 of').waitFor();
  await button('Back to the class').click();
  await page.getByText(`${ESSAY_COUNT - MARKED_COUNT - 2} essays are left`).waitFor();

  await button('Approve unread…').click();
  const [, count] = (await page.getByRole('dialog').innerText()).match(
    /you would score about \d+ of (\d+) differently/,
  );
  expect(await findSeriousViolations(page)).toEqual([]);
  await button(`Approve ${count} essays`).click();
  await page.getByText(`${count} essays approved.`).waitFor();
  await page.getByLabel('Show', { exact: true }).selectOption('Approved');
  await expect.poll(async () => (await table()).length, POLL_OPTIONS).toBe(Number(count) + 2);
  await page.getByLabel('Show', { exact: true }).selectOption('All essays');
});

test('an unchanged mark moves on, and a rejected adjustment loses no other', async () => {
  await button('100').click();
  await pressKeys('1', '7', 'Enter', '1', '2', 'Enter', '1', '8', 'Enter');
  await page.getByText('78.33% C').last().waitFor();
  await pressKeys('ArrowUp', 'ArrowUp', '1', '7', 'Enter', '1', '4', 'Enter');
  await page.getByText('81.67% B').last().waitFor();

  await page.getByText('Comment, lateness and overrides').click();
  await page.getByLabel('My total').pressSequentially('85');
  await page.getByRole('alert').getByText('out of 60, so it cannot be 85').waitFor();
  await page.getByLabel('Days late').fill('');
  await page.getByLabel('Days late').pressSequentially('1.5');
  await page.getByRole('alert').getByText('not 1.5').waitFor();
  await page.getByLabel('Excused').check();
  await expect.poll(() => page.getByLabel('Days late').inputValue(), POLL_OPTIONS).toBe('');
  await button('Back to the class').click();
  await expect.poll(() => getRow('100'), POLL_OPTIONS).toEqual(['100', '17', '14', '18', '49', '–', 'Excused', '']);
});

test('an export uses the rules on screen, or does not happen', async () => {
  await button('103').click();
  await page.getByText('Comment, lateness and overrides').click();
  await page.getByLabel('Days late').fill('2');
  await button('Back to the class').click();
  await button('Export').click();
  await button('Add a letter').click();
  const path = join(createTempDirectory({}), 'grades.csv');
  await page.getByLabel('Late work').fill('150');
  await chooseFile('Save as CSV…', path);
  await page.getByText(/^Nothing was exported.*not 150/).waitFor();
  expect(existsSync(path)).toBe(false);
  await page.getByLabel('Late work').fill('10');
  await chooseFile('Save as CSV…', path);
  await page.getByText('Saved grades.csv.').waitFor();
  expect(parse(readFileSync(path), { bom: true, columns: true })[3]).toMatchObject({
    Total: '60',
    Percent: '80',
    Letter: 'B',
  });
  await button('Essays').click();
  expect((await getRow('103'))[5]).toBe('80% B');
});

test('the teacher is told when their total stops counting, and settles it', async () => {
  await button('101').click();
  await page.getByText('Comment, lateness and overrides').click();
  await page.getByLabel('My total').fill('55');
  await button('Back to the class').click();
  await expect.poll(() => countRows('Total set by you'), POLL_OPTIONS).toBe(1);
  await button('Rubric').click();
  for (const [index, weight] of ['40', '30', '30'].entries()) await page.getByLabel('Weight').nth(index).fill(weight);
  await button('Save rubric').click();
  await page.getByText('Your own total will stop counting on 1 essay').waitFor();
  await button('Save anyway').click();
  await page.getByText('Rubric saved.').waitFor();
  await button('Essays').click();
  await button('101').click();
  await page.getByText('Your total of 55 out of 60 does not count').waitFor();
  await page.getByLabel('My total').pressSequentially('550');
  await page.keyboard.press('Tab');
  await page.getByRole('alert').getByText('cannot be 550').waitFor();
  await button('Use the rubric’s total').click();
  await button('Back to the class').click();
  await expect
    .poll(async () => (await getRow('101')).slice(4, 7), POLL_OPTIONS)
    .toEqual(['50', '50% F', 'Marked by you']);
});
