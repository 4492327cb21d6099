import type { Lateness, LocalTime } from '../../main/domain/grades/lateness.ts';
import type { SchoolClass } from '../../main/domain/students/roster.ts';

/** By id, without the course that all the names start with: "period 3" for "English 10, period 3". */
export function getShortClassNames(classes: SchoolClass[]): Map<number | null, string> {
  const course = /^.+?(?:[,:]| [-–]) (?=.)/.exec(classes[0].name)?.[0] ?? '';
  const prefixLength = classes.every(({ name }) => name.startsWith(course) && name !== course) ? course.length : 0;
  return new Map(classes.map(({ id, name }) => [id, name.slice(prefixLength)]));
}

const TIME_FORMAT = new Intl.DateTimeFormat(undefined, {
  timeZone: 'UTC',
  weekday: 'short',
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
});

export const formatLocalTime = (time: LocalTime): string => TIME_FORMAT.format(new Date(`${time}Z`));

/** What the files say about when the essay was handed in. Empty if they say nothing of note. */
export function describeLatenessSource({ submittedAt, lateQuestion, lateSource, daysLate }: Lateness): string {
  const question = {
    'unknown-days': 'Your LMS says late, but not by how many days.',
    'late-revision': 'This version came late, after an earlier one. Enter the days that count, or 0.',
  };
  return [
    submittedAt && `Handed in ${formatLocalTime(submittedAt)}.`,
    lateQuestion ? question[lateQuestion] : lateSource === 'lms' && daysLate > 0 && 'The days are your LMS’s.',
  ]
    .filter(Boolean)
    .join(' ');
}
