import { expect, test } from 'vitest';
import { approveEssay } from '../../../fixtures/approval.ts';
import { runCli } from '../../../fixtures/command.ts';
import { createFiles, createText, openClass } from '../../../fixtures/identity.ts';
import { openWorkspace } from '../../../fixtures/released.ts';
import { createTempDirectory, createTempFile } from '../../../fixtures/temp-files.ts';
import { createCriterion, ESSAYS } from '../../../fixtures/workspace.ts';

const MAKE_CURRENT = { 0: { makeCurrent: true } };

async function openMarkedEssay() {
  const app = await openClass();
  await app.importEssays(createFiles({ 'Ana Ruiz': 1 }));
  const [{ id: draftId }] = await app.loadGrades();
  await app.saveMarks(draftId, 3, 4);
  return { app, draftId };
}

test('a later file asks before it displaces a marked essay, and without an answer is stored beside it', async () => {
  const { app, draftId } = await openMarkedEssay();
  expect(await app.previewImport(createFiles({ 'Ana Ruiz': 2 }))).toMatchObject({
    rows: [{ question: 'displaces-marked' }],
  });
  expect(await app.call('confirmImport', {})).toEqual(['held']);
  expect(await app.listGrades()).toMatchObject([{ id: draftId, total: 7 }]);
  const [, revision] = await app.call('listVersions', { essayId: draftId });
  await app.call('makeVersionCurrent', { essayId: revision.essayId });
  expect(await app.listGrades()).toMatchObject([{ id: revision.essayId, status: 'scored' }]);
  await app.call('makeVersionCurrent', { essayId: draftId });
  expect(await app.listGrades()).toMatchObject([{ id: draftId, status: 'marked', total: 7 }]);
});

test('importing an earlier file again offers to make it current, with its marks', async () => {
  const { app, draftId } = await openMarkedEssay();
  await app.importEssays(createFiles({ 'Ana Ruiz': 2 }), MAKE_CURRENT);
  expect(await app.previewImport(createFiles({ 'Ana Ruiz': 1 }))).toMatchObject({
    rows: [{ outcome: 'inactive', question: 'stored-before' }],
  });
  expect(await app.call('confirmImport', MAKE_CURRENT)).toEqual(['restored']);
  expect(await app.loadGrades()).toMatchObject([{ id: draftId, total: 7 }]);
});

test('one version is removed without the others, and restoring it returns it to its essay', async () => {
  const { app, draftId } = await openMarkedEssay();
  await app.importEssays(createFiles({ 'Ana Ruiz': 2 }), MAKE_CURRENT);
  const [{ id: revisionId }] = await app.loadGrades();
  await app.call('removeVersion', { essayId: revisionId });
  expect(await app.loadGrades()).toMatchObject([{ id: draftId, total: 7 }]);
  await expect(app.call('removeVersion', { essayId: draftId })).rejects.toThrow('only version');
  await app.call('restoreFromTrash', (await app.call('listTrash'))[0]);
  expect(await app.loadGrades()).toMatchObject([{ id: draftId }]);
  expect(await app.call('listVersions', { essayId: draftId })).toHaveLength(2);
});

test('a removed version returns after the version that it was beside has been deleted for good', async () => {
  const { app, draftId } = await openMarkedEssay();
  await app.importEssays(createFiles({ 'Ana Ruiz': 2 }), MAKE_CURRENT);
  await app.call('removeVersion', { essayId: draftId });
  const [{ id: secondId }] = await app.loadGrades();
  await app.importEssays(createFiles({ 'Ana Ruiz': 3 }));
  await app.call('removeVersion', { essayId: secondId });
  const [second, draft] = await app.call('listTrash');
  expect(draft).toMatchObject({ name: 'Ana Ruiz', versionFile: 'Ana Ruiz.txt' });
  await app.call('eraseFromTrash', [second]);
  await app.call('restoreFromTrash', draft);
  expect(await app.call('listVersions', { essayId: draftId })).toMatchObject([{ marks: [3, 4] }, { isCurrent: true }]);
});

test.each([
  ['an approval', (app, essayId) => approveEssay(app, app.id, essayId)],
  ['a total', (app, essayId) => app.call('saveAdjustment', { essayId, adjustment: { totalOverride: 7 } })],
])('a later file still asks once a criterion is added after %s', async (_, gradeEssay) => {
  const app = await openClass();
  await app.importEssays(createTempFile('Ana Ruiz.txt', ESSAYS[3]));
  const { grades, assignment } = await app.getClassView();
  await gradeEssay(app, grades[0].id);
  const criteria = [...assignment.rubric.criteria, createCriterion('Style')];
  await app.call('changeRubric', { id: app.id, rubric: { ...assignment.rubric, criteria } });
  expect(await app.importEssays(createFiles({ 'Ana Ruiz': 2 }))).toEqual(['held']);
});

test.each(['Ana Ruiz.txt', 'untitled.txt'])('a new Works Cited page makes %s a new version', async (file) => {
  const app = await openClass();
  const final = `${ESSAYS[3]}\n\nWorks Cited\n\nPollan, Michael. Cooked. Penguin, 2013.`;
  await app.importEssays(createTempFile(file, ESSAYS[3]));
  expect(await app.importEssays(createTempFile(file, final))).toEqual(['revised']);
  expect(await app.importEssays(createTempFile(file, final))).toEqual(['unchanged']);
  const [{ id: essayId }, ...others] = await app.loadGrades();
  expect(others).toEqual([]);
  expect(await app.call('getEssay', { essayId })).toMatchObject({
    text: ESSAYS[3],
    excludedParts: [{ kind: 'references' }],
  });
});

test('a marked essay of release 0.1.0 stays current when a later file arrives', async () => {
  const app = await openWorkspace();
  const before = (await app.getClassView(1)).grades;
  const { id: essayId, student, total } = before.find(({ status }) => status === 'marked');
  const sheet = createTempFile('late.csv', `Student,Essay\n${student},"${createText(1)}"`);
  await app.call('chooseEssays', { id: 1, from: 'essay-files' }, sheet);
  expect(await app.call('confirmImport', {})).toEqual(['held']);
  expect(await app.call('getGrade', { essayId })).toMatchObject({ student, total });
});

test('the command line keeps a marked version and says so, unless --replace is given', () => {
  const options = ['--workspace', createTempDirectory({}), '--title', 'Cooking', '--rubric'];
  const levels = [1, 2].map((points) => ({ points, label: '', description: '' }));
  options.push(createTempFile('rubric.json', JSON.stringify({ name: 'Mine', criteria: [{ name: 'Ideas', levels }] })));
  const runGrade = (index, ...args) => runCli(['grade', createFiles({ 'Ana Ruiz': index }), ...options, ...args]);
  runGrade(1, '--marks', createTempFile('marks.csv', 'Student,Ideas\nAna Ruiz,2'));
  expect(runGrade(2).stderr).toMatch(/The version that you marked still counts.*--replace[^]*you marked 1\./);
  expect(runGrade(2, '--replace').stderr).toContain('you marked 0.');
});
