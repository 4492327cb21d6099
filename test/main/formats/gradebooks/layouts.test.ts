import { describe, expect, test } from 'vitest';
import {
  buildBlackboardCsv,
  buildCanvasCsv,
  fillGradebook,
  createGrade,
  joinLines,
  getOutcomes,
  getFilledText,
  getWarningText,
  buildMoodleWorksheet,
  getNewValues,
} from './samples.ts';

const INES_ROW = '"Duarte, Inês",11,0501,iduarte,A,,3.00,';

describe('Canvas', () => {
  test('scales grades to the points possible and reports the outcome of each row', async () => {
    const buildCsv = (a: string, b: string, c: string) =>
      buildCanvasCsv(
        `"Duarte, Inês",11,,,A,${a},3.00,`,
        `"Holm, Nils",12,,,A,${b},,`,
        `"Abe, Kei",13,,,A,${c},,`,
        '"Roy, Mira",14,,,A,20.00,,',
        '"Cole, Dan",15,,,A,31.00,,',
        '"Vu, Linh",16,,,A,N/A,,',
        '"Student, Test",19,,,A,,,',
      );
    const result = await fillGradebook(buildCsv('', '12.00', ''), [
      createGrade('Inês Duarte', 83.333, {}, 'Vivid.'),
      createGrade('Nils Holm', 110),
      createGrade('Kei Abe', 'excused'),
      createGrade('Mira Roy', 50),
      createGrade('Dan Cole', null),
      createGrade('Linh Vu', 90),
      createGrade('Omar Said', 70),
      createGrade('Pia Lund', null),
    ]);
    expect(getFilledText(result)).toBe(buildCsv('33.33', '44', 'EX'));
    expect(getOutcomes(result)).toEqual(['filled', 'replaced', 'filled', 'same', 'no-grade', 'locked']);
    expect(result).toMatchObject({ lms: 'Canvas', column: 5, maximum: 40, notInGradebook: ['Omar Said'] });
    expect(result.columns).toEqual([
      { index: 5, title: 'Memoir', maximum: 40 },
      { index: 6, title: 'Spelling', maximum: 1200 },
    ]);
    expect(getWarningText(result)).toMatch(/Linh Vu: Canvas shows N\/A[^]*does not import comments/);
    expect(structuredClone(result)).toEqual(result);
  });

  test('writes no thousands separator, which Canvas would read as a decimal one', async () => {
    expect(
      getNewValues(await fillGradebook(buildCanvasCsv(INES_ROW), [createGrade('Inês Duarte', 100)], { column: 6 })),
    ).toEqual(['1200']);
  });

  test.each([
    ['Memoir Final Grade', 'Memoir Fnl Grade', '"Final"'],
    ['Memoir, semifinal', 'Memoir, semifnl', '"final"'],
    ['Memoir Current Score', 'Memoir Current-Score', '"Current Score"'],
  ])('retitles %s, which the importer would ignore, and says so', async (title, expectedTitle, wording) => {
    const buildFile = (heading: string) => buildCanvasCsv(INES_ROW).replace('Memoir (71)', `"${heading} (71)"`);
    const result = await fillGradebook(buildFile(title), [createGrade('Inês Duarte', 50)]);
    expect(getNewValues(result)).toEqual(['20']);
    expect(getFilledText(result).split('\n')[0]).toBe(buildFile(expectedTitle).split('\n')[0]);
    expect(getWarningText(result)).toContain(`ignores a column with ${wording}`);
  });

  test('takes the title that the teacher chooses, unless the importer would ignore that too', async () => {
    const buildFile = (heading: string) => buildCanvasCsv(INES_ROW).replace('Memoir (71)', heading);
    const fillAs = (filledTitle: string, heading = 'Memoir Final (71)') =>
      fillGradebook(buildFile(heading), [createGrade('Inês Duarte', 50)], { filledTitle });
    expect(getFilledText(await fillAs(' Memoir, "last" draft '))).toContain(',"Memoir, ""last"" draft (71)",');
    expect(getFilledText(await fillAs(''))).toContain(',Memoir Fnl (71),');
    for (const title of ['Finalised memoir', '=1+1'])
      expect(await fillAs(title)).toMatchObject({ filledTitle: { title, problem: expect.any(String) }, bytes: null });
    const unchanged = await fillAs('Another', 'Memoir (71)');
    expect(getFilledText(unchanged)).toContain(',Memoir (71),');
    expect(getWarningText(unchanged)).toContain('not retitled');
  });

  test('asks for a maximum where the assignment is worth no points', async () => {
    const file = buildCanvasCsv(INES_ROW).replace('40.00', '0.00');
    expect(await fillGradebook(file, [])).toMatchObject({ column: 5, maximum: null, rows: [], bytes: null });
    expect(getNewValues(await fillGradebook(file, [createGrade('Inês Duarte', 50)], { maximum: 5 }))).toEqual(['2.5']);
  });
});

