import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { extractText } from 'unpdf';
import { expect, test } from 'vitest';
import { runCli } from '../../../fixtures/command.ts';
import { buildDocx, buildPdf } from '../../../fixtures/documents.ts';
import { createTempDirectory } from '../../../fixtures/temp-files.ts';
import { ESSAYS, openApp } from '../../../fixtures/workspace.ts';

const [FIRST, SECOND, THIRD, FOURTH] = ESSAYS.slice(2).map((text) => text.split(/\n+/));
const readDocumentXml = (bytes) => strFromU8(unzipSync(bytes)['word/document.xml']);

test('each student gets their own file back, unless it is also a classmate’s or names one', async () => {
  const app = await openApp();
  const groupFile = await buildDocx(THIRD);
  await app.importEssays(
    createTempDirectory({
      'Ada Okafor.docx': await buildDocx(['Name: Ada Okafor', 'Why We Cook', ...FIRST]),
      'Bilal Khan.pdf': buildPdf(SECOND),
      'Chiara Rossi.docx': groupFile,
      'Dmitri Ivanov.docx': groupFile,
      'Elif Demir.docx': await buildDocx(['Name: Elif Demir', 'Teacher: Bilal Khan', ...FOURTH]),
    }),
  );
  const essayId = (await app.listGrades()).find(({ student }) => student === 'Ada Okafor').id;
  const { excludedParts } = await app.call('getEssay', { essayId });
  const partIndex = excludedParts.findIndex(({ kind }) => kind === 'title');
  await app.call('addComment', { essayId, partIndex, start: 4, end: 6, body: 'Who?' });

  const scope = { id: app.id, includeUnapproved: false };
  await app.call('editFeedback', { essayId, body: 'Mine.' });
  expect(await app.call('getOutdatedWarning', scope)).toBeNull();
  await app.saveMarks(essayId, 2);
  expect(await app.call('getOutdatedWarning', scope)).toContain('Ada Okafor');
  const labels = Object.fromEntries((await app.listGrades()).map(({ id }) => [id, 'Writer 3']));
  expect(await app.call('getOutdatedWarning', { ...scope, labels })).toContain('feedback for Writer 3.');

  const path = join(createTempDirectory({}), 'feedback.zip');
  const { notes } = await app.call(
    'exportFeedback',
    { id: app.id, format: 'original', includeUnapproved: false },
    path,
  );
  const files = unzipSync(readFileSync(path));
  expect((await extractText(files['Bilal Khan feedback.pdf'])).text.at(-1)).toContain('Feedback from your teacher');
  expect(readDocumentXml(files['Ada Okafor feedback.docx'])).toMatch(
    /commentRangeStart w:id="0"\/><w:r><w:t xml:space="preserve">We<.*Feedback from your teacher/,
  );
  for (const name of ['Chiara Rossi', 'Dmitri Ivanov', 'Elif Demir']) {
    expect(readDocumentXml(files[`${name} feedback.docx`])).toContain('Your essay');
    expect(readDocumentXml(files[`${name} feedback.docx`])).not.toContain('Khan');
  }
  expect(notes).toEqual([expect.stringContaining(': Chiara Rossi; Dmitri Ivanov; Elif Demir.')]);
  await expect(app.previewImport(path)).rejects.toThrow('There are no essays');
});

test('grade writes each student’s own format, and the class’s PDF', async () => {
  const cwd = createTempDirectory({
    'in/okaforada_4107_88213_Essay.pdf': buildPdf(FIRST),
    'in/Bilal Khan.txt': ESSAYS[3],
  });
  expect(runCli(['grade', 'in', '--feedback', 'out', '--class-pdf', 'class.pdf'], { cwd }).status).toBe(0);
  expect(readdirSync(join(cwd, 'out')).sort()).toEqual([
    'Bilal Khan feedback.docx',
    'okaforada_4107_88213_feedback.pdf',
  ]);
  const { text } = await extractText(new Uint8Array(readFileSync(join(cwd, 'class.pdf'))));
  expect(text.filter((page, index) => index % 2 === 0 && page.includes('Page 1 of'))).toHaveLength(2);
});
