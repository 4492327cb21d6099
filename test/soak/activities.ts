// The activities that a kill interrupts. Each `prepare` function returns a step that repeats until the kill.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { createMarkedEssays } from '../fixtures/marked-essays.ts';
import { createCriterion, buildCsv, DETAILS } from '../fixtures/workspace.ts';
import { ApplicationError } from './targets.ts';
import { prepareTerm } from './term-activity.ts';

const RUBRIC = { name: 'Soak', criteria: [createCriterion('Ideas')] };
const MAIN_TITLE = 'Main';
const MAIN_ASSIGNMENT_ID = 1;
/** Above the minimum number of essays for training. */
export const CLASS_SIZE = 24;
const BATCH_SIZE = 4;
const POLL_INTERVAL_MS = 50;

/** The main assignment is alone in the class that the home screen lists first. */
const createAssignment = ({ call }, title) =>
  call('createAssignment', {
    details: { ...DETAILS, title, classes: [title === MAIN_TITLE ? 'A class' : 'Year 9'] },
    rubric: RUBRIC,
  });

/** Previews a sheet of new students with their marks, and returns the step that adds them. */
async function previewSheet({ target, markLog, random, tempDirectory }, id, count) {
  const rows = createMarkedEssays(count, Math.floor(random() * 1e9)).map(({ text, mark }) => [
    markLog.createStudentId(),
    text,
    mark,
  ]);
  const sheet = join(tempDirectory, 'class.csv');
  writeFileSync(sheet, buildCsv([['Student ID', 'Essay', 'Ideas'], ...rows]));
  await target.call('chooseEssays', { id, from: 'essay-files' }, sheet);
  const added = rows.map(([student, , mark]) => `${student}: ${mark}`);
  return () =>
    markLog.recordChange(
      (marks) => [...marks, ...added],
      () => target.call('confirmImport', {}),
    );
}

export async function setUpWorkspace(context) {
  const { call } = context.target;
  await (
    await previewSheet(context, await createAssignment(context.target, MAIN_TITLE), CLASS_SIZE)
  )();
  await call(
    'exportGrades',
    { id: MAIN_ASSIGNMENT_ID, format: 'csv', columns: ['total'] },
    join(context.exportDirectory, 'grades.csv'),
  );
}

async function prepareImport(context) {
  const id = await createAssignment(context.target, 'Late work');
  let confirmImport = await previewSheet(context, id, BATCH_SIZE);
  return async () => {
    await confirmImport();
    confirmImport = await previewSheet(context, id, BATCH_SIZE);
  };
}

async function prepareMarking({ target, markLog, random }) {
  const { grades, assignment } = await target.call('getClassView', { id: MAIN_ASSIGNMENT_ID });
  const essay = grades[Math.floor(random() * grades.length)];
  await target.openEssay(MAIN_TITLE, essay);
  let value = essay.cells[0].score;
  return () => {
    // Always a different level, since clicking the current one withdraws the mark.
    value = 1 + ((value + Math.floor(random() * 3)) % 4);
    return markLog.recordChange(
      (marks) => [...marks, `${essay.studentId}: ${value}`],
      () => target.mark(essay, assignment.rubric.criteria[0], value),
    );
  };
}

async function prepareTraining({ target: { call } }) {
  const plan = { selection: { assignmentIds: [MAIN_ASSIGNMENT_ID], raterIds: [1] }, settings: { epochs: 2 } };
  let run;
  async function pollTraining() {
    if (run?.errorMessage) throw new ApplicationError(run.errorMessage);
    if (!run?.isRunning) await call('trainScores', plan);
    await setTimeout(POLL_INTERVAL_MS);
    run = await call('getTrainingRun');
  }
  while (!run?.fractionDone) await pollTraining();
  return pollTraining;
}

async function prepareExport({ target: { call }, random, exportDirectory }) {
  const grades = (format) => [
    'exportGrades',
    { id: MAIN_ASSIGNMENT_ID, format, columns: ['total'] },
    join(exportDirectory, `grades.${format}`),
  ];
  const request = [
    grades('csv'),
    grades('xlsx'),
    ['exportRubric', { id: MAIN_ASSIGNMENT_ID }, join(exportDirectory, 'rubric.json')],
    [
      'exportFeedback',
      { id: MAIN_ASSIGNMENT_ID, format: 'docx', includeUnapproved: true },
      join(exportDirectory, 'feedback.zip'),
    ],
    ['exportClassPdf', { id: MAIN_ASSIGNMENT_ID, includeUnapproved: true }, join(exportDirectory, 'class.pdf')],
  ][Math.floor(random() * 5)];
  await call(...request);
  return () => call(...request);
}

async function prepareRestore({ target: { call } }) {
  await call('createBackup');
  const { backups } = await call('getWorkspaceStatus');
  return () => call('restoreBackup', { backup: backups.find(({ reason }) => reason === 'manual').name });
}

async function prepareErasure(context) {
  const { target, markLog } = context;
  await (
    await previewSheet(context, await createAssignment(target, 'Leavers'), BATCH_SIZE)
  )();
  await target.call('createBackup');
  const remainingStudents = markLog.confirmed.slice(-BATCH_SIZE).map((mark) => mark.split(':')[0]);
  return async () => {
    const student = remainingStudents.pop();
    if (!student) return setTimeout(POLL_INTERVAL_MS);
    const [{ token }] = await target.call('findStudents', { query: student });
    await markLog.recordChange(
      (marks) => marks.filter((mark) => !mark.startsWith(`${student}:`)),
      () => target.call('eraseStudent', { token }),
    );
  };
}

/** Each with the maximum delay before the kill, in milliseconds: enough for a few steps. */
export const ACTIVITIES = {
  import: [prepareImport, 1500],
  marking: [prepareMarking, 1000],
  export: [prepareExport, 600],
  term: [prepareTerm, 1000],
  training: [prepareTraining, 3000],
  restore: [prepareRestore, 1000],
  erasure: [prepareErasure, 3000],
};
