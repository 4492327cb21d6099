// The files of a workspace directory.
import { accessSync, constants, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createPrivateFile, PRIVATE_DIRECTORY_MODE, restrictToOwner } from '../system/permissions.ts';

export const STORE_FILE = 'second-reader.sqlite';
export const BACKUP_DIRECTORY = 'second-reader.backups';
export const ERASURES_FILE = 'second-reader.erased.json';

/** Creates `directory` and an empty database if missing. SQLite's sidecar files inherit the database's mode. */
export function prepareDirectory(directory: string): void {
  mkdirSync(directory, { recursive: true, mode: PRIVATE_DIRECTORY_MODE });
  accessSync(directory, constants.W_OK);
  createPrivateFile(join(directory, STORE_FILE));
  // SQLite would silently open the file read-only, and the first write would fail.
  accessSync(join(directory, STORE_FILE), constants.W_OK);
  const names = readdirSync(directory);
  const workspaceNames = names.filter((name) => name.startsWith('second-reader.'));
  for (const name of workspaceNames.filter((entry) => existsSync(join(directory, entry))))
    restrictToOwner(join(directory, name));
  // A directory that also contains unrelated files keeps its permissions.
  if (workspaceNames.length === names.length) restrictToOwner(directory);
}

export function containsWorkspace(directory: string): boolean {
  return [STORE_FILE, BACKUP_DIRECTORY].some((name) => existsSync(join(directory, name)));
}
