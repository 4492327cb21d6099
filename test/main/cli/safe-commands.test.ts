import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  closeSync,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { text as readText } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { expect, test, vi } from 'vitest';
import { listAssignments } from '../../../main/app/assignments/assignments.ts';
import { loadAssignment } from '../../../main/store/assignments.ts';
import { openStore } from '../../../main/store/store.ts';
import { CLI } from '../../fixtures/command.ts';
import { mountSmallDisk } from '../../fixtures/disk.ts';
import { createTempDirectory } from '../../fixtures/temp-files.ts';
import { buildCsv, buildEssaySheet, createCriterion, ESSAYS, RUBRIC } from '../../fixtures/workspace.ts';

vi.setConfig({ testTimeout: 180_000, maxConcurrency: 2 });

/** A directory with `files`, and a record of outputs that no other test shares. */
function createSandbox(context, files) {
  const directory = createTempDirectory({ 'rubric.json': JSON.stringify(RUBRIC), ...files }, context);
  const env = { ...process.env, XDG_STATE_HOME: createTempDirectory({}, context) };
  const getPath = (name) => join(directory, name);
  return {
    getPath,
    readFile: (name) => readFileSync(getPath(name), 'utf8'),
    listFiles: (name = '.') => readdirSync(getPath(name)).sort(),
    async runCommand(commandLine, stdoutPath?) {
      const output = stdoutPath ? openSync(stdoutPath, 'w') : 'pipe';
      const stdio = ['ignore', output, 'pipe'];
      const child = spawn(process.execPath, [CLI, ...commandLine.split(' ')], { cwd: directory, env, stdio });
      if (stdoutPath) closeSync(output);
      const [stdout, stderr, [status]] = await Promise.all([
        child.stdout ? readText(child.stdout) : '',
        readText(child.stderr),
        once(child, 'close'),
      ]);
      return { status, stdout, stderr };
    },
    /** Each assignment of the workspace "kept", as its title and its rubric's name. */
    listAssignments() {
      const store = openStore(getPath('kept'));
      const rows = listAssignments({ store }).map(({ id, title }) => [title, loadAssignment(store, id).rubric.name]);
      store.close();
      return rows;
    },
  };
}

const listStudents = ({ stdout }) => parse(stdout, { bom: true, columns: true }).map((row) => row.Student);

test.concurrent('two directories with one name are two assignments, and a moved one stays its own', async (context) => {
  const { runCommand, listAssignments, getPath } = createSandbox(context, {
    'week1/essays/Ana Lopez.txt': ESSAYS[0],
    'week1/essays/Ben Cole.txt': ESSAYS[1],
    'week2/essays/Ana Lopez.txt': ESSAYS[2],
  });
  await runCommand('grade week1/essays --workspace kept');
  expect(listStudents(await runCommand('grade week2/essays --workspace kept'))).toEqual(['Ana Lopez']);
  writeFileSync(getPath('week2/essays/Ana Lopez.txt'), ESSAYS[3]);
  expect((await runCommand('grade week2/essays --workspace kept')).stderr).toContain('Carrying on with "week2/essays"');
  renameSync(getPath('week1'), getPath('autumn'));
  expect(listStudents(await runCommand('grade autumn/essays --workspace kept'))).toEqual(['Ana Lopez', 'Ben Cole']);
  expect(listAssignments().map(([title]) => title)).toEqual(['week2/essays', 'essays']);
});

test.concurrent('unrelated essays at a reused path need a title', async (context) => {
  const { runCommand, getPath } = createSandbox(context, { 'class.csv': buildEssaySheet(ESSAYS.slice(0, 3)) });
  await runCommand('grade class.csv --workspace kept');
  writeFileSync(getPath('class.csv'), buildEssaySheet(ESSAYS.slice(3, 6)));
  const { status, stderr } = await runCommand('grade class.csv --workspace kept');
  expect([status, stderr]).toEqual([1, expect.stringContaining('Give --title')]);
});

test.concurrent('an edited output is kept, and an unedited one is replaced', async (context) => {
  const { runCommand, getPath, readFile, listFiles } = createSandbox(context, { 'essays/Ana Lopez.txt': ESSAYS[0] });
  const commandLine = 'grade essays --out essays/grades.csv --feedback fb --save-rubric saved.rubric';
  expect((await runCommand(commandLine)).status).toBe(0);
  expect((await runCommand(`${commandLine} --rubric rubric.json`)).status).toBe(0);
  expect(listFiles('fb')).toEqual(['Ana Lopez feedback.docx']);
  const grades = readFile('essays/grades.csv');

  appendFileSync(getPath('fb/Ana Lopez feedback.docx'), 'edit');
  const refused = await runCommand(commandLine);
  expect([refused.status, refused.stderr]).toEqual([1, expect.stringContaining('feedback.docx may hold your own')]);
  expect(readFile('fb/Ana Lopez feedback.docx')).toMatch(/edit$/);
  expect(readFile('essays/grades.csv')).toBe(grades);

  writeFileSync(getPath('essays/grades.csv'), grades.replace('model', 'teacher'));
  expect((await runCommand('grade essays --out essays/grades.csv --overwrite')).status).toBe(1);
  expect((await runCommand('grade essays --rubric saved.rubric --feedback fb --overwrite')).status).toBe(0);
  expect(readFile('fb/Ana Lopez feedback.docx')).not.toMatch(/edit$/);
});

