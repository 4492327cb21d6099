import { expect, test } from 'vitest';
import { listHandouts } from '../../../../main/app/feedback/handouts.ts';
import { STARTER_RUBRICS } from '../../../../main/domain/rubrics/starters.ts';
import { loadQuestions } from '../../../../main/store/answers.ts';
import { loadAssignment } from '../../../../main/store/assignments.ts';
import { openStore } from '../../../../main/store/store.ts';
import { createReleasedWorkspace } from '../../../fixtures/released.ts';
import { createTempFile } from '../../../fixtures/temp-files.ts';
import { buildFormsSheet, QUESTIONS, WORKSHEET_ROWS, WORKSHEET_RUBRIC } from '../../../fixtures/worksheets.ts';
import { buildEssaySheet, createCriterion, DETAILS, ESSAYS, openApp } from '../../../fixtures/workspace.ts';

const UNKEYED_RUBRIC = {
  ...WORKSHEET_RUBRIC,
  criteria: WORKSHEET_RUBRIC.criteria.map((criterion) => ({ ...criterion, keyPoints: undefined })),
};

async function openWorksheets(rubric = UNKEYED_RUBRIC, sheet = buildFormsSheet()) {
  const app = await openApp({ rubric, details: { ...DETAILS, prompts: [] } });
  await app.importEssays(createTempFile('form.csv', sheet));
  const { assignment, grades } = await app.getClassView();
  const selectCriterion = (index) => ({ id: app.id, criterionId: assignment.rubric.criteria[index].id });
  return {
    ...app,
    ids: grades.map(({ id }) => id),
    selectCriterion,
    getQuestion: async (index, options = {}) => (
      await app.getClassView(),
      app.call('getQuestionView', { ...selectCriterion(index), ...options })
    ),
    listScores: async (index) => (await app.listGrades()).map(({ cells }) => cells[index]?.score),
  };
}
const listIds = ({ variants }) => variants.flatMap(({ essayIds }) => essayIds);
const findGroup = ({ groups }, essayId) => groups.find((group) => listIds(group).includes(essayId));

test('each question is scored from its own answer, a blank gets the worst level, and nothing is flagged', async () => {
  const app = await openWorksheets(WORKSHEET_RUBRIC);
  expect(await app.listScores(0)).toEqual([1, 1, 0, 1, 0, 0, 1, 0]);
  // With neither a key point nor a mark, only the blanks have a score.
  expect(await app.listScores(2)).toEqual([...Array(6).fill(undefined), 1, 1]);
  const view = await app.getClassView();
  expect(view.grades.flatMap(({ flags }) => flags)).toEqual([]);
  expect(view.blankIds[0]).toEqual([app.ids[4], app.ids[7]]);

  const { text, spans } = await app.call('getEssay', { essayId: app.ids[0] });
  const [[volume], [circuit]] = await app.call('getEssayChecks', { essayId: app.ids[0] });
  expect(spans).toBeNull();
  expect(text.slice(volume.passages[0].start, volume.passages[0].end)).toBe('10 ml');
  expect(WORKSHEET_ROWS[0][2]).toContain(text.slice(circuit.passages[0].start, circuit.passages[0].end));
});

test('one decision marks and comments on a group, counts once in agreement, and is undone as one step', async () => {
  const app = await openWorksheets();
  const group = findGroup(await app.getQuestion(0), app.ids[0]);
  expect(listIds(group).toSorted()).toEqual([0, 1, 3, 6].map((index) => app.ids[index]));
  await app.call('markAnswers', {
    ...app.selectCriterion(0),
    essayIds: listIds(group),
    value: 1,
    comment: 'Good units.',
  });
  expect(findGroup(await app.getQuestion(0), app.ids[1])).toMatchObject({
    state: 'marked',
    score: 1,
    comment: 'Good units.',
  });
  expect(app.store.one('SELECT count(*) AS count FROM marks WHERE NOT is_repeat').count).toBe(1);

  const { text, comments, message } = listHandouts(app.store, loadAssignment(app.store, app.id), false)[1];
  expect(comments.map(({ start, end, body }) => [text.slice(start, end), body])).toEqual([
    ['ten milliliters', 'Good units.'],
  ]);
  expect(message).toEqual(['You have full marks for Volume.']);

  expect((await app.call('getStudentPage', { essayId: app.ids[1] })).versions[0].traits).toEqual([]);

  await app.call('undoStep');
  expect(findGroup(await app.getQuestion(0), app.ids[1])).toMatchObject({ state: 'open', score: null, comment: '' });
});

test('an answer that is moved out is marked alone, and the app is never sure of it', async () => {
  const app = await openWorksheets();
  await app.call('separateAnswers', { ...app.selectCriterion(0), essayIds: [app.ids[1]], isSeparated: true });
  const rest = listIds(findGroup(await app.getQuestion(0), app.ids[0]));
  expect(rest).not.toContain(app.ids[1]);
  await app.call('markAnswers', { ...app.selectCriterion(0), essayIds: rest, value: 1 });
  expect(findGroup(await app.getQuestion(0, { shouldShowScores: true }), app.ids[1]).state).toBe('unsure');
});

