// Undoes the creation of a workspace directory.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { removeDatabase } from './backups.ts';
import { STORE_FILE } from './directory.ts';

/** The caller holds the workspace's lock, and has closed its store. */
export function removeWorkspaceDatabase(directory: string): void {
  removeDatabase(join(directory, STORE_FILE));
}

/** The caller has released the lock. Does nothing if another command has created a database since. */
export function removeLockFiles(directory: string): void {
  if (existsSync(join(directory, STORE_FILE))) return;
  for (const name of ['lock', 'window-lock']) rmSync(join(directory, `second-reader.${name}`), { force: true });
}
