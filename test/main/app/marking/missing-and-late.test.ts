import { expect, onTestFinished, test, vi } from 'vitest';
import { fillGradebookFile } from '../../../../main/formats/gradebooks/fill.ts';
import { buildClassSheet, createText, openUnscoredApp } from '../../../fixtures/sections.ts';
import { createTempFile } from '../../../fixtures/temp-files.ts';
import { buildCsv } from '../../../fixtures/workspace.ts';

const NAMES = ['Ana Ruiz', 'Ben Cole', 'Cara Diaz', 'Dev Shah'];

async function openClass() {
  const app = await openUnscoredApp(['P1', 'P2']);
  app.workers.run = (_task, request) => fillGradebookFile(request);
  const setTotals = async () => {
    for (const { id: essayId } of (await app.getView()).grades)
      await app.call('saveAdjustment', { essayId, adjustment: { totalOverride: 8 } });
  };
  return {
    ...app,
    setTotals,
    listLateness: async () => (await app.getView()).grades.map((grade) => grade.lateQuestion ?? grade.daysLate),
    async previewGradebook(text, options = {}) {
      await app.call('chooseGradebook', undefined, createTempFile('gradebook.csv', text));
      return app.call('previewGradebook', { id: app.id, includeUnapproved: false, maximum: 10, ...options });
    },
  };
}

/** In P1, Ana has an essay, Ben a zero, Cara is excused and Dev is missing. Eve, in P2, has an essay. */
async function openClassWithOutcomes() {
  const app = await openClass();
  await app.importFiles({
    'roster.csv': buildCsv([['Student', 'Period'], ...NAMES.map((name) => [name, 1]), ['Eve Park', 2]]),
    'essays.csv': buildClassSheet(['Ana Ruiz', 'Eve Park']),
  });
  await app.setTotals();
  await app.call('changePolicy', { id: app.id, policy: { curve: [{ share: 0, percent: 50 }] } });
  for (const [name, outcome] of [
    ['Ben Cole', 'zero'],
    ['Cara Diaz', 'excused'],
  ])
    await app.call('setMissingOutcome', { id: app.id, authorIds: [app.findStudentId(name)], outcome });
  return app;
}

const listCells = (format) => [...NAMES, 'Eve Park'].map((name, index) => format(...name.split(' '), index + 1));
const GRADEBOOKS = {
  Canvas: ['Student,ID,Section,Cooking (71)', ...listCells((given, family, id) => `"${family}, ${given}",${id},A,`)],
  'Moodle worksheet': [
    'Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Last modified (grade)',
    ...listCells((given, family, id) => `Participant ${id},${given} ${family},No submission,,10.00,Yes,-`),
  ],
  'Moodle export': [
    'First name,Last name,ID number,Institution,Department,Email address,Assignment: Cooking (Real),Last downloaded from this course',
    ...listCells((given, family, id) => `${given},${family},${id},,,s${id}@school.test,-,1760000000`),
  ],
  Blackboard: [
    'Last Name,First Name,Username,Last Access,Cooking [Total Pts: 10 Score] |55',
    ...listCells((given, family, id) => `${family},${given},user${id},,`),
  ],
  Schoology: [
    'First Name,Last Name,Unique User ID,Cooking',
    ...listCells((given, family, id) => `${given},${family},${id},`),
  ],
};

test.each(Object.keys(GRADEBOOKS))(
  '%s gets one class’s grades and zeros, and nothing for undecided work',
  async (name) => {
    const app = await openClassWithOutcomes();
    const { rows, warnings } = await app.previewGradebook(GRADEBOOKS[name].join('\n'), {
      classId: app.findClassId('P1'),
    });
    expect(rows.map((row) => row.new)).toEqual(['10', '0', name === 'Canvas' ? 'EX' : null, null, null]);
    expect(warnings.join().includes('Excuse Cara Diaz')).toBe(name !== 'Canvas');
  },
);

test('the spreadsheet has zeros, and a zero gives way to its essay', async () => {
  const app = await openClassWithOutcomes();
  const columns = ['class', 'percent', 'letter', 'status'];
  expect(await app.exportRows({ classId: app.findClassId('P1'), columns })).toEqual([
    ['Student', 'Class', 'Percent', 'Letter', 'Status'],
    ['Ana Ruiz', 'P1', '100', 'A', ''],
    ['Ben Cole', 'P1', '0', 'F', 'Missing, given zero'],
    ['Cara Diaz', 'P1', 'Excused', 'Excused', 'Excused'],
    ['Dev Shah', 'P1', '', '', 'Missing'],
  ]);

  await app.importFiles({ 'late.csv': buildClassSheet(['Ben Cole'], 'late') });
  expect((await app.getView()).grades[2]).toMatchObject({ student: 'Ben Cole', replacedOutcome: 'zero', total: null });
  expect((await app.exportRows({ columns: ['percent'] })).slice(3)).toEqual([
    ['Ben Cole', ''],
    ['Cara Diaz', 'Excused'],
  ]);
  const { rows, exclusions } = await app.previewGradebook(GRADEBOOKS.Canvas.join('\n'));
  expect([rows[1].new, exclusions]).toEqual([null, [expect.stringContaining('Ben Cole’s essay has arrived')]]);
  const zeroRequest = { id: app.id, authorIds: [app.findStudentId('Ben Cole')], outcome: 'zero' };
  await expect(app.call('setMissingOutcome', zeroRequest)).rejects.toThrow('now has an essay');
});

test('work is not missing before it is due', async () => {
  const app = await openClassWithOutcomes();
  await app.call('setDueDate', { id: app.id, dueAt: '2999-01-01T08:00' });
  expect(await app.listRows()).toContain('Dev Shah, P1, awaited');
  await expect(app.call('setDueDate', { id: app.id, dueAt: '2026-02-30T08:00' })).rejects.toThrow('due date');
});