test('the mark of an answer that was moved out does not become its group’s score until it is moved back', async () => {
  const app = await openWorksheets(WORKSHEET_RUBRIC);
  const selection = { ...app.selectCriterion(0), essayIds: [app.ids[1]] };
  await app.call('separateAnswers', { ...selection, isSeparated: true });
  await app.call('markAnswers', { ...selection, value: 0 });
  expect((await app.listScores(0)).slice(0, 4)).toEqual([1, 0, 0, 1]);
  await app.call('separateAnswers', { ...selection, isSeparated: false });
  expect((await app.listScores(0)).slice(0, 4)).toEqual([0, 0, 0, 0]);
});

test('two rows on one question keep their own comments', async () => {
  const criteria = ['Volume', 'Units'].map((name) => createCriterion(name, [0, 1], { question: QUESTIONS[0] }));
  const app = await openWorksheets({ name: 'Mine', criteria });
  for (const [index, comment] of ['Read the scale again.', 'Good units.'].entries())
    await app.call('markAnswers', { ...app.selectCriterion(index), essayIds: [app.ids[2]], comment });
  expect(findGroup(await app.getQuestion(0), app.ids[2]).comment).toBe('Read the scale again.');
  expect(listHandouts(app.store, loadAssignment(app.store, app.id), false)[2].comments).toHaveLength(2);
});

test('a group’s mark is left out of agreement if the score of any member was shown', async () => {
  const app = await openWorksheets(WORKSHEET_RUBRIC);
  const essayIds = listIds(findGroup(await app.getQuestion(0), app.ids[0]));
  await app.call('revealScores', { essayId: essayIds.at(-1) });
  await app.call('markAnswers', { ...app.selectCriterion(0), essayIds, value: 1 });
  await app.getClassView();
  expect((await app.call('getAgreement', { id: app.id })).comparisons).toEqual([]);
});

test('a resubmitted form keeps the marks and comments of its unchanged answers', async () => {
  const app = await openWorksheets();
  for (const index of [0, 2])
    await app.call('markAnswers', { ...app.selectCriterion(index), essayIds: [app.ids[2]], value: 1, comment: 'No.' });
  await app.previewImport(createTempFile('again.csv', buildFormsSheet([WORKSHEET_ROWS[2].with(1, 'About 10 ml')])));
  await app.call('confirmImport', { 0: { makeCurrent: true } });
  const index = (await app.listGrades()).findIndex(({ id }) => !app.ids.includes(id));
  expect((await app.listGrades())[index].cells.map((cell) => cell?.by === 'teacher')).toEqual([false, false, true]);
  const { text, comments } = listHandouts(app.store, loadAssignment(app.store, app.id), false)[index];
  expect(comments.map(({ start, end }) => text.slice(start, end))).toEqual(['Oxygen']);
});

test('a lone sign is an answer, and longer worksheets with lower marks raise no question about the scale', async () => {
  const answers = ['-', '+', 'It is the positive one', 'It has no charge at all I think', '___'];
  const rows = answers.map((text, index) => [WORKSHEET_ROWS[index][0], text, 'Yes', 'Yes']);
  const app = await openWorksheets(UNKEYED_RUBRIC, buildFormsSheet(rows));
  for (const [index, value] of [1, 1, 0, 0].entries())
    await app.call('markAnswers', { ...app.selectCriterion(0), essayIds: [app.ids[index]], value });
  const { blankIds, directionQuestions } = await app.getClassView();
  expect([blankIds[0], directionQuestions]).toEqual([[app.ids[4]], []]);
});

test('scores are covered and cannot be approved until they are shown, and then only for that question', async () => {
  const app = await openWorksheets(WORKSHEET_RUBRIC);
  const { rubricVersionId } = await app.getQuestion(0);
  const approval = { ...app.selectCriterion(0), rubricVersionId, shown: [{ essayId: app.ids[0], score: 1 }] };
  expect(findGroup(await app.getQuestion(0), app.ids[0])).toMatchObject({ state: 'open', score: null });
  expect((await app.getClassView()).coveredCells[app.ids[0]]).toEqual([0, 1]);
  await expect(app.call('approveAnswers', approval)).rejects.toThrow('show its scores first');

  await app.getQuestion(0, { shouldShowScores: true });
  await app.call('approveAnswers', approval);
  const view = await app.getClassView();
  expect(view.coveredCells[app.ids[0]]).toEqual([1]);
  expect([view.grades[0].cells[0].isApproved, view.grades[0].isConfirmed]).toEqual([true, false]);
  for (const index of [0, 1])
    await app.call('markAnswers', { ...app.selectCriterion(index), essayIds: [app.ids[2]], value: 0 });
  expect(app.store.all('SELECT blind FROM marks ORDER BY id')).toEqual([{ blind: 0 }, { blind: 1 }]);
});

