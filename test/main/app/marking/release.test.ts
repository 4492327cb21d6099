import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { listHandouts } from '../../../../main/app/feedback/handouts.ts';
import { loadAssignment } from '../../../../main/store/assignments.ts';
import { hasScoreExposure, loadCurrentMarks } from '../../../../main/store/marks.ts';
import { approveEssay } from '../../../fixtures/approval.ts';
import { createTempDirectory, createTempFile } from '../../../fixtures/temp-files.ts';
import { buildEssaySheet, createCriterion, ESSAYS, openApp } from '../../../fixtures/workspace.ts';

const RUBRIC = { name: 'Mine', criteria: ['Ideas', 'Organisation', 'Spelling'].map((name) => createCriterion(name)) };

async function createClass(texts = ESSAYS.slice(4, 6), rubric = RUBRIC) {
  const app = await openApp({ rubric });
  const { id, call, store } = app;
  await app.importEssays(createTempFile('class.csv', buildEssaySheet(texts)));
  const getRubric = async () => (await app.getClassView()).assignment.rubric;
  async function exportRows(options = {}) {
    const path = join(createTempDirectory({}), 'grades.csv');
    await call('exportGrades', { id, format: 'csv', ...options }, path);
    return parse(readFileSync(path), { bom: true, columns: true });
  }
  return {
    ...app,
    ids: (await app.listGrades()).map((grade) => grade.id),
    getRubric,
    exportRows,
    adjust: (essayId, adjustment) => call('saveAdjustment', { essayId, adjustment }),
    async editCriteria(edit) {
      const current = await getRubric();
      await call('changeRubric', { id, rubric: { ...current, criteria: edit(current.criteria) } });
      await app.getClassView();
    },
    /** The first student's percentage in each place that a grade leaves through, and their points out of 150. */
    async listExportedFigures() {
      const gradebook =
        'Student,ID,SIS User ID,SIS Login ID,Section,Cooking (7)\n Points Possible,,,,,150\nA,1,100,a,A,\n';
      await call('chooseGradebook', undefined, createTempFile('Grades.csv', gradebook));
      const [row] = await exportRows();
      const { versions } = await call('getStudentPage', { essayId: (await app.listGrades())[0].id });
      const [handout] = listHandouts(store, loadAssignment(store, id), false);
      return {
        sheet: row.Percent ? `${row.Percent}% ${row.Letter}` : null,
        handout: handout.scores.find(([name]) => name === 'Grade')?.[1] ?? null,
        page: versions.at(-1).percent,
        gradebook: (await call('previewGradebook', { id, includeUnapproved: false })).rows[0].new,
      };
    },
  };
}

const WITHHELD = { sheet: null, handout: null, page: null, gradebook: null };
const setWeights = (weights) => (criteria) =>
  criteria.map((criterion, index) => ({ ...criterion, weight: weights[index] }));
const getScores = ({ cells }) => cells.map(({ score }) => score);

test('every export withholds a grade until it is confirmed, and then shows the same figure, rounded once', async () => {
  const app = await createClass();
  await app.saveMarks(app.ids[0], 3, 3);
  expect(await app.listExportedFigures()).toEqual(WITHHELD);
  expect((await app.exportRows())[0]).toMatchObject({ Ideas: '3', Spelling: '', Total: '', 'Total by': '' });

  await app.saveMarks(app.ids[0], 3, 3, 2);
  expect(await app.listExportedFigures()).toEqual({
    sheet: '66.67% D',
    handout: '66.67% D',
    page: 66.67,
    gradebook: '100',
  });
  await app.call('changePolicy', { id: app.id, policy: { latePenalty: 10 } });
  await app.adjust(app.ids[0], { daysLate: 2 });
  expect(await app.listExportedFigures()).toEqual({
    sheet: '46.67% F',
    handout: '46.67% F',
    page: 46.67,
    gradebook: '70',
  });

  await app.editCriteria(setWeights([40, 30, 30]));
  await app.adjust(app.ids[0], { daysLate: 0 });
  await app.editCriteria(setWeights([33, 33, 33]));
  expect((await app.listExportedFigures()).gradebook).toBe('100');
});

