import { normaliseText } from '../../domain/text/normalise.ts';
import { continuesSentence, endsSentence, type Paragraph } from './paragraphs.ts';
import { isWord } from './vocabulary.ts';

/** A line of a PDF or of hard-wrapped text. Positions are in widths of an average character. */
export interface TextLine {
  text: string;
  left: number;
  right: number;
  /** The break between the previous line and this one. At a page break, it is unknown whether there was a gap. */
  precedingBreak: 'line' | 'gap' | 'page';
  isProminent?: boolean;
}

export interface ReflowOptions {
  /** The position at which lines wrap. */
  right: number;
  /** How much unused width a wrapped line may have beyond the width of the next word. */
  tolerance: number;
  /** In typeset text, a space may precede a hyphen, and full lines may be justified. */
  isTypeset: boolean;
}

const MAX_WORD_LENGTH = 40;
const MIN_INDENT = 1.5;
const BULLET = /^(?:[•◦▪●*-]|\d{1,2}[.)]) /;

function collectWords(lines: TextLine[]): Set<string> {
  return new Set(lines.flatMap(({ text }) => text.toLowerCase().match(/[\p{L}-]+/gu) ?? []));
}

/** Whether the line-end hyphen between `head` and `tail` comes from hyphenation, rather than from the author. */
function isHyphenationBreak(head: string, tail: string, documentWords: Set<string>): boolean {
  const [first, second] = [head.toLowerCase(), tail.toLowerCase()];
  if (documentWords.has(`${first}-${second}`)) return false;
  if (documentWords.has(first + second) || isWord(first + second)) return true;
  return tail === second && !(isWord(first) && isWord(second));
}

/** Returns `line` ready for concatenation with `next`: dehyphenated, unchanged, or with a trailing space. */
function prepareLineForJoin(line: string, next: string, options: ReflowOptions, documentWords: Set<string>): string {
  if (line.endsWith('\u00AD')) return line;
  const end = line.slice(-MAX_WORD_LENGTH);
  const hyphen = /(-?)(\p{L}+)( ?)[-‐]$/u.exec(end);
  const tail = /^\p{L}+/u.exec(next)?.[0];
  if (hyphen && tail) {
    const [, compound, head, gap] = hyphen;
    const mayBreak = gap ? options.isTypeset : !compound || isWord(head + tail);
    if (mayBreak && isHyphenationBreak(head, tail, documentWords)) return line.slice(0, -1 - gap.length);
    if (/^(?:and|or)$/.test(tail) && next[tail.length] === ' ') return `${line} `;
  }
  const joinsAtPunctuation = /[^\s-](?:[-‐–—/]|--)$/.test(end) || /^(?:—|--)[^\s-]/.test(next);
  const joinsHanCharacters = /[\p{sc=Han}。，]$/u.test(end) && /^\p{sc=Han}/u.test(next);
  return joinsAtPunctuation || joinsHanCharacters ? line : `${line} `;
}

const getFirstWordWidth = ({ text }: TextLine): number => text.split(' ', 1)[0].length + 1;

/** The position at which `lines[index]` wraps. It is less beside a picture, where nearby lines also wrap early. */
function findLocalMargin(lines: TextLine[], index: number, { right, tolerance, isTypeset }: ReflowOptions): number {
  if (!isTypeset || lines[index + 1].precedingBreak !== 'line') return right;
  const earlyEnds = [-2, -1, 1, 2].flatMap((offset) => {
    const [line, next] = [lines[index + offset], lines[index + offset + 1]];
    const isEarly =
      line &&
      next?.precedingBreak === 'line' &&
      continuesSentence(line, next) &&
      right - line.right > getFirstWordWidth(next) + tolerance * 3;
    return isEarly ? [line.right] : [];
  });
  return earlyEnds.length >= 2 && lines[index].right < Math.max(...earlyEnds) + tolerance * 3
    ? Math.max(...earlyEnds)
    : right;
}

