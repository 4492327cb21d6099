import { expect, test } from 'vitest';
import { parseTimestamp, parseTimestampColumn } from '../../../../main/formats/submissions/timestamps.ts';

test.each([
  ['10/16/2026 12:05:59 AM', '2026-10-16T00:05'],
  ['16.10.26 21:05', '2026-10-16T21:05'],
  ['2026-10-16T21:05:00', '2026-10-16T21:05'],
  ['Tuesday, 3 March 2026, 12:15 PM', '2026-03-03T12:15'],
  ['2026/10/16 9:05:00 p.m. CET', '2026-10-16T21:05'],
  ['2026-02-30 10:00', undefined],
  ['2026-10-16', undefined],
  ['Freitag, 16. Oktober 2026, 21:05', undefined],
  ['-', undefined],
])('%s is read as %s', (text, expected) => {
  expect(parseTimestamp(text)).toBe(expected);
});

test.each([
  [['3/11/2026 9:00', '13/11/2026 9:00'], '2027-06-01', '2026-11-03T09:00'],
  [['3/11/2026 9:00', '4/11/2026 9:00'], '2027-06-01', '2026-11-03T09:00'],
  [['3/11/2026 9:00', '3/12/2026 9:00'], '2027-06-01', '2026-03-11T09:00'],
  [['3/11/2026 9:00'], '2026-11-05', '2026-11-03T09:00'],
  [['3/11/2026 9:00'], '2027-06-01', undefined],
])('the order of day and month in %j, imported on %s, gives %s', (cells, today, expected) => {
  expect(parseTimestampColumn(cells, new Date(today))[0]).toBe(expected);
});
