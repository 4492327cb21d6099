import { StoreError, UserError } from '../errors.ts';
import type { OnProgress, TaskReply, TaskRequest, TaskTable } from './task-protocol.ts';

export interface WorkerProcess {
  send(request: TaskRequest): void;
  kill(): void;
}

export type Spawn = (onReply: (reply: TaskReply) => void, onExit: () => void) => WorkerProcess;

export interface RunOptions {
  /** Aborting kills the task's process. */
  signal?: AbortSignal;
  onProgress?: OnProgress;
  /** Makes `runInNewProcess` start its process with `gpuSpawn`. */
  useWebGpu?: boolean;
}

export interface ProcessPool<Tasks extends TaskTable> {
  readonly size: number;
  run<Name extends keyof Tasks & string>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
    options?: RunOptions,
  ): Promise<Awaited<ReturnType<Tasks[Name]>>>;
  /** Like `run`, in a process that exits with the task, so it blocks no other task and frees its memory. */
  runInNewProcess: ProcessPool<Tasks>['run'];
  close(): void;
}

interface Job extends RunOptions {
  request: TaskRequest;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

interface Slot {
  process?: WorkerProcess;
  job?: Job;
}

/** Starts up to `size` processes on demand. A crash rejects the running task, and the next task gets a new process. */
export function createProcessPool<Tasks extends TaskTable>(
  spawn: Spawn,
  size: number,
  gpuSpawn = spawn,
): ProcessPool<Tasks> {
  const slots = Array.from({ length: size }, (): Slot => ({}));
  let queue: Job[] = [];
  const dedicatedPools = new Set<ProcessPool<Tasks>>();
  let isClosed = false;

  function stopProcess(slot: Slot, reason: unknown): void {
    const { process, job } = slot;
    slot.process = slot.job = undefined;
    process?.kill();
    job?.reject(reason);
    dispatchJobs();
  }

  function handleReply(slot: Slot, reply: TaskReply): void {
    const { job } = slot;
    if ('progress' in reply) return job?.onProgress?.(...reply.progress);
    slot.job = undefined;
    if ('storeErrorKind' in reply) job?.reject(new StoreError(reply.storeErrorKind));
    else if ('error' in reply) job?.reject(reply.isUserError ? new UserError(reply.error) : new Error(reply.error));
    else job?.resolve(reply.value);
    dispatchJobs();
  }

  function startProcess(slot: Slot): WorkerProcess {
    const process: WorkerProcess = spawn(
      (reply) => slot.process === process && handleReply(slot, reply),
      () =>
        slot.process === process &&
        stopProcess(slot, new UserError('The model stopped unexpectedly. Your marks are safe; please try again.')),
    );
    return process;
  }

  function dispatchJobs(): void {
    for (const slot of slots) {
      if (slot.job || queue.length === 0) continue;
      slot.job = queue.shift()!;
      (slot.process ??= startProcess(slot)).send(slot.job.request);
    }
  }

  function abortJob(job: Job, reason: unknown): void {
    queue = queue.filter((queued) => queued !== job);
    const slot = slots.find((candidate) => candidate.job === job);
    if (slot) stopProcess(slot, reason);
    else job.reject(reason);
  }

  return {
    size,
    async run<Name extends keyof Tasks & string>(
      name: Name,
      input: Parameters<Tasks[Name]>[0],
      options: RunOptions = {},
    ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
      const { signal } = options;
      signal?.throwIfAborted();
      if (isClosed) throw new DOMException('The app is closing.', 'AbortError');
      const { promise, resolve, reject } = Promise.withResolvers<unknown>();
      const job: Job = { ...options, request: { name, input }, resolve, reject };
      const onAbort = (): void => abortJob(job, signal?.reason);
      signal?.addEventListener('abort', onAbort);
      queue.push(job);
      dispatchJobs();
      return (await promise.finally(() => signal?.removeEventListener('abort', onAbort))) as Awaited<
        ReturnType<Tasks[Name]>
      >;
    },
    runInNewProcess(name, input, options) {
      const pool = createProcessPool<Tasks>(options?.useWebGpu ? gpuSpawn : spawn, 1);
      if (isClosed) pool.close();
      dedicatedPools.add(pool);
      return pool.run(name, input, options).finally(() => {
        pool.close();
        dedicatedPools.delete(pool);
      });
    },
    close() {
      isClosed = true;
      for (const pool of dedicatedPools) pool.close();
      const reason = new DOMException('The app is closing.', 'AbortError');
      for (const job of queue.splice(0)) job.reject(reason);
      for (const slot of slots) stopProcess(slot, reason);
    },
  };
}
