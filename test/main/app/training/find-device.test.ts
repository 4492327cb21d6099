import { expect, test } from 'vitest';
import { findDevice } from '../../../../main/app/training/find-device.ts';

/** A device without an entry in `speeds` fails to start. */
const createWorkers = (speeds) => ({
  async runInNewProcess(_name, { kind }) {
    if (!speeds[kind]) throw new Error('The process crashed.');
    return { kind, name: kind, speed: speeds[kind] };
  },
});

test.each([
  [{ native: 20, webgpu: 90, wasm: 10 }, 'webgpu', 'In a short trial that was 4.5 times as fast as native.'],
  [{ native: 20, webgpu: 5, wasm: 10 }, 'native', 'In a short trial that was 2.0 times as fast as wasm.'],
  [{ webgpu: 9.9, wasm: 10 }, 'wasm', 'In a short trial that was slightly faster than webgpu.'],
  [{ wasm: 10 }, 'wasm', undefined],
])('the fastest of %o is selected', async (speeds, expectedKind, expectedSummary) => {
  const { kind, trialSummary } = await findDevice(createWorkers(speeds));
  expect([kind, trialSummary]).toEqual([expectedKind, expectedSummary]);
});

test('a requested device is used though another is faster, and is never replaced if it fails', async () => {
  const workers = createWorkers({ native: 20, wasm: 10 });
  expect((await findDevice(workers, 'wasm')).kind).toBe('wasm');
  await expect(findDevice(workers, 'webgpu')).rejects.toThrow('cannot use the device "webgpu"');
});