test.concurrent.skipIf(!existsSync('/dev/full'))(
  'a failure at the first or the last step leaves the workspace and the files as they were',
  async (context) => {
    const { runCommand, listAssignments, readFile, listFiles } = createSandbox(context, {
      'class.csv': buildEssaySheet(ESSAYS.slice(0, 1)),
      'other.json': JSON.stringify({ name: 'Other', criteria: [createCriterion('Voice')] }),
      'scores.csv': 'A,B\n1,2\n3,3\n',
      'bad.csv': 'Student,Nothing\nAna Lopez,3\n',
    });
    await runCommand('grade class.csv --rubric rubric.json --workspace kept --out grades.csv');
    const [grades, files] = [readFile('grades.csv'), listFiles()];
    const commandLine = 'grade class.csv --rubric other.json --out grades.csv --feedback new/fb --json --workspace';
    const results = [
      await runCommand(`${commandLine} kept --marks bad.csv`),
      await runCommand(`${commandLine} new/kept --marks bad.csv`),
      await runCommand(`${commandLine} kept --save-rubric saved.json`, '/dev/full'),
      await runCommand('agreement scores.csv --human A --model B --report report.html', '/dev/full'),
    ];
    expect(results.map(({ status }) => status)).toEqual([1, 1, 1, 1]);
    expect(results[2].stderr).toContain('error: The result could not be written in full: the disk is full.');
    expect([listAssignments(), readFile('grades.csv'), listFiles()]).toEqual([[['class', 'Mine']], grades, files]);
  },
);

test.concurrent('a short write to standard output and a read-only workspace fail in plain words', async (context) => {
  const disk = mountSmallDisk(context, '1m');
  const { runCommand } = createSandbox(context, { 'class.csv': buildEssaySheet(ESSAYS.slice(-2)) });
  disk.fill(4096);
  const truncated = await runCommand('grade class.csv --json', join(disk.directory, 'grades.json'));
  expect([truncated.status, truncated.stderr]).toEqual([1, expect.stringContaining('the disk is full')]);
  disk.setReadOnly(true);
  const { status, stderr } = await runCommand(`grade class.csv --workspace ${disk.directory}`);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: .*The workspace is read-only.*\n$/)]);
});

test.concurrent.skipIf(process.platform === 'win32')('control characters reach no output', async (context) => {
  const { runCommand, listFiles, readFile } = createSandbox(context, {
    'essays/Ana \x1b[31mLopez\u202E.txt': ESSAYS[0],
    'essays/\x1b]0;title\x07empty\n.txt': '',
    'essays/class.csv': buildCsv([
      ['Student', 'Essay'],
      ['Ben\u202E \x9b2JCole', `\u202E${ESSAYS[1]}`],
    ]),
  });
  const { stdout, stderr } = await runCommand('grade essays --json --out grades.csv --feedback fb');
  expect(stdout + stderr + readFile('grades.csv')).not.toMatch(/[^\P{Cc}\r\n]|\p{Bidi_Control}/u);
  expect(JSON.parse(stdout).essays[1].text).toBe(`\u202E${ESSAYS[1]}`);
  expect(listFiles('fb')).toEqual(['Ana Lopez feedback.docx', 'Ben Cole feedback.docx']);
});

test.concurrent.for([
  ['grade class.csv --out same.csv --save-rubric ./same.csv', 'Two results would both be saved as ./same.csv'],
  ['grade class.csv --out same --feedback same', 'Two results would both be saved as same'],
  ['grade class.csv --out mine.csv', 'mine.csv may hold your own work'],
  ['grade class.csv --save-rubric rubric.json', 'rubric.json may hold your own work'],
  ['grade class.csv --feedback rubric.json/fb', 'rubric.json/fb cannot be saved: part of its path is a file'],
  ['grade class.csv --out second-reader.erased.json', "is a workspace's own file"],
  ['grade class.csv --gradebook mine.csv --out filled.xlsx', 'filled.xlsx needs the same ending'],
  ['agreement class.csv --human A --model B --report mine.html', 'mine.html may hold your own work'],
  ['train class.csv --out trained.json --epochs 500', /200.*\(--epochs\)/],
  ['restore mine.html --workspace new', 'mine.html is damaged'],
])('%s fails and changes nothing', async ([commandLine, expectedMessage], context) => {
  const { runCommand, listFiles } = createSandbox(context, {
    'class.csv': buildEssaySheet(ESSAYS.slice(0, 1)),
    'mine.html': 'My notes',
    'mine.csv': 'My notes',
  });
  const files = listFiles();
  const { status, stderr } = await runCommand(commandLine);
  expect([status, listFiles()]).toEqual([1, files]);
  expect(stderr).toMatch(expectedMessage);
});
