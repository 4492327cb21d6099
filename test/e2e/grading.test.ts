import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, onTestFinished, test, vi } from 'vitest';
import { buildDocx, buildPdf } from '../fixtures/documents.ts';
import { createTempFile, createTempDirectory } from '../fixtures/temp-files.ts';
import { ESSAYS } from '../fixtures/workspace.ts';
import { POLL_OPTIONS, TEST_TIMEOUT_MS } from './timeouts.ts';
import { launchApp } from './window.ts';

vi.setConfig({ testTimeout: TEST_TIMEOUT_MS, hookTimeout: TEST_TIMEOUT_MS });

const NAMES = ['Ada', 'Chloé', 'Hana', 'Ivan', 'José', 'Kwame', 'Lena', 'Mina', 'Noah', 'Omar', 'Priya', 'Sofia'].map(
  (name) => `${name} Okafor`,
);

async function openWindow(dataDirectory) {
  const window = await launchApp(dataDirectory);
  onTestFinished(() => window.app.close());
  return window;
}

async function createEssayDirectory() {
  const files = { 'damaged.docx': 'PK not really' };
  for (const [index, text] of ESSAYS.entries()) {
    const [extension, content] = [
      ['txt', text],
      ['docx', await buildDocx(text.split('\n\n'))],
      ['pdf', buildPdf(text.split('\n\n'))],
    ][index % 3];
    files[`${NAMES[index]}.${extension}`] = content;
  }
  return createTempDirectory(files);
}

