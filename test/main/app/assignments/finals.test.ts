import { expect, test } from 'vitest';
import { findFinal } from '../../../../main/app/batch/follow-draft.ts';
import { loadMarkedExamples } from '../../../../main/app/training/examples.ts';
import { createMarkedEssays } from '../../../fixtures/marked-essays.ts';
import { createTempFile } from '../../../fixtures/temp-files.ts';
import { buildCsv, createCriterion, DETAILS, ESSAYS, openApp, RUBRIC } from '../../../fixtures/workspace.ts';

const DRAFTS = createMarkedEssays(8).map(({ text }) => text);
/** Unrelated to any feature of the texts, so only the draft's own mark can predict one. */
const MARKS = [4, 1, 1, 3, 2, 4, 3, 1];
const createSheet = (texts) =>
  createTempFile('essays.csv', buildCsv([['Student ID', 'Essay'], ...texts.map((text, index) => [100 + index, text])]));
const listScores = (grades) => grades.map(({ cells }) => cells[0]?.score);

test('a final starts from the draft’s marks, even later ones, and never changes the draft', async () => {
  const app = await openApp();
  await app.importEssays(createSheet(DRAFTS));
  const final = app.bindAssignment(await app.call('createFinal', { id: app.id }));
  for (const [index, { id }] of (await app.listGrades()).entries()) await app.saveMarks(id, MARKS[index], MARKS[index]);
  const draftGrades = await app.listGrades();

  // One word is added to the second, the third is rewritten, and the last student has no draft.
  const texts = [...DRAFTS.with(1, `${DRAFTS[1]} Indeed.`).with(2, ESSAYS[9]), ESSAYS[3]];
  await app.previewImport(createSheet(texts));
  const redirected = await app.call('redirectImportToFinal');
  expect([redirected.id, redirected.preview.rows[1].outcome]).toEqual([final.id, 'added']);
  await app.call('confirmImport', {});
  const { grades, assignment, links } = await final.getClassView();
  expect([assignment.title, assignment.prompts, links.draft.id]).toEqual(['Cooking (final)', DETAILS.prompts, app.id]);
  const scores = listScores(grades);
  expect(scores.slice(0, 8).toSpliced(2, 1)).toEqual(MARKS.toSpliced(2, 1));
  expect(await app.call('getDraftComparison', { essayId: grades[8].id })).toBeNull();

  for (const index of [0, 1, 2, 8]) await final.saveMarks(grades[index].id, 2, 2);
  await final.getClassView();
  const { exclusionNotes, notes } = await app.call('getAgreement', { id: final.id });
  expect(exclusionNotes).toEqual([expect.stringMatching(/^Left out: 2 essays too close to a draft/)]);
  expect(notes[0]).toMatch(/^Measured on 2 essays/);

  const selection = { assignmentIds: [app.id, final.id], raterIds: [1] };
  const examples = loadMarkedExamples(app.store, selection, app.services.scheduler.readerVersion);
  expect(examples.filter(({ assignment }) => assignment.id === app.id)).toHaveLength(6);

  const linkedScores = listScores(await final.listGrades());
  await app.call('linkDraft', { id: final.id, draftId: null });
  expect(listScores(await final.listGrades())).not.toEqual(linkedScores);
  await app.call('undoStep');
  expect(listScores(await final.listGrades())).toEqual(linkedScores);

  // The same marks on a scale of another length.
  const rubric = { ...RUBRIC, criteria: [createCriterion('IDEAS', [10, 20, 30, 40]), createCriterion('Voice')] };
  await app.call('changeRubric', { id: final.id, rubric });
  expect(listScores(await final.listGrades()).slice(3, 8)).toEqual(MARKS.slice(3).map((mark) => 10 * mark));
  expect(await app.listGrades()).toEqual(draftGrades);
});

