import { computeLateness, type Lateness, type LocalTime, type SubmissionTiming } from '../domain/grades/lateness.ts';
import { SUBMISSION_CLASS_ID } from './roster-sql.ts';
import type { Store } from './store.ts';

/** The columns of a `LatenessRow`, for a query that joins `submissions` and `versions`. */
export const LATENESS_COLUMNS = `iif(has_own_days_late, submissions.days_late, NULL) AS ownDaysLate,
  coalesce(
    (SELECT due_at FROM assignment_classes AS own WHERE own.assignment_id = submissions.assignment_id
       AND own.due_at IS NOT NULL AND +own.class_id = ifnull(submissions.due_class_id, ${SUBMISSION_CLASS_ID})),
    (SELECT due_at FROM removed_assignment_classes
     WHERE assignment_id = submissions.assignment_id AND class_id = submissions.due_class_id),
    (SELECT due_at FROM assignments WHERE id = submissions.assignment_id)) AS dueAt,
  (SELECT json_group_array(json_array(
     draft.id = versions.id, submitted_at, is_late, version_timings.days_late, first_submitted_at, first_is_late))
   FROM versions AS draft LEFT JOIN version_timings ON version_id = draft.id
   WHERE draft.submission_id = submissions.id AND (draft.id = versions.id OR draft.id NOT IN attachments)) AS timings`;

export interface LatenessRow {
  ownDaysLate: number | null;
  dueAt: LocalTime | null;
  timings: string;
}

type TimingTuple = [
  isOwn: number,
  submittedAt: string | null,
  isLate: number | null,
  daysLate: number | null,
  firstSubmittedAt: string | null,
  firstIsLate: number | null,
];

const parseAttempt = (submittedAt: string | null, isLate: number | null): SubmissionTiming => ({
  submittedAt: submittedAt ?? undefined,
  isLate: isLate === null ? undefined : Boolean(isLate),
});

const parseTiming = ([, submittedAt, isLate, daysLate, ...first]: TimingTuple): SubmissionTiming => ({
  ...parseAttempt(submittedAt, isLate),
  daysLate: daysLate ?? undefined,
  firstAttempt: first.some((value) => value !== null) ? parseAttempt(...first) : undefined,
});

export function parseLateness({ ownDaysLate, dueAt, timings }: LatenessRow): Lateness {
  const tuples = JSON.parse(timings) as TimingTuple[];
  return computeLateness({
    ownDaysLate,
    dueAt,
    timing: parseTiming(tuples.find(([isOwn]) => isOwn)!),
    otherTimings: tuples.filter(([isOwn]) => !isOwn).map(parseTiming),
  });
}

/** Null returns the essay to the lateness that its files give. */
export function updateOwnDaysLate(store: Store, versionId: number, daysLate: number | null): void {
  store.run(
    `UPDATE submissions SET days_late = ?, has_own_days_late = ?
     WHERE id = (SELECT submission_id FROM versions WHERE id = ?)`,
    daysLate ?? 0,
    Number(daysLate !== null),
    versionId,
  );
}

/** The student's essay takes the due date of their current class, even if they have moved since it was added. */
export function resetDueClass(store: Store, assignmentId: number, studentId: number): void {
  const sql = 'UPDATE submissions SET due_class_id = NULL WHERE assignment_id = ? AND student_id = ?';
  store.run(sql, assignmentId, studentId);
}

/** Null if the version's files gave no time. */
export function loadSubmittedAt(store: Store, versionId: number): LocalTime | null {
  const sql = 'SELECT submitted_at AS submittedAt FROM version_timings WHERE version_id = ?';
  return store.one<{ submittedAt: LocalTime | null }>(sql, versionId)?.submittedAt ?? null;
}

/** The same text sent again keeps its earlier time. A known first attempt is kept, as a download may hold only the last. */
export function saveTiming(store: Store, versionId: number, timing: SubmissionTiming): void {
  const toFlag = (value?: boolean): number | null => (value === undefined ? null : Number(value));
  store.run(
    `INSERT INTO version_timings VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
       submitted_at = excluded.submitted_at, is_late = excluded.is_late, days_late = excluded.days_late,
       first_submitted_at = ifnull(excluded.first_submitted_at, first_submitted_at),
       first_is_late = ifnull(excluded.first_is_late, first_is_late)
     WHERE ifnull(excluded.submitted_at <= submitted_at, TRUE)`,
    versionId,
    timing.submittedAt ?? null,
    toFlag(timing.isLate),
    timing.daysLate ?? null,
    timing.firstAttempt?.submittedAt ?? null,
    toFlag(timing.firstAttempt?.isLate),
  );
}
