import { expect, test } from 'vitest';
import { approveEssay } from '../../../fixtures/approval.ts';
import { createTempFile } from '../../../fixtures/temp-files.ts';
import { buildEssaySheet, createCriterion, DETAILS, openApp } from '../../../fixtures/workspace.ts';

const createRubric = (...labels) => ({
  name: 'Mine',
  criteria: [{ name: 'Ideas', levels: labels.map((label, index) => ({ points: index + 1, label })) }],
});
const BEST_FIRST = createRubric('Excellent', 'Good', 'Fair', 'Poor');
const BEST_LAST = createRubric('Poor', 'Fair', 'Good', 'Excellent');

const listByStudent = async (assignment) => (await assignment.listGrades()).sort((a, b) => a.studentId - b.studentId);

/** Imports the essays from weakest to strongest. `marks` is by index. */
async function markClass(assignment, marks) {
  await assignment.importEssays(createTempFile('class.csv', buildEssaySheet()));
  const grades = await listByStudent(assignment);
  for (const [index, mark] of Object.entries(marks)) await assignment.saveMarks(grades[index].id, mark);
  return listByStudent(assignment);
}

test('a scale whose 1 is best gives the mirrored scores and the same grades', async () => {
  const app = await openApp({ rubric: BEST_LAST });
  const expected = await markClass(app, { 0: 1, 5: 3, 11: 4 });
  const reversed = app.bindAssignment(await app.call('createAssignment', { details: DETAILS, rubric: BEST_FIRST }));
  const grades = await markClass(reversed, { 0: 4, 5: 2, 11: 1 });

  const listFinalGrades = (rows) => rows.map(({ total, percent, letter }) => [total, percent, letter]);
  expect(listFinalGrades(grades)).toEqual(listFinalGrades(expected));
  expect(grades[11]).toMatchObject({ percent: 100, letter: 'A' });
  expect(grades.map(({ cells: [{ score, low, high }] }) => [score, low, high])).toEqual(
    expected.map(({ cells: [{ score, low, high }] }) => [5 - score, 5 - high, 5 - low]),
  );
  const getDraft = async ({ id }) => (await app.call('getFeedback', { essayId: id, includeModelScores: false })).body;
  for (const index of [0, 5, 11]) expect(await getDraft(grades[index])).toBe(await getDraft(expected[index]));
  expect(await getDraft(grades[5])).toContain('Work on “Ideas”');
  expect(await app.call('getAgreementCurve', { id: reversed.id })).toEqual(
    await app.call('getAgreementCurve', { id: app.id }),
  );

  const { rubric } = await app.call('getLearnedRubric', { id: reversed.id });
  const nextClass = app.bindAssignment(await app.call('createAssignment', { details: DETAILS, rubric }));
  const estimates = (await markClass(nextClass, {})).map(({ cells }) => cells[0].score);
  expect(estimates[0] - estimates[11]).toBeGreaterThanOrEqual(2);
});

test('unlabelled levels are asked about once the marks run the other way, and the answer keeps the marks', async () => {
  const app = await openApp({ rubric: { name: 'Mine', criteria: [createCriterion('Ideas')] } });
  const [weakest, unmarked] = await markClass(app, { 0: 4, 4: 3, 7: 2, 11: 1 });
  await approveEssay(app, app.id, unmarked.id);
  const { rubric } = (await app.getClassView()).assignment;
  await app.call('saveRubricDraft', { id: app.id, draft: { ...rubric, name: 'Draft' } });
  const reversedRubric = { ...rubric, criteria: [{ ...rubric.criteria[0], best: 'lowest' }] };
  expect(await app.call('previewTotalScale', { id: app.id, rubric: reversedRubric })).toMatchObject({
    reversedNames: ['Ideas'],
    needsConfirmation: true,
  });
  await app.call('saveAdjustment', { essayId: weakest.id, adjustment: { totalOverride: 4 } });
  const [question] = (await app.getClassView()).directionQuestions;
  expect(question.message).toContain('1 or 4?');

  await app.call('setBestEnd', { id: app.id, criterionId: question.criterionId, best: 'lowest' });
  const grades = await listByStudent(app);
  expect(grades[11]).toMatchObject({ status: 'marked', percent: 100 });
  expect(grades[0]).toMatchObject({ isConfirmed: false, inactiveOverride: { reason: 'other-scale' } });
  expect(grades[10].cells[0].score).toBeLessThan(grades[1].cells[0].score);
  expect(await app.getClassView()).toMatchObject({ directionQuestions: [], reversalHints: ['1 is best'] });
  expect(await app.call('getRubricDraft', { id: app.id })).toMatchObject({
    name: 'Draft',
    criteria: [{ best: 'lowest' }],
  });
  // The approved score meant the opposite, so it is withheld until the choice is undone.
  expect(grades[1]).toMatchObject({ status: 'scored', isConfirmed: false });
  await app.call('undoStep');
  expect((await listByStudent(app))[1]).toMatchObject({ status: 'approved', total: unmarked.total });
});

test('marks stop counting when their labels change ends', async () => {
  const app = await openApp({ rubric: BEST_LAST });
  await markClass(app, { 0: 1, 11: 4 });
  expect((await app.getClassView()).directionQuestions).toEqual([]);
  expect(await app.call('countInvalidatedMarks', { id: app.id, rubric: BEST_FIRST })).toBe(2);
});
