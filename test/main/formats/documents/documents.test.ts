import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { UserError } from '../../../../main/errors.ts';
import { readHtml } from '../../../../main/formats/documents/html.ts';
import { joinParagraphs } from '../../../../main/formats/documents/paragraphs.ts';
import { readPlainText } from '../../../../main/formats/documents/plain-text.ts';
import { readText } from '../../../../main/formats/documents/read-text.ts';
import { readRtf } from '../../../../main/formats/documents/rtf.ts';
import {
  buildDocx,
  buildDocxFromXml,
  buildOdtFromXml,
  buildPdf,
  buildPdfFromPages,
  wrapText,
} from '../../../fixtures/documents.ts';
import { createTempFile } from '../../../fixtures/temp-files.ts';
import { BODY, importSingleEssay, PARAGRAPHS } from '../samples.ts';

const TITLED_PARAGRAPHS = ['Open Later', ...PARAGRAPHS];
const wrapInTags = (tag, paragraphs) => paragraphs.map((text) => `<${tag}>${text}</${tag}>`).join('\n');
const buildRtf = (paragraphs) =>
  `{\\rtf1{\\fonttbl{\\f0 Arial;}}${paragraphs.map((text) => text.replace(/[^ -~]/g, (c) => `\\u${c.charCodeAt(0)}?`)).join('\\par ')}}`;
const buildRun = (text) => `<w:r><w:t>${text}</w:t></w:r>`;
const importText = async (name, data) => (await importSingleEssay(name, data)).text;

test.each([
  ['a.txt', () => TITLED_PARAGRAPHS.join('\r\n')],
  ['utf-16.txt', () => Buffer.from(`\uFEFF${TITLED_PARAGRAPHS.join('\n\n')}`, 'utf16le')],
  ['decomposed.txt', () => TITLED_PARAGRAPHS.join('\n').normalize('NFD')],
  ['wrapped.txt', () => TITLED_PARAGRAPHS.map((text) => wrapText(text, 60).join('\n')).join('\n\n')],
  ['indented.txt', () => PARAGRAPHS.map((text) => `\t${wrapText(text, 60).join('\n')}`).join('\n')],
  ['a.md', () => `# ${TITLED_PARAGRAPHS.join('\n\n').replace('very little', '*very* **little**')}`],
  ['a.html', () => `<title>Draft</title><style>p {}</style><!-- note -->${wrapInTags('p', TITLED_PARAGRAPHS)}`],
  ['a.docx', () => buildDocx(TITLED_PARAGRAPHS)],
  ['a.odt', () => buildOdtFromXml(wrapInTags('text:p', TITLED_PARAGRAPHS))],
  ['a.rtf', () => buildRtf(TITLED_PARAGRAPHS)],
  ['a.pdf', () => buildPdf(TITLED_PARAGRAPHS)],
  ['really-a-pdf.zip', () => buildPdf(TITLED_PARAGRAPHS)],
  ['really-a-docx.doc', () => buildDocx(TITLED_PARAGRAPHS)],
])('%s gives the same body as every other format', async (name, build) => {
  expect(await importText(name, await build())).toBe(BODY);
});

describe('word processor files', () => {
  test('one soft break is a space; two, or one before a tab, start a paragraph', async () => {
    const body = `<w:p>${buildRun('One')}<w:br/>${buildRun('two.')}<w:br/><w:br/>${buildRun('Three.')}<w:br/><w:tab/>${buildRun('Four')}<w:tab/>${buildRun('five.')}</w:p>`;
    expect(await importText('a.docx', buildDocxFromXml(body))).toBe('One two.\n\nThree.\n\nFour five.');
  });

  test('tracked changes in Word count as accepted, a deleted paragraph end included', async () => {
    const first = `<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>${buildRun('It is ')}<w:del>${buildRun('bad')}<w:tab/></w:del><w:ins>${buildRun('good')}</w:ins></w:p>`;
    const rest = `<w:p><w:moveFrom>${buildRun('gone')}</w:moveFrom>${buildRun(' to read.')}</w:p><w:p>${buildRun('Yes.')}</w:p>`;
    expect(await importText('a.docx', buildDocxFromXml(first + rest))).toBe('It is good to read.\n\nYes.');
  });

  test('Word headers and footnotes are excluded from the body, and a header can name the student', async () => {
    const essay = await importSingleEssay(
      'a.docx',
      buildDocxFromXml(`<w:p>${buildRun('I agree.')}</w:p>`, {
        'word/header1.xml': `<w:hdr><w:p>${buildRun('Name: Noor Haddad')}</w:p></w:hdr>`,
        'word/footnotes.xml': `<w:footnote><w:p>${buildRun('See page 4.')}</w:p></w:footnote>`,
      }),
    );
    expect(essay).toMatchObject({ student: 'Noor Haddad', text: 'I agree.' });
    expect(essay.excludedParts.map(({ kind }) => kind)).toEqual(['page-furniture', 'references']);
  });

  test('OpenDocument comments and deletions are omitted', async () => {
    const body = `<text:tracked-changes><text:p>old</text:p></text:tracked-changes>
      <text:p>It<text:s/>is<office:annotation><text:p>Why?</text:p></office:annotation> so.</text:p>`;
    expect(await importText('a.odt', buildOdtFromXml(body))).toBe('It is so.');
  });

  test('RTF follows its code page and omits deletions, headers and field codes', async () => {
    const file = String.raw`{\rtf1\ansicpg1250{\header Lee 1}In \'a3\'f3d\'9f {\deleted no }{\field{\*\fldinst X}{\fldrslt we}} met.}`;
    expect(await importText('a.rtf', file)).toBe('In Łódź we met.');
  });
});

