import type { Adjustment } from '../domain/grades/final-grade.ts';
import type { Essay, EssayText, Submission } from '../domain/submissions/essay.ts';
import type { ExcludedPart } from '../domain/submissions/extraction.ts';
import { UserError } from '../errors.ts';
import { LATENESS_COLUMNS, parseLateness, type LatenessRow } from './lateness.ts';
import { buildExternalIdSql, SUBMISSION_CLASS_ID } from './roster-sql.ts';
import { bindOptionalList, buildOptionalListSql, type Store } from './store.ts';
import { CURRENT_VERSION_ID } from './versions.ts';

/** In the order of first import. `classId` omits the essays that are known to be another class's. */
export function loadEssays(store: Store, assignmentId: number, versionIds?: number[], classId?: number): Essay[] {
  const rows = store.all<Essay & LatenessRow>(
    `SELECT versions.id, students.id AS authorId, students.name AS student, file_name AS file, words AS wordCount,
       ${SUBMISSION_CLASS_ID} AS classId, excused, ${LATENESS_COLUMNS},
       (SELECT outcome FROM missing_work WHERE assignment_id = submissions.assignment_id AND student_id = students.id)
         AS replacedOutcome,
       ifnull((SELECT body FROM comments WHERE version_id = versions.id AND passage_start IS NULL), '') AS comment,
       ${buildExternalIdSql('submissions.assignment_id', 'students.id')} AS studentId
     FROM submissions
     JOIN versions ON versions.id = ${CURRENT_VERSION_ID}
     LEFT JOIN students ON students.id = submissions.student_id
     WHERE submissions.assignment_id = ? AND ${buildOptionalListSql('versions.id', versionIds)}
       AND (? IS NULL OR ifnull(${SUBMISSION_CLASS_ID} = ?, TRUE)) ORDER BY submissions.id`,
    assignmentId,
    bindOptionalList(versionIds),
    classId ?? null,
    classId ?? null,
  );
  return rows.map(({ ownDaysLate, dueAt, timings, ...row }) => ({
    ...row,
    ...parseLateness({ ownDaysLate, dueAt, timings }),
    excused: Boolean(row.excused),
  }));
}

/** The submission that a version belongs to. `assignmentId` is set even if the submission is removed. */
export function loadSubmission(store: Store, versionId: number): Submission {
  const row = store.one<Submission>(
    `SELECT submissions.id, ifnull(assignment_id, removed_from) AS assignmentId, student_id AS studentId
     FROM submissions JOIN versions ON submission_id = submissions.id WHERE versions.id = ?`,
    versionId,
  );
  if (!row) throw new UserError('That essay no longer exists.');
  return row;
}

export function loadEssayText(store: Store, versionId: number): EssayText {
  const row = store.one<{ assignmentId: number; text: string | null; excludedParts: string; hasOriginal: number }>(
    `SELECT assignment_id AS assignmentId, body AS text, set_aside AS excludedParts, typeof(original) = 'blob' AS hasOriginal
     FROM versions JOIN submissions ON submissions.id = submission_id WHERE versions.id = ?`,
    versionId,
  );
  if (!row) throw new UserError('That essay no longer exists.');
  return {
    ...row,
    excludedParts: JSON.parse(row.excludedParts) as ExcludedPart[],
    hasOriginal: Boolean(row.hasOriginal),
  };
}

export function loadOriginal(store: Store, versionId: number): { file: string; bytes: Uint8Array } {
  const row = store.one<{ file: string; bytes: Uint8Array }>(
    'SELECT file_name AS file, original AS bytes FROM versions WHERE id = ? AND original IS NOT NULL',
    versionId,
  );
  if (!row) throw new UserError('That essay did not come from a file of its own.');
  return row;
}

export function loadAdjustment(store: Store, versionId: number): Adjustment {
  const row = store.one<LatenessRow & { excused: number }>(
    `SELECT excused, ${LATENESS_COLUMNS} FROM submissions JOIN versions ON submission_id = submissions.id WHERE versions.id = ?`,
    versionId,
  );
  if (!row) throw new UserError('That essay no longer exists.');
  return { ...parseLateness(row), excused: Boolean(row.excused) };
}

export function updateExcused(store: Store, versionId: number, isExcused: boolean): void {
  store.run(
    'UPDATE submissions SET excused = ? WHERE id = (SELECT submission_id FROM versions WHERE id = ?)',
    Number(isExcused),
    versionId,
  );
}
