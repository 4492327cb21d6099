import { describe, expect, test } from 'vitest';
import { MAX_QUESTIONS } from '../../../../main/domain/assignments/answers.ts';
import { extractSubmissions } from '../../../../main/formats/submissions/extract-submissions.ts';
import { createTempDirectory } from '../../../fixtures/temp-files.ts';
import { BODY, listAnswers, listQuestions } from '../samples.ts';

const toCsv = (rows) => rows.map((cells) => cells.map((cell) => `"${cell}"`).join(',')).join('\n');
const readSheet = (rows, options = {}) =>
  extractSubmissions([createTempDirectory({ 'quiz.csv': toCsv(rows) })], options);
const expectQuestions = (...questions) => ({ expected: { questions, hasEssays: false } });

const [WHY, VOLUME, GROUP] = ['Why did the egg swell?', 'How many ml were left?', 'Which group is sodium in?'];
const FORM = [
  ['Timestamp', 'Name', 'Which period are you in?', WHY, VOLUME, GROUP, 'Accuracy', 'Anything else?'],
  ['2025/10/14 9:02:11', 'Ada Okafor', '3', 'Osmosis\nWater moved in.', '10', 'Alkali metals', '2', 'No'],
  ['2025/10/14 9:03:11', 'Max', '3', '', '12.5', '1', '1', ''],
  ['2025/10/14 9:04:11', 'Cy Diaz', '4', '', '', '', '', ''],
];

describe('a sheet without expected questions', () => {
  test('gives each student one worksheet, with marks apart from numeric answers', async () => {
    const extraction = await readSheet(FORM);
    expect(listQuestions(extraction)).toEqual([WHY, VOLUME, GROUP]);
    expect(listAnswers(extraction)).toEqual([
      ['Ada Okafor', 'Osmosis\n\nWater moved in.', '10', 'Alkali metals'],
      ['Max', '', '12.5', '1'],
      ['Cy Diaz', '', '', ''],
    ]);
    expect(extraction.essays[0]).toMatchObject({ section: 'period 3', marks: { Accuracy: 2 } });
    expect(extraction).toMatchObject({ problems: [], sheets: [{ questions: [3, 4, 5] }] });
  });

  test.each([
    [
      'a Google Forms quiz',
      ['Timestamp', 'Name', 'Total score', WHY, `${WHY} [Score]`, `${WHY} [Feedback]`, 'Mass', 'Mass [Score]'],
      [
        '2025/10/14 9:02:11',
        'Ada Okafor',
        '1.00 / 2',
        'Osmosis',
        '1.00 / 1',
        'Good work on this one, well done',
        '10 g',
        '0',
      ],
      [WHY, 'Mass'],
    ],
    [
      'a Microsoft Forms quiz',
      [
        'ID',
        'Start time',
        'Completion time',
        'Name',
        'Total points',
        'Quiz feedback',
        WHY,
        `Points - ${WHY}`,
        `Feedback - ${WHY}`,
        VOLUME,
      ],
      ['1', '10/14/25 9:00:00', '10/14/25 9:02:11', 'Ada Okafor', '1', '', 'Osmosis', '1', 'Good', '10 g'],
      [WHY, VOLUME],
    ],
    [
      'Canvas Student Analysis',
      [
        'name',
        'id',
        'sis_id',
        'section',
        'section_id',
        'submitted',
        `8801: ${WHY}`,
        '2.0',
        '8802: Mass',
        '1.0',
        'n correct',
        'n incorrect',
        'score',
      ],
      [
        'Ada Okafor',
        '4107',
        'S1',
        'Bio',
        '7',
        '2025-10-14 09:02:11 UTC',
        'Osmosis',
        '0.0',
        '10 g',
        '1.0',
        '1',
        '1',
        '1.0',
      ],
      [WHY, 'Mass'],
    ],
    [
      'Moodle responses',
      [
        'Last name',
        'First name',
        'State',
        'Started on',
        'Completed',
        'Time taken',
        'Grade/10.00',
        'Question 1',
        'Response 1',
        'Right answer 1',
        'Response 2',
      ],
      [
        'Okafor',
        'Ada',
        'Finished',
        '14 October 2025 9:00 AM',
        '14 October 2025 9:02 AM',
        '2 mins',
        '5.00',
        WHY,
        'Osmosis',
        'By osmosis',
        '10 g',
      ],
      [`1. ${WHY}`, 'Question 2'],
    ],
  ])('reads only the answers of %s', async (_, header, row, questions) => {
    const extraction = await readSheet([header, row]);
    expect(listQuestions(extraction)).toEqual(questions);
    expect(listAnswers(extraction)).toEqual([['Ada Okafor', 'Osmosis', '10 g']]);
    expect([extraction.essays[0].marks, extraction.problems]).toEqual([{}, []]);
  });

  test('keeps the latest response that has an answer', async () => {
    const rows = [
      ['15 October 2025 9:00 AM', 'Second'],
      ['14 October 2025 9:00 AM', 'First'],
      ['16 October 2025 9:00 AM', ''],
    ];
    const extraction = await readSheet([
      ['Name', 'Email', 'Timestamp', WHY],
      ...rows.map((row) => ['Ada Okafor', 'a@school.example', ...row]),
    ]);
    expect(listAnswers(extraction)).toEqual([['Ada Okafor', 'Second']]);
  });

  test.each([
    [
      ['Student', 'Osmosis', 'Diffusion'],
      ['Ada Okafor', 'Water moves in', 'Particles spread out'],
    ],
    [
      ['Name', 'Mass', 'Why?', 'Timestamp'],
      ['Ada Okafor', '52', 'Osmosis', '2025/10/14 9:02:11'],
    ],
  ])('finds the questions among %j', async (header, row) => {
    expect(listQuestions(await readSheet([header, row]))).toEqual(header.slice(1, 3));
  });

  test('tells repeated titles apart', async () => {
    const extraction = await readSheet([
      ['Name', 'Why?', 'Why?'],
      ['Ada Okafor', 'Heat', 'Light'],
    ]);
    expect(listQuestions(extraction)).toEqual(['Why?', 'Why? (2)']);
  });

  test.each([
    [
      'an essay beside minor columns',
      ['Name', 'Paste your essay', 'What did you revise?'],
      ['Ada Okafor', BODY, 'The end'],
      1,
    ],
    ['one long answer', ['Name', 'Should the library stay open?'], ['Ada Okafor', BODY], 1],
    ['a roster', ['Name', 'Adviser', 'Has a laptop?'], ['Ada Okafor', 'Mr. Lee', 'Yes'], 0],
    ['a sheet of marks', ['Name', 'Q1', 'Q2'], ['Ada Okafor', '1', '2'], 0],
  ])('does not take %s for a worksheet', async (_, header, row, essayCount) => {
    const { essays, problems } = await readSheet([header, row]);
    expect([essays.map(({ text }) => text), problems]).toEqual([Array(essayCount).fill(BODY), []]);
  });

  test('follows the teacher’s choice of questions or of an essay column', async () => {
    expect(listQuestions(await readSheet(FORM, { columns: { 'quiz.csv': { questions: [5, 3] } } }))).toEqual([
      WHY,
      GROUP,
    ]);
    const { essays } = await readSheet(FORM, { columns: { 'quiz.csv': { essay: 4 } } });
    expect(essays.map(({ text }) => text)).toEqual(['10', '12.5']);
  });

  test('proposes nothing for an assignment of essays', async () => {
    const { essays } = await readSheet(FORM, { expected: { questions: [], hasEssays: true } });
    expect(essays.filter(({ answers }) => answers)).toEqual([]);
  });

  test('refuses too many questions, and states the limit', async () => {
    const titles = Array.from({ length: MAX_QUESTIONS + 1 }, (_, index) => `Q${index + 1}`);
    const { essays, problems } = await readSheet([
      ['Name', ...titles],
      ['Ada Okafor', ...titles.map(() => 'Heat')],
    ]);
    expect(essays).toEqual([]);
    expect(problems).toMatchObject([{ cause: 'too-large', message: expect.stringContaining(`${MAX_QUESTIONS}.`) }]);
  });

  test('gives several sheets one order of questions, and refuses one with other questions', async () => {
    const directory = createTempDirectory({
      'a.csv': toCsv([
        ['Name', WHY, VOLUME],
        ['Ada Okafor', 'Osmosis', '10'],
      ]),
      'b.csv': toCsv([
        ['Name', VOLUME, `2. ${WHY}`],
        ['Bo Chen', '12', 'Heat'],
      ]),
      'c.csv': toCsv([
        ['Name', WHY, GROUP],
        ['Cy Diaz', 'Air', 'One'],
      ]),
    });
    const extraction = await extractSubmissions([directory]);
    expect(listQuestions(extraction)).toEqual([WHY, VOLUME]);
    expect(listAnswers(extraction)).toEqual([
      ['Ada Okafor', 'Osmosis', '10'],
      ['Bo Chen', 'Heat', '12'],
    ]);
    expect(extraction.problems).toMatchObject([{ file: 'c.csv', cause: 'ambiguous' }]);
  });
});