test('a final shows what became of each comment, and records that the draft’s scores were shown', async () => {
  const rubric = {
    name: 'Mine',
    criteria: [
      createCriterion('Ideas'),
      createCriterion('Length', [0, 1], {
        checks: [
          {
            kind: 'count',
            unit: 'words',
            requirements: [
              { points: 1, min: 25 },
              { points: 0, max: 24 },
            ],
          },
        ],
      }),
    ],
  };
  const app = await openApp({ rubric });
  const draft = 'Cooking matters a lot. Their are many reasons. Bananas are yellow. We all must eat.';
  await app.importEssays(createSheet([draft, ESSAYS[0]]));
  const [{ id: draftId }] = await app.listGrades();
  await app.saveMarks(draftId, 2);
  for (const passage of ['Cooking matters', 'Their', 'Bananas are yellow.', 'We all must eat.']) {
    const start = draft.indexOf(passage);
    await app.call('addComment', { essayId: draftId, start, end: start + passage.length, body: 'Why?' });
  }
  const final = app.bindAssignment(await app.call('createFinal', { id: app.id, title: 'Final' }));
  const text =
    'Cooking matters a lot. There are many reasons. We all must eat. A family that cooks at home spends far less money in a year than one that does not.';
  await final.importEssays(createSheet([text, ESSAYS[0]]));
  const [{ id: essayId }] = await final.listGrades();

  const { comments, results } = await app.call('getDraftComparison', { essayId });
  expect(comments.map(({ status, range }) => [status, range && text.slice(range.start, range.end)])).toEqual([
    ['unchanged', 'Cooking matters'],
    ['changed', 'There'],
    ['removed', undefined],
    ['extended', 'We all must eat.'],
  ]);
  expect(results).toBeNull();
  // The student's page shows the draft's marks.
  await app.call('getStudentPage', { essayId });
  const shown = (await app.call('getDraftComparison', { essayId })).results;
  expect([shown.scores.map(({ score }) => score), shown.total]).toEqual([[2, null], null]);
  expect(shown.checks.find(({ label }) => /words/.test(label))).toMatchObject({ before: 'unmet', after: 'met' });
  await final.saveMarks(essayId, 3);
  expect(app.store.one('SELECT blind FROM marks WHERE version_id = ?', essayId)).toEqual({ blind: 0 });
});

test('a chain skips a draft in the trash, and cannot become a circle', async () => {
  const app = await openApp({ details: { ...DETAILS, title: 'Memoir: first draft' } });
  const secondId = await app.call('createFinal', { id: app.id });
  const thirdId = await app.call('createFinal', { id: secondId });
  const getLinks = async (id) => (await app.call('getClassView', { id })).links;
  expect(await getLinks(secondId)).toMatchObject({ draft: { id: app.id }, finals: [{ title: 'Memoir: final (2)' }] });

  const options = { class: 'year 9', workspace: 'workspace' };
  expect(await findFinal(app.services, 'Memoir: final', options)).toMatchObject({ id: thirdId, isNew: false });
  await expect(findFinal(app.services, 'Memoir', options)).rejects.toThrow('It has "Memoir: final (2)"');

  await app.call('removeAssignment', { id: secondId });
  expect(await getLinks(thirdId)).toMatchObject({ draft: { id: app.id }, removedDraftTitle: 'Memoir: final' });
  expect((await getLinks(app.id)).finals.map(({ id }) => id)).toEqual([thirdId]);
  await expect(app.call('linkDraft', { id: app.id, draftId: thirdId })).rejects.toThrow('already the earlier');
  await expect(app.call('linkDraft', { id: thirdId, draftId: secondId })).rejects.toThrow('outside the trash');
  for (let count = 0; count < 3; count++) await app.call('undoStep');
  expect(await app.call('listAssignments')).toHaveLength(1);
});

test('a new year has last year’s assignments and what they learned, without its students, and is one step', async () => {
  const app = await openApp({ details: { ...DETAILS, classes: ['9A', '9B'] } });
  await app.importEssays(createSheet(DRAFTS));
  for (const [index, { id }] of (await app.listGrades()).entries()) await app.saveMarks(id, MARKS[index], 2);
  await app.call('createFinal', { id: app.id });
  const [before, grades] = [await app.call('listAssignments'), await app.listGrades()];
  const [classA, classB] = ['9A', '9B'].map((name) => before.find(({ className }) => className === name).classId);
  const listRows = async () =>
    (await app.call('listAssignments'))
      .map(({ className, title, archived }) => `${className}: ${title}${archived ? ' (archived)' : ''}`)
      .sort();

  await expect(app.call('startNewYear', { label: '2026', classes: [{ classId: classA, name: '9b' }] })).rejects.toThrow(
    'Two classes',
  );
  await app.call('startNewYear', { label: '2026', classes: [{ classId: classA, name: '9A' }] });
  expect(await listRows()).toEqual([
    '9A (2026): Cooking (archived)',
    '9A (2026): Cooking (final) (archived)',
    '9A: Cooking',
    '9A: Cooking (final)',
    '9B: Cooking',
    '9B: Cooking (final)',
  ]);
  await app.call('undoStep');
  expect(await app.call('listAssignments')).toEqual(before);

  const classes = [
    { classId: classA, name: '9B' },
    { classId: classB, name: '9C' },
  ];
  expect(await app.call('startNewYear', { label: '2026', classes })).toBe(2);
  const [{ id: finalId, classId, isPlanned }] = await app.call('listAssignments');
  const { links } = await app.call('getClassView', { id: finalId });
  const { assignment } = await app.call('getClassView', { id: links.draft.id });
  expect([isPlanned, assignment.id > app.id, assignment.classes]).toEqual([true, true, ['9B', '9C']]);
  expect(assignment.rubric.criteria[0].learned.marks).toBe(8);
  expect((await app.call('getMarkbook', { classId })).rows).toEqual([]);
  expect(await app.listGrades()).toEqual(grades);
});
