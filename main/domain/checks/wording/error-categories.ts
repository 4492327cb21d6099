// Which kinds of language error a row counts.
import type { CountStatement } from './count-statements.ts';
import type { Row } from './row.ts';

/** 'other' is grammar or punctuation without the rest, which no check counts on its own. */
export type ErrorScope = 'all' | 'spelling' | 'other';

const SPELLING = /spel|\btypos?\b/;
const NON_SPELLING = [/gramm|usage/, /punctuation|capital/];
const EVERY_CATEGORY = /mechanic|convention|\b(?:spag|gps|cups)\b|proofread|\bedit/;

/** Undefined if `text` names no category. */
export function readErrorScope(text: string): ErrorScope | undefined {
  const otherCount = NON_SPELLING.filter((category) => category.test(text)).length;
  if (EVERY_CATEGORY.test(text) || otherCount + Number(SPELLING.test(text)) > 1) return 'all';
  if (otherCount > 0) return 'other';
  return SPELLING.test(text) ? 'spelling' : undefined;
}

/** A statement that names no category has the scope of the levels if it has no noun, and else that of the whole row. */
export function getErrorScope({ phrase, before, after }: CountStatement, row: Row): ErrorScope {
  const complement = /^ (?:in|of|with) [a-z ,]+/.exec(after)?.[0] ?? '';
  const subject = /\b[a-z]+(?: (?:is|are|has|have))?:? $/.exec(before)?.[0] ?? '';
  const hasNoun = /error|mistake|slip/.test(phrase);
  return (
    readErrorScope(`${phrase} ${complement} ${/\b(?:and|or) /.test(before) ? '' : subject}`) ??
    readErrorScope(hasNoun ? row.text : row.text.slice(row.name.length)) ??
    readErrorScope(row.name) ??
    'all'
  );
}
