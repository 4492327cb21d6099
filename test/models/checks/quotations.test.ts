import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkQuotations, listQuotations } from '../../../models/checks/quotations.ts';
import { findCount, findRule } from '../../fixtures/checked-response.ts';

const listTexts = (text: string): string[] => listQuotations(text).map((quotation) => quotation.text);

const SOURCE = `The Night of the Flood

The river rose all night, and by morning the old bridge was gone. Nobody in the village had expected the water to reach
the church. The miller, who had lived there for 40 years, did not leave his house. Every one of the families lost
something, and the harvest was unlikely to recover before spring.`;

describe('quotation marks', () => {
  const WORDS = 'the river rose all night long';

  test.each([
    `She writes, "${WORDS}" and stops.`,
    `She writes, “${WORDS}” and stops.`,
    `She writes, ‘${WORDS}’ and stops.`,
    `She writes, '${WORDS}' and stops.`,
    `She writes, « ${WORDS} » and stops.`,
    `She writes, „${WORDS}“ and stops.`,
    `She writes, ''${WORDS}'' and stops.`,
    `She writes, ´´${WORDS}´´ and stops.`,
    `She writes, ”${WORDS}“ and stops.`,
    `She writes," ${WORDS}" and stops.`,
    `She writes,"${WORDS}"and stops.`,
    `She writes, " ${WORDS} " and stops.`,
    `She writes, "${WORDS}. Then she stops.`,
    `He is 5'10" tall. She writes, "${WORDS}" and stops.`,
    `A "stray mark. She writes, "${WORDS}" and stops.`,
  ])('%s', (text) => {
    expect(listTexts(text)).toEqual([WORDS]);
  });

  test.each([
    `The students' phones aren't in the teachers' lounge, 'cause it's the '90s and rock 'n' roll isn't dead.`,
    `The so-called "experts" gave a "solution" that was "fair".`,
    `In "The Night of the Flood," the author describes a village.`,
    `In the article "making mona lisa smile" the author describes software.`,
    `I liked "To Kill a Mockingbird" by Harper Lee.`,
    `Floods are common ("Rivers of the north and their floods" 4).`,
    `Dear State Senator,\n\nI feel that the Electoral College should be abolished, because it is unfair to most voters in the country.`,
    `There are several reasons for this:\n\nThe first is that the river rises every spring and nobody in the village is ever ready for it.`,
  ])('no quotation in %s', (text) => {
    expect(listTexts(text)).toEqual([]);
  });

  test.each([
    [`He says, 'the boys' boat wasn't ever found again' at the end.`, [`the boys' boat wasn't ever found again`]],
    [`She writes, "He said 'go home now, all of you' and left."`, [`He said 'go home now, all of you' and left.`]],
    [`She writes, "He said "no" and left the room."`, [`He said "no" and left the room.`]],
    [`"The river rose," she writes, "and the bridge fell."`, ['The river rose, … and the bridge fell.']],
    [`He calls it "a ruin" (Lee 4).`, ['a ruin']],
    [`Atticus says, "Stand up, Scout."`, ['Stand up, Scout.']],
    [`It says, "It rained. It poured. It stopped."`, ['It rained. It poured. It stopped.']],
    [`It says, "It rained all day.\n\n"Then it stopped."`, ['It rained all day.\n\n"Then it stopped.']],
  ])('%s', (text, expected) => {
    expect(listTexts(text)).toEqual(expected);
  });
});

describe('block quotations', () => {
  const BLOCK =
    'The river rose all night, and by morning the old bridge was gone. Nobody in the village had expected the water.';

  test.each([
    `Lee describes the flood:\n\n${BLOCK} (45)\n\nThis shows the danger.`,
    `The flood comes without any warning:\n\n${BLOCK} (Lee, 2019, p. 4)`,
    `The flood comes without any warning:\n\n${BLOCK}\n\n(Lee 45)`,
    `Lee (2019) describes the flood:\n\n${BLOCK}\n\nThis shows the danger.`,
  ])('%s', (text) => {
    expect(listQuotations(text)).toMatchObject([{ text: BLOCK, isBlock: true, isCited: true }]);
  });

  test('verse lines are one block', () => {
    const text =
      'The speaker says:\n\nThe water came\n\nAnd took the mill\n\nAnd took the lane (lines 4-6)\n\nIt is sad.';
    expect(listTexts(text)).toEqual(['The water came\n\nAnd took the mill\n\nAnd took the lane']);
  });

  test('a cited paragraph without an introduction is a block only if the source has it', () => {
    const text = `The flood was sudden.\n\n${BLOCK} (Lee 45)`;
    expect(listQuotations(text)).toEqual([]);
    expect(checkQuotations(text, [SOURCE])).toMatchObject([{ isBlock: true, isCited: true }]);
  });
});

