// On Windows, a rename or a deletion fails while a virus scanner, an indexer or a sync client has the file open.
import { rmSync } from 'node:fs';
import stubbornFs from 'stubborn-fs';

/** Also the delay before the error for a file that stays open, as one in Excel does. */
const RETRY_TIMEOUT_MS = 5000;

export const renameFile = (from: string, to: string): Promise<void> =>
  stubbornFs.retry.rename({ timeout: RETRY_TIMEOUT_MS })(from, to);

export const renameFileSync = (from: string, to: string): void =>
  stubbornFs.retry.renameSync({ timeout: RETRY_TIMEOUT_MS })(from, to);

/** Ignores a missing file. Node applies `maxRetries` only with `recursive`. */
export const removeFileSync = (path: string): void => rmSync(path, { force: true, recursive: true, maxRetries: 5 });

/** Ignores a file system that has no modes. */
export const tryChangeMode = async (path: string, mode: number): Promise<void> => stubbornFs.attempt.chmod(path, mode);
