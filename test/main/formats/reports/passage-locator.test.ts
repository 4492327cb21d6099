import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createPassageLocator } from '../../../../main/formats/reports/passage-locator.ts';
import { findRange } from '../../../fixtures/handouts.ts';

/** `source` with brackets around each piece that was located. */
function markPassage(stored, passage, source, options?) {
  const pieces = createPassageLocator(stored, source, options)(findRange(stored, passage));
  return pieces.reduceRight(
    (text, { start, end }) => `${text.slice(0, start)}[${text.slice(start, end)}]${text.slice(end)}`,
    source,
  );
}

test.each([
  [
    'a title that repeats it',
    'Dogs are loyal. They wait.',
    'Dogs are loyal',
    '\nDogs are loyal\n[Dogs are loyal]. They wait.',
  ],
  [
    'a repeated sentence',
    'We must act now. Why? We must act now.',
    '? |We must',
    'We must act now. Why? [We must] act now.',
  ],
  [
    'identical paragraphs',
    'The same.\n\nThe same.\n\nThe same.',
    '.\n\n|The same',
    'Ada\nThe same.\n[The same].\nThe same.',
  ],
  [
    'ligatures and spacing',
    'The first café closed early.',
    'first café',
    'The  [\uFB01rst\u00A0cafe\u0301] closed ear\u00ADly.',
  ],
  [
    'a page header',
    'It ran over the page and on to the very next.',
    'page and',
    'It ran over the [page]\nadams 2\n[and] on to the very next.',
  ],
  [
    'a template that has the answer',
    'Is it hot?\n\nYes',
    '\n|Yes',
    'Is it hot? Yes or no\nAnswer: [Yes]\nExplain why.',
  ],
  [
    'an answer given twice',
    'Is it hot?\n\nNo\n\nIs it wet?\n\nNo',
    'wet?\n\n|No',
    'Is it hot?\nA: No\nIs it wet?\nA: [No]',
  ],
])('a passage is located despite %s', (_, stored, passage, expected) => {
  expect(markPassage(stored, passage, expected.replace(/[[\]]/g, ''))).toBe(expected);
});

test('a hyphen at the end of a line is ignored on request', () => {
  const source = 'A most extra-\nordinary result.';
  expect(markPassage('A most extraordinary result.', 'extraordinary', source, { ignoresHyphens: true })).toBe(
    'A most [extra-\nordinary] result.',
  );
});

test.each([
  ['only its word occurs elsewhere', 'The cat sat on the mat.', 'cat', 'A cat is an animal.'],
  ['two copies match equally', 'The cat sat on the mat.', 'cat', 'The cat sat on the mat.\nThe cat sat on the mat.'],
  [
    'only its twin is there',
    'One says we must act now. Two say we must act now!',
    'we must act',
    'Two say we must act now!',
  ],
])('a passage is not located where %s', (_, stored, passage, source) => {
  expect(markPassage(stored, passage, source)).toBe(source);
});

test('a long repetition is located if the file has it verbatim, and otherwise given up at once', () => {
  const [text, passage] = ['I must not talk in class. '.repeat(2000), { start: 26_000, end: 27_001 }];
  expect(createPassageLocator(text, text)({ ...passage, end: 26_006 })).toEqual([{ start: 26_000, end: 26_006 }]);
  expect(createPassageLocator(`${text}Sorry.`, text)(passage)).toEqual([]);
});

test('every range of a repetitive text is located exactly under a heading', () => {
  const words = fc.array(fc.constantFrom('a', 'an', 'the', 'then', 'cat.', '\n\nSo', '李'), {
    minLength: 20,
    maxLength: 60,
  });
  fc.assert(
    fc.property(words, fc.nat(), fc.nat(), (items, first, second) => {
      const text = `Now ${items.join(' ')} end`;
      const tokens = [...text.matchAll(/\S+/g)];
      const [from, to] = [first % tokens.length, second % tokens.length]
        .sort((a, b) => a - b)
        .map((index) => tokens[index]);
      const [start, end, heading] = [from.index, to.index + to[0].length, 'the cat.\n'];
      expect(createPassageLocator(`${text}\n\nAbsent`, heading + text)({ start, end })).toEqual([
        { start: start + heading.length, end: end + heading.length },
      ]);
    }),
  );
});
