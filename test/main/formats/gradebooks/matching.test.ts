import { describe, expect, test } from 'vitest';
import {
  buildBlackboardCsv,
  buildCanvasCsv,
  fillGradebook,
  createGrade,
  getOutcomes,
  getWarningText,
  getNewValues,
} from './samples.ts';

describe('students', () => {
  const ONE_STUDENT_CSV = buildCanvasCsv('"Duarte, Inês",11,0501,iduarte,A,,,');
  const SAME_NAME_CSV = buildCanvasCsv('"Lee, Sam",11,,,A,,,', '"Lee, Sam",12,,,A,,,');

  test.each([
    ['the Canvas id, under another name', createGrade('Nessa D', 50, { canvas: '11', school: '999' })],
    ['the school id', createGrade(null, 50, { school: '0501' })],
    ['a name, beside a school id that nobody has', createGrade('Inês Duarte', 50, { school: '0502' })],
    ['an earlier name', { ...createGrade('Nessa Silva', 50), aliases: ['Inês Duarte'] }],
    ['the login', createGrade(null, 50, { school: 'IDuarte' })],
    ['a name without its accent', createGrade('ines duarte', 50)],
    ['a name, beside an id of another system', createGrade('Inês Duarte', 50, { moodle: '12' })],
    ['a name, beside an id that lost its zero', createGrade('Inês Duarte', 50, { school: '501' })],
  ])('are matched by %s', async (_, student) => {
    expect(getNewValues(await fillGradebook(ONE_STUDENT_CSV, [student]))).toEqual(['20']);
  });

  test.each([
    ['the same number in another system', createGrade('Omar Said', 50, { moodle: '11' })],
    ['a name against the Canvas id', createGrade('Inês Duarte', 50, { canvas: '12' })],
    ['a school id under another name', createGrade('Omar Said', 50, { school: '0501' })],
    ['a school id against the Canvas id', createGrade('Inês Duarte', 50, { canvas: '12', school: '0501' })],
  ])('are not matched by %s', async (_, student) => {
    const result = await fillGradebook(ONE_STUDENT_CSV, [student]);
    expect(getNewValues(result)).toEqual([null]);
    expect(result.notInGradebook).toEqual([student.name]);
  });

  test('with another school id get no grade in a gradebook that is otherwise another section’s', async () => {
    const file = buildCanvasCsv(
      '"Duarte, Inês",11,0501,,B,,,',
      '"Holm, Nils",12,0600,,B,,,',
      '"Lee, Sam",13,0601,,B,,,',
    );
    const grades = [
      createGrade('Inês Duarte', 50, { school: '0502' }),
      createGrade('Omar Said', 50),
      createGrade('Ana Ruiz', 50),
    ];
    expect(getNewValues(await fillGradebook(file, grades))).toEqual([null, null, null]);
  });

  test('who share a name are distinguished by id', async () => {
    const grades = [createGrade('Sam Lee', 100, { canvas: '12' }), createGrade('Sam Lee', 50, { canvas: '11' })];
    expect(getNewValues(await fillGradebook(SAME_NAME_CSV, grades))).toEqual(['20', '40']);
  });

  test('who share a name are not distinguished by elimination', async () => {
    const result = await fillGradebook(SAME_NAME_CSV, [
      createGrade('Sam Lee', 100, { canvas: '12' }),
      createGrade('Sam Lee', 50),
    ]);
    expect(getOutcomes(result)).toEqual(['ambiguous', 'filled']);
    expect(result.notInGradebook).toEqual([]);
  });

  test('get no grade that may belong to a namesake in another section', async () => {
    expect(
      getOutcomes(
        await fillGradebook(ONE_STUDENT_CSV, [createGrade('Inês Duarte', 50), createGrade('Inês Duarte', null)]),
      ),
    ).toEqual(['ambiguous']);
  });

  test('whose ids a spreadsheet rounded are matched by name, with a warning', async () => {
    const result = await fillGradebook(buildCanvasCsv('"Holm, Nils",1.2E+16,,,A,,,'), [
      createGrade('Nils Holm', 50, { canvas: '12000000000000012' }),
    ]);
    expect(getNewValues(result)).toEqual(['20']);
    expect(getWarningText(result)).toContain('rounded the long ids of Nils Holm');
  });
});

describe('the column', () => {
  const buildCsvWithColumns = (...titles: string[]) =>
    buildBlackboardCsv(
      titles.map((title, index) => `${title} [Total Pts: 10] |${index}`).join(),
      'Holm,Nils,nholm,,Yes',
    );

  test.each([
    ['Essay 1', ['Essay 1 draft', 'essay 1'], 6],
    ['Essay 1', ['Essay 10', 'Essay 1: Final'], 6],
    ['Essay 1', ['Essay 1 draft', 'Essay 1 final'], null],
    ['Essay 1', ['Essay 1', 'Essay 1'], null],
    ['Essay', ['Essay 2', 'Quiz'], null],
    ['', ['Essay', 'Quiz'], null],
  ])('for "%s" among %j is %s', async (assignmentTitle, titles, column) => {
    expect(await fillGradebook(buildCsvWithColumns(...titles), [], { assignmentTitle })).toMatchObject({ column });
  });

  test('is the only one, with a warning when its title differs', async () => {
    const result = await fillGradebook(buildCsvWithColumns('Quiz'), []);
    expect(result.column).toBe(5);
    expect(getWarningText(result)).toContain('only grade column is "Quiz"');
  });

  test('may be given another maximum, with a warning', async () => {
    const result = await fillGradebook(buildCsvWithColumns('Memoir'), [createGrade('Nils Holm', 50)], { maximum: 8 });
    expect(getNewValues(result)).toEqual(['4']);
    expect(getWarningText(result)).toContain('is out of 10');
  });

  test('must take grades, out of a positive maximum', async () => {
    const file = buildCsvWithColumns('Memoir');
    await expect(fillGradebook(file, [], { column: 2 })).rejects.toThrow('Column 3');
    await expect(fillGradebook(file, [], { maximum: 0 })).rejects.toThrow('above 0');
    await expect(fillGradebook(file, [createGrade('Nils Holm', NaN)])).rejects.toThrow('Nils Holm');
  });
});
