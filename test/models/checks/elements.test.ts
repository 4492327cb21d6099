import { expect, test } from 'vitest';
import { SPAN_TYPES, type Presence } from '../../../models/reader/reading.ts';
import { openAnalyser } from '../../../models/scorer/analyse.ts';
import { findCount, findMeasure } from '../../fixtures/checked-response.ts';

const COUNTERCLAIM = { kind: 'element', element: 'Counterclaim' } as const;
const text = 'Some say that phones distract. They do not.';
const spans = [{ start: 0, end: 30, type: 'Counterclaim', confidence: 0.26 } as const];
const createPresence = (probability: number): Presence =>
  Object.fromEntries(SPAN_TYPES.map((type) => [type, probability])) as Presence;

test('a highlighted element is never absent, and one without a highlight is never surely present', async () => {
  const highlighted = await findMeasure({ text, spans, presence: createPresence(0.02) }, COUNTERCLAIM);
  expect(highlighted.value).toBeGreaterThanOrEqual(0.5);
  expect(highlighted.confidence).toBeLessThan(0.9);
  expect(highlighted.texts).toEqual(['Some say that phones distract.']);
  const unhighlighted = await findMeasure({ text, presence: createPresence(1) }, COUNTERCLAIM);
  expect(unhighlighted.confidence).toBeLessThan(0.9);
  expect(await findMeasure({ text, presence: createPresence(0.03) }, COUNTERCLAIM)).toMatchObject({
    value: 0.03,
    confidence: 0.97,
  });
});

test('without the reader’s presence, an absence is never sure', async () => {
  const { value, confidence } = await findMeasure({ text: 'I like dogs.' }, COUNTERCLAIM);
  expect(value).toBeLessThan(0.1);
  expect(confidence).toBeLessThan(0.9);
});

test('a count of claims is that of the highlights, and is not sure', async () => {
  const claims = [0, 31].map((start) => ({ start, end: start + 10, type: 'Claim' as const, confidence: 0.9 }));
  const estimated = await findCount({ text, spans: claims }, 'claims');
  expect(estimated.value).toBe(2);
  expect(estimated.confidence).toBeLessThan(0.9);
});

test('the reader’s analysis tells an essay with a counterclaim from one without, with or without its presence', async () => {
  const opening = `I believe that students should be allowed to use phones at lunch.

First, phones keep students safe. Last year my bus broke down, and I called my mother so that she could pick me up.`;
  const otherSide =
    'Some people may argue that phones distract students from their work. However, lunch is free time, so there is no work to be distracted from.';
  const closing = 'In conclusion, phones should be allowed at lunch because they keep us safe.';
  const analyse = await openAnalyser();
  for (const [parts, expected] of [
    [[opening, otherSide, closing], true],
    [[opening, closing], false],
  ] as const) {
    const essay = parts.join('\n\n');
    const analysis = await analyse(essay);
    expect(analysis.presence).toBeDefined();
    for (const presence of [analysis.presence, undefined])
      expect((await findMeasure({ ...analysis, text: essay, presence }, COUNTERCLAIM)).value > 0.5).toBe(expected);
  }
});
