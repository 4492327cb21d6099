// Decides which lines of text are criteria, which are levels, and which describe them.
import { normaliseTitle } from '../../text/titles.ts';
import { BULLET, CANVAS_LABELS, parseCriterionTitle } from './criterion-title.ts';
import {
  getValue,
  hasSeveralLevels,
  isLoneValue,
  isMonotonic,
  isScale,
  parseLevelText,
  type LevelText,
} from './level-text.ts';
import { unmarkGroupTitles, type Line } from './group-titles.ts';
import type { Cell, RowRole } from './source.ts';
import {
  classifyTitle,
  countNegativeWords,
  isAdjustmentTitle,
  isDocumentTitle,
  isFormField,
  isLevelName,
  isRubricTitle,
  isShortTitle,
} from './vocabulary.ts';

const MAX_HEADING_WORDS = 10;
const MAX_BARE_LABEL_WORDS = 3;
const LIST_MARKER = /^(?:\d{1,2}|[a-z]|[IVX]{1,4})[.)] /;
const LEADING_POINTS = /^\d{1,3}(?: ?[-–] ?\d{1,3})?(?= (?!p(?:oin)?ts?\b|marks?\b|to \d|or \d)\p{Ll})/u;
const MAX_SCALE_LINES = 12;
/** Points that are added to a total or taken from it belong to no criterion. */
const ADJUSTMENT = /\b(?:late|deduct\w*|los(?:es?|e)|penalt\w+|extra credit|bonus|minus|(?:is|are) worth)\b/i;

export const isHeadingText = (text: string): boolean =>
  isShortTitle(text, MAX_HEADING_WORDS) && /^[^\p{Ll}]/u.test(text) && /\p{L}/u.test(text) && !isFormField(text);

/** "Thesis: a clear claim" gives "Thesis" and "a clear claim". */
export const splitPrefix = (text: string): string[] =>
  /^(.{1,50}?)(?: ?: | ?[-–—] )(.+)$/.exec(text)?.slice(1) ?? [text.replace(/:$/, ''), ''];

/** A leading "1." numbers a list, unless `isCountdown`: numbers that count down are points. */
export function parseLevelLine(text: string, isCountdown = false): LevelText {
  const level = parseLevelText(isCountdown ? text.replace(LEADING_POINTS, '$&:') : text.replace(LIST_MARKER, ''));
  const name = level.description.replace(/:$/, '');
  const isBareLabel = !level.label && isShortTitle(name, MAX_BARE_LABEL_WORDS) && isLevelName(name);
  return isBareLabel ? { ...level, label: name, description: '' } : level;
}

/** Whether the line is among three or more that start with numbers that fall from the maximum stated above them. */
function fallsFromMaximum(texts: string[], index: number): boolean {
  const getTop = (text = ''): number =>
    Math.max(...(LEADING_POINTS.exec(text)?.[0].match(/\d+/g) ?? [NaN]).map(Number));
  const falls = (position: number): boolean =>
    Math.abs(position - index) < MAX_SCALE_LINES && getTop(texts[position]) < getTop(texts[position - 1]);
  let [start, end] = [index, index + 1];
  while (falls(start)) start--;
  while (falls(end)) end++;
  return end - start > 2 && parseCriterionTitle(texts[start - 1] ?? '').maximum === getTop(texts[start]);
}

export function isCountdown(texts: string[], index: number): boolean {
  const getNumber = (offset: number): number => Number(/^(\d{1,2})[.)] /.exec(texts[index + offset] ?? '')?.[1] ?? NaN);
  return getNumber(1) === getNumber(0) - 1 || getNumber(-1) === getNumber(0) + 1 || fallsFromMaximum(texts, index);
}

const isLoneLabel = (level: LevelText | undefined): boolean => Boolean(level && !getValue(level) && !level.description);
const getTop = ({ level }: Line): number | undefined => getValue(level)?.max;
const getLabelKey = ({ level }: Line): string => normaliseTitle(level?.label ?? '');

