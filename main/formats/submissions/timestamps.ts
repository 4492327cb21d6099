// Reads the times in an LMS's files. One that names no zone is taken to be on the teacher's clock.
import { toLocalTime, type LocalTime, type SubmissionTiming } from '../../domain/grades/lateness.ts';
import { normaliseTitle } from '../../domain/text/titles.ts';
import type { Sheet } from '../sheets/sheet.ts';

const DAY_MS = 86_400_000;
const MAX_TIMESTAMP_LENGTH = 80;
/** A date that has two readings is taken to be the one within this many days before the import. */
const RECENT_DAY_COUNT = 14;
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const MONTH_NAME = new RegExp(`\\b(${MONTHS.join('|')})[a-z]*`, 'i');
const CLOCK = /(?<!\d)(\d\d?):(\d\d)(?::\d\d(?:\.\d+)?)?\s?(?:([ap])\.?m\.?)?\s?(.*)$/i;
/** The zones that `Date.parse` knows. */
const ZONE = /^(?:(?:GMT|UTC)?[+-]\d\d?(?::?\d\d)?|GMT|UTC|Z|[ECMP][SD]T)$/;

function parseDate(text: string, isDayFirst: boolean): [year: number, month: number, day: number] | undefined {
  const numbers = text.match(/\d+/g) ?? [];
  const monthName = MONTH_NAME.exec(text)?.[1].toLowerCase();
  if (monthName && numbers.length === 2) return [Number(numbers[1]), MONTHS.indexOf(monthName) + 1, Number(numbers[0])];
  if (numbers.length !== 3) return undefined;
  const [a, b, c] = numbers.map(Number);
  const year = c < 100 ? 2000 + c : c;
  return a > 31 ? [a, b, c] : isDayFirst || text.includes('.') ? [year, b, a] : [year, a, b];
}

/** Undefined unless `text` has a valid date, in digits or with an English month, followed by a time. */
export function parseTimestamp(text: string, isDayFirst = false): LocalTime | undefined {
  const clock = text.length > MAX_TIMESTAMP_LENGTH ? null : CLOCK.exec(text.trim());
  const date = clock && parseDate(text.trim().slice(0, clock.index), isDayFirst);
  if (!clock || !date) return undefined;
  const [[year, month, day], [, hour, minute, meridiem, zone]] = [date, clock];
  const hours = meridiem ? (Number(hour) % 12) + (/p/i.test(meridiem) ? 12 : 0) : Number(hour);
  const time = new Date(Date.UTC(year, month - 1, day, hours, Number(minute)));
  if (year < 1990 || year > 9999 || time.getUTCMonth() !== month - 1 || time.getUTCDate() !== day) return undefined;
  if (!ZONE.test(zone)) return time.toISOString().slice(0, 16);
  const instant = new Date(time.toUTCString().replace('GMT', /^[+-]/.test(zone) ? `GMT${zone}` : zone));
  return Number.isNaN(instant.getTime()) ? undefined : toLocalTime(instant);
}

/** Parallel to `cells`, which are one column. Empty if the order of day and month cannot be determined. */
export function parseTimestampColumn(cells: string[], now = new Date()): (LocalTime | undefined)[] {
  const readings = [false, true].map((isDayFirst) => {
    const times = cells.map((cell) => parseTimestamp(cell, isDayFirst));
    const instants = times.flatMap((time) => (time ? Date.parse(time) : [])).sort((a, b) => a - b);
    const age = (now.getTime() - instants.at(-1)!) / DAY_MS;
    const isRecent = age > -1 && age < RECENT_DAY_COUNT;
    return { times, count: instants.length, span: instants.at(-1)! - instants[0], isRecent };
  });
  if (readings[0].times.join() === readings[1].times.join()) return readings[0].times;
  type Reading = (typeof readings)[number];
  // Swapping day and month spreads the responses of a few days over as many months.
  const preferences: ((own: Reading, other: Reading) => boolean)[] = [
    (own, other) => own.count > other.count,
    (own, other) => own.span * 10 < other.span,
    (own, other) => own.isRecent && !other.isRecent,
  ];
  const preferred = preferences.flatMap((isBetter) =>
    readings.filter((own, index) => isBetter(own, readings[1 - index])),
  );
  return preferred.at(0)?.times ?? [];
}

/** A status such as "Submitted for grading - 2 days 3 hours late - Extension granted until: …". */
function parseMoodleTiming(status: string, modified: string): SubmissionTiming | undefined {
  const parts = status.split(' - ').map((part) => part.trim());
  if (!/^(?:Submitted for grading|Draft)/i.test(parts[0])) return undefined;
  const delay = parts.find((part) => /^\d.* late$/.test(part));
  const [, days = '0', remainder] = /^(?:(\d+) days? )?(\d+ (?:hour|min|sec))?/.exec(delay ?? '')!;
  return {
    // Moodle measures from the student's extension, which the assignment's due date must not override.
    submittedAt: parts.some((part) => /^Extension granted/i.test(part)) ? undefined : parseTimestamp(modified),
    isLate: delay !== undefined,
    daysLate: Number(days) + Number(remainder !== undefined) || undefined,
  };
}

/** Parallel to the rows of a Moodle grading worksheet. Only English is read. */
export function readMoodleTimings({ header, rows }: Sheet): (SubmissionTiming | undefined)[] {
  const keys = header.map(normaliseTitle);
  const [statusIndex, modifiedIndex] = [keys.indexOf('status'), keys.indexOf('lastmodifiedsubmission')];
  return rows.map(({ cells }) => parseMoodleTiming(cells[statusIndex] ?? '', cells[modifiedIndex] ?? ''));
}

/** `latest`, with the earlier attempt that it replaces in the same download. */
export function addFirstAttempt(latest?: SubmissionTiming, first?: SubmissionTiming): SubmissionTiming | undefined {
  if (!latest || !first || first === latest) return latest;
  return { ...latest, firstAttempt: { submittedAt: first.submittedAt, isLate: first.isLate } };
}
