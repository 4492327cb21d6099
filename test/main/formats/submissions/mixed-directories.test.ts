import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { renderAgreementReport } from '../../../../main/formats/reports/agreement-report.ts';
import { renderHandoutDocx } from '../../../../main/formats/reports/docx/handout-docx.ts';
import { buildDocx, buildPdf, buildPdfFromPages, buildZip } from '../../../fixtures/documents.ts';
import { createHandout } from '../../../fixtures/handouts.ts';
import { BODY, getProblemCauses, importFiles, PARAGRAPHS, summariseEssays } from '../samples.ts';

const getFileNames = ({ essays }) => essays.map(({ file }) => file);
const getStudentNames = ({ essays }) => essays.map(({ student }) => student);

describe('copies', () => {
  test('one student’s same text is imported once, whatever the format', async () => {
    const extraction = await importFiles({
      'Ada Okafor.docx': await buildDocx(PARAGRAPHS),
      'Ada Okafor.pdf': buildPdf(PARAGRAPHS),
      'Ada Okafor (1).txt': BODY,
      'Ada Okafor - Copy.txt': BODY,
    });
    expect(summariseEssays(extraction)).toEqual([['Ada Okafor', null, BODY]]);
  });

  test('a zip beside its unpacked directory gives each essay and each problem once', async () => {
    const download = {
      'okaforada_4107_88213_a.txt': BODY,
      'untitled.txt': 'Mine.',
      'a.pdf': buildPdfFromPages(['picture']),
    };
    const unpacked = Object.entries(download).map(([name, data]) => [`class/${name}`, data]);
    const extraction = await importFiles({ 'class.zip': buildZip(download), ...Object.fromEntries(unpacked) });
    expect(getFileNames(extraction)).toEqual(['okaforada_4107_88213_a.txt', 'untitled.txt']);
    expect(getProblemCauses(extraction)).toEqual([['a.pdf', 'scanned-pdf']]);
  });

  test.each([
    [
      'a classmate’s name is left on it',
      { 'Ada Okafor.txt': `Name: Ada Okafor\n${BODY}`, 'Luis Reyes.txt': `Name: Ada Okafor\n${BODY}` },
    ],
    [
      'it is left on a file in another student’s directory',
      { 'Ada Okafor/essay.txt': `Name: Ada Okafor\n${BODY}`, 'Luis Reyes/essay.txt': `Name: Ada Okafor\n${BODY}` },
    ],
    ['nobody is named', { 'essay.txt': BODY, 'essay (1).txt': BODY }],
    ['only the directorys differ', { '4107/essay.txt': BODY, '4108/essay.txt': BODY }],
    ['the ids differ', { 'a_4107_88213_essay.txt': BODY, 'b_4108_88214_essay.txt': BODY }],
    ['they are rows of a sheet', { 'class.csv': 'Essay\nThe same.\nThe same.' }],
  ])('equal texts are both kept where %s', async (_, files) => {
    expect((await importFiles(files)).essays).toHaveLength(2);
  });
});

describe('generated files', () => {
  const handout = createHandout(BODY, [[BODY.slice(0, 3), 'Whose?']]);

  /** Simulates saving in an editor that keeps `lastModifiedBy`. */
  async function resaveHandout(edit) {
    const parts = Object.entries(unzipSync(renderHandoutDocx(handout)));
    const edited = parts.map(([path, bytes]) => [path, edit(strFromU8(bytes))]);
    return buildZip(Object.fromEntries(edited));
  }

  test('feedback and reports among the essays are skipped', async () => {
    const report = { headline: 'None yet.', notes: [], comparisons: [], raters: [], disagreements: [], fairness: [] };
    const extraction = await importFiles({
      'Ada Okafor.txt': 'A later draft.',
      'feedback.zip': buildZip({ 'Ada Okafor feedback.docx': renderHandoutDocx(handout) }),
      'agreement.html': renderAgreementReport('Libraries', report, [], false),
    });
    expect([getFileNames(extraction), extraction.problems]).toEqual([['Ada Okafor.txt'], []]);
  });

  test('feedback that the teacher has added to is not a second essay', async () => {
    const added = await resaveHandout((xml) => xml.replace('works well', 'is lovely'));
    expect(getFileNames(await importFiles({ 'Ada Okafor feedback.docx': added, 'mine.txt': BODY }))).toEqual([
      'mine.txt',
    ]);
  });

  test('a revision written in the feedback file is imported without the feedback', async () => {
    const revised = await resaveHandout((xml) => xml.replace('one term', 'a year'));
    expect(summariseEssays(await importFiles({ 'Ada Okafor feedback.docx': revised }))).toEqual([
      ['Ada Okafor', null, BODY.replace('one term', 'a year')],
    ]);
  });
});

describe('a directory for each student', () => {
  test('names the essays that name nobody', async () => {
    const extraction = await importFiles({
      'Ada Okafor/essay.txt': 'One.',
      'Haddad, Noor.zip': buildZip({ 'final.txt': 'Two.' }),
      'luis_reyes/essay.txt': 'Name: Luis A. Reyes\nThree.',
      'Period 3/essay.txt': 'Four.',
    });
    expect(getStudentNames(extraction)).toEqual(['Ada Okafor', 'Noor Haddad', 'Luis A. Reyes', null]);
  });

  test('is not a lone directory, nor one with a class in it', async () => {
    const buildClassFiles = (teacher) =>
      Object.fromEntries([1, 2, 3, 4].map((index) => [`${teacher}/${index}.txt`, `Essay ${index}.`]));
    expect(getStudentNames(await importFiles({ 'Ada Okafor/essay.txt': 'One.' }))).toEqual([null]);
    const classes = await importFiles({ ...buildClassFiles('Ada Okafor'), ...buildClassFiles('Luis Reyes') });
    expect(getStudentNames(classes)).toEqual(Array(8).fill(null));
  });
});
