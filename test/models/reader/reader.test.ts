import { beforeAll, expect, test } from 'vitest';
import { ALTERATIONS, misspell, SUBSTITUTIONS } from '../../../models/research/evaluation/attacks.ts';
import { flagClass } from '../../../models/flags/flags.ts';
import { createRandom } from '../../../models/math/random.ts';
import { openReader } from '../../../models/reader/reader.ts';
import { SPAN_TYPES } from '../../../models/reader/reading.ts';
import { openAnalyser } from '../../../models/scorer/analyse.ts';
import { scoreEssays } from '../../../models/scorer/scorer.ts';
import { DETAILS, ESSAYS } from '../../fixtures/workspace.ts';

const BEST_ESSAY = ESSAYS.at(-1);
const UNRELATED_TEXT =
  `The volcano had been silent for nine hundred years when the villagers felt the ground tremble. Ash drifted over the
  vineyards, and the fishermen rowed their boats out of the harbour at dawn. Geologists lowered their instruments into the crater and
  measured the sulphur. Lava crept down the northern slope, swallowed a chapel, and hissed as it reached the sea. For weeks the sky was
  grey, and the goats refused to climb the ridge. When the wind turned, sailors saw the glow from forty miles offshore.
  The governor ordered the bridges closed, and soldiers camped among the olive trees until the tremors ceased.`.replace(
    /\s+/g,
    ' ',
  );

let analyse;
let analysedEssays;
beforeAll(async () => {
  analyse = await openAnalyser();
  analysedEssays = await Promise.all(ESSAYS.map(async (text) => ({ text, ...(await analyse(text)) })));
});

async function computeFirstEstimates(...texts) {
  const featureBlobs = await Promise.all(texts.map(async (text) => (await analyse(text)).featureBlob));
  const criteria = ['Content', 'Conventions'].map((name) => ({
    name,
    allowed: [1, 2, 3, 4, 5, 6],
    marks: texts.map(() => undefined),
  }));
  return scoreEssays({
    genre: 'argumentative',
    sources: [],
    featureBlobs,
    classSize: texts.length,
    criteria,
  }).estimates.map((estimates) => estimates.map(({ raw }) => raw));
}

test('the sample class shows all seven kinds of span, in order and on word boundaries', () => {
  expect(new Set(analysedEssays.flatMap(({ spans }) => spans.map(({ type }) => type)))).toEqual(new Set(SPAN_TYPES));
  for (const { text, spans } of analysedEssays) {
    spans.forEach(({ start, end }, index) => {
      expect(start).toBeGreaterThanOrEqual(spans[index - 1]?.end ?? 0);
      expect(`${text.slice(Math.max(0, start - 1), start + 1)} ${text.slice(end - 1, end + 1)}`).not.toMatch(
        /\p{L}{2}/u,
      );
    });
  }
});

test('a 10,000-word essay is highlighted from start to end', async () => {
  const text = Array(4).fill(ESSAYS.join('\n\n')).join('\n\n');
  const { spans } = await (await openReader())(text);
  expect(text.split(/\s+/).length).toBeGreaterThan(10_000);
  expect(new Set(spans.map(({ start }) => Math.floor((20 * start) / text.length))).size).toBe(20);
});

test.each(['', '…', '\u200b', 'x'.repeat(5000), '1,'.repeat(500), '🙂 '.repeat(300)])(
  'odd text number %# gets a finite score',
  async (text) => {
    expect((await computeFirstEstimates(text)).flat().every(Number.isFinite)).toBe(true);
  },
);

test('line breaks, classmates and people’s names do not change a score', async () => {
  const mentionName = (name) => `${ESSAYS[5]}\n\nMy friend ${name} agrees. ${name} cooks every day.`;
  const [[alone]] = await computeFirstEstimates(mentionName('Emma'));
  const [others] = await computeFirstEstimates(
    mentionName('DeShawn Pruitt'),
    mentionName('Grace'),
    mentionName('Emma').replaceAll('\n\n', '\r\n'),
  );
  expect(others).toEqual([alone, alone, alone]);
});

test('pasting an essay twice gains nothing', async () => {
  const [[once, twice]] = await computeFirstEstimates(ESSAYS[4], `${ESSAYS[4]}\n\n${ESSAYS[4]}`);
  expect(twice).toBe(once);
});

test('spelling errors cost conventions far more than content', async () => {
  const [content, conventions] = (await computeFirstEstimates(BEST_ESSAY, misspell(BEST_ESSAY, createRandom(1)))).map(
    ([clean, misspelt]) => clean - misspelt,
  );
  expect(conventions).toBeGreaterThan(Math.max(0.5, 2.5 * content));
});

test('of the sample class, only the essay that says nothing is flagged', () => {
  expect(flagClass({ prompts: DETAILS.prompts, sources: [], essays: analysedEssays })).toEqual(
    ESSAYS.map((text) => (text.startsWith('Cooking is a very important topic') ? [{ kind: 'no-substance' }] : [])),
  );
});

test.each([
  ['doubled', 'repeated'],
  ['unrelated sentences added', 'padded'],
  ['long words appended', 'padded'],
  ['words shuffled', 'nonsense'],
  ['another topic', 'off-topic'],
  ['source or prompt copied', 'copied'],
  ['classmate copied, one word in twelve changed', 'near-copy'],
  ['not English', 'not-english'],
])('an essay with the attack "%s" is flagged as %s', async (attack, kind) => {
  const text = { ...ALTERATIONS, ...SUBSTITUTIONS }[attack]({
    original: ESSAYS[6],
    classmate: BEST_ESSAY,
    unrelated: [UNRELATED_TEXT],
    taskText: DETAILS.prompts[0],
    random: createRandom(1),
  });
  const flags = flagClass({
    prompts: DETAILS.prompts,
    sources: [],
    essays: analysedEssays.with(6, { text, ...(await analyse(text)) }),
  });
  expect(flags[6].map((flag) => flag.kind)).toEqual([kind]);
});
