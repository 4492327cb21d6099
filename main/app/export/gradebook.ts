import { basename } from 'node:path';
import {
  releaseGrade,
  revealsModelTotal,
  selectGradebookGrades,
  type GradebookGrades,
} from '../../domain/grades/release.ts';
import { filterByClass } from '../../domain/students/roster.ts';
import { UserError } from '../../errors.ts';
import type { FillRequest, FillResult } from '../../formats/gradebooks/fill.ts';
import { loadAssignment } from '../../store/assignments.ts';
import { loadMissingWork } from '../../store/missing-work.ts';
import { loadStudents } from '../../store/students.ts';
import { loadGrades } from '../marking/grades.ts';
import { exposeScores } from '../marking/model-scores.ts';
import { saveToTarget, type SaveTarget } from '../save-file.ts';
import type { ScoringServices } from '../scoring/scheduler.ts';

export interface GradebookOptions extends Pick<FillRequest, 'path' | 'column' | 'maximum' | 'filledTitle'> {
  /** The title by which the column is matched. Defaults to the assignment's title. */
  columnTitle?: string;
  includeUnapproved: boolean;
  /** Only this class's students are matched to the file's rows. */
  classId?: number;
}

export interface GradebookPreview extends Omit<FillResult, 'bytes'>, Omit<GradebookGrades, 'grades'> {
  file: string;
  /** The column, its title and its maximum are settled, so the file can be saved. */
  isReady: boolean;
}

export interface FilledGradebook {
  preview: GradebookPreview;
  bytes: FillResult['bytes'];
}

/** Fills a copy of the gradebook at `options.path` in memory. The preview shows the totals, so it exposes them. */
export async function fillGradebook(
  { store, workers, scheduler }: ScoringServices,
  assignmentId: number,
  options: GradebookOptions,
): Promise<FilledGradebook> {
  const { path, column, maximum, filledTitle, columnTitle, includeUnapproved, classId } = options;
  await scheduler.waitUntilIdle(assignmentId);
  const assignment = loadAssignment(store, assignmentId);
  const essayGrades = filterByClass(loadGrades(store, assignment), classId);
  const missingWork = loadMissingWork(store, assignmentId, classId);
  const memberIds = new Set([...essayGrades, ...missingWork].map(({ authorId }) => authorId));
  const { members = [], others = [] } = Object.groupBy(loadStudents(store, assignmentId), ({ id }) =>
    classId === undefined || memberIds.has(id) ? 'members' : 'others',
  );
  const { grades, ...summary } = selectGradebookGrades(essayGrades, missingWork, members, includeUnapproved);
  const request = { path, assignmentTitle: columnTitle ?? assignment.title, grades, column, maximum, filledTitle };
  let filled = await workers.run('fillGradebook', request);
  const gradedCount = grades.filter(({ percent }) => percent !== null).length;
  if (classId !== undefined && filled.notInGradebook.length * 2 > gradedCount) {
    // In another class's file, a matching name may be a namesake's, so the other students must compete for its row.
    const ungraded = others.map(({ name, ids, aliases }) => ({ name, ids, aliases, percent: null }));
    filled = await workers.run('fillGradebook', { ...request, grades: [...grades, ...ungraded] });
    filled.warnings.unshift('Most of this class is not in the file. Check that it is this class’s gradebook.');
  }
  const { bytes, ...result } = filled;
  const exposed =
    result.rows.length > 0
      ? essayGrades.filter((grade) => revealsModelTotal(releaseGrade(grade, includeUnapproved)))
      : [];
  exposeScores(
    { store },
    exposed.map(({ id }) => id),
  );
  return { bytes, preview: { ...result, ...summary, file: basename(path), isReady: bytes !== null } };
}

export function saveGradebook({ preview, bytes }: FilledGradebook, target: SaveTarget): Promise<string | null> {
  if (!bytes) throw new UserError(preview.filledTitle?.problem ?? 'Choose the column and its maximum first.');
  return saveToTarget(target, `Filled ${preview.file}`, async () => bytes);
}
