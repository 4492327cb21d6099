// Tells the titles of groups from their criteria, where both state a maximum.
import { sum } from '../../../../models/math/statistics.ts';
import { parseCriterionTitle } from './criterion-title.ts';
import type { LevelText } from './level-text.ts';
import type { RowRole } from './source.ts';
import { isTotalLine } from './vocabulary.ts';

export interface Line {
  index: number;
  text: string;
  isBulleted: boolean;
  isHeading: boolean;
  /** Set if the line could be a level. */
  level?: LevelText;
  /** Whether the line could be a criterion with a maximum or a weight. */
  hasMaximum: boolean;
  role?: RowRole;
}

const MAX_GROUP_SIZE = 20;
const LINE_STARTS = [/^[_(]/, /^[IVX]{1,4}[.)] /, /^[A-Z][.)] /, /^[a-z][.)] /, /^\d{1,2}[.)] /, /^\d/];

/** Lines of one depth start alike: with a bullet, a blank to write in, a list marker or their points. */
const getLineForm = ({ text, isBulleted, isHeading }: Line): string =>
  [isBulleted, isHeading, LINE_STARTS.findIndex((pattern) => pattern.test(text))].join();

/** The maximum or the percentage that `text` states, or NaN. */
export function getShare(text: string): number {
  const { maximum, weight } = parseCriterionTitle(text);
  return maximum ?? (weight?.kind === 'percentage' ? weight.value : NaN);
}

/**
 * The indexes of the groups' titles in a list that marks them in no way. There are none unless every one of `shares`
 * is a title or its member, and the titles add up to `total`.
 */
export function findSubtotalIndexes(shares: number[], total: number): number[] {
  const indexes: number[] = [];
  let remainder = 0;
  shares.forEach((share, index) => {
    if (remainder === 0) indexes.push(index);
    remainder = remainder === 0 ? share : remainder - share;
  });
  return remainder === 0 && sum(indexes.map((index) => shares[index])) === total ? indexes : [];
}

/** A line with a maximum may only title the criteria after it, whose maxima add up to its own. */
export function unmarkGroupTitles(lines: Line[]): void {
  const marked = lines.filter(({ role }) => role === 'criterion' || role === 'level');
  const criteria = marked.flatMap((line, index) =>
    line.role === 'criterion'
      ? { line, maximum: getShare(line.text), isBare: marked[index + 1]?.role === 'criterion' }
      : [],
  );
  const totalLine = lines.findLast(({ text }) => isTotalLine(text));
  const statedTotal = totalLine ? getShare(totalLine.text) : criteria[0]?.line.text.includes('%') ? 100 : NaN;
  const subtotalIndexes = findSubtotalIndexes(
    criteria.map(({ maximum }) => maximum),
    statedTotal,
  );
  if (
    subtotalIndexes.length > 0 &&
    subtotalIndexes.every((index) => criteria[index].isBare && criteria[index].maximum !== criteria[index + 1].maximum)
  ) {
    for (const index of subtotalIndexes) criteria[index].line.role = 'ignored';
    return;
  }
  let innerForm: string | undefined;
  criteria.forEach(({ line, maximum, isBare }, index) => {
    const next = criteria[index + 1]?.line;
    if (!isBare || line.role !== 'criterion' || getLineForm(line) === innerForm) return;
    const isOuter = getLineForm(line) !== getLineForm(next);
    const isDocumentTotal = line === lines[0] && /total|essay|paper|assignment/i.test(line.text);
    let total = 0;
    const memberCount =
      criteria.slice(index + 1, index + MAX_GROUP_SIZE).findIndex((other) => (total += other.maximum) === maximum) + 1;
    if (memberCount > 1 && (isOuter || isDocumentTotal)) line.role = 'ignored';
    // The only member of a group says what earns the points of the criterion that the title names.
    else if (
      memberCount === 1 &&
      isOuter &&
      (getLineForm(next) === innerForm || /^\d+ ?(?:p(?:oin)?t|mark)/i.test(next.text))
    )
      next.role = 'continuation';
    else return;
    if (!isDocumentTotal) innerForm = getLineForm(next);
  });
}