test('the overview names the commonest wrong answers, and a late answer follows its marked group', async () => {
  const app = await openWorksheets();
  const question = await app.getQuestion(2);
  for (const [index, value] of [
    [0, 3],
    [2, 1],
    [5, 1],
  ])
    await app.call('markAnswers', {
      ...app.selectCriterion(2),
      essayIds: listIds(findGroup(question, app.ids[index])),
      value,
    });
  const [, , { wrongAnswers, bestCount, blankIds }] = await app.call('listCommonErrors', { id: app.id });
  expect(wrongAnswers.map(({ text, essayIds }) => [text.toLowerCase(), essayIds.length])).toEqual([
    ['oxygen', 2],
    ['nitrogen', 1],
  ]);
  expect([bestCount, blankIds.length]).toEqual([3, 2]);
  const { topics } = await app.call('getTeachingPlan', { id: app.id });
  expect(topics.map(({ weakExample }) => weakExample?.toLowerCase())).toContain('oxygen');

  await app.importEssays(createTempFile('late.csv', buildFormsSheet([['Ivo Brandt', '9 ml', 'No idea.', 'OXYGEN']])));
  expect((await app.listGrades())[8].cells[2]).toMatchObject({ score: 1, by: 'model' });
});

test.each([
  ['a starter rubric is replaced', STARTER_RUBRICS[0].rubric, ['Q1', 'Q2', 'Q3'], QUESTIONS],
  [
    'rows are matched by name',
    { name: 'Mine', criteria: [createCriterion('Q3'), createCriterion(QUESTIONS[0]), createCriterion('Neatness')] },
    ['Q3', QUESTIONS[0], 'Neatness'],
    [QUESTIONS[2], QUESTIONS[0], undefined],
  ],
  [
    'numbered rows are matched',
    { name: 'Mine', criteria: [createCriterion('2.'), createCriterion('1')] },
    ['2.', '1'],
    [QUESTIONS[1], QUESTIONS[0]],
  ],
  [
    'rows with key points follow the order of the questions',
    { name: 'Mine', criteria: WORKSHEET_RUBRIC.criteria.map((criterion) => ({ ...criterion, question: undefined })) },
    ['Volume', 'Circuit', 'Gas'],
    QUESTIONS,
  ],
  [
    'other rows are repeated',
    { name: 'Mine', criteria: [createCriterion('Accuracy')] },
    ['Q1 Accuracy', 'Q2 Accuracy', 'Q3 Accuracy'],
    QUESTIONS,
  ],
])('with a rubric that names no question, %s', async (_, rubric, names, questions) => {
  const app = await openApp({ rubric });
  expect((await app.previewImport(createTempFile('form.csv', buildFormsSheet()))).rubricNotice).toBeDefined();
  await app.call('confirmImport', {});
  const { criteria } = (await app.call('getClassView', { id: app.id })).assignment.rubric;
  expect([criteria.map(({ name }) => name), criteria.map(({ question }) => question)]).toEqual([names, questions]);
  await app.call('undoStep');
  expect((await app.call('getClassView', { id: app.id })).assignment.rubric.name).toBe(rubric.name);
});

test('marks stop counting when their row is pointed at another question', async () => {
  const app = await openWorksheets();
  await app.call('markAnswers', { ...app.selectCriterion(0), essayIds: [app.ids[0]], value: 1 });
  const { rubric } = (await app.getClassView()).assignment;
  rubric.criteria[0].question = QUESTIONS[2];
  expect(await app.call('countInvalidatedMarks', { id: app.id, rubric })).toBe(1);
});

test('a question with long answers is scored as the same essays would be', async () => {
  const texts = ESSAYS.slice(2, 6);
  const criterion = createCriterion('Content');
  const essays = await openApp({ rubric: { name: 'Mine', criteria: [criterion] } });
  await essays.importEssays(createTempFile('class.csv', buildEssaySheet(texts)));
  const [prompt] = DETAILS.prompts;
  const criteria = [{ ...criterion, question: 'Part A', questionText: prompt }, UNKEYED_RUBRIC.criteria[0]];
  const rows = [...texts, ''].map((text, index) => [WORKSHEET_ROWS[index][0], text, '10 ml']);
  const worksheets = await openWorksheets({ name: 'Mine', criteria }, buildFormsSheet(rows, ['Part A', QUESTIONS[0]]));
  const listRawScores = async (app) => (await app.listGrades()).map(({ cells }) => cells[0].raw);
  expect(await listRawScores(worksheets)).toEqual([...(await listRawScores(essays)), 1]);
});

test('an assignment from 0.1.0 has one question, which each essay answers as a whole', ({ onTestFinished }) => {
  const store = openStore(createReleasedWorkspace());
  onTestFinished(store.close);
  const assignment = loadAssignment(store, 1);
  const versionIds = store.all(
    'SELECT versions.id FROM versions JOIN submissions ON submissions.id = submission_id WHERE assignment_id = 1 AND body IS NOT NULL ORDER BY 1',
  );
  expect(loadQuestions(store, assignment)).toMatchObject([
    { title: '', criteria: assignment.rubric.criteria, isScoredAsAnswers: false, responses: versionIds },
  ]);
  expect(store.all('SELECT DISTINCT question FROM readings')).toEqual([{ question: '' }]);
});
