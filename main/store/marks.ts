import type { Rater } from '../domain/agreement/raters.ts';
import type { Assignment } from '../domain/assignments/assignment.ts';
import {
  getCellKey,
  isBlindMark,
  reduceMarkEvents,
  TEACHER_ID,
  type Mark,
  type MarkEvent,
  type NewMark,
} from '../domain/grades/marks.ts';
import type { Rubric } from '../domain/rubrics/rubric.ts';
import { UserError } from '../errors.ts';
import { createScaleChecker } from './rubrics.ts';
import { bindOptionalList, buildOptionalListSql, IN_LIST, type Store } from './store.ts';

/**
 * A rater's current marks by `getCellKey`. A mark counts while its criterion has the bounds that it was given under.
 * Otherwise it remains stored, and counts again if those bounds are restored.
 */
export function loadCurrentMarks(
  store: Store,
  { id, rubric }: Pick<Assignment, 'id'> & { rubric: Rubric },
  raterId = TEACHER_ID,
  versionIds?: number[],
): Map<string, Mark> {
  const rows = store.all<
    Omit<MarkEvent, 'isBlind' | 'isRepeat'> & { blind: number; isRepeat: number; rubricVersionId: number }
  >(
    `SELECT marks.id, version_id AS versionId, criterion_id AS criterionId, value, chosen AS origin, blind, is_repeat AS isRepeat,
       rubric_version_id AS rubricVersionId
     FROM submissions JOIN versions ON submission_id = submissions.id JOIN marks ON version_id = versions.id
     WHERE assignment_id = ? AND rater_id = ? AND ${buildOptionalListSql('versions.id', versionIds)} ORDER BY marks.id`,
    id,
    raterId,
    bindOptionalList(versionIds),
  );
  const hasSameScale = createScaleChecker(store, rubric.criteria);
  return reduceMarkEvents(
    rows.flatMap(({ blind, rubricVersionId, ...row }) =>
      hasSameScale(rubricVersionId, row.criterionId)
        ? { ...row, isBlind: Boolean(blind), isRepeat: Boolean(row.isRepeat) }
        : [],
    ),
  );
}

export function insertMark(store: Store, { rubric }: Assignment, mark: NewMark, raterId: number): void {
  const { versionId, criterion, value, origin, isRepeat = false } = mark;
  const wasExposed =
    raterId === TEACHER_ID
      ? hasCriterionExposure(store, versionId, criterion.id)
      : hasScoreExposure(store, versionId, raterId);
  store.run(
    `INSERT INTO marks (version_id, criterion_id, rubric_version_id, rater_id, value, chosen, blind, is_repeat)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
    versionId,
    criterion.id,
    rubric.versionId,
    raterId,
    value,
    origin,
    Number(isBlindMark(origin, wasExposed)),
    Number(isRepeat),
  );
}

export function hasScoreExposure(store: Store, versionId: number, raterId = TEACHER_ID): boolean {
  return store.one('SELECT 1 FROM sightings WHERE version_id = ? AND rater_id = ?', versionId, raterId) !== undefined;
}

/** Whether the teacher has seen the model's score on one criterion, alone or with the essay's others. */
export function hasCriterionExposure(store: Store, versionId: number, criterionId: number): boolean {
  const sql = 'SELECT 1 FROM criterion_sightings WHERE version_id = ? AND criterion_id = ?';
  return hasScoreExposure(store, versionId) || store.one(sql, versionId, criterionId) !== undefined;
}

/** Call before showing the model's scores beside an essay. */
export function recordScoreExposure(store: Store, versionId: number): void {
  if (!hasScoreExposure(store, versionId)) store.run('INSERT INTO sightings VALUES (?, ?)', versionId, TEACHER_ID);
}

/** Call before showing the model's scores on one criterion. */
export function recordCriterionExposure(store: Store, criterionId: number, versionIds: number[]): void {
  const sql = `INSERT OR IGNORE INTO criterion_sightings SELECT id, ? FROM versions WHERE id ${IN_LIST}`;
  store.run(sql, criterionId, JSON.stringify(versionIds));
}

/** The cells, by `getCellKey`, that `recordCriterionExposure` has recorded for the assignment. */
export function loadExposedCellKeys(store: Store, assignmentId: number): Set<string> {
  const rows = store.all<{ versionId: number; criterionId: number }>(
    `SELECT version_id AS versionId, criterion_id AS criterionId FROM submissions JOIN versions ON submission_id = submissions.id
     JOIN criterion_sightings ON version_id = versions.id WHERE assignment_id = ?`,
    assignmentId,
  );
  return new Set(rows.map(({ versionId, criterionId }) => getCellKey(versionId, criterionId)));
}

const ASSIGNMENT_MARKS =
  'submissions JOIN versions ON submission_id = submissions.id JOIN marks ON version_id = versions.id WHERE assignment_id = ?';

/** Counts the versions that any rater has marked. */
export function countMarkedVersions(store: Store, assignmentId: number): number {
  return store.one<{ count: number }>(
    `SELECT count(DISTINCT version_id) AS count FROM ${ASSIGNMENT_MARKS}`,
    assignmentId,
  )!.count;
}

/** The raters who have ever marked in the assignment. */
export function loadRaterNames(store: Store, assignmentId: number): Omit<Rater, 'marks'>[] {
  return store.all(`SELECT id, name FROM raters WHERE id IN (SELECT rater_id FROM ${ASSIGNMENT_MARKS})`, assignmentId);
}

/** The teacher, then each colleague with a mark in this assignment. */
export function loadRaters(store: Store, assignment: Assignment): Rater[] {
  return store
    .all<Omit<Rater, 'marks'>>('SELECT id, name FROM raters ORDER BY id')
    .map((rater) => ({ ...rater, marks: loadCurrentMarks(store, assignment, rater.id) }))
    .filter(({ id, marks }) => id === TEACHER_ID || marks.size > 0);
}

export function findOrInsertColleague(store: Store, name: string): number {
  const id = store.one<{ id: number }>('SELECT id FROM raters WHERE name = ? COLLATE NOCASE', name)?.id;
  if (id === TEACHER_ID) throw new UserError('That name stands for you. Give your colleague another.');
  return id ?? store.run('INSERT INTO raters (name) VALUES (?)', name);
}
