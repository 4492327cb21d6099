import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { prepareText } from '../../../models/text/clauses.ts';
import { findRepeatedPassages, removePassages } from '../../../models/text/repeats.ts';
import { splitSentences } from '../../../models/text/sentences.ts';
import { tokenize } from '../../../models/text/tokens.ts';

const getForms = (text) => tokenize(text).map(({ form }) => form);
const getClauseTexts = (text) => {
  const { tokens, clauses } = prepareText(text);
  return clauses.map(({ from, to }) => text.slice(tokens[from].start, tokens[to - 1].end));
};

test('names and the corpora’s placeholders become one form', () => {
  const sentence = (name) => getForms(`Yesterday I told ${name} that ${name}'s plan would work.`);
  for (const name of [
    'Ada Okafor',
    'Mark',
    'Mary-Kate Lindgren',
    'José',
    'Will',
    '@PERSON2',
    'Generic_Name',
    'STUDENT_NAME',
  ]) {
    expect(sentence(name), name).toEqual([
      'yesterday',
      'i',
      'told',
      '<name>',
      'that',
      '<name>',
      "'s",
      'plan',
      'would',
      'work',
      '.',
    ]);
  }
});

test('a capital at a sentence’s start, or on a common word, is no name', () => {
  expect(getForms('Paradoxically it works. Dont stop Because of me.')).not.toContain('<name>');
});

test('numbers and their placeholders become one form', () => {
  expect(getForms('$4.50 or 25% or @NUM1')).toEqual(['<number>', 'or', '<number>', 'or', '<number>']);
});

test.each([
  ['Mr. Lee met Dr. Shah. They talked.', 2],
  ['it rained. we left. nobody minded', 3],
  ['It rained.We left.Nobody minded.', 3],
  ['She said "stop. He went on. So did I.', 3],
  ['"Is it over?" It was.', 2],
])('%s has %i sentences', (text, count) => {
  expect(splitSentences(tokenize(text))).toHaveLength(count);
});

test('clauses are cut at commas, sentence ends and before because, but and so', () => {
  expect(getClauseTexts('First, we cook because it helps. It costs more but it lasts.')).toEqual([
    'First,',
    'we cook',
    'because it helps.',
    'It costs more',
    'but it lasts.',
  ]);
});

test('white space, quotation marks and line endings do not change the tokens', () => {
  const tokenizeWithoutOffsets = (text) => tokenize(text).map((token) => ({ ...token, start: 0, end: 0 }));
  expect(tokenizeWithoutOffsets('It’s  “fine”.\u00a0\r\n\r\nReally.  ')).toEqual(
    tokenizeWithoutOffsets('It\'s "fine".\nReally.'),
  );
});

test('for any text, tokens lie in order inside it and short clauses cover them all', async () => {
  const pieces = fc.oneof(
    fc.string({ unit: 'grapheme', maxLength: 4 }),
    fc.constantFrom(' ', '\n', '.', ',', '-', 'Ada', 'so ', '@CAPS1', "'s"),
  );
  await fc.assert(
    fc.property(fc.array(pieces, { maxLength: 120 }), (parts) => {
      const text = parts.join('');
      const { tokens, clauses } = prepareText(text);
      tokens.forEach(({ start, end }, index) => {
        expect(start).toBeGreaterThanOrEqual(tokens[index - 1]?.end ?? 0);
        expect(end).toBeGreaterThan(start);
        expect(end).toBeLessThanOrEqual(text.length);
      });
      expect([0, ...clauses.map(({ to }) => to)]).toEqual([...clauses.map(({ from }) => from), tokens.length]);
      expect(clauses.every(({ from, to }) => to > from && to - from <= 32)).toBe(true);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a text pasted twice is cut back to once, and a restated sentence is left alone', () => {
  const sentence = 'Every student should learn to cook a few plain meals before leaving school.';
  const text = `${sentence} It saves money, it is good for health, and it gives people something to share with their friends and their families.`;
  const twice = `${text}\n\n${text}`;
  expect(removePassages(twice, findRepeatedPassages(tokenize(twice))).trim()).toBe(text);
  expect(findRepeatedPassages(tokenize(`${text} ${sentence}`))).toEqual([]);
  expect(findRepeatedPassages(tokenize(`${sentence} ${sentence}`))).toHaveLength(1);
});

test('the reader is given only the sentence ends of a text with more marks than prose has', () => {
  const paragraph = `"Yes, (it) does!?" ${'_ '.repeat(300)}Then... , ; it stops`;
  expect(prepareText(paragraph).tokens).toEqual(tokenize(paragraph));
  const { tokens } = prepareText(`${paragraph}\n${paragraph}`);
  const expectedForms = ['yes', 'it', 'does', '!?', 'then', '...', 'it', 'stops'];
  expect(tokens.map(({ form }) => form)).toEqual([...expectedForms, ...expectedForms]);
  expect(tokens.filter(({ startsParagraph }) => startsParagraph).map(({ form }) => form)).toEqual(['yes', 'yes']);
  expect(tokens[4].startsSentence).toBe(true);
});
