// Each action calls the app and applies the expected change to the model. One that does not apply does nothing.
import { expect } from 'vitest';
import { createTempFile } from '../../../fixtures/temp-files.ts';
import { buildCsv, ESSAYS } from '../../../fixtures/workspace.ts';
import {
  CRITERION_COUNT,
  createVersionModel,
  getConfirmedScores,
  getCurrentVersion,
  getMaxTotal,
  MAX_MARK,
} from './term-model.ts';

/** By student id. Two students share a name. */
export const ROSTER = { 501: 'Ana Ruiz', 502: 'Ben Cole', 503: 'Cara Diaz', 504: 'Dev Shah', 505: 'Ana Ruiz' };
export const CLASS_NAMES = ['Period 1', 'Period 2'];
const DAYS = [10, 12, 15];
const CORRECTED_NAMES = ['Anna Ruiz', 'Benjamin Coleman', 'Cara Diaz', 'Zoë O’Neill'];
const MARKS = Array.from({ length: MAX_MARK }, (_, index) => index + 1);
const TEXT_LENGTH = 400;

const findSubmission = ({ submissions }, studentId) => submissions.find((each) => each.studentId === studentId);

const findRowId = (term, studentId) =>
  term.app.store.one('SELECT student_id AS id FROM student_ids WHERE value = ?', studentId).id;
export const findClassId = (term, name) => term.app.store.one('SELECT id FROM classes WHERE name = ?', name).id;

/** Passes `action` a random essay of the assignment, if it has one. */
const onEssay = (action) => async (term, assignment) => {
  const submission = term.pick(assignment.submissions);
  if (submission) await action(term, { assignment, submission, version: getCurrentVersion(submission) });
};

async function importEssay(term, assignment) {
  const studentId = term.pick(Object.keys(ROSTER));
  const serial = term.nextSerial++;
  const classmate = term.pick(assignment.submissions);
  const copiedText = classmate && term.pick([true, false, false]) ? getCurrentVersion(classmate).text : undefined;
  const text =
    copiedText && !term.copiedTexts.has(copiedText)
      ? copiedText
      : `${term.pick(ESSAYS).slice(0, TEXT_LENGTH)} This is reason ${serial}.`;
  const submission = findSubmission(assignment, studentId);
  if (text === copiedText && (submission || term.authorsByText.get(text) === studentId)) return;
  if (text === copiedText) term.copiedTexts.add(text);
  else term.authorsByText.set(text, studentId);

  const submittedDay = term.pick(DAYS);
  const rows = [
    ['Timestamp', 'Student', 'Student ID', 'Essay'],
    [`2020-10-${submittedDay} 09:00`, ROSTER[studentId], studentId, text],
  ];
  await term.app.bindAssignment(assignment.id).previewImport(createTempFile('essays.csv', buildCsv(rows)));
  const makeCurrent = term.pick([true, undefined]);
  const [outcome] = await term.call('confirmImport', { 0: { makeCurrent } });
  const id = term.app.store.one('SELECT max(id) AS id FROM versions').id;
  const version = createVersionModel(id, serial, text, submittedDay);
  if (!submission)
    return void assignment.submissions.push({ studentId, versions: [version], currentId: id, daysLate: null });

  const previous = getCurrentVersion(submission);
  const hasWork = previous.override !== null || getConfirmedScores(previous).some((score) => score !== null);
  expect(outcome).toBe(hasWork && !makeCurrent ? 'held' : 'revised');
  submission.versions.push(version);
  if (outcome === 'revised') submission.currentId = id;
}

async function saveMark(term, { assignment, version }) {
  const [index, value] = [term.pick([...Array(CRITERION_COUNT).keys()]), term.pick([...MARKS, ...MARKS, null])];
  const criterionId = (await term.loadRubric(assignment)).criteria[index].id;
  await term.call('saveMark', { essayId: version.id, criterionId, value, origin: 'teacher' });
  version.marks[index] = value;
  version.hasBlindMark[index] = value !== null && (version.hasBlindMark[index] || !term.exposed.has(version.serial));
}