test('unapproved scores are exported only on request, labelled, and then no longer blind', async () => {
  const app = await createClass();
  await app.exportRows();
  await app.exportRows({ columns: ['flags'], includeUnapproved: true });
  expect(hasScoreExposure(app.store, app.ids[0])).toBe(false);
  const [row] = await app.exportRows({ columns: ['total'], includeUnapproved: true });
  expect(row).toMatchObject({ Total: expect.stringMatching(/^\d+$/), 'Total by': 'model (first estimate)' });
  expect(hasScoreExposure(app.store, app.ids[0])).toBe(true);
});

test('the teacher’s total stays with its version', async () => {
  const app = await createClass();
  await app.adjust(app.ids[0], { totalOverride: 11 });
  expect((await app.listExportedFigures()).sheet).toBe('91.67% A');
  await app.importEssays(createTempFile('revision.csv', buildEssaySheet([ESSAYS[8]])), { 0: { makeCurrent: true } });
  const [revision] = await app.listGrades();
  expect(revision).toMatchObject({
    totalOverride: null,
    isFinalised: false,
    inactiveOverride: { total: 11, reason: 'other-version' },
  });
  expect(await app.listExportedFigures()).toEqual(WITHHELD);
  const { versions } = await app.call('getStudentPage', { essayId: revision.id });
  expect(versions.map(({ total }) => total)).toEqual([11, null]);
});

test('the teacher’s total lapses with its scale, holds the grade back, and counts again with that scale', async () => {
  const app = await createClass();
  await app.saveMarks(app.ids[0], 2, 2, 2);
  await app.adjust(app.ids[0], { totalOverride: 11 });
  const rubric = await app.getRubric();
  const weighted = { ...rubric, criteria: setWeights([40, 30, 30])(rubric.criteria) };
  expect(await app.call('countInvalidatedOverrides', { id: app.id, rubric: weighted })).toBe(1);
  await app.editCriteria(setWeights([40, 30, 30]));
  expect(await app.listExportedFigures()).toEqual(WITHHELD);
  expect((await app.exportRows({ includeUnapproved: true }))[0].Total).toBe('');
  await app.editCriteria(setWeights([]));
  expect((await app.listExportedFigures()).sheet).toBe('91.67% A');
  await app.editCriteria(setWeights([40, 30, 30]));
  await app.adjust(app.ids[0], { totalOverride: null });
  expect((await app.listExportedFigures()).sheet).toBe('50% F');
});

test('the teacher’s total is bounded unless the assignment allows extra credit', async () => {
  const app = await createClass();
  await expect(app.adjust(app.ids[0], { totalOverride: 85 })).rejects.toThrow('out of 12, so it cannot be 85');
  await expect(app.adjust(app.ids[0], { totalOverride: -1 })).rejects.toThrow('cannot be -1');
  await expect(app.adjust(app.ids[0], { daysLate: 1.5 })).rejects.toThrow(/“Days late”.*not 1\.5/);
  await expect(app.adjust(app.ids[0], { daysLate: -1 })).rejects.toThrow(/“Days late”.*not -1/);
  await app.call('changePolicy', { id: app.id, policy: { allowsExtraCredit: true } });
  await app.adjust(app.ids[0], { totalOverride: 15 });
  expect((await app.listExportedFigures()).sheet).toBe('125% A');
  await app.call('changePolicy', { id: app.id, policy: {} });
  expect(await app.listExportedFigures()).toEqual(WITHHELD);
});

test('an edit cannot turn percentages into multipliers by a blank, changed or removed weight', async () => {
  const criteria = ['A', 'B', 'C', 'D'].map((name) => createCriterion(name, undefined, { weight: 25 }));
  const app = await openApp({ rubric: { name: 'Weighted', criteria } });
  const { rubric } = (await app.getClassView()).assignment;
  const callWith = (method, edited) => app.call(method, { id: app.id, rubric: { ...rubric, criteria: edited } });
  await expect(callWith('changeRubric', [...rubric.criteria, createCriterion('Voice')])).rejects.toThrow(
    '“Voice” needs a weight',
  );
  await expect(callWith('changeRubric', setWeights([27, 25, 25, 25])(rubric.criteria))).rejects.toThrow(
    'add up to 102',
  );
  await expect(callWith('changeRubric', rubric.criteria.slice(1))).rejects.toThrow('add up to 75');
  expect((await app.getClassView()).maxTotal).toBe(100);
  expect(await callWith('previewTotalScale', setWeights([2, 1, 1, 1])(rubric.criteria))).toMatchObject({
    maxTotal: 20,
    error: undefined,
    needsConfirmation: true,
  });
  // A rubric from a file has no ids, and keeps the total that it always had.
  await callWith('changeRubric', setWeights([27, 25, 25, 25])(criteria));
  expect((await app.getClassView()).maxTotal).toBe(408);
});

