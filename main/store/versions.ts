import type { CountedAnswer } from '../domain/assignments/questions.ts';
import type { ExcludedPart } from '../domain/submissions/extraction.ts';
import {
  computeVersionHashes,
  hashExcludedParts,
  type ImportEntry,
  type StoredVersion,
  type VersionSummary,
} from '../domain/submissions/versions.ts';
import { countWords } from '../domain/text/normalise.ts';
import { VERSION_STAMP } from './erasure/identifiers.ts';
import { saveLayout } from './layouts.ts';
import type { Store } from './store.ts';

/** The id of the version that counts, for the enclosing query's row of `submissions`. */
export const CURRENT_VERSION_ID = `(SELECT coalesce(max(id) FILTER (WHERE id = submissions.current_version_id),
    max(id) FILTER (WHERE id NOT IN attachments), max(id))
  FROM versions WHERE submission_id = submissions.id)`;

/** For a query that joins `submissions` and `versions`. An attachment that is left alone is its submission's essay. */
export const IS_ATTACHMENT = `(versions.id IN attachments AND versions.id != ${CURRENT_VERSION_ID})`;

/** In id order. */
export function loadStoredVersions(store: Store, assignmentId: number): StoredVersion[] {
  const rows = store.all<Omit<StoredVersion, 'excludedHash'> & { excludedParts: string }>(
    `SELECT submission_id AS submissionId, student_id AS studentId, versions.id AS versionId,
       ${CURRENT_VERSION_ID} AS currentVersionId, content_hash AS contentHash, arrival_hash AS importHash,
       set_aside AS excludedParts, file_name AS file, ${IS_ATTACHMENT} AS isAttachment
     FROM submissions JOIN versions ON submission_id = submissions.id WHERE assignment_id = ? ORDER BY versions.id`,
    assignmentId,
  );
  return rows.map(({ excludedParts, ...row }) => ({
    ...row,
    isAttachment: Boolean(row.isAttachment),
    excludedHash: hashExcludedParts(JSON.parse(excludedParts) as ExcludedPart[]),
  }));
}

/** The distinct lines of the teacher's text that were set aside from the assignment's files. */
export function loadTemplateLines(store: Store, assignmentId: number): string[] {
  const rows = store.all<{ text: string }>(
    `SELECT DISTINCT part.value ->> 'text' AS text
     FROM submissions JOIN versions ON submission_id = submissions.id, json_each(set_aside) AS part
     WHERE assignment_id = ? AND part.value ->> 'kind' = 'template'`,
    assignmentId,
  );
  return [...new Set(rows.flatMap(({ text }) => text.split('\n')))];
}

/** Oldest first. */
export function loadVersionSummaries(store: Store, submissionId: number): VersionSummary[] {
  return store
    .all<VersionSummary>(
      `SELECT versions.id AS essayId, file_name AS file, words AS wordCount, created_at AS importedAt,
         versions.id = ${CURRENT_VERSION_ID} AS isCurrent, ${IS_ATTACHMENT} AS isAttachment
       FROM submissions JOIN versions ON submission_id = submissions.id WHERE submissions.id = ? ORDER BY versions.id`,
      submissionId,
    )
    .map((row) => ({ ...row, isCurrent: Boolean(row.isCurrent), isAttachment: Boolean(row.isAttachment) }));
}

/** Null selects the latest version. */
export function updateCurrentVersion(store: Store, submissionId: number, versionId: number | null): void {
  store.run('UPDATE submissions SET current_version_id = ? WHERE id = ?', versionId, submissionId);
}

export function insertAttachment(store: Store, versionId: number): void {
  store.run('INSERT OR IGNORE INTO attachments VALUES (?)', versionId);
}

/** Makes `versionId` current. If it is an attachment, the version that it displaces becomes one instead. */
export function selectVersion(store: Store, submissionId: number, versionId: number): void {
  const versions = loadVersionSummaries(store, submissionId);
  store.transaction(() => {
    if (versions.some(({ essayId, isAttachment }) => essayId === versionId && isAttachment)) {
      insertAttachment(store, versions.find(({ isCurrent }) => isCurrent)!.essayId);
      store.run('DELETE FROM attachments WHERE version_id = ?', versionId);
    }
    updateCurrentVersion(store, submissionId, versionId);
  });
}

/** Moves some, but not all, of a submission's versions into a new submission, and returns its id. */
export function detachVersions(store: Store, submissionId: number, versionIds: number[]): number {
  const newId = store.run(
    `INSERT INTO submissions (assignment_id, student_id, current_version_id)
     SELECT assignment_id, student_id, current_version_id FROM submissions WHERE id = ?`,
    submissionId,
  );
  for (const id of versionIds) store.run('UPDATE versions SET submission_id = ? WHERE id = ?', newId, id);
  return newId;
}