test('a teacher imports a class, marks on a new rubric, checks agreement and exports, and the grades persist across a restart', async () => {
  const dataDirectory = createTempDirectory({});
  const { app, page, button, chooseFile, table, errors } = await openWindow(dataDirectory);

  await button('New assignment').click();
  await page.getByLabel('Class', { exact: true }).fill('Year 9 <b>');
  await page.getByLabel('Assignment', { exact: true }).fill('Cooking');
  await page.getByLabel('Prompt', { exact: true }).fill('Should cooking be required?');
  await button('Create assignment').click();
  await chooseFile('Choose a folder…', await createEssayDirectory());
  await button('Add 12 essays').click();

  await page.getByText('These scores are first estimates').waitFor();
  expect(await page.getByRole('region', { name: 'Import problems' }).textContent()).toMatch(/damaged\.docx.*damaged/s);
  await page.getByLabel('Hide names').check();
  await button('Writer 12').waitFor();
  expect(await page.locator('body').innerText()).not.toMatch(/damaged\.docx|Okafor/);
  await page.getByLabel('Hide names').uncheck();
  await page.getByText('10 essays picked for marking are covered').waitFor();
  expect((await table()).map(([name]) => name)).toEqual(NAMES);
  const shownNames = (await table()).filter((row) => /\d/.test(row.join())).map(([name]) => name);
  expect(shownNames).toHaveLength(2);
  const processes = await app.evaluate(({ app }) => app.getAppMetrics().map(({ type, name }) => `${type}: ${name}`));
  expect(processes).toContain('Utility: Second Reader model');

  await button('Sofia Okafor').click();
  await page.locator('mark').first().waitFor();
  expect(await page.locator('mark[data-kind]').evaluateAll((marks) => marks.map((mark) => mark.dataset.kind))).toEqual(
    expect.arrayContaining(['Position', 'Evidence', 'Conclusion']),
  );
  await page.keyboard.press('Escape');

  await button('Rubric').click();
  await button('Start blank').click();
  await page.getByLabel('Criterion name').fill('Ideas');
  await button('Add criterion').click();
  await page.getByLabel('Criterion name').last().fill('Spelling');
  await button('Save rubric').click();
  await page.getByText('Rubric saved.').waitFor();

  await button('Essays').click();
  await button('Start marking').click();
  const marksByName = new Map();
  for (let number = 1; number <= 10; number++) {
    await page.getByText(`Marking ${number} of 10`).waitFor();
    expect(await page.getByText(/^Model: /).count()).toBe(0);
    const name = await page.getByRole('heading', { level: 1, name: /Okafor/ }).textContent();
    marksByName.set(name, String(1 + Math.floor(NAMES.indexOf(name) / 3)));
    for (const key of [marksByName.get(name), '4', 'Enter']) await page.keyboard.press(key);
  }
  await page.getByText('learned from your 10 marked essays').waitFor();
  expect(NAMES.filter((name) => !marksByName.has(name))).toEqual(shownNames);
  const expected = NAMES.map((name) =>
    marksByName.has(name)
      ? [marksByName.get(name), '4', 'Marked by you']
      : [expect.any(String), '4', expect.stringMatching(/^To review/)],
  );
  await expect.poll(async () => (await table()).map((row) => [row[1], row[2], row[5]]), POLL_OPTIONS).toEqual(expected);

  await button('Agreement').click();
  await page.getByText('Measured on 10 essays').waitFor();
  const ideas = page.getByRole('region', { name: 'Ideas' });
  expect(await ideas.textContent()).toMatch(/Same level on \d+ of 10.*QWK\s+0\.\d\d/s);
  expect((await ideas.getByRole('button').allTextContents()).reduce((sum, count) => sum + Number(count), 0)).toBe(10);

  await button('Essays').click();
  await button('Review').click();
  await page
    .getByText(/^Model: /)
    .first()
    .waitFor();
  await page.getByText('Why these scores?').click();
  await page.getByText('Most like').waitFor();
  await button('Approve and next').click();
  await page.getByText('Reviewing 2 of 2').waitFor();
  await button('Back to the class').click();
  await page.getByText('1 essay is left').waitFor();
  const tableRows = await table();

  const exportPath = join(createTempDirectory({}), 'grades.csv');
  await button('Export').click();
  await chooseFile('Save as CSV…', exportPath);
  await page.getByText('Saved grades.csv.').waitFor();
  expect(readFileSync(exportPath).subarray(0, 3)).toEqual(Buffer.from([0xef, 0xbb, 0xbf]));
  expect(
    parse(readFileSync(exportPath), { bom: true, columns: true }).map((row) => [
      row.Student,
      row.Ideas,
      row['Ideas by'],
    ]),
  ).toEqual(
    tableRows.map(([name, score, , , , status]) =>
      status.startsWith('To review')
        ? [name, '', '']
        : [name, score, marksByName.has(name) ? 'teacher' : 'model (approved)'],
    ),
  );

  const gradebookCsv = `Student,ID,SIS User ID,SIS Login ID,Section,Final Cooking (7)\n Points Possible,,,,,8\n${NAMES.map((name, index) => `${name},${index + 1},,,A,\n`).join('')}`;
  await chooseFile('Choose the gradebook…', createTempFile('Grades.csv', gradebookCsv));
  await page.getByText('11 to fill in, 0 to replace, 1 without a grade.').waitFor();
  await page.getByLabel('Include 1 score that I have not approved').check();
  await page.getByText('12 to fill in').waitFor();
  await page.getByLabel('Its title in the copy').fill('Cooking essay');
  await page.keyboard.press('Tab');
  await chooseFile('Save the filled copy…', exportPath);
  await page.getByText('Upload it to Canvas').waitFor();
  expect(parse(readFileSync(exportPath))[0][5]).toBe('Cooking essay (7)');
  expect(
    parse(readFileSync(exportPath))
      .slice(2)
      .map((row) => row[5]),
  ).toEqual(tableRows.map((row) => row[3]));
  expect(errors).toEqual([]);
  await app.close();

  const relaunched = await openWindow(dataDirectory);
  await relaunched.page
    .getByRole('region', { name: 'Year 9 <b>' })
    .getByRole('button', { name: /12 essays · 10 marked/ })
    .click();
  await expect.poll(relaunched.table, POLL_OPTIONS).toEqual(tableRows);
});

test('the sample class is labelled as generated, and a highlight can be corrected', async () => {
  const { page, button, table, errors } = await openWindow(createTempDirectory({}));
  await button('Try a sample class').click();
  await page.getByText('These scores are first estimates').waitFor();
  expect(await page.getByText('written by a language model').count()).toBe(1);
  expect(await table()).toHaveLength(12);

  await button('Sample writer 1').click();
  const lastHighlight = page.locator('mark[data-kind]').last();
  const highlightText = await lastHighlight.textContent();
  await lastHighlight.click({ position: { x: 150, y: 10 } });
  await page.getByLabel('Highlight as').getByRole('button', { name: 'Rebuttal' }).click();
  await button('Use the model’s highlights').waitFor();
  expect([await lastHighlight.getAttribute('data-kind'), await lastHighlight.textContent()]).toEqual([
    'Rebuttal',
    highlightText,
  ]);
  expect(errors).toEqual([]);
});