function parseLines(cells: Cell[]): Line[] {
  const texts = cells.map(({ text }) => text.replace(BULLET, ''));
  const lines = texts.map((text, index): Line => {
    const { maximum, weight, name } = parseCriterionTitle(text);
    const level = parseLevelLine(text, isCountdown(texts, index));
    const isIgnored =
      isRubricTitle(text) ||
      isFormField(text) ||
      (isAdjustmentTitle(text) && /\d/.test(text) && !isLevelName(level.label)) ||
      (maximum !== undefined && ADJUSTMENT.test(name) && !isLevelName(level.label));
    return {
      index,
      text,
      isBulleted: text !== cells[index].text,
      isHeading: Boolean(cells[index].isHeading) || text.search(CANVAS_LABELS) >= 0,
      level: !isIgnored && (getValue(level) || isLevelName(level.label)) ? level : undefined,
      hasMaximum: (maximum ?? weight) !== undefined && /\p{L}/u.test(name) && !hasSeveralLevels(text),
      role: isIgnored ? 'ignored' : undefined,
    };
  });
  // A level's points and its label may have a line each, in either order.
  for (const line of lines) {
    const next = lines[line.index + 1];
    const [value, label] = isLoneValue(line.level) ? [line.level, next?.level] : [next?.level, line.level];
    if (!isLoneValue(value) || !isLoneLabel(label)) continue;
    line.level = { ...value!, label: label!.label };
    next.level = undefined;
  }
  return lines;
}

/** Splits `candidates` wherever `startsRun` says so, or a heading or a criterion lies between two of them. */
function splitRuns(lines: Line[], candidates: Set<Line>, startsRun: (run: Line[], line: Line) => boolean): Line[][] {
  const runs: Line[][] = [];
  let isBroken = true;
  for (const line of lines) {
    if (candidates.has(line)) {
      if (isBroken || startsRun(runs.at(-1)!, line)) runs.push([]);
      runs.at(-1)!.push(line);
    }
    isBroken = !candidates.has(line) && (isBroken || line.hasMaximum || line.isHeading);
  }
  return runs;
}

/** Whether each line of `run` is only a number of points under a name, as in a checklist. */
function areMaxima(run: Line[], lines: Line[]): boolean {
  const isUnderName = ({ index }: Line): boolean => index > 0 && isHeadingText(lines[index - 1].text);
  return run.every((line) => isLoneValue(line.level) && isUnderName(line));
}

/** The scales whose levels state points. Other lines with points are criteria with a maximum. */
function findScoredRuns(lines: Line[]): Line[][] {
  const candidates = lines.filter((line) => getTop(line) !== undefined);
  const byLabel = Map.groupBy(candidates, getLabelKey);
  const hasLevelName = ({ level }: Line): boolean => isLevelName(level!.label);
  const isEvident = (line: Line): boolean =>
    hasLevelName(line) || !line.hasMaximum || (getLabelKey(line) !== '' && byLabel.get(getLabelKey(line))!.length > 1);
  const getForm = ({ text, isBulleted, isHeading, level }: Line): string =>
    [isBulleted, isHeading, /^\d/.test(text), Boolean(level!.description), level!.evidence].join();

  const nextCandidates = new Map(candidates.map((line, index) => [line, candidates.at(index + 1)]));
  const runs = splitRuns(lines, new Set(candidates), (run, line) => {
    const last = run.at(-1)!;
    const isOtherKind = getForm(last) !== getForm(line) && isEvident(last) !== isEvident(line);
    const followsNamedLevels = run.length > 1 && hasLevelName(last) && !isEvident(line);
    // "Mechanics (10 points)" may seem to continue the scale above it, but the levels start again after it.
    const isNextCriterion = followsNamedLevels && getLabelKey(nextCandidates.get(line) ?? line) === getLabelKey(run[0]);
    return isOtherKind || isNextCriterion || !isMonotonic([...run.slice(-2), line].map((each) => getTop(each)!));
  });
  return runs.filter((run, index) => {
    if (run.length < 2) return false;
    const ranges = run.map(({ level }) => getValue(level)!);
    if (run.filter(hasLevelName).length * 2 >= run.length) return true;
    // "Thesis (3 points)", "Evidence (2 points)" and "Grammar (1 point)" count down too.
    const lowest = ranges[0].max < ranges[1].max ? run[0] : run.at(-1)!;
    const areNames = run.every((line) => !isEvident(line) && !/^\d/.test(line.text));
    if (isScale(ranges) && (!areNames || getTop(lowest) === 0 || countNegativeWords(lowest.text) > 0)) return true;
    const [previous, ...others] = runs[index - 1] ?? [];
    const isUnderMaximum =
      previous &&
      others.length === 0 &&
      !/^\d+ ?\p{L}/u.test(previous.text) &&
      getTop(previous) === Math.max(...ranges.map(({ max }) => max));
    return !areMaxima(run, lines) && (isUnderMaximum || run.every(isEvident));
  });
}

/** The scales whose levels have usual names and no points. */
function findLabelledRuns(lines: Line[]): Line[][] {
  const candidates = new Set(lines.filter((line) => line.level && getTop(line) === undefined));
  const repeatsLabel = (run: Line[], line: Line): boolean =>
    run.slice(0, 12).map(getLabelKey).includes(getLabelKey(line));
  return splitRuns(lines, candidates, repeatsLabel).filter((run) => run.length > 1);
}

