// What the teacher must be told about the parts of a source that are not in its rubric.
import { formatLimitedList } from '../../text/lists.ts';
import { normaliseTitle } from '../../text/titles.ts';
import { NUMBER, toNumber, UNIT } from './level-text.ts';
import type { ScoredCriterion } from './scored-criterion.ts';
import type { SectionReading } from './sections.ts';
import { listTexts, quoteText, quoteTexts, transposeTable } from './source.ts';
import { isLevelName, isRubricTitle, isTotalLine } from './vocabulary.ts';

/** The lines and rows that are not part of any criterion. The cells of a row are separated by tabs. */
export function listUnusedLines(readings: SectionReading[]): string[] {
  return readings.flatMap(({ section, isUsed, isTransposed, rowRoles }) =>
    (isTransposed ? transposeTable(section.rows) : section.rows)
      .filter((_, index) => !isUsed || rowRoles[index] === 'ignored')
      .map((cells) => listTexts(cells).join('\t')),
  );
}

/** `title` is the line that names the rubric. */
export function describeOmissions(
  readings: SectionReading[],
  criteria: ScoredCriterion[],
  title: string | undefined,
): string[] {
  const usedLines = new Set([title, ...readings.map(({ heading, isUsed }) => (isUsed ? heading : undefined))]);
  const lines = listUnusedLines(readings.filter(({ section }) => section.kind === 'text')).filter(
    (line) => !usedLines.has(line),
  );
  const tables = readings.filter(({ section }) => section.kind === 'table');
  const tableStarts = tables
    .filter(({ isUsed }) => !isUsed)
    .map(({ section }) => quoteText(listTexts(section.rows.flat()).slice(0, 3).join(' | ')));
  const explained = criteria.filter(({ explanation }) => explanation).map(({ name }) => name);
  const headerTexts = readings
    .flatMap((reading) => (reading.isUsed ? reading.criteria : []))
    .flatMap(({ levels }) =>
      levels.flatMap(({ header }) => (header?.description ? quoteText(header.description) : [])),
    );
  return [
    ...tables.flatMap(({ isUsed, notes }) => (isUsed ? notes.omissions : [])),
    ...(tableStarts.length > 0
      ? [
          `The ${tableStarts.length > 1 ? 'tables that begin' : 'table that begins'} ${formatLimitedList(new Set(tableStarts))}.`,
        ]
      : []),
    ...(lines.length > 0 ? [`The text ${quoteTexts(lines)}.`] : []),
    ...(explained.length > 0 ? [`The explanation after the name of ${formatLimitedList(new Set(explained))}.`] : []),
    ...(headerTexts.length > 0
      ? [`The words ${formatLimitedList(new Set(headerTexts))} in the titles of the levels.`]
      : []),
  ];
}

const TITLE_TOTAL = new RegExp(`(?<![\\d.,-])(${NUMBER}) ${UNIT}`, 'iu');
const LINE_TOTAL = new RegExp(String.raw`(?:/ ?|out of )(${NUMBER})|(?<![\d.,])(${NUMBER})(?: ?${UNIT})?\)?$`, 'iu');

/** A total that differs from the source's own suggests a missed criterion, weight or level. */
export function checkStatedTotal(lines: string[], maxTotal: number): string[] {
  const totals = lines.flatMap((line) => {
    const isTotal = /total/i.test(line) && isTotalLine(line.replaceAll('\t', ' '));
    const match = isTotal ? LINE_TOTAL.exec(line) : isRubricTitle(line) ? TITLE_TOTAL.exec(line) : null;
    // A row of totals may have one student's points beside the maximum.
    if (isTotal && line.split('\t').includes(String(maxTotal))) return maxTotal;
    return match ? toNumber(match[1] ?? match[2]) || [] : [];
  });
  if (totals.length === 0 || totals.includes(maxTotal)) return [];
  return [`The rubric says that its total is ${totals.at(-1)}, but the points that were found add up to ${maxTotal}.`];
}

/** Warns of criteria in sections that were left out only because another is more like a rubric. */
export function describeDoubtfulSections(readings: SectionReading[], criteria: { name: string }[]): string[] {
  const knownNames = new Set(criteria.map(({ name }) => normaliseTitle(name)));
  const names = readings
    .flatMap((reading) => (reading.isDoubtful ? reading.criteria.map(({ name }) => name) : []))
    .filter((name) => name && !knownNames.has(normaliseTitle(name)) && !isLevelName(name));
  return names.length > 0
    ? [`The points for ${quoteTexts(names)} stand apart from the rest, and are not counted.`]
    : [];
}
