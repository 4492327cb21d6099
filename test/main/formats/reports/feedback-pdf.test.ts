import { degrees, PDFDocument } from '@cantoo/pdf-lib';
import { extractText, getDocumentProxy } from 'unpdf';
import { expect, test } from 'vitest';
import { readPdf } from '../../../../main/formats/documents/pdf.ts';
import { renderFeedbackFile } from '../../../../main/formats/reports/feedback-file.ts';
import { renderClassPdf } from '../../../../main/formats/reports/pdf/handout-pdf.ts';
import { breakLines } from '../../../../main/formats/reports/pdf/line-layout.ts';
import { createParagraph, STYLES } from '../../../../main/formats/reports/handout-content.ts';
import { isGeneratedFile } from '../../../../main/formats/reports/signature.ts';
import { buildPdfFromPages } from '../../../fixtures/documents.ts';
import { createHandout } from '../../../fixtures/handouts.ts';

const LINES = ['Libraries lend books to', 'everyone in our town.'];
const TEXT = LINES.join(' ');
/** Courier at 10 points is 6 points a character. */
const ORIGINAL = buildPdfFromPages(LINES.map((text) => [{ text, y: 92 }]));

const readPages = async (bytes) => (await extractText(bytes.slice())).text.map((page) => page.replace(/\s+/g, ' '));

async function readHighlights(bytes, pageNumber) {
  const annotations = await (await (await getDocumentProxy(bytes.slice())).getPage(pageNumber)).getAnnotations();
  return annotations
    .filter(({ subtype }) => subtype === 'Highlight')
    .map(({ contentsObj, hasAppearance, quadPoints }) => [contentsObj.str, hasAppearance, ...quadPoints.slice(0, 3)]);
}

test.each([0, 90, 180])(
  'a cropped PDF that is rotated by %i° is highlighted on both pages of a passage',
  async (angle) => {
    const document = await PDFDocument.load(ORIGINAL);
    for (const page of document.getPages()) {
      page.setRotation(degrees(angle));
      page.setCropBox(30, 200, 500, 560);
    }
    const handout = createHandout(`${TEXT}\n\nNothing like this was written.`, [
      ['books to everyone', 'لماذا (李)?'],
      ['like this', 'Absent.'],
    ]);
    const { bytes, format } = await renderFeedbackFile({ handout, original: await document.save() });
    expect(format).toBe('pdf');
    expect(await readHighlights(bytes, 1)).toEqual([['لماذا (李)?', true, 72 + 15 * 6, 708.5, 72 + 23 * 6]]);
    expect(await readHighlights(bytes, 2)).toEqual([['لماذا (李)?', true, 72, 708.5, 72 + 8 * 6]]);
    expect(await readPages(bytes)).toEqual([
      ...LINES,
      expect.stringMatching(/works well.*Yes \(1\).*Grade: 100% A.*1 “books to everyone”.*“like this” Absent\./),
    ]);
  },
);

test('a scan gets the last page, and is skipped by a later import', async () => {
  const { bytes } = await renderFeedbackFile({ handout: createHandout(''), original: buildPdfFromPages(['picture']) });
  expect(await readPages(bytes)).toEqual(['', expect.stringContaining('Grade: 100% A')]);
  expect(isGeneratedFile(await readPdf(bytes))).toBe(true);
});

test.each([
  ['encrypted', Buffer.from(Buffer.from(ORIGINAL).toString().replace('/Root', '/Encrypt 3 0 R /Root'))],
  ['truncated', ORIGINAL.subarray(0, 200)],
])('a PDF that is %s gives a tagged handout', async (_, original) => {
  const { bytes, isFallback } = await renderFeedbackFile({
    handout: createHandout(TEXT, [['books', '(Why) \\ <so>?']]),
    original,
  });
  expect([isFallback, await readPages(bytes)]).toEqual([
    true,
    [expect.stringMatching(/books ?1 to everyone.*1 \(Why\) \\ <so>\?/)],
  ]);
  const structure = await (await (await getDocumentProxy(bytes)).getPage(1)).getStructTree();
  expect(structure.children[0].children.map(({ role }) => role).join()).toMatch(/^H1,P,H2,P,H2,Table/);
});

test('in the class’s PDF each student starts a sheet, and nothing is lost at a page break', async () => {
  const countWords = (prefix, length) => Array.from({ length }, (_, index) => `${prefix}${index}x`).join(' ');
  const level = { heading: 'Yes', description: countWords('d', 1200), isReached: true };
  const handouts = [
    createHandout(TEXT, [], { student: 'Nguyễn Văn An', label: 'Nguyễn Văn An' }),
    createHandout(countWords('e', 700), [['e650x', countWords('c', 400)]], {
      student: '李明',
      label: '李明',
      grid: [{ name: 'Long', score: '1', note: '', levels: [level] }],
    }),
    createHandout(TEXT),
  ];
  const pages = await readPages(await renderClassPdf({ title: 'Libraries', handouts }));
  const firstPageIndexes = [...pages.keys()].filter((index) => pages[index].includes('Page 1 of'));
  expect(firstPageIndexes.map((index) => [index % 2, /Nguyễn Văn An|李明|Ada/.exec(pages[index])[0]])).toEqual([
    [0, 'Nguyễn Văn An'],
    [0, '李明'],
    [0, 'Ada'],
  ]);
  expect(pages[1]).toBe('');
  expect(new Set(pages.join(' ').match(/[cde]\d+x/g)).size).toBe(2300);
});

test('every script has glyphs, and Arabic is joined and runs from the right', () => {
  const layOut = (text) => breakLines(createParagraph(STYLES.body, text), 400)[0];
  const listGlyphs = (text) => layOut(text).fragments.flatMap(({ shaped }) => shaped.glyphs);
  expect(listGlyphs('Nguyễn 李 محمد שרה Ольга 김 अनु ✓').filter(({ id }) => id === 0)).toEqual([]);
  const { fragments, x } = layOut('محمد علي 12');
  expect([fragments.map(({ text }) => text.trim()), x > 200]).toEqual([['12', 'علي', 'محمد'], true]);
  expect(listGlyphs('محمد').at(-1).id).not.toBe(listGlyphs('م')[0].id);
});
