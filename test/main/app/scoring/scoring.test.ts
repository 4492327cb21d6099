import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { approveEssay } from '../../../fixtures/approval.ts';
import { createTempFile, createTempDirectory } from '../../../fixtures/temp-files.ts';
import {
  createCriterion,
  buildCsv,
  DETAILS,
  ESSAYS,
  buildEssaySheet,
  openApp,
  RUBRIC,
} from '../../../fixtures/workspace.ts';

async function createClass(texts = ESSAYS, options = {}) {
  const app = await openApp(options);
  await app.importEssays(createTempFile('class.csv', buildEssaySheet(texts)));
  return { ...app, ids: (await app.listGrades()).map(({ id }) => id) };
}
const getRawScores = (grades) => grades.map(({ cells }) => cells[0].raw);
const mean = (values) => values.reduce((a, b) => a + b) / values.length;

test('scores are first estimates until the teacher marks, and then follow the teacher’s standard', async () => {
  const app = await createClass();
  const before = await app.listGrades();
  expect(before.every(({ cells }) => cells.every((cell) => cell.by === 'model' && cell.firstEstimate))).toBe(true);
  for (const [index, mark] of [
    [1, 1],
    [4, 1],
    [7, 1],
    [10, 2],
  ])
    await app.saveMarks(app.ids[index], mark, 4);
  const after = await app.listGrades();
  const unmarked = after.filter(({ status }) => status === 'scored');
  expect(unmarked).toHaveLength(8);
  expect(unmarked.some(({ cells }) => cells[0].firstEstimate)).toBe(false);
  expect(mean(getRawScores(unmarked))).toBeLessThan(1.7);
  expect(mean(unmarked.map(({ cells }) => cells[1].raw))).toBeGreaterThan(3.5);
  expect(after[10]).toMatchObject({
    total: 6,
    cells: [
      { score: 2, by: 'teacher' },
      { score: 4, by: 'teacher' },
    ],
  });
});

test('a late essay changes no other score, and an approved score persists across a refit', async () => {
  const app = await createClass(ESSAYS.slice(0, 8));
  for (const [index, mark] of [
    [0, 1],
    [3, 2],
    [6, 3],
  ])
    await app.saveMarks(app.ids[index], mark, mark);
  const before = getRawScores(await app.listGrades());
  await app.importEssays(createTempFile('late.csv', buildEssaySheet(ESSAYS.slice(10), 200)));
  expect(getRawScores(await app.listGrades()).slice(0, 8)).toEqual(before);

  await approveEssay(app, app.id, app.ids[4]);
  await app.saveMarks(app.ids[1], 4, 4);
  const after = await app.listGrades();
  expect(after[4]).toMatchObject({ status: 'approved', cells: [{ raw: before[4] }, {}] });
  expect(after[5].cells[0].raw).not.toBe(before[5]);
});

test('agreement counts only blind marks, against held-out predictions', async () => {
  const app = await createClass(ESSAYS.slice(0, 7));
  const getAgreement = async () => (await app.getClassView(), app.call('getAgreement', { id: app.id }));
  for (const index of [0, 1, 2, 3]) await app.saveMarks(app.ids[index], 1, 1);
  await app.saveMarks(app.ids[4], 4, 4);
  const [{ count, grid }] = (await getAgreement()).comparisons;
  expect(count).toBe(5);
  // A model fitted on the only high mark would put that essay in the upper half of the scale.
  expect(grid[3].slice(0, 2).flat()).toEqual([app.ids[4]]);

  await app.call('revealScores', { essayId: app.ids[5] });
  await app.saveMarks(app.ids[5], 2, 2);
  await app.call('revealScores', { essayId: app.ids[4] });
  await app.saveMarks(app.ids[4], 1, 1);
  const report = await getAgreement();
  expect(report.comparisons.map(({ name, count }) => [name, count])).toEqual([
    ['Ideas', 5],
    ['Spelling', 5],
    ['Total', 5],
  ]);
  expect(report.notes.at(-1)).toMatch(/seen the model’s score: 2/);
  expect(report.comparisons[0].grid[3].flat()).toEqual([app.ids[4]]);
});

test('changing a scale invalidates its marks, and reverting it restores them', async () => {
  const app = await createClass(ESSAYS.slice(0, 2));
  await app.saveMarks(app.ids[0], 2, 3);
  const rescaled = { name: 'Mine', criteria: [createCriterion('Ideas', [0, 5, 10]), createCriterion('spelling')] };
  expect(await app.call('countInvalidatedMarks', { id: app.id, rubric: rescaled })).toBe(1);
  await app.call('changeRubric', { id: app.id, rubric: rescaled });
  expect((await app.listGrades())[0].cells.map(({ by }) => by)).toEqual(['model', 'teacher']);
  await app.call('changeRubric', { id: app.id, rubric: RUBRIC });
  expect((await app.listGrades())[0]).toMatchObject({ status: 'marked', total: 5 });
});

test('a criterion that cannot be judged from the text is not scored', async () => {
  const rubric = {
    name: 'Mine',
    criteria: [
      createCriterion('Ideas'),
      createCriterion('Handwriting'),
      createCriterion('Voice', [1, 2], { teacherOnly: true }),
    ],
  };
  const view = await (await createClass(ESSAYS.slice(0, 2), { rubric })).getClassView();
  expect(view.grades[0]).toMatchObject({ total: null, cells: [{ by: 'model' }, null, null] });
  expect(view.unscoredCriteria).toEqual(['Handwriting']);
});

