// Kills the application at random moments, and checks after each kill that nothing confirmed was lost.
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, watch } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { createRandom } from '../../models/math/random.ts';
import { ACTIVITIES, setUpWorkspace } from './activities.ts';
import { checkExports, checkWorkspace, ChangeLog } from './checks.ts';
import { ApplicationError, startCore, startWindow } from './targets.ts';

const ACTIVITY_SEQUENCE =
  'import marking export training restore erasure term marking import export term marking import export training marking import export term marking training import export'.split(
    ' ',
  );
/** Coprime with the length of `ACTIVITY_SEQUENCE`, so every activity also runs in the window. */
const WINDOW_INTERVAL = 7;
/** Writes take a small fraction of the time, so half of the kills wait for the next write, up to this timeout. */
const WRITE_TIMEOUT_MS = 2000;

const { values } = parseArgs({
  options: { kills: { type: 'string', default: '200' }, seed: { type: 'string', default: '1' } },
});
const { kills: killCount, seed } = z
  .object({ kills: z.coerce.number().int().min(1), seed: z.coerce.number().int() })
  .parse(values);

const tempDirectory = mkdtempSync(join(tmpdir(), 'second-reader-soak-'));
const [dataDirectory, exportDirectory] = [join(tempDirectory, 'data'), join(tempDirectory, 'exports')];
const workspaceDirectory = join(dataDirectory, 'workspace');
mkdirSync(exportDirectory);
const [markLog, termLog, exportedFileNames] = [new ChangeLog(), new ChangeLog(), new Set()];

async function waitForWrite(directory) {
  const watcher = watch(directory);
  await Promise.race([once(watcher, 'change'), setTimeout(WRITE_TIMEOUT_MS, undefined, { ref: false })]);
  watcher.close();
}

/** Starts a target, and kills its process group when `callback` settles. */
async function runThenKill(startTarget, random, callback) {
  const target = await startTarget(dataDirectory);
  // `once` would reject on the error of a message that is sent just after the kill.
  const exited = new Promise((resolve) => target.child.once('exit', resolve));
  try {
    await callback({ target, markLog, termLog, random, tempDirectory, exportDirectory });
  } finally {
    process.kill(-target.child.pid, 'SIGKILL');
    await exited;
  }
}

async function killDuring(activity, startTarget, random) {
  const [prepare, maxDelayMs] = ACTIVITIES[activity];
  const [delayMs, waitsForWrite] = [random() * maxDelayMs, random() < 0.5];
  let stepLoop;
  await runThenKill(startTarget, random, async (context) => {
    const step = await prepare(context);
    stepLoop = (async () => {
      while (context.target.child.signalCode === null) await step();
    })();
    const killTrigger = setTimeout(delayMs).then(
      () => waitsForWrite && waitForWrite(activity === 'export' ? exportDirectory : workspaceDirectory),
    );
    await Promise.race([stepLoop, killTrigger]);
  });
  // A reply that was in flight at the kill still counts as a confirmation.
  await stepLoop.catch((error) => {
    if (error instanceof ApplicationError) throw error;
  });
}

const killCounts = {};
try {
  await runThenKill(startCore, createRandom(seed), setUpWorkspace);
  for (let killIndex = 0; killIndex < killCount; killIndex++) {
    const [activity, inWindow] = [
      ACTIVITY_SEQUENCE[killIndex % ACTIVITY_SEQUENCE.length],
      killIndex % WINDOW_INTERVAL === 1,
    ];
    const targetKind = inWindow ? 'window' : 'core';
    console.error(`Kill ${killIndex + 1} of ${killCount}: ${activity}, ${targetKind}`);
    await killDuring(activity, inWindow ? startWindow : startCore, createRandom(seed * 100_003 + killIndex));
    await checkWorkspace(workspaceDirectory, markLog, termLog);
    checkExports(exportDirectory, exportedFileNames);
    (killCounts[activity] ??= { core: 0, window: 0 })[targetKind]++;
  }
} catch (error) {
  console.error(error, `\nThe soak failed with seed ${seed}. Its files are in ${tempDirectory}.`);
  process.exit(1);
}
console.table(killCounts);
console.log(
  `${killCount} kills, seed ${seed}: the store opened each time, with all ${markLog.confirmed.length} confirmed marks and ${termLog.confirmed.length} other records.`,
);
rmSync(tempDirectory, { recursive: true });
