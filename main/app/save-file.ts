import { stat, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { UserError } from '../errors.ts';
import { STORE_FILE } from '../store/directory.ts';
import { replaceFile, toSaveError } from '../system/atomic-write.ts';
import { toSafeFileName } from '../system/file-names.ts';

export type FileWriter = (path: string, content: string | Uint8Array) => Promise<void>;

export interface SaveTarget {
  /** Supplies the path of an exported file, or undefined if the user cancels. */
  (suggestedName: string): Promise<string | undefined>;
  /** Defaults to `saveFile`. */
  writeFile?: FileWriter;
}

export function createPathTarget(path: string): SaveTarget {
  return async () => path;
}

/** Replaces `path` atomically: a failure leaves the existing file intact. */
export async function saveFile(path: string, content: string | Uint8Array): Promise<void> {
  if (basename(path) === STORE_FILE) throw new UserError(`${path} is a workspace's own file. Choose another name.`);
  try {
    const existingStats = await stat(path).catch(() => undefined);
    // A device or a pipe is written to, never replaced.
    if (existingStats && !existingStats.isFile()) await writeFile(path, content);
    else await replaceFile(path, (temporaryPath) => writeFile(temporaryPath, content));
  } catch (error) {
    throw toSaveError(path, error);
  }
}

/** Returns the base name of the saved file, or null if the user cancels, in which case `render` is not called. */
export async function saveToTarget(
  target: SaveTarget,
  suggestedName: string,
  render: (path: string) => Promise<string | Uint8Array>,
): Promise<string | null> {
  const path = await target(toSafeFileName(suggestedName));
  if (!path) return null;
  await (target.writeFile ?? saveFile)(path, await render(path));
  return basename(path);
}