test('a Canvas file that is late by unknown days neither costs nor spares points until the teacher says', async () => {
  const app = await openClass();
  const files = {
    'ruizana_LATE_1_88213_essay.txt': createText(1),
    'coleben_2_88214_my_LATE_essay.txt': createText(2),
    'diazcara_late_3_88215_essay.txt': createText(3),
  };
  await app.importFiles(files);
  await app.setTotals();
  const listPercents = async () => (await app.getView()).grades.map(({ percent }) => percent);
  expect(await app.listLateness()).toEqual(['unknown-days', 0, 'unknown-days']);
  expect(await listPercents()).toEqual([100, 100, 100]);

  await app.call('changePolicy', { id: app.id, policy: { latePenalty: 10 } });
  const { rows, exclusions } = await app.previewGradebook(GRADEBOOKS.Canvas.join('\n'));
  expect([rows[0].new, rows[1].new, exclusions.length]).toEqual([null, '10', 2]);
  const [first, , third] = (await app.getView()).grades;
  await app.call('setDaysLate', { id: app.id, essayIds: [first.id], daysLate: 2 });
  await app.call('saveAdjustment', { essayId: third.id, adjustment: { daysLate: 0 } });
  await app.importFiles(files);
  expect(await listPercents()).toEqual([80, 100, 100]);
  await app.call('saveAdjustment', { essayId: third.id, adjustment: { daysLate: null } });
  expect(await listPercents()).toEqual([80, 100, null]);
});

test.each([
  ['Blackboard', (name, day) => `Cooking_${name}_attempt_2026-10-${day}-23-59-40_essay.txt`],
  ['Brightspace', (name, day) => `${100 + name.length}-55 - ${name} Ruiz - Oct ${day}, 2026 1159 PM - essay.txt`],
])('%s times follow the due date, and a late second attempt is left to the teacher', async (_, buildName) => {
  const app = await openClass();
  const attempts = [
    ['Al', 16],
    ['Ben', 18],
    ['Cara', 15],
    ['Cara', 17],
  ];
  const files = Object.fromEntries(attempts.map(([name, day]) => [buildName(name, day), createText(name + day)]));
  await app.importFiles(files, { classChoices: { classNames: { '': 'P1' } } });
  expect(await app.listLateness()).toEqual([0, 0, 0]);
  await app.call('setDueDate', { id: app.id, dueAt: '2026-10-16T23:59' });
  // The same text, sent again later.
  await app.importFiles({ [buildName('Al', 20)]: createText('Al16') });
  expect(await app.listLateness()).toEqual([0, 2, 'late-revision']);
  await app.call('setDueDate', { id: app.id, classId: app.findClassId('P1'), dueAt: '2026-10-18T08:00' });
  expect(await app.listLateness()).toEqual([0, 1, 0]);
});

test('a revision after the due date does not make an essay late by itself', async () => {
  const app = await openClass();
  await app.importFiles({ 'Ruiz, Ana - 1/Revision 1 - On time/essay.txt': createText(1) });
  const [{ id: essayId }] = (await app.getView()).grades;
  await app.importFiles({ 'Ruiz, Ana - 1/Revision 2 - Late/essay.txt': createText(2) });
  expect(await app.listLateness()).toEqual(['late-revision']);
  await app.call('makeVersionCurrent', { essayId });
  expect(await app.listLateness()).toEqual([0]);
});

test('Moodle’s worksheet gives the days, also after the essays, and its extensions stand', async () => {
  const app = await openClass();
  await app.importFiles(
    Object.fromEntries(
      NAMES.map((name, index) => [`${name}_${index + 1}_assignsubmission_file_essay.txt`, createText(index)]),
    ),
  );
  const statuses = [
    ['Submitted for grading -  - ', 'Friday, 16 October 2026, 9:05 PM'],
    ['Submitted for grading - 2 days 3 hours late', 'Monday, 19 October 2026, 2:59 AM'],
    ['Submitted for grading - 5 mins 2 secs late - Graded', 'Saturday, October 17, 2026, 12:04 AM'],
    [
      'Submitted for grading - Extension granted until: Friday, 23 October 2026, 11:59 PM',
      'Tuesday, 20 October 2026, 8:00 AM',
    ],
  ];
  const rows = NAMES.map((name, index) => [`Participant ${index + 1}`, name, ...statuses[index]]);
  await app.importFiles({
    'w.csv': buildCsv([['Identifier', 'Full name', 'Status', 'Last modified (submission)'], ...rows]),
  });
  expect(await app.listLateness()).toEqual([0, 3, 1, 0]);
  await app.call('setDueDate', { id: app.id, dueAt: '2026-10-17T23:59' });
  expect(await app.listLateness()).toEqual([0, 2, 0, 0]);
});

test('a form’s timestamps are converted to this computer’s zone', async () => {
  vi.stubEnv('TZ', 'America/Chicago');
  onTestFinished(() => void vi.unstubAllEnvs());
  const app = await openClass();
  const times = ['2026/10/17 12:30:00 AM GMT-4', '2026/10/17 1:30:00 AM EDT', '2026-10-17 04:58:00 UTC'];
  const rows = times.map((time, index) => [time, NAMES[index], createText(index)]);
  await app.importFiles({ 'form.csv': buildCsv([['Timestamp', 'Name', 'Essay'], ...rows]) });
  await app.call('setDueDate', { id: app.id, dueAt: '2026-10-16T23:59' });
  expect(await app.listLateness()).toEqual([0, 1, 0]);
  vi.stubEnv('TZ', 'Asia/Tokyo');
  expect(await app.listLateness()).toEqual([0, 1, 0]);
});
