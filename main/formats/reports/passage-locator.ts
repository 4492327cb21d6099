// Finds a passage of the stored text in the text of the original file. The stored text has been tidied and reflowed, and
// lacks the parts that were set aside, so offsets do not carry over.
import type { TextRange } from '../../domain/submissions/layout.ts';

/** A text without its white space and invisible characters, in NFKD. The arrays are parallel to `key`. */
interface KeyedText {
  key: string;
  /** The range in the text of each code unit's character. */
  starts: number[];
  ends: number[];
  /** What precedes each code unit, with one more entry for the end of the text. */
  boundaries: number[];
}

interface SourceText extends KeyedText {
  /** The comparisons that the current passage may still take. A passage that exceeds them is not located. */
  remainingSteps: number;
}

interface TokenMatch {
  index: number;
  isCertain: boolean;
}

const WHOLE_TEXT: TextRange = { start: 0, end: Infinity };
const BOUNDARY = { none: 0, token: 1, paragraph: 2 };
/** A shorter match may be a coincidence, unless it is a whole paragraph. */
const MIN_MATCH_LENGTH = 16;
const MIN_LOCATED_SHARE = 0.8;
/** These bound the time that one passage takes in a long or repetitive text. */
const MAX_CONTEXT_LENGTH = 4000;
const MAX_OCCURRENCES = 20_000;
const MAX_STEPS = 3_000_000;
const MAX_CANDIDATES = 3;
const MAX_NEIGHBOURS = 10;
const MAX_MISSED_TOKENS = 40;
const PARAGRAPH_SCORE = 4 * MAX_CONTEXT_LENGTH;

function createKeyedText(text: string, ignored: RegExp): KeyedText {
  const keyed: KeyedText = { key: '', starts: [], ends: [], boundaries: [] };
  let [offset, boundary] = [0, BOUNDARY.paragraph];
  for (const character of text) {
    const start = offset;
    offset += character.length;
    if (/\s/.test(character)) boundary = Math.max(boundary, character === '\n' ? BOUNDARY.paragraph : BOUNDARY.token);
    else if (!ignored.test(character)) {
      const isPunctuation = !/[\p{L}\p{M}\p{N}]/u.test(character);
      if (isPunctuation) boundary = Math.max(boundary, BOUNDARY.token);
      const units = character < '\x80' ? character : character.normalize('NFKD');
      keyed.key += units;
      for (let index = 0; index < units.length; index++) {
        keyed.starts.push(start);
        keyed.ends.push(offset);
        keyed.boundaries.push(index === 0 ? boundary : BOUNDARY.none);
      }
      boundary = isPunctuation ? BOUNDARY.token : BOUNDARY.none;
    }
  }
  keyed.boundaries.push(BOUNDARY.paragraph);
  return keyed;
}

/** The number of equal code units from `indexA` and `indexB` on, in steps of `step`. */
function measureMatch(a: string, indexA: number, b: string, indexB: number, step: 1 | -1, maxLength: number): number {
  let length = 0;
  // Past either end, `charCodeAt` returns NaN, which equals nothing.
  while (length < maxLength && a.charCodeAt(indexA + step * length) === b.charCodeAt(indexB + step * length)) length++;
  return length;
}

function findOccurrences(key: string, token: string, { start, end }: TextRange): number[] {
  const [indexes, text] = [[] as number[], key.slice(start, end)];
  for (let index = text.indexOf(token); index >= 0; index = text.indexOf(token, index + 1))
    if (indexes.push(start + index) > MAX_OCCURRENCES) return [];
  return indexes;
}

function readToken({ key, boundaries }: KeyedText, index: number, limit = key.length): string {
  let end = index + 1;
  while (end < limit && boundaries[end] === BOUNDARY.none) end++;
  return key.slice(index, end);
}

/**
 * The length of the text that is equal around the two indexes. A stored paragraph that matches whole and ends a
 * paragraph of the file outranks any other match, so that the answer "Yes" is not found in the question's "Yes or no".
 */
function scoreMatch(stored: KeyedText, storedIndex: number, source: SourceText, sourceIndex: number): number {
  if (source.remainingSteps < 0) return 0;
  const before = measureMatch(stored.key, storedIndex - 1, source.key, sourceIndex - 1, -1, MAX_CONTEXT_LENGTH);
  const after = measureMatch(stored.key, storedIndex, source.key, sourceIndex, 1, MAX_CONTEXT_LENGTH);
  source.remainingSteps -= 1 + before + after;
  let [start, end] = [0, 1];
  while (start <= before && stored.boundaries[storedIndex - start] !== BOUNDARY.paragraph) start++;
  while (end <= after && stored.boundaries[storedIndex + end] !== BOUNDARY.paragraph) end++;
  const isWholeParagraph =
    start <= before &&
    end <= after &&
    source.boundaries[sourceIndex - start] !== BOUNDARY.none &&
    source.boundaries[sourceIndex + end] === BOUNDARY.paragraph;
  return before + after + (isWholeParagraph ? PARAGRAPH_SCORE : 0);
}

