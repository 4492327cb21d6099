// Separates the points of a level from its label and its description.
import { countWords } from '../../text/normalise.ts';
import { getFirstLine, isLevelName, isShortTitle } from './vocabulary.ts';

export interface Range {
  min: number;
  max: number;
}

export interface LevelText {
  points?: Range;
  /**
   * 'stated' points have a unit or a column of their own. A 'bare' number may be a count, such as of errors. An
   * 'ordinal' is the number in "Level 3".
   */
  evidence?: 'stated' | 'bare' | 'ordinal';
  percentage?: Range;
  label: string;
  description: string;
}

export const NUMBER = String.raw`\d{1,4}(?:\.\d{1,4}|,\d{1,2}(?!\d))?`;
export const UNIT = String.raw`(?:points?|pts?\.?|marks?|puntos?|punkte?)(?!\p{L})`;
const DASH = String.raw` ?(?:[-–—]|to|or) ?>?`;
const OPEN_END = String.raw`(?:or|and|&) (?:below|less|lower|under)`;
const RANGE = String.raw`(?:${NUMBER}(?:${DASH}${NUMBER}){0,4})`;
const PERCENTAGE = String.raw`(?:(?:below |under |less than |[<≤] ?)?(?:${NUMBER} ?%?${DASH})?${NUMBER} ?\+?%\+?(?: ${OPEN_END})?)`;
const POINTS = String.raw`(?:(?:${NUMBER} ?${UNIT}${DASH})?${RANGE}[ -]?${UNIT}(?: response)?|${UNIT}(?: range)?: ?${RANGE}|(?:score(?: point| of)?:? ?)${RANGE})`;
const BARE = String.raw`(?:[5-9]\d\+|(?:below |under |< ?)${NUMBER}|${NUMBER} ${OPEN_END}|${NUMBER}(?:,? ${NUMBER}){1,9}|${RANGE})`;
/** After a leading value. A space suffices before a capital or a bracket, unlike in "3 points are made". "9–8" is a range. */
const SEPARATOR = String.raw`(?!(?<=\d)–\d)(?: ?[:=] ?|[.)] | ?[-–—] | ?[–—]|-(?=\p{L}))`;