test('approval stores the scores that were shown, across a refit and an added criterion', async () => {
  const app = await createClass(ESSAYS.slice(6), { ...RUBRIC, criteria: RUBRIC.criteria.slice(0, 2) });
  const essayId = app.ids.at(-1);
  const getGrade = async () => (await app.listGrades()).at(-1);
  const shown = { essayId, rubricVersionId: (await app.getRubric()).versionId, scores: getScores(await getGrade()) };
  await expect(app.call('approveEssay', shown)).rejects.toThrow('show its scores first');
  await app.call('revealScores', { essayId });
  for (const id of app.ids.slice(0, -1)) await app.saveMarks(id, 1, 1);
  expect(getScores(await getGrade())).not.toEqual(shown.scores);
  await app.call('approveEssay', shown);
  expect(getScores(await getGrade())).toEqual(shown.scores);

  await app.editCriteria((criteria) => [...criteria, RUBRIC.criteria[2]]);
  const extended = await getGrade();
  expect([extended.isFinalised, getScores(extended).slice(0, 2)]).toEqual([false, shown.scores]);
  await expect(app.call('approveEssay', { ...shown, scores: getScores(extended) })).rejects.toThrow(
    'rubric has changed',
  );
  await approveEssay(app, app.id, essayId);
  await app.saveMarks(app.ids[0], 4, 4, 1);
  expect([(await getGrade()).status, getScores(await getGrade())]).toEqual(['approved', getScores(extended)]);
});

test('the picked essays are covered, and only marks on those are blind', async () => {
  const app = await createClass(ESSAYS);
  expect(await app.getClassView()).toMatchObject({ coveredIds: app.ids, needsPick: true });
  await app.call('pickEssays', { id: app.id });
  const { coveredIds, needsPick } = await app.getClassView();
  expect([coveredIds.length, needsPick]).toEqual([10, false]);
  expect(await app.call('suggestEssays', { id: app.id, count: 10 })).toEqual(coveredIds);
  const shownIds = app.ids.filter((id) => !coveredIds.includes(id));
  const { criteria } = await app.call('getClassInsight', { id: app.id });
  expect(criteria[0].levels.flatMap(({ essayIds }) => essayIds).toSorted((a, b) => a - b)).toEqual(shownIds);
  expect((await app.call('pickSpotCheck', { id: app.id, count: 12 })).toSorted((a, b) => a - b)).toEqual(coveredIds);

  await app.call('exposeScores', { essayIds: [coveredIds[1]] });
  for (const essayId of [coveredIds[0], coveredIds[1], shownIds[0]]) await app.saveMarks(essayId, 2);
  const marks = loadCurrentMarks(app.store, loadAssignment(app.store, app.id));
  expect([...marks.values()].map(({ blindValue }) => blindValue)).toEqual([2, null, null]);
});

test('no essay is approved unread before its criteria have earned it', async () => {
  const app = await createClass(ESSAYS);
  async function approveAll() {
    const shown = (await app.listGrades()).map((grade) => ({ essayId: grade.id, scores: getScores(grade) }));
    return app.call('approveInBulk', { id: app.id, shown, rubricVersionId: (await app.getRubric()).versionId });
  }
  expect((await approveAll()).essayIds).toEqual([]);
  for (const [index, essayId] of app.ids.slice(1, 11).entries())
    await app.saveMarks(essayId, ...Array(3).fill(1 + Math.floor(index / 3)));
  const { essayIds, blockingCriteria } = await approveAll();
  expect([essayIds, blockingCriteria.map(({ name }) => name)]).toEqual([[], ['Ideas', 'Organisation', 'Spelling']]);
});
