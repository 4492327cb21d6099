import { expect, test } from 'vitest';
import { createTempFile } from '../../../fixtures/temp-files.ts';
import { buildEssaySheet, createCriterion, DETAILS, ESSAYS, openApp } from '../../../fixtures/workspace.ts';

const createRubric = (criterion) => ({ name: 'Mine', criteria: [criterion] });
const SIX_POINTS = createRubric(createCriterion('Ideas', [1, 2, 3, 4, 5, 6]));
const PERCENT = createRubric({
  name: 'Ideas',
  levels: [
    { points: 59, minPoints: 0, label: '', description: '' },
    { points: 100, minPoints: 60, label: '', description: '' },
  ],
});

/** Each text's student id is `firstId` plus its index. */
async function importTexts(assignment, texts, firstId) {
  await assignment.importEssays(createTempFile('class.csv', buildEssaySheet(texts, firstId)));
  return listByStudent(assignment);
}
const listByStudent = async (assignment) => (await assignment.listGrades()).sort((a, b) => a.studentId - b.studentId);
const listRawScores = async (assignment) => (await listByStudent(assignment)).map(({ cells }) => cells[0].raw);

test('a mistyped mark moves the unmarked essays by less than two points in a hundred', async () => {
  const app = await openApp({ rubric: PERCENT });
  const grades = await importTexts(app, ESSAYS, 100);
  const marks = [65, 68, 72, undefined, 75, 80, 82, 85, undefined, 88, 92, 95];
  for (const [index, mark] of marks.entries()) if (mark) await app.saveMarks(grades[index].id, mark);
  const expected = await listRawScores(app);
  await app.saveMarks(grades[5].id, 8);
  const scores = await listRawScores(app);
  for (const index of [3, 8]) expect(Math.abs(scores[index] - expected[index])).toBeLessThan(2);
  expect(scores[5]).toBe(8);
  expect((await app.getClassView()).outlyingMarks).toEqual([
    { essayId: grades[5].id, criterionIndex: 0, message: '8, where your others are 65 to 95: did you mean 80?' },
  ]);
});

test('a class that arrives in batches and in another order gets the same scores', async () => {
  const app = await openApp({ rubric: SIX_POINTS });
  const markWeakest = async (assignment) => {
    const grades = await listByStudent(assignment);
    for (const [index, mark] of [1, 2, 2].entries()) await assignment.saveMarks(grades[index].id, mark);
    await assignment.getClassView();
  };
  await importTexts(app, ESSAYS, 100);
  await markWeakest(app);

  const batched = app.bindAssignment(await app.call('createAssignment', { details: DETAILS, rubric: SIX_POINTS }));
  await importTexts(batched, ESSAYS.slice(0, 3), 100);
  await markWeakest(batched);
  await importTexts(batched, ESSAYS.slice(8), 108);
  await importTexts(batched, ESSAYS.slice(3, 8), 103);
  expect(await listRawScores(batched)).toEqual(await listRawScores(app));
});

test('a marked text gives its mark to its duplicates only, and duplicates are held out together', async () => {
  const app = await openApp({ rubric: SIX_POINTS });
  const answers = ['It was passed by Roosevelt.', 'It was passed by Roosevelt.', 'It was passed by Lincoln.'];
  const grades = await importTexts(app, [...answers, ...ESSAYS.slice(0, 6)], 100);
  for (const index of [3, 4, 5, 6]) await app.saveMarks(grades[index].id, index - 2);
  await app.saveMarks(grades[0].id, 6);
  const [, duplicate, other] = await listByStudent(app);
  expect(duplicate.cells[0]).toMatchObject({ score: 6, low: 6, high: 6, by: 'model' });
  expect(other.cells[0].score).toBeLessThan(6);

  const getHeldOutScore = async (duplicateMark) => {
    await app.saveMarks(grades[1].id, duplicateMark);
    await app.getClassView();
    return (await app.call('revealScores', { essayId: grades[0].id }))[0].raw;
  };
  expect(await getHeldOutScore(6)).toBe(await getHeldOutScore(1));
});
