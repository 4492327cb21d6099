import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { logMessage } from './log.js';
import { resolveRootPath } from './project.js';

const LOCK_HELD_CODES = ['ENOTEMPTY', 'EEXIST', 'EPERM'];
const POLL_INTERVAL_MS = 100;

function isProcessRunning(pid) {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return error.code === 'EPERM';
  }
}

/** Returns undefined if `action` throws an error with one of `expectedCodes`, and otherwise its result or true. */
function tryAction(action, expectedCodes) {
  try {
    return action() ?? true;
  } catch (error) {
    if (expectedCodes.includes(error.code)) return undefined;
    throw error;
  }
}

function releaseLock(lockDirectory, pid) {
  fs.rmSync(path.join(lockDirectory, String(pid)), { force: true });
  tryAction(() => fs.rmdirSync(lockDirectory), ['ENOENT', ...LOCK_HELD_CODES]);
}

/**
 * The lock is a directory with one file, whose name is the owner's PID. Removing a stale lock therefore cannot remove a
 * valid one that has just replaced it, as it could with a plain lock file.
 */
export async function runWithLock(lockDirectory, task) {
  const stagingDirectory = `${lockDirectory}-${process.pid}`;
  fs.mkdirSync(stagingDirectory, { recursive: true });
  fs.writeFileSync(path.join(stagingDirectory, String(process.pid)), '');
  let hasLoggedWait = false;
  while (!tryAction(() => fs.renameSync(stagingDirectory, lockDirectory), LOCK_HELD_CODES)) {
    const ownerPid = Number(tryAction(() => fs.readdirSync(lockDirectory), ['ENOENT'])?.[0]);
    if (!isProcessRunning(ownerPid)) releaseLock(lockDirectory, ownerPid);
    else if (!hasLoggedWait) {
      logMessage(
        `Waiting for process ${ownerPid} to finish setting up. If it is doing no such thing, delete ${lockDirectory}.`,
      );
      hasLoggedWait = true;
    }
    await sleep(POLL_INTERVAL_MS);
  }
  try {
    return await task();
  } finally {
    releaseLock(lockDirectory, process.pid);
  }
}

/** Runs `task` unless `isDone()`. Checks again under the lock, because another process may have run it meanwhile. */
export async function ensureDone(isDone, task) {
  if (!isDone()) await runWithLock(resolveRootPath('.runtime', 'lock'), () => isDone() || task());
}
