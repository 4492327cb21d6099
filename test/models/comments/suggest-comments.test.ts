import { describe, expect, test } from 'vitest';
import { classifyComment } from '../../../models/comments/comment-topics.ts';
import { suggestComments } from '../../../models/comments/suggest-comments.ts';

const SOURCE =
  'The harbour froze for the first time in forty years. Fishermen walked out to their boats and chipped the ice from the ropes with kitchen knives. Nobody sailed until March.';
const RUN_ON =
  'Gardens help students they can go outside and they get fresh air and then they are calmer in class so they will learn more and it is better for everyone who teaches there';
const OTHER_RUN_ON =
  'Buses are cheap and they are safe you can read on them and you get there early so you have time to eat and then you are ready for the day at school';

/** `earlier` lists each comment's body, its passage, and optionally the rest of its essay. */
function suggest(text, { earlier = [], isSameAssignment = true, studentNames = [], ...overrides } = {}) {
  const texts = earlier.map(([, passage, rest = '']) => `${passage}${rest}`);
  const comments = [...Map.groupBy(earlier.keys() as number[], (index) => earlier[index][0])].map(
    ([body, indices]) => ({
      body,
      uses: indices.map((textIndex) => ({ textIndex, start: 0, end: earlier[textIndex][1].length, isSameAssignment })),
    }),
  );
  const task = {
    ...{ text, referenceList: '', genre: 'argumentative', prompts: [], sources: [], spans: [] },
    ...{ citationRules: [], silencedRules: [], ownComments: [], history: { comments, texts, studentNames } },
    ...overrides,
  };
  return suggestComments(task).map(({ key, body, start, end, isInReferenceList }) => ({
    trait: key.replace(/-\d+$/, ''),
    body,
    passage: (isInReferenceList ? task.referenceList : text).slice(start, end),
  }));
}

const listBodies = (text, options) => suggest(text, options).map(({ body }) => body);
const locate = (text, passage, type, rest = {}) => {
  const start = text.indexOf(passage);
  return { start, end: start + passage.length, type, confidence: 0.9, effectiveness: 'Adequate', ...rest };
};

describe('the app’s findings', () => {
  test('an invented quotation, a changed one and unmarked source words are found, and an exact quotation is not', () => {
    const text = `The author writes, "Nobody sailed until March." The text says, "the town sold every boat it had that winter." The author states, "The harbour melted for the first time in forty years." Fishermen walked out to their boats and chipped the ice from the ropes.`;
    expect(suggest(text, { sources: [SOURCE] }).map(({ trait, passage }) => [trait, passage.slice(0, 17)])).toEqual([
      ['quotation-absent', 'the town sold eve'],
      ['quotation-altered', 'The harbour melte'],
      ['source-unquoted', 'Fishermen walked '],
    ]);
    expect(suggest(text)).toEqual([]);
    expect(suggest(text, { sources: [SOURCE], genre: 'narrative' })).toEqual([]);
    expect(suggest(text, { sources: [SOURCE], silencedRules: ['quotations-in-source'] })).toHaveLength(1);
  });

  test('citations and entries are matched both ways', () => {
    const text = 'Sleep helps memory (Walker 12). Late starts raise grades (Owens 4). They cut crashes too (Owens 9).';
    const unused = 'Carr, Nicholas. The Shallows. Norton, 2010.';
    const referenceList = `Works Cited\n${unused}\nWalker, Matthew. Why We Sleep. Scribner, 2017.`;
    expect(suggest(text, { referenceList })).toMatchObject([
      { trait: 'citation-unlisted', passage: '(Owens 4)' },
      { trait: 'entry-uncited', passage: unused },
    ]);
    expect(suggest(text)).toEqual([]);
    expect(suggest(text, { citationRules: ['has-reference-list'] })).toHaveLength(2);
  });

  test('a citation is asked for only by a rubric that checks citations', () => {
    const text = 'The author writes, "Fishermen walked out to their boats." That shows the cold.';
    expect(suggest(text, { sources: [SOURCE] })).toEqual([]);
    expect(suggest(text, { sources: [SOURCE], citationRules: ['has-citations'] })).toMatchObject([
      { trait: 'quotation-uncited' },
    ]);
  });

  test.each([
    ['That is just how it is.', 1],
    ['For example, one school saved 400 dollars.', 0],
  ])('a claim that is followed by “%s” gets %i suggestions', (support, expectedCount) => {
    const claim = 'Gardens also save the school money.';
    const text = `Every school should have a garden. It would help us all in many ways.\n\n${claim} ${support}\n\nSo we should all start digging. It is time to begin the work.`;
    const spans = [locate(text, claim, 'Claim'), locate(text, support, 'Evidence')];
    expect(suggest(text, { spans })).toHaveLength(expectedCount);
  });
});

