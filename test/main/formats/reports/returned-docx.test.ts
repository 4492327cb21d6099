import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readDocx } from '../../../../main/formats/documents/docx.ts';
import { openZip } from '../../../../main/formats/documents/zip.ts';
import { renderFeedbackFile } from '../../../../main/formats/reports/feedback-file.ts';
import { extractEssayFromHandout, isGeneratedFile } from '../../../../main/formats/reports/signature.ts';
import { buildZip } from '../../../fixtures/documents.ts';
import { createHandout } from '../../../fixtures/handouts.ts';

const TRANSITIONAL = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
const RELATIONSHIPS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const TYPE = 'application/vnd.openxmlformats-officedocument.wordprocessingml';
const SECTION =
  '<w:sectPr><w:pgSz w:w="15840" w:h="12240" w:orient="landscape"/><w:cols w:num="2"/><w:titlePg/></w:sectPr>';

const formatRun = (text, properties = '') => `<w:r>${properties}<w:t xml:space="preserve">${text}</w:t></w:r>`;
const formatRelationships = (type, target) =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="rId2" Type="${RELATIONSHIPS}/${type}" Target="${target}"/></Relationships>`;

function buildWordFile(
  body,
  { path = 'word/document.xml', type = `${TYPE}.document`, edit = (xml) => xml, parts = {} } = {},
) {
  return buildZip({
    '[Content_Types].xml': `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/${path}" ContentType="${type}.main+xml"/></Types>`,
    '_rels/.rels': formatRelationships('officeDocument', `/${path}`),
    [path]: edit(
      `<w:document xmlns:w="${TRANSITIONAL}" xmlns:v="urn:schemas-microsoft-com:vml"><w:body>${body}${SECTION}</w:body></w:document>`,
    ),
    ...parts,
  });
}

async function returnFile(original, text, comments) {
  const { bytes, isFallback } = await renderFeedbackFile({ handout: createHandout(text, comments), original });
  const parts = Object.fromEntries(Object.entries(unzipSync(bytes)).map(([path, data]) => [path, strFromU8(data)]));
  return { bytes, isFallback, parts, xml: parts['word/document.xml'] };
}

const stripTags = (xml) => xml.replace(/<w:instrText>[^<]*|<[^>]*>/g, '');
/** The text before the last page, with brackets for the comments' ranges. */
const showRanges = (xml) =>
  stripTags(xml.replace(/<\w+:commentRangeStart[^>]*>/g, '[').replace(/<\w+:commentRangeEnd[^>]*>/g, ']')).split(
    'Feedback from',
  )[0];

const SENTENCE = 'Libraries lend books to everyone in town.';
const [BEFORE, AFTER] = [formatRun('Libraries '), formatRun(' to everyone in town.')];
const LEND_BOOKS = formatRun('lend books');
const formatFieldCharacter = (type) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
const formatField = (instruction) =>
  `${formatFieldCharacter('begin')}<w:r><w:instrText>${instruction}</w:instrText></w:r>${formatFieldCharacter('separate')}${LEND_BOOKS}${formatFieldCharacter('end')}`;

test.each([
  ['split runs', formatRun('le') + '<w:proofErr w:type="spellEnd"/>' + formatRun('nd bo') + formatRun('oks')],
  [
    'a run of several parts',
    '<w:r><w:t>lend</w:t><w:t xml:space="preserve"> </w:t><w:lastRenderedPageBreak/><w:t>books</w:t></w:r>',
  ],
  ['a hyperlink', `<w:hyperlink w:anchor="top">${LEND_BOOKS}</w:hyperlink>`],
  ['a content control', `<w:sdt><w:sdtPr/><w:sdtContent>${LEND_BOOKS}</w:sdtContent></w:sdt>`],
  ['a link’s field', formatField('HYPERLINK "#top"')],
  ['a tracked insertion', `<w:ins w:id="0" w:author="Ada">${LEND_BOOKS}</w:ins>`],
])('a comment covers exactly its passage in %s', async (_, middle) => {
  const { xml } = await returnFile(buildWordFile(`<w:p>${BEFORE}${middle}${AFTER}</w:p>`), SENTENCE, [
    ['books to', 'Why?'],
  ]);
  expect(showRanges(xml)).toBe('Libraries lend [books to] everyone in town.');
});

