import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { loadEarlierComments } from '../../../../main/store/comment-suggestions.ts';
import { createTempFile } from '../../../fixtures/temp-files.ts';
import { buildCsv, createCriterion, DETAILS, ESSAYS, openApp, RUBRIC } from '../../../fixtures/workspace.ts';

const FIGURES = ['About 60% of teenagers cannot boil an egg.', 'Nearly 35% of families never eat together.'];
const UNUSED_ENTRY = 'Carr, Nicholas. The Shallows. Norton, 2010.';
const SHEET = buildCsv([
  ['Student', 'Essay'],
  ['Ada Okafor', `${FIGURES[0]} That is a pity.\n\n${ESSAYS[4]}`],
  ['Ben Ito', `${FIGURES[1]} That is sad.\n\n${ESSAYS[5]}\n\nWorks Cited\n${UNUSED_ENTRY}`],
]);

async function openCommentedClass(rubric = RUBRIC) {
  const app = await openApp({ rubric });
  await app.importEssays(createTempFile('class.csv', SHEET));
  const [adaId, benId] = (await app.listGrades()).map(({ id }) => id);
  await app.call('addComment', { essayId: adaId, start: 0, end: FIGURES[0].length, body: 'Cite this, Ada!' });
  const listSuggestions = async (essayId = benId) =>
    (await app.call('listSuggestedComments', { essayId })).filter(({ key }) => /^(?:figure|entry)-/.test(key));
  return { ...app, adaId, benId, listSuggestions };
}

test('a suggestion reaches the student only once it is accepted, and both decisions can be undone', async () => {
  const { call, store, saveMarks, id, adaId, benId: essayId, listSuggestions } = await openCommentedClass();
  const countExposures = () => store.one('SELECT count(*) AS count FROM sightings');
  const exposuresBefore = countExposures();
  const suggestions = await listSuggestions();
  const [reused, finding] = suggestions;
  expect(suggestions).toMatchObject([
    { body: 'Cite this!', origin: 'this-assignment', start: 0, end: FIGURES[1].length },
    { origin: 'finding' },
  ]);
  const { excludedParts } = await call('getEssay', { essayId });
  expect(excludedParts[finding.partIndex].text.slice(finding.start, finding.end)).toBe(UNUSED_ENTRY);
  expect(countExposures()).toEqual(exposuresBefore);
  await saveMarks(essayId, 1, 1);
  await saveMarks(adaId, 4, 4);
  expect(await listSuggestions()).toEqual(suggestions);

  async function listExportedBodies() {
    const path = createTempFile('feedback.zip', '');
    await call('exportFeedback', { id, format: 'docx', includeUnapproved: false }, path);
    const [, file] = Object.entries(unzipSync(readFileSync(path))).find(([name]) => name.startsWith('Ben'));
    const xml = Buffer.concat(Object.values(unzipSync(file))).toString();
    return suggestions.map(({ body }) => body).filter((body) => xml.includes(body));
  }
  expect(await listExportedBodies()).toEqual([]);

  await call('acceptSuggestedComment', { essayId, ...reused });
  await call('acceptSuggestedComment', { essayId, ...reused });
  await call('dismissSuggestedComment', { essayId, ...finding });
  expect(await listSuggestions()).toEqual([]);
  expect(await listExportedBodies()).toEqual(['Cite this!']);

  const { comments } = await call('getEssay', { essayId });
  expect(comments).toHaveLength(1);
  await call('editComment', { commentId: comments[0].id, body: null });
  expect(await listSuggestions()).toEqual([]);

  for (let count = 0; count < 2; count++) await call('undoStep');
  expect(await listSuggestions()).toEqual([finding]);
  await call('undoStep');
  expect(await listSuggestions()).toEqual(suggestions);
  expect((await call('getEssay', { essayId })).comments).toEqual([]);
});

test('a check that decides a score suggests nothing until that score is marked', async () => {
  const requirements = [
    { points: 0, max: 0.99 },
    { points: 1, min: 1 },
  ];
  const checks = [{ kind: 'citation', rule: 'references-cited', requirements }];
  const rubric = { name: 'Sources', criteria: [createCriterion('Entries', [0, 1], { checks })] };
  const { saveMarks, benId, listSuggestions } = await openCommentedClass(rubric);
  expect(await listSuggestions()).toMatchObject([{ origin: 'this-assignment' }]);
  await saveMarks(benId, 0);
  expect(await listSuggestions()).toMatchObject([{ origin: 'this-assignment' }, { origin: 'finding' }]);
});

test('comments come from other assignments, but not from the trash, and their number is bounded', async () => {
  const { call, store, bindAssignment, id, adaId, listSuggestions } = await openCommentedClass();
  const later = bindAssignment(
    await call('createAssignment', { details: { ...DETAILS, title: 'Later' }, rubric: RUBRIC }),
  );
  await later.importEssays(
    createTempFile(
      'later.csv',
      buildCsv([
        ['Student', 'Essay'],
        ['Cy Diaz', FIGURES[1]],
      ]),
    ),
  );
  const [{ id: essayId }] = await later.listGrades();
  for (const [method, input] of [
    ['removeEssay', { essayId: adaId }],
    ['removeAssignment', { id }],
  ]) {
    expect(await listSuggestions(essayId)).toMatchObject([{ body: 'Cite this!', origin: 'other-assignment' }]);
    await call(method, input);
    expect(await listSuggestions(essayId)).toEqual([]);
    await call('undoStep');
  }

  await call('addComment', { essayId: adaId, start: 0, end: 9, body: 'Cite this, Ada!' });
  store.transaction(() => {
    const sql = 'INSERT INTO comments (version_id, passage_start, passage_end, body) VALUES (?, 0, 9, ?)';
    for (let index = 0; index < 9000; index++) store.run(sql, adaId, `Remark ${index}`);
  });
  expect(loadEarlierComments(store, later.id, essayId)).toHaveLength(150);
  expect(await listSuggestions(essayId)).toMatchObject([{ body: 'Cite this!' }]);
});

test('a finding that the teacher dismissed as a comment leaves the draft, and becomes a question', async () => {
  const checks = [{ kind: 'citation', rule: 'references-cited' }];
  const criteria = [createCriterion('Sources', [1, 2, 3, 4], { checks })];
  const { call, saveMarks, benId: essayId, listSuggestions } = await openCommentedClass({ name: 'Mine', criteria });
  await saveMarks(essayId, 2);
  const getFeedback = () => call('getFeedback', { essayId, includeModelScores: false });
  expect((await getFeedback()).body).toContain('the list of sources');
  const finding = (await listSuggestions()).find(({ key }) => key.startsWith('entry-'));
  await call('dismissSuggestedComment', { essayId, ...finding });
  const { body, questions } = await getFeedback();
  expect(body).not.toContain('the list of sources');
  expect(questions.map(({ key }) => key)).toContain('citation:references-cited');
});
