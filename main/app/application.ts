// The application behind the window. It does not import Electron.
import { getExpiryCutoff } from '../domain/history/trash.ts';
import type { FoundStudent } from '../domain/students/erasure.ts';
import { describeError, isAbortError, isStoreError } from '../errors.ts';
import { eraseExpired } from '../store/removal.ts';
import type { Workers } from '../workers/workers.ts';
import type { ErasureServices } from './assignments/students.ts';
import type { Dialogs } from './dialogs.ts';
import { History, type HistoryService } from './history/history.ts';
import { eraseExpiredTrash } from './history/trash.ts';
import type { PendingImport } from './import/import-essays.ts';
import { throttleProgress } from './scoring/progress-throttle.ts';
import { ScoringScheduler, type ScoringEvent } from './scoring/scheduler.ts';
import type { TrainingServices } from './training/forecast.ts';
import { Trainer } from './training/trainer.ts';
import type { Workspace } from './workspace/workspace.ts';

/** A notification that belongs to no assignment. On 'workspace-error' the window shows the recovery screen. */
export type Alert = { type: 'workspace-error' } | { type: 'failed' | 'note'; message: string };

export interface AppDependencies {
  workers: Workers;
  dialogs: Dialogs;
  onEvent(event: ScoringEvent): void;
  onAlert(alert: Alert): void;
  /** The delay from opening the workspace to the first daily backup. Defaults to `FIRST_BACKUP_DELAY_MS`. */
  firstBackupDelayMs?: number;
}

/** Selections that persist between IPC calls until the user confirms them. */
export interface SessionState {
  pendingImport?: PendingImport;
  gradebookPath?: string;
  /** The results of the last student search, by token. */
  foundStudents?: Map<string, FoundStudent>;
}

/** Every service of the window. Each use case takes a subset. */
export interface AppServices extends TrainingServices, ErasureServices, HistoryService {
  dialogs: Dialogs;
  session: SessionState;
  /** Tries again to open a workspace that failed to open. Returns whether it is open. */
  reopenWorkspace(): Promise<boolean>;
}

/** Keeps the first backup from competing with the window's start-up. */
const FIRST_BACKUP_DELAY_MS = 5000;
const BACKUP_CHECK_INTERVAL_MS = 15 * 60 * 1000;
const TRASH_FAILURE_SUMMARY = 'Old items in the trash could not be erased.';

export class Application {
  readonly workspace: Workspace;
  readonly #dependencies: AppDependencies;
  #services: AppServices | undefined;
  #backupTimer: NodeJS.Timeout | undefined;

  constructor(workspace: Workspace, dependencies: AppDependencies) {
    this.workspace = workspace;
    this.#dependencies = dependencies;
  }

  /** Opens the workspace and starts its maintenance. May be called again after a failure. */
  async open(): Promise<void> {
    await this.workspace.open();
    if (!this.workspace.error)
      this.#reportFailure(TRASH_FAILURE_SUMMARY, eraseExpired(this.workspace.store, getExpiryCutoff(new Date())));
    this.#scheduleBackup(this.#dependencies.firstBackupDelayMs ?? FIRST_BACKUP_DELAY_MS);
  }

  /** Waits for any opening, restore or erasure. Each of those creates a new store, and with it new services. */
  async getServices(): Promise<AppServices> {
    await this.workspace.ready;
    const { workspace } = this;
    const { store } = workspace;
    if (this.#services?.store !== store) {
      const { workers, dialogs, onEvent, onAlert } = this.#dependencies;
      if (!workspace.isOpen) onAlert({ type: 'workspace-error' });
      const scheduler = new ScoringScheduler(store, workers, throttleProgress(onEvent));
      this.#services?.trainer.cancel();
      this.#services = {
        workspace,
        store,
        workers,
        scheduler,
        trainer: new Trainer(store, workers, scheduler),
        history: new History(store),
        dialogs,
        session: {},
        getScheduler: async () => (await this.getServices()).scheduler,
        reopenWorkspace: async () => {
          if (!workspace.isOpen) await this.open();
          return workspace.isOpen;
        },
      };
    }
    return this.#services;
  }

  close(): void {
    clearTimeout(this.#backupTimer);
    this.#dependencies.workers.close();
    this.workspace.close();
  }

  #scheduleBackup(delayMs: number): void {
    clearTimeout(this.#backupTimer);
    this.#backupTimer = setTimeout(() => {
      if (!this.workspace.error) {
        this.#reportFailure('Today’s backup could not be made.', this.workspace.backUpDaily());
        this.#reportFailure(TRASH_FAILURE_SUMMARY, this.getServices().then(eraseExpiredTrash));
      }
      this.#scheduleBackup(BACKUP_CHECK_INTERVAL_MS);
    }, delayMs).unref();
  }

  #reportFailure(summary: string, operation: Promise<void>): void {
    operation.catch((error: Error) => {
      if (isStoreError(error, 'damaged')) this.#dependencies.onAlert({ type: 'workspace-error' });
      else if (!isAbortError(error))
        this.#dependencies.onAlert({ type: 'failed', message: `${summary} ${describeError(error)}` });
    });
  }
}
