import { expect, test } from 'vitest';
import { readMarks } from '../../../../main/formats/sheets/read-marks.ts';
import { extractSubmissions } from '../../../../main/formats/submissions/extract-submissions.ts';
import { createTempFile } from '../../../fixtures/temp-files.ts';

const LEVELS = ['Below', 'Approaching', 'Meets Expectations', 'Exceeds Expectations'].map((label, index) => ({
  points: index + 1,
  label,
  description: '',
}));
const CRITERIA = [
  { name: 'Ideas', levels: LEVELS, weight: 5 },
  { name: 'Organization', levels: LEVELS },
];
const BOTH_MARKS = { Ideas: 3, Organization: 4 };
const readLines = (lines: string[]) => readMarks(createTempFile('marks.csv', lines.join('\n')), CRITERIA);

test.each([
  ['an untitled column of names', [',Ideas,Organization', 'Ana Lopez,3,4'], null],
  ['the class as the title of its names', ['#,English 9,Ideas,Organization', '1,Ana Lopez,3,4'], null],
  ['a number sign for its ids', ['Student #,Student Name,Ideas,Organization', '77,Ana Lopez,3,4'], '77'],
  ['the family name first', ['Surname Forename,Adno,Ideas,Organisation', 'Lopez Ana,77,3,4'], '77'],
  ['legal names', ['Legal Last Name,Legal First Name,Local ID,Ideas,Organization', 'Lopez,Ana,#77,3,4'], '77'],
  ['a list number and pronouns', ['Name,Ideas,Organization', '1. Ana Lopez (she/her)*,3,4'], null],
  ['rows of periods and dates', ['Name,Ideas,Organization', 'Date,3-Oct,3-Oct', 'Period 2,,', 'Ana Lopez,3,4'], null],
  ['the rubric’s own maxima', ['Name,Ideas,Organization', 'Out of,4,4', 'Ana Lopez,3,4'], null],
  ['the highest marks below', ['Name,Ideas,Organization', 'Ana Lopez,3,4', 'Max score,3,4'], null],
  ['titles from a weighted rubric', ['Name,Ideas (20 pts),Criterion 2: Organization', 'Ana Lopez,3,4'], null],
  ['a form’s grid', ['Name,Rubric [Ideas],Rubric [Organization]', 'Ana Lopez,Meets,Exceeds'], null],
])('a sheet of marks may have %s', async (_, lines, studentId) => {
  const { rows, problems } = await readLines(lines);
  expect(rows).toMatchObject([{ student: 'Ana Lopez', studentId, marks: BOTH_MARKS }]);
  expect(problems).toEqual([]);
});

test.each([
  ['a row of maxima', ['Name,Ideas,Organization', 'Points Possible,10,4', 'Ana Lopez,3,4'], 'out of 10'],
  ['an unlabelled row of maxima', ['Name,Ideas,Organization', ',10,4', 'Ana Lopez,3,4'], 'out of 10'],
  ['its title', ['Name,Ideas (10 pts),Organization', 'Ana Lopez,3,4'], 'out of 10'],
  [
    'Brightspace’s title',
    ['Name,Ideas Points Grade <Numeric MaxPoints:10>,Organization', 'Ana Lopez,3,4'],
    'out of 10',
  ],
  ['its other marks', ['Name,Ideas,Organization', 'Ana Lopez,3,4', 'Ben Cole,8,1', 'Cy Dunn,9,1'], 'most are above 4'],
])('a column is left out if %s shows another scale', async (_, lines, cause) => {
  const { rows, problems } = await readLines(lines);
  expect(rows[0].marks).toEqual({ Organization: 4 });
  expect(problems.at(-1)!.message).toContain(cause);
});

test('marks beside essays carry the maximum of their row of maxima', async () => {
  const path = createTempFile('essays.csv', 'Name,Essay,Ideas\nOut of,,10\nAna Lopez,Schools should start later.,3');
  const { essays } = await extractSubmissions([path], { markCriteria: CRITERIA });
  expect(essays.map(({ marks }) => marks)).toEqual([{ 'Ideas /10': 3 }]);
});

test.each([
  [['Criterion,Ana Lopez,Ben Cole', 'Ideas,3,2', 'Organization,4,1']],
  [['Student,Criterion,Score', 'Ana Lopez,Ideas,3', 'Ana Lopez,Organization,4']],
])('criteria down the side are refused with the remedy', (lines) =>
  expect(readLines(lines)).rejects.toThrow('Give each student one row'),
);
