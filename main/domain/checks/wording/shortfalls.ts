// Rewrites a count that is relative to the row's target, such as "missing 1 quotation", as an absolute count.
import { findCountStatements, type CountStatement } from './count-statements.ts';
import { isPlainWording } from './plain-wording.ts';

const SHORTFALL_BEFORE =
  /\b(?:missing|lack(?:s|ing)?|(?:leaves|left) out|omit(?:s|ted)?|forg[eo]ts?|all (?:but|except)|short by)(?: only| just)? $/;
const SHORTFALL_AFTER = /^(?: (?:is|are|was|were))? (?:missing|short|left out|omitted)\b/;

/** `target` is the count that the best level or the name asks for. `text` is unchanged unless it states only a shortfall. */
export function resolveShortfall(text: string, target: CountStatement | undefined): string {
  const statements = findCountStatements(text.replace(/ short\b/, ' is short'));
  if (!target?.min || target.isIndefinite || statements.length !== 1) return text;
  const [{ unit, min = 0, max = Infinity, before, after, modifiers }] = statements;
  // Required terms are also called words.
  const isSameUnit = !unit || unit === target.unit || (unit === 'words' && (target.unit ?? 'terms') === 'terms');
  const rest = `${before.replace(SHORTFALL_BEFORE, '')} ${modifiers} ${after.replace(SHORTFALL_AFTER, '')}`;
  const isShortfall = SHORTFALL_BEFORE.test(before) || SHORTFALL_AFTER.test(after);
  const isOneSentence = !/[.;!?] ./.test(text);
  if (!isShortfall || !isSameUnit || !isOneSentence || !isPlainWording(rest) || max === 0 || min > target.min)
    return text;
  const [low, high] = [target.min - max, target.min - Math.max(1, min)];
  return low > 0 ? `${low}-${high}` : `at most ${high}`;
}