/** Another essay is marked, and the model refitted, between showing the scores and approving them. */
async function approveEssay(term, { assignment, submission, version }) {
  await term.call('revealScores', { essayId: version.id });
  term.exposed.add(version.serial);
  const scores = (await term.call('getGrade', { essayId: version.id })).cells.map(({ score }) => score);
  const other = term.pick(assignment.submissions.filter((each) => each !== submission));
  if (other) await term.runStep(() => saveMark(term, { assignment, version: getCurrentVersion(other) }));
  const rubricVersionId = (await term.loadRubric(assignment)).versionId;
  await term.call('approveEssay', { essayId: version.id, rubricVersionId, scores });
  for (const [index, score] of scores.entries())
    if (version.marks[index] === null) version.approvedScores[index] = score;
}

async function overrideTotal(term, { assignment, version }) {
  const total = term.pick([0, 7, 7.5, 85, 120, null]);
  const call = term.call('saveAdjustment', { essayId: version.id, adjustment: { totalOverride: total } });
  if (total > getMaxTotal(assignment)) return expect(call).rejects.toThrow('My total');
  await call;
  version.override = total === null ? null : { total, maxTotal: getMaxTotal(assignment) };
}

async function reassignEssay(term, { assignment, submission, version }) {
  const studentId = term.pick(Object.keys(term.model.names).filter((id) => !findSubmission(assignment, id)));
  if (!studentId) return;
  await term.call('reassignEssay', {
    essayId: version.id,
    studentId: findRowId(term, studentId),
    includeAllVersions: true,
  });
  submission.studentId = studentId;
}

async function restoreEssay(term, assignment) {
  const submission = assignment.trash.at(-1);
  if (!submission) return;
  const { id } = term.app.store.one('SELECT submission_id AS id FROM versions WHERE id = ?', submission.currentId);
  expect(await term.call('listTrash')).toContainEqual(expect.objectContaining({ kind: 'essay', id }));
  const call = term.call('restoreFromTrash', { kind: 'essay', id });
  if (findSubmission(assignment, submission.studentId)) return expect(call).rejects.toThrow('another essay');
  await call;
  assignment.submissions.push(assignment.trash.pop());
}

async function removeVersion(term, { assignment, submission }) {
  const version = term.pick(submission.versions);
  const call = term.call('removeVersion', { essayId: version.id });
  if (submission.versions.length === 1) return expect(call).rejects.toThrow('only version');
  await call;
  submission.versions = submission.versions.filter((each) => each !== version);
  if (submission.currentId === version.id) submission.currentId = submission.versions.at(-1).id;
  assignment.removedVersions.push({ studentId: submission.studentId, version });
}

/** The version joins its student's essay, whose current version stays. */
async function restoreVersion(term, assignment) {
  const removed = term.pick(assignment.removedVersions);
  const submission = removed && findSubmission(assignment, removed.studentId);
  if (!submission) return;
  const { id } = term.app.store.one('SELECT submission_id AS id FROM versions WHERE id = ?', removed.version.id);
  await term.call('restoreFromTrash', { kind: 'essay', id });
  assignment.removedVersions = assignment.removedVersions.filter((each) => each !== removed);
  submission.versions = [...submission.versions, removed.version].sort((a, b) => a.id - b.id);
}

async function changeWeights(term, assignment) {
  const weights = term.pick([null, [50, 50], [70, 30]]);
  const rubric = await term.loadRubric(assignment);
  const criteria = rubric.criteria.map((criterion, index) => ({ ...criterion, weight: weights?.[index] }));
  await term.call('changeRubric', { id: assignment.id, rubric: { ...rubric, criteria } });
  assignment.weights = weights;
}

async function exportUnapproved(term, { id, submissions }) {
  await term.app.call('exportGrades', { id, format: 'csv', includeUnapproved: true }, term.createOutputPath());
  for (const version of submissions.map(getCurrentVersion))
    if (version.marks.includes(null)) term.exposed.add(version.serial);
}

