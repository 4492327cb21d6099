import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { previewRubric } from '../../../../main/domain/rubrics/import/preview.ts';
import { readPastedRubric, readRubric } from '../../../../main/formats/rubrics/read-rubric.ts';
import { toCsv, toDocx, toHtml } from '../../../fixtures/rubric-documents.ts';
import { createTempFile } from '../../../fixtures/temp-files.ts';
import { GROUP_VARIATIONS } from './group-variations.ts';
import { HEADER, IDEAS, LABELS, OUTLINES, PLAIN, STYLE, summariseCriteria, TABLES, withHeader } from './layouts.ts';
import { LIST_VARIATIONS } from './list-variations.ts';
import { OUTLINE_VARIATIONS } from './outline-variations.ts';
import { TABLE_VARIATIONS } from './table-variations.ts';
import { TITLE_VARIATIONS } from './title-variations.ts';

async function expectRubric(name, data, { parts, expected, note }) {
  const notes = [];
  const { criteria } = await readRubric(createTempFile(name, data), (text) => notes.push(text));
  expect(summariseCriteria(criteria)).toEqual(expected);
  const levels = criteria.flatMap((criterion) => criterion.levels);
  for (const descriptions of [IDEAS, STYLE]) {
    const points = descriptions
      .filter((text) => JSON.stringify(parts).includes(text))
      .map((text) => levels.find(({ description }) => description.includes(text)).points);
    expect(points).toEqual([...new Set(points)].sort((a, b) => b - a));
  }
  if (note) expect(notes.join()).toMatch(note);
}

const pasteParts = (parts) => readPastedRubric({ html: toHtml(parts), text: parts.join('\n') });

test.each(Object.entries({ ...TABLES, ...OUTLINES }))('%s is read from Word, HTML and CSV', async (_, layout) => {
  await expectRubric('a.docx', toDocx(layout.parts), layout);
  await expectRubric('a.html', toHtml(layout.parts), layout);
  await expectRubric('a.csv', toCsv(layout.parts), layout);
});

test.each(
  Object.entries({
    ...TITLE_VARIATIONS,
    ...TABLE_VARIATIONS,
    ...LIST_VARIATIONS,
    ...OUTLINE_VARIATIONS,
    ...GROUP_VARIATIONS,
  }),
)('a rubric may have %s', (_, layout) => expectRubric('a.docx', toDocx(layout.parts), layout));

test.each(['rubric.doc', 'rubric.rtf', 'rubric.pdf'])('%s from LibreOffice keeps its merged cells', (name) =>
  expectRubric(name, readFileSync(join(import.meta.dirname, '../../../fixtures/libreoffice', name)), TABLES.AP),
);

const withWeights = (first, second) => [
  [
    ['Criteria', 'Weight', ...HEADER],
    ['Ideas', first, ...IDEAS],
    ['Style', second, ...STYLE],
  ],
];

test.each([
  ['an essay', ['Good schools matter. I have 3 reasons.', '1. They teach.', '2. They feed.'], 'No criteria'],
  [
    'a class’s marks',
    [
      [
        ['Student', 'Ideas', 'Style'],
        ['Ana Lopez', '3', '4'],
        ['Ben Cole', '2', '1'],
      ],
    ],
    'No criteria',
  ],
  [
    'too many levels',
    ['Ideas', ...Array.from({ length: 102 }, (_, index) => `${index}: Some text.`)],
    'more than 101 levels',
  ],
  ['a level with no points', withHeader(['', 'Excellent', ...HEADER.slice(1)]), '“Excellent” has no points'],
  ['ranges that became dates', withHeader(['', '9-Oct', '7-Aug', '5-Jun', '4-Jan']), '“9-Oct” is a date'],
  [
    'two levels in one title',
    [
      [
        ['', 'Good (3) Fair (2)', 'Poor (1)'],
        ['Ideas', 'Clear.', 'None.'],
      ],
    ],
    'several levels',
  ],
  ['a blank weight', withWeights('2', ''), '“Style” needs a weight'],
  ['a weight of 0', withWeights('2', '0'), 'The weight of Style is 0'],
  ['an error for a weight', withWeights('50%', '#DIV/0!'), '“#DIV/0!” of Style is not a number'],
  ['percentages far from 100', withWeights('20%', '10%'), 'add up to 30'],
  [
    'two rubrics',
    [
      ...withHeader(['', ...HEADER]),
      'Option 2',
      [
        ['', ...HEADER],
        ['Ideas', ...STYLE],
      ],
    ],
    '“Ideas” appears 2 times',
  ],
  ['too many cells', [Array.from({ length: 5001 }, () => ['a', 'b'])], 'too many for a rubric'],
])('%s is refused', async (_, parts, message) => {
  await expect(readRubric(createTempFile('a.csv', toCsv(parts)))).rejects.toThrow(message);
});