describe('the teacher’s comments', () => {
  test.each([
    ['Cite this', 'quotation-uncited'],
    ['Where did you get this number?', 'quotation-uncited'],
    ['Run-on', 'run-on'],
    ['Great hook!', 'strong-hook'],
    ['Explain how this supports your claim', 'evidence-unexplained'],
    ['Good quote, but what does it show about your point? Explain what it means.', 'evidence-unexplained'],
    ['Needs a stronger hook', undefined],
    ['Good citation', undefined],
    ['Run-on, and cite this', undefined],
  ])('“%s” is about %s', (body, trait) => {
    expect(classifyComment(body)?.traits[0]).toBe(trait);
  });

  test('a comment goes to a passage with the same fault, and not to one with the same subject', () => {
    const earlier = [
      ['Run-on', RUN_ON],
      ['Cite this', 'About 60% of students who garden eat more vegetables.'],
    ];
    const uncited = 'Nearly 35% of teenagers skip breakfast.';
    const sound = 'Gardens help students, who get fresh air. About 60% of students who garden eat more (Lee 4).';
    expect(suggest(`${OTHER_RUN_ON}. ${uncited}`, { earlier, isSameAssignment: false })).toMatchObject([
      { body: 'Run-on', passage: `${OTHER_RUN_ON}.` },
      { body: 'Cite this', passage: uncited },
    ]);
    expect(suggest(sound, { earlier })).toEqual([]);
  });

  test('praise goes only to a lead that reads as effective', () => {
    const text = 'The bell rings and nobody moves. Schools should start later.';
    const earlier = [['Great hook', 'It is dark at the bus stop.']];
    const createSpans = (effectiveness) => [
      locate(text, 'The bell rings and nobody moves.', 'Lead', { effectiveness }),
    ];
    expect(listBodies(text, { earlier, spans: createSpans('Effective') })).toEqual(['Great hook']);
    expect(listBodies(text, { earlier, spans: createSpans('Ineffective') })).toEqual([]);
  });

  test('the teacher’s shorthand is learned from two uses', () => {
    const [first, second] = [RUN_ON, RUN_ON.replace('Gardens', 'Parks')].map((passage) => ['Breathe!', passage]);
    expect(listBodies(OTHER_RUN_ON, { earlier: [first] })).toEqual([]);
    expect(listBodies(OTHER_RUN_ON, { earlier: [first, second] })).toEqual(['Breathe!']);
  });

  test('a remark on content goes to a sentence that says the same, and not to its opposite', () => {
    const earlier = [['Is that true in winter?', 'School gardens give the cafeteria fresh vegetables all year.']];
    expect(suggest('All year, gardens would give our cafeteria vegetables.', { earlier })).toHaveLength(1);
    expect(suggest('Gardens do not give the cafeteria fresh vegetables all year.', { earlier })).toEqual([]);
    expect(suggest('School gardens cost money to build.', { earlier })).toEqual([]);
  });

  test('a comment on a word goes to that word, and a correct word needs the same context', () => {
    const earlier = [
      ['Two words', 'alot', ' of fun'],
      ['there', 'their', ' is a park'],
      ['Too informal', 'stuff', ' to do'],
    ];
    const listPassages = (text) => suggest(text, { earlier }).map(({ passage }) => passage);
    expect(listPassages('We like alot about their garden and the stuff in it.')).toEqual(['alot', 'stuff']);
    expect(listPassages('We know their is a garden.')).toEqual(['their']);
  });

  test.each([
    ['Run-on, Ada.', 'Run-on.'],
    ['Ada Okafor, this is a run-on.', 'This is a run-on.'],
    ['Run-on, will!', 'Run-on!'],
    ['Run-on. You will want two sentences here.', 'Run-on. You will want two sentences here.'],
    ['Run-on. Ask Ada to show you how.', undefined],
    ['Run-on. Will can show you how.', undefined],
    ['Run-on, Addie.', undefined],
    ['Run-on, like the one by [erased].', undefined],
    ['Run-on: stop after “help students”.', undefined],
    ["Run-on: stop after 'they can'.", undefined],
    ['Run-on: they can go outside is a new sentence.', undefined],
    ['Run-on, but I like the fresh air.', undefined],
    ['Another run-on. See me after class.', undefined],
  ])('“%s” is offered to another student as %s', (body, expected) => {
    const options = { earlier: [[body, RUN_ON]], studentNames: ['Ada Okafor', 'Will Strong'] };
    expect(listBodies(OTHER_RUN_ON, options)[0]).toBe(expected);
  });

  test('a student’s name that is also a word does not block that word', () => {
    const text = 'Schools should start later in the morning because tired students learn less.';
    const options = { earlier: [['Strong thesis', 'Gardens matter.']], studentNames: ['Will Strong'] };
    expect(listBodies(text, { ...options, spans: [locate(text, text, 'Position')] })).toEqual(['Strong thesis']);
  });

  test('a point that the teacher has made on the essay is not suggested', () => {
    const ownComments = [{ start: 0, end: 5, body: 'This runs on.' }];
    expect(suggest(OTHER_RUN_ON, { earlier: [['Run-on', RUN_ON]], ownComments })).toEqual([]);
  });
});

test('praise of a quotation or a statistic goes only to evidence that has one', () => {
  const earlier = [
    ['Nice quote!', 'Buses are cheap.'],
    ['Great statistic!', 'Trains are fast.'],
  ];
  const listPraise = (text) =>
    listBodies(text, { earlier, spans: [locate(text, text, 'Evidence', { effectiveness: 'Effective' })] });
  expect(listPraise('For example, my cousin grew beans behind the gym last spring.')).toEqual([]);
  expect(listPraise('For example, one head says "our garden calms every class" (Lee 4).')).toEqual(['Nice quote!']);
  expect(listPraise('For example, 40% of pupils ate more beans last spring.')).toEqual(['Great statistic!']);
});
