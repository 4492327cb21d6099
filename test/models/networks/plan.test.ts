import { expect, test } from 'vitest';
import { selectDefaultNetwork, estimateSeconds } from '../../../models/networks/plan.ts';

const wasm = (speed) => ({ kind: 'wasm', name: '', speed });
const CLASS = { essays: 150, words: 400, hasSource: false };

test('the estimate grows with the essays and the epochs, and falls with the speed', () => {
  const seconds = (change, speed = 100) => estimateSeconds('reader', wasm(speed), { ...CLASS, ...change });
  expect(seconds({ essays: 300 })).toBeCloseTo(2 * seconds({}));
  expect(seconds({ epochs: 16 })).toBeGreaterThan(seconds({}));
  expect(seconds({}, 200)).toBeLessThan(seconds({}));
});

test('the reader is the default for any number of essays, unless the device is too slow for a class', () => {
  expect(selectDefaultNetwork(wasm(10), CLASS)).toBe('reader');
  expect(selectDefaultNetwork(wasm(10), { ...CLASS, essays: 5000 })).toBe('reader');
  expect(selectDefaultNetwork(wasm(1.5), CLASS)).toBe('self-attention-multi');
});