describe('the preview', () => {
  test('has no notes for a table that states everything', async () => {
    expect(previewRubric(await pasteParts(withHeader(['Criteria', ...HEADER])))).toMatchObject({
      maxTotal: 8,
      warnings: [],
      omissions: [],
    });
  });

  test('names what is left out, and a total that differs', async () => {
    const table = [
      ['Criteria', ...HEADER, 'Notes'],
      ['Ideas\nWhat is argued.', ...IDEAS, 'See me'],
      ['Total', '', '', '', '', '/20'],
    ];
    const { warnings, omissions } = previewRubric(await pasteParts(['Essay Rubric', table, 'Due on Friday.']));
    expect(warnings).toEqual(['The rubric says that its total is 20, but the points that were found add up to 4.']);
    expect(omissions).toEqual([
      'The row “Total”.',
      'The column “Notes”.',
      'The text “Due on Friday.”.',
      'The explanation after the name of Ideas.',
    ]);
  });

  test.each([
    ['a row is left out', { sections: { 0: { rowRoles: { 1: 'ignored' } } } }, ['Style: 4 3 2 1']],
    ['a column is left out', { sections: { 0: { columnRoles: { 1: 'ignored' } } } }, ['Ideas: 3 2 1', 'Style: 3 2 1']],
    ['the last level is the best', { bestLevel: 'last' }, ['Ideas: 1 2 3 4', 'Style: 1 2 3 4']],
    ['the table is left out', { sections: { 0: { isUsed: false } } }, []],
    [
      'the table is turned round',
      { sections: { 0: { isTransposed: true } }, bestLevel: 'first' },
      LABELS.map((label) => `${label}: 2 1`),
    ],
  ])('follows the teacher when %s', async (_, choices, expected) => {
    const source = await pasteParts(withHeader(['Criteria', ...LABELS]));
    expect(summariseCriteria(previewRubric(source, choices).criteria)).toEqual(expected);
  });

  test('can do without weights that are not numbers', async () => {
    const { rubric } = previewRubric(await pasteParts(withWeights('50%', '#DIV/0!')), { ignoresWeights: true });
    expect(summariseCriteria(rubric.criteria)).toEqual(PLAIN);
  });

  test('fills questions and key points from their columns', async () => {
    const table = [
      ['Question', 'Criterion', 'Key points', '1', '0'],
      ['Why did it end?', 'Causes', '• Drought\n• War', 'Both.', 'Neither.'],
    ];
    expect(previewRubric(await pasteParts([table])).rubric.criteria).toMatchObject([
      { name: 'Causes', question: 'Why did it end?', keyPoints: ['Drought', 'War'] },
    ]);
  });

  test('finds Canvas’s levels in their nested tables, inside a page’s layout', async () => {
    const toRow = (name, points) =>
      `<tr><td>This criterion is linked to a Learning Outcome${name}<td><table><tr>${points
        .map((text) => `<td><div>${text}</div><div>Label</div><div>What it takes.</div>`)
        .join('')}</table><td>${parseInt(points[0])} pts`;
    const rows =
      toRow('Ideas', ['10 to &gt;6.0 pts', '6 to &gt;0.0 pts', '0 pts']) + toRow('Style', ['5 pts', '0 pts']);
    const html = `<table><tr><td>Menu<td><table><tr><th>Criteria<th>Ratings<th>Pts${rows}</table></table>`;
    const { rubric } = previewRubric(await readPastedRubric({ html, text: '' }));
    expect(summariseCriteria(rubric.criteria)).toEqual(['Ideas: 6-10 0-6 0', 'Style: 5 0']);
    expect(rubric.criteria[1].levels[0]).toEqual({ points: 5, label: 'Label', description: 'What it takes.' });
  });
});
