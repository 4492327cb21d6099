import { expect, test } from 'vitest';
import {
  CONFIRMED_MISS,
  createDraft,
  createExpectations,
  createRow,
  PASSAGES,
  SURE_MISS,
  UNSURE_MISS,
} from './drafting.ts';

const UNLABELLED = ['', '', '', ''];
const TRAITS = [
  createRow('Ideas', UNLABELLED),
  createRow('Organization', UNLABELLED),
  createRow('Spelling', UNLABELLED),
];
const argument = createExpectations(TRAITS);
const COUNTERCLAIM = 'element:Counterclaim';
const NO_COUNTERCLAIM = 'I did not find the other side’s view.';

test('a sure absence is stated, and an unsure one only once the teacher confirms it', () => {
  const draftWith = (finding) => createDraft(argument, [1, 3, 2], { [COUNTERCLAIM]: finding });
  expect(draftWith(SURE_MISS)).toEqual({ body: expect.stringContaining(NO_COUNTERCLAIM), doubts: [] });
  expect(draftWith(UNSURE_MISS)).toEqual({
    body: expect.not.stringMatching(/find|other side|disagree/),
    doubts: [COUNTERCLAIM],
  });
  expect(draftWith(CONFIRMED_MISS).body).toContain(`Your next step: ${NO_COUNTERCLAIM}`);
  expect(draftWith({ value: 0.45, confidence: 0.55, passages: [] }).doubts).toEqual([]);
});

test.each([
  ['a very short text', argument, { wordCount: 60 }, [COUNTERCLAIM]],
  ['a copied text', argument, { flags: [{ kind: 'copied' }] }, []],
  ['a literary analysis', createExpectations(TRAITS, { genre: 'literary-analysis' }), {}, []],
  [
    'a story under the default genre',
    createExpectations(TRAITS, { prompts: ['Write a story about patience.'] }),
    {},
    [],
  ],
  ['a rubric on language alone', createExpectations([createRow('Grammar', UNLABELLED), ...TRAITS.slice(1)]), {}, []],
])('%s is not told that it lacks a counterclaim', (_, assignment, options, doubts) => {
  expect(createDraft(assignment, [1, 1, 1], { [COUNTERCLAIM]: SURE_MISS }, options)).toEqual({
    body: expect.not.stringMatching(/other side|disagree/),
    doubts,
  });
});

test('a level whose description mentions a part says that it is there, unless it negates it', () => {
  const levels = [
    ['', 'No conclusion.'],
    ['', 'The conclusion is brief.'],
    ['', 'Ideas are in a clear order.'],
  ];
  const assignment = createExpectations([createRow('Organization', levels), TRAITS[2]]);
  const draftAt = (score) => createDraft(assignment, [score, 3], { 'element:Concluding Statement': SURE_MISS }).body;
  expect([0, 1, 2].map((score) => draftAt(score).includes('I did not find a conclusion'))).toEqual([
    true,
    false,
    false,
  ]);
});

test('the teacher’s “No” makes an unsure absence sure, and the model’s does not', () => {
  const assignment = createExpectations([createRow('Counterclaim', ['No', 'Yes']), createRow('Thesis', ['No', 'Yes'])]);
  const draftBy = (by) => createDraft(assignment, [0, 1], { [COUNTERCLAIM]: UNSURE_MISS }, { by }).body;
  expect(draftBy('teacher').split('\n\n')).toEqual([
    `A strength: You did well on “Thesis”. You tell your reader where you stand: “${PASSAGES.Position}”`,
    expect.stringContaining(`Your next step: Work on “Counterclaim”. ${NO_COUNTERCLAIM}`),
  ]);
  expect(draftBy('model')).not.toContain('did not find');
});

test('a sentence is called a part only where the reader is sure, and a flagged text or a scan is not quoted', () => {
  const draftWith = (options) => createDraft(argument, [3, 1, 1], {}, options).body;
  expect(draftWith({})).toContain(`You back up a point here: “${PASSAGES.Evidence}”`);
  expect(draftWith({ confidence: 0.7 })).toContain(`Here is a sentence to build on: “${PASSAGES.Evidence}”`);
  for (const options of [{ flags: [{ kind: 'off-topic' }] }, { text: '' }]) {
    expect(draftWith(options)).toMatch(/did well on “Ideas”.*Work on “Organization”. Give each idea/s);
    expect(draftWith(options)).not.toContain(': “');
  }
  expect(draftWith({ flags: [{ kind: 'off-topic' }], by: 'model' })).not.toContain('did well');
});

