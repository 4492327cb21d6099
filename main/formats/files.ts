import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { sanitiseName } from '../domain/text/control-characters.ts';
import { createUnsupportedError, getExtension, identifyFormat, type FileContent } from './documents/identify.ts';
import { createTooLargeError, FileError } from './file-error.ts';
import { formatMegabytes, LIMITS } from './limits.ts';

export interface FoundFile {
  /** Path segments: the enclosing directories and zips, then the file name. */
  path: string[];
  name: string;
  /** Rejects if the file was found but is unreadable, so that its error is reported in file order. */
  read(): Promise<Uint8Array>;
}

/** Metadata and lock files of operating systems and word processors, and the files of a workspace. */
const SYSTEM_FILE =
  /^(?:\.[^.]|~\$|~WRL|second-reader\.(?:sqlite|backups|erased|(?:window-)?lock)|(?:__MACOSX|Thumbs\.db|desktop\.ini|Icon\r|\$RECYCLE\.BIN)$)/i;
/** Documents that macOS stores as directories. */
const BUNDLE = /\.(?:pages|rtfd|key|numbers)$/i;
const { compare } = new Intl.Collator('en', { numeric: true });

function comparePaths(a: string[], b: string[]): number {
  const index = a.findIndex((part, index) => part !== b[index]);
  return index < 0 ? a.length - b.length : compare(a[index], b[index] ?? '') || (a[index] < b[index] ? -1 : 1);
}

function checkSize(name: string, size: number): void {
  const limit = getExtension(name) === 'zip' ? LIMITS.zipBytes : LIMITS.fileBytes;
  if (size > limit) throw createTooLargeError(formatMegabytes(limit));
}

const createNotAFileError = (): FileError =>
  new FileError('unreadable', 'This is a folder or a device. Choose a file.');

export async function openFile(path: string, defaultFormat?: 'csv'): Promise<FileContent> {
  const stats = await stat(path);
  if (!stats.isFile()) throw createNotAFileError();
  checkSize(path, stats.size);
  return identifyFormat(basename(path), await readFile(path), defaultFormat);
}

/** Every file under `paths`, in argument order and then in natural name order. Zips are extracted in memory. */
export async function findFiles(paths: string[], excludedPaths: string[] = []): Promise<FoundFile[]> {
  const foundFiles: FoundFile[] = [];
  const visited = new Set(await Promise.all(excludedPaths.map((path) => realpath(path))));
  let remainingBytes: number = LIMITS.importBytes;

  function addFile(path: string[], read: FoundFile['read']): void {
    const parts = path.map((part) => sanitiseName(part).normalize('NFC'));
    foundFiles.push({ path: parts, name: parts[parts.length - 1], read });
  }

  async function captureError(path: string[], visit: () => Promise<void>): Promise<void> {
    try {
      await visit();
    } catch (error) {
      addFile(path, () => Promise.reject(error));
    }
  }

  function checkImportLimits(byteCount: number, fileCount: number): void {
    if (byteCount > remainingBytes)
      throw createTooLargeError(`${formatMegabytes(LIMITS.importBytes)} unpacked, with the rest of this import`);
    if (foundFiles.length + fileCount > LIMITS.entries)
      throw createTooLargeError(`${LIMITS.entries.toLocaleString('en')} files`);
  }

  async function visitFile(path: string[], size: number, read: FoundFile['read'], depth: number): Promise<void> {
    const name = path[path.length - 1];
    checkSize(name, size);
    checkImportLimits(size, 1);
    remainingBytes -= size;
    if (getExtension(name) !== 'zip') return addFile(path, read);
    if (depth >= LIMITS.zipNesting) throw createTooLargeError(`${LIMITS.zipNesting} levels of zips inside zips`);
    const content = await identifyFormat(name, await read());
    if (content.format !== 'zip') return addFile(path, read);

    const entries = content.entries
      .map((entry) => ({ ...entry, parts: entry.path.split('/').filter((part) => !/^\.{0,2}$/.test(part)) }))
      .filter(({ parts }) => parts.length > 0 && !parts.some((part) => SYSTEM_FILE.test(part)))
      .sort((a, b) => comparePaths(a.parts, b.parts));
    if (entries.length === 0) throw new FileError('empty', 'The zip has no files in it.');
    checkImportLimits(
      entries.reduce((sum, entry) => sum + entry.size, 0),
      entries.length,
    );
    const bundles = new Set<string>();
    for (const { parts, size, read } of entries) {
      const bundle = parts.slice(0, parts.slice(0, -1).findIndex((part) => BUNDLE.test(part)) + 1);
      if (bundle.length === 0) {
        await captureError([...path, ...parts], () => visitFile([...path, ...parts], size, read, depth + 1));
      } else if (!bundles.has(bundle.join('/'))) {
        bundles.add(bundle.join('/'));
        addFile([...path, ...bundle], () => Promise.reject(createUnsupportedError(bundle.join('/'))));
      }
    }
  }

  async function visitPath(location: string): Promise<void> {
    const path = location.split(/[\\/]/);
    await captureError(path, async () => {
      // Symbolic links can form cycles, and `paths` can contain both a file and its directory.
      const realPath = await realpath(location);
      if (visited.has(realPath)) return;
      visited.add(realPath);
      const stats = await stat(realPath);
      if (stats.isFile()) return visitFile(path, stats.size, () => readFile(realPath), 0);
      if (!stats.isDirectory()) throw createNotAFileError();
      if (BUNDLE.test(location)) throw createUnsupportedError(location);
      const names = (await readdir(realPath)).filter((name) => !SYSTEM_FILE.test(name));
      checkImportLimits(0, names.length);
      for (const name of names.sort((a, b) => comparePaths([a], [b]))) {
        if (foundFiles.length > LIMITS.entries) return;
        await visitPath(join(location, name));
      }
    });
  }

  for (const path of paths.map((inputPath) => resolve(inputPath))) {
    const isSystemFile = SYSTEM_FILE.test(basename(path)) && !(await stat(path).catch(() => null))?.isDirectory();
    if (!isSystemFile) await visitPath(path);
  }
  return foundFiles;
}