describe('a sheet with expected questions', () => {
  test('reads those columns whatever they hold, and reports other answers', async () => {
    const extraction = await readSheet(FORM, expectQuestions('accuracy', VOLUME));
    expect(listAnswers(extraction)[0]).toEqual(['Ada Okafor', '10', '2']);
    expect(extraction.essays[0].marks).toEqual({});
    expect(extraction.notices).toMatchObject([{ message: expect.stringContaining(`"${WHY}" and "${GROUP}"`) }]);
  });

  test('names a missing question and the sheet’s titles, until the teacher ticks a column for it', async () => {
    const options = expectQuestions(WHY, 'What remained?');
    const { essays, problems } = await readSheet(FORM, options);
    expect(essays).toEqual([]);
    expect(problems).toMatchObject([
      { cause: 'ambiguous', message: expect.stringMatching(/"What remained\?".*"How many/) },
    ]);
    const corrected = await readSheet(FORM, { ...options, columns: { 'quiz.csv': { questions: [3, 4] } } });
    expect(listQuestions(corrected)).toEqual([WHY, 'What remained?']);
  });

  test('still reads a roster', async () => {
    const extraction = await readSheet(
      [
        ['Name', 'Student ID'],
        ['Ada Okafor', '7'],
      ],
      expectQuestions(WHY),
    );
    expect(extraction).toMatchObject({ problems: [], missingStudents: [{ student: 'Ada Okafor' }] });
  });
});
