// Separates levels that share one line of text or one title.
import type { DraftLevel } from './draft.ts';
import { isMonotonic, NUMBER, toNumber, UNIT } from './level-text.ts';
import { isLevelName } from './vocabulary.ts';

const INLINE_LEVEL_START = new RegExp(
  String.raw`(?<=[:;,.|]) (?=${NUMBER}(?: ?${UNIT})?(?: ?= ?|: | [-–—] )\p{L})`,
  'iu',
);
const KEY_TITLE = /\b(?:grad(?:es?|ing)|key|scale|scor(?:es?|ing)|levels|ratings?)\b/i;
const MIN_INLINE_LEVELS = 3;

/** "Thesis: 2 = clear; 1 = vague; 0 = missing" is a line for the name and one for each level. A key stays whole. */
export function splitInlineLevels(line: string): string[] {
  const [first, ...rest] = line.split(INLINE_LEVEL_START);
  const isNamed = !/^\d+(?: ?\p{L}+)? ?[=:–—-]/u.test(first);
  const levels = isNamed ? rest : [first, ...rest];
  const isKey =
    (isNamed && KEY_TITLE.test(first)) ||
    levels.every((text) => isLevelName(text.replace(/^[^=:–—-]*. ?|[;,.|]$/g, '')));
  const points = levels.map((text) => toNumber(/^[\d.,]*/.exec(text)![0]));
  if (levels.length < MIN_INLINE_LEVELS || isKey || !isMonotonic(points)) return [line];
  return [first, ...rest].map((text) => text.replace(/ ?[;,|]$/, ''));
}

/** Titles such as "4/4" and "3/4" are points out of one maximum. Otherwise "10/9" or "7/8" is a range. */
export function convertSlashedTitles(levels: DraftLevel[]): DraftLevel[] {
  const pairs = levels.map(({ header }) =>
    /^(\d{1,3}) ?\/ ?(\d{1,3})$/
      .exec(header?.label ?? '')
      ?.slice(1)
      .map(Number),
  );
  const areFractions = pairs.every((pair) => pair && pair[1] === pairs[0]![1]);
  return levels.map((level, index) => {
    const pair = pairs[index];
    if (!pair || level.header!.points || !(areFractions || Math.abs(pair[0] - pair[1]) === 1)) return level;
    const values = areFractions ? [pair[0]] : pair;
    const points = { min: Math.min(...values), max: Math.max(...values) };
    return { ...level, header: { ...level.header!, label: '', points, evidence: 'bare' } };
  });
}

/** Under one title such as "Milestones 3 2", each column takes one of its numbers, in the order of the others. */
export function splitSharedRanges(levels: DraftLevel[]): DraftLevel[] {
  const getTop = (level: DraftLevel | undefined): number => level?.header?.points?.max ?? NaN;
  const direction = Math.sign(getTop(levels.at(-1)) - getTop(levels[0]));
  const byTop = Map.groupBy(levels, getTop);
  return levels.map((level) => {
    const { header } = level;
    const group = byTop.get(getTop(level))!;
    if (!direction || !header?.points || group.length !== header.points.max - header.points.min + 1) return level;
    const points = (direction > 0 ? header.points.min : header.points.max) + direction * group.indexOf(level);
    return { ...level, header: { ...header, points: { min: points, max: points } } };
  });
}
