// Checks a full grading run's network calls, files and output. Every input text contains markup.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { extractText } from 'unpdf';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readText } from '../../main/formats/documents/read-text.ts';
import { CLI } from '../fixtures/command.ts';
import { createTempFile, createTempDirectory } from '../fixtures/temp-files.ts';
import { createMarkedEssays, buildMarkedSheet } from '../fixtures/marked-essays.ts';
import { findFilesContaining } from '../fixtures/released.ts';
import { buildCsv, ESSAYS, RUBRIC } from '../fixtures/workspace.ts';
import { TEST_TIMEOUT_MS } from './timeouts.ts';
import { launchApp } from './window.ts';

vi.setConfig({ testTimeout: TEST_TIMEOUT_MS, hookTimeout: TEST_TIMEOUT_MS });

const withMarkup = (word) => `${word}<x-tag>&amp;</x-tag>`;
const NAMES = ESSAYS.map((_, index) => `${withMarkup('Ada')} Okafor${'abcdefghijkl'[index]}`);
const CRITERION = withMarkup('Ideas');
const PRIVATE_TEXTS = ['Okafor', ...ESSAYS.map((text) => text.slice(0, 40))];

const createClassDirectory = () =>
  createTempDirectory({
    'class.csv': buildCsv([
      ['Student', 'Essay', CRITERION],
      ...ESSAYS.map((text, index) => [
        NAMES[index],
        `${text} So ${withMarkup('Essay')} ends.`,
        index === 0 ? '' : 1 + Math.floor(index / 3),
      ]),
    ]),
    'Okafor damaged.docx': 'PK not really',
  });
const createRubricFile = () =>
  createTempFile(
    'rubric.json',
    JSON.stringify({
      name: withMarkup('Rubric'),
      criteria: [
        {
          name: CRITERION,
          levels: [1, 2, 3, 4].map((points) => ({
            points,
            label: withMarkup('Level'),
            description: withMarkup('Words'),
          })),
        },
      ],
    }),
  );

/** Traces every connection and datagram of a process tree, including native libraries. */
const STRACE_ARGS = [
  '-f',
  '--seccomp-bpf',
  '-qq',
  '-s0',
  '-e',
  'trace=connect,sendto,sendmmsg',
  '-e',
  'signal=none',
  '-o',
];
const canTrace = spawnSync('strace', ['-o', '/dev/null', 'true']).status === 0;
const readNetworkCalls = (trace) => readFileSync(trace, 'utf8').match(/^.*AF_INET.*$/gm) ?? [];

/** A minimal environment, because libraries disable telemetry if a variable such as CI is set. */
function createIsolatedHome() {
  const home = createTempDirectory({});
  const { PATH, DISPLAY, XAUTHORITY } = process.env;
  return { home, env: { PATH, DISPLAY, XAUTHORITY, HOME: home, TMPDIR: home } };
}

test.skipIf(!canTrace)(
  'the command line makes no network call, and writes only its outputs’ hashes in the home directory',
  () => {
    const { home, env } = createIsolatedHome();
    const [outputDirectory, trace] = [createTempDirectory({}), createTempFile('trace', '')];
    const gradeArgs = [
      CLI,
      'grade',
      createClassDirectory(),
      '--rubric',
      createRubricFile(),
      '--out',
      'grades.xlsx',
      '--feedback',
      'feedback',
    ];
    expect(
      spawnSync('strace', [...STRACE_ARGS, trace, process.execPath, ...gradeArgs], { cwd: outputDirectory, env })
        .status,
    ).toBe(0);
    expect(readdirSync(join(outputDirectory, 'feedback'))).toHaveLength(12);
    expect(readNetworkCalls(trace)).toEqual([]);
    const homeFiles = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    expect(homeFiles.map(({ name }) => name)).toEqual(['output-hashes']);
  },
);

test.skipIf(!canTrace)('training makes no network call either', () => {
  const [outputDirectory, trace] = [createTempDirectory({}), createTempFile('trace', '')];
  const [sheet, rubric] = [
    createTempFile('past.csv', buildMarkedSheet(createMarkedEssays(20))),
    createTempFile('rubric.json', JSON.stringify(RUBRIC)),
  ];
  const trainArgs = [CLI, 'train', sheet, '--rubric', rubric, '--epochs', '1', '--out', 'trained.json'];
  spawnSync('strace', [...STRACE_ARGS, trace, process.execPath, ...trainArgs], {
    cwd: outputDirectory,
    env: createIsolatedHome().env,
  });
  expect(readdirSync(outputDirectory)).toEqual(['trained.json']);
  expect(readNetworkCalls(trace)).toEqual([]);
});