/** Gives `versionIds` to another student. The submission's other versions stay with their author. */
export function moveVersions(store: Store, submissionId: number, versionIds: number[], studentId: number | null): void {
  const movesAll = loadVersionSummaries(store, submissionId).every(({ essayId }) => versionIds.includes(essayId));
  updateSubmissionStudent(store, movesAll ? submissionId : detachVersions(store, submissionId, versionIds), studentId);
}

export function updateSiblingVersion(store: Store, submissionId: number, versionId: number): void {
  store.run('UPDATE submissions SET sibling_version_id = ? WHERE id = ?', versionId, submissionId);
}

/**
 * If `submissionId` holds a version that was removed singly, returns it to its essay, whose current version does not
 * change. That is the student's essay in the assignment, even if the version's sibling has since been removed. Call
 * after restoring a submission.
 */
export function rejoinVersion(store: Store, submissionId: number): void {
  const essay = store.one<{ id: number; currentVersionId: number }>(
    `SELECT submissions.id, ${CURRENT_VERSION_ID} AS currentVersionId FROM submissions AS restored
     JOIN submissions ON submissions.assignment_id = restored.assignment_id AND submissions.id != restored.id
       AND submissions.student_id IS restored.student_id
     LEFT JOIN versions AS sibling ON sibling.id = restored.sibling_version_id AND sibling.submission_id = submissions.id
     WHERE restored.id = ? AND restored.sibling_version_id IS NOT NULL
       AND (sibling.id IS NOT NULL OR restored.student_id IS NOT NULL)
     ORDER BY sibling.id IS NULL`,
    submissionId,
  );
  if (!essay) return;
  store.run('UPDATE versions SET submission_id = ? WHERE submission_id = ?', essay.id, submissionId);
  updateCurrentVersion(store, essay.id, essay.currentVersionId);
  store.run('DELETE FROM submissions WHERE id = ?', submissionId);
}

/** Whether the teacher has written a comment or feedback on the version. */
export function hasWrittenFeedback(store: Store, versionId: number): boolean {
  const sql = 'SELECT 1 FROM comments WHERE version_id = ? UNION ALL SELECT 1 FROM feedback WHERE version_id = ?';
  return store.one(sql, versionId, versionId) !== undefined;
}

export function insertSubmission(store: Store, assignmentId: number, studentId: number | null): number {
  return store.run('INSERT INTO submissions (assignment_id, student_id) VALUES (?, ?)', assignmentId, studentId);
}

export function updateSubmissionStudent(store: Store, submissionId: number, studentId: number | null): void {
  store.run('UPDATE submissions SET student_id = ? WHERE id = ?', studentId, submissionId);
  store.run(
    `UPDATE trained_essays SET student_id = ? WHERE stamp IN (SELECT ${VERSION_STAMP} FROM versions WHERE submission_id = ?)`,
    studentId,
    submissionId,
  );
}

function insertAnswers(store: Store, versionId: number, answers: CountedAnswer[]): void {
  answers.forEach(({ question, start, end, wordCount }, position) =>
    store.run('INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?)', versionId, position, question, start, end, wordCount),
  );
}

export function insertVersion(store: Store, submissionId: number, entry: ImportEntry): number {
  const { contentHash, importHash } = computeVersionHashes(entry);
  const { file, text, excludedParts, original } = entry;
  const answers = entry.answers?.map((answer) => ({
    ...answer,
    wordCount: countWords(text!.slice(answer.start, answer.end)),
  }));
  const versionId = store.run(
    `INSERT INTO versions (submission_id, file_name, content_hash, arrival_hash, words, set_aside, body, original)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
    submissionId,
    file,
    contentHash,
    importHash,
    text === null ? null : (answers?.reduce((total, { wordCount }) => total + wordCount, 0) ?? countWords(text)),
    JSON.stringify(excludedParts),
    text,
    original,
  );
  insertAnswers(store, versionId, answers ?? []);
  if (text !== null && entry.blocks) saveLayout(store, versionId, text, entry.blocks);
  return versionId;
}

export function hasVersion(store: Store, versionId: number): boolean {
  return store.one('SELECT 1 FROM versions WHERE id = ?', versionId) !== undefined;
}

/** Every version of every submission by the author of `versionId`, oldest assignment first. An attachment's number is 0. */
export function loadAuthorVersions(
  store: Store,
  versionId: number,
): { essayId: number; assignmentId: number; file: string; draftNumber: number }[] {
  return store.all(
    `WITH target AS (SELECT submissions.* FROM submissions JOIN versions ON submission_id = submissions.id WHERE versions.id = ?)
     SELECT versions.id AS essayId, assignments.id AS assignmentId, file_name AS file,
       iif(${IS_ATTACHMENT}, 0, row_number() OVER (PARTITION BY submissions.id, ${IS_ATTACHMENT} ORDER BY versions.id))
         AS draftNumber
     FROM target JOIN submissions ON submissions.id = target.id OR submissions.student_id = target.student_id
     JOIN assignments ON assignments.id = submissions.assignment_id JOIN versions ON submission_id = submissions.id
     WHERE NOT removed ORDER BY assignments.id, submissions.id, versions.id`,
    versionId,
  );
}