test('a sheet of marks never overwrites a mark given in the app, and each invalid row is reported', async () => {
  const app = await createClass(ESSAYS.slice(0, 4));
  await app.saveMarks(app.ids[0], 2);
  const sheet = buildCsv([
    ['Student ID', 'ideas', 'Spelling'],
    [100, 4, 3],
    [101, 9, 2.5],
    [102, 1, ''],
    [102, 2, ''],
    [999, 1, 1],
  ]);
  expect(await app.call('importMarks', { id: app.id }, createTempFile('marks.csv', sheet))).toBe(2);
  const { grades, problems } = await app.getClassView();
  expect(grades.map(({ cells }) => cells.map((cell) => (cell.by === 'teacher' ? cell.score : null)))).toEqual([
    [2, 3],
    [null, 2.5],
    [null, null],
    [null, null],
  ]);
  expect(problems.map(({ message }) => message).join('\n')).toMatch(
    /matches no essay[^]*different marks[^]*That mark stands[^]*runs from 1 to 4/,
  );
});

test('cancelling keeps completed analyses, and analysis resumes from them', async () => {
  let cancel;
  const app = await openApp({
    onEvent: ({ progress }) => progress?.stage === 'reading' && progress.done === 2 && cancel?.(),
  });
  cancel = () => void app.call('cancelJob', { id: app.id });
  await app.importEssays(createTempFile('class.csv', buildEssaySheet(ESSAYS.slice(0, 5))));
  // The third essay's task has already been submitted.
  expect((await app.listGrades()).map(({ status }) => status).join()).toBe('scored,scored,scored,unscored,unscored');
  cancel = undefined;
  await app.call('analyseEssays', { id: app.id });
  expect(await app.getClassView()).toMatchObject({ unanalysedCount: 0, progress: null });
});

test('essays are analysed during the preview, and the results are stored only if the import is confirmed', async () => {
  const app = await openApp();
  const analysedTexts = [];
  const { run } = app.workers;
  app.workers.run = (name, input, options) =>
    run(name, input, options).finally(() => name === 'analyseEssay' && analysedTexts.push(input.text));
  const sheet = createTempFile('class.csv', buildEssaySheet(ESSAYS.slice(0, 3)));
  const loadReadings = () => app.store.all('SELECT spans, profile FROM readings ORDER BY version_id');

  await app.previewImport(sheet);
  await expect.poll(() => analysedTexts.length, { timeout: 60_000 }).toBe(3);
  expect(loadReadings()).toEqual([]);
  await app.call('confirmImport', { 1: { skip: true } });
  expect((await app.listGrades()).map(({ status }) => status)).toEqual(['scored', 'scored']);
  expect(analysedTexts).toHaveLength(3);

  const prefetched = loadReadings();
  app.store.run('DELETE FROM readings');
  await app.call('analyseEssays', { id: app.id });
  await app.getClassView();
  expect(loadReadings()).toEqual(prefetched);

  analysedTexts.length = 0;
  await app.previewImport(sheet);
  await expect.poll(() => analysedTexts, { timeout: 60_000 }).toEqual([ESSAYS[1]]);
  await app.call('cancelImport');
  await app.call('analyseEssays', { id: app.id });
  await app.getClassView();
  expect(loadReadings()).toEqual(prefetched);
});

test('an exported rubric transfers the teacher’s standard to another class, and contains no essay text', async () => {
  const app = await createClass();
  for (const index of [0, 2, 4, 6, 8, 10]) await app.saveMarks(app.ids[index], index < 8 ? 1 : 2, 4);
  const path = join(createTempDirectory({}), 'rubric.json');
  await app.call('exportRubric', { id: app.id }, path);
  expect(readFileSync(path, 'utf8')).not.toMatch(/cook|school|student/i);

  const nextClass = app.bindAssignment(
    await app.call('createAssignment', {
      details: DETAILS,
      rubric: (await app.call('chooseRubric', undefined, path)).rubric,
    }),
  );
  await nextClass.importEssays(createTempFile('next.csv', buildEssaySheet([ESSAYS[3], ESSAYS[5]])));
  expect((await nextClass.listGrades()).map(({ cells }) => cells.map(({ score }) => score))).toEqual([
    [1, 4],
    [1, 4],
  ]);
});

test('corrected highlights persist across a reader update, and can be reset', async () => {
  const app = await createClass(ESSAYS.slice(-1));
  const essayId = app.ids[0];
  const { spans } = await app.call('getEssay', { essayId });
  const correctedSpans = [{ start: 0, end: 10, type: 'Rebuttal' }];
  await app.call('correctHighlights', { essayId, spans: correctedSpans });
  app.store.run("UPDATE readings SET reader_version = 'older'");
  await app.call('analyseEssays', { id: app.id });
  expect((await app.getClassView()).unanalysedCount).toBe(0);
  expect(await app.call('getEssay', { essayId })).toMatchObject({ spans: correctedSpans, isCorrected: true });
  await app.call('correctHighlights', { essayId, spans: null });
  expect((await app.call('getEssay', { essayId })).spans).toEqual(spans);
});
