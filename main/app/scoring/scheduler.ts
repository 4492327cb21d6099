import PQueue from 'p-queue';
import { getAnalysisVersion } from '../../../models/scorer/version.ts';
import { WHOLE_TEXT, type Question } from '../../domain/assignments/questions.ts';
import type { Extraction } from '../../domain/submissions/extraction.ts';
import { hashContent } from '../../domain/submissions/versions.ts';
import { describeError, isAbortError, UserError } from '../../errors.ts';
import { loadAssignment } from '../../store/assignments.ts';
import { loadEssayText } from '../../store/essays.ts';
import { loadDrafts } from '../../store/finals.ts';
import { hasOutdatedReadings, saveReadings } from '../../store/readings.ts';
import type { Store } from '../../store/store.ts';
import { loadStoredVersions } from '../../store/versions.ts';
import { mapConcurrently } from '../../system/concurrency.ts';
import type { OnProgress } from '../../system/task-protocol.ts';
import type { ExtractionRequest } from '../../workers/tasks.ts';
import type { Workers } from '../../workers/workers.ts';
import type { StoreService, WorkersService } from '../services.ts';
import { updateFlags } from './flags.ts';
import { listPendingOutputs } from './pending-outputs.ts';
import { AnalysisPrefetch } from './prefetch.ts';
import { analyseVersion, listMissingReadings } from './readings.ts';
import { refitModel } from './refit.ts';

export interface JobProgress {
  stage: 'opening' | 'reading' | 'checking';
  done: number;
  total: number;
}

export type ScoringEvent = { assignmentId: number } & (
  { type: 'progress'; progress: JobProgress | null } | { type: 'changed' } | { type: 'failed'; message: string }
);

export interface ScoringServices extends StoreService, WorkersService {
  scheduler: ScoringScheduler;
}

interface RunningJob {
  controller: AbortController;
  progress: JobProgress | null;
}

/** Its progress is that of the checks that precede the fit. */
interface RunningRefit extends RunningJob {
  isStale: boolean;
  completion: Promise<void>;
}

/** A refit reports the progress of its checks at this interval, so a quick one shows none. */
const CHECKING_PROGRESS_INTERVAL_MS = 500;
/** During analysis, scores are first refitted after this many essays, and then at intervals. */
const FIRST_REFIT_COUNT = 8;
const REFIT_INTERVAL_MS = 2000;
/** A refit rescores every analysed essay, so the interval grows with their number. */
const REFIT_INTERVAL_MS_PER_ESSAY = 10;

/** Runs at most one job (extraction or analysis) for each assignment, and at most one refit concurrently with it. */
export class ScoringScheduler {
  readonly readerVersion = getAnalysisVersion();
  readonly #store: Store;
  readonly #workers: Workers;
  readonly #emit: (event: ScoringEvent) => void;
  readonly #jobQueues = new Map<number, PQueue>();
  readonly #runningJobs = new Map<number, RunningJob>();
  readonly #refits = new Map<number, RunningRefit>();
  #prefetch: { assignmentId: number; analyses: AnalysisPrefetch } | undefined;

  constructor(store: Store, workers: Workers, emit: (event: ScoringEvent) => void) {
    this.#store = store;
    this.#workers = workers;
    this.#emit = emit;
  }

  getProgress(assignmentId: number): JobProgress | null {
    return this.#runningJobs.get(assignmentId)?.progress ?? this.#refits.get(assignmentId)?.progress ?? null;
  }

  isBusy(assignmentId: number): boolean {
    return this.#runningJobs.has(assignmentId) || this.#refits.has(assignmentId);
  }

