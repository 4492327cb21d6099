import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findMeasures } from '../../../models/checks/findings.ts';
import { SPAN_TYPES } from '../../../models/reader/reading.ts';
import { CITATION_RULES, COUNT_UNITS, type Measure } from '../../../models/scorer/measure.ts';
import { createResponse, findCount } from '../../fixtures/checked-response.ts';

const PARAGRAPH = 'Our school should start later, because students are tired. Doctors say so too.';

const ALL_MEASURES: Measure[] = [
  ...COUNT_UNITS.map((unit) => ({ kind: 'count' as const, unit, terms: ['cell wall', 'C++', '('] })),
  ...CITATION_RULES.map((rule) => ({ kind: 'citation' as const, rule })),
  ...SPAN_TYPES.map((element) => ({ kind: 'element' as const, element })),
];

test('words are counted as a word processor counts them', async () => {
  expect(await findCount('A well-known fact:\n\nit’s 3.5 km.', 'words')).toMatchObject({ value: 6, confidence: 1 });
});

test.each([
  ['Dr. Lee et al. came at 5 p.m. on Jan. 3. They paid $3.50 in the U.S. The rest left.', 3],
  ['"Why?" she asked. "Because." He left... and came back!', 3],
  ['It says "stop." (Lee, p. 4) This matters. See nasa.gov for more.', 3],
  ['i like dogs. they are fun.Cats are too', 3],
  ['J. K. Rowling wrote it. So did I. Nobody else did.', 3],
  ['Dear Sir,\n\nPlease help us. We need it.\n\nSincerely,\n\nAda', 2],
])('%s has %i sentences', async (text, expected) => {
  expect((await findCount(text, 'sentences')).value).toBe(expected);
});

test.each([
  [
    'a letter',
    ['Dear Principal Lee,', PARAGRAPH, PARAGRAPH, 'Thank you for your time.', 'Sincerely,', 'Ada Okafor'],
    2,
  ],
  ['headings', ['Introduction', PARAGRAPH, '2. Why Sleep Matters', PARAGRAPH, 'What Comes Next?', PARAGRAPH], 3],
  ['a list', [`${PARAGRAPH} We need:`, '- later buses', '- shorter days', PARAGRAPH], 2],
  ['a block quotation', [`${PARAGRAPH} Lee writes:`, `${PARAGRAPH} (45)`, PARAGRAPH, PARAGRAPH], 2],
  ['a break inside a sentence', [`${PARAGRAPH} They also`, 'say that naps help.', PARAGRAPH], 2],
  ['a break after a comma', [`${PARAGRAPH} Last of all,`, 'It helps us.', PARAGRAPH], 2],
  ['a break after an opening mark', [`${PARAGRAPH} Lee says "`, 'We need more sleep." So we do.'], 1],
  ['a line for each sentence', Array<string>(9).fill('Our school should start later.'), 1],
  ['one short line', ['Because it rains'], 1],
  ['an opening "To"', ['To begin with, we are tired.', PARAGRAPH], 2],
])('paragraphs with %s', async (_, lines, expected) => {
  expect((await findCount(lines.join('\n\n'), 'paragraphs')).value).toBe(expected);
});

test.each([
  ['colony', 'Both colonies fell.', 'colonies'],
  ['tariffs', 'A Tariff passed.', 'Tariff'],
  ['evaporate', 'It is evaporating.', 'evaporating'],
  ['evaporation', 'It evaporates.', 'evaporates'],
  ['ban', 'They banned it.', 'banned'],
  ['nucleus', 'Two nuclei form.', 'nuclei'],
  ['hypothesis', 'Our hypotheses failed.', 'hypotheses'],
  ['overthrow', 'They overthrew him.', 'overthrew'],
  ['colonize', 'They colonised it.', 'colonised'],
  ['cell wall', 'The cell-walls broke.', 'cell-walls'],
  ['cell phone', 'No cellphones.', 'cellphones'],
  ['photosynthesis', 'It needs photosynthisis.', 'photosynthisis'],
  ['C++', 'I use C and c++.', 'c++'],
  ['art', 'The party starts.', undefined],
  ['rat', 'The rating fell.', undefined],
  ['photosynthesis', 'The photosphere is hot.', undefined],
  ['cell wall', 'It is a cell. Walls are hard.', undefined],
  ['WHO', 'Ask who knows.', undefined],
])('the term %s in "%s"', async (term, text, expected) => {
  expect((await findCount(text, 'terms', [term])).texts).toEqual(expected ? [expected] : []);
});

test('a sentence on its own line leaves the paragraph count unsure', async () => {
  const line = 'This is one long sentence that stands on a line of its own in the essay.';
  expect((await findCount(`${PARAGRAPH}\n${PARAGRAPH}`, 'paragraphs')).confidence).toBeGreaterThanOrEqual(0.9);
  expect((await findCount(`${PARAGRAPH}\n${line}`, 'paragraphs')).confidence).toBeLessThan(0.9);
});

test('spelling errors exclude those of grammar and capitalisation', async () => {
  const text = 'We left becuase they was tired. i dont know why. it is more then a mile.';
  expect((await findCount(text, 'spelling-errors')).texts).toEqual(['becuase', 'dont', 'more then']);
  expect((await findCount(text, 'errors')).value).toBe(6);
});

test('each term counts once, and the unused ones are named', async () => {
  expect(await findCount('Cells, cells and a cell.', 'terms', ['cell', 'Cell', 'osmosis'])).toMatchObject({
    value: 1,
    note: 'Not used: osmosis.',
  });
});

test('transitions exclude quoted words and other senses', async () => {
  const text =
    'First, we won first prize. Last year we lost. However, he says "therefore we must all go home." For example, I left.';
  expect((await findCount(text, 'transitions')).texts).toEqual(['First', 'However', 'For example']);
});

test('errors exclude names, quotations, either spelling and the assignment’s vocabulary, and are never sure', async () => {
  const text = `Okafor likes the colour and the color of a unicorn's thylakoid. He wrote "it is a beutiful thing to see." then i seen a apple , becuase they was better then the the rest.`;
  const finding = await findCount({ text, sources: ['A thylakoid is green.'] }, 'errors');
  expect(finding.texts).toEqual(['i', 'a apple', 'becuase', 'they was', 'better then', 'the the']);
  expect(finding.confidence).toBeLessThan(0.9);
});

test('any text gives finite findings with passages inside it', async () => {
  const piece = fc.oneof(
    fc.constantFrom(
      ...`"|“|”|'|(|)|[1]|. |:\n\n|\n|Lee| 45|, 2019| says, |Source 2|…|Dear |Works Cited|😀| |cell wall`.split('|'),
    ),
    fc.string({ maxLength: 8 }),
  );
  const texts = fc.array(piece, { maxLength: 40, size: 'max' }).map((pieces) => pieces.join(''));
  await fc.assert(
    fc.asyncProperty(texts, texts, fc.array(texts, { maxLength: 2 }), async (text, referenceList, sources) => {
      const findings = await findMeasures(createResponse({ text, referenceList, sources }), ALL_MEASURES);
      const invalid = findings.filter(
        ({ value, confidence, passages, features = [] }) =>
          ![value, ...features].every(Number.isFinite) ||
          !(confidence >= 0 && confidence <= 1) ||
          passages.some(({ start, end }) => !(start >= 0 && start < end && end <= text.length)),
      );
      expect(invalid).toEqual([]);
    }),
    { seed: 1, numRuns: 200 },
  );
});
