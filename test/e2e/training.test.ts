import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createTempFile, createTempDirectory } from '../fixtures/temp-files.ts';
import { createMarkedEssays, buildMarkedSheet } from '../fixtures/marked-essays.ts';
import { DETAILS, buildEssaySheet, RUBRIC } from '../fixtures/workspace.ts';
import { findSeriousViolations } from './accessibility.ts';
import { POLL_OPTIONS, TEST_TIMEOUT_MS } from './timeouts.ts';
import { getLaunchArguments, dropFiles, launchApp } from './window.ts';

vi.setConfig({ testTimeout: TEST_TIMEOUT_MS, hookTimeout: TEST_TIMEOUT_MS });

test('the panel trains on a sheet of past essays while the class stays usable, and the model can be deactivated', async () => {
  const { app, page, button, chooseFile, table, errors } = await launchApp(createTempDirectory({}));
  onTestFinished(() => app.close());
  await button('New assignment').click();
  await page.getByLabel('Class', { exact: true }).fill('Year 9');
  await page.getByLabel('Assignment', { exact: true }).fill('Cooking');
  await chooseFile('Rubric from a file', createTempFile('rubric.json', JSON.stringify(RUBRIC)));
  await page.getByText('Ideas · Spelling').waitFor();
  await button('Create assignment').click();
  await button('Essays').click();
  await dropFiles(page, [
    createTempFile('class.csv', buildEssaySheet(createMarkedEssays(4, 2).map(({ text }) => text))),
  ]);
  await button('Add 4 essays').click();
  await button('Show them anyway').click();
  await expect.poll(async () => (await table()).join(), POLL_OPTIONS).toMatch(/(First estimate.*){4}/);
  // Shown only once the analysis job has ended, after which the scores are stable.
  await page.getByText('These scores are first estimates').waitFor();
  const untrained = await table();

  await button('Training').click();
  await page.getByText('No essay has been marked on this rubric yet.').waitFor();
  await chooseFile(
    'Add a sheet of past marked essays…',
    createTempFile('Last year.csv', buildMarkedSheet(createMarkedEssays(32))),
  );
  await page.getByText(/It will take about .* on the (processor|GPU)/).waitFor();
  await button('Start training').click();
  await page.getByRole('progressbar', { name: 'Training' }).waitFor();
  await button('Essays').click();
  await page.getByText('Training has ended. The new model did better').waitFor({ timeout: TEST_TIMEOUT_MS });
  await expect.poll(table, POLL_OPTIONS).not.toEqual(untrained);

  await button('Training').click();
  await page.getByText('It learned from 24 essays, and was tried on 8 others.').waitFor();
  await page.getByRole('img', { name: /Essays kept back: [\d.]+%/ }).waitFor();
  await button('Use this').waitFor();
  expect(await findSeriousViolations(page)).toEqual([]);
  await button('Use this').click();
  await page.getByRole('row', { name: 'No training In use' }).waitFor();
  await button('Essays').click();
  await expect.poll(table, POLL_OPTIONS).toEqual(untrained);
  expect(errors).toEqual([]);
});

// Chromium has no WebGPU without this library, which conda-forge's Electron lacks.
test.runIf(existsSync(join(process.env.SECOND_READER_ELECTRON, '..', 'libGLESv2.so')))(
  'the window trains on WebGPU, and reports a software adapter as the processor',
  async () => {
    const directory = createTempDirectory({});
    const args = [
      ...getLaunchArguments(directory),
      '--enable-unsafe-webgpu',
      '--use-webgpu-adapter=swiftshader',
      '--use-angle=swiftshader',
      '--ignore-gpu-blocklist',
    ];
    const { app, page, button, chooseFile } = await launchApp(directory, { args });
    onTestFinished(() => app.close());
    await page.evaluate((input) => globalThis.secondReader.call('createAssignment', input), {
      details: DETAILS,
      rubric: RUBRIC,
    });
    await page.reload();
    await button(/^Cooking/).click();
    await button('Training').click();
    await chooseFile(
      'Add a sheet of past marked essays…',
      createTempFile('Last year.csv', buildMarkedSheet(createMarkedEssays(20))),
    );
    await page.getByText('Advanced').click();
    await page.getByLabel('Passes').fill('1');
    await page.getByLabel('Device').selectOption('WebGPU');
    await page.getByText('on the processor (WebGPU on a software driver)').waitFor();
    await button('Start training').click();
    await page
      .getByText('The new model did')
      .or(page.getByText('Training stopped'))
      .waitFor({ timeout: TEST_TIMEOUT_MS });
    expect(await page.locator('.run').innerText()).toContain('It learned from 15 essays');
    await expect
      .poll(() => app.evaluate(({ webContents }) => webContents.getAllWebContents().length), POLL_OPTIONS)
      .toBe(1);
  },
);
