import { expect, test } from 'vitest';
import { selectCriterionPassages } from '../../../../main/domain/checks/criterion-passages.ts';
import { FACTS_ROW, OTHER_SIDE_ROW, QUOTATIONS_ROW } from '../../../fixtures/checks.ts';
import { createCriterion } from '../../../fixtures/workspace.ts';

const TYPES = ['Lead', 'Position', 'Claim', 'Evidence', 'Counterclaim', 'Rebuttal', 'Concluding Statement'];
const SPANS = TYPES.map((type, index) => ({ type, start: 100 * index, end: 100 * index + 90 }));
const QUOTATION = { start: 310, end: 330 };
const OUTSIDE_SPANS = { start: 900, end: 920 };

const describeLevels = (name, ...descriptions) => ({
  name,
  levels: descriptions.map((description, points) => ({ points, label: '', description })),
});

/** Each passage as the type of the span that it equals, or else as itself. */
function selectPassages(criterion, passagesByKey = {}, spans = SPANS) {
  const results = Object.entries(passagesByKey).map(([key, passages]) => ({ key, passages }));
  const toLabel = (passage) =>
    SPANS.find(({ start, end }) => start === passage.start && end === passage.end)?.type ?? passage;
  const { blind, revealed } = selectCriterionPassages(criterion, results, spans);
  return { blind: blind.map(toLabel), revealed: revealed.map(toLabel) };
}

test.each([
  [OTHER_SIDE_ROW, ['Counterclaim', 'Rebuttal']],
  [{ ...OTHER_SIDE_ROW, teacherOnly: true }, ['Counterclaim', 'Rebuttal']],
  [createCriterion('Thesis'), ['Position']],
  [createCriterion('Introduction'), ['Lead', 'Position']],
  [createCriterion('Use of examples'), ['Evidence']],
  [createCriterion('Ideas'), ['Position', 'Claim']],
  [createCriterion('Organisation'), ['Lead', 'Position', 'Concluding Statement']],
  [
    describeLevels('Organisation', 'No conclusion.', 'Ends with a conclusion.'),
    ['Lead', 'Position', 'Concluding Statement'],
  ],
  [describeLevels('Content', 'No thesis or evidence.', 'A thesis, and evidence.'), ['Position', 'Claim']],
  [createCriterion('Voice'), []],
  [createCriterion('Content', [1, 2], { holistic: true }), []],
])('the span types of criterion %# are the same whether or not its score is shown', (criterion, expected) => {
  expect(selectPassages(criterion)).toEqual({ blind: expected, revealed: expected });
});

test('passages that would disclose the score are withheld until it is shown', () => {
  expect(selectPassages(QUOTATIONS_ROW, { 'count:quotations': [OUTSIDE_SPANS, QUOTATION] })).toEqual({
    blind: ['Evidence'],
    revealed: [QUOTATION, OUTSIDE_SPANS],
  });
  expect(selectPassages(FACTS_ROW, { [`key-point:${FACTS_ROW.keyPoints[0]}`]: [QUOTATION] })).toEqual({
    blind: [],
    revealed: [QUOTATION],
  });
});

test('overlapping passages merge, and a count of sentences has none', () => {
  const counts = ['quotations', 'sentences'].map((unit) => ({ kind: 'count', unit }));
  const criterion = createCriterion('Proof', [1, 2], { checks: [{ kind: 'element', element: 'Evidence' }, ...counts] });
  const passagesByKey = { 'count:quotations': [OUTSIDE_SPANS, QUOTATION], 'count:sentences': SPANS };
  expect(selectPassages(criterion, passagesByKey).blind).toEqual(['Evidence', OUTSIDE_SPANS]);
  expect(selectPassages(criterion, passagesByKey, null).blind).toEqual([QUOTATION, OUTSIDE_SPANS]);
});
