// Decides which paths a command may write to.
import { accessSync, constants, existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { UserError } from '../../errors.ts';
import { toSaveError } from '../../system/atomic-write.ts';
import { isStream } from '../../system/file-transaction.ts';
import { isRecordedOutput } from '../../system/output-log.ts';

export interface OutputPolicy {
  /** Never replaced. Neither is a file inside one of them, unless it is an unedited output. */
  inputPaths: (string | undefined)[];
  /** Allows replacing any other file. */
  overwrite?: boolean;
}

/** The files of a workspace directory, and its backups. */
const WORKSPACE_FILE = /(?:^|[\\/])second-reader\.(?:sqlite|erased|(?:window-)?lock|backups[\\/])[^\\/]*$/;

export const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

/** Resolves the symbolic links in the part of `path` that exists. */
export function getRealPath(path: string): string {
  const absolutePath = resolve(path);
  if (isStream(path) || dirname(absolutePath) === absolutePath) return absolutePath;
  return existsSync(path)
    ? realpathSync.native(path)
    : join(getRealPath(dirname(absolutePath)), basename(absolutePath));
}

const getRealInputPaths = ({ inputPaths }: OutputPolicy): string[] =>
  inputPaths.flatMap((path) => (path ? getRealPath(path) : []));

const createInputError = (path: string): UserError =>
  new UserError(`${path} is one of your inputs, and would be replaced. Choose another name.`);

/** Throws if writing `path` would replace an input, or a file that the teacher may have made or edited. */
export function checkReplaceable(path: string, policy: OutputPolicy): void {
  const realPath = getRealPath(path);
  if (WORKSPACE_FILE.test(realPath)) throw new UserError(`${path} is a workspace's own file. Choose another name.`);
  if (!existsSync(path) || isStream(path)) return;
  const inputPaths = getRealInputPaths(policy);
  if (inputPaths.includes(realPath)) throw createInputError(path);
  if (!isFile(path)) throw toSaveError(path, { code: 'EISDIR' });
  const data = readFileSync(path);
  if (data.length === 0 || isRecordedOutput(data)) return;
  if (inputPaths.some((directory) => realPath.startsWith(join(directory, sep)))) {
    throw new UserError(
      `${path} is one of your inputs or holds your changes, and would be replaced. Move it, or choose another name.`,
    );
  }
  if (!policy.overwrite) {
    throw new UserError(
      `${path} may hold your own work: no command wrote it as it is now. Move it, choose another name, or add --overwrite.`,
    );
  }
}

function checkWritable(directory: string, outputPath: string): void {
  try {
    // The trailing separator makes this fail for a file.
    accessSync(join(directory, sep), constants.W_OK);
  } catch (error) {
    throw toSaveError(outputPath, error);
  }
}

function findExistingAncestor(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : findExistingAncestor(dirname(path));
}

/** Fails before a long run starts. `directory` is an output directory, which is created if it is missing. */
export function checkOutputPaths(filePaths: string[], directory: string | undefined, policy: OutputPolicy): void {
  const realDirectory = directory && getRealPath(directory);
  // Lower case, because the file systems of Windows and macOS ignore it.
  const claimedPaths = new Set<string>();
  if (realDirectory) {
    if (getRealInputPaths(policy).includes(realDirectory)) throw createInputError(directory);
    checkWritable(findExistingAncestor(realDirectory), directory);
    claimedPaths.add(realDirectory.toLowerCase());
  }
  for (const path of filePaths.filter((filePath) => !isStream(filePath))) {
    const realPath = getRealPath(path);
    if (claimedPaths.has(realPath.toLowerCase())) throw createDuplicateOutputError(path);
    claimedPaths.add(realPath.toLowerCase());
    checkReplaceable(path, policy);
    const isInOutputTree = realDirectory && join(realDirectory, sep).startsWith(join(dirname(realPath), sep));
    if (!isInOutputTree || existsSync(dirname(realPath))) checkWritable(dirname(realPath), path);
  }
}

export function createDuplicateOutputError(path: string): UserError {
  return new UserError(`Two results would both be saved as ${path}. Give each its own name.`);
}
