// Paragraphs as a teacher counts them: no greeting, sign-off or heading, and a block quotation or a list inside its own.
import { countWords } from '../text/word-count.ts';
import { findOverlap, type Candidate, type Passage } from './passages.ts';
import { listSentences, listUnwrappedLines } from './sentences.ts';

const GREETING =
  /^(?:dear|deer|hello|hi|hey|greetings|good (?:morning|afternoon|evening)|to\b[^.!?]{0,60}[,:]$)\b|^to whom/i;
const SIGN_OFF =
  /^(?:sin?[cs]\w{1,5}le?y|yours|your (?:student|friend)|respectfully|(?:best|kind|warm)(?: regards| wishes|,)|regards|thanks?\b|from[,:]|love,|signed|cordially|the end\W*$)/i;
const LIST_MARKER = /^(?:[•◦▪*–-]|\d{1,2}[.)]|[a-z]\))\s/;
const FINAL_PUNCTUATION = /[.!?…:]["”’'»)\]]{0,3}(?: ?\([^()]{1,80}\)|\[\d+\]|[¹²³⁴-⁹])?$/;
/** A comma or an opening quotation mark, after which the sentence continues. */
const OPEN_ENDING = /(?:,["”]?|[ ,:]["“])$/;
const CLOSED_SENTENCE_END = /[.!?] ?["”]$/;
const MAX_GREETING_WORDS = 10;
const MAX_SIGN_OFF_WORDS = 12;
const MAX_SIGN_OFF_LINES = 6;
const MAX_HEADING_WORDS = 10;
const MIN_SURE_WORDS = 12;
const MIN_SENTENCE_LIST_LINES = 8;

export interface Layout {
  /** The lines that are neither a greeting, a sign-off nor a heading. */
  proseLines: Passage[];
  paragraphs: Candidate[];
}

/** The index of the first line of the sign-off, or the line count. */
function findSignOffIndex(lines: string[]): number {
  const lastLongIndex = lines.findLastIndex((line) => countWords(line) > MAX_SIGN_OFF_WORDS);
  const minIndex = Math.max(1, lastLongIndex + 1, lines.length - MAX_SIGN_OFF_LINES);
  const index = lines.findIndex((line, lineIndex) => lineIndex >= minIndex && SIGN_OFF.test(line));
  return index < 0 ? lines.length : index;
}

function isHeading(line: string, isLast: boolean): boolean {
  const wordCount = countWords(line);
  if (!/\p{L}/u.test(line)) return true;
  if (wordCount > MAX_HEADING_WORDS) return false;
  // A last line without a full stop is an unfinished paragraph, unless it is as short as a signature.
  if (!FINAL_PUNCTUATION.test(line)) return isLast ? wordCount <= 4 : !LIST_MARKER.test(line) || isTitleCased(line);
  return !isLast && /[:?]$/.test(line) && isTitleCased(line);
}

const isTitleCased = (line: string): boolean => !/(?<![\p{L}'’-])\p{Ll}{4}/u.test(line) && /^[^•◦▪*–"“-]/.test(line);

const continuesOnNextLine = (line: string): boolean => OPEN_ENDING.test(line) && !CLOSED_SENTENCE_END.test(line);

/** Teachers differ on whether one sentence on its own line is a paragraph. */
const isSureParagraph = (line: string): boolean => countWords(line) >= MIN_SURE_WORDS && listSentences(line).length > 1;

/** Whether the writer starts a line for nearly every sentence. Dialogue and lists do so for another reason. */
function isSentenceList(lines: string[]): boolean {
  const isLoneSentence = (line: string): boolean =>
    !/^["“‘']/.test(line) && !LIST_MARKER.test(line) && /[.!?]$/.test(line) && listSentences(line).length === 1;
  return lines.length >= MIN_SENTENCE_LIST_LINES && lines.filter(isLoneSentence).length >= 0.9 * lines.length;
}

/** `blocks` are the block quotations, in order. */
export function analyseLayout(text: string, blocks: Passage[]): Layout {
  const lines = listUnwrappedLines(text);
  const contents = lines.map(({ start, end }) => text.slice(start, end));
  const signOffIndex = findSignOffIndex(contents);
  const layout: Layout = { proseLines: [], paragraphs: [] };
  const hasLinePerSentence = isSentenceList(contents);
  let previousKind: 'prose' | 'unfinished' | 'block' | 'item' | 'heading' = 'heading';
  lines.forEach((line, index) => {
    const content = contents[index];
    const wordCount = countWords(content);
    const isBlock = findOverlap(blocks, line) !== undefined;
    const isGreeting = layout.paragraphs.length === 0 && wordCount <= MAX_GREETING_WORDS && GREETING.test(content);
    const isContinuation = previousKind === 'unfinished';
    const isFrame =
      isGreeting || index >= signOffIndex || (!isContinuation && isHeading(content, index === lines.length - 1));
    if (isFrame && !isBlock && lines.length > 1) {
      previousKind = 'heading';
      return;
    }
    const kind = isBlock ? 'block' : LIST_MARKER.test(content) && wordCount < 2 * MIN_SURE_WORDS ? 'item' : 'prose';
    layout.proseLines.push(line);
    const previous = layout.paragraphs.at(-1);
    if (previous && previousKind !== 'heading' && (kind !== 'prose' || isContinuation)) previous.end = line.end;
    // Without indentation, the text after a block quotation may or may not start a paragraph. It seldom does.
    else if (previousKind === 'block' || (previous && hasLinePerSentence))
      layout.paragraphs.push({ ...line, probability: 0.3 });
    else layout.paragraphs.push({ ...line, probability: isSureParagraph(content) || lines.length === 1 ? 1 : 0.7 });
    previousKind = kind === 'prose' && continuesOnNextLine(content) ? 'unfinished' : kind;
  });
  return layout;
}