test('deleted, moved and hidden copies of a passage are passed over', async () => {
  const copies = `<w:p><w:moveFrom>${formatRun(SENTENCE)}</w:moveFrom>${formatRun(SENTENCE, '<w:rPr><w:vanish/></w:rPr>')}</w:p>`;
  const table = `<w:tbl><w:tr><w:tc><w:p>${formatRun(SENTENCE)}</w:p></w:tc></w:tr></w:tbl>`;
  const { xml } = await returnFile(buildWordFile(copies + table), SENTENCE, [['books', 'Why?']]);
  expect(showRanges(xml)).toBe(`${SENTENCE}${SENTENCE}Libraries lend [books] to everyone in town.`);
});

test('overlapping comments keep each piece’s formatting, and every id is unique', async () => {
  const properties = '<w:rPr><w:i/><w:rPrChange w:id="0" w:author="Ada"><w:rPr/></w:rPrChange></w:rPr>';
  const body = `<w:p>${formatRun('Tom &amp; Jo &lt;3 all books.', properties)}</w:p><w:p>${formatRun(SENTENCE)}</w:p>`;
  const { xml, parts } = await returnFile(buildWordFile(body), `Tom & Jo <3 all books.\n\n${SENTENCE}`, [
    ['& Jo <3', '<w:p>\u0007\uD800'],
    ['<3 all books.\n\nLibraries', 'One.\nTwo.'],
  ]);
  expect(showRanges(xml)).toBe('Tom [&amp; Jo [&lt;3] all books.Libraries] lend books to everyone in town.');
  const ids = Array.from(xml.matchAll(/(?:rPrChange|commentReference) w:id="(\d+)"/g), ([, id]) => id);
  expect([xml.match(/<w:i\/>/g).length, ids.length, new Set(ids).size]).toEqual([4, 6, 6]);
  expect(stripTags(parts['word/comments.xml']).trim()).toBe('&lt;w:p&gt; \uFFFDOne.Two.');
});

test.each([
  ['a plain-text control', `<w:sdt><w:sdtPr><w:text/></w:sdtPr><w:sdtContent>${LEND_BOOKS}</w:sdtContent></w:sdt>`],
  ['a cross-reference', formatField('REF top')],
])('a comment in %s covers all of it and quotes its passage', async (_, control) => {
  const { xml, parts } = await returnFile(buildWordFile(`<w:p>${BEFORE}${control}${AFTER}</w:p>`), SENTENCE, [
    ['books', 'Why?'],
  ]);
  expect(xml).toContain(`<w:commentRangeStart w:id="0"/>${control}<w:commentRangeEnd`);
  expect(stripTags(parts['word/comments.xml']).trim()).toBe('“books”Why?');
});

test('a comment in a text box, or on text that the file lacks, is quoted on the last page', async () => {
  const box = `<w:r><w:pict><v:shape><v:textbox><w:txbxContent><w:p>${formatRun('Reading is free.')}</w:p></w:txbxContent></v:textbox></v:shape></w:pict></w:r>`;
  const text = `${SENTENCE}\n\nReading is free.\n\nNothing like this was written.`;
  const { xml } = await returnFile(buildWordFile(`<w:p>${BEFORE}${box}${LEND_BOOKS}${AFTER}</w:p>`), text, [
    ['lend', 'Anchored.'],
    ['is free', 'Boxed.'],
    ['like this', 'Absent.'],
  ]);
  expect(showRanges(xml)).toBe('Libraries Reading is free.[lend] books to everyone in town.');
  expect(stripTags(xml)).toContain('“is free” Boxed.“like this” Absent.');
});