/** Each pattern matches `value` where it is set apart from the words of one line. */
function createPatterns(value: string): Record<'line' | 'bracketed' | 'leading' | 'spaced' | 'trailing', RegExp> {
  const compile = (source: string): RegExp => new RegExp(source.replace('VALUE', `(?<value>${value})`), 'iu');
  return {
    line: compile(String.raw`^[_ ]{0,20}[([]?VALUE[)\]]?[:.]?$`),
    bracketed: compile(String.raw`[([] ?VALUE ?[)\]]`),
    leading: compile(`^VALUE${SEPARATOR}`),
    spaced: compile('^VALUE '),
    trailing: compile(String.raw`(?<![\d.,]|\d ?[-–—] ?)(?: ?[:=] ?| ?[-–—] ?| )VALUE(?=$|${SEPARATOR})`),
  };
}
const PATTERNS = {
  percentage: createPatterns(PERCENTAGE),
  stated: createPatterns(POINTS),
  bare: createPatterns(BARE),
};
const AFTER_SENTENCE = new RegExp(String.raw`(?<=[.!?]) (?<value>${POINTS})$`, 'iu');
const BARE_AFTER_SENTENCE = new RegExp(
  String.raw`(?<=[.!?]|\p{L}(?= ${RANGE} ?(?:pts\.?|points)$)) (?<value>${RANGE})(?: ?(?:pts\.?|points))?$`,
  'iu',
);
const ORDINAL = new RegExp(String.raw`^(?:level|band|grade|rating|nivel|niveau) ?(${RANGE})(?![\p{L}\d])`, 'iu');
const LONE_NUMBER = new RegExp(`^([-−]?)(${RANGE})(?: ?${UNIT})?$`, 'iu');
/** Blackboard writes "Points Range: 9 (9%) - 10 (10%)". */
const POINTS_SHARE = /(?<=^points(?: range)?:.{1,30}) ?\([\d.]{1,7}%\)/gi;
export const NUMBER_WORDS = ['zero', 'one', 'two', 'three', 'four', 'five', 'six'];
const SPELLED_POINTS = new RegExp(`^(?:${NUMBER_WORDS.join('|')})(?= points?(?:$|:))`, 'i');
const LETTER_GRADE_SUBJECT = /^(?:An?|The) ["“']?([A-F][+−-]?)["”']? (?:paper|essay|response)\b/;
const HALF_POINT = new RegExp(String.raw`(?:(\d{1,3}) ?)?½(?= ?${UNIT}|\)|$)`, 'gimu');
export const MAX_LABEL_LENGTH = 45;

export const toNumber = (digits: string): number => Number(digits.replace(',', '.'));

const toDigits = (word: string): string => String(NUMBER_WORDS.indexOf(word.toLowerCase()));

function toRange(value: string): Range {
  const numbers = value.match(new RegExp(NUMBER, 'g'))!.map(toNumber);
  const [min, max] = [Math.min(...numbers), Math.max(...numbers)];
  if (/^(?:below|under|less|<)/i.test(value)) return { min: 0, max: Math.max(0, max - 1) };
  if (/below|less|lower|under|≤/i.test(value)) return { min: 0, max };
  return { min, max: value.includes('+') ? 100 : max };
}

/** The value of a cell that holds only points, such as "4", "3-4" or "2 pts". */
export function parsePointsCell(text: string): Range | undefined {
  const [, sign, value] = LONE_NUMBER.exec(text) ?? [];
  if (value === undefined) return undefined;
  const { min, max } = toRange(value);
  return sign && max > 0 ? { min: -max, max: -min } : { min, max };
}

const trimSeparators = (text: string): string => text.replace(/^[ :=–—-]{1,5}|[ :=–—-]{1,5}$/g, '');

type ValueKind = keyof typeof PATTERNS;

interface LinePosition {
  isFirst: boolean;
  isLast: boolean;
  isTitle: boolean;
}

/** Finds a value in `line` where it cannot be a word of the description. */
function matchValue(line: string, kind: ValueKind, { isFirst, isLast, isTitle }: LinePosition): RegExpExecArray | null {
  const patterns = PATTERNS[kind];
  const isLabel = (text: string): boolean =>
    isFirst && text.length <= MAX_LABEL_LENGTH && (isTitle || isShortTitle(text));
  const matchIf = (pattern: RegExp, test: (before: string, after: string) => boolean): RegExpExecArray | null => {
    const match = pattern.exec(line);
    return match && test(line.slice(0, match.index), line.slice(match.index + match[0].length)) ? match : null;
  };
  const isBracketedValue = (before: string, after: string): boolean =>
    kind === 'stated' || (isLast && /^\.?$/.test(after)) || (isLabel(before) && !/^ \p{Ll}/u.test(after));
  const isValueAfterLabel = (before: string): boolean => {
    const isNumberedLabel = ORDINAL.test(line) || /^(?:tier|stage|step)$/i.test(before);
    const isSetApart = kind === 'stated' && /^ ?[:=–—-]/.test(line.slice(before.length));
    return isLabel(before) && !(isNumberedLabel && kind === 'bare') && (isTitle || isLevelName(before) || isSetApart);
  };
  return (
    patterns.line.exec(line) ??
    matchIf(patterns.bracketed, isBracketedValue) ??
    matchIf(patterns.leading, () => isFirst) ??
    matchIf(patterns.spaced, (_, after) => (isTitle ? isLabel(after) : isFirst && /^[\p{Lu}•(]/u.test(after))) ??
    matchIf(patterns.trailing, isValueAfterLabel) ??
    (kind === 'percentage' ? null : { stated: AFTER_SENTENCE, bare: BARE_AFTER_SENTENCE }[kind].exec(line))
  );
}

/** Finds one value in the first or last of `lines`, and returns them with a line break in its place. */
function extractValue(
  lines: string[],
  kind: ValueKind,
  isTitle: boolean,
): { range: Range; lines: string[] } | undefined {
  for (const index of new Set([0, 1, 2, lines.length - 1])) {
    const line = lines[index] ?? '';
    const match = matchValue(line, kind, {
      isFirst: index <= Number(isTitle),
      isLast: index === lines.length - 1,
      isTitle,
    });
    if (!match) continue;
    const parts = [line.slice(0, match.index), line.slice(match.index + match[0].length)].map(trimSeparators);
    const remaining = parts.filter((part) => /[\p{L}\p{N}]/u.test(part));
    return { range: toRange(match.groups!.value), lines: lines.toSpliced(index, 1, ...remaining) };
  }
  return undefined;
}

/** `mayBeAnyName` admits a label that is not a usual name of a level. */
function splitLabel(lines: string[], mayBeAnyName: boolean): Pick<LevelText, 'label' | 'description'> {
  const [first = '', ...rest] = lines;
  const [, prefix, suffix] = /^([^:]{1,45}?)(?: ?: | [-–—] )(.+)$/.exec(first) ?? [];
  if (prefix && (isLevelName(prefix) || (mayBeAnyName && isShortTitle(prefix, 3))))
    return { label: prefix, description: [suffix, ...rest].join(' ') };
  const grade = LETTER_GRADE_SUBJECT.exec(first)?.[1];
  if (grade) return { label: grade, description: lines.join(' ') };
  const name = first.replace(/^\((.*)\)$/, '$1');
  const isLabel =
    rest.length > 0
      ? isShortTitle(name, 4) && !name.endsWith(':') && (mayBeAnyName || isLevelName(name)) && !/^\p{Ll}/u.test(rest[0])
      : mayBeAnyName && isShortTitle(name, isLevelName(name) ? 5 : 3);
  return isLabel ? { label: name, description: rest.join(' ') } : { label: '', description: lines.join(' ') };
}

/** `isTitle` is for a table's header, where a number beside a few words is never a count. */
export function parseLevelText(source: string, isTitle = false): LevelText {
  const text = source.replace(HALF_POINT, (_, whole = '0') => `${whole}.5`);
  const lone = parsePointsCell(text);
  if (lone)
    return { points: lone, evidence: /\p{L}{2}\.?$/u.test(text) ? 'stated' : 'bare', label: '', description: '' };

  let lines = text
    .split('\n')
    .filter(Boolean)
    .map((line) => (/^points/i.test(line) ? line.replace(POINTS_SHARE, '') : line.replace(SPELLED_POINTS, toDigits)));
  const extract = (kind: ValueKind): Range | undefined => {
    const found = extractValue(lines, kind, isTitle);
    lines = found?.lines ?? lines;
    return found?.range;
  };
  const stated = extract('stated');
  const percentage = extract('percentage');
  const bare = stated ? undefined : extract('bare');
  const ordinal = ORDINAL.exec(lines[0] ?? '')?.[1];
  const points = stated ?? bare ?? (ordinal === undefined ? undefined : toRange(ordinal));
  const evidence = stated ? 'stated' : bare ? 'bare' : points && 'ordinal';
  const parts = splitLabel(lines, isTitle || Boolean(points ?? percentage));
  if (isTitle && !parts.label && lines.length > 0 && countWords(lines[0]) <= 6 && !/[.:]$/.test(lines[0]))
    return { points, evidence, percentage, label: lines[0], description: lines.slice(1).join(' ') };
  return { points, evidence, percentage, ...parts };
}

export const getValue = (level: LevelText | undefined): Range | undefined => level?.points ?? level?.percentage;

export const isLoneValue = (level: LevelText | undefined): boolean =>
  getValue(level) !== undefined && !level!.label && !level!.description;

/** Whether `text` is the title of a level, such as "Good", "4" or "Good (3 pts)", rather than its description. */
export function isLevelTitle(text: string): boolean {
  const [first] = text.split('\n', 1);
  if (countWords(first) > 8) return false;
  const level = parseLevelText(text, true);
  if (isLevelName(level.label)) return true;
  if (!getValue(level) || getFirstLine(text).endsWith('.')) return getValue(parseLevelText(first)) !== undefined;
  // "3 errors" is a description.
  return !/^\p{Ll}/u.test(level.label) || level.evidence === 'stated';
}

const BRACKETED_POINTS = new RegExp(String.raw`\p{L} ?\(${RANGE}(?: ?${UNIT})?\)`, 'giu');

/** Such as "Good (3) Fair (2)", where the cells of a table have run together. */
export const hasSeveralLevels = (text: string): boolean => (text.match(BRACKETED_POINTS)?.length ?? 0) > 1;

export function isMonotonic(values: number[]): boolean {
  const signs = values.slice(1).map((value, index) => Math.sign(value - values[index]));
  return signs.every((sign) => sign !== 0 && sign === signs[0]);
}

/** Whether `ranges` are more likely the levels of one scale than the maxima of several criteria. */
export function isScale(ranges: Range[]): boolean {
  const tops = ranges.map(({ max }) => max);
  if (ranges.length < 2 || !isMonotonic(tops)) return false;
  const isConsecutive = Math.abs(tops[0] - tops.at(-1)!) === tops.length - 1;
  return isConsecutive || tops.includes(0) || ranges.some(({ min, max }) => min > 1 && min < max);
}
