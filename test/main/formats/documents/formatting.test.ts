import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { buildLayout } from '../../../../main/domain/submissions/build-layout.ts';
import { excludeHeadings, listHeadingRanges } from '../../../../main/domain/submissions/headings.ts';
import { getAnchoredText } from '../../../../main/domain/submissions/layout.ts';
import { readHtml } from '../../../../main/formats/documents/html.ts';
import { extractSubmissions } from '../../../../main/formats/submissions/extract-submissions.ts';
import { buildDocxFromXml } from '../../../fixtures/documents.ts';
import { createTempFile } from '../../../fixtures/temp-files.ts';

const PROSE = 'Schools should teach cooking, because every student has to eat and few learn how at home.';

const readEssay = async (path) => (await extractSubmissions([path])).essays[0];
const listTexts = (essay, kind) =>
  essay.blocks.filter((block) => block.kind === kind).map((block) => getAnchoredText(essay, block));
const listStyledTexts = (essay, style) =>
  essay.blocks.flatMap(({ partIndex, styles = [] }) =>
    styles.filter((range) => range[style]).map((range) => getAnchoredText(essay, { ...range, partIndex })),
  );

/** Lays out `text` as if it had been stored from the page `html`. */
function layOutText(text, html = '', isWorksheet = false) {
  const essay = { text, excludedParts: [] };
  return { ...essay, blocks: buildLayout(essay, readHtml(html).formattedParagraphs, isWorksheet) };
}

test.each(['docx', 'odt', 'rtf', 'doc', 'html', 'pdf'])('a .%s file keeps its formatting', async (extension) => {
  const essay = await readEssay(join(import.meta.dirname, `../../../fixtures/libreoffice/formatted.${extension}`));
  expect(listStyledTexts(essay, 'isItalic')).toEqual([
    ...Array(3).fill('To Kill a Mockingbird'),
    'Journal of American Studies',
    'Modern Critical Views',
  ]);
  expect(listStyledTexts(essay, 'isBold')).toEqual(['moral choice', 'What the children learn']);
  expect(listStyledTexts(essay, 'isUnderlined')).toEqual(['knows he will lose']);
  expect(listStyledTexts(essay, 'script')).toEqual(['2']);
  expect(listTexts(essay, 'heading')).toEqual([
    'The Trial of Tom Robinson',
    'What the children learn',
    'Conclusion',
    'Works Cited',
  ]);
  expect(listTexts(essay, 'quotation').map((text) => text.slice(0, 8))).toEqual([
    'I wanted',
    'Hope is ',
    'That per',
    'And sing',
  ]);
  const items = essay.blocks.filter(({ kind }) => kind === 'list-item');
  expect(items.map(({ level }) => level)).toEqual([1, 2, 1, 1, 2, 1]);
  // A PDF's numbers are in its text.
  expect(items.map((item) => (item.marker ?? getAnchoredText(essay, item))[0]).join('')).toBe('•◦•1a2');

  const bodyTexts = essay.blocks.flatMap((block) =>
    block.partIndex === undefined ? getAnchoredText(essay, block) : [],
  );
  expect(bodyTexts.join(' ')).toBe(essay.text.replaceAll('\n\n', ' '));
  const partKinds = essay.blocks.map(({ partIndex }) => essay.excludedParts[partIndex]?.kind ?? 'body');
  expect(partKinds.filter((kind, index) => kind !== partKinds[index - 1])).toEqual([
    'heading',
    'title',
    'body',
    'references',
  ]);
});

test('Markdown keeps its formatting, and an appendix follows the reference list', async () => {
  const appendix = Array(5).fill(PROSE).join(' ');
  const source = `${PROSE} See *Salt*.\n\n## Costs\n\n> Eat food.\n\n3. Pans\n4. Pots\n\nReferences\n\nPollan, M. (2009). Food rules.\n\n${appendix}`;
  const essay = await readEssay(createTempFile('a.md', source));
  expect(listStyledTexts(essay, 'isItalic')).toEqual(['Salt']);
  expect(essay.blocks.map(({ kind, marker, partIndex }) => marker ?? kind ?? partIndex)).toEqual([
    ...[undefined, 'heading', 'quotation', '3.', '4.'],
    ...['heading', 0, undefined],
  ]);
});