  /** Aborts the running job, or else a refit's checks. Stored results remain, and `analyseEssays` resumes from them. */
  cancelJob(assignmentId: number): void {
    (this.#runningJobs.get(assignmentId) ?? this.#refits.get(assignmentId))?.controller.abort();
  }

  /** Starts worker processes. A failure to load the reader is reported when the first essay is analysed. */
  warmUpWorkers(count = this.#workers.size): void {
    for (let index = 0; index < count; index++) this.#workers.run('warmUp', undefined).catch(() => undefined);
  }

  /** Extracts the essays from files and starts to analyse the new ones. Stores nothing. */
  extractSubmissions(assignmentId: number, request: ExtractionRequest): Promise<Extraction> {
    return this.#enqueueJob(assignmentId, async (signal) => {
      this.discardPrefetch();
      const analyses = new AnalysisPrefetch(this.#workers);
      this.#prefetch = { assignmentId, analyses };
      const storedHashes = new Set(loadStoredVersions(this.#store, assignmentId).map(({ contentHash }) => contentHash));
      const isNew = (text: string): boolean => !storedHashes.has(hashContent(text));
      const onProgress: OnProgress = (doneCount, total, texts = []) => {
        if (this.#prefetch?.analyses === analyses) analyses.addTexts((texts as string[]).filter(isNew));
        this.#reportProgress(assignmentId, { stage: 'opening', done: doneCount, total });
      };
      onProgress(0, 0);
      try {
        const task = this.#workers.run('extractSubmissions', request, { signal, onProgress });
        // Short answers need no reader.
        if (!request.expected?.questions.length) this.warmUpWorkers(1);
        const extraction = await task;
        if (extraction.essays.length + extraction.problems.length + extraction.missingStudents.length > 0)
          return extraction;
        throw new UserError('There are no essays in what you chose.');
      } catch (error) {
        if (this.#prefetch?.analyses === analyses) this.discardPrefetch();
        throw error;
      }
    });
  }

  /** Stops analysing the essays of the last extraction, and discards the results. */
  discardPrefetch(): void {
    void this.#prefetch?.analyses.stop();
    this.#prefetch = undefined;
  }

  /** Analyses the essays that have no current reading, then flags and scores all. */
  analyseEssays(assignmentId: number): Promise<void> {
    return this.#enqueueJob(assignmentId, (signal) => this.#runAnalysis(assignmentId, signal));
  }

  /** Updates the scores for the current marks, rubric and trained models. Does not resume a cancelled analysis. */
  refreshScores(assignmentId: number): Promise<void> {
    const [store, readerVersion] = [this.#store, this.readerVersion];
    if (this.#isOutdated(assignmentId)) return this.analyseEssays(assignmentId);
    const assignment = loadAssignment(store, assignmentId);
    const missingQuestions = [...listMissingReadings(store, assignment, readerVersion).values()].flat();
    // A change to a worksheet's rubric can give it a question that has to be read.
    const needsAnalysis =
      missingQuestions.length > 0
        ? missingQuestions.some(({ responses }) => responses[0].isInWorksheet)
        : listPendingOutputs(store, assignment, readerVersion).length > 0;
    return needsAnalysis ? this.analyseEssays(assignmentId) : this.refit(assignmentId);
  }

  /** Reanalyses essays that an earlier reader analysed. Await it before using the features of a whole assignment. */
  async updateReadings(assignmentId: number): Promise<void> {
    if (this.#isOutdated(assignmentId)) await this.analyseEssays(assignmentId);
    if (this.#isOutdated(assignmentId))
      throw new UserError('This update must read the essays again first, and the reading was stopped.');
  }

  /** Calls made during a fit are coalesced into one fit that follows it. */
  refit(assignmentId: number): Promise<void> {
    const running = this.#refits.get(assignmentId);
    if (running) {
      running.isStale = true;
      return running.completion;
    }
    const state: RunningRefit = {
      isStale: true,
      completion: Promise.resolve(),
      controller: new AbortController(),
      progress: null,
    };
    this.#refits.set(assignmentId, state);
    const setProgress = (progress: JobProgress | null): void => {
      if (state.progress === progress) return;
      state.progress = progress;
      this.#emit({ type: 'progress', assignmentId, progress: this.getProgress(assignmentId) });
    };
    const refitUntilCurrent = async (): Promise<void> => {
      let latestProgress: JobProgress | null = null;
      const timer = setInterval(() => setProgress(latestProgress), CHECKING_PROGRESS_INTERVAL_MS);
      try {
        while (state.isStale) {
          state.isStale = false;
          await refitModel({ store: this.#store, workers: this.#workers }, assignmentId, this.readerVersion, {
            signal: state.controller.signal,
            onProgress: (done, total) => (latestProgress = done < total ? { stage: 'checking', done, total } : null),
          });
          this.#emit({ type: 'changed', assignmentId });
        }
      } finally {
        clearInterval(timer);
        setProgress(null);
        this.#refits.delete(assignmentId);
      }
    };
    return (state.completion = refitUntilCurrent());
  }

  /** Each `schedule` method starts work that the caller need not await. A rejection is emitted as a 'failed' event. */
  scheduleAnalysis(assignmentId: number): Promise<void> {
    return this.#reportFailure(assignmentId, this.analyseEssays(assignmentId));
  }

  scheduleRefresh(assignmentId: number): void {
    void this.#reportFailure(assignmentId, this.refreshScores(assignmentId));
  }

  scheduleRefit(assignmentId: number): void {
    void this.#reportFailure(assignmentId, this.refit(assignmentId));
  }

  /** Resolves when the assignment's jobs and its current refit have settled. */
  async waitUntilIdle(assignmentId: number): Promise<void> {
    await Promise.allSettled([this.#jobQueues.get(assignmentId)?.onIdle(), this.#refits.get(assignmentId)?.completion]);
  }

  /** Whether an earlier reader analysed an essay of the assignment, or of a draft that its scores depend on. */
  #isOutdated(assignmentId: number): boolean {
    const ids = [assignmentId, ...loadDrafts(this.#store, assignmentId).map(({ id }) => id)];
    return ids.some((id) => hasOutdatedReadings(this.#store, id, this.readerVersion));
  }

  #reportFailure(assignmentId: number, operation: Promise<void>): Promise<void> {
    operation.catch((error: unknown) => {
      if (!isAbortError(error)) this.#emit({ type: 'failed', assignmentId, message: describeError(error) });
    });
    return operation;
  }

  #enqueueJob<Result>(assignmentId: number, job: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const queue = this.#jobQueues.get(assignmentId) ?? new PQueue({ concurrency: 1 });
    this.#jobQueues.set(assignmentId, queue);
    return queue.add(async () => {
      const controller = new AbortController();
      this.#runningJobs.set(assignmentId, { controller, progress: null });
      try {
        return await job(controller.signal);
      } finally {
        this.#reportProgress(assignmentId, null);
        this.#runningJobs.delete(assignmentId);
      }
    });
  }

  #reportProgress(assignmentId: number, progress: JobProgress | null): void {
    this.#runningJobs.get(assignmentId)!.progress = progress;
    this.#emit({ type: 'progress', assignmentId, progress });
  }

  /** Stores the prefetched analyses of a confirmed import, and removes their ids from `missingReadings`. */
  async #storePrefetched(assignmentId: number, missingReadings: Map<number, Question[]>): Promise<void> {
    if (this.#prefetch?.assignmentId !== assignmentId) return;
    const { analyses } = this.#prefetch;
    this.#prefetch = undefined;
    const analysesByText = await analyses.stop();
    this.#store.transaction(() => {
      for (const [id, questions] of missingReadings) {
        const analysis = analysesByText.get(loadEssayText(this.#store, id).text!);
        if (!analysis || questions.some(({ title }) => title !== WHOLE_TEXT)) continue;
        saveReadings(this.#store, id, this.readerVersion, [[WHOLE_TEXT, analysis]]);
        missingReadings.delete(id);
      }
    });
  }

  /** Aborting `signal` skips queued essays. Running tasks complete, because killing a worker would force a model reload. */
  async #runAnalysis(assignmentId: number, signal: AbortSignal): Promise<void> {
    const [store, workers, readerVersion] = [this.#store, this.#workers, this.readerVersion];
    const draft = loadDrafts(store, assignmentId).at(0);
    if (draft) await this.updateReadings(draft.id);
    const assignment = loadAssignment(store, assignmentId);
    const missingReadings = listMissingReadings(store, assignment, readerVersion);
    const pendingOutputs = listPendingOutputs(store, assignment, readerVersion);
    const listRemainingIds = (): number[] => [
      ...pendingOutputs.reduce((ids, { versionIds }) => ids.union(versionIds), new Set(missingReadings.keys())),
    ];
    const total = listRemainingIds().length;
    if (total > 0) this.#reportProgress(assignmentId, { stage: 'reading', done: 0, total });
    await this.#storePrefetched(assignmentId, missingReadings);

    let doneCount = total - listRemainingIds().length;
    let nextRefitTime = Date.now() + REFIT_INTERVAL_MS;
    const scheduleInterimRefit = (): void => {
      nextRefitTime = Date.now() + REFIT_INTERVAL_MS + REFIT_INTERVAL_MS_PER_ESSAY * doneCount;
      if (doneCount < total) this.scheduleRefit(assignmentId);
    };
    if (doneCount >= FIRST_REFIT_COUNT) scheduleInterimRefit();

    const analysisRun = mapConcurrently(workers, listRemainingIds(), async (id) => {
      if (signal.aborted) return;
      const models = pendingOutputs.filter(({ versionIds }) => versionIds.has(id));
      const work = { versionId: id, questions: missingReadings.get(id), models };
      await analyseVersion({ store, workers }, assignment, readerVersion, work);
      this.#reportProgress(assignmentId, { stage: 'reading', done: ++doneCount, total });
      if (doneCount === FIRST_REFIT_COUNT || Date.now() > nextRefitTime) scheduleInterimRefit();
    });
    // The essays that were analysed are flagged and scored before an error is rethrown.
    await Promise.allSettled([analysisRun]);

    await Promise.all([updateFlags({ store, workers }, assignmentId, readerVersion), this.refit(assignmentId)]);
    this.#emit({ type: 'changed', assignmentId });
    await analysisRun;
  }
}
