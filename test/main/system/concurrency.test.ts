import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { mapConcurrently } from '../../../main/system/concurrency.ts';

const POOL = { size: 1 };
const ITEMS = [1, 2, 3, 4, 5, 6];

test('results keep the order of the items, with one call more in flight than the pool has processes', async () => {
  let [activeCount, maxActiveCount] = [0, 0];
  const results = await mapConcurrently(POOL, ITEMS, async (item) => {
    maxActiveCount = Math.max(maxActiveCount, ++activeCount);
    for (let tick = item; tick < ITEMS.length; tick++) await setImmediate();
    activeCount--;
    return 10 * item;
  });
  expect(results).toEqual([10, 20, 30, 40, 50, 60]);
  expect(maxActiveCount).toBe(2);
});

test('one error is thrown after the other items have completed', async () => {
  const completed = [];
  const run = mapConcurrently(POOL, ITEMS, async (item) => {
    await setImmediate();
    if (item === 1) throw new Error('Item 1 failed.');
    completed.push(item);
  });
  await expect(run).rejects.toThrow('Item 1 failed.');
  expect(completed).toEqual([2, 3, 4, 5, 6]);
});

test('repeated errors skip the remaining items', async () => {
  const started = [];
  const run = mapConcurrently(POOL, ITEMS, async (item) => {
    started.push(item);
    await setImmediate();
    throw new Error(`Item ${item} failed.`);
  });
  await expect(run).rejects.toThrow('Item 1 failed.');
  expect(started).toEqual([1, 2, 3]);
});