describe('PDF', () => {
  const positionLines = (texts) => texts.map((text, index) => ({ text, y: 100 + 14 * index }));

  test('indents mark paragraphs that run across pages, without the running header', async () => {
    const body = PARAGRAPHS.flatMap((text) =>
      wrapText(text, 60).map((line, index) => ({ text: line, x: index ? 72 : 108 })),
    );
    const pages = [body.slice(0, 4), body.slice(4)].map((page, index) => [
      { text: `Haddad ${index + 1}`, x: 480, y: 45 },
      ...page.map((line, row) => ({ ...line, y: 84 + 24 * row })),
      { text: `${index + 1}`, x: 300, y: 750 },
    ]);
    expect(await importText('a.pdf', buildPdfFromPages(pages))).toBe(BODY);
  });

  test('a hyphenated word is rejoined, while a compound and a dash stay as written', async () => {
    const page = positionLines([
      'The people of the town will remem-',
      'ber the mayor as a kind and well-',
      'known woman who liked one long sen -',
      'tence and who worked all day long—',
      'even when she was far from home -',
      'which was often.',
    ]);
    expect(await importText('a.pdf', buildPdfFromPages([page]))).toBe(
      'The people of the town will remember the mayor as a kind and well-known woman who liked one long sentence and who worked all day long—even when she was far from home - which was often.',
    );
  });
});

describe('readText', () => {
  test('keeps the title and the reference list', async () => {
    const paragraphs = [...TITLED_PARAGRAPHS, 'Works Cited', 'Lee, Ann. Libraries. 2019.'];
    expect(await readText(createTempFile('source.docx', await buildDocx(paragraphs)))).toBe(paragraphs.join('\n\n'));
  });

  test('names the file and the cause when it cannot read', async () => {
    const promise = readText(createTempFile('source.txt', ' \n'));
    await expect(promise).rejects.toThrow(UserError);
    await expect(promise).rejects.toThrow('source.txt: The file has no text');
  });
});

describe('any text', () => {
  const options = { seed: 7, numRuns: 100 };
  const word = fc.stringMatching(/^[a-zé]{1,9}$/);
  const paragraph = fc.array(word, { minLength: 30, maxLength: 60 }).map((words) => `A ${words.join(' ')}.`);
  const essay = fc.array(paragraph, { minLength: 1, maxLength: 4 });

  test('survives hard wrapping at any width', async () => {
    await fc.assert(
      fc.property(essay, fc.integer({ min: 45, max: 80 }), (paragraphs, width) => {
        const wrapped = paragraphs.map((text) => wrapText(text, width).join('\n')).join('\n\n');
        expect(joinParagraphs(readPlainText(wrapped).paragraphs)).toBe(paragraphs.join('\n\n'));
      }),
      options,
    );
  });

  test('survives HTML and RTF', async () => {
    await fc.assert(
      fc.property(essay, (paragraphs) => {
        const documents = [readHtml(wrapInTags('p', paragraphs)), readRtf(Buffer.from(buildRtf(paragraphs)))];
        for (const document of documents) expect(joinParagraphs(document.paragraphs)).toBe(paragraphs.join('\n\n'));
      }),
      options,
    );
  });
});
