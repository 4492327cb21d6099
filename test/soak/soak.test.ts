import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ChangeLog } from './checks.ts';

test.skipIf(process.platform === 'win32')('a kill during each activity loses nothing', { timeout: 620_000 }, () => {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [join(import.meta.dirname, 'soak.ts'), '--kills', '7'],
    { encoding: 'utf8', timeout: 600_000, killSignal: 'SIGKILL' },
  );
  expect(status, stderr).toBe(0);
  expect(stdout).toMatch(/7 kills/);
});

test('the soak detects a missing confirmed mark and a partially stored change', async () => {
  const markLog = new ChangeLog();
  await markLog.recordChange(
    () => ['1: 3'],
    async () => undefined,
  );
  void markLog.recordChange(
    (marks) => [...marks, '2: 1', '3: 4'],
    () => new Promise(() => undefined),
  );
  expect(() => markLog.checkStored([])).toThrow();
  expect(() => markLog.checkStored(['1: 3', '2: 1'])).toThrow();
  expect(() => markLog.checkStored(['1: 3', '2: 1', '3: 4'])).not.toThrow();
});