describe("Moodle's grading worksheet", () => {
  const buildRow = (id: number, mark = '', feedback = '', editable = 'Yes') =>
    `Participant ${id},Pupil ${id},Submitted,${mark},20.00,${editable},-,-,${feedback}`;
  const createParticipantGrade = (id: number, percent: number | 'excused' | null, comment?: string) =>
    createGrade(null, percent, { moodle: String(id) }, comment);

  test('never empties a feedback cell, and reports whose feedback is replaced', async () => {
    const result = await fillGradebook(
      buildMoodleWorksheet(buildRow(1, '', 'Keep'), buildRow(2, '', 'Old'), buildRow(3, '9.00', 'Stay')),
      [
        createParticipantGrade(1, 50, ' '),
        createParticipantGrade(2, 75, 'New'),
        createParticipantGrade(3, null, 'Draft'),
      ],
    );
    expect(getFilledText(result)).toBe(
      buildMoodleWorksheet(buildRow(1, '10', 'Keep'), buildRow(2, '15', 'New'), buildRow(3, '9.00', 'Stay')),
    );
    expect(getWarningText(result)).toMatch(/already in the file for Pupil 2\.[^]*Allow updating records/);
  });

  test('writes nothing that Moodle would skip', async () => {
    const result = await fillGradebook(buildMoodleWorksheet(buildRow(1), buildRow(2, '', '', 'No'), buildRow(3)), [
      createParticipantGrade(1, 105),
      createParticipantGrade(2, 50, 'Locked'),
      createParticipantGrade(3, 'excused'),
    ]);
    expect(getFilledText(result)).toBe(buildMoodleWorksheet(buildRow(1, '20'), buildRow(2, '', '', 'No'), buildRow(3)));
    expect(getOutcomes(result)).toEqual(['filled', 'locked', 'no-grade']);
    expect(getWarningText(result)).toMatch(/Excuse Pupil 3[^]*maximum is given to Pupil 1/);
  });

  test('keeps a comment as text for both a spreadsheet and a browser', async () => {
    const result = await fillGradebook(buildMoodleWorksheet(buildRow(1)), [
      createParticipantGrade(1, 50, '=1+1, "so" <b> & é\nNext'),
    ]);
    expect(getFilledText(result)).toBe(
      buildMoodleWorksheet(buildRow(1, '10', '"&#61;1+1, ""so"" &lt;b&gt; &amp; é<br>Next"')),
    );
  });

  test('fills an anonymous worksheet by participant number', async () => {
    const file = joinLines(
      'Identifier,Status,Grade,Maximum grade,Last modified (grade)',
      'Participant 7,Submitted,,10,-',
    );
    const { rows } = await fillGradebook(file, [createParticipantGrade(7, 80)]);
    expect(rows).toEqual([{ student: 'Participant 7', old: '', new: '8', outcome: 'filled' }]);
  });

  test('reads translated titles and keeps the decimal comma', async () => {
    const buildCsv = (cells: string, feedback: string) =>
      joinLines(
        'ID,Vollständiger Name,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar',
        `Teilnehmer/in1,Jörg Bär,Abgegeben,${cells},"15,00",Ja,-,-,${feedback}`,
        'Teilnehmer/in2,Uta Weiß,Abgegeben,,"15,00",Nein,-,-,',
      );
    const result = await fillGradebook(buildCsv('', ''), [
      createParticipantGrade(1, 50, 'Schön'),
      createParticipantGrade(2, 50),
    ]);
    expect(getFilledText(result)).toBe(buildCsv('"7,5"', 'Schön'));
  });

  test('refuses a scale, and a worksheet without the date that Moodle needs', async () => {
    const scale = buildMoodleWorksheet(buildRow(1))
      .replace('Maximum Grade', 'Scale')
      .replace('20.00', '"Not yet\nMet"');
    await expect(fillGradebook(scale, [])).rejects.toThrow('scale of labels');
    await expect(fillGradebook(buildMoodleWorksheet(buildRow(1)).replace(' (grade)', ''), [])).rejects.toThrow(
      'Last modified (grade)',
    );
  });
});

