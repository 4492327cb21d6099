import { expect, test } from 'vitest';
import { openWorkspace } from '../../../fixtures/released.ts';
import { createCriterion, openApp } from '../../../fixtures/workspace.ts';

async function openEditor() {
  const app = await openApp();
  const getRubric = async () => (await app.getClassView()).assignment.rubric;
  const original = await getRubric();
  async function saveDraft(edit) {
    const draft = structuredClone(original);
    edit(draft);
    await app.call('saveRubricDraft', { id: app.id, draft });
    return draft;
  }
  return { ...app, original, getRubric, saveDraft };
}

test.each([
  ['an empty name', (draft) => (draft.criteria[0].name = '')],
  ['empty points', (draft) => (draft.criteria[0].levels[0].points = null)],
  ['another scale', (draft) => draft.criteria[0].levels.pop()],
  ['a weight', (draft) => (draft.criteria[0].weight = 2)],
  ['a new criterion', (draft) => draft.criteria.push(createCriterion('Voice'))],
  ['a removed criterion', (draft) => draft.criteria.pop()],
])('a draft with %s is stored, and takes no effect by itself', async (_description, edit) => {
  const { call, id, original, getRubric, saveDraft } = await openEditor();
  const draft = await saveDraft(edit);
  expect(await call('applyWordingDraft', { id })).toBe(false);
  expect(await getRubric()).toEqual(original);
  await call('discardRubricDraft', { id });
  expect(await call('getRubricDraft', { id })).toBeNull();
  await call('undoStep');
  expect(await call('getRubricDraft', { id })).toEqual(draft);
});

test('a change of wording takes effect, and one undo reverts it together with its draft', async () => {
  const { call, id, original, getRubric, saveDraft } = await openEditor();
  await saveDraft((draft) => (draft.criteria[0].levels[0].description = 'No claim'));
  expect(await call('applyWordingDraft', { id })).toBe(true);
  expect((await getRubric()).criteria[0].levels[0].description).toBe('No claim');
  expect(await call('getRubricDraft', { id })).toBeNull();
  await call('undoStep');
  expect([await getRubric(), await call('getRubricDraft', { id })]).toEqual([original, null]);
});

test('erasing a student clears the learned weights in a draft, and keeps the rest of it', async () => {
  const app = await openWorkspace();
  const learned = { marks: 12, level: 0.5, inputs: {} };
  const draft = { name: 'Reused', criteria: [createCriterion('Ideas', [1, 2], { learned })] };
  await app.call('saveRubricDraft', { id: 2, draft });
  expect(await app.call('getRubricDraft', { id: 2 })).toEqual(draft);
  await app.call('eraseStudent', (await app.call('findStudents', { query: 'Zofia' }))[0]);
  expect(await app.call('getRubricDraft', { id: 2 })).toEqual({
    name: 'Reused',
    criteria: [createCriterion('Ideas', [1, 2])],
  });
});
