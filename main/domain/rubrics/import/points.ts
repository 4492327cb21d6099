// Decides the points of each level. Any that the source does not state come with a warning.
import { formatLimitedList } from '../../text/lists.ts';
import { MAX_LEVELS } from '../rubric.ts';
import type { DraftCriterion, DraftLevel, Notes } from './draft.ts';
import { detectBestLevel, scoreByKey, scoreByOrder, scoreChecklistItem, type BestLevel } from './inferred-points.ts';
import { getValue } from './level-text.ts';
import { getLabel, type Origin, type ScoredCriterion } from './scored-criterion.ts';
import { quoteText, type RubricChoices } from './source.ts';
import { hasDistinctValues, scoreStatedLevels } from './stated-points.ts';
import { isNotApplicable } from './vocabulary.ts';

const isBlank = ({ own, text }: DraftLevel): boolean => !text && !own.label && !own.description && !getValue(own);
const listNames = (criteria: { name: string }[]): string =>
  formatLimitedList(new Set(criteria.map(({ name }) => name)));

/** Removes levels marked "N/A", and blank ones above the best that is described where others' are described. */
function removeUnusedLevels(criterion: DraftCriterion, all: DraftCriterion[], notes: Notes): DraftLevel[] {
  const hasOwnValues = criterion.levels.filter(({ own }) => own.evidence === 'stated').length > 1;
  const described = criterion.levels.filter((level) => !isBlank(level) && !isNotApplicable(level.text));
  const top = Math.max(...described.map(({ header }) => header?.points?.max ?? Infinity));
  const isDescribedElsewhere = (points: number): boolean =>
    all.some(({ levels }) => levels.some((level) => level.header?.points?.max === points && !isBlank(level)));
  const isUnused = (level: DraftLevel): boolean => {
    const points = level.header?.points?.max ?? -Infinity;
    if (isNotApplicable(level.text) && !getValue(level.own)) return true;
    return isBlank(level) && (hasOwnValues || (points > top && isDescribedElsewhere(points)));
  };
  const unused = described.length > 1 ? criterion.levels.filter(isUnused) : [];
  const titles = unused.map((level) => getLabel(level) || String(getValue(level.header)?.max ?? '')).filter(Boolean);
  if (titles.length > 0)
    notes.warnings.push(
      `${criterion.name} has no description under ${formatLimitedList(new Set(titles))}, so its scale omits ${titles.length > 1 ? 'those levels' : 'that level'}.`,
    );
  return criterion.levels.filter((level) => !unused.includes(level));
}

/** Levels of which only some have points get none by order, since that would replace the points that they have. */
function describeMissingPoints({ name, levels }: DraftCriterion): string | undefined {
  const hasPoints = ({ own, header }: DraftLevel): boolean =>
    Boolean(getValue(header)?.max || (own.evidence === 'stated' && getValue(own)?.max));
  const hasMostlyNumbers = levels.filter(({ own }) => getValue(own)?.max).length * 2 > levels.length;
  if (!levels.some(hasPoints) && (!hasMostlyNumbers || hasDistinctValues(levels.map(({ own }) => own))))
    return undefined;
  const missing = levels.find(({ own, header }) => !getValue(header) && !getValue(own)) ?? levels[0];
  return `In ${name}, the level ${quoteText(getLabel(missing) || missing.text)} has no points of its own, but others do.`;
}

export interface ScoringResult {
  criteria: ScoredCriterion[];
  /** Set if some levels have no points: which is the best, or null if the wording does not tell. */
  bestLevel?: BestLevel | null;
}

/** `unusedText` is the rest of the source, which may have a key to the levels. */
export function assignPoints(
  drafts: DraftCriterion[],
  unusedText: string,
  choices: RubricChoices,
  notes: Notes,
): ScoringResult {
  // Ranking the levels takes quadratic time, so the limit is checked first.
  const oversized = drafts.find(({ levels }) => levels.length > MAX_LEVELS);
  if (oversized) {
    notes.problems.push(`${quoteText(oversized.name)} has more than ${MAX_LEVELS} levels.`);
    return { criteria: [] };
  }
  const criteria = drafts.map((draft) => ({ ...draft, levels: removeUnusedLevels(draft, drafts, notes) }));
  const trustsBareNumbers = criteria.every(
    ({ levels }) => levels.length < 2 || hasDistinctValues(levels.map(({ own }) => own)),
  );
  const unscored: DraftCriterion[] = [];
  const results = criteria.map((criterion): ScoredCriterion | undefined => {
    if (criterion.levels.length < 2) return scoreChecklistItem(criterion, notes);
    const stated = scoreStatedLevels(criterion, trustsBareNumbers, notes);
    if (stated) return stated;
    const problem = describeMissingPoints(criterion);
    if (problem) notes.problems.push(problem);
    const keyed = problem ? undefined : scoreByKey(criterion, unusedText);
    if (!problem && !keyed) unscored.push(criterion);
    return keyed;
  });

  const bestLevel = unscored.length > 0 ? (choices.bestLevel ?? detectBestLevel(unscored) ?? null) : undefined;
  const scored = results.flatMap((result, index) =>
    bestLevel && unscored.includes(criteria[index]) ? scoreByOrder(criteria[index], bestLevel) : (result ?? []),
  );
  if (bestLevel === null)
    notes.problems.push('The levels have no points, and their wording does not show which is the best.');
  else if (unscored.length > 0 && scored.some(({ origin }) => origin === 'own' || origin === 'header'))
    notes.problems.push(`The levels of ${listNames(unscored)} have no points, but those of other criteria do.`);
  notes.warnings.push(...describeOrigins(scored));
  return { criteria: scored, bestLevel };
}

function describeOrigins(criteria: ScoredCriterion[]): string[] {
  const describeScale = ({ levels }: ScoredCriterion): string =>
    levels.map(({ label, description, points }) => `${label || quoteText(description)} = ${points}`).join(', ');
  return [...Map.groupBy(criteria, ({ origin }) => origin)].flatMap(([origin, group]) => {
    const sentences: Partial<Record<Origin, string>> = {
      order: `The levels have no points, so they are given points by order: ${describeScale(group[0])}.`,
      key: `The points come from a key outside the table: ${describeScale(group[0])}.`,
      percentages: `In ${listNames(group)}, the levels are percentages, and are turned into points out of the criterion’s maximum.`,
      maximum: `There is only a maximum for ${listNames(group)}, so any whole number of points up to it can be given.`,
    };
    return sentences[origin] ?? [];
  });
}
