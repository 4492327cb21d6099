import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { dropFiles } from '../e2e/window.ts';
import { createMarkedEssays, buildMarkedSheet } from '../fixtures/marked-essays.ts';
import { installApp, launchApp } from './packaged-app.ts';
import { createEssayDirectory, STUDENT_NAMES, createReadOnlyDirectory } from './unprivileged-runner.ts';

const POLL_OPTIONS = { timeout: 60_000 };
// The starter rubric's class table has the name, one column per criterion, the total, the grade and the status.
const CRITERION_COUNT = 5;
const [TOTAL_COLUMN, STATUS_COLUMN] = [CRITERION_COUNT + 1, CRITERION_COUNT + 3];

test('a teacher imports, grades, retrains and exports in the installed app, and finds it all after a restart', async () => {
  const installed = installApp();
  installed.program = process.env.SECOND_READER_PROGRAM ?? installed.program;
  const { page, button, table, saveThroughDialog, quit, errors } = await launchApp(installed);

  // Import.
  await button('New assignment').click();
  await page.getByLabel('Class', { exact: true }).fill('Year 9');
  await page.getByLabel('Assignment', { exact: true }).fill('Cooking');
  await button('Create assignment').click();
  await button('Choose a folder…').waitFor();
  await dropFiles(page, [await createEssayDirectory()]);
  await button('Add 12 essays').click();

  // Grade.
  await page.getByText('These scores are first estimates').waitFor();
  await page.getByText('10 essays picked for marking are covered').waitFor();
  const initialRows = await table();
  expect(initialRows.map(([name]) => name)).toEqual(STUDENT_NAMES);
  await button(STUDENT_NAMES.at(-1)).click();
  await page.locator('mark[data-kind="Evidence"]').first().waitFor();
  await page.keyboard.press('Escape');

  // Retrain: the teacher gives every essay the lowest level, and the scores of the other two must drop to it.
  await button('Start marking').click();
  for (let number = 1; number <= 10; number++) {
    await page.getByText(`Marking ${number} of 10`).waitFor();
    for (const key of [...'1'.repeat(CRITERION_COUNT), 'Enter']) await page.keyboard.press(key);
  }
  await page.getByText('learned from your 10 marked essays').waitFor();
  const getTotals = (rows) => rows.map((row) => Number(row[TOTAL_COLUMN]));
  await expect
    .poll(async () => getTotals(await table()), POLL_OPTIONS)
    .toEqual(STUDENT_NAMES.map(() => CRITERION_COUNT));
  const retrainedRows = await table();
  const unmarkedIndices = retrainedRows.flatMap((row, index) =>
    row[STATUS_COLUMN] === 'Marked by you' ? [] : [index],
  );
  expect(unmarkedIndices).toHaveLength(2);
  expect(Math.max(...unmarkedIndices.map((index) => getTotals(initialRows)[index]))).toBeGreaterThan(CRITERION_COUNT);

  // Export.
  const [grades, handouts] = ['grades.csv', 'handouts.zip'].map((name) => join(installed.home, name));
  await button('Export').click();
  await page.getByLabel('Include the model’s unapproved scores').check();
  await saveThroughDialog('Save as CSV…', grades);
  await page.getByText('Saved grades.csv.').waitFor();
  expect(parse(readFileSync(grades), { bom: true, columns: true }).map((row) => [row.Student, row.Total])).toEqual(
    retrainedRows.map((row) => [row[0], row[TOTAL_COLUMN]]),
  );
  await saveThroughDialog('Save as PDFs…', handouts);
  await page.getByText('handouts.zip').waitFor();
  const pdfs = Object.values(unzipSync(readFileSync(handouts)));
  expect(pdfs.map((bytes) => strFromU8(bytes.subarray(0, 4)))).toEqual(STUDENT_NAMES.map(() => '%PDF'));
  expect(errors).toEqual([]);
  expect(await quit()).toBe(0);

  const relaunched = await launchApp(installed);
  await relaunched.button(/12 essays · 10 marked/).click();
  await expect.poll(relaunched.table, POLL_OPTIONS).toEqual(retrainedRows);

  // Fine-tune, for which no package has native TensorFlow.
  const pastSheet = buildMarkedSheet(createMarkedEssays(24), ['Content', 'Organization']);
  await dropFiles(relaunched.page, [join(createReadOnlyDirectory({ 'past.csv': pastSheet }), 'past.csv')]);
  await relaunched.page.getByLabel('Class of these students').selectOption('Year 9');
  await relaunched.button('Add 24 essays').click();
  await relaunched.button('Training').click();
  await relaunched.page.getByText(/It will take about .* on .*Web(Assembly|GPU)/).waitFor();
  await relaunched.button('Start training').click();
  await relaunched.page.getByText('The new model did better').waitFor({ timeout: 180_000 });
  expect(relaunched.errors).toEqual([]);
});
