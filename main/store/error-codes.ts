import { StoreError, type StoreErrorKind } from '../errors.ts';

const KINDS_BY_CODE: [RegExp, StoreErrorKind][] = [
  [/^SQLITE_(?:CORRUPT|NOTADB)/, 'damaged'],
  [/^(?:SQLITE_FULL|SQLITE_IOERR_SHMSIZE|ENOSPC|EDQUOT)/, 'full'],
  [/^(?:SQLITE_IOERR|EIO|EFBIG)/, 'disk'],
  [/^(?:SQLITE_(?:READONLY|CANTOPEN|PERM)|EACCES|EPERM|EROFS)/, 'read-only'],
  [/^(?:ENOTDIR|EEXIST)/, 'not-a-directory'],
  [/^(?:SQLITE_BUSY|EBUSY)/, 'locked'],
];

/** Converts a SQLite or file system error that the user can act on to a `StoreError`. Returns any other unchanged. */
export function toStoreError(error: unknown): unknown {
  const code = String((error as { code?: unknown }).code);
  const kind = KINDS_BY_CODE.find(([codes]) => codes.test(code))?.[1];
  return kind ? new StoreError(kind) : error;
}
