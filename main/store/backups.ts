import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { selectExpiredBackups, type Backup, type BackupReason } from '../domain/workspace/backups.ts';
import { PRIVATE_DIRECTORY_MODE } from '../system/permissions.ts';
import { removeFileSync } from '../system/retrying-fs.ts';
import { BACKUP_DIRECTORY } from './directory.ts';

const BACKUP_NAME_PATTERN =
  /^(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d\.\d{3}Z)-(daily|manual|before-update|before-restore|damaged)\.sqlite$/;

const SIDECAR_SUFFIXES = ['-wal', '-shm', '-journal'];

export const getBackupPath = (directory: string, name: string): string => join(directory, BACKUP_DIRECTORY, name);

const listFileNames = (directory: string): string[] => (existsSync(directory) ? readdirSync(directory) : []);

/** Newest first. */
export function loadBackups(directory: string): Backup[] {
  return listFileNames(join(directory, BACKUP_DIRECTORY))
    .sort()
    .reverse()
    .flatMap((name) => {
      const [, hour, minute, second, reason] = BACKUP_NAME_PATTERN.exec(name) ?? [];
      if (!reason) return [];
      const byteCount = statSync(getBackupPath(directory, name)).size;
      return { name, createdAt: `${hour}:${minute}:${second}`, reason: reason as BackupReason, byteCount };
    });
}

export function createBackupPath(directory: string, reason: BackupReason): string {
  mkdirSync(join(directory, BACKUP_DIRECTORY), { recursive: true, mode: PRIVATE_DIRECTORY_MODE });
  return getBackupPath(directory, `${new Date().toISOString().replaceAll(':', '-')}-${reason}.sqlite`);
}

/** Compares local dates for equality, so that a backup with a future timestamp cannot suppress later ones. */
export function isBackedUpToday(directory: string): boolean {
  const today = new Date().toDateString();
  return loadBackups(directory).some(
    ({ createdAt, reason }) => reason === 'daily' && new Date(createdAt).toDateString() === today,
  );
}

export function removeSidecarFiles(file: string): void {
  for (const suffix of SIDECAR_SUFFIXES) removeFileSync(file + suffix);
}

export function removeDatabase(file: string): void {
  removeSidecarFiles(file);
  removeFileSync(file);
}

/** Call only after a successful backup. `newBackupPath` is retained regardless of the other backups' timestamps. */
export function pruneBackups(directory: string, newBackupPath: string): void {
  const isNew = ({ name }: Backup): number => Number(getBackupPath(directory, name) === newBackupPath);
  const backups = loadBackups(directory).sort((a, b) => isNew(b) - isNew(a));
  for (const { name } of selectExpiredBackups(backups, Date.now())) removeDatabase(getBackupPath(directory, name));
}

/** Removes the temporary files of copies that a crash interrupted. */
export function removeTemporaryFiles(directory: string): void {
  for (const [parentDirectory, pattern] of [
    [directory, /^second-reader\.(?:sqlite|erased\.json)\.\d+(?:-|$)/],
    [join(directory, BACKUP_DIRECTORY), /\.sqlite\.\d+(?:-|$)/],
  ] as const) {
    for (const name of listFileNames(parentDirectory))
      if (pattern.test(name)) removeFileSync(join(parentDirectory, name));
  }
}
