import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import readExcelFile from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { EXPORT_COLUMNS } from '../../../../main/domain/grades/grade-table.ts';
import { toCsv } from '../../../../main/formats/sheets/write-spreadsheet.ts';
import { approveEssay } from '../../../fixtures/approval.ts';
import { createTempFile, createTempDirectory } from '../../../fixtures/temp-files.ts';
import { buildCsv, DETAILS, ESSAYS, openApp, RUBRIC } from '../../../fixtures/workspace.ts';

const SHEET = buildCsv([
  ['Student', 'Student ID', 'Essay'],
  ['José García', '007', ESSAYS[0]],
  ['Ada Okafor', '4107', ESSAYS[1]],
]);

async function createGradedClass() {
  const app = await openApp();
  await app.importEssays(createTempFile('class.csv', SHEET));
  const [first, second] = await app.listGrades();
  await app.saveMarks(first.id, 2.5, 3);
  await app.call('saveEssayComment', { essayId: first.id, body: '=1+1, "nice"\nwork' });
  return { ...app, second };
}

test('text that looks like a formula stays text, and a negative score stays a number', () => {
  expect(toCsv([['=cmd()', '012', '@x', '+1', '-a', -1, 'a;b']])).toBe(
    '\uFEFF\'=cmd(),"=""012""",\'@x,\'+1,\'-a,-1,"a;b"\r\n',
  );
});

test.each(['csv', 'xlsx'])(
  'the %s records the source of each score, and reimporting it stores only the teacher’s marks',
  async (format) => {
    const app = await createGradedClass();
    const path = join(createTempDirectory({}), `grades.${format}`);
    await app.call('exportGrades', { id: app.id, format, columns: [...EXPORT_COLUMNS], includeUnapproved: true }, path);
    const [header, first, second] =
      format === 'csv' ? parse(readFileSync(path), { bom: true }) : (await readExcelFile(path))[0].data;
    expect(header.join()).toBe(
      'Student,Student ID,File,Class,Ideas,Ideas by,Spelling,Spelling by,Total,Total by,Percent,Letter,Status,Flags,Comment,Model scores',
    );
    const [id, comment] = format === 'csv' ? ['="007"', '\'=1+1, "nice"\nwork'] : ['007', '=1+1, "nice"\nwork'];
    expect(first.map((cell) => String(cell ?? ''))).toEqual([
      'José García',
      id,
      'class.csv',
      'Year 9',
      '2.5',
      'teacher',
      '3',
      'teacher',
      '5.5',
      'teacher',
      '68.75',
      'D',
      '',
      '',
      comment,
      '',
    ]);
    expect(second[5]).toBe('model (first estimate)');

    const reimported = app.bindAssignment(await app.call('createAssignment', { details: DETAILS, rubric: RUBRIC }));
    await reimported.importEssays(createTempFile('class.csv', SHEET));
    expect(await app.call('importMarks', { id: reimported.id }, path)).toBe(2);
    expect(await reimported.getClassView()).toMatchObject({
      problems: [],
      grades: [{ total: 5.5, status: 'marked' }, { status: 'scored' }],
    });
  },
);

test('a gradebook includes the model’s scores only if they are approved or requested', async () => {
  const app = await createGradedClass();
  const gradebook =
    'Student,ID,SIS User ID,SIS Login ID,Section,Cooking (77)\n    Points Possible,,,,,80\n"García, José",1,007,jg,A,\n"Okafor, Ada",2,4107,ao,A,12\n';
  await app.call('chooseGradebook', undefined, createTempFile('Grades.csv', gradebook));
  const previewOutcomes = async (includeUnapproved) =>
    (await app.call('previewGradebook', { id: app.id, includeUnapproved })).rows.map(({ outcome }) => outcome);
  expect([await previewOutcomes(false), await previewOutcomes(true)]).toEqual([
    ['filled', 'no-grade'],
    ['filled', 'replaced'],
  ]);

  const path = join(createTempDirectory({}), 'filled.csv');
  await app.call('saveGradebook', { id: app.id, includeUnapproved: false }, path);
  expect(readFileSync(path, 'utf8')).toBe(gradebook.replace('jg,A,', 'jg,A,55'));
  await approveEssay(app, app.id, app.second.id);
  expect(await previewOutcomes(false)).toEqual(['filled', 'replaced']);
});