test('in the window markup stays text, no network call is made, and no name or essay is logged', async ({
  annotate,
}) => {
  const { home, env } = createIsolatedHome();
  const [dataDirectory, outputDirectory, trace] = [
    createTempDirectory({}),
    createTempDirectory({}),
    createTempFile('trace', ''),
  ];
  const wrapperScript = createTempFile(
    'traced',
    `#!/bin/sh\nexec strace ${STRACE_ARGS.join(' ')} '${trace}' '${process.env.SECOND_READER_ELECTRON}' "$@" --no-sandbox --enable-logging`,
  );
  chmodSync(wrapperScript, 0o700);
  const { app, page, button, chooseFile, errors } = await launchApp(
    dataDirectory,
    canTrace ? { executablePath: wrapperScript, env } : {},
  );
  onTestFinished(() => app.close());
  let output = '';
  for (const stream of [app.process().stdout, app.process().stderr]) stream.on('data', (data) => (output += data));
  async function expectLiteralMarkup(...words) {
    for (const word of words) await page.getByText(withMarkup(word)).filter({ visible: true }).first().waitFor();
    expect(await page.locator('x-tag').count()).toBe(0);
  }
  async function exportFile(name, file) {
    await chooseFile(name, join(outputDirectory, file));
    await page.getByText(`Saved ${file}`).waitFor();
    return readFileSync(join(outputDirectory, file));
  }

  await button('New assignment').click();
  await page.getByLabel('Class', { exact: true }).fill(withMarkup('Class'));
  await page.getByLabel('Assignment', { exact: true }).fill(withMarkup('Title'));
  await page.getByLabel('Prompt', { exact: true }).pressSequentially('Shuold cookign be requierd? ');
  await chooseFile('Rubric from a file', createRubricFile());
  await expectLiteralMarkup('Ideas');
  await button('Create assignment').click();
  await button('Essays').click();
  await chooseFile('Choose a folder…', createClassDirectory());
  await button('Add 12 essays').click();
  await page.getByText('learned from your 11 marked essays').waitFor();
  await expectLiteralMarkup('Class', 'Title', 'Ada', 'Ideas');
  await button(NAMES[0]).click();
  await page.keyboard.press('1');
  await expectLiteralMarkup('Essay', 'Level', 'Words');
  await button('Feedback…').click();
  await page.getByRole('dialog').getByRole('textbox').fill(withMarkup('Feedback'));
  await page.keyboard.press('Escape');
  await button('Back to the class').click();

  await button('Agreement').click();
  await expectLiteralMarkup('Title');
  const report = String(await exportFile('Save a report…', 'report.html'));
  expect(report).toContain('Ideas&lt;x-tag&gt;&amp;amp;&lt;/x-tag&gt;');
  expect(report).not.toContain('<x-tag');
  await button('Export').click();
  expect(String(await exportFile('Save as CSV…', 'grades.csv'))).toContain(NAMES[0]);
  const getFirstStudentFile = (zip) => Object.entries(unzipSync(zip)).find(([name]) => name.includes('Okafora'))[1];
  const word = await readText(
    createTempFile('feedback.docx', getFirstStudentFile(await exportFile('Save as Word files…', 'word.zip'))),
  );
  const pdfs = await exportFile('Save as PDFs…', 'pdf.zip');
  const extractPdfText = async (bytes) => (await extractText(bytes, { mergePages: true })).text;
  const pdf = await extractPdfText(getFirstStudentFile(pdfs));
  for (const [name, bytes] of Object.entries(unzipSync(pdfs)))
    expect(new Set((await extractPdfText(bytes)).match(/Okafor./g))).toEqual(new Set(name.match(/Okafor./g)));
  for (const text of [word, pdf])
    for (const part of ['Title', 'Ada', 'Ideas', 'Level', 'Essay', 'Feedback'])
      expect(text.replace(/\s/g, '')).toContain(withMarkup(part));
  await button('Your classes').click();
  await expectLiteralMarkup('Class', 'Title');
  await button('Backups and privacy').click();
  await page.getByLabel('Student’s name or id').fill('Okafora');
  await button('Find').click();
  await expectLiteralMarkup('Ada', 'Class');
  expect(errors).toEqual([]);

  // Positive control: the trace must contain this one connection.
  const server = createServer((_, response) => response.end());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const { port } = server.address();
  await app.evaluate(async (_, url) => void (await fetch(url)), `http://127.0.0.1:${port}`);
  await app.close();
  if (canTrace) expect(readNetworkCalls(trace)).toEqual([expect.stringContaining(`htons(${port})`)]);
  else await annotate('Without strace, network calls were not traced.');
  expect(PRIVATE_TEXTS.filter((text) => output.includes(text))).toEqual([]);
  expect(
    [home, dataDirectory]
      .flatMap((directory) => findFilesContaining(directory, PRIVATE_TEXTS))
      .filter((file) => !file.startsWith(join(dataDirectory, 'workspace'))),
  ).toEqual([]);
});