test('a count is given only if it agrees with the level that the teacher chose', () => {
  const levels = ['No quotations', 'One quotation', 'Two quotations', 'Three or more quotations'].map((text) => [
    '',
    text,
  ]);
  const assignment = createExpectations([createRow('Quotations', levels), TRAITS[2]]);
  const draftAt = (score) =>
    createDraft(assignment, [score, 3], { 'count:quotations': { value: 1, confidence: 0.98, passages: [] } }).body;
  expect(draftAt(1)).toContain('The goal is at least 3 quotations, and I counted 1.');
  expect(draftAt(2)).toContain('The goal is at least 3 quotations. ');
  expect(draftAt(3)).not.toMatch(/goal|1 quotation/);
});

test('a key point is named as missing from a paragraph, but not if it seems contradicted or the answer is one line', () => {
  const keyPoints = ['Cooking saves money.', 'Cooking is healthy.'];
  const assignment = createExpectations([createRow('Content', UNLABELLED, { keyPoints })], { genre: 'source-based' });
  const [saves, healthy] = keyPoints.map((text) => `key-point:${text}`);
  const miss = { value: 0.03, confidence: 0.88, passages: [] };
  const findings = { [saves]: { ...miss, isContradicted: true }, [healthy]: miss };
  expect(createDraft(assignment, [1], findings)).toEqual({
    body: expect.stringMatching(/Add this point, in your own words: “Cooking is healthy.”$/),
    doubts: [saves],
  });
  expect(createDraft(assignment, [1], findings, { wordCount: 20 }).doubts).toEqual([saves, healthy]);
});

test('level labels are never read out, and the goal is a level without weaknesses', () => {
  const levels = [
    ['', 'No focus at all.'],
    ['', 'Often wanders off.'],
    ['', 'Mostly focused, but it wanders.'],
    ['', 'Every sentence answers the question.'],
  ];
  const assignment = createExpectations([
    createRow('Thesis', ['', 'Thesis']),
    createRow('On time', ['No', 'Yes']),
    createRow('Focus', levels),
  ]);
  const { body } = createDraft(assignment, [1, 0, 0]);
  expect(body).toContain('Aim for this: “Every sentence answers the question.”');
  expect(body).toContain('Work on “On time”.');
  expect(body).not.toMatch(/Yes|reached|level/);
});

test('the middle of a single-point rubric is a strength, and a low score in a wide best level is not full marks', () => {
  const singlePoint = createRow('Title', [['Not yet'], ['', 'My title tells the reader my topic.'], ['Wow']]);
  const range = {
    name: 'Effort',
    levels: [{ points: 0 }, { minPoints: 1, points: 10, description: 'Shows real effort.' }],
  };
  const { body } = createDraft(createExpectations([singlePoint, { ...range, name: 'Research' }]), [1, 2]);
  expect(body).toMatch(/^A strength: You did well on “Title”.*Work on “Research”. Aim for this: “Shows real effort.”/s);
});

test('a worksheet’s draft quotes each answer that lost marks, beside the full answer', () => {
  const createQuestion = (name, question, keyPoint) => createRow(name, ['', ''], { question, keyPoints: [keyPoint] });
  const rows = [
    createQuestion('Q1', 'What is 2 + 2?', '4'),
    createQuestion('Q2', 'Which gas do plants take in?', 'Carbon dioxide'),
    createQuestion('Q3', 'Name a metal.', 'Iron'),
  ];
  const { body } = createDraft(
    createExpectations(rows, { hasHighlights: false }),
    [1, 0, 0],
    {},
    { answers: ['4', 'oxygen', ''] },
  );
  expect(body.split('\n\n')).toEqual([
    'You have full marks for Q1.',
    'Q2, “Which gas do plants take in?” You wrote “oxygen”. Compare with this answer: Carbon dioxide.',
    'Q3, “Name a metal.” You left this blank. Compare with this answer: Iron.',
  ]);
});
