import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkQuotations } from '../../../../models/checks/quotations.ts';
import { buildDocx, buildPdf, buildPdfFromPages } from '../../../fixtures/documents.ts';
import { createTempFile, createTempDirectory } from '../../../fixtures/temp-files.ts';
import { buildCsv, DETAILS, ESSAYS, openApp, RUBRIC } from '../../../fixtures/workspace.ts';

const getLabels = (grades) => grades.map(({ label }) => label);

test('one essay gets the same scores as txt, docx and pdf, and a corrupt file does not stop the import', async () => {
  const app = await openApp();
  const paragraphs = ESSAYS[6].split('\n\n');
  await app.importEssays(
    createTempDirectory({
      'a.txt': ESSAYS[6],
      'b.docx': await buildDocx(paragraphs),
      'c.pdf': buildPdf(paragraphs),
      'd.docx': 'PK damaged',
    }),
  );
  const { grades, problems } = await app.getClassView();
  expect(grades.map(({ cells }) => cells)).toEqual(Array(3).fill(grades[0].cells));
  expect(problems).toMatchObject([{ file: 'd.docx', cause: 'corrupt' }]);
});

test('a preview stores nothing', async () => {
  const app = await openApp();
  const preview = await app.previewImport(createTempDirectory({ 'Ada Okafor.txt': ESSAYS[0] }));
  expect(preview.rows).toMatchObject([{ student: 'Ada Okafor', outcome: 'added' }]);
  expect([await app.listGrades(), app.store.all('SELECT * FROM students')]).toEqual([[], []]);
});

test('reimporting a download changes nothing, even after a name was corrected', async () => {
  const app = await openApp();
  const directory = createTempDirectory({ 'Ada Okafor.txt': ESSAYS[0], 'untitled.txt': ESSAYS[1] });
  await app.importEssays(directory, { 1: { author: { student: 'Reyes, Luis', studentId: null, idScope: null } } });
  expect(await app.importEssays(directory)).toEqual(['unchanged', 'unchanged']);
  expect(getLabels(await app.listGrades())).toEqual(['Ada Okafor', 'Luis Reyes']);
});

test('a resubmission is a new version, and the old one keeps its marks', async () => {
  const app = await openApp();
  await app.importEssays(createTempFile('Ada Okafor.txt', ESSAYS[0]));
  const [draft] = await app.listGrades();
  await app.saveMarks(draft.id, 1, 1);
  expect(await app.importEssays(createTempFile('Ada Okafor.txt', ESSAYS[1]), { 0: { makeCurrent: true } })).toEqual([
    'revised',
  ]);
  expect(await app.listGrades()).toMatchObject([{ student: 'Ada Okafor', status: 'scored' }]);
  expect(app.store.all('SELECT value FROM marks WHERE version_id = ?', draft.id)).toHaveLength(2);
});

test('a student is matched across a class’s assignments, but not across classes by id alone', async () => {
  const app = await openApp();
  const createAssignment = async (classes) =>
    app.bindAssignment(await app.call('createAssignment', { details: { ...DETAILS, classes }, rubric: RUBRIC }));
  await app.importEssays(
    createTempFile(
      'a.csv',
      buildCsv([
        ['Student', 'Student ID', 'Essay'],
        ['Ada Okafor', 1, ESSAYS[0]],
      ]),
    ),
  );
  const unnamed = createTempFile(
    'b.csv',
    buildCsv([
      ['Student ID', 'Essay'],
      [1, ESSAYS[1]],
    ]),
  );
  const [sameClass, otherClass] = [await createAssignment(['year 9']), await createAssignment(['Year 10'])];
  await sameClass.importEssays(unnamed);
  await otherClass.importEssays(unnamed);
  expect([getLabels(await sameClass.listGrades()), getLabels(await otherClass.listGrades())]).toEqual([
    ['Ada Okafor'],
    ['1'],
  ]);
});

test('a name that two students share is marked ambiguous, and students without an essay are listed', async () => {
  const app = await openApp();
  const roster = buildCsv([
    ['Student', 'Student ID'],
    ['Wei Zhang', 1],
    ['Wei Zhang', 2],
    ['Ada Okafor', 3],
  ]);
  const preview = await app.previewImport(createTempDirectory({ 'roster.csv': roster, 'Wei Zhang.txt': ESSAYS[0] }));
  expect(preview.rows).toMatchObject([{ studentId: null, isAmbiguous: true }]);
  const corrected = await app.call('previewImport', {
    0: { author: preview.missingStudents.find(({ studentId }) => studentId === '2') },
  });
  expect(corrected.rows).toMatchObject([{ studentId: '2', isAmbiguous: false }]);
  expect(corrected.missingStudents.map(({ studentId }) => studentId)).toEqual(['1', '3']);
});

test('marks match a column title with a maximum, and an id with decimals', async () => {
  const app = await openApp();
  const sheet = buildCsv([
    ['Student ID', 'Essay', 'Ideas (1-4)', 'Spelling (draft)', 'Spelling (final)'],
    [4107, ESSAYS[0], 3, 1, 4],
  ]);
  expect(await app.previewImport(createTempFile('class.csv', sheet))).toMatchObject({
    unusedMarks: ['Spelling (draft)', 'Spelling (final)'],
  });
  await app.call('confirmImport', {});
  await app.call('importMarks', { id: app.id }, createTempFile('marks.csv', 'Student ID,Spelling\n4107.0,2'));
  expect(await app.listGrades()).toMatchObject([{ status: 'marked', total: 5 }]);
});

test('the teacher can select which of two columns contains the essays', async () => {
  const app = await openApp();
  const sheet = buildCsv([
    ['Student', 'Before', 'After'],
    ['Ada Okafor', ESSAYS[0], ESSAYS[1]],
  ]);
  expect(await app.previewImport(createTempFile('two.csv', sheet))).toMatchObject({
    rows: [],
    problems: [{ cause: 'ambiguous' }],
  });
  const preview = await app.call('chooseColumn', { sheet: 'two.csv', part: 'essay', column: 2 });
  expect(preview).toMatchObject({ problems: [], rows: [{ student: 'Ada Okafor', excerpt: ESSAYS[1].slice(0, 120) }] });
});

test('a scan is imported for manual marking, and pasted text as an essay', async () => {
  const app = await openApp();
  await app.importEssays(
    join(createTempDirectory({ 'Ada Okafor.pdf': buildPdfFromPages(['picture']) }), 'Ada Okafor.pdf'),
  );
  await app.call('pasteEssay', { id: app.id, text: ESSAYS[0] });
  await app.call('confirmImport', {});
  const [scan] = await app.listGrades();
  await app.saveMarks(scan.id, 3, 4);
  expect(await app.listGrades()).toMatchObject([
    { student: 'Ada Okafor', wordCount: null, total: 7 },
    { file: 'Pasted text', status: 'scored' },
  ]);
  expect(await app.call('getEssay', { essayId: scan.id })).toMatchObject({ text: null, hasOriginal: true });
});

test('quotations are checked against the source, allowing for omissions', () => {
  const source = 'The river rose all night, and by morning the old bridge was gone.';
  const essay =
    'It says “the river rose … the old bridge was gone.” The "bridge" matters: "the town never saw the sun again".';
  expect(checkQuotations(essay, [source]).map(({ isFound }) => isFound)).toEqual([true, false]);
});
