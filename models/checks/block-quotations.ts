// Block quotations. The imported text has no indentation, so only the introduction and the citation show them.
import { countWords } from '../text/word-count.ts';
import { QUOTATION_LEAD_IN, SIGNAL_PHRASE } from './attribution.ts';
import type { Citation } from './citations.ts';
import { findOverlap, getTextBefore, listLines, type Candidate, type Passage } from './passages.ts';
import { listSentences } from './sentences.ts';

const MIN_CITED_WORDS = 5;
const MIN_UNCITED_WORDS = 15;
const MAX_VERSE_LINES = 20;
const MAX_VERSE_LINE_WORDS = 16;
const MAX_INTRODUCTION_LENGTH = 300;

/** The last sentence of `line`, if it introduces a quotation and is no greeting or label. */
function findIntroduction(text: string, line: Passage): string | undefined {
  const ending = getTextBefore(text, line.end, Math.min(line.end - line.start, MAX_INTRODUCTION_LENGTH));
  if (!/[:,]$/.test(ending)) return undefined;
  const sentence = ending.slice(listSentences(ending).at(-1)?.start);
  if (/^(?:dear|to (?:whom|the|my|our))\b|senator[:,]$/i.test(sentence) && countWords(sentence) <= 8) return undefined;
  if (sentence.endsWith(',')) return QUOTATION_LEAD_IN.test(sentence) ? sentence : undefined;
  return countWords(sentence) > 3 || SIGNAL_PHRASE.test(sentence) ? sentence : undefined;
}

/** Paragraphs and runs of verse lines that may be block quotations, without their citations. */
export function listBlocks(text: string, citations: Citation[]): Candidate[] {
  const lines = listLines(text);
  const isShort = ({ start, end }: Passage): boolean => countWords(text.slice(start, end)) <= MAX_VERSE_LINE_WORDS;
  const findFinalCitation = ({ end }: Passage): Citation | undefined => {
    const citation = findOverlap(citations, { start: end - 2, end });
    return citation && /[([]/.test(text[citation.start]) ? citation : undefined;
  };
  return lines.slice(1).flatMap((line, previousIndex): Candidate[] => {
    const introduction = findIntroduction(text, lines[previousIndex]);
    const run = introduction ? lines.slice(previousIndex + 1, previousIndex + 1 + MAX_VERSE_LINES) : [];
    const lastVerse = run.find((item) => findFinalCitation(item) ?? !isShort(item));
    const nextLine = lines.at(previousIndex + 2);
    const isCitedBelow = nextLine && findFinalCitation(nextLine)?.start === nextLine.start;
    const citation = findFinalCitation(isCitedBelow ? nextLine : lastVerse && isShort(lastVerse) ? lastVerse : line);
    const content = text.slice(line.start, citation?.start ?? line.end).trimEnd();
    const block = { start: line.start, end: line.start + content.length };
    if (countWords(content) < (citation && introduction ? MIN_CITED_WORDS : MIN_UNCITED_WORDS)) return [];
    // Quotation marks at either end make it an ordinary quotation, and a marker a list item.
    if (/^(?:["“‘'«•*-]|\d+[.)])/.test(content) || /["”»]$/.test(content)) return [];
    if (!introduction) return citation && /[.!?]$/.test(content) ? [{ ...block, probability: 0.005 }] : [];
    if (citation) return [{ ...block, probability: 0.99 }];
    const { end } = lines[previousIndex];
    const isIntroductionCited = findOverlap(citations, { start: end - introduction.length, end }) !== undefined;
    return [{ ...block, probability: isIntroductionCited ? 0.95 : SIGNAL_PHRASE.test(introduction) ? 0.7 : 0.1 }];
  });
}
