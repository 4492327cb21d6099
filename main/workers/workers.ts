import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { createNodeSpawn } from '../system/node-spawn.ts';
import { createProcessPool, type ProcessPool, type Spawn } from '../system/process-pool.ts';
import type { TASKS } from './tasks.ts';

/** Resolves to the same file from this module and from the bundle in `out/main`: both are two directories deep. */
export const WORKER_ENTRY = join(import.meta.dirname, '..', '..', 'out', 'main', 'worker.js');

/** Without these, V8 lets a worker accumulate about 100 MB more garbage on a large class. */
export const HEAP_FLAGS = ['--max-semi-space-size=8', '--heap-growing-percent=30'];

/** Each process holds its own reader, about 200 MB. */
const MAX_WORKERS = 4;

export type Workers = ProcessPool<typeof TASKS>;

export const spawnNodeWorker: Spawn = createNodeSpawn(WORKER_ENTRY, HEAP_FLAGS);

export function createWorkers(
  spawn: Spawn,
  size = Math.min(MAX_WORKERS, availableParallelism()),
  gpuSpawn = spawn,
): Workers {
  return createProcessPool(spawn, size, gpuSpawn);
}
