import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listHandouts } from '../../../../main/app/feedback/handouts.ts';
import { loadAssignment } from '../../../../main/store/assignments.ts';
import { loadCurrentModel } from '../../../../main/store/predictions.ts';
import { openWorkspace } from '../../../fixtures/released.ts';
import { createTempDirectory, createTempFile } from '../../../fixtures/temp-files.ts';
import { buildEssaySheet, DETAILS, ESSAYS, openApp } from '../../../fixtures/workspace.ts';

test('the teacher’s answers, level comments and edits each reach the feedback', async () => {
  const app = await openApp();
  const { call, store, id, saveMarks } = app;
  await app.importEssays(createTempFile('class.csv', buildEssaySheet([ESSAYS[5], ESSAYS[6]])));
  const [essayId] = (await app.listGrades()).map((grade) => grade.id);
  const getFeedback = () => call('getFeedback', { essayId, includeModelScores: false });
  const getMissingTypes = async () => (await call('getMissingParts', { essayId })).types;

  // The rubric has no check for a counterclaim, but the genre calls for one.
  await saveMarks(essayId, 2);
  expect(await getMissingTypes()).toContain('Counterclaim');
  await call('correctCheck', { essayId, key: 'element:Counterclaim', value: 1 });
  await call('correctCheck', { essayId, key: 'element:Concluding Statement', value: 0 });
  expect((await getFeedback()).body).toMatch(/Your next step: I did not find a conclusion/);
  expect((await getFeedback()).body).not.toContain('other side’s view.');
  await call('correctCheck', { essayId, key: 'element:Counterclaim', value: null });
  await saveMarks(essayId, 4);
  expect(await getMissingTypes()).not.toContain('Counterclaim');

  const { rubric } = (await app.getClassView()).assignment;
  const modelId = loadCurrentModel(store, id).id;
  const draft = structuredClone(rubric);
  for (const { name, levels } of draft.criteria)
    for (const level of levels) level.comment = `${name} at ${level.points}.`;
  await call('saveRubricDraft', { id, draft });
  expect(await call('applyWordingDraft', { id })).toBe(true);
  expect([(await app.getClassView()).assignment.rubric, loadCurrentModel(store, id).id]).toEqual([draft, modelId]);
  await call('undoStep');
  expect((await getFeedback()).levelComments).toEqual([]);
  await call('redoStep');

  await call('editFeedback', { essayId, body: 'Mine.' });
  const [marked, unmarked] = listHandouts(store, loadAssignment(store, id), false);
  expect(marked.message).toEqual(['Mine.', 'Ideas: Ideas at 4.']);
  expect(unmarked.message.join()).not.toMatch(/ at \d/);

  const getWarning = () => call('getOutdatedWarning', { id, includeUnapproved: false, labels: { [essayId]: 'Ada' } });
  expect(await getWarning()).toBeNull();
  await saveMarks(essayId, 3);
  expect(await getWarning()).toContain('the feedback for Ada.');
  expect((await getFeedback()).changedScores).toEqual(['Ideas']);
  await call('editFeedback', { essayId, body: 'Mine.' });
  expect(await getWarning()).toBeNull();

  const path = join(createTempDirectory({}), 'rubric.json');
  await call('exportRubric', { id }, path);
  const copyId = await call('createAssignment', { details: DETAILS, rubric: JSON.parse(readFileSync(path, 'utf8')) });
  expect(loadAssignment(store, copyId).rubric.criteria[1].levels[0].comment).toBe('Spelling at 1.');
});

test('feedback that was edited in release 0.1.0 is outdated only by a later change', async () => {
  const { call, saveIdeasMark } = await openWorkspace();
  const getWarning = () => call('getOutdatedWarning', { id: 1, includeUnapproved: false, labels: { 3: 'Ada' } });
  expect(await getWarning()).toBeNull();
  await saveIdeasMark(3, 1);
  expect(await getWarning()).toContain('the feedback for Ada.');
});
