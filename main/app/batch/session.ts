// The services of one command, which runs to completion without a window.
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { describeError, isStoreError, StoreError, UserError } from '../../errors.ts';
import { hasAssignments } from '../../store/assignments.ts';
import { containsWorkspace } from '../../store/directory.ts';
import { removeLockFiles, removeWorkspaceDatabase } from '../../store/new-workspace.ts';
import { openStore, type Store } from '../../store/store.ts';
import { removeEmptyDirectories } from '../../system/file-transaction.ts';
import { createWorkers, spawnNodeWorker, type Workers } from '../../workers/workers.ts';
import type { ErasureServices } from '../assignments/students.ts';
import { ScoringScheduler, type ScoringEvent } from '../scoring/scheduler.ts';
import type { WorkersService } from '../services.ts';
import type { TrainingServices } from '../training/forecast.ts';
import { Trainer } from '../training/trainer.ts';
import { Workspace } from '../workspace/workspace.ts';

export interface BatchListener {
  onEvent(event: ScoringEvent): void;
  /** Called once if another command holds the workspace's lock. */
  onLockWait(): void;
  /** A message for the user that does not stop the command. */
  onWarning(message: string): void;
  /** Writes to the standard output, and rejects if that fails. */
  printResult(text: string): Promise<void>;
}

/** Keeps a mistyped path from becoming an empty workspace. */
export function checkWorkspaceExists(directory: string): void {
  if (!containsWorkspace(directory)) throw new UserError(`There is no workspace in "${directory}".`);
}

/** The outermost of `path` and its ancestors that does not exist. */
function findMissingAncestor(path: string): string | undefined {
  return existsSync(path) || dirname(path) === path ? undefined : (findMissingAncestor(dirname(path)) ?? path);
}

/** Calls `callback` while holding the lock of the workspace in `directory`. If it fails, a new workspace is removed. */
export async function withWorkspace(
  directory: string,
  listener: BatchListener,
  callback: (services: ErasureServices & WorkersService) => Promise<void>,
  { allowDamaged = false } = {},
): Promise<void> {
  const createdDirectory = findMissingAncestor(resolve(directory));
  const isMissing = !containsWorkspace(directory);
  let isNew = false;
  const workspace = new Workspace(directory, spawnNodeWorker, 'command');
  const workers = createWorkers(spawnNodeWorker);
  try {
    await workspace.open(listener.onLockWait);
    // The command that held the lock may have failed, and removed the workspace that it had created.
    if (!workspace.isOpen && !containsWorkspace(directory)) await workspace.open();
    if (!workspace.isOpen && !(allowDamaged && isStoreError(workspace.error, 'damaged'))) throw workspace.error;
    isNew = isMissing && workspace.isOpen && !hasAssignments(workspace.store);
    await callback({
      workspace,
      workers,
      getScheduler: async () => new ScoringScheduler(workspace.store, workers, listener.onEvent),
    });
  } catch (error) {
    if (isNew) {
      workspace.store.close();
      removeWorkspaceDatabase(directory);
      workspace.close();
      removeLockFiles(directory);
      if (createdDirectory) removeEmptyDirectories(directory, createdDirectory);
    }
    if (error instanceof StoreError) error.message += ` (Workspace: ${directory})`;
    throw error;
  } finally {
    workers.close();
    workspace.close();
  }
}

/**
 * Calls `callback` on the workspace in `directory` after its daily backup, or without `directory` on an in-memory
 * store.
 */
export async function withServices(
  directory: string | undefined,
  listener: BatchListener,
  callback: (services: TrainingServices) => Promise<void>,
): Promise<void> {
  function runWithStore(store: Store, workers: Workers): Promise<void> {
    const scheduler = new ScoringScheduler(store, workers, listener.onEvent);
    return callback({ store, workers, scheduler, trainer: new Trainer(store, workers, scheduler) });
  }

  if (directory) {
    return withWorkspace(directory, listener, async ({ workspace, workers }) => {
      await workspace.backUpDaily().catch((error: unknown) => {
        if (isStoreError(error, 'damaged')) throw error;
        listener.onWarning(`Today’s backup could not be made. ${describeError(error)}`);
      });
      await runWithStore(workspace.store, workers);
    });
  }
  const [store, workers] = [openStore(), createWorkers(spawnNodeWorker)];
  try {
    await runWithStore(store, workers);
  } finally {
    workers.close();
    store.close();
  }
}
