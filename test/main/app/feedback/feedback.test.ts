import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { hasScoreExposure } from '../../../../main/store/marks.ts';
import { runCli } from '../../../fixtures/command.ts';
import { createTempFile, createTempDirectory } from '../../../fixtures/temp-files.ts';
import { buildCsv, ESSAYS, openApp } from '../../../fixtures/workspace.ts';

const buildSheet = (...texts) =>
  buildCsv([['Student', 'Essay'], ...texts.map((text, index) => [['Ada Okafor', 'José García'][index], text])]);
const readDocxPart = (bytes, part) => strFromU8(unzipSync(bytes)[`word/${part}.xml`]);

async function openClass(texts = [ESSAYS[5], ESSAYS[6]]) {
  const app = await openApp();
  await app.importEssays(createTempFile('class.csv', buildSheet(...texts)));
  const [ada, jose] = (await app.listGrades()).map(({ id }) => id);
  async function exportFiles(includeUnapproved) {
    const path = join(createTempDirectory({}), 'feedback.zip');
    await app.call('exportFeedback', { id: app.id, format: 'docx', includeUnapproved }, path);
    return unzipSync(readFileSync(path));
  }
  return { ...app, ada, jose, exportFiles };
}

test('while scores are hidden, a draft uses only the teacher’s marks and marking stays blind', async () => {
  const { call, store, saveMarks, ada } = await openClass();
  await saveMarks(ada, 2);
  const hidden = await call('getFeedback', { essayId: ada, includeModelScores: false });
  expect(hidden.scores).toEqual([2, null]);
  expect(hidden.body).toContain('Work on “Ideas”.');
  expect([hidden.body.includes('Spelling'), hasScoreExposure(store, ada)]).toEqual([false, false]);
  const shown = await call('getFeedback', { essayId: ada, includeModelScores: true });
  expect([shown.scores, hasScoreExposure(store, ada)]).toEqual([[2, expect.any(Number)], true]);
});

test('edited feedback persists across new marks until it is reset to the draft', async () => {
  const { call, saveMarks, ada } = await openClass();
  const getFeedback = () => call('getFeedback', { essayId: ada, includeModelScores: false });
  await call('editFeedback', { essayId: ada, body: 'Mine.' });
  await saveMarks(ada, 1, 1);
  expect(await getFeedback()).toMatchObject({ body: 'Mine.', isEdited: true });
  await call('editFeedback', { essayId: ada, body: null });
  expect(await getFeedback()).toMatchObject({
    body: expect.stringContaining('Work on “Ideas”.'),
    isEdited: false,
  });
});

test('each Word file has its own margin comments, and no data of a classmate with an identical essay', async () => {
  const { call, saveMarks, listGrades, exportFiles, ada } = await openClass([ESSAYS[5], ESSAYS[5]]);
  expect((await listGrades())[0].flags.map(({ kind }) => kind)).toContain('near-copy');
  await saveMarks(ada, 3, 4);
  await call('addComment', { essayId: ada, start: 0, end: 12, body: 'Why <this>\u0007& that?' });
  await expect(call('addComment', { essayId: ada, start: 9, end: 9, body: '' })).rejects.toThrow('needs a passage');
  const files = await exportFiles(false);
  expect(Object.keys(files)).toEqual(['Ada Okafor feedback.docx', 'José García feedback.docx']);
  const [adaFile, joseFile] = Object.values(files);
  expect(readDocxPart(adaFile, 'comments')).toContain('Why &lt;this&gt; &amp; that?');
  expect(readDocxPart(adaFile, 'document')).toMatch(/7 \/ 8.*commentRangeStart.*commentRangeEnd.*commentReference/s);
  expect(readDocxPart(adaFile, 'document')).not.toMatch(/García|classmate|works well here/);
  expect(readDocxPart(joseFile, 'document') + readDocxPart(joseFile, 'comments')).not.toMatch(/Okafor|Why &lt;/);
});

test('unapproved scores are exported only on request, as estimates, which ends blind marking', async () => {
  const { store, exportFiles, ada } = await openClass();
  const exportDocumentXml = async (includeUnapproved) =>
    readDocxPart(Object.values(await exportFiles(includeUnapproved))[0], 'document');
  expect([/Ideas|Total/.test(await exportDocumentXml(false)), hasScoreExposure(store, ada)]).toEqual([false, false]);
  expect([/\d \/ 4 \(estimate/.test(await exportDocumentXml(true)), hasScoreExposure(store, ada)]).toEqual([
    true,
    true,
  ]);
});

test('proofreading reports errors, ignores a name, and follows the selected dialect', async () => {
  const text = `😀 We could of asked Kwamena about the colour, but did not recieve it. ${ESSAYS[5]}`;
  const { call, ada } = await openClass([text, ESSAYS[6]]);
  const findFlaggedWords = async (dialect) =>
    (await call('proofreadEssay', { essayId: ada, dialect }))
      .filter(({ end }) => end < 70)
      .map(({ start, end }) => text.slice(start, end));
  expect(await findFlaggedWords('American')).toEqual(['could of', 'colour', 'recieve']);
  expect(await findFlaggedWords('British')).toEqual(['could of', 'recieve']);
});

test('grade --feedback writes one Word file per student, named for upload to Canvas and Moodle', () => {
  const cwd = createTempDirectory({
    'in/okaforada_4107_88213_Essay.txt': ESSAYS[5],
    'in/José García_52_assignsubmission_file/Essay.txt': ESSAYS[6],
  });
  expect(runCli(['grade', 'in', '--feedback', 'out/new'], { cwd }).status).toBe(0);
  const names = readdirSync(join(cwd, 'out/new')).sort();
  expect(names).toEqual(['José García_52_assignsubmission_file_feedback.docx', 'okaforada_4107_88213_feedback.docx']);
  expect(readDocxPart(readFileSync(join(cwd, 'out/new', names[0])), 'document')).toContain('Your next step');
});