async function setMissingOutcome(term, assignment) {
  const [studentId, outcome] = [term.pick(Object.keys(ROSTER)), term.pick(['zero', 'zero', 'excused', null])];
  const call = term.call('setMissingOutcome', { id: assignment.id, authorIds: [findRowId(term, studentId)], outcome });
  if (findSubmission(assignment, studentId)) return expect(call).rejects.toThrow('now has an essay');
  await call;
  assignment.outcomes[studentId] = outcome;
}

async function moveStudent(term) {
  const studentId = term.pick(Object.keys(ROSTER));
  const from = term.model.classNames[studentId];
  const to = (term.model.classNames[studentId] = CLASS_NAMES.find((name) => name !== from));
  const [classId, toClassId] = [findClassId(term, from), findClassId(term, to)];
  await term.call('moveStudents', { classId, toClassId, studentIds: [findRowId(term, studentId)] });
}

async function setDueDate(term, assignment) {
  const dueDay = (assignment.dueDay = term.pick([...DAYS, null]));
  await term.call('setDueDate', { id: assignment.id, dueAt: dueDay && `2020-10-${dueDay}T09:00` });
}

export async function restoreAssignment(term, assignment) {
  await term.call('restoreFromTrash', { kind: 'assignment', id: assignment.id });
  assignment.isRemoved = false;
}

/** By name: the action's relative frequency, and the action. */
export const ACTIONS = {
  importEssay: [6, importEssay],
  saveMark: [10, onEssay(saveMark)],
  approveEssay: [2, onEssay(approveEssay)],
  overrideTotal: [2, onEssay(overrideTotal)],
  reassignEssay: [1, onEssay(reassignEssay)],
  restoreEssay: [2, restoreEssay],
  removeVersion: [2, onEssay(removeVersion)],
  restoreVersion: [2, restoreVersion],
  setMissingOutcome: [3, setMissingOutcome],
  moveStudent: [2, moveStudent],
  setDueDate: [2, setDueDate],
  changeWeights: [2, changeWeights],
  exportUnapproved: [1, exportUnapproved],
  withdrawApproval: [
    1,
    onEssay(async (term, { version }) => {
      await term.call('withdrawApproval', { essayId: version.id });
      version.approvedScores.fill(null);
    }),
  ],
  makeVersionCurrent: [
    2,
    onEssay(async (term, { submission }) => {
      submission.currentId = term.pick(submission.versions).id;
      await term.call('makeVersionCurrent', { essayId: submission.currentId });
    }),
  ],
  renameStudent: [
    1,
    onEssay(async (term, { submission, version }) => {
      const name = (term.model.names[submission.studentId] = term.pick(CORRECTED_NAMES));
      await term.call('renameStudent', { essayId: version.id, name });
    }),
  ],
  setDaysLate: [
    1,
    onEssay(async (term, { submission, version }) => {
      submission.daysLate = term.pick([0, 1, 3, null]);
      await term.call('saveAdjustment', { essayId: version.id, adjustment: { daysLate: submission.daysLate } });
    }),
  ],
  setLatePenalty: [
    1,
    async (term, assignment) => {
      assignment.latePenalty = term.pick([0, 10]);
      await term.call('changePolicy', { id: assignment.id, policy: { latePenalty: assignment.latePenalty } });
    },
  ],
  removeEssay: [
    2,
    onEssay(async (term, { assignment, submission, version }) => {
      await term.call('removeEssay', { essayId: version.id });
      assignment.trash.push(...assignment.submissions.splice(assignment.submissions.indexOf(submission), 1));
    }),
  ],
  removeAssignment: [
    1,
    async (term, assignment) => {
      await term.call('removeAssignment', { id: assignment.id });
      assignment.isRemoved = true;
    },
  ],
  undoStep: [5, (term) => term.revertStep('undo', 'redo')],
  redoStep: [2, (term) => term.revertStep('redo', 'undo')],
};