test('Word’s styles give italics, quotations and numbers, and hidden text is in no block', async () => {
  const createParagraph = (style, runs) => `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr>${runs}</w:p>`;
  const createRun = (text, properties = '') => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;
  const body = [
    createParagraph(
      'Normal',
      createRun(PROSE) + createRun('Secret', '<w:vanish/>') + createRun(' Salt', '<w:rStyle w:val="E"/>'),
    ),
    createParagraph('Zitat', createRun('Eat food.')),
    createParagraph('L', createRun('Pa') + createRun('ns')) + createParagraph('L', createRun('Pots')),
  ];
  const file = buildDocxFromXml(body.join(''), {
    'word/styles.xml': `<w:styles><w:style w:styleId="E"><w:rPr><w:i/></w:rPr></w:style><w:style w:styleId="Zitat"><w:name w:val="Quote"/></w:style><w:style w:styleId="L"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style></w:styles>`,
    'word/numbering.xml': `<w:numbering><w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="4"/><w:numFmt w:val="upperRoman"/><w:lvlText w:val="(%1)"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>`,
  });
  const essay = await readEssay(createTempFile('a.docx', file));
  expect(listStyledTexts(essay, 'isItalic')).toEqual(['Salt']);
  expect(essay.blocks.map(({ kind, marker }) => marker ?? kind)).toEqual([undefined, 'quotation', '(IV)', '(V)']);
  expect(essay.blocks.map((block) => getAnchoredText(essay, block)).join()).not.toContain('Secret');
});

test('a text that was extracted differently still gets the formatting of its file', () => {
  const essay = layOutText(
    `${PROSE} [1] As a famous cook argues in Salt Fat Acid Heat, anyone at all can learn.\n\nCosts\n\n${PROSE}`,
    `<p>Skipped</p><p>${PROSE} As a famous cook argues in <i>Salt Fat Acid Heat</i>, anyone at all can learn.</p><h2>Costs</h2><p>${PROSE}</p>`,
  );
  expect(listStyledTexts(essay, 'isItalic')).toEqual(['Salt Fat Acid Heat']);
  expect(listTexts(essay, 'heading')).toEqual(['Costs']);
});

describe('headings', () => {
  test.each([
    ['Conclusion', true],
    ['The cost of lunch', true],
    ['Why Does It Matter?', true],
    ['Phones are bad', false],
    ['Why does it matter?', false],
    ['Dear Principal Lee', false],
    ['Lunch matters.', false],
  ])('the plain line %j is a heading: %s', (line, isHeading) => {
    expect(listTexts(layOutText(`${PROSE}\n\n${line}\n\n${PROSE}`), 'heading')).toEqual(isHeading ? [line] : []);
  });

  test('a bold line that shares a paragraph with its section is one', () => {
    const essay = layOutText(`It is cheap ${PROSE}`, `<p><b>It is cheap</b><br>${PROSE}</p>`);
    expect(listTexts(essay, 'heading')).toEqual(['It is cheap']);
  });

  test('prose in a heading style, and a worksheet’s answers, are none', () => {
    expect(listTexts(layOutText(`Yes\n\n${PROSE}`, `<h1>Yes</h1><h1>${PROSE}</h1>`), 'heading')).not.toContain(PROSE);
    expect(listTexts(layOutText(`Osmosis\n\n${PROSE}`, `<h1>Osmosis</h1><p>${PROSE}</p>`, true), 'heading')).toEqual(
      [],
    );
  });

  test('passages are trimmed, split or dropped at them', () => {
    const { text, blocks } = layOutText(`${PROSE}\n\nConclusion\n\n${PROSE}`);
    const start = text.indexOf('Conclusion');
    const getTexts = (passage) =>
      excludeHeadings([passage], listHeadingRanges(text, blocks)).map((each) => text.slice(each.start, each.end));
    expect(getTexts({ start: 0, end: text.length })).toEqual([PROSE, PROSE]);
    expect(getTexts({ start, end: text.length })).toEqual([PROSE]);
    expect(getTexts({ start, end: start + 4 })).toEqual([]);
  });
});
