import { expect, onTestFinished, test } from 'vitest';
import { UserError } from '../../../main/errors.ts';
import { spawnNodeWorker, createWorkers } from '../../../main/workers/workers.ts';
import { createTempFile } from '../../fixtures/temp-files.ts';

function createTestPool() {
  const processes = [];
  const workers = createWorkers((...handlers) => processes[processes.push(spawnNodeWorker(...handlers)) - 1], 1);
  onTestFinished(workers.close);
  return { workers, processes, path: createTempFile('prompt.txt', 'Write about rain.') };
}

test('a killed process rejects its running task, and the next task gets a new process', async () => {
  const { workers, processes, path } = createTestPool();
  const [killedTask, queuedTask] = [workers.run('warmUp', undefined), workers.run('readText', path)];
  processes[0].kill();
  await expect(killedTask).rejects.toThrow(/stopped unexpectedly/);
  expect(await queuedTask).toBe('Write about rain.');
});

test('aborting rejects a running task, and a UserError keeps its class across processes', async () => {
  const { workers, path } = createTestPool();
  const controller = new AbortController();
  const cancelled = workers.run('warmUp', undefined, { signal: controller.signal });
  controller.abort();
  await expect(cancelled).rejects.toMatchObject({ name: 'AbortError' });
  await expect(workers.run('readText', `${path}.missing`)).rejects.toBeInstanceOf(UserError);
});
