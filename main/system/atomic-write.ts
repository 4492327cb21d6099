import { randomInt } from 'node:crypto';
import { open, realpath, stat } from 'node:fs/promises';
import { describeErrorCode, UserError } from '../errors.ts';
import { removeFileSync, renameFile, tryChangeMode } from './retrying-fs.ts';

/** Where `describeErrorCode` would be less specific. */
const SAVE_ERROR_REASONS: Record<string, string> = {
  ENOENT: 'its folder does not exist',
  EPERM: 'it is open in another program, or you may not write there',
  EBUSY: 'it is open in another program',
  EACCES: 'you may not write there',
};

const temporaryPaths = new Set<string>();
process.once('exit', () => temporaryPaths.forEach(removeFileSync));

/**
 * Calls `writeContent` on an empty temporary file named `path` + "." + digits, then renames that file to `path`. Follows
 * a symbolic link at `path`. `mode` defaults to that of the existing file.
 */
export async function replaceFile(
  path: string,
  writeContent: (temporaryPath: string) => Promise<void>,
  mode?: number,
): Promise<void> {
  const realPath = await realpath(path).catch(() => path);
  mode ??= (await stat(realPath).catch(() => undefined))?.mode;
  const temporaryPath = `${realPath}.${randomInt(2 ** 32)}`;
  const file = await open(temporaryPath, 'wx', mode);
  temporaryPaths.add(temporaryPath);
  try {
    await writeContent(temporaryPath)
      .then(() => file.sync())
      .finally(() => file.close());
    // The umask applies to `open`.
    if (mode) await tryChangeMode(temporaryPath, mode);
    await renameFile(temporaryPath, realPath);
  } finally {
    temporaryPaths.delete(temporaryPath);
    removeFileSync(temporaryPath);
  }
}

export function toSaveError(path: string, error: unknown): unknown {
  const { code } = error as NodeJS.ErrnoException;
  return typeof code === 'string'
    ? new UserError(`${path} cannot be saved: ${SAVE_ERROR_REASONS[code] ?? describeErrorCode(code)}.`)
    : error;
}
