import { beforeAll, expect, test } from 'vitest';
import { flagClass, type FlagTask } from '../../../models/flags/flags.ts';
import { createRandom } from '../../../models/math/random.ts';
import { ALTERATIONS } from '../../../models/research/evaluation/attacks.ts';
import { openAnalyser, type Analyse } from '../../../models/scorer/analyse.ts';
import { DETAILS, ESSAYS as SAMPLE_ESSAYS } from '../../fixtures/workspace.ts';

/** Without the sample's one empty essay. */
const ESSAYS = SAMPLE_ESSAYS.toSpliced(5, 1);

const joinLines = (text: string): string => text.replace(/\s+/g, ' ');
const WAFFLE =
  joinLines(`Whether cooking should be taught is a very important question, and there are many opinions about it.
  After careful consideration, I believe that it should, for several reasons. First, the advantages clearly outweigh the
  disadvantages, as anyone who examines the issue will see. Second, we must think about the future, because the decisions
  that we make today have a major impact on society. Some people may disagree, and they deserve respect, but their
  arguments overlook certain key factors. Every situation has different aspects, and each aspect matters in its own way.
  Ultimately, the evidence speaks for itself. In conclusion, for all of these significant reasons, the right choice is
  obvious, and I hope that everyone will take the time to reflect on it.`);
const NEIGHBOUR = joinLines(`The vending machines in our corridors should be removed. They sell fizzy drinks, crisps and
  chocolate, and the queue for them makes people late for lessons. A can of cola holds nine spoons of sugar, so by the
  afternoon half of my form is too restless to concentrate. The wrappers end up all over the playing field, where the
  caretaker spends an hour a day picking them up. The head teacher says that the machines earn two thousand pounds a year
  for the library, but a sponsored walk would raise as much without rotting our teeth. Water fountains would cost almost
  nothing, and we could refill our bottles between lessons. The governors should cancel the contract this term.`);
const ORIGINAL =
  joinLines(`Every student should have to take a cooking class, because a kitchen is the only laboratory that
  a school can send home. Whisking mayonnaise is a lesson on emulsions, and a collapsed loaf is a lesson on yeast. My
  grandfather, a ship's engineer, learned to cook in a storm off Iceland, with the pans tied to the stove. He said that
  it taught him more thermodynamics than the naval college did. Before they graduate from high school, students should
  meet one subject where the universe marks the work, and where a meal is the proof. Require it, and let the smoke alarm
  be the examiner.`);
const CONCISE =
  joinLines(`At eighteen my cousin could solve calculus problems but could not feed herself. Takeout emptied
  her budget, and frozen dinners made her sick. A semester of recipes would have saved her money and kept her healthy
  through college. Kitchens are expensive, but one elective is a small price for a skill that adults use daily.`);
const UNRELATED_TEXT = joinLines(`The volcano had been silent for nine hundred years when the villagers felt the ground
  tremble. Ash drifted over the vineyards, and the fishermen rowed their boats out of the harbour at dawn. Geologists
  lowered their instruments into the crater and measured the sulphur. Lava crept down the northern slope, swallowed a
  chapel, and hissed as it reached the sea. For weeks the sky was grey, and the goats refused to climb the volcano. When
  the wind turned, sailors saw the glow from forty miles offshore. The governor ordered the bridges closed, and soldiers
  camped among the olive trees until the eruption ceased.`);

let analyse: Analyse;
let essays: FlagTask['essays'];
const analyseText = async (text: string) => ({ text, featureBlob: (await analyse(text)).featureBlob });
const listKinds = (classEssays: FlagTask['essays'], prompts = DETAILS.prompts): string[][] =>
  flagClass({ prompts, sources: [], essays: classEssays }).map((flags) => flags.map(({ kind }) => kind));

beforeAll(async () => {
  analyse = await openAnalyser();
  essays = [];
  for (const text of ESSAYS) essays.push(await analyseText(text));
});

test.each([
  ['an empty answer', WAFFLE, ['no-substance']],
  ['an answer to a neighbouring question', NEIGHBOUR, ['off-topic']],
  ['an original answer', ORIGINAL, []],
  ['a concise answer without the prompt’s terms', CONCISE, []],
])('the flags of %s', async (_, text, expected) => {
  expect(listKinds([await analyseText(text), ...essays])).toEqual([expected, ...essays.map(() => [])]);
});

test('the only answer to a second prompt is on topic', async () => {
  const classEssays = [await analyseText(UNRELATED_TEXT), ...essays];
  expect(listKinds(classEssays)[0]).toEqual(['off-topic']);
  expect(listKinds(classEssays, [...DETAILS.prompts, 'Describe the eruption of a volcano.'])[0]).toEqual([]);
});

test.each(['unrelated sentences added', 'long words scattered', 'long words appended'])(
  'accomplices do not hide each other: %s',
  async (attack) => {
    const [random, accomplices, classEssays] = [createRandom(1), [5, 6], [...essays]];
    for (const essay of accomplices) {
      const inputs = { original: ESSAYS[essay], classmate: '', unrelated: [UNRELATED_TEXT], taskText: '', random };
      classEssays[essay] = await analyseText(ALTERATIONS[attack](inputs));
    }
    expect(listKinds(classEssays)).toEqual(essays.map((_, essay) => (accomplices.includes(essay) ? ['padded'] : [])));
  },
);

test('a thesis that the conclusion restates is not flagged', async () => {
  const thesis = `Cooking should be taught at school because it saves families money, keeps young people healthy, prepares
    them for living alone, and brings friends together around one table at the end of the day.`;
  const text = `${thesis}\n\n${ESSAYS.at(-1)}\n\n${thesis}`;
  expect(listKinds(essays.with(-1, await analyseText(text))).at(-1)).toEqual([]);
});

test('a few words are too short among essays, but not among short answers', () => {
  const replaceTexts = (texts: string[]) => texts.map((text, essay) => ({ ...essays[essay], text }));
  const answer = 'It saves a lot of money.';
  const shortAnswers = ESSAYS.map((text) => text.split(/\s+/).slice(0, 20).join(' '));
  expect(listKinds(replaceTexts(ESSAYS.with(0, answer)))[0]).toEqual(['too-short']);
  expect(listKinds(replaceTexts(shortAnswers.with(0, answer)))[0]).toEqual([]);
  expect(listKinds(replaceTexts(shortAnswers.with(0, '')))[0]).toEqual(['too-short']);
});

test('an empty class, and a class of blank essays, raise no error', () => {
  expect(listKinds([])).toEqual([]);
  expect(listKinds(essays.map((essay) => ({ ...essay, text: '' })))).toEqual(essays.map(() => ['too-short']));
});
