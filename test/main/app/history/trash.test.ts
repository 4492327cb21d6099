import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { eraseExpiredTrash } from '../../../../main/app/history/trash.ts';
import { History } from '../../../../main/app/history/history.ts';
import { STORE_FILE } from '../../../../main/store/directory.ts';
import { withDatabase } from '../../../../main/store/store.ts';
import { createReleasedWorkspace, openWorkspace } from '../../../fixtures/released.ts';
import { createTempFile } from '../../../fixtures/temp-files.ts';
import { buildEssaySheet, DETAILS, ESSAYS, openApp, RUBRIC } from '../../../fixtures/workspace.ts';

function advanceClock(days) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + days * 24 * 3600 * 1000 });
  onTestFinished(() => void vi.useRealTimers());
}

const countRows = (store, table) => store.all(`SELECT 1 FROM ${table}`).length;

test('a deleted class takes its archived assignments to the trash, and returns whole after a restart 29 days later', async () => {
  const first = await openWorkspace();
  const className = (await first.call('getClassView', { id: 1 })).assignment.classes[0];
  const id = await first.call('createAssignment', { details: { ...DETAILS, classes: [className] }, rubric: RUBRIC });
  await first.call('archiveAssignment', { id, archived: true });
  const assignments = await first.call('listAssignments');
  const score = await first.getIdeasScore(1);
  expect(await first.call('removeClass', { name: className })).toBe(2);
  expect(await first.call('listAssignments')).toMatchObject([{ id: 2 }]);
  first.close();

  advanceClock(29);
  const app = await openWorkspace(first.directory);
  const items = await app.call('listTrash');
  expect(items).toMatchObject([{ kind: 'class', name: className, remainingDays: 1 }]);
  await app.call('restoreFromTrash', items[0]);
  expect(await app.call('listAssignments')).toEqual(assignments);
  expect(await app.getIdeasScore(1)).toBe(score);
  await expect(app.call('restoreFromTrash', items[0])).rejects.toThrow('That class is no longer in the trash.');
});

test('items are erased after 30 days, at launch or while the app is open, and newer ones stay', async () => {
  const first = await openWorkspace();
  await first.call('removeAssignment', { id: 2 });
  advanceClock(20);
  await first.call('removeAssignment', { id: 1 });
  first.close();

  advanceClock(11);
  const app = await openWorkspace(first.directory);
  const { store } = app.workspace;
  await expect.poll(() => store.all('SELECT id FROM assignments')).toEqual([{ id: 1 }]);
  expect(await app.call('listTrash')).toMatchObject([{ kind: 'assignment', id: 1, remainingDays: 19 }]);
  advanceClock(20);
  await eraseExpiredTrash({ store, history: new History(store) });
  for (const table of ['versions', 'marks', 'readings', 'predictions', 'students', 'classes'])
    expect(countRows(store, table), table).toBe(0);
});

test('what release 0.1.0 had deleted and not yet erased goes to the trash', async () => {
  const directory = createReleasedWorkspace();
  withDatabase(join(directory, STORE_FILE), 'write', (database) =>
    database.exec(`UPDATE assignments SET removed = 1 WHERE id = 2;
      UPDATE submissions SET removed_from = assignment_id, assignment_id = NULL WHERE id = 8`),
  );
  const app = await openWorkspace(directory);
  expect((await app.call('listTrash')).map(({ kind, id, remainingDays }) => [kind, id, remainingDays]).sort()).toEqual([
    ['assignment', 2, 30],
    ['essay', 8, 30],
  ]);
});

test('restoring never gives a student two essays or mixes two classes, and deleting for good is final', async () => {
  const app = await openApp();
  const { call, store } = app;
  const importEssay = (assignment, text, studentId) =>
    assignment.importEssays(createTempFile('class.csv', buildEssaySheet([text], studentId)));
  await importEssay(app, ESSAYS[0], 100);
  await app.saveMarks(1, 3, 2);
  await call('removeEssay', { essayId: 1 });
  await importEssay(app, ESSAYS[1], 100);
  const [markedEssay] = await call('listTrash');
  await expect(call('restoreFromTrash', markedEssay)).rejects.toThrow('now has another essay in “Cooking”');
  await call('removeEssay', { essayId: 2 });
  await call('restoreFromTrash', markedEssay);
  expect(await app.listGrades()).toMatchObject([{ id: 1, total: 5 }]);

  await call('eraseFromTrash', await call('listTrash'));
  expect(store.all('SELECT id FROM versions')).toEqual([{ id: 1 }]);
  expect(await call('undoStep')).toBeNull();

  await call('removeClass', { name: 'Year 9' });
  const nextYear = app.bindAssignment(await call('createAssignment', { details: DETAILS, rubric: RUBRIC }));
  const preview = await nextYear.previewImport(createTempFile('next.csv', buildEssaySheet([ESSAYS[2]], 200)));
  expect(preview.missingStudents).toEqual([]);
  await call('restoreFromTrash', (await call('listTrash'))[0]);
  expect((await call('listAssignments')).map(({ className }) => className)).toEqual(['Year 9', 'Year 9 (restored)']);
});

test('a class whose only assignment is in the trash does not reserve its name', async () => {
  const { call, id } = await openApp();
  await call('createAssignment', { details: { ...DETAILS, classes: ['Year 8'] }, rubric: RUBRIC });
  await expect(call('renameClass', { from: 'Year 8', to: 'Year 9' })).rejects.toThrow('already a class');
  // Stops the clock, so that the removal and the renaming share a timestamp.
  advanceClock(0);
  await call('removeAssignment', { id });
  await call('renameClass', { from: 'Year 8', to: 'Year 9' });
  await call('restoreFromTrash', { kind: 'assignment', id });
  expect((await call('listAssignments')).map(({ className }) => className)).toEqual(['Year 9', 'Year 9 (restored)']);
});
