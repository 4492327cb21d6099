// Pairs quotation marks. Students mistype their direction and spacing, so the context decides which ones open.
import { QUOTATION_LEAD_IN, SPEECH_TAG_AFTER } from './attribution.ts';
import { getMatchPassage, getTextAfter, getTextBefore, removeOverlaps, type Passage } from './passages.ts';

/** The text between two marks. */
export interface QuotedRange extends Passage {
  /** False if a mark is missing or misplaced, so that `end` is an estimate. */
  isWellFormed: boolean;
}

interface Mark extends Passage {
  role: 'open' | 'close' | 'either';
}

/** U+0093 and U+0094 are Windows-1252's curly marks, decoded as Latin-1. */
const DOUBLE_MARK = /["“”„‟«»‹›「」＂″¨\u0093\u0094]|''|``|´´|‘‘|’’/g;
const SINGLE_MARK = /['‘’‚`\u0091\u0092]/g;
const ELISION = /^(?:\d\ds|0\d|\d\d(?=[.,])|em|till?|cause|cos|tis|twas|bout|n|s|t|re|ll|ve|d|m)(?![\p{L}\p{N}])/iu;
const MAX_QUOTATION_LENGTH = 2000;
const MAX_SINGLE_QUOTATION_LENGTH = 800;

function getDoubleRole(text: string, { start, end }: Passage): Mark['role'] {
  const [before, after] = [getTextBefore(text, start), getTextAfter(text, end, 4)];
  if (/^[^\S\n]*(?:\n|$)/.test(after) && after.trim().length < after.length) return 'close';
  if (after === '') return 'close';
  if (/(?:^|\n[^\S\n]*)$/.test(before.slice(-8))) return 'open';
  const canOpen = /[\s([—–-]$/.test(before);
  const canClose = /^(?:[\s,;:!?)\]—–(-]|\.(?! ?\.))/.test(after);
  if (canOpen && !canClose) return 'open';
  if (canOpen && /^[,;.!?)(]/.test(after)) return /^\(\p{Ll}/u.test(after) ? 'either' : 'close';
  // In `he says," the`, the space is on the wrong side of an opening mark.
  const isAfterIntroduction =
    QUOTATION_LEAD_IN.test(before) || (before.endsWith(',') && !SPEECH_TAG_AFTER.test(getTextAfter(text, end)));
  if (canClose && !canOpen) return isAfterIntroduction ? 'either' : 'close';
  return 'either';
}

/** An unclosed quotation is taken to end with its sentence, if it was introduced as a quotation. */
function closeAtSentenceEnd(text: string, opening: Mark): QuotedRange[] {
  if (!QUOTATION_LEAD_IN.test(getTextBefore(text, opening.start))) return [];
  const length = getTextAfter(text, opening.end, 400).search(/[.!?](?:\s|$)|\n|["“”]|$/);
  return [{ start: opening.end, end: opening.end + length, isWellFormed: false }];
}

function pairDoubleMarks(text: string): QuotedRange[] {
  const marks = Array.from(text.matchAll(DOUBLE_MARK), getMatchPassage).map((passage): Mark => ({
    ...passage,
    role: getDoubleRole(text, passage),
  }));
  const ranges: QuotedRange[] = [];
  const getGap = (index: number): string => text.slice(marks[index].end, marks[index + 1].start);
  const startsLine = ({ start }: Mark): boolean => /\n[^\S\n]*$/.test(getTextBefore(text, start, 8));
  const hasRoles = (index: number, ...roles: Mark['role'][]): boolean =>
    roles.every((role, offset) => marks.at(index + offset)?.role === role);

  /** The index of the mark that closes the one at `openIndex`. */
  const findClosingIndex = (openIndex: number): number | undefined => {
    for (let index = openIndex + 1; index < marks.length; index++) {
      if (marks[index].start - marks[openIndex].end > MAX_QUOTATION_LENGTH) break;
      const lineBreakCount = getGap(index - 1).match(/\n\s*/g)?.length ?? 0;
      // A quotation of several paragraphs repeats its opening mark at the start of each.
      if (lineBreakCount === 1 && startsLine(marks[index]) && marks[index].role === 'open') continue;
      if (marks[index].role === 'close')
        return lineBreakCount > 0 && marks[openIndex].role !== 'open' ? undefined : index;
      if (lineBreakCount > 0) break;
      const isIntroduced = QUOTATION_LEAD_IN.test(getTextBefore(text, marks[index].start));
      if (marks[index].role === 'either') return isIntroduced && hasRoles(index + 1, 'close') ? undefined : index;
      const isNested = hasRoles(index, 'open', 'close', 'close') && !/\n/.test(getGap(index) + getGap(index + 1));
      if (isNested) index++;
      else return isIntroduced || hasRoles(index + 1, 'close') ? undefined : index;
    }
    return undefined;
  };

  for (let index = 0; index < marks.length; index++) {
    const opening = marks[index];
    if (opening.role === 'close') {
      // In `the article" Title"`, both marks look like closing ones. A mark after a digit means inches.
      const isMisplacedOpening =
        hasRoles(index + 1, 'close') &&
        /\p{L}$/u.test(getTextBefore(text, opening.start, 1)) &&
        /^ [^\n]{1,300}$/.test(getGap(index));
      if (isMisplacedOpening) ranges.push({ start: opening.end, end: marks[++index].start, isWellFormed: false });
      continue;
    }
    const closingIndex = findClosingIndex(index);
    if (closingIndex === undefined) {
      ranges.push(...closeAtSentenceEnd(text, opening));
      continue;
    }
    const closing = marks[closingIndex];
    ranges.push({ start: opening.end, end: closing.start, isWellFormed: closing.role !== 'open' });
    index = closingIndex;
  }
  return ranges;
}

function pairSingleMarks(text: string): QuotedRange[] {
  const ranges: QuotedRange[] = [];
  let start: number | undefined;
  // The mark in "students' phones" closes the quotation only if no later mark does.
  let possessiveIndex: number | undefined;
  const closeQuotation = (end: number | undefined): void => {
    if (start !== undefined && end !== undefined) ranges.push({ start, end, isWellFormed: true });
    start = possessiveIndex = undefined;
  };
  let previousIndex = 0;
  for (const { index, 0: mark } of text.matchAll(SINGLE_MARK)) {
    const isOutOfRange =
      start !== undefined &&
      (index - start > MAX_SINGLE_QUOTATION_LENGTH || text.slice(previousIndex, index).includes('\n'));
    if (isOutOfRange) closeQuotation(possessiveIndex);
    previousIndex = index;
    const [before, after] = [getTextBefore(text, index, 3), getTextAfter(text, index + 1, 8)];
    if (before.endsWith(mark) || after.startsWith(mark)) continue;
    if (/(?:^|[\s([—–:])$/.test(before) && /^[\p{L}\p{N}[….]/u.test(after)) {
      if (mark !== '‘' && ELISION.test(after) && !/^['’]|^\p{Lu}\./u.test(after)) continue;
      closeQuotation(possessiveIndex);
      start = index + 1;
    } else if (/\S$/.test(before) && !/^[\p{L}\p{N}]/u.test(after)) {
      if (/(?:s|[^a]in)$/.test(before) && /^ \p{L}/u.test(after)) possessiveIndex ??= index;
      else closeQuotation(index);
    }
  }
  closeQuotation(possessiveIndex);
  return ranges;
}

/** The outermost quoted ranges that contain a letter or a digit, in order, without their marks or outer white space. */
export function listQuotedRanges(text: string): QuotedRange[] {
  return removeOverlaps([...pairDoubleMarks(text), ...pairSingleMarks(text)]).flatMap((range) => {
    const content = text.slice(range.start, range.end);
    if (!/[\p{L}\p{N}]/u.test(content)) return [];
    const start = range.end - content.trimStart().length;
    return [{ ...range, start, end: start + content.trim().length }];
  });
}
