// Reads a mark as teachers write it. It is converted only if its meaning on the criterion's scale is certain.
import type { Criterion } from '../rubrics/rubric.ts';
import { getBounds } from '../rubrics/scale.ts';
import { isAmbiguousNumber, parseNumber, type DecimalMark } from '../text/numbers.ts';
import { normaliseText } from '../text/normalise.ts';

/** `reason` completes a sentence whose subject is the cell, and gives the remedy. */
export interface Refusal {
  reason: string;
}

export interface WrittenScore {
  value: number;
  /** What the cell says the value is out of: 4 for "3/4", and 100 for a percentage. */
  maximum?: number;
  /** The words beside the number, as in "4 - Proficient". */
  label?: string;
}

type Level = Criterion['levels'][number];

const MAX_LENGTH = 200;
const NUMBER = String.raw`[+-]?(?:\d+(?:[.,]\d+)?|[.,]\d+)`;
const SCORE = String.raw`(?<value>${NUMBER})(?: ?(?<percent>%|per ?cent)| ?(?:/|out of|of) ?(?<maximum>${NUMBER}))?(?: ?(?:points?|pts?\.?|marks?))?`;
const LABEL = String.raw`(?<label>\p{L}[^\d()]*?)`;
const SCORE_FORMS = [
  SCORE,
  String.raw`${SCORE} ?(?:[-–—:=]|[.)] ) ?${LABEL}`,
  String.raw`${SCORE} ?\(${LABEL}\)`,
  String.raw`${LABEL} ?\(${SCORE}\)`,
  String.raw`${LABEL}(?: [-–—] | ?[:=] ?)${SCORE}`,
].map((form) => new RegExp(`^${form}$`, 'iu'));

const MONTH = String.raw`(?:jan|ene|f[eé][bv]|m[aä]r|mrz|a[pbv]r|ma[iy]|jun|jul|jui|a[uo][gû]|ago|sep|o[ck]t|nov|d[eéi][cz])(?:uary|ruary|ch|il|[eylnstz]|ust|tember|ober|ember)?\.?`;
const DATE = new RegExp(
  String.raw`^(?:\d\d?[-./ ]{1,2}${MONTH}(?:[-/ ]\d{2,4})?|${MONTH}[-/ ]\d{1,4}(?:, \d{4})?|\d{1,4}([-./])\d\d?\1\d{1,4}(?:[ T].*)?|0\d/\d\d|\d\d?月\d\d?日)$`,
  'iu',
);
/** A date from 2000 to 2049, as a spreadsheet shows it once its cell has lost the date format. */
const DATE_SERIALS = { min: 36_526, max: 54_788 };
const DATE_REASON =
  'is a date, which a spreadsheet makes of a mark such as 3/4 or 3.5. Format the column as a number and type the mark again.';

