import type { StudentGrade } from '../../domain/grades/release.ts';
import { matchStudents } from '../../domain/students/match-students.ts';
import { UserError } from '../../errors.ts';
import { chooseGradeColumn } from './choose-column.ts';
import { fillRow, type FilledRow } from './fill-row.ts';
import type { Lms } from './layouts/layout.ts';
import { readGradebook, type Gradebook } from './read-gradebook.ts';
import { retitleColumn, type ColumnTitle } from './retitle-column.ts';
import { getFileWarnings, getMaximumWarnings, getRowWarnings } from './warnings.ts';

export interface FillRequest {
  path: string;
  assignmentTitle: string;
  /** Must include ungraded students, because they can make a name ambiguous. */
  grades: StudentGrade[];
  /** The `index` of one of the file's columns. */
  column?: number;
  maximum?: number;
  /** The column's title in the filled copy, if the importer would ignore its own. */
  filledTitle?: string;
}

export interface FillResult {
  lms: Lms;
  /** The fillable columns. */
  columns: { index: number; title: string; maximum: number | null }[];
  /** The requested column, else the one that unambiguously matches the title, else the only one. */
  column: number | null;
  /** The requested maximum, else the column's. */
  maximum: number | null;
  /** Null if the column keeps its title. */
  filledTitle: ColumnTitle | null;
  /** One per student, in file order. Empty while `column` or `maximum` is null. */
  rows: FilledRow[];
  /** Graded students with no row here. They may be in another section's file. */
  notInGradebook: string[];
  warnings: string[];
  /** The filled file. Null while `column` or `maximum` is null, or `filledTitle` has a problem. */
  bytes: Uint8Array | null;
}

const getStudentLabel = ({ name, ids }: StudentGrade): string => name ?? ids.at(0)?.value ?? 'An unnamed student';

function checkRequest({ maximum, grades }: FillRequest): void {
  if (maximum !== undefined && !(Number.isFinite(maximum) && maximum > 0)) {
    throw new UserError('The maximum must be a number above 0.');
  }
  const invalidGrade = grades.find(
    ({ percent }) => typeof percent === 'number' && !(Number.isFinite(percent) && percent >= 0),
  );
  if (invalidGrade)
    throw new UserError(
      `${getStudentLabel(invalidGrade)} has a grade of ${invalidGrade.percent}%. A grade must be 0 or more.`,
    );
}

/** Columns with duplicate titles keep their full headings, whose ids distinguish them. */
function listFillableColumns({ header, layout }: Gradebook): FillResult['columns'] {
  const fillable = layout.columns.filter(({ unfillableReason }) => !unfillableReason);
  return fillable.map(({ index, title, maximum }) => {
    const isDuplicateTitle = fillable.some((other) => other.index !== index && other.title === title);
    return { index, title: isDuplicateTitle ? header[index] : title, maximum };
  });
}

/** Writes one assignment's grades into a copy of a gradebook export. The file at `request.path` is not modified. */
export async function fillGradebookFile(request: FillRequest): Promise<FillResult> {
  checkRequest(request);
  const gradebook = await readGradebook(request.path);
  const { layout, students, file } = gradebook;
  const { column, warnings } = chooseGradeColumn(layout, request.assignmentTitle, request.column);
  const maximum = request.maximum ?? column?.maximum ?? null;
  const matches = matchStudents(students, request.grades);
  const matchedGrades = new Set(matches.flatMap(({ candidates }) => candidates));
  const preview: FillResult = {
    lms: layout.lms,
    columns: listFillableColumns(gradebook),
    column: column?.index ?? null,
    maximum,
    filledTitle: null,
    rows: [],
    notInGradebook: request.grades
      .filter((grade) => grade.percent !== null && !matchedGrades.has(grade))
      .map(getStudentLabel),
    warnings: [...warnings, ...getFileWarnings(gradebook)],
    bytes: null,
  };
  if (!column || maximum === null) return preview;

  const target = { column, maximum };
  const fills = matches.map((match) => fillRow(gradebook, target, match));
  const retitled = retitleColumn(gradebook, column, request.filledTitle);
  const edits = [...retitled.edits, ...fills.flatMap((fill) => fill.edits)];
  return {
    ...preview,
    filledTitle: retitled.filledTitle,
    rows: fills.map(({ row }) => row),
    warnings: [
      ...preview.warnings,
      ...retitled.warnings,
      ...getMaximumWarnings(target),
      ...getRowWarnings(layout, fills),
      ...layout.importInstructions,
    ],
    bytes: retitled.filledTitle?.problem ? null : file.applyEdits(edits),
  };
}
