import { type StudentGrade } from '../../../../main/domain/grades/release.ts';
import { fillGradebookFile, type FillResult, type FillRequest } from '../../../../main/formats/gradebooks/fill.ts';
import { createTempFile } from '../../../fixtures/temp-files.ts';

type Ids = Partial<Record<StudentGrade['ids'][number]['scope'], string>>;

export function createGrade(name: string | null, percent: StudentGrade['percent'], ids: Ids = {}, comment?: string) {
  return {
    name,
    percent,
    comment,
    ids: Object.entries(ids).map(([scope, value]) => ({ scope, value })),
  } as StudentGrade;
}

export function fillGradebook(data: string | Uint8Array, grades: StudentGrade[], overrides: Partial<FillRequest> = {}) {
  return fillGradebookFile({
    path: createTempFile('grades.csv', data),
    assignmentTitle: 'Memoir',
    grades,
    ...overrides,
  });
}

export const joinLines = (...rows: string[]) => rows.map((row) => `${row}\n`).join('');
export const getFilledText = ({ bytes }: FillResult) => Buffer.from(bytes!).toString();
export const getOutcomes = ({ rows }: FillResult) => rows.map(({ outcome }) => outcome);
export const getNewValues = ({ rows }: FillResult) => rows.map((row) => row.new);
export const getWarningText = ({ warnings }: FillResult) => warnings.join('\n');

export const buildCanvasCsv = (...students: string[]) =>
  joinLines(
    'Student,ID,SIS User ID,SIS Login ID,Section,Memoir (71),Spelling (72),Final Score (2031)',
    ',,,,,Manual Posting,,',
    '    Points Possible,,,,,40.00,"1,200.00",(read only)',
    ...students,
  );

export const buildMoodleWorksheet = (...students: string[]) =>
  joinLines(
    'Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments',
    ...students,
  );

export const buildBlackboardCsv = (columns: string, ...students: string[]) =>
  joinLines(`Last Name,First Name,Username,Student ID,Availability,${columns}`, ...students);
