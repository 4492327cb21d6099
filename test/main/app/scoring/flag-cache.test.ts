import { expect, test, vi } from 'vitest';
import { createTempFile } from '../../../fixtures/temp-files.ts';
import { buildEssaySheet, DETAILS, ESSAYS, openApp } from '../../../fixtures/workspace.ts';

test('flags are computed again only when the class or its texts have changed', async () => {
  const app = await openApp();
  const runTask = vi.spyOn(app.workers, 'run');
  async function analyse() {
    await app.services.scheduler.analyseEssays(app.id);
    const kinds = (await app.listGrades()).flatMap(({ flags }) => flags.map(({ kind }) => kind));
    return { kinds, runCount: runTask.mock.calls.filter(([name]) => name === 'flagEssays').length };
  }
  await app.importEssays(createTempFile('class.csv', buildEssaySheet(ESSAYS.slice(2, 4))));
  expect(await analyse()).toEqual({ kinds: [], runCount: 1 });

  await app.importEssays(createTempFile('late.csv', buildEssaySheet([`${ESSAYS[2]} The end.`], 200)));
  expect(await analyse()).toEqual({ kinds: ['near-copy', 'near-copy'], runCount: 2 });
  await app.call('undoStep');
  expect(await analyse()).toEqual({ kinds: [], runCount: 3 });

  await app.call('editAssignment', { id: app.id, details: { ...DETAILS, sources: [ESSAYS[3]] } });
  expect(await analyse()).toEqual({ kinds: expect.arrayContaining(['copied']), runCount: 4 });
});
