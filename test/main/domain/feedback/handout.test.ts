import { expect, test } from 'vitest';
import { createClassmateDataFinder } from '../../../../main/domain/feedback/classmate-data.ts';
import { buildHandoutGrid, buildHandoutScores } from '../../../../main/domain/feedback/handout.ts';
import { composePaper } from '../../../../main/domain/feedback/handout-paper.ts';

const createLevels = (...levels) =>
  levels.map(([points, label = '', minPoints]) => ({ points, label, minPoints, description: '' }));
const createScale = (length, label = '') => createLevels(...Array.from({ length }, (_, points) => [points, label]));
const YES_NO = { name: 'Thesis', levels: createLevels([0, 'No'], [1, 'Yes']) };

test.each([
  ['Yes and No', YES_NO, 1, '1 / 1||No (0), ✓Yes (1)'],
  ['ranges', { levels: createLevels([4, 'Weak', 0], [10, '5-10', 5]) }, 6, '6 / 10||Weak (0–4), ✓5–10'],
  ['a reversed scale', { best: 'lowest', levels: createLevels([1], [2], [3]) }, 1.5, '1.5|1 is best|1, ✓2, 3'],
  ['a weight', { weight: 2, levels: createScale(3) }, 1.5, '1.5 / 2|counts × 2|0, ✓1, 2'],
  ['many bare levels', { levels: createScale(21) }, 14, '14 / 20||'],
  [
    'many named levels',
    { levels: createScale(9, 'B') },
    8,
    '8 / 8|5 of 9 levels shown|B (4), B (5), B (6), B (7), ✓B (8)',
  ],
  ['no mark', YES_NO, null, 'Not marked||No (0), Yes (1)'],
])('the grid’s row for %s', (_, criterion, mark, expected) => {
  const cells = [mark, 0].map((score) => (score === null ? null : { score, by: 'teacher' }));
  const [{ score, note, levels }] = buildHandoutGrid([criterion, YES_NO], { cells });
  const headings = levels.map(({ heading, isReached }) => (isReached ? `✓${heading}` : heading));
  expect([score, note, headings.join(', ')].join('|')).toBe(expected);
});

test('the totals say what is excused, late or set by the teacher', () => {
  const grade = { total: 1, totalOverride: 1, percent: 80, letter: 'B', daysLate: 2 };
  expect(buildHandoutScores([YES_NO], grade)).toEqual([
    ['Total', '1 / 1', 'set by your teacher'],
    ['Grade', '80% B', '2 days late'],
  ]);
  expect(buildHandoutScores([YES_NO], { ...grade, excused: true })).toEqual([['Total', 'Excused', '']]);
});

test('a comment on a part follows it into the paper, or is quoted if the part is not shown', () => {
  const essay = { text: 'The body.', excludedParts: [{ text: 'A Title' }, { text: 'Page 1' }] };
  const blocks = [
    { partIndex: 0, start: 0, end: 7 },
    { start: 0, end: 9 },
  ];
  const { text, comments, quotedComments } = composePaper(essay, blocks, [
    { start: 4, end: 8, body: 'One' },
    { partIndex: 0, start: 2, end: 7, body: 'Two' },
    { partIndex: 1, start: 0, end: 4, body: 'Three' },
  ]);
  expect(comments.map(({ start, end }) => text.slice(start, end))).toEqual(['Title', 'body']);
  expect(quotedComments).toEqual([{ quotation: 'Page', body: 'Three' }]);
});

const PROSE = 'Libraries lend books to everyone in town. '.repeat(6).trim();

test.each([
  ['a heading with the author’s name', PROSE, 'Ada Okafor', undefined],
  ['a classmate who is mentioned', `José García is my friend.\n\n${PROSE}`, '', undefined],
  ['a classmate whose name is part of the author’s', PROSE, 'Ada Marie Okafor', undefined],
  ['a second signature', `${PROSE}\n\nJosé García`, '', undefined],
  ['a classmate in the heading', PROSE, 'Ada Okafor and GARCIA, Jose', 'file'],
  ['a Chinese name in the heading', PROSE, '姓名：李明', 'file'],
  ['a second paper', `${PROSE}\n\nJosé García Mr. Lee English 9\n\n${PROSE}`, '', 'body'],
  ['a second paper by someone unknown', `${PROSE}\n\nName: Noor Haddad\n\n${PROSE}`, '', 'body'],
])('the classmate’s data in %s', (_, text, heading, expected) => {
  const students = [['Ada Okafor', 'Ada Marie Okafor'], ['José García'], ['李明'], ['Marie Okafor']].map(
    ([name, ...aliases]) => ({ name, aliases }),
  );
  const essay = { text, excludedParts: [{ kind: 'heading', text: heading }] };
  expect(createClassmateDataFinder(students)(essay, students[0], false)).toBe(expected);
});
