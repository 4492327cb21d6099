import { getScopedTitle } from '../../domain/assignments/assignment.ts';
import {
  buildGradeTable,
  revealsModelScore,
  type CellValue,
  type ExportColumn,
} from '../../domain/grades/grade-table.ts';
import { releaseGrade } from '../../domain/grades/release.ts';
import { filterByClass } from '../../domain/students/roster.ts';
import { renderSpreadsheet, toCsv } from '../../formats/sheets/write-spreadsheet.ts';
import { loadAssignment } from '../../store/assignments.ts';
import { loadMissingWork } from '../../store/missing-work.ts';
import type { Store } from '../../store/store.ts';
import { loadGrades } from '../marking/grades.ts';
import { exposeScores } from '../marking/model-scores.ts';
import { saveToTarget, type SaveTarget } from '../save-file.ts';
import type { ScoringServices } from '../scoring/scheduler.ts';
import type { StoreService } from '../services.ts';

export interface GradeTableOptions {
  columns: ExportColumn[];
  includeUnapproved: boolean;
  classId?: number;
}

/** `exposedIds` are the essays whose model scores the table shows. */
function loadGradeTable(
  store: Store,
  assignmentId: number,
  { columns, includeUnapproved, classId }: GradeTableOptions,
): { table: CellValue[][]; exposedIds: number[] } {
  const assignment = loadAssignment(store, assignmentId);
  const grades = filterByClass(loadGrades(store, assignment), classId).map((grade) =>
    releaseGrade(grade, includeUnapproved),
  );
  return {
    table: buildGradeTable(assignment, grades, loadMissingWork(store, assignmentId, classId), columns),
    exposedIds: grades.filter((grade) => revealsModelScore(grade, columns)).map(({ id }) => id),
  };
}

/** `format` only sets the suggested extension: the extension of the chosen path determines the format. */
export async function exportGrades(
  { store, scheduler }: ScoringServices,
  assignmentId: number,
  { format = 'csv', ...options }: GradeTableOptions & { format?: 'csv' | 'xlsx' },
  target: SaveTarget,
): Promise<string | null> {
  let exposedIds: number[] = [];
  const suggestedName = `${getScopedTitle(loadAssignment(store, assignmentId), options.classId)} grades.${format}`;
  const file = await saveToTarget(target, suggestedName, async (path) => {
    await scheduler.waitUntilIdle(assignmentId);
    const loaded = loadGradeTable(store, assignmentId, options);
    exposedIds = loaded.exposedIds;
    return renderSpreadsheet(path, loaded.table);
  });
  exposeScores({ store }, exposedIds);
  return file;
}

/** The command line's output, which includes the model's unapproved scores. */
export function renderGradesCsv(
  { store }: StoreService,
  assignmentId: number,
  columns: ExportColumn[],
  classId?: number,
): string {
  const { table, exposedIds } = loadGradeTable(store, assignmentId, { columns, includeUnapproved: true, classId });
  exposeScores({ store }, exposedIds);
  return toCsv(table);
}
