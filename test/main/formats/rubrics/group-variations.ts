// Model-written rubrics in which a title, a cell or a line stands for several criteria or levels.
import { LEFT } from '../../../fixtures/rubric-documents.ts';
import { HEADER, IDEAS, PLAIN, STYLE, withHeader, type Layout } from './layouts.ts';

const BLANKS = ['', '', ''];
const GROUPED_ITEMS = ['Hook: 5 1-4 0', 'Thesis: 15 1-14 0', 'Quotes: 20 1-19 0', 'Links: 10 1-9 0'];

export const GROUP_VARIATIONS: Record<string, Layout> = {
  'items after blanks, under the maxima of their groups': {
    parts: [
      'Opening (20 points)',
      '___ Hook (5)',
      '___ Thesis (15)',
      'Body (30 points)',
      '___ Quotes (20)',
      '___ Links (10)',
      'Late: -5 points a day',
    ],
    expected: GROUPED_ITEMS,
    note: /Late: -5/,
  },
  'subtotals that only its total reveals': {
    parts: [
      [
        ['Section', 'Points'],
        ['Opening', '20'],
        ['Hook', '5'],
        ['Thesis', '15'],
        ['Body', '30'],
        ['Quotes', '20'],
        ['Links', '10'],
        ['Total', '50'],
      ],
    ],
    expected: GROUPED_ITEMS,
  },
  'maxima that only happen to add up': {
    parts: ['Claim: 20 pts', 'Hook: 5 pts', 'Thesis: 15 pts', 'Total: 40 pts'],
    expected: ['Claim: 20 1-19 0', ...GROUPED_ITEMS.slice(0, 2)],
  },
  'percentages of groups and of their items': {
    parts: [
      'I. Opening (20%)',
      'A. Hook (5%)',
      'B. Thesis (15%)',
      'II. Body (80%)',
      'A. Quotes (70%)',
      'B. Links (10%)',
    ],
    expected: GROUPED_ITEMS.with(2, 'Quotes: 70 1-69 0'),
  },
  'merged titles of groups and extra credit in a list of maxima': {
    parts: [
      [
        ['Requirement', 'Points possible'],
        ['Opening', LEFT],
        ['Hook', '5'],
        ['Thesis', '15'],
        ['Body', LEFT],
        ['Quotes', '20'],
        ['Links', '10'],
        ['Extra credit', '+3'],
      ],
    ],
    expected: GROUPED_ITEMS,
    note: /Extra credit/,
  },
  'points for each of several parts': {
    parts: ['Hook - 5 points', 'Two quotes - 10 points each'],
    expected: ['Hook: 5 1-4 0', 'Two quotes: 20 1-19 0'],
  },
  'points that are earned one by one': {
    parts: [
      'A. THESIS (0–1 pt)',
      '1 pt. Makes a claim.',
      'B. EVIDENCE (0–3 pts)',
      '1 pt. Uses three documents.',
      '2 pts. Argues from four documents.',
      '1 pt. Adds a fact.',
    ],
    expected: ['THESIS: 1 0', 'EVIDENCE: 0 1 2', 'Adds a fact.: 1 0'],
  },
  'only boxes to tick under a corner that is no title': {
    parts: [
      [
        ['The writer…', 'Yes (2)', 'Somewhat (1)', 'No (0)'],
        ['states a claim', ...BLANKS],
        ['gives reasons', ...BLANKS],
      ],
    ],
    expected: ['states a claim: 2 1 0', 'gives reasons: 2 1 0'],
  },
  'a criterion that is named like a column, with brief descriptions': {
    parts: withHeader(['Criteria', ...HEADER], ['Details', 'Excellent', 'Good', 'Fair', 'Missing']),
    expected: [...PLAIN, 'Details: 4 3 2 1'],
  },
  'a criterion that is named like a field of a form': {
    parts: withHeader(['Criteria', ...HEADER], ['Periods', 'All there', 'Most there', 'Few there', 'None there']),
    expected: [...PLAIN, 'Periods: 4 3 2 1'],
  },
  'one title over two levels': {
    parts: withHeader(['', 'Capstone\n4', 'Milestones\n3 2', LEFT, 'Benchmark\n1']),
    expected: PLAIN,
  },
  'a shorter scale in merged cells': {
    parts: withHeader(
      ['Score', '4', '3', '2', '1'],
      ['Score', '2', LEFT, '1', '0'],
      ['Spelling', 'Few words are wrong.', LEFT, 'Some are wrong.', 'Most are wrong.'],
    ),
    expected: [...PLAIN, 'Spelling: 2 1 0'],
  },
  'fractions as titles': {
    parts: withHeader(['Criteria', '10/10', '9/10', '7/10', '5/10']),
    expected: ['Ideas: 10 9 7 5', 'Style: 10 9 7 5'],
  },
  'ranges with slashes': {
    parts: withHeader(['Criteria', '10/9', '8/7', '6/5', '4-0']),
    expected: ['Ideas: 9-10 7-8 5-6 0-4', 'Style: 9-10 7-8 5-6 0-4'],
  },
  'ranges with en dashes before descriptions': {
    parts: ['9–8', '7–6', '5', '4–1'].map((points, index) => `${points} ${IDEAS[index]}`),
    expected: ['Overall: 8-9 6-7 5 1-4'],
  },
  'ranges before descriptions in lower case': {
    parts: ['Evidence (10 pts)', '9-10 strong evidence', '6-8 some evidence', '0-5 little evidence'],
    expected: ['Evidence: 9-10 6-8 0-5'],
  },
  'a maximum that is below the previous criterion’s lowest range': {
    parts: [
      'Ideas (20 points)',
      'Good (18–20 points)',
      'Fair (14–17 points)',
      'Poor (0–13 points)',
      'Style (10 points)',
      'Good (9–10 points)',
      'Fair (7–8 points)',
      'Poor (0–6 points)',
    ],
    expected: ['Ideas: 18-20 14-17 0-13', 'Style: 9-10 7-8 0-6'],
  },
  'only points in its cells, under an unusual title': {
    parts: [
      [
        ['Criteria', 'Full', 'Partial', 'None'],
        ['Ideas', '5', '2.5', '0'],
        ['Style', '2', '1', '0'],
      ],
    ],
    expected: ['Ideas: 5 2.5 0', 'Style: 2 1 0'],
  },
  'half points': {
    parts: withHeader(['Criteria', '1½ points', '1 point', '½ point', '0 points']),
    expected: ['Ideas: 1.5 1 0.5 0', 'Style: 1.5 1 0.5 0'],
  },
  'all levels on one line': {
    parts: ['Thesis: 2 = arguable; 1 = stated; 0 = absent', 'Quotes: 3 pts - ample. 2 pts - enough. 1 pt - thin.'],
    expected: ['Thesis: 2 1 0', 'Quotes: 3 2 1'],
  },
  'a paragraph for each letter grade': {
    parts: ['An A paper is original.', 'A B paper is clear.', 'A C paper is vague.'],
    expected: ['Overall: 3 2 1'],
    note: /by order/,
  },
  '"No marks" among its points': {
    parts: [
      'Style',
      [
        ['Level', 'Marks', 'Descriptors'],
        ...['9–12 marks', '5–8 marks', '1–4 marks', 'No marks'].map((marks, index) => [
          `Level ${3 - index}`,
          marks,
          STYLE[index],
        ]),
      ],
    ],
    expected: ['Style: 9-12 5-8 1-4 0'],
  },
};
