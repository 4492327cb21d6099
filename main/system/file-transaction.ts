import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, realpathSync, rmdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { toSaveError } from './atomic-write.ts';
import { removeFileSync, renameFileSync } from './retrying-fs.ts';

export type FileData = string | Uint8Array;

/** Whether `path` is a device or a pipe, which is written to and never replaced. */
export function isStream(path: string): boolean {
  return existsSync(path) && !statSync(path).isFile() && !statSync(path).isDirectory();
}

/** Removes the empty `directory` and its empty ancestors, up to and including `outermostDirectory`. */
export function removeEmptyDirectories(directory: string, outermostDirectory: string): void {
  try {
    for (let path = resolve(directory); path.length >= resolve(outermostDirectory).length; path = dirname(path))
      rmdirSync(path);
  } catch {
    // Another program has put a file there.
  }
}

/** Replaces several files as one transaction: `rollBack` restores them all until `commit` is called. */
export class FileTransaction {
  readonly #undoSteps: (() => void)[] = [];
  readonly #displacedPaths: string[] = [];

  createDirectory(directory: string): void {
    try {
      const outermostDirectory = mkdirSync(resolve(directory), { recursive: true });
      if (outermostDirectory) this.#undoSteps.push(() => removeEmptyDirectories(directory, outermostDirectory));
    } catch (error) {
      throw toSaveError(directory, error);
    }
  }

  /** Follows a symbolic link at `path`, and keeps the mode of an existing file. */
  writeFile(path: string, data: FileData): void {
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (stats && !stats.isFile()) return writeFileSync(path, data);
      const realPath = stats ? realpathSync(path) : path;
      const temporaryPath = join(dirname(realPath), `.${randomUUID()}`);
      this.#undoSteps.push(() => removeFileSync(temporaryPath));
      writeFileSync(temporaryPath, data, { mode: stats?.mode, flush: true });
      if (stats) {
        const displacedPath = `${temporaryPath}.old`;
        renameFileSync(realPath, displacedPath);
        this.#displacedPaths.push(displacedPath);
        this.#undoSteps.push(() => renameFileSync(displacedPath, realPath));
      }
      renameFileSync(temporaryPath, realPath);
      if (!stats) this.#undoSteps.push(() => removeFileSync(realPath));
    } catch (error) {
      throw toSaveError(path, error);
    }
  }

  commit(): void {
    this.#undoSteps.length = 0;
    for (const path of this.#displacedPaths.splice(0)) removeFileSync(path);
  }

  rollBack(): void {
    for (const undo of this.#undoSteps.splice(0).reverse()) undo();
  }
}
