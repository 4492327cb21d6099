// Times one class's workflow in the real window.
import { join } from 'node:path';
import { median } from '../../models/math/statistics.ts';
import { launchApp } from '../e2e/window.ts';
import { CRITERIA, TITLE } from './class-files.ts';
import {
  formatMedianAndP95,
  formatMegabytes,
  formatSeconds,
  repeatAsync,
  measureSeconds,
  startMemorySampler,
} from './measure.ts';
import { timeRefit, timeNextEssay, clickButton, timeScrollFrames, waitForRender } from './page.ts';

/** A lower bound on the time to name an assignment and pick a directory. The workers start during it. */
const SETUP_DELAY_MS = 3000;
const KEY_DELAY_MS = 400;
const MOVE_COUNT = 8;
const SCROLL = { frames: 120, pixels: 120 };
const PHRASE = 'for example';

async function timeImport({ page, button, stubFileDialogs }, { essayDirectory, students }) {
  await button('New assignment').click();
  const setupDelay = page.waitForTimeout(SETUP_DELAY_MS);
  await page.getByLabel('Class', { exact: true }).fill('Timing');
  await page.getByLabel('Assignment', { exact: true }).fill(TITLE);
  await button('Create assignment').click();
  await waitForRender(page, 'button', /^Choose a folder/);
  await Promise.all([stubFileDialogs(essayDirectory), setupDelay]);

  const start = performance.now();
  const timeUntilRendered = async (...target) => (
    await waitForRender(page, ...target),
    formatSeconds((performance.now() - start) / 1000)
  );
  const addButtonPattern = new RegExp(`^Add ${students.length.toLocaleString('en').replace(',', ',?')} essays`);
  await clickButton(page, /^Choose a folder/);
  const preview = await timeUntilRendered('button', addButtonPattern);
  await clickButton(page, addButtonPattern);
  const all = await timeUntilRendered('button', /^Start marking/);
  return {
    'From choosing the folder to the import’s preview': preview,
    '… to every essay read, scored and highlighted': all,
  };
}

async function timeSearch({ page }, { students }) {
  const setSearchValue = (value) =>
    page.evaluate((value) => {
      const input = document.querySelector('input[type="search"]');
      input.value = value;
      input.dispatchEvent(new Event('input', { bubbles: true }));
    }, value);
  const countPattern = students.length.toLocaleString('en').replace(',', ',?');
  const time = await measureSeconds(async () => {
    await setSearchValue(PHRASE);
    await waitForRender(page, '.toolbar .grow', new RegExp(`^(?!0 |${countPattern} )`));
  });
  await setSearchValue('');
  await waitForRender(page, '.toolbar .grow', new RegExp(`^${countPattern} `));
  return { 'Search of every essay’s text': formatSeconds(time) };
}

async function timeMarking({ page, button, chooseFile }, { marks }) {
  await button('Show them anyway').waitFor();
  await chooseFile('Import marks…', marks);
  await waitForRender(page, '.notice', new RegExp(`^${10 * CRITERIA.length} marks imported`));
  await button('Show them anyway').click();
  await button('Show them anyway').waitFor({ state: 'detached' });
  await page.getByLabel('Show', { exact: true }).selectOption('Still to do');
  await page.locator('button.student').first().click();
  await waitForRender(page, '.suggested');
  const withKeyDelay = (action, key) => async () => (
    await page.waitForTimeout(KEY_DELAY_MS),
    page.evaluate(action, key)
  );
  const moves = [
    ...(await repeatAsync(MOVE_COUNT, withKeyDelay(timeNextEssay, 'ArrowRight'))),
    ...(await repeatAsync(MOVE_COUNT, withKeyDelay(timeNextEssay, 'Enter'))),
  ];
  const refits = await repeatAsync(CRITERIA.length, withKeyDelay(timeRefit, '3'));
  await button('Back to the class').click();
  return {
    'Refit, from a mark’s key': formatSeconds(median(refits) / 1000),
    'From the key to the next essay’s text': formatMedianAndP95(moves.map(([text]) => text)),
    '… and its scores': formatMedianAndP95(moves.map(([, scores]) => scores)),
  };
}

async function timeExports({ page, button, stubFileDialogs }, { rootDirectory, gradebook }) {
  async function timeSave(label, file) {
    await stubFileDialogs(join(rootDirectory, file));
    await waitForRender(page, 'button:enabled', label);
    return measureSeconds(async () => {
      await clickButton(page, label);
      await waitForRender(page, '.notice', new RegExp(`^Saved ${file}`));
    });
  }
  const timeOpen = (label, next) =>
    measureSeconds(async () => (await clickButton(page, label), waitForRender(page, 'button', next)));

  const agreement = await timeOpen(/^Agreement$/, /^Save a report/);
  const report = await timeSave(/^Save a report/, 'agreement.html');
  await button('Export').click();
  await page.getByLabel('Include the model’s unapproved scores').check();
  await page.getByLabel('Use the model’s scores').check();
  const csv = await timeSave(/^Save as CSV/, 'window.csv');
  const xlsx = await timeSave(/^Save for Excel/, 'window.xlsx');
  await stubFileDialogs(gradebook);
  const previewSeconds = await timeOpen(/^Choose the gradebook/, /^Save the filled copy/);
  const fillSeconds = await timeSave(/^Save the filled copy/, 'window-gradebook.csv');
  return {
    'The agreement tab': formatSeconds(agreement),
    'Export: agreement report': formatSeconds(report),
    'Export: CSV': formatSeconds(csv),
    'Export: xlsx': formatSeconds(xlsx),
    'Export: filled gradebook, with its preview': formatSeconds(previewSeconds + fillSeconds),
    'Export: feedback as docx': formatSeconds(await timeSave(/^Save as Word files/, 'word.zip')),
    'Export: feedback as PDF': formatSeconds(await timeSave(/^Save as PDFs/, 'pdf.zip')),
    'Export: the class’s one PDF': formatSeconds(await timeSave(/^Save one PDF/, 'class.pdf')),
  };
}

export async function timeWindow(files) {
  const window = await launchApp(join(files.rootDirectory, 'data'));
  const { app, page } = window;
  let stopMemorySampler = startMemorySampler(app.process().pid);
  try {
    const imported = await timeImport(window, files);
    const importPeak = stopMemorySampler();
    stopMemorySampler = startMemorySampler(app.process().pid);
    return {
      ...imported,
      ...(await timeSearch(window, files)),
      'A frame while scrolling the table': formatMedianAndP95(await page.evaluate(timeScrollFrames, SCROLL)),
      ...(await timeMarking(window, files)),
      ...(await timeExports(window, files)),
      'Peak memory while importing and reading': formatMegabytes(importPeak),
      'Peak memory while marking and exporting': formatMegabytes(stopMemorySampler()),
    };
  } finally {
    stopMemorySampler();
    await app.close();
  }
}