describe("Moodle's gradebook export", () => {
  const buildCsv = (mark: string, feedback: string) =>
    joinLines(
      '"First name","Last name","ID number","Email address","Assignment: Memoir (Real)","Assignment: Memoir (Percentage)","Assignment: Memoir (Feedback)","Effort (Real)","Course total (Real)","Last downloaded from this course"',
      `Inês,Duarte,,ines@school.example,${mark},-,${feedback},Good,4.00,1900000000`,
    );

  test('offers only the items in points, and fills one once it has a maximum', async () => {
    const grades = [createGrade(null, 90, { email: 'Ines@school.example' }, 'Vivid.')];
    expect(await fillGradebook(buildCsv('-', ''), grades)).toMatchObject({
      lms: 'Moodle',
      columns: [{ index: 4, title: 'Assignment: Memoir', maximum: null }],
      column: 4,
      bytes: null,
    });
    const result = await fillGradebook(buildCsv('-', ''), grades, { maximum: 25 });
    expect(getFilledText(result)).toBe(buildCsv('22.5', 'Vivid.'));
    expect(getOutcomes(result)).toEqual(['filled']);
  });

  test('explains how to export when no column is in points', async () => {
    await expect(fillGradebook(buildCsv('-', '').replaceAll('(Real)', '(Letter)'), [])).rejects.toThrow(
      'with Real ticked',
    );
  });
});

describe('Blackboard', () => {
  test('fills over a status, with feedback, and excludes calculated columns', async () => {
    const buildCsv = (mark: string, feedback: string) =>
      buildBlackboardCsv(
        'Total [Total Pts: up to 90 Score] |1,"Memoir [Total Pts: 1,000 Score] |2",Grading Notes,Notes Format,Feedback to Learner,Feedback Format',
        `Sum,Wai,wsum,77,Yes,,${mark},,SMART_TEXT,${feedback},SMART_TEXT`,
      );
    const result = await fillGradebook(buildCsv('"Needs Grading"', ''), [
      createGrade(null, 85, { blackboard: 'wsum' }, '- Clear'),
    ]);
    expect(getFilledText(result)).toBe(buildCsv('"850"', '&#45; Clear'));
    expect(result.columns).toEqual([{ index: 6, title: 'Memoir', maximum: 1000 }]);
    expect(getOutcomes(result)).toEqual(['filled']);
  });

  test.each([
    ['Memoir [Total Pts: 10 Letter] |2', 'primary display'],
    ['Memoir [Total Pts: 10 Percentage] |2', 'primary display'],
    ['Memoir [Total Pts: 10 Score]', 'column number'],
    ['Total [Total Pts: up to 10 Score] |2', 'no column that takes grades'],
  ])('refuses the column %s', async (heading, cause) => {
    await expect(fillGradebook(buildBlackboardCsv(heading, 'Holm,Nils,nholm,,Yes,'), [])).rejects.toThrow(cause);
  });
});

describe('Schoology', () => {
  const buildCsv = (columns: string) => joinLines(`First Name,Last Name,Unique User ID,${columns}`, 'Nils,Holm,1_88,,');
  const grades = [createGrade(null, 80, { schoology: '1_88' })];

  test('takes the maximum from the title', async () => {
    const result = await fillGradebook(buildCsv('Term 1,"Memoir (Max Points: 30, Grading Category: Writing)"'), grades);
    expect(result).toMatchObject({ lms: 'Schoology', columns: [{ index: 4, title: 'Memoir', maximum: 30 }] });
    expect(getNewValues(result)).toEqual(['24']);
  });

  test('asks for the maximum where titles are bare', async () => {
    expect(await fillGradebook(buildCsv('Overall,Memoir'), grades)).toMatchObject({
      columns: [{ index: 4 }],
      maximum: null,
    });
  });

  test('refuses the export that has a row for every grade', async () => {
    await expect(fillGradebook(buildCsv('Assignment Title,Grade'), grades)).rejects.toThrow('Gradebook as CSV');
  });
});
