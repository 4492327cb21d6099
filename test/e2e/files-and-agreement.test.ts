import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { STORE_FILE } from '../../main/store/directory.ts';
import { buildPdfFromPages } from '../fixtures/documents.ts';
import { createTempFile, createTempDirectory } from '../fixtures/temp-files.ts';
import { buildCsv, ESSAYS } from '../fixtures/workspace.ts';
import { findSeriousViolations } from './accessibility.ts';
import { POLL_OPTIONS, TEST_TIMEOUT_MS } from './timeouts.ts';
import { dropFiles, launchApp } from './window.ts';

vi.setConfig({ testTimeout: TEST_TIMEOUT_MS, hookTimeout: TEST_TIMEOUT_MS });

const NAMES = ESSAYS.map((_, index) => `Ada Okafor${'abcdefghijkl'[index]}`);
const getPoints = (index) => [1, 5, 8, 12][Math.floor(index / 3)];

test('dropped files are previewed and corrected, a scan opens, and a colleague’s marks are compared', async () => {
  const dataDirectory = createTempDirectory({});
  const { app, page, button, chooseFile, table, errors } = await launchApp(dataDirectory);
  onTestFinished(() => app.close());
  await button('New assignment').click();
  await page.getByLabel('Class', { exact: true }).fill('Year 9');
  await page.getByLabel('Assignment', { exact: true }).fill('Cooking');
  await chooseFile(
    'Rubric from a file',
    createTempFile('rubric.csv', 'Criterion,Poor (1),Fair (5),Good (8),Strong (12)\nIdeas,None.,Some.,Clear.,Rich.\n'),
  );
  await button('Use this rubric').click();
  await page.getByText('Ideas', { exact: true }).waitFor();
  await button('Create assignment').click();
  expect(await page.getByLabel('Description').last().inputValue()).toBe('Rich.');
  await button('Essays').click();

  const scan = buildPdfFromPages(['picture']);
  const sheet = buildCsv([
    ['Student', 'Essay', 'Ideas'],
    ...ESSAYS.map((text, index) => [NAMES[index], text, index === 5 ? '' : getPoints(index)]),
  ]);
  await dropFiles(page, [createTempFile('class.csv', sheet), createTempFile('scan001.pdf', scan)]);
  await page.getByLabel('Author of scan001.pdf').fill('Luis Reyes');
  await page.keyboard.press('Tab');
  await page.getByText('Nothing is stored until').waitFor();
  await button('Add 13 essays').click();
  await page.getByText('learned from your 11 marked essays').waitFor();
  expect((await table()).at(-1)).toEqual(expect.arrayContaining(['Luis Reyes', 'Mark by hand']));

  await app.evaluate(({ shell }) => void (shell.openPath = async (path) => ((globalThis.openedPath = path), '')));
  await button('Luis Reyes').click();
  // The scan is one picture, grey on the left and white on the right.
  const describeCanvas = () =>
    page
      .getByRole('img', { name: 'Page 1 of 1' })
      .locator('canvas')
      .evaluate((canvas) => {
        const copy = new OffscreenCanvas(4, 4).getContext('2d');
        copy.drawImage(canvas, 0, 0, 4, 4);
        const isTopRightGrey = copy.getImageData(3, 0, 1, 1).data[0] < 200;
        return { width: canvas.width, isPortrait: canvas.width < canvas.height, isTopRightGrey };
      });
  const upright = await describeCanvas();
  expect(upright).toMatchObject({ isPortrait: true, isTopRightGrey: false });
  for (const key of [']', '+']) await page.keyboard.press(key);
  await expect
    .poll(describeCanvas, POLL_OPTIONS)
    .toEqual({ width: expect.closeTo(upright.width * 1.25, -1), isPortrait: false, isTopRightGrey: true });
  await button('Hide names').click();
  await button(/^Show the pages/).waitFor();
  expect(await page.locator('canvas').count()).toBe(0);
  await button(/^(?:Hide|Show) names$/).click();
  await button('Open the original').click();
  await expect.poll(() => app.evaluate(() => globalThis.openedPath), POLL_OPTIONS).toMatch(/scan001\.pdf$/);
  expect(new Uint8Array(readFileSync(await app.evaluate(() => globalThis.openedPath)))).toEqual(new Uint8Array(scan));
  await button('Student’s page').click();
  await button('Correct this student’s name…').click();
  await page.getByLabel('Name', { exact: true }).fill('Luis Reyes Osei');
  await button('Correct the name').click();
  await page.getByRole('heading', { name: 'Luis Reyes Osei' }).waitFor();
  await button('Back to the class').click();

  await button('Agreement').click();
  await button('Spot-check 1 at random').click();
  await page.getByText('Marking 1 of 1').waitFor();
  for (const key of ['1', '0', 'Enter', 'Enter']) await page.keyboard.press(key);
  await page.getByText('Measured on 12 essays').waitFor();
  await button('Essays').click();
  await expect.poll(async () => (await table())[5].slice(0, 2), POLL_OPTIONS).toEqual([NAMES[5], '10']);
  await button('Agreement').click();
  await button('Figures').click();
  await page.getByRole('region', { name: 'Agreement by number of marks' }).waitFor();
  expect(await findSeriousViolations(page)).toEqual([]);

  await button('Raters').click();
  await page.getByLabel('Colleague’s name').fill('Sam');
  await chooseFile(
    'Import a sheet…',
    createTempFile(
      'sam.csv',
      buildCsv([['Student', 'Ideas'], ...NAMES.slice(1).map((name, index) => [name, getPoints(index + 1)])]),
    ),
  );
  await page.getByRole('table', { name: 'People beside the model' }).waitFor();
  await button('Type their marks').click();
  await page.getByLabel(`${NAMES[0]}: Ideas`).fill('3');
  await button('Done').click();
  await page.getByText('Teacher: 1, Sam: 3').waitFor();
  await page.getByLabel(`Resolved mark for ${NAMES[0]}: Ideas`).fill('2');
  await page.keyboard.press('Tab');
  expect(await findSeriousViolations(page)).toEqual([]);

  await button('Fairness').click();
  await chooseFile(
    'Choose a roster…',
    createTempFile(
      'roster.csv',
      buildCsv([['Student', 'Learner'], ...NAMES.map((name, index) => [name, index < 2 ? 'Yes' : 'No'])]),
    ),
  );
  await page.getByRole('row', { name: /Learner: Yes.*Withheld/ }).waitFor();
  const report = join(createTempDirectory({}), 'report.html');
  await chooseFile('Save a report…', report);
  await page.getByText('Saved report.html').waitFor();
  expect(readFileSync(report, 'utf8')).toMatch(/Teacher: 1, Sam: 3<\/td><td>2<[^]*Learner: No/);
  expect(errors).toEqual([]);

  await button('Essays').click();
  new Database(join(dataDirectory, 'workspace', STORE_FILE)).exec('ALTER TABLE student_groups RENAME TO lost').close();
  await button('Agreement').click();
  expect(await page.getByRole('alert').textContent()).toMatch(/a fault of its own.*Try again/s);
});
