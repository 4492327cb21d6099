import { expect, test } from 'vitest';
import { findOutlyingMarks } from '../../../../main/domain/grades/outlying-marks.ts';
import { findDirectionQuestions } from '../../../../main/domain/grades/reversed-marks.ts';

const createGrades = (marks, flaggedIndex, wordCounts = []) =>
  marks.map((score, index) => ({
    id: index,
    wordCount: wordCounts[index],
    cells: [{ by: 'teacher', score }],
    flags: index === flaggedIndex ? [{ kind: 'off-topic' }] : [],
  }));
const createCriteria = (...levels) => [
  { id: 1, name: 'Ideas', levels: levels.map((level) => ({ ...level, label: '', description: '' })) },
];

test('a long off-topic essay does not hide marks that run the other way', () => {
  const criteria = createCriteria(...[1, 2, 3, 4].map((points) => ({ points })));
  const [marks, wordCounts] = [
    [4, 1, 4, 2, 1, 3],
    [1500, 465, 377, 449, 767, 419],
  ];
  expect(findDirectionQuestions(criteria, createGrades(marks, 0, wordCounts))).toHaveLength(1);
  const ordinaryMarks = marks.map((mark) => 5 - mark);
  expect(findDirectionQuestions(criteria, createGrades(ordinaryMarks, 0, wordCounts))).toEqual([]);
});

test('an extreme mark on a flagged essay is pointed out only if it looks mistyped', () => {
  const criteria = createCriteria({ minPoints: 0, points: 59 }, { minPoints: 60, points: 100 });
  const listMessages = (mark) =>
    findOutlyingMarks(criteria, createGrades([mark, 65, 72, 75, 82, 85, 88, 95], 0)).map(({ message }) => message);
  expect(listMessages(8)).toEqual(['8, where your others are 65 to 95: did you mean 80?']);
  expect(listMessages(0)).toEqual([]);
});
