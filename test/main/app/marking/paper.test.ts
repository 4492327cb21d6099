import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import tiff from 'utif2';
import { expect, test } from 'vitest';
import { countPictures, readPicture } from '../../../../main/formats/documents/pictures.ts';
import { buildDocxFromXml, buildPdf } from '../../../fixtures/documents.ts';
import { createTempDirectory } from '../../../fixtures/temp-files.ts';
import { ESSAYS, openApp } from '../../../fixtures/workspace.ts';

const readFixture = (name) => readFileSync(join(import.meta.dirname, '../../../fixtures', name));
const createJpegPrefix = (id) => Uint8Array.of(0xff, 0xd8, 0xff, id);

test('a paper is laid out, commented on outside its body, and shown as pages with its attachments', async () => {
  const { call, store, importEssays, listGrades } = await openApp();
  await importEssays(
    createTempDirectory({
      'okaforada_4101_90001_essay.docx': readFixture('libreoffice/formatted.docx'),
      'carterben_4102_90002_essay.pdf': buildPdf([ESSAYS[0]]),
      'carterben_4102_90004_page 10.jpg': createJpegPrefix(10),
      'carterben_4102_90003_page 9.heic': readFixture('photo.heic'),
    }),
  );
  const grades = await listGrades();
  const [essayId, pdfId] = ['.docx', '.pdf'].map((suffix) => grades.find(({ file }) => file.endsWith(suffix)).id);
  const essay = await call('getEssay', { essayId });
  expect(essay.pageSources).toEqual([]);

  await call('correctHighlights', { essayId, spans: [{ start: 0, end: essay.text.length, type: 'Evidence' }] });
  const listHighlightedText = ({ text, spans }) => spans.map(({ start, end }) => text.slice(start, end)).join();
  const corrected = await call('getEssay', { essayId });
  expect(corrected.spans).toHaveLength(4);
  for (const view of [essay, corrected])
    expect(listHighlightedText(view)).not.toMatch(/The Trial of|What the children learn|Conclusion/);

  const { partIndex, start, end } = essay.blocks.at(-2);
  await call('addComment', { essayId, partIndex, start, end, body: 'Never cited.' });
  await expect(call('addComment', { essayId, partIndex: 99, start, end, body: '' })).rejects.toThrow('needs a passage');

  // An essay from release 0.1.0 has no stored layout.
  await listGrades();
  store.run('DELETE FROM layouts');
  expect(await call('getEssay', { essayId })).toMatchObject({
    text: essay.text,
    blocks: essay.blocks,
    spans: corrected.spans,
    comments: [{ partIndex, start, end }],
  });

  const { pageSources } = await call('getEssay', { essayId: pdfId });
  expect(pageSources.map(({ file }) => file.split('_').at(-1))).toEqual(['essay.pdf', 'page 9.heic', 'page 10.jpg']);
  expect(await call('getPageDocument', { essayId: pdfId })).toMatchObject({ format: 'pdf' });
  // The photo is red on the left and blue on the right, and its orientation turns it clockwise.
  const { pixels, width } = await call('getPagePicture', { essayId: pageSources[1].essayId, pageIndex: 0 });
  expect([width, pixels.length / 4 / width, pixels[0] > 200, pixels.at(-2) > 200]).toEqual([32, 64, true, true]);
  await expect(call('getPdfResource', { kind: 'wasmUrl', fileName: '../package.json' })).rejects.toThrow();
});

test('the pictures of a TIFF and of a Word file are pages', async () => {
  const pixels = Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 255);
  const scan = new Uint8Array(tiff.encodeImage(pixels, 2, 1, { t274: [6] }));
  expect(await readPicture(scan, 0)).toEqual({ pixels, width: 2, rotation: 90 });

  const document = buildDocxFromXml('<a:blip r:embed="b"/><a:blip r:embed="a"/><a:blip r:embed="b"/>', {
    'word/_rels/document.xml.rels':
      '<Relationship Id="a" Target="media/1.jpg"/><Relationship Id="b" Target="media/2.jpg"/>',
    'word/media/1.jpg': createJpegPrefix(1),
    'word/media/2.jpg': createJpegPrefix(2),
  });
  expect(await countPictures(document)).toBe(2);
  expect(await readPicture(document, 0)).toEqual({ bytes: createJpegPrefix(2) });
  await expect(readPicture(readFixture('photo.heic').subarray(0, 100), 0)).rejects.toThrow(/damaged/);
});
