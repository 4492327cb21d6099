import { expect, test } from 'vitest';
import { createMarkedEssays } from '../../../fixtures/marked-essays.ts';
import { findFilesContaining, openWorkspace } from '../../../fixtures/released.ts';
import { createTempDirectory, createTempFile } from '../../../fixtures/temp-files.ts';
import { buildCsv, DETAILS, RUBRIC } from '../../../fixtures/workspace.ts';

const NAMES = ['Nora Quillfeather', 'Ana Ruiz', 'Ben Cole', 'Cara Diaz', 'Dev Shah'];
const DRAFT_PHRASE = 'My uncle salts eels in Grimsby.';
const FINAL_PHRASE = 'My aunt pickles walnuts in Ludlow.';
const COMMENT = 'Say what the eels prove.';

test('erasure reaches a draft, its final, a zero, and what the final and a new year learned', async () => {
  const { call, getClassView, directory } = await openWorkspace(createTempDirectory({}));
  async function importEssays(id, phrase) {
    const rows = createMarkedEssays(NAMES.length).map(({ text }, index) => [
      NAMES[index],
      index ? text : `${text} ${phrase}`,
    ]);
    const path = createTempFile('essays.csv', buildCsv([['Student', 'Essay'], ...rows]));
    await call('chooseEssays', { id, from: 'essay-files' }, path);
    await call('confirmImport', {});
    return (await getClassView(id)).grades;
  }
  const draftId = await call('createAssignment', { details: DETAILS, rubric: RUBRIC });
  const drafts = await importEssays(draftId, DRAFT_PHRASE);
  for (const [index, { id: essayId }] of drafts.entries())
    await call('saveMark', { essayId, criterionId: 1, value: (index % 4) + 1, origin: 'teacher' });
  await call('addComment', { essayId: drafts[0].id, start: 0, end: 5, body: COMMENT });
  const finalId = await call('createFinal', { id: draftId });
  const finals = await importEssays(finalId, FINAL_PHRASE);
  const thirdId = await call('createFinal', { id: finalId });
  await call('setMissingOutcome', { id: thirdId, authorIds: [finals[0].authorId], outcome: 'zero' });
  const { classId } = finals[0];
  await call('startNewYear', { label: '2026', classes: [{ classId, name: 'Year 9' }] });
  await call('createBackup');

  const listLearned = async () => {
    const views = await Promise.all((await call('listAssignments')).map(({ id }) => getClassView(id)));
    return views.flatMap(({ assignment }) => {
      const { learned } = assignment.rubric.criteria[0];
      return learned ? JSON.stringify(learned) : [];
    });
  };
  const learnedBefore = await listLearned();
  expect(learnedBefore).toHaveLength(5);
  const identifiers = ['Quillfeather', DRAFT_PHRASE, FINAL_PHRASE, COMMENT];
  for (const text of identifiers) expect(findFilesContaining(directory, [text])).not.toEqual([]);

  const [{ token }] = await call('findStudents', { query: 'Quillfeather' });
  expect(await call('eraseStudent', { token })).toMatchObject({ essayCount: 2 });
  expect(findFilesContaining(directory, identifiers)).toEqual([]);
  expect((await listLearned()).filter((learned) => learnedBefore.includes(learned))).toEqual([]);
  const { rows, columns } = await call('getMarkbook', { classId });
  expect([rows.map(({ student }) => student), columns.map(({ id }) => id)]).toEqual([
    NAMES.slice(1),
    [draftId, finalId],
  ]);
  expect((await getClassView(finalId)).links.draft.id).toBe(draftId);
  expect(await call('getDraftComparison', { essayId: finals[1].id })).not.toBeNull();
});

test('the search lists a student who has left under their own class only', async () => {
  const { call, getClassView } = await openWorkspace(createTempDirectory({}));
  const id = await call('createAssignment', { details: { ...DETAILS, classes: ['P1', 'P2'] }, rubric: RUBRIC });
  const sheet = buildCsv([
    ['Student', 'Period', 'Essay'],
    [NAMES[0], 2, createMarkedEssays(1)[0].text],
  ]);
  await call('chooseEssays', { id, from: 'essay-files' }, createTempFile('essays.csv', sheet));
  await call('confirmImport', {});
  const [{ classId, authorId }] = (await getClassView(id)).grades;
  await call('withdrawStudent', { classId, studentId: authorId });
  expect(await call('findStudents', { query: 'Nora' })).toMatchObject([{ classes: ['P2'] }]);
});
