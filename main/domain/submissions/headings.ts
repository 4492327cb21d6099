// Which paragraphs of an essay are section headings, and their removal from highlights and other passages.
import { countWords } from '../text/normalise.ts';
import type { PaperBlock, TextRange } from './layout.ts';

export interface HeadingCandidate {
  text: string;
  /** It has a heading style. */
  isStyled: boolean;
  /** All of it is bold, underlined or larger, and most of the essay is not. */
  isEmphasised: boolean;
  /** It is a list item, a quotation or a later line of a paragraph. */
  isSubordinate: boolean;
}

const MAX_STYLED_WORDS = 25;
const MAX_EMPHASISED_WORDS = 14;
const MAX_PLAIN_WORDS = 8;
const MIN_PROSE_WORDS = 12;

const SECTION_NUMBER = /^(?:\d{1,2}(?:\.\d{1,2}){0,3}[.)]?|[IVX]{1,4}[.)]|[A-H][.)]) /;
const SECTION_NAME =
  /^(?:intro(?:duction)?|abstract|background|body(?: paragraph)?|counter-?(?:argument|claim)s?|rebuttal|methods?|results|discussion|conclusion|summary)(?: #?\d)?:?$/i;
const GREETING = /^(?:dear|deer|hello|hi|hey|greetings|to whom?|to:|good (?:morning|afternoon|evening))(?![a-z])/i;
const SENTENCE_END = /[.!?…]["'”’)\]]*$/;
const NON_HEADING_END = /[.,;!…"”]$|\b(?:a|an|the|of|that|and|or|but|because|to|is|are)$/;
/** An unformatted line with one of these is a sentence that lacks its full stop. */
const CLAUSE_WORD =
  /\b(?:i|we|you|he|she|it|they|there|am|is|are|was|were|has|have|had|do|does|did|can|could|will|would|should|must|said|says)\b/i;
const MINOR_WORD = /^(?:the|and|but|for|nor|with|from|that|into|over|than|about)$/;

const isProse = ({ text }: HeadingCandidate): boolean => countWords(text) >= MIN_PROSE_WORDS && !/^\p{Ll}/u.test(text);

function isTitleCase(text: string): boolean {
  const words = text.match(/\p{L}[\p{L}'’]{2,}/gu)?.filter((word) => !MINOR_WORD.test(word)) ?? [];
  return words.length > 1 && words.every((word) => /^\p{Lu}/u.test(word));
}

function hasHeadingWording(text: string): boolean {
  const wording = text.replace(SECTION_NUMBER, '');
  if (SECTION_NAME.test(wording)) return true;
  if (countWords(wording) > MAX_PLAIN_WORDS || !/^\p{Lu}/u.test(wording) || /[.!?] /.test(wording)) return false;
  return isTitleCase(wording) || !(/[?:)]$|,/.test(wording) || CLAUSE_WORD.test(wording));
}

/** Parallel to `paragraphs`, which are an essay's body. */
export function detectHeadings(paragraphs: HeadingCandidate[]): boolean[] {
  const results = paragraphs.map(() => false);
  // A student may type a whole essay in a heading style.
  const styledCount = paragraphs.filter(({ isStyled }) => isStyled).length;
  for (let index = paragraphs.length - 1; index >= 0; index--) {
    const { text, isStyled, isEmphasised, isSubordinate } = paragraphs[index];
    const [previous, next] = [paragraphs[index - 1], paragraphs.at(index + 1)];
    const wordCount = countWords(text);
    if (wordCount > MAX_STYLED_WORDS) continue;
    if (isStyled && styledCount < paragraphs.length)
      results[index] = wordCount <= (text.endsWith('.') ? MAX_PLAIN_WORDS : MAX_STYLED_WORDS);
    else if (!next || NON_HEADING_END.test(text) || GREETING.test(text)) continue;
    else if (isEmphasised)
      results[index] = wordCount <= MAX_EMPHASISED_WORDS && (isProse(next) || next.isSubordinate || results[index + 1]);
    else if (!isSubordinate && isProse(next) && hasHeadingWording(text))
      results[index] = !previous || previous.isSubordinate || SENTENCE_END.test(previous.text.slice(-6));
  }
  return results;
}

/** The ranges of the headings in the body `text`, each with the white space around it. */
export function listHeadingRanges(text: string, blocks: PaperBlock[]): TextRange[] {
  return blocks.flatMap(({ kind, partIndex, start, end }) => {
    if (kind !== 'heading' || partIndex !== undefined) return [];
    while (start > 0 && /\s/.test(text[start - 1])) start--;
    while (end < text.length && /\s/.test(text[end])) end++;
    return { start, end };
  });
}

/** Trims, splits or drops each of `passages` so that none overlaps `headings`, which are from `listHeadingRanges`. */
export function excludeHeadings<Passage extends TextRange>(passages: Passage[], headings: TextRange[]): Passage[] {
  return passages.flatMap((passage) => {
    const pieces: Passage[] = [];
    let { start } = passage;
    for (const heading of headings) {
      if (heading.end <= start || heading.start >= passage.end) continue;
      if (heading.start > start) pieces.push({ ...passage, start, end: heading.start });
      start = heading.end;
    }
    if (start === passage.start) return [passage];
    return start < passage.end ? [...pieces, { ...passage, start }] : pieces;
  });
}
