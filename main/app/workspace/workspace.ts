import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import PQueue from 'p-queue';
import type { FoundStudent, StudentIdentifiers } from '../../domain/students/erasure.ts';
import type { Backup, BackupReason } from '../../domain/workspace/backups.ts';
import { isStoreError, StoreError, UserError } from '../../errors.ts';
import { hasAssignments } from '../../store/assignments.ts';
import {
  createBackupPath,
  getBackupPath,
  isBackedUpToday,
  loadBackups,
  pruneBackups,
  removeDatabase,
  removeSidecarFiles,
  removeTemporaryFiles,
} from '../../store/backups.ts';
import { disableWriteAheadLog, readFileSchemaVersion } from '../../store/database-file.ts';
import { BACKUP_DIRECTORY, prepareDirectory, STORE_FILE } from '../../store/directory.ts';
import type { ErasureResult } from '../../store/erasure/erase-student.ts';
import { dropUnfinishedErasure, loadErasedStudents, recordErasure } from '../../store/erasure/erasure-log.ts';
import { toStoreError } from '../../store/error-codes.ts';
import { lockWorkspace, type LockHolder, type ReleaseLock } from '../../store/lock.ts';
import { MIGRATIONS } from '../../store/schema.ts';
import { createFailingStore, openStore, type Store } from '../../store/store.ts';
import { replaceFile, toSaveError } from '../../system/atomic-write.ts';
import { PRIVATE_FILE_MODE } from '../../system/permissions.ts';
import { renameFileSync } from '../../system/retrying-fs.ts';
import type { Spawn } from '../../system/process-pool.ts';
import { createWorkers, type Workers } from '../../workers/workers.ts';

export interface WorkspaceErasure extends ErasureResult {
  deletedBackupCount: number;
}

const CLOSED_ERROR = new DOMException('The workspace has been closed.', 'AbortError');

/**
 * A workspace directory: its lock, its database and its backups. Jobs that read a whole database run serially in a
 * worker process. The worker writes copies to temporary files, and this process, which holds the lock, renames them.
 */
export class Workspace {
  readonly directory: string;
  /** Replaced on every open, so an operation that began before a restore or an erasure cannot write after it. */
  store: Store = createFailingStore(CLOSED_ERROR);
  /** The error from opening the store, or else the corruption that the last check detected. */
  error: unknown;
  /** Remains true if corruption is detected after opening. */
  isOpen = false;
  /** Settles once the store has opened or failed to. */
  ready: Promise<unknown> = Promise.resolve();
  readonly #databasePath: string;
  readonly #spawn: Spawn;
  readonly #lockHolder: LockHolder;
  readonly #jobQueue = new PQueue({ concurrency: 1 });
  #releaseLock: ReleaseLock | undefined;
  #workers: Workers | undefined;
  #isClosed = false;

  constructor(directory: string, spawn: Spawn, lockHolder: LockHolder) {
    this.directory = directory;
    this.#databasePath = join(directory, STORE_FILE);
    this.#spawn = spawn;
    this.#lockHolder = lockHolder;
  }

