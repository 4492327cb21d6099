import { expect, onTestFinished, test, vi } from 'vitest';
import { describeError as describeMainError } from '../../main/errors.ts';
import { describeError, DisplayableError } from '../../renderer/errors.ts';

test('a fault in the renderer is logged, and worded as one in the main process is', () => {
  const logError = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  onTestFinished(() => logError.mockRestore());
  const fault = new TypeError('x is not a function');
  expect(describeError(fault)).toBe(describeMainError(fault));
  expect(describeError(new DisplayableError('Give a name.'))).toBe('Give a name.');
  expect(logError.mock.calls).toEqual([[fault]]);
});