function findLevelRuns(lines: Line[]): Line[][] {
  const [scored, labelled] = [findScoredRuns(lines), findLabelledRuns(lines)];
  const sharesLabels =
    labelled.length > 1 && labelled.every((run) => getLabelKey(run[0]) === getLabelKey(labelled[0][0]));
  return scored.length === 0 || (sharesLabels && scored.length === 1) ? labelled : scored;
}

/** In an outline whose levels are outermost, marks the headings that recur under every level. */
function markRecurringHeadings(lines: Line[], levelCount: number): boolean {
  const headings = lines.filter(({ role, text }) => !role && isHeadingText(splitPrefix(text)[0]));
  const groups = Map.groupBy(headings, ({ text }) => normaliseTitle(splitPrefix(text)[0]));
  const recurring = [...groups.values()].filter((group) => group.length === levelCount);
  const recurringLines = new Set(recurring.flat());
  const isDescribed = ({ text, index }: Line): boolean =>
    splitPrefix(text)[1] !== '' ||
    (index + 1 < lines.length && !lines[index + 1].role && !recurringLines.has(lines[index + 1]));
  const criteria = recurring.filter((group) => group.every(isDescribed));
  if (levelCount < 3 || criteria.length < 2) return false;
  for (const line of criteria.flat()) line.role = 'criterion';
  return true;
}

/** Marks the line that names each run of levels, unless one with a maximum does. */
function markRunHeadings(lines: Line[], runs: Line[][]): void {
  const isName = ({ text, isBulleted }: Line): boolean => !isBulleted && isHeadingText(parseCriterionTitle(text).name);
  runs.forEach((run, index) => {
    const gap = lines.slice((runs[index - 1]?.at(-1)!.index ?? -1) + 1, run[0].index);
    if (gap.some(({ role }) => role === 'criterion')) return;
    const open = gap.filter(
      ({ role, text }) => !role && !classifyTitle(text) && !/^(?:the .*:|criteria ratings.*)$/i.test(text),
    );
    const heading =
      open.findLast(({ isHeading }) => isHeading) ??
      open.findLast(isName) ??
      (runs.length > 1 ? open.at(-1) : undefined);
    // The only scale of a document scores the whole essay, and the line above it is the document's title.
    const isTitle =
      runs.length === 1 && gap.some(({ index, text }) => index >= (heading?.index ?? 0) && isDocumentTitle(text));
    if (heading && !isTitle) heading.role = 'criterion';
  });
}

/** Marks lines with a maximum as criteria, also where the maximum has a line of its own under the name. */
function markMaxima(lines: Line[]): void {
  let name: Line | undefined;
  for (const line of lines) {
    if (!line.role && isLoneValue(line.level)) {
      const isMaximum = name !== undefined && line.level!.evidence === 'stated';
      if (isMaximum) name!.role = 'criterion';
      line.role = isMaximum ? 'continuation' : 'ignored';
    } else if (!line.role && line.hasMaximum) line.role = 'criterion';
    const isOwnLabel = lines[line.index - 1]?.role === 'level' || (lines[line.index - 1]?.level && !line.isHeading);
    if (line.role) name = undefined;
    else if (line.isHeading || (!name?.isHeading && !isOwnLabel && isHeadingText(line.text))) name = line;
  }
}

/** Text after a level or a criterion describes it, except for remarks after the last level. */
function listRoles(lines: Line[]): RowRole[] {
  const [previous, last] = lines.filter(({ role }) => role === 'level' || role === 'criterion').slice(-2);
  const isDescribedInline = Boolean(last?.level?.description) && last.index === previous.index + 1;
  let isOpen = false;
  return lines.map(({ index, text, isHeading, isBulleted, role }) => {
    const isRemark = isDescribedInline && index > last.index && !isBulleted && !/^\p{Ll}/u.test(text);
    if (role) isOpen = role !== 'ignored';
    else if (isHeading || isRemark) isOpen = false;
    return role ?? (isOpen ? 'continuation' : 'ignored');
  });
}

export function detectLineRoles(cells: Cell[]): RowRole[] {
  const lines = parseLines(cells);
  const runs = findLevelRuns(lines);
  for (const line of runs.flat()) line.role = 'level';
  if (runs.length !== 1 || !markRecurringHeadings(lines, runs[0].length)) {
    markMaxima(lines);
    unmarkGroupTitles(lines);
    markRunHeadings(lines, runs);
  }
  return listRoles(lines);
}
