// How late an essay is. All times are wall-clock times without a zone, so neither daylight saving nor a change of the
// computer's zone alters a stored grade.
import { z } from 'zod';

/** YYYY-MM-DDTHH:mm. Such strings sort in time order. */
export type LocalTime = string;

export const localTimeSchema = z.iso
  .datetime({ local: true, precision: -1, error: 'A due date needs a day and a time' })
  .length(16, 'A due date cannot have a time zone');

const DAY_MS = 86_400_000;

/** `date` on this computer's clock. */
export const toLocalTime = (date: Date): LocalTime =>
  new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

/** What the LMS's files say about one version. An absent field is not stated. */
export interface SubmissionTiming {
  submittedAt?: LocalTime;
  /** By the LMS's own due date. */
  isLate?: boolean;
  daysLate?: number;
  /** The earliest attempt in the same download, which is not stored. */
  firstAttempt?: Pick<SubmissionTiming, 'submittedAt' | 'isLate'>;
}

export interface Lateness {
  /** The days that the late penalty applies to. 0 while `lateQuestion` is set. */
  daysLate: number;
  /** Null if nothing says whether the essay is late. */
  lateSource: 'teacher' | 'due-date' | 'lms' | null;
  /**
   * Set if the essay is late and only the teacher can say by how many days: the LMS gives no number, or the current
   * version is later than an earlier one.
   */
  lateQuestion: 'unknown-days' | 'late-revision' | null;
  submittedAt: LocalTime | null;
}

export const isLate = ({ daysLate, lateQuestion }: Pick<Lateness, 'daysLate' | 'lateQuestion'>): boolean =>
  daysLate > 0 || lateQuestion !== null;

/** Null for an essay that is not late. */
export function describeLateness({ daysLate, lateQuestion }: Lateness): string | null {
  if (lateQuestion) return lateQuestion === 'late-revision' ? 'Revised late' : 'Late, days unknown';
  return daysLate > 0 ? `${daysLate} ${daysLate === 1 ? 'day' : 'days'} late` : null;
}

/** Any part of a day counts as a day, as in Canvas's late policy. */
const countDaysLate = (submittedAt: LocalTime, dueAt: LocalTime): number =>
  Math.max(0, Math.ceil((Date.parse(`${submittedAt}Z`) - Date.parse(`${dueAt}Z`)) / DAY_MS));

/** `days` is null for a late version without a number. */
function measureTiming(
  { submittedAt, isLate: isLateInLms, daysLate }: SubmissionTiming,
  dueAt: LocalTime | null,
): { days: number | null; source: Lateness['lateSource'] } {
  if (submittedAt && dueAt) return { days: countDaysLate(submittedAt, dueAt), source: 'due-date' };
  if (isLateInLms === undefined) return { days: 0, source: null };
  return { days: isLateInLms ? (daysLate ?? null) : 0, source: 'lms' };
}

export interface LatenessInputs {
  /** The teacher's entry, which always takes precedence. */
  ownDaysLate: number | null;
  dueAt: LocalTime | null;
  timing: SubmissionTiming;
  /** The timings of the submission's other drafts. */
  otherTimings: SubmissionTiming[];
}

export function computeLateness({ ownDaysLate, dueAt, timing, otherTimings }: LatenessInputs): Lateness {
  const submittedAt = timing.submittedAt ?? null;
  if (ownDaysLate !== null) return { daysLate: ownDaysLate, lateSource: 'teacher', lateQuestion: null, submittedAt };
  const [current, ...others] = [timing, ...otherTimings]
    .flatMap((each) => (each.firstAttempt ? [each, each.firstAttempt] : each))
    .map((each) => measureTiming(each, dueAt));
  // A revision that has no timing of its own, such as an emailed file, is as late as the least late draft.
  const stated = others.filter(({ source }) => source !== null);
  const leastLate = stated.toSorted((a, b) => (a.days ?? Number.MAX_VALUE) - (b.days ?? Number.MAX_VALUE)).at(0);
  const { days, source } = current.source === null ? (leastLate ?? current) : current;
  const hasEarlierDraft = current.source !== null && others.some((other) => (other.days ?? Infinity) < (days ?? 1));
  const lateQuestion = hasEarlierDraft ? 'late-revision' : days === null ? 'unknown-days' : null;
  return { daysLate: lateQuestion ? 0 : days!, lateSource: source, lateQuestion, submittedAt };
}