test('existing comments and their extensions are kept', async () => {
  const existing = '<w:comment w:id="0" w:author="Ada"><w:p/></w:comment>';
  const extensions = '<w15:commentsEx/>';
  const original = buildWordFile(`<w:p>${formatRun(SENTENCE)}</w:p>`, {
    parts: {
      'word/_rels/document.xml.rels': formatRelationships('comments', 'notes.xml'),
      'word/notes.xml': `<w:comments xmlns:w="${TRANSITIONAL}">${existing}</w:comments>`,
      'word/commentsExtended.xml': extensions,
    },
  });
  const { parts } = await returnFile(original, SENTENCE, [['books', 'Why?']]);
  expect(parts['word/notes.xml']).toContain(`${existing}<w:comment w:id="1" w:author="Teacher"`);
  expect([parts['word/commentsExtended.xml'], parts['word/comments.xml']]).toEqual([extensions, undefined]);
});

test('a Strict template with another prefix and a renamed main part gets markup of its own kind', async () => {
  const strict = 'http://purl.oclc.org/ooxml/wordprocessingml/main';
  const edit = (xml) => xml.replace(TRANSITIONAL, strict).replace(/\bw(?=[:=]\w|="http)/g, 'x');
  const original = buildWordFile(`<w:p>${formatRun(SENTENCE)}</w:p>`, {
    path: 'word/main.xml',
    type: `${TYPE}.template`,
    edit,
  });
  const { parts } = await returnFile(original, SENTENCE, [['books', 'Why?']]);
  const xml = parts['word/main.xml'];
  expect(xml).toContain(
    `<w:commentRangeStart xmlns:w="${strict}" w:id="0"/><x:r><x:t xml:space="preserve">books</x:t>`,
  );
  expect(xml).toMatch(/<w:tblW w:w="692.00pt".*<w:start /);
  expect(parts['word/_rels/main.xml.rels']).toContain(
    'http://purl.oclc.org/ooxml/officeDocument/relationships/comments',
  );
  expect(parts['[Content_Types].xml']).toMatch(/document\.main\+xml.*\/word\/comments\.xml/);
});

test('a file with another prefix is read', async () => {
  const edit = (xml) => xml.replace(/\bw(?=:\w|="http)/g, 'ns0');
  const { paragraphs } = await readDocx(
    await openZip(buildWordFile(`<w:p>${formatRun('See ns0:a.')}</w:p>`, { edit })),
  );
  expect(paragraphs.map(({ text }) => text)).toEqual(['See ns0:a.']);
});

test('the last page is a new section of one column, which an import of a revision leaves out', async () => {
  const { xml, bytes } = await returnFile(buildWordFile(`<w:p>${formatRun(SENTENCE)}</w:p>`), SENTENCE, []);
  const [essay, lastPage] = xml.split(`${SECTION}</w:pPr></w:p>`);
  expect(stripTags(essay)).toBe(SENTENCE);
  expect(stripTags(lastPage)).toMatch(/works well.*No \(0\).*✓\sYes \(1\)A view is given.*Grade: 100% A/);
  expect(lastPage).toMatch(/"nextPage".*"landscape".*<w:cols w:space="720"\/><\/w:sectPr><\/w:body>/);

  const document = await readDocx(await openZip(bytes));
  expect(isGeneratedFile(document)).toBe(true);
  for (const items of [document.paragraphs, document.blocks]) items.push({ text: 'A new ending.' });
  const { paragraphs, blocks } = extractEssayFromHandout(document);
  for (const items of [paragraphs, blocks]) expect(items.map(({ text }) => text)).toEqual([SENTENCE, 'A new ending.']);
});

test('a revision in a returned file gets one feedback page, in place of the earlier one', async () => {
  const first = await returnFile(buildWordFile(`<w:p>${formatRun(SENTENCE)}</w:p>`), SENTENCE, []);
  const second = await returnFile(first.bytes, SENTENCE, []);
  expect([second.isFallback, second.xml]).toEqual([false, first.xml]);
});

test.each([
  ['macros', buildWordFile('<w:p/>', { type: 'application/vnd.ms-word.document.macroEnabled' })],
  ['a truncated zip', buildWordFile('<w:p/>').subarray(0, -30)],
])('a file with %s gives a handout with the comments', async (_, original) => {
  const { xml, isFallback } = await returnFile(original, SENTENCE, [['books', 'Why?']]);
  expect([isFallback, showRanges(xml).split('Your essay')[1]]).toEqual([
    true,
    'Libraries lend [books] to everyone in town.',
  ]);
});
