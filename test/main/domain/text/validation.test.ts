import { expect, test } from 'vitest';
import { z } from 'zod';
import { parseInput } from '../../../../main/domain/text/validation.ts';
import { describeError } from '../../../../main/errors.ts';
import { readFile } from 'node:fs/promises';

const schema = z.object({
  daysLate: z.number().int().min(0).optional(),
  rate: z.number().positive().max(0.1).optional(),
  title: z.string().min(1).max(3).optional(),
  format: z.enum(['csv', 'xlsx']).optional(),
  count: z.number().max(5, 'Choose five or fewer').optional(),
});

test.each([
  [{ daysLate: -1 }, 'Days late must be at least 0, not -1.'],
  [{ daysLate: 1.5 }, 'Days late must be a whole number, not 1.5.'],
  [{ daysLate: 'two' }, 'Days late must be a number, not "two".'],
  [{ daysLate: null }, 'Days late must be filled in.'],
  [{ rate: 0 }, 'Learning rate must be above 0, not 0.'],
  [{ rate: 2, title: '' }, 'Learning rate must be at most 0.1, not 2. Title cannot be empty.'],
  [{ title: 'Long' }, 'Title must have at most 3 characters, not 4.'],
  [{ format: 'pdf' }, 'Format must be one of csv, xlsx, not "pdf".'],
  [{ count: 6 }, 'Choose five or fewer.'],
])('%j is refused in plain words', (input, expectedMessage) => {
  expect(() => parseInput(schema, input)).toThrow(expect.objectContaining({ message: expectedMessage }));
});

test('neither a system error nor a programming error is shown as it is', async () => {
  const error = await readFile('missing.txt').catch((reason) => reason);
  expect(describeError(error)).toMatch(/missing\.txt cannot be used: it or its folder does not exist\.$/);
  expect(describeError(new TypeError('x is undefined'))).not.toContain('undefined');
});