test.each([
  ['The River rose all night and by morning', 'verbatim'],
  ['the river rose . . . the old bridge was gone', 'verbatim'],
  ['[T]he miller [Tom] ... did not leave [the] house', 'verbatim'],
  ['Nobody in the vilage had expeted the watter', 'verbatim'],
  ['Everyone of the families lost some thing', 'verbatim'],
  ['who had lived there for 40 years, did leave his house', 'altered'],
  ['who had lived there for 14 years', 'altered'],
  ['the harvest was likely to recover before spring', 'altered'],
  ['by morning the wooden bridge was gone', 'altered'],
  ['the village had never seen such a terrible night', 'absent'],
  ['the river rose ... and swallowed seven sleeping children whole', 'absent'],
])('“%s” is %s', (quoted, match) => {
  expect(checkQuotations(`It says, "${quoted}."`, ['Another text.', SOURCE])).toMatchObject([{ match }]);
});

test('the source confirms a short quotation, and rules out its own title', async () => {
  const text = 'They lose "the old bridge" at once. I read "the night of the flood" twice.';
  expect((await findCount({ text, sources: [SOURCE] }, 'quotations')).texts).toEqual(['the old bridge']);
});

test('a repeated quotation counts once, and a doubtful one makes the count unsure', async () => {
  const sentence = 'It says, "the river rose all night." ';
  expect(await findCount(sentence.repeat(3), 'quotations')).toMatchObject({ value: 1, confidence: 0.98 });
  expect((await findCount(`${sentence}They lose "the old bridge" too.`, 'quotations')).confidence).toBeLessThan(0.9);
});

test('an invented quotation is named, and is not counted as one from the source', async () => {
  const text = 'It says, "the river rose all night." It adds, "the mayor fled to the hills."';
  const note = expect.stringContaining('“the mayor fled to the hills.”');
  expect(await findCount({ text, sources: [SOURCE] }, 'source-quotations')).toMatchObject({ value: 1, note });
  const finding = await findRule({ text, sources: [SOURCE] }, 'quotations-in-source');
  expect(finding).toMatchObject({ value: 0.5, note });
  expect(finding.texts[0]).toBe('the mayor fled to the hills.');
  expect((await findRule(text, 'quotations-in-source')).confidence).toBe(0);
});

test('generated essays have exactly their inserted quotations', async () => {
  const sourceWords = SOURCE.split('\n\n')[1].match(/\w+/g)!;
  const fillers = [
    `The villagers' homes weren't safe.`,
    `This "plan" didn't work.`,
    'In “The Night of the Flood,” much is lost.',
    `It's James's boat, from the '80s.`,
    '\n\n',
  ];
  const quotation = fc.record({
    from: fc.nat(sourceWords.length - 15),
    length: fc.integer({ min: 5, max: 14 }),
    marks: fc.constantFrom('""', '“”', '‘’', "''", '«»'),
    frame: fc.constantFrom('Lee writes, _.', 'We learn that _ (Lee 4).', 'It ends: _ (4).', '_, Lee says.'),
    filler: fc.subarray(fillers),
  });
  await fc.assert(
    fc.property(fc.array(quotation, { maxLength: 6 }), (items) => {
      const expected = items.map(({ from, length }) => sourceWords.slice(from, from + length).join(' '));
      const text = items
        .flatMap(({ marks, frame, filler }, index) => [
          ...filler,
          frame.replace('_', marks[0] + expected[index] + marks[1]),
        ])
        .join(' ');
      const found = checkQuotations(text, [SOURCE]);
      expect(found.map(({ start, end }) => text.slice(start, end))).toEqual(expected);
      expect(found.map(({ isFound, isCited }) => [isFound, isCited])).toEqual(
        items.map(({ frame }) => [true, frame.includes('(')]),
      );
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a quotation that resumes after the full stop of its speech tag counts once', async () => {
  const text = '"The river will rise all night," Dr. Lee predicts. "Then the old bridge will go."';
  expect((await findCount(text, 'quotations')).value).toBe(1);
});
