import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { highlightsSchema } from '../../main/domain/submissions/highlights.ts';
import { applyHighlight, expandToWords } from '../../renderer/essay/highlight-edits.ts';
import { splitAtRanges } from '../../renderer/essay/segments.ts';

const TEXT = 'We should cook. It saves money.\n\nIt is fun, too. So cook.';
const findPassage = (words) => ({ start: TEXT.indexOf(words), end: TEXT.indexOf(words) + words.length });
const formatSpans = (spans) => spans.map(({ start, end, type }) => `${type}: ${TEXT.slice(start, end)}`);

test('applying a highlight resizes one of the same type and trims others', () => {
  const spans = [
    { ...findPassage('We should cook.'), type: 'Position' },
    { ...findPassage('It saves money.'), type: 'Claim' },
  ];
  expect(formatSpans(applyHighlight(TEXT, spans, findPassage('cook. It'), 'Position'))).toEqual([
    'Position: cook. It',
    'Claim: saves money.',
  ]);
  expect(formatSpans(applyHighlight(TEXT, spans, findPassage('We should cook.'), null))).toEqual([
    'Claim: It saves money.',
  ]);
  expect(expandToWords(TEXT, findPassage('hould co'))).toEqual(findPassage('should cook.'));
});

test('after any edits, highlights never overlap and the segments concatenate to the text', async () => {
  const offset = fc.integer({ min: 0, max: TEXT.length });
  await fc.assert(
    fc.property(fc.array(fc.tuple(offset, offset, fc.constantFrom('Claim', 'Lead', null))), (edits) => {
      const spans = edits.reduce((previousSpans, [a, b, type]) => {
        const passage = expandToWords(TEXT, { start: Math.min(a, b), end: Math.max(a, b) });
        return passage ? applyHighlight(TEXT, previousSpans, passage, type) : previousSpans;
      }, []);
      expect(highlightsSchema.safeParse(spans).success).toBe(true);
      const segments = splitAtRanges({ start: 3, end: TEXT.length - 3 }, spans);
      expect(segments.map(({ start, end }) => TEXT.slice(start, end)).join('')).toBe(TEXT.slice(3, -3));
    }),
    { seed: 1 },
  );
});