  /** Opens the store, or sets `error`. `onWait` is called if a command has to wait for another. */
  open(onWait: () => void = () => undefined): Promise<void> {
    return this.#reopenAfter(async () => {
      prepareDirectory(this.directory);
      this.#releaseLock ??= await lockWorkspace(this.directory, this.#lockHolder, onWait);
    }).catch((error: unknown) => this.#setError(error));
  }

  close(): void {
    this.#isClosed = true;
    this.#workers?.close();
    this.store.close();
    this.#releaseLock?.();
  }

  listBackups(): Backup[] {
    return loadBackups(this.directory);
  }

  backUp(): Promise<void> {
    return this.#enqueueJob(() => this.#backUp('manual'));
  }

  /** An empty workspace is skipped, so its backups cannot evict those that contain data. */
  backUpDaily(): Promise<void> {
    return this.#enqueueJob(async () => {
      if (!isBackedUpToday(this.directory) && hasAssignments(this.store)) await this.#backUp('daily');
    });
  }

  /** Copies the database to `path` as one file, which `restore` accepts on any computer. */
  saveCopy(path: string): Promise<void> {
    return this.#enqueueJob(async () => {
      try {
        const target = existsSync(path) ? realpathSync(path) : join(realpathSync(dirname(path)), basename(path));
        const realDirectory = realpathSync(this.directory);
        if (
          [join(realDirectory, 'second-reader.'), join(realDirectory, BACKUP_DIRECTORY)].some((prefix) =>
            target.startsWith(prefix),
          )
        )
          throw new UserError('That place belongs to the workspace itself. Choose another folder.');
        await this.#copyDatabase(this.#databasePath, path);
      } catch (error) {
        throw toSaveError(path, error);
      }
    });
  }

  /**
   * Replaces the database with the backup or saved copy at `from`, omitting students who have since been erased. A null
   * `from` creates an empty database. The current one moves to the backup directory, even if it is corrupt.
   */
  restore(from: string | null): Promise<void> {
    return this.#reopenAfter(async (workers) => {
      this.#requireLock();
      const writeContent = async (temporaryPath: string): Promise<void> => {
        try {
          if (from !== null)
            await workers.run('copyDatabase', {
              from,
              to: temporaryPath,
              excludedStudents: loadErasedStudents(this.directory),
            });
          else await workers.run('migrateDatabase', temporaryPath);
        } catch (error) {
          if (isStoreError(error, 'read-only'))
            throw new UserError(
              `${basename(from!)} cannot be read where it is. Copy it to a folder of your own first.`,
            );
          if (!isStoreError(error, 'damaged')) throw error;
          throw new UserError(
            `${basename(from!)} is damaged, or is no Second Reader workspace. Nothing has been changed.`,
          );
        }
        await this.#preserveCurrentDatabase();
      };
      if (from !== null && !statSync(from, { throwIfNoEntry: false })?.isFile())
        throw new UserError(`There is no file "${from}".`);
      await replaceFile(this.#databasePath, writeContent, PRIVATE_FILE_MODE);
    });
  }

  findStudents(query: string): Promise<FoundStudent[]> {
    return this.#enqueueJob((workers) => {
      const readableBackups = this.listBackups().filter(({ reason }) => reason !== 'damaged');
      const files = [this.#databasePath, ...readableBackups.map(({ name }) => getBackupPath(this.directory, name))];
      return workers.run('findStudents', { files, query });
    });
  }

  /**
   * Rewrites every backup without `student`, and the database last: after an interruption the student is still listed,
   * and the erasure can be repeated. Unreadable backups are deleted.
   */
  eraseStudent(student: StudentIdentifiers[]): Promise<WorkspaceErasure> {
    return this.#reopenAfter(async (workers) => {
      this.#requireLock();
      // Fails before any backup is rewritten or deleted if the database itself is corrupt.
      await workers.run('checkDatabase', this.#databasePath);
      await recordErasure(this.directory, student);
      let deletedBackupCount = 0;
      for (const { name, reason } of this.listBackups()) {
        const file = getBackupPath(this.directory, name);
        try {
          if (reason === 'damaged') throw new StoreError('damaged');
          await this.#copyDatabase(file, file, [student]);
          removeSidecarFiles(file);
        } catch (error) {
          if (!isStoreError(error, 'damaged', 'newer')) throw error;
          removeDatabase(file);
          deletedBackupCount++;
        }
      }
      disableWriteAheadLog(this.#databasePath);
      const [erasure] = await this.#copyDatabase(this.#databasePath, this.#databasePath, [student]);
      return { ...erasure, deletedBackupCount };
    });
  }

  #requireLock(): void {
    if (!this.#releaseLock) throw this.error;
  }

  #setError(reason: unknown): void {
    this.store.close();
    this.error = reason;
    this.isOpen = false;
    this.store = createFailingStore(reason);
  }

  #enqueueJob<Result>(job: (workers: Workers) => Promise<Result>): Promise<Result> {
    return this.#jobQueue.add(async () => {
      if (this.#isClosed) throw CLOSED_ERROR;
      // A separate pool, so the job does not block essay analysis. Its process starts on the first task.
      const workers = (this.#workers = createWorkers(this.#spawn, 1));
      try {
        return await job(workers);
      } catch (error) {
        if (isStoreError(error, 'damaged')) this.error = error;
        throw toStoreError(error);
      } finally {
        workers.close();
      }
    });
  }

  #reopenAfter<Result>(job: (workers: Workers) => Promise<Result>): Promise<Result> {
    const result = this.#enqueueJob(async (workers) => {
      this.store.close();
      try {
        return await job(workers);
      } finally {
        if (this.#releaseLock && !this.#isClosed)
          await this.#openStore(workers).catch((error) => this.#setError(toStoreError(error)));
      }
    });
    this.ready = result.catch(() => undefined);
    return result;
  }

  async #openStore(workers: Workers): Promise<void> {
    removeTemporaryFiles(this.directory);
    // SQLite treats a truncated or missing file as a new database, and would delete its write-ahead log.
    const isEmpty = statSync(this.#databasePath).size === 0;
    if (isEmpty && (this.listBackups().length > 0 || existsSync(`${this.#databasePath}-wal`)))
      throw new StoreError('damaged');
    const version = readFileSchemaVersion(this.#databasePath);
    if (version > 0 && version < MIGRATIONS.length) {
      await this.#backUp('before-update');
      await workers.run('migrateDatabase', this.#databasePath);
    }
    this.store = openStore(this.directory);
    await dropUnfinishedErasure(this.directory, this.store);
    this.error = undefined;
    this.isOpen = true;
  }

  async #copyDatabase(
    from: string,
    path: string,
    excludedStudents: StudentIdentifiers[][] = [],
  ): Promise<ErasureResult[]> {
    let erasures: ErasureResult[] = [];
    const writeContent = async (to: string): Promise<void> =>
      void (erasures = await this.#workers!.run('copyDatabase', { from, to, excludedStudents }));
    await replaceFile(path, writeContent, PRIVATE_FILE_MODE);
    return erasures;
  }

  /** The copy fails for a corrupt database, before any backup is pruned. */
  async #backUp(reason: BackupReason): Promise<void> {
    this.#requireLock();
    const path = createBackupPath(this.directory, reason);
    await this.#copyDatabase(this.#databasePath, path);
    pruneBackups(this.directory, path);
  }

  async #preserveCurrentDatabase(): Promise<void> {
    try {
      if (statSync(this.#databasePath).size === 0) throw new StoreError('damaged');
      await this.#backUp('before-restore');
      disableWriteAheadLog(this.#databasePath);
    } catch (error) {
      if (!isStoreError(error, 'damaged')) throw error;
      const preservedPath = createBackupPath(this.directory, 'damaged');
      renameFileSync(this.#databasePath, preservedPath);
      if (existsSync(`${this.#databasePath}-wal`)) renameFileSync(`${this.#databasePath}-wal`, `${preservedPath}-wal`);
      removeSidecarFiles(this.#databasePath);
    }
  }
}
