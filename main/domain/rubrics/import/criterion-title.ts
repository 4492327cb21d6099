// Separates the name of a criterion from its weight, its maximum and its explanation.
import { countWords } from '../../text/normalise.ts';
import { NUMBER, NUMBER_WORDS, toNumber, UNIT } from './level-text.ts';

export interface Weight {
  value: number;
  /** A 'plain' number may be either of the others. */
  kind: 'percentage' | 'multiplier' | 'plain';
}

export interface CriterionTitle {
  name: string;
  explanation: string;
  weight?: Weight;
  maximum?: number;
  /** The maximum has no unit, as in "Body paragraphs (3)". */
  mayBeCount?: boolean;
  /** The 1 of "(1-4)". */
  minimum?: number;
}

const compile = (...alternatives: string[]): RegExp => new RegExp(alternatives.join('|'), 'iu');

const WEIGHT_WORD = String.raw`(?:(?:weight(?:ed|ing)?|worth|counts|score|points|pts)(?: of)? ?[:=]? ?)`;
const PERCENTAGE = String.raw`${WEIGHT_WORD}?(${NUMBER}) ?%(?: (?:of [\p{L} ]{1,20}|weight\p{L}*))?`;
const MULTIPLIER = String.raw`${WEIGHT_WORD}?(?:[x×*] ?(${NUMBER})|(${NUMBER}) ?[x×](?: weight\p{L}*)?)(?: ?=)?`;
const PLAIN_WEIGHT = String.raw`weight(?:ing)? ?[:=]? ?(${NUMBER})`;
const LIMIT = String.raw`(?:(?:out of|max(?:imum)?\.?(?: of)?:?|up to|worth) |\/ ?)`;
const SPAN = String.raw`(?:(${NUMBER}) ?(?:${UNIT} ?)?(?:[-–—]|to) ?)?(${NUMBER})`;
const TAIL = String.raw`(?: (?:possible|max(?:imum)?|total|available|each))?`;

/** `value` in brackets, or at either end of a line and set apart from its words. */
const setApart = (value: string): RegExp =>
  compile(
    String.raw`[([][ _]{0,20}${value}[ _]{0,20}[)\]]`,
    String.raw`(?<![\p{L}\d.,]|\d ?[-–—] ?)${value}[ _]{0,20}(?=$|: | [-–—] )`,
    String.raw`^[ _]{0,20}${value}(?= ?[:–—-]| (?-i:\p{Lu}))`,
  );
const WEIGHT_PATTERNS = (
  [
    ['percentage', PERCENTAGE],
    ['multiplier', MULTIPLIER],
    ['plain', PLAIN_WEIGHT],
  ] as const
).map(([kind, value]) => ({ kind, pattern: setApart(value), cell: compile(`^[_ ]*[([]?${value}[)\\]]?[_ ]*$`) }));
const BRACKETED_NUMBER = compile(String.raw`[([]${SPAN}[)\]](?=$|:| [-–—] )`);
const MAXIMUM_PATTERNS = [
  setApart(`${LIMIT}?${SPAN} ?${UNIT}${TAIL}`),
  setApart(`${LIMIT}${SPAN}`),
  compile(String.raw`(?<=\p{L}) ?\/ ?${SPAN}$`),
  BRACKETED_NUMBER,
  compile(String.raw`(?<=\p{L}:?) (\d{1,2})(?: \d{1,2}){1,9} (\d{1,2})$`),
  compile(String.raw`(?:\.{3}|…|_|\t| [-–—]|:) ?${SPAN}$`),
];
const MAXIMUM_CELL = compile(String.raw`^[_ ]*[([]?(?:${NUMBER} ?(?=\/))?${LIMIT}?${SPAN} ?(?:${UNIT})?${TAIL}[)\]]?$`);
const WORD_MULTIPLIER =
  /[([](?:counts |weighted |points |score )?(double|twice|triple)d?(?: weight(?:ed)?| points)?[)\]]/i;