/**
 * Reconstructs paragraphs from vertical gaps, indents and lines that end before the margin. Each comes with the range
 * of its lines.
 */
export function groupLines(
  rawLines: TextLine[],
  options: ReflowOptions,
): { paragraph: Paragraph; start: number; end: number }[] {
  const lines = rawLines.map((line) => ({
    ...line,
    text: normaliseText(line.text) + (line.text.endsWith('\u00AD') ? '\u00AD' : ''),
  }));
  const documentWords = collectWords(lines);
  const flushLineCount = lines.filter(({ right }) => options.right - right < 0.4).length;
  const isJustified = options.isTypeset && flushLineCount >= 4 && flushLineCount > lines.length / 2;
  const hasParagraphGaps = lines.some(
    (line, index) => index > 0 && line.precedingBreak === 'gap' && endsSentence(lines[index - 1].text),
  );

  function classifyLineBreak(index: number): 'paragraph' | 'break' | 'wrap' {
    const [previous, line, following] = [lines[index], lines[index + 1], lines.at(index + 2)];
    if (line.precedingBreak === 'gap' || Boolean(line.isProminent) !== Boolean(previous.isProminent))
      return 'paragraph';
    if (line.isProminent) return 'wrap';
    const isSentenceEnd = endsSentence(previous.text);
    const nextWordWidth = getFirstWordWidth(line);
    const remainingWidth = findLocalMargin(lines, index, options) - previous.right;
    const isShort =
      remainingWidth > (isJustified && isSentenceEnd ? 1 : nextWordWidth + options.tolerance * (isSentenceEnd ? 1 : 3));
    const isContinued = continuesSentence(previous, line);
    const isCentred =
      options.isTypeset &&
      previous.left - line.left > 0.5 &&
      line.left > MIN_INDENT &&
      Math.abs(previous.left - remainingWidth) < MIN_INDENT;
    if (isCentred && !isContinued) return 'paragraph';
    // A hanging indent, or text beside a picture, starts in mid-sentence and lasts more than a line.
    if (
      !isSentenceEnd &&
      !isShort &&
      line.left - previous.left > MIN_INDENT &&
      Math.abs(line.left - (following?.left ?? 0)) < 0.5 &&
      following &&
      continuesSentence(line, following)
    )
      return 'wrap';
    const isIndented = line.left - previous.left > MIN_INDENT && !BULLET.test(previous.text);
    // After a one-line paragraph, the indent is detectable only relative to `following`.
    const startsParagraph =
      isSentenceEnd && following?.precedingBreak !== 'gap' && line.left - (following?.left ?? line.left) > MIN_INDENT;
    if ((isIndented && (isShort || !isContinued)) || startsParagraph) return 'paragraph';
    if (isContinued || !isShort) return 'wrap';
    return hasParagraphGaps && line.precedingBreak === 'line' && !BULLET.test(line.text) ? 'break' : 'paragraph';
  }

  const groups: ReturnType<typeof groupLines> = [];
  let text = '';
  lines.forEach((line, index) => {
    const next = lines.at(index + 1);
    const kind = next ? classifyLineBreak(index) : 'paragraph';
    text +=
      next && kind === 'wrap' ? prepareLineForJoin(line.text, next.text, options, documentWords) : `${line.text}\n`;
    if (kind !== 'paragraph') return;
    groups.push({
      paragraph: { text: text.trimEnd(), isProminent: line.isProminent },
      start: groups.at(-1)?.end ?? 0,
      end: index + 1,
    });
    text = '';
  });
  return groups;
}

export function reflowLines(lines: TextLine[], options: ReflowOptions): Paragraph[] {
  return groupLines(lines, options).map(({ paragraph }) => paragraph);
}

export function computeQuantile(values: number[], probability: number): number | undefined {
  // The sizes or angles of a line's glyphs are usually all equal.
  if (values.every((value) => value === values[0])) return values[0];
  return Float64Array.from(values).sort()[Math.floor((values.length - 1) * probability)];
}