/** The occurrence in `source` of the token at `storedIndex`, if each is the other's single best match in its range. */
function matchToken(
  stored: KeyedText,
  storedIndex: number,
  token: string,
  source: SourceText,
  [storedRange, sourceRange]: TextRange[] = [WHOLE_TEXT, WHOLE_TEXT],
): TokenMatch | undefined {
  if (source.remainingSteps < 0) return undefined;
  const occurrences = findOccurrences(source.key, token, sourceRange);
  const candidates = occurrences
    .map((index) => ({ index, score: scoreMatch(stored, storedIndex, source, index) }))
    .filter(({ score }) => score >= MIN_MATCH_LENGTH)
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_CANDIDATES);
  const rivalIndexes = findOccurrences(stored.key, token, storedRange).filter((index) => index !== storedIndex);
  const [best, second] = candidates.filter(({ index, score }) =>
    rivalIndexes.every((rivalIndex) => scoreMatch(stored, rivalIndex, source, index) < score),
  );
  if (!best || best.score === second?.score) return undefined;
  return { index: best.index, isCertain: occurrences.length === 1 || best.score % PARAGRAPH_SCORE >= MIN_MATCH_LENGTH };
}

/** The indexes in `stored` and `source` of the nearest token with a certain match, in the direction of `step`. */
function findNeighbour(stored: KeyedText, storedIndex: number, source: SourceText, step: 1 | -1): number[] | undefined {
  let tokenCount = 0;
  for (let index = storedIndex + step; index in stored.starts && tokenCount < MAX_NEIGHBOURS; index += step) {
    if (stored.boundaries[index] === BOUNDARY.none) continue;
    tokenCount++;
    const match = matchToken(stored, index, readToken(stored, index), source);
    if (match?.isCertain) return [index, match.index];
  }
  return undefined;
}

/** A token with little text around it, such as a worksheet's third "No", is looked for between its neighbours. */
function locateToken(stored: KeyedText, storedIndex: number, token: string, source: SourceText): number | undefined {
  const match = matchToken(stored, storedIndex, token, source);
  if (match?.isCertain) return match.index;
  const starts = findNeighbour(stored, storedIndex, source, -1) ?? [0, 0];
  const ends = findNeighbour(stored, storedIndex, source, 1) ?? [Infinity, Infinity];
  const ranges = starts.map((start, side) => ({ start, end: ends[side] }));
  return matchToken(stored, storedIndex, token, source, ranges)?.index;
}

/**
 * Returns a function from a range of `storedText` to its pieces in `sourceText`, in the passage's order. There are
 * several where the file interrupts the passage, as a page's header does, and none where its position is not certain.
 * In both texts, a line break ends a paragraph.
 */
export function createPassageLocator(
  storedText: string,
  sourceText: string,
  { ignoresHyphens = false } = {},
): (passage: TextRange) => TextRange[] {
  const ignored = ignoresHyphens ? /[\p{Cf}\p{Cc}\uFFFC\u2010\u2011-]/u : /[\p{Cf}\p{Cc}\uFFFC]/u;
  const stored = createKeyedText(storedText, ignored);
  const source = { ...createKeyedText(sourceText, ignored), remainingSteps: 0 };
  const wholeIndex = source.key.indexOf(stored.key);
  const isVerbatim =
    wholeIndex >= 0 &&
    source.boundaries[wholeIndex + stored.key.length] === BOUNDARY.paragraph &&
    !source.key.includes(stored.key, wholeIndex + 1);
  return ({ start, end }) => {
    const [first, limit] = [
      stored.ends.findIndex((offset) => offset > start),
      stored.starts.findLastIndex((offset) => offset < end) + 1,
    ];
    if (first < 0 || first >= limit) return [];
    if (isVerbatim) return [{ start: source.starts[wholeIndex + first], end: source.ends[wholeIndex + limit - 1] }];
    source.remainingSteps = MAX_STEPS;
    const pieces: TextRange[] = [];
    let [locatedLength, missedCount] = [0, 0];
    for (let index = first; index < limit && missedCount <= MAX_MISSED_TOKENS;) {
      const token = readToken(stored, index, limit);
      const sourceIndex = locateToken(stored, index, token, source);
      let { length } = token;
      if (sourceIndex === undefined) missedCount++;
      else {
        length = measureMatch(stored.key, index, source.key, sourceIndex, 1, limit - index);
        while (index + length < limit && stored.boundaries[index + length] === BOUNDARY.none) length--;
        pieces.push({ start: source.starts[sourceIndex], end: source.ends[sourceIndex + length - 1] });
        locatedLength += length;
      }
      index += length;
    }
    return source.remainingSteps >= 0 && locatedLength >= (limit - first) * MIN_LOCATED_SHARE ? pieces : [];
  };
}
