import { expect, test } from 'vitest';
import { DETAILS, openApp } from '../../../fixtures/workspace.ts';

test.each([
  [undefined, ['A passage.'], 'source-based'],
  [undefined, [' '], 'argumentative'],
  ['narrative', ['A passage.'], 'narrative'],
])('a rubric with genre %s and sources %j makes a %s assignment', async (genre, sources, expectedGenre) => {
  const { getClassView } = await openApp({ details: { ...DETAILS, genre, sources } });
  expect((await getClassView()).assignment.genre).toBe(expectedGenre);
});
