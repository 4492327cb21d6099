import type { SourceParagraph } from '../../domain/submissions/source-format.ts';
import { countMatches, countWords, normaliseText } from '../../domain/text/normalise.ts';
import { createTooLargeError } from '../file-error.ts';
import { LIMITS } from '../limits.ts';
import type { Block } from './blocks.ts';

export interface Paragraph {
  /** May contain soft line breaks, which separate the lines of a name heading. */
  text: string;
  /** Formatted as a title or heading, by style or by font size. */
  isProminent?: boolean;
}

/** The output of every document parser. */
export interface ParsedDocument {
  paragraphs: Paragraph[];
  /** Running headers, footers and page numbers. */
  marginLines?: string[];
  /** Footnotes and endnotes, without their numbers. */
  footnotes?: string[];
  /** A table of contents that the file marks as one. */
  contentsLines?: string[];
  /** Text that a reader of the page would not see. It is not among the paragraphs. */
  hiddenPassages?: string[];
  /** Present if some writing seems to be in pictures: their page numbers, or none if pages are not fixed. */
  unreadPages?: number[];
  /** The same text as `paragraphs`, with the structure of its tables. */
  blocks?: Block[];
  /** The visible text of the body and then of the notes, with its formatting. Absent for plain text. */
  formattedParagraphs?: SourceParagraph[];
  /** The title of an HTML or PDF file, or the `lastModifiedBy` property of a Word file. */
  signature?: string;
}

export function splitLines(text: string): string[] {
  return text.split(/\r\n|[\n\r\v\f\u0085\u2028\u2029]/);
}

export function joinParagraphs(paragraphs: Paragraph[]): string {
  return paragraphs
    .map(({ text }) => normaliseText(text))
    .filter(Boolean)
    .join('\n\n');
}

/** Two consecutive soft line breaks, or one followed by a tab, start a paragraph. */
export function splitAtBreaks(text: string, isProminent = false): Paragraph[] {
  const groups: string[][] = [[]];
  for (const line of splitLines(text)) {
    const hasText = /\S/.test(line);
    if (!hasText || /^ *\t/.test(line)) groups.push([]);
    if (hasText) groups[groups.length - 1].push(line);
  }
  return groups.filter((lines) => lines.length > 0).map((lines) => ({ text: lines.join('\n'), isProminent }));
}

export function endsSentence(text: string): boolean {
  return /[.!?…。！？]["'”’)\]]*$/.test(text.trimEnd().slice(-6));
}

export const continuesSentence = (previous: { text: string }, line: { text: string }): boolean =>
  !endsSentence(previous.text) && /^\p{Ll}/u.test(line.text);

export function isLink(text: string): boolean {
  return /^(?:https?:\/\/|www\.)\S+(?: https?:\/\/\S+)*$/i.test(text);
}

export function checkWordCount(count: number): void {
  if (count > LIMITS.words) throw createTooLargeError(`${LIMITS.words.toLocaleString('en')} words`);
}

export function checkTextLength(text: string): void {
  checkWordCount(countWords(text));
  checkCharacterCount(text.length);
  if (countMatches(text, /\p{N}+|[^\p{L}\p{N}\s]/gu) > LIMITS.symbols)
    throw createTooLargeError(`${LIMITS.symbols.toLocaleString('en')} numbers and punctuation marks`);
}

/** Lets a parser fail early, before it has extracted the whole text. */
export function checkCharacterCount(count: number): void {
  if (count > LIMITS.characters) throw createTooLargeError(`${LIMITS.characters.toLocaleString('en')} characters`);
}
