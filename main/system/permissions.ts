import { chmodSync, existsSync, statSync, writeFileSync } from 'node:fs';

export const PRIVATE_FILE_MODE = 0o600;

export const PRIVATE_DIRECTORY_MODE = 0o700;

/** Clears the group and other permission bits. On Windows, the profile directory's ACL applies instead. */
export function restrictToOwner(path: string): void {
  const { mode } = statSync(path);
  try {
    if (mode & 0o077) chmodSync(path, mode & PRIVATE_DIRECTORY_MODE);
  } catch (error) {
    // Some file systems, such as FAT on a USB drive, do not support modes.
    if (!['EPERM', 'ENOTSUP'].includes((error as NodeJS.ErrnoException).code!)) throw error;
  }
}

export function createPrivateFile(file: string): void {
  // Closing any descriptor of a file releases this process's SQLite locks on it, so an existing file is not opened.
  if (!existsSync(file)) writeFileSync(file, '', { flag: 'a', mode: PRIVATE_FILE_MODE });
}
