import { expect, onTestFinished, test, vi } from 'vitest';
import { openWorkspace } from '../../../fixtures/released.ts';
import { approveEssay } from '../../../fixtures/approval.ts';
import { createTempFile } from '../../../fixtures/temp-files.ts';
import { buildEssaySheet, createCriterion, DETAILS, ESSAYS, openApp, RUBRIC } from '../../../fixtures/workspace.ts';

async function openClass(options = {}) {
  const failures = [];
  const app = await openApp({
    onEvent: (event) => event.type === 'failed' && failures.push(event.message),
    ...options,
  });
  await app.importEssays(createTempFile('class.csv', buildEssaySheet(ESSAYS.slice(0, 3))));
  return { ...app, failures, essayIds: (await app.listGrades()).map(({ id }) => id) };
}

test('undo reverts one action at a time across essays, and redo repeats them', async () => {
  const { call, id, essayIds, getClassView, failures } = await openClass();
  const [first, second, third] = essayIds;
  const { assignment } = await getClassView();
  const criterionId = assignment.rubric.criteria[0].id;
  const spans = [{ start: 0, end: 10, type: 'Claim' }];
  const actions = [
    ['saveMark', { essayId: first, criterionId, value: 3, origin: 'teacher' }],
    ['saveMark', { essayId: first, criterionId, value: null, origin: 'teacher' }],
    ['saveMark', { essayId: second, criterionId, value: 1, origin: 'teacher' }],
    ['saveEssayComment', { essayId: third, body: 'Well argued.' }],
    ['addComment', { essayId: first, start: 0, end: 5, body: 'Why?' }],
    ['editComment', { commentId: 2, body: null }],
    ['editFeedback', { essayId: first, body: 'Good.' }],
    ['editFeedback', { essayId: first, body: null }],
    ['correctHighlights', { essayId: first, spans }],
    ['correctHighlights', { essayId: first, spans: [...spans, { start: 20, end: 30, type: 'Evidence' }] }],
    ['correctHighlights', { essayId: first, spans: null }],
    ['renameStudent', { essayId: second, name: 'Ana Diaz' }],
    ['changeRubric', { id, rubric: { ...RUBRIC, criteria: [createCriterion('Ideas', [0, 5, 10])] } }],
    ['editAssignment', { id, details: { ...DETAILS, classes: ['Year 10'], sources: ['Bread needs flour.'] } }],
    ['changePolicy', { id, policy: { ...assignment.policy, curve: [{ share: 0.5, percent: 70 }] } }],
    ['removeEssay', { essayId: third }],
    ['archiveAssignment', { id, archived: true }],
    ['removeClass', { name: 'Year 10' }],
  ];
  async function captureState() {
    const view = await getClassView();
    const essay = await call('getEssay', { essayId: first });
    return {
      assignment: view.assignment,
      grades: view.grades.map(({ student, comment, cells }) => [
        student,
        comment,
        cells.map((cell) => cell?.by === 'teacher' && cell.score),
      ]),
      essay: [essay.spans, essay.comments],
      isFeedbackEdited: (await call('getFeedback', { essayId: first, includeModelScores: false })).isEdited,
      lists: [await call('listAssignments'), await call('listTrash')],
    };
  }
  const states = [await captureState()];
  for (const [name, input] of actions) {
    await call(name, input);
    states.push(await captureState());
    expect(states.at(-1), name).not.toEqual(states.at(-2));
  }
  for (let index = actions.length - 1; index >= 0; index--) {
    await call('undoStep');
    expect(await captureState(), `undo ${actions[index][0]}`).toEqual(states[index]);
  }
  for (const [index, [name]] of actions.entries()) {
    await call('redoStep');
    expect(await captureState(), `redo ${name}`).toEqual(states[index + 1]);
  }
  expect(await call('redoStep')).toBeNull();
  expect(failures).toEqual([]);
});

test('undo restores the scores, keeps score exposure, and returns an approval whose model was replaced', async () => {
  const { call, id, store, essayIds, listGrades, saveMarks, failures } = await openClass();
  const [first, second, third] = essayIds;
  const listScores = async () => (await listGrades()).map(({ cells }) => cells.map(({ score }) => score));
  const initialScores = await listScores();
  await saveMarks(first, 4);
  await call('revealScores', { essayId: first });
  expect(await call('undoStep')).toMatchObject({ label: 'the mark of 4', essayId: first, assignment: { id } });
  expect(await listScores()).toEqual(initialScores);
  await saveMarks(first, 4, 4);
  expect(store.all('SELECT blind FROM marks')).toEqual([{ blind: 0 }, { blind: 0 }]);

  await listGrades();
  await approveEssay({ call }, id, third);
  const approved = (await listGrades())[2];
  expect(approved.isFinalised).toBe(true);
  await saveMarks(first, 1, 1);
  await call('withdrawApproval', { essayId: third });
  await saveMarks(second, 1);
  expect((await listScores())[2]).not.toEqual(approved.cells.map(({ score }) => score));
  await call('undoStep');
  await call('undoStep');
  expect((await listGrades())[2]).toMatchObject({ isFinalised: true, cells: approved.cells });
  expect(failures).toEqual([]);
});

test('an import can be undone while its essays are being analysed, and redone', async () => {
  const { call, importEssays, listGrades, store, failures } = await openClass();
  await importEssays(createTempFile('late.csv', buildEssaySheet(ESSAYS.slice(3, 6), 102)));
  expect(await call('undoStep')).toMatchObject({ label: 'the import' });
  expect((await listGrades()).map(({ id }) => id)).toEqual([1, 2, 3]);
  expect(store.all('SELECT 1 FROM students')).toHaveLength(3);
  await call('redoStep');
  expect((await listGrades()).map(({ id, cells }) => [id, cells.every(Boolean)])).toEqual(
    [1, 2, 4, 5, 6].map((id) => [id, true]),
  );
  expect(failures).toEqual([]);
});

test('keystrokes in one field are one step, and a refused or repeated edit is none', async () => {
  const app = await openWorkspace();
  // Stops the clock, so that a slow disk cannot separate the keystrokes.
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const saveComment = (essayId, body) => app.call('saveEssayComment', { essayId, body });
  const getComment = async (essayId) => (await app.call('getGrade', { essayId })).comment;
  const initialComments = [await getComment(1), await getComment(2)];
  for (const essayId of [1, 2])
    for (const body of ['G', 'Go', 'Good', ...(essayId === 2 ? [''] : [])]) await saveComment(essayId, body);
  await expect(app.saveIdeasMark(1, 99)).rejects.toThrow();
  await app.call('archiveAssignment', { id: 1, archived: false });
  await app.call('undoStep');
  expect(await getComment(2)).toBe('Good');
  await app.call('undoStep');
  expect([await getComment(1), await getComment(2)]).toEqual(['Good', initialComments[1]]);
  await saveComment(2, 'New');
  expect(await app.call('redoStep')).toBeNull();
});

test('a restore and an erasure each empty the history', async () => {
  const app = await openWorkspace();
  await app.saveIdeasMark(1, 1);
  await app.call('restoreBackup', { backup: app.workspace.listBackups()[0].name });
  expect(await app.call('undoStep')).toBeNull();
  await app.call('removeEssay', { essayId: 8 });
  await app.call('eraseStudent', (await app.call('findStudents', { query: 'Zofia' }))[0]);
  expect(await app.call('undoStep')).toBeNull();
  expect(await app.call('listTrash')).not.toContainEqual(expect.objectContaining({ name: 'Zofia Quillfeather' }));
});