function normaliseScoreText(cell: string): string {
  // NFKC alone would turn "2½" into "21⁄2".
  const text = normaliseText(cell.replace(/(?<=\d)(?=[¼-¾⅐-⅞])/, ' ').normalize('NFKC'));
  return text.replace('⁄', '/').replace('−', '-').replace(/^'/, '');
}

/** Splits `cell` into its number and what is written around it. */
export function parseWrittenScore(cell: string, decimalMark?: DecimalMark): WrittenScore | Refusal {
  const text = cell.length > MAX_LENGTH ? '' : normaliseScoreText(cell);
  const [, whole, numerator, denominator] = /^(\d+) ([1-9])\/([2-9])$/.exec(text) ?? [];
  if (Number(numerator) < Number(denominator))
    return { value: Number(whole) + Number(numerator) / Number(denominator) };
  if (cell === '½') return { value: 0.5 };
  if (DATE.test(text)) return { reason: DATE_REASON };
  const parts = SCORE_FORMS.map((form) => form.exec(text)?.groups).find(Boolean) ?? { value: text };
  if (isAmbiguousNumber(parts.value, decimalMark)) {
    const [asDecimal, asThousands] = [Number(parts.value.replace(',', '.')), parts.value.replace(/[.,]/, '')];
    return { reason: `could be ${asDecimal} or ${asThousands}. Type the one that you mean.` };
  }
  const value = parseNumber(parts.value, decimalMark);
  if (value === undefined) {
    const description = text.startsWith('#') ? 'is a formula without a result' : 'is not a number';
    return { reason: `${description}. Correct it or leave it blank.` };
  }
  const maximum = parts.percent ? 100 : parts.maximum ? (parseNumber(parts.maximum, decimalMark) ?? NaN) : undefined;
  return { value, maximum, label: parts.label };
}

/** Unlike `normaliseTitle`, this keeps "B+" and "B-" apart. */
function getLabelKey(label: string): string {
  return normaliseScoreText(label.slice(0, MAX_LENGTH))
    .toLowerCase()
    .replace(/[–—]/g, '-')
    .replace(/(?<=\p{L})-(?=\p{L})|[ .!]/gu, '');
}

function findLevels({ levels }: Criterion, label: string): Level[] {
  const key = getLabelKey(label);
  return key === '' ? [] : levels.filter((level) => getLabelKey(level.label) === key);
}

/** The level that "Exceeds" stands for, if only one label is that word before "Expectations" or "Standard". */
function findShortenedLevels({ levels }: Criterion, label: string): Level[] {
  const getShortKey = (text: string): string =>
    getLabelKey(text).replace(/(?<=.)(?:the)?(?:expectation|standard)s?$/, '');
  const matches = levels.filter((level) => level.label && getShortKey(level.label) === getShortKey(label));
  return matches.length === 1 ? matches : [];
}

const containsPoints = ({ points, minPoints = points }: Level, value: number): boolean =>
  value >= minPoints && value <= points;

function convertLabel(levels: Level[]): number | Refusal {
  const min = Math.min(...levels.map(({ points, minPoints = points }) => minPoints));
  const max = Math.max(...levels.map(({ points }) => points));
  return min === max ? max : { reason: `is a level that runs from ${min} to ${max}. Type the points.` };
}

/** "Level 3" is 3 points only where the levels are numbered by their points. */
function convertLevelNumber(cell: string, { levels }: Criterion): number | undefined {
  const points = levels.map((level) => level.points).sort((a, b) => a - b);
  const isNumbered = [0, 1].includes(points[0]) && points.every((value, index) => value === points[0] + index);
  const number = /^(?:level|band|l) ?(\d\d?)$/i.exec(cell)?.[1];
  return isNumbered && number !== undefined ? Number(number) : undefined;
}

function describeUnknownLabel(cell: string, { levels }: Criterion): Refusal {
  const labels = [...new Set(levels.map(({ label }) => label).filter(Boolean))].slice(0, 8);
  const description = /^[a-f][+-]?$/i.test(cell) ? 'is a letter grade' : 'is not a number';
  return {
    reason: labels.length
      ? `${description}, and not one of the levels (${labels.join(', ')}). Correct it or leave it blank.`
      : `${description}, and the rubric's levels have no labels. Type the points, or leave it blank.`,
  };
}

function convertWrittenScore({ value, maximum, label }: WrittenScore, criterion: Criterion): number | Refusal {
  const { max } = getBounds(criterion);
  // Half of one point is the same as a fraction and as a share.
  if (max === 1 && value === 1 && maximum === 2) return 0.5;
  if (maximum !== undefined && maximum !== max)
    return { reason: `is out of ${maximum}, but the rubric's top mark is ${max}. Type the points.` };
  const levels = findLevels(criterion, label ?? '');
  if (levels.length > 0 && !levels.some((level) => containsPoints(level, value)))
    return { reason: `does not agree with the rubric, where ${levels[0].label} is ${levels[0].points}. Correct it.` };
  return value;
}

/** The mark in `cell`, which may still be out of bounds. Without `criterion`, only a plain number is a mark. */
export function parseMark(cell: string, criterion?: Criterion, decimalMark?: DecimalMark): number | Refusal {
  const score = parseWrittenScore(cell, decimalMark);
  const isPlain = 'value' in score && score.maximum === undefined && score.label === undefined;
  if (isPlain) {
    const isDate = criterion && score.value >= DATE_SERIALS.min && score.value <= DATE_SERIALS.max;
    return isDate ? { reason: DATE_REASON } : score.value;
  }
  if (!criterion)
    return 'reason' in score ? score : { reason: 'is not a plain number, and the rubric has no such criterion.' };
  const levels = [findLevels, findShortenedLevels].map((find) => find(criterion, cell)).find(({ length }) => length);
  if (levels) return convertLabel(levels);
  if ('reason' in score) {
    const isWord = /^\p{L}\D*$/u.test(cell);
    return convertLevelNumber(cell, criterion) ?? (isWord ? describeUnknownLabel(cell, criterion) : score);
  }
  // The number in "Late (2)" need not be a mark.
  const hasUnknownLeadingLabel = /^\p{L}/u.test(cell) && findLevels(criterion, score.label ?? '').length === 0;
  return hasUnknownLeadingLabel ? describeUnknownLabel(cell, criterion) : convertWrittenScore(score, criterion);
}

/** The maximum at the end of a title: "Ideas /10", "Ideas (out of 10)", "Ideas (0-10)", "Ideas (10 pts)" or "Ideas (%)". */
const TITLE_MAXIMUM =
  /(?:\/ ?|\bout of |\bmax\.? |[([]\d+ ?(?:[-–]|to) ?)(\d+(?:\.\d+)?)(?: (?:points|pts|marks))?[)\]]?$|[ ([](\d+) ?(?:points|pts|marks)[)\]]?$|\bMaxPoints:(\d+)|[ ([]%[)\]]?$/i;

/** A message if the column `title`, with `values`, is on another scale than `criterion`. */
export function checkColumnScale(title: string, values: number[], criterion: Criterion): string | undefined {
  const { max } = getBounds(criterion);
  const prefix = `The marks under "${title}" were left out:`;
  const match = title === criterion.name || title === criterion.question ? null : TITLE_MAXIMUM.exec(title);
  const titleMaximum = match ? Number(match.slice(1).find(Boolean) ?? 100) : max;
  const excessCount = values.filter((value) => value > max).length;
  // A title that is copied from the rubric has the weighted points, above marks on the criterion's own scale.
  const { weight = 1 } = criterion;
  const isWeightedTitle =
    match?.[2] !== undefined && excessCount === 0 && [weight, Math.round(weight * max)].includes(titleMaximum);
  if (titleMaximum !== max && !isWeightedTitle)
    return `${prefix} they are out of ${titleMaximum}, but ${criterion.name} runs to ${max}. Change the column or the rubric.`;
  if (excessCount > 1 && excessCount * 2 > values.length)
    return `${prefix} most are above ${max}, which is the top of ${criterion.name}. Change the column or the rubric.`;
  const areShares = values.every((value) => value >= 0 && value <= 1) && !values.every(Number.isInteger);
  return max === 100 && areShares
    ? `${prefix} all are between 0 and 1, but ${criterion.name} runs to 100. Format the column as a percentage.`
    : undefined;
}
