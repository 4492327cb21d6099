// Sentences as a teacher counts them. The reader's tokenizer splits at "et al." and before a citation, and cannot change.
import { FUNCTION_WORDS, parseWordSet } from '../text/function-words.ts';
import { getTextAfter, getTextBefore, listLines, type Passage } from './passages.ts';

/** These never end a sentence. */
const PREFIX_ABBREVIATIONS = parseWordSet('mr mrs ms dr prof st mt gov sen rep gen lt sgt vs qtd e.g i.e cf');
/** These end a sentence only before a capitalised function word, as initials do. */
const ABBREVIATIONS = parseWordSet(
  'al etc jr sr inc co ltd pp pg pgs para paras par ch vol fig doc approx ed eds jan feb aug sept oct nov dec',
);
/** Terminal punctuation with its closing marks, and a citation after them. */
const SENTENCE_END =
  /(?<stop>[.!?…](?: ?[.!?…]){0,20})(?<closing>["”’'»)\]]{0,3})(?<citation>[¹²³⁴-⁹]{1,2}| ?\[\d[\d, –-]{0,20}\]|\s{0,2}\([^()\n]{0,80}[^().!?\n]\)(?:\.|(?= *$| +\P{Ll})))?/gu;

function isSentenceEnd(line: string, match: RegExpExecArray): boolean {
  const { stop, closing, citation } = match.groups!;
  const after = getTextAfter(line, match.index + match[0].length, 30);
  if (!/^(?:\s+[^\s,;:]|\p{Lu}\p{Ll}|["“]\p{Lu})/u.test(after)) return false;
  const nextWord = /^\s*["“‘']?([\p{L}\p{N}]*)/u.exec(after)![1];
  const isNextCapitalised = /^\p{Lu}/u.test(nextWord);
  if (citation) return true;
  if (closing || /…|\. ?\./.test(stop)) return isNextCapitalised;
  if (stop !== '.') return true;
  const previousWord = /[\p{L}\p{N}.'’]*$/u.exec(getTextBefore(line, match.index, 12))![0].toLowerCase();
  if (PREFIX_ABBREVIATIONS.has(previousWord) || (match.index <= 2 && /^\d+$/.test(previousWord))) return false;
  if (previousWord === 'i') return true;
  if (previousWord === 'no') return !/^\d/.test(nextWord);
  const isAbbreviation = ABBREVIATIONS.has(previousWord) || /^(?:\p{L}\.)*\p{L}$/u.test(previousWord);
  return !isAbbreviation || (isNextCapitalised && nextWord.length > 1 && FUNCTION_WORDS.has(nextWord.toLowerCase()));
}

/** The lines of `text`, with each break inside a sentence or before its citation removed. */
export function listUnwrappedLines(text: string): Passage[] {
  const unwrapped: Passage[] = [];
  for (const line of listLines(text)) {
    const previous = unwrapped.at(-1);
    const isWrapped =
      previous &&
      previous.end - previous.start > 40 &&
      /[\p{L}\p{N},;]/u.test(text[previous.end - 1]) &&
      /^\p{Ll}/u.test(text[line.start]);
    const isCitationLine = previous && /^\([^()]{1,80}\)\.?$/.test(text.slice(line.start, line.end));
    if (isWrapped || isCitationLine) previous.end = line.end;
    else unwrapped.push(line);
  }
  return unwrapped;
}

export function listSentences(text: string): Passage[] {
  return listUnwrappedLines(text).flatMap((line) => {
    const content = text.slice(line.start, line.end);
    const ends = Array.from(content.matchAll(SENTENCE_END))
      .filter((match) => isSentenceEnd(content, match))
      .map((match) => match.index + match[0].length);
    return [...ends, content.length].flatMap((end, index) => {
      const sentence = content.slice(ends[index - 1] ?? 0, end).trimStart();
      return /[\p{L}\p{N}]/u.test(sentence)
        ? [{ start: line.start + end - sentence.length, end: line.start + end }]
        : [];
    });
  });
}
