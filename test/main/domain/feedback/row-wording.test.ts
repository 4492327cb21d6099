// A draft's advice and examples fit the row that they are given under.
import { expect, test } from 'vitest';
import { createDraft, createExpectations, createRow, PASSAGES } from './drafting.ts';

const YES_NO = ['No', 'Yes'];
const LEVELS = ['', '', '', ''];
const draftRows = (rows, scores, { genre, findings, ...options } = {}) =>
  createDraft(createExpectations(rows, { genre }), scores, findings, options).body;

test.each([
  ['Explains the evidence', 'source-based', 'what each detail proves'],
  ['Analysis of quotations', 'literary-analysis', 'what each detail proves'],
  ['Opens with a topic sentence that answers the question', 'source-based', 'near the start'],
  ['Storyline', 'narrative', 'when things change'],
  ['Reflection', 'narrative', 'what you understand now'],
])('“%s” gets advice on its own skill', (name, genre, advice) => {
  expect(draftRows([createRow(name, LEVELS), createRow('Spelling', LEVELS)], [1, 3], { genre })).toContain(advice);
});

test('a row that is named by a statement is called a goal', () => {
  const body = draftRows([createRow('Avoids first person', YES_NO), createRow('Is it neat?', YES_NO)], [1, 0]);
  expect(body).toContain('You met the goal “Avoids first person”.');
  expect(body).toContain('Work towards “Is it neat?”');
});

test('a story’s detail is not praised with a sentence that has none', () => {
  const rows = [createRow('Imagery', LEVELS), createRow('Spelling', LEVELS)];
  const text = 'Laughter is an essential and powerful emotion. We all went home after that.';
  expect(draftRows(rows, [3, 0], { genre: 'narrative', text }).split('\n')[0]).toBe(
    'A strength: You did well on “Imagery”.',
  );
});

test('the row that cost the most comes first', () => {
  const rows = [
    createRow('Spelling', LEVELS),
    createRow('Transitions', LEVELS),
    createRow('Analysis', LEVELS, { weight: 4 }),
  ];
  expect(draftRows(rows, [0, 0, 1])).toContain('Your next step: Work on “Analysis”.');
});

test('a step on citing points at a quotation that has no citation', () => {
  const uncited = 'One chef says “a sharp knife is the safest one”.';
  const text = `A study says “most teens cannot boil an egg” (Lee 12). ${uncited} ${PASSAGES.Claim}`;
  const rows = [createRow('Citing', LEVELS, { checks: [] }), createRow('Spelling', LEVELS)];
  expect(draftRows(rows, [1, 3], { text })).toContain(`Check this one first: “${uncited}”`);
});

test('a count is never shown by a sentence that would be shortened', () => {
  const text = `We read ${'and read '.repeat(20)}that “most teens cannot boil an egg” in class.`;
  const checks = [{ kind: 'count', unit: 'quotations', requirements: [{ points: 1, min: 1 }] }];
  const passages = [{ start: text.indexOf('“'), end: text.indexOf('”') }];
  const findings = { 'count:quotations': { value: 1, confidence: 1, passages } };
  const rows = [createRow('Quotations', YES_NO, { checks }), createRow('Spelling', LEVELS)];
  expect(draftRows(rows, [1, 0], { text, findings })).toContain('You use 1 quotation.');
});

test('more key points are never called missing than the mark allows', () => {
  const keyPoints = ['Gas burns.', 'Wind is strong.', 'A law forbids it.'];
  const assignment = createExpectations([createRow('Obstacles', LEVELS, { keyPoints }), createRow('Spelling', LEVELS)]);
  const keys = assignment.expectations.filter(({ check }) => check.kind === 'key-point').map(({ key }) => key);
  const findings = Object.fromEntries(keys.slice(0, 2).map((key) => [key, { value: 0, confidence: 1, passages: [] }]));
  expect(createDraft(assignment, [1, 3], findings).body).toContain('Add these points');
  expect(createDraft(assignment, [2, 3], findings)).toEqual({
    body: expect.not.stringContaining('in your own words'),
    doubts: keys.slice(0, 2),
  });
});
