import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { redactName } from '../../renderer/class/anonymity.ts';
import { getVisibleRowRange } from '../../renderer/class/visible-rows.ts';

test('at any scroll offset in 2,000 rows, the range covers the viewport and has at most 80 rows', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: -2000 * 38, max: 600 }), (top) => {
      const { startIndex, endIndex } = getVisibleRowRange(2000, 38, top, 1080);
      expect(startIndex).toBeLessThanOrEqual(Math.max(0, Math.floor(-top / 38)));
      expect(endIndex).toBeGreaterThanOrEqual(Math.min(2000, Math.ceil((1080 - top) / 38)));
      expect(endIndex - startIndex).toBeLessThanOrEqual(80);
    }),
  );
});

test('redacting a name preserves all offsets', () => {
  expect(redactName('I will go. Yours, Will GARCÍA', 'Will García')).toBe('I will go. Yours, •••• ••••••');
});