const NUMBERING =
  /^(?:(?:criteri(?:on|a)|row|dimension|trait|category) ?#?(?:\d{1,2}|[A-Z])(?: ?[.):–—-] ?|$)|(?:\d{1,2}|[A-Z]|[IVX]{1,4})[.):] )/i;
/** Text that a Canvas page has for screen readers. */
export const CANVAS_LABELS =
  /This criterion is linked to a learning outcome|Edit criterion description|Delete criterion row/gi;
export const BULLET = /^(?:[•◦▪●·☐□❏❑✓✔➢\uF000-\uF0FF] ?|[*–-] ?(?!\d)|[*–o-] |\[ ?\] ?)/;
const MAX_LINE_LENGTH = 1000;
const MAX_NAME_WORDS = 8;

const listCaptures = (match: RegExpExecArray): number[] =>
  match.slice(1).flatMap((digits) => (digits === undefined ? [] : toNumber(digits)));

function trimName(text: string): string {
  const start = text.search(/[^ _:–—-]/);
  const end = [...text].findLastIndex((character) => !/[ _:…–—-]/.test(character));
  return start < 0 ? '' : [...text].slice(start, end + 1).join('');
}

/** The 3 of "Three body paragraphs", or 1. */
function parseLeadingCount(name: string): number {
  const [word] = name.toLowerCase().split(' ', 1);
  return /^[1-9]$/.test(word) ? Number(word) : Math.max(1, NUMBER_WORDS.indexOf(word));
}

/** Returns `line` without the weight and maximum that it states, which are written to `title`. */
function extractNumbers(line: string, title: CriterionTitle): string {
  if (line.length > MAX_LINE_LENGTH) return line;
  let text = line;
  const extract = (pattern: RegExp): number[] | undefined => {
    const match = pattern.exec(text);
    if (!match) return undefined;
    const [before, after] = [text.slice(0, match.index), text.slice(match.index + match[0].length)];
    text = [before.replace(/\.{2,}/g, ''), after].map(trimName).filter(Boolean).join(': ');
    return listCaptures(match);
  };
  const word = WORD_MULTIPLIER.exec(text)?.[1];
  if (word && extract(WORD_MULTIPLIER)) title.weight ??= { value: /triple/i.test(word) ? 3 : 2, kind: 'multiplier' };
  for (const { kind, pattern } of WEIGHT_PATTERNS) {
    const [value] = (title.weight ? undefined : extract(pattern)) ?? [];
    if (value !== undefined) title.weight = { value, kind };
  }
  for (const pattern of MAXIMUM_PATTERNS) {
    const numbers = title.maximum === undefined ? extract(pattern) : undefined;
    if (!numbers) continue;
    title.maximum =
      Math.max(...numbers) * (/\beach\b[)\]]?$/i.test(line) && !/each$/i.test(text) ? parseLeadingCount(text) : 1);
    title.minimum = numbers.length > 1 ? Math.min(...numbers) : undefined;
    title.mayBeCount = pattern === BRACKETED_NUMBER;
  }
  return text;
}

export function parseCriterionTitle(text: string): CriterionTitle {
  const title: CriterionTitle = { name: '', explanation: '' };
  const rawLines = text.replace(CANVAS_LABELS, '').split('\n');
  const lines = rawLines
    .map((rawLine, index) => {
      const line = rawLine.trim().replace(BULLET, '').replace(NUMBERING, '');
      // In an explanation, "at least 80%" is no weight.
      const isExplanation = index > 0 && countWords(line) > 4 && !/[)\]]$/.test(line);
      return isExplanation ? line : trimName(extractNumbers(line, title));
    })
    .filter(Boolean);
  let name = lines.shift() ?? trimName(NUMBERING.exec(rawLines[0])?.[0] ?? '');
  while (lines.length > 0 && (/(?: and| of|[&/,])$/i.test(name) || /^(?:and\b|&)/i.test(lines[0])))
    name += ` ${lines.shift()}`;
  const [, head, tail] = /^(.{1,80}?)(?:: | [-–—] )(.+)$/.exec(name) ?? [];
  if (head && countWords(head) <= MAX_NAME_WORDS && (countWords(tail) > 4 || /[.?]$/.test(tail))) {
    name = head;
    lines.unshift(tail);
  }
  return { ...title, name, explanation: lines.join(' ') };
}

/** The value of a cell that holds only a maximum, such as "20", "__/20" or "0-4 points". */
export function parseMaximumCell(text: string): number | undefined {
  const match = text.length <= 40 ? MAXIMUM_CELL.exec(text) : null;
  return match ? Math.max(...listCaptures(match)) : undefined;
}

/** The value of a cell that holds only a weight, such as "30%", "x2" or "2". */
export function parseWeightCell(text: string): Weight | undefined {
  if (text.length > 40) return undefined;
  if (/^\d*[.,]?\d+$/.test(text)) return { value: toNumber(text), kind: 'plain' };
  for (const { kind, cell } of WEIGHT_PATTERNS) {
    const match = cell.exec(text);
    if (match) return { value: listCaptures(match)[0], kind };
  }
  return undefined;
}
