import { tokenize, type Token } from './tokens.ts';

/** A range of token or clause indices, end exclusive. */
export interface Range {
  from: number;
  to: number;
}

const SPLIT_AFTER = new Set([',', ';', ':']);
const SPLIT_BEFORE = new Set(['because', 'but', 'so']);
const MAX_CLAUSE_TOKENS = 30;
/** No essay of the training corpora exceeds these. */
const [MAX_MARKS_PER_WORD, MAX_EXTRA_MARKS] = [0.5, 500];

/** Splits an essay into the units that the reader labels. Argument spans almost always align with these boundaries. */
export function splitClauses(tokens: Token[]): Range[] {
  const clauses: Range[] = [];
  let from = 0;
  for (let index = 1; index <= tokens.length; index++) {
    const token: Token | undefined = tokens[index];
    const isBoundary =
      !token ||
      token.startsSentence ||
      SPLIT_BEFORE.has(token.form) ||
      (SPLIT_AFTER.has(tokens[index - 1].form) && (token.spaceBefore || token.kind !== 'mark')) ||
      index - from >= MAX_CLAUSE_TOKENS + (token.kind === 'mark' ? 2 : 0);
    if (!isBoundary) continue;
    clauses.push({ from, to: index });
    from = index;
  }
  return clauses;
}

export interface PreparedText {
  tokens: Token[];
  clauses: Range[];
}

/**
 * A mark costs the reader as much as a word. In a text with far more marks than prose has, such as one with ruled lines
 * or pasted code, this keeps only the first sentence-ending mark after each word.
 */
function removeExcessMarks(tokens: Token[]): Token[] {
  const markCount = tokens.filter(({ kind }) => kind === 'mark').length;
  if (markCount <= MAX_EXTRA_MARKS + MAX_MARKS_PER_WORD * (tokens.length - markCount)) return tokens;
  const retainedTokens: Token[] = [];
  let removedStart = { startsSentence: false, startsParagraph: false };
  for (const token of tokens) {
    const start = {
      startsSentence: removedStart.startsSentence || token.startsSentence,
      startsParagraph: removedStart.startsParagraph || token.startsParagraph,
    };
    const previousKind = retainedTokens.at(-1)?.kind ?? 'mark';
    const isRetained = token.kind !== 'mark' || (/^[.!?]/.test(token.form) && previousKind !== 'mark');
    if (isRetained) retainedTokens.push({ ...token, ...start });
    removedStart = isRetained ? { startsSentence: false, startsParagraph: false } : start;
  }
  return retainedTokens;
}

export function prepareText(text: string): PreparedText {
  const tokens = removeExcessMarks(tokenize(text));
  return { tokens, clauses: splitClauses(tokens) };
}
