// Prints the tables of docs/speed.md. Run as `npm run -s bench -- CORPORA [PART...] [SIZE...]`.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { countWords } from '../../main/domain/text/normalise.ts';
import { mean } from '../../models/math/statistics.ts';
import { readPersuadeSplit } from '../../models/research/training/corpora.ts';
import { timeChecks } from './checks.ts';
import { writeClass } from './class-files.ts';
import { timeCommandLine, timeTraining } from './command-line.ts';
import { ASSIGNMENT_SIZE, timeLaunches } from './launch.ts';
import { printTable, formatInteger } from './measure.ts';
import { timeLargeJobs, timeReader } from './models.ts';
import { timeWindow } from './window.ts';
import { timeWorksheets } from './worksheets.ts';
import { timeYear, YEAR_STUDENT_COUNT } from './year.ts';

const SIZES = [30, 150, 1500];
const DEFAULT_SIZE = 150;
/** Ten essays are marked, and `timeMarking` then advances through 16 others. */
const MIN_SIZE = 30;

const [corporaDirectory, ...args] = process.argv.slice(2);
const isNumber = (arg) => /^\d+$/.test(arg);
const selectedParts = args.filter((arg) => !isNumber(arg));
const selectedSizes = args.filter(isNumber).map(Number);
const sizes = selectedSizes.length > 0 ? selectedSizes : SIZES;
/** For the parts that use a single class size. */
const singleClassSize = selectedSizes[0] ?? DEFAULT_SIZE;

const classes = new Map();

async function measureEachSize(measure) {
  const columns = {};
  for (const size of sizes) {
    console.error(`  ${size} essays`);
    if (!classes.has(size)) classes.set(size, await writeClass(tempDirectory, essays.slice(0, size)));
    const meanWordCount = mean(essays.slice(0, size).map(({ text }) => countWords(text)));
    columns[`${formatInteger(size)} essays`] = {
      'Words an essay': formatInteger(meanWordCount),
      ...(await measure(classes.get(size))),
    };
  }
  return columns;
}

const PARTS = {
  launch: async () => ['Launch', await timeLaunches(await writeClass(tempDirectory, essays.slice(0, ASSIGNMENT_SIZE)))],
  year: async () => [
    'A year',
    await timeYear(await writeClass(tempDirectory, essays.slice(0, YEAR_STUDENT_COUNT), 20)),
  ],
  window: async () => ['In the window', await measureEachSize(timeWindow)],
  cli: async () => ['On the command line', await measureEachSize(timeCommandLine)],
  async train() {
    const files = await writeClass(tempDirectory, essays.slice(0, singleClassSize), singleClassSize);
    const columns = { '`--device wasm`': await timeTraining(files, 'wasm'), 'By default': await timeTraining(files) };
    return [`\`train\` on ${singleClassSize} marked essays`, columns];
  },
  checks: async () => [
    `Checks on ${singleClassSize} essays`,
    await timeChecks(await writeClass(tempDirectory, essays.slice(0, singleClassSize))),
  ],
  worksheets: async () => [
    'Worksheets of ten questions',
    await timeWorksheets(tempDirectory, corporaDirectory, selectedSizes.length > 0 ? sizes : SIZES.slice(0, 2)),
  ],
  jobs: async () => ['Large jobs', { Time: await timeLargeJobs(essays.slice(0, singleClassSize), tempDirectory) }],
  // Runs last, because the peer's threads persist in this process.
  reader: async () => ['The reader', { Result: await timeReader(essays.slice(0, singleClassSize)) }],
};

function exitWithError(message) {
  console.error(message);
  process.exit(1);
}

if (!corporaDirectory || selectedParts.some((part) => !Object.hasOwn(PARTS, part)))
  exitWithError(
    `Specify the corpora directory, and optionally class sizes and parts: ${Object.keys(PARTS).join(', ')}.`,
  );
const essays = readPersuadeSplit(corporaDirectory, 'unseen');
if (sizes.some((size) => size < MIN_SIZE || size > essays.length))
  exitWithError(`SIZE must be from ${MIN_SIZE} to ${essays.length} essays.`);

console.log(`${availableParallelism()} cores of ${cpus()[0].model.trim()}, Node ${process.version}`);
const tempDirectory = mkdtempSync(join(tmpdir(), 'second-reader-bench-'));
try {
  for (const [name, part] of Object.entries(PARTS)) {
    if (selectedParts.length > 0 && !selectedParts.includes(name)) continue;
    console.error(`\nTiming: ${name}`);
    try {
      printTable(...(await part()));
    } catch (error) {
      // Continue with the remaining parts.
      console.error(error);
      process.exitCode = 1;
    }
  }
} finally {
  rmSync(tempDirectory, { recursive: true });
}
