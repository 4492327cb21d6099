import type { Assignment } from '../assignments/assignment.ts';
import type { MissingWork } from '../students/roster.ts';
import { computeZeroGrade, NO_FINAL_GRADE } from './final-grade.ts';
import { isUnapproved, type Grade, type ScoreCell } from './grade.ts';
import { describeLateness } from './lateness.ts';
import { revealsModelTotal, type ReleasedGrade } from './release.ts';

/** `by` adds a column after each score that names its source: teacher or model. `status` says what is missing or late. */
export const EXPORT_COLUMNS = [
  'class',
  'criteria',
  'total',
  'percent',
  'letter',
  'by',
  'status',
  'flags',
  'comment',
] as const;
export type ExportColumn = (typeof EXPORT_COLUMNS)[number];
export const DEFAULT_EXPORT_COLUMNS: ExportColumn[] = ['criteria', 'total', 'percent', 'letter', 'by', 'flags'];

export type CellValue = string | number | null;
/** The first columns of every table. */
export const IDENTITY_TITLES = ['Student', 'Student ID', 'File'];
export const ID_COLUMN_INDEX = 1;

function describeScorer(cells: (ScoreCell | null)[]): string | null {
  if (cells.includes(null)) return null;
  const modelCells = cells.filter((cell) => cell!.by === 'model');
  if (modelCells.length === 0) return 'teacher';
  const unapprovedCells = modelCells.filter((cell) => !cell!.isApproved);
  const estimateNote = unapprovedCells.some((cell) => cell!.firstEstimate) ? ' (first estimate)' : '';
  const note = unapprovedCells.length === 0 ? ' (approved)' : estimateNote;
  return (modelCells.length < cells.length ? 'model and teacher' : 'model') + note;
}

const hasTotalColumn = (columns: ExportColumn[]): boolean =>
  columns.some((column) => column === 'total' || column === 'percent' || column === 'letter');

/** The number of rows in a table of `columns` that would show an unapproved score with no label to say so. */
export function countUnlabelledEstimates(grades: ReleasedGrade[], columns: ExportColumn[]): number {
  if (columns.includes('by')) return 0;
  return grades.filter(
    ({ cells, isEstimate, excused }) =>
      (columns.includes('criteria') && cells.some(isUnapproved)) || (hasTotalColumn(columns) && isEstimate && !excused),
  ).length;
}

/** Whether `grade`'s row in a table of `columns` shows a score of the model's. An approved cell has been exposed already. */
export function revealsModelScore(grade: ReleasedGrade, columns: ExportColumn[]): boolean {
  const hasUnapprovedCell = columns.includes('criteria') && grade.cells.some(isUnapproved);
  return hasUnapprovedCell || (hasTotalColumn(columns) && revealsModelTotal(grade));
}

type TableRow = Pick<
  Grade,
  | 'student'
  | 'studentId'
  | 'classId'
  | 'cells'
  | 'total'
  | 'percent'
  | 'letter'
  | 'totalOverride'
  | 'excused'
  | 'flags'
  | 'comment'
> & { file: string | null; statusText: string | null };

const MISSING_TEXTS = { awaited: null, missing: 'Missing', zero: 'Missing, given zero', excused: 'Excused' };

function createMissingRow({ rubric, policy }: Assignment, { status, ...author }: MissingWork): TableRow {
  return {
    ...author,
    ...(status === 'zero' ? computeZeroGrade(policy) : NO_FINAL_GRADE),
    file: null,
    cells: rubric.criteria.map(() => null),
    totalOverride: status === 'zero' ? 0 : null,
    excused: status === 'excused',
    flags: [],
    comment: '',
    statusText: MISSING_TEXTS[status],
  };
}

/**
 * Returns a header row, a row for each essay, and one for each zero or excusal. The rest of `missingWork` has rows only
 * with the `status` column, which explains them.
 */
export function buildGradeTable(
  assignment: Assignment,
  grades: ReleasedGrade[],
  missingWork: MissingWork[],
  selectedColumns: ExportColumn[],
): CellValue[][] {
  const { criteria } = assignment.rubric;
  const rows: TableRow[] = [
    ...grades.map((grade) => ({ ...grade, statusText: grade.excused ? 'Excused' : describeLateness(grade) })),
    ...missingWork
      .filter(({ status }) => selectedColumns.includes('status') || status === 'zero' || status === 'excused')
      .map((work) => createMissingRow(assignment, work)),
  ];
  const getClassName = ({ classId }: TableRow): CellValue =>
    assignment.assignedClasses.find(({ id }) => id === classId)?.name ?? null;
  type ColumnDefinition = [title: string, value: (row: TableRow) => CellValue];
  const includeIfSelected = (column: ExportColumn, ...definitions: ColumnDefinition[]): ColumnDefinition[] =>
    selectedColumns.includes(column) ? definitions : [];
  const holisticIndex = criteria.findIndex((criterion) => criterion.holistic);
  const describeTotalScorer = ({ cells, total, totalOverride, excused }: TableRow): CellValue => {
    if (totalOverride !== null || excused) return 'teacher';
    return total === null ? null : describeScorer(holisticIndex >= 0 ? [cells[holisticIndex]] : cells);
  };
  const definitions: ColumnDefinition[] = [
    ...includeIfSelected('class', ['Class', getClassName]),
    ...criteria.flatMap(({ name }, index) =>
      includeIfSelected(
        'criteria',
        [name, ({ cells }) => cells[index]?.score ?? null],
        ...includeIfSelected('by', [`${name} by`, ({ cells }) => describeScorer([cells[index]])]),
      ),
    ),
    ...includeIfSelected('total', ['Total', ({ total, excused }) => (excused ? 'Excused' : total)]),
    ...(hasTotalColumn(selectedColumns) ? includeIfSelected('by', ['Total by', describeTotalScorer]) : []),
    ...includeIfSelected('percent', ['Percent', ({ percent, excused }) => (excused ? 'Excused' : percent)]),
    ...includeIfSelected('letter', ['Letter', ({ letter, excused }) => (excused ? 'Excused' : letter)]),
    ...includeIfSelected('status', ['Status', ({ statusText }) => statusText]),
    ...includeIfSelected('flags', ['Flags', ({ flags }) => flags.map(({ kind }) => kind).join(' ') || null]),
    ...includeIfSelected('comment', ['Comment', ({ comment }) => comment || null]),
  ];
  return [
    [...IDENTITY_TITLES, ...definitions.map(([title]) => title)],
    ...rows.map((grade) => [
      grade.student,
      grade.studentId,
      grade.file,
      ...definitions.map(([, getValue]) => getValue(grade)),
    ]),
  ];
}
