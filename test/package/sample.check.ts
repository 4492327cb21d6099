// Runs on every platform: `npm run test:installed -- PROGRAM`.
import { spawn } from 'node:child_process';
import { expect, test } from 'vitest';
import { expectSampleScores } from '../fixtures/sample-scores.ts';
import { createTempDirectory } from '../fixtures/temp-files.ts';
import { installApp, launchApp } from './packaged-app.ts';

function createInstalledRunner(program) {
  const flags = [`--user-data-dir=${createTempDirectory({})}`, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
  return { program, start: (_, args) => spawn(program, [...flags, ...args], { stdio: ['ignore', 'pipe', 'pipe'] }) };
}

test('the installed app gives the sample class its expected scores', async () => {
  const program = process.env.SECOND_READER_PROGRAM;
  const { page, button, quit, errors } = await launchApp(program ? createInstalledRunner(program) : installApp());
  await button('Try a sample class').click();
  await page.getByText('These scores are first estimates').waitFor();
  const { grades } = await page.evaluate(async () => {
    const { value: id } = await window.secondReader.call('openSample');
    return (await window.secondReader.call('getClassView', { id })).value;
  });
  expectSampleScores(grades);
  expect(errors).toEqual([]);
  expect(await quit()).toBe(0);
});
