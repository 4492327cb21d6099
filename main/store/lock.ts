// Exclusive access to a workspace. These are SQLite locks on empty files, so they are released when the process exits.
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { isStoreError, StoreError } from '../errors.ts';
import { createPrivateFile } from '../system/permissions.ts';
import { toStoreError } from './error-codes.ts';

export type LockHolder = 'window' | 'command';
export type ReleaseLock = () => void;

const RETRY_INTERVAL_MS = 250;

function tryLock(directory: string, name: string, timeoutMs: number): ReleaseLock | undefined {
  const file = join(directory, `second-reader.${name}`);
  createPrivateFile(file);
  const database = new Database(file, { timeout: timeoutMs });
  try {
    // With no journal file, this works on a full disk.
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return () => void database.close();
  } catch (error) {
    database.close();
    if (isStoreError(toStoreError(error), 'locked')) return undefined;
    throw error;
  }
}

/**
 * A command waits for another command, and calls `onWait` once if it has to. The window may stay open indefinitely, so
 * it holds a second lock that makes other callers fail instead of waiting.
 */
export async function lockWorkspace(directory: string, holder: LockHolder, onWait: () => void): Promise<ReleaseLock> {
  for (let hasWaited = false; ; hasWaited = true) {
    // A command holds the window lock only briefly.
    const releaseWindowLock = tryLock(directory, 'window-lock', RETRY_INTERVAL_MS);
    if (!releaseWindowLock) throw new StoreError('window');
    let releaseLock: ReleaseLock | undefined;
    try {
      releaseLock = tryLock(directory, 'lock', 0);
    } finally {
      if (!releaseLock || holder === 'command') releaseWindowLock();
    }
    if (releaseLock) return () => [releaseLock, releaseWindowLock].forEach((release) => release());
    if (holder === 'window') throw new StoreError('command');
    if (!hasWaited) onWait();
    await setTimeout(RETRY_INTERVAL_MS);
  }
}
