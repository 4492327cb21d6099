import { basename, join } from 'node:path';
import type { Backup } from '../../domain/workspace/backups.ts';
import { describeError, StoreError, UserError, type StoreErrorKind } from '../../errors.ts';
import { getBackupPath } from '../../store/backups.ts';
import { BACKUP_DIRECTORY } from '../../store/directory.ts';
import type { SaveTarget } from '../save-file.ts';
import type { Workspace } from './workspace.ts';

export interface WorkspaceService {
  workspace: Workspace;
}

export interface WorkspaceStatus {
  directory: string;
  backups: Backup[];
  /** May be true together with `error`: a damaged workspace can be partly readable. */
  isOpen: boolean;
  error: { kind: StoreErrorKind | 'other'; message: string } | null;
}

export function getWorkspaceStatus({ workspace }: WorkspaceService): WorkspaceStatus {
  const { directory, error, isOpen } = workspace;
  const kind = error instanceof StoreError ? error.kind : 'other';
  return {
    directory,
    isOpen,
    // A directory that cannot be opened may not be listable either.
    backups: !error || kind === 'damaged' ? workspace.listBackups() : [],
    error: error ? { kind, message: describeError(error) } : null,
  };
}

/** `name` is one of `Workspace.listBackups`. Null starts an empty workspace. */
export function restoreBackup({ workspace }: WorkspaceService, name: string | null): Promise<void> {
  if (name !== null && !workspace.listBackups().some((backup) => backup.name === name))
    throw new UserError('That backup no longer exists.');
  return workspace.restore(name && getBackupPath(workspace.directory, name));
}

export function getBackupDirectory({ workspace }: WorkspaceService): string {
  return join(workspace.directory, BACKUP_DIRECTORY);
}

/** Returns the base name of the saved copy, or null if the user cancels. */
export async function saveWorkspace({ workspace }: WorkspaceService, target: SaveTarget): Promise<string | null> {
  const path = await target(`Second Reader ${new Date().toLocaleDateString('sv')}.sqlite`);
  if (!path) return null;
  await workspace.saveCopy(path);
  return basename(path);
}

/** Replaces the workspace with the saved copy at `path`, and returns the copy's base name. */
export async function openSavedWorkspace({ workspace }: WorkspaceService, path: string): Promise<string> {
  await workspace.restore(path);
  return basename(path);
}
