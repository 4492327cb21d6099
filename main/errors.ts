/** An invalid input or request. The message is written for a teacher, and is shown unchanged. */
export class UserError extends Error {
  override name = 'UserError';
}

const STORE_ERROR_MESSAGES = {
  damaged: 'The file that holds your classes is damaged.',
  newer: 'This workspace was saved by a newer Second Reader. Update the app to open it; nothing has been changed.',
  full: 'The disk is full, so that was not saved. Your earlier work is safe. Free some space and try again.',
  disk: 'The disk failed, so that was not saved. It may be full or disconnected. Your earlier work is safe.',
  'read-only': 'The workspace is read-only, or you may not write to it. Your earlier work is safe.',
  'not-a-directory': 'A workspace is a folder, and that path leads to a file.',
  locked: 'Another program is using the workspace’s file. Close that program and try again.',
  window: 'This workspace is open in the Second Reader window. Quit the app and try again; nothing has been changed.',
  command: 'A Second Reader command is using this workspace. Try again when it has finished.',
};

export type StoreErrorKind = keyof typeof STORE_ERROR_MESSAGES;

/** Why the workspace cannot be opened or written. */
export class StoreError extends UserError {
  readonly kind: StoreErrorKind;

  constructor(kind: StoreErrorKind) {
    super(STORE_ERROR_MESSAGES[kind]);
    this.kind = kind;
  }
}

export function isStoreError(error: unknown, ...kinds: StoreErrorKind[]): boolean {
  return error instanceof StoreError && kinds.includes(error.kind);
}

export function isAbortError(error: unknown): boolean {
  return error instanceof Error && error.name === 'AbortError';
}

const SYSTEM_ERROR_REASONS: Record<string, string> = {
  ENOENT: 'it or its folder does not exist',
  ENOTDIR: 'part of its path is a file, not a folder',
  EEXIST: 'a file has that name already',
  EISDIR: 'it is a folder',
  ELOOP: 'its path is a link that leads back to itself',
  ENAMETOOLONG: 'its name is too long',
  EINVAL: 'that disk does not allow its name',
  ENOSPC: 'the disk is full',
  EDQUOT: 'your share of the disk is full',
  EFBIG: 'it is too large for that disk',
  EBUSY: 'it is open in another program',
  EPERM: 'it is open in another program, or you do not have permission',
  EACCES: 'you do not have permission',
  EROFS: 'the disk is read-only',
  EMFILE: 'too many files are open',
  ENOMEM: 'the computer is out of memory',
};

/** A clause that explains the operating system's error `code`. */
export function describeErrorCode(code: string): string {
  return SYSTEM_ERROR_REASONS[code] ?? 'the disk failed, or is no longer connected';
}

/** Converts an operating system error to a `UserError` that names its path. Returns any other unchanged. */
export function translateSystemError(error: unknown): unknown {
  const { syscall, code, path = 'A file' } = (error ?? {}) as { syscall?: string; code?: string; path?: string };
  return syscall && code ? new UserError(`${path} cannot be used: ${describeErrorCode(code)}.`) : error;
}

/** The message that a teacher sees for `error`. That of a programming error would mean nothing to them. */
export function describeError(error: unknown): string {
  const translated = translateSystemError(error);
  return translated instanceof UserError
    ? translated.message
    : 'Second Reader could not finish that, through a fault of its own. Your earlier work is safe.';
}
