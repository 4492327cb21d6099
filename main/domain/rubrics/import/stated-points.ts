// The points that a criterion's cells or its header state.
import { roundToHundredths } from '../scale.ts';
import type { DraftCriterion, DraftLevel, Notes } from './draft.ts';
import { getValue, isMonotonic, type LevelText } from './level-text.ts';
import { buildLevels, type ScoredCriterion } from './scored-criterion.ts';
import { quoteText } from './source.ts';

const listTops = (texts: (LevelText | undefined)[]): number[] => texts.map((text) => getValue(text)?.max ?? NaN);

export const hasDistinctValues = (texts: (LevelText | undefined)[]): boolean =>
  texts.every(getValue) && new Set(listTops(texts)).size > 1;

/** Whether the numbers in the cells are points, rather than counts such as of sources or errors. */
function areOwnValuesPoints({ name, levels }: DraftCriterion, trustsBareNumbers: boolean, notes: Notes): boolean {
  const [owns, headers] = [levels.map(({ own }) => own), levels.map(({ header }) => header)];
  if (!hasDistinctValues(owns)) return false;
  if (owns.some(({ evidence }) => evidence === 'stated')) return true;
  if (!hasDistinctValues(headers)) return trustsBareNumbers;

  const [ownTops, headerTops] = [owns, headers].map(listTops);
  const ratios = ownTops.flatMap((top, index) => (headerTops[index] ? top / headerTops[index] : []));
  if (ratios.length > 1 && new Set(ratios).size === 1) return true;
  const followsHeader = isMonotonic(ownTops) && ownTops[0] < ownTops[1] === headerTops[0] < headerTops[1];
  if (followsHeader && !trustsBareNumbers)
    notes.warnings.push(
      `The numbers in the cells of ${name} are read as descriptions. Its points come from the header.`,
    );
  return followsHeader && trustsBareNumbers;
}

const contradictsHeader = ({ own, header }: DraftLevel): boolean =>
  own.evidence === 'stated' && own.points !== undefined && own.points.max !== header?.points?.max;

/** Undefined if some level has no points. `trustsBareNumbers` says that every criterion has numbers in its cells. */
export function scoreStatedLevels(
  criterion: DraftCriterion,
  trustsBareNumbers: boolean,
  notes: Notes,
): ScoredCriterion | undefined {
  const { levels, name, maximum } = criterion;
  const headers = levels.map(({ header }) => header);
  const headerTop = hasDistinctValues(headers) ? Math.max(...listTops(headers)) : undefined;
  const usesOwn = areOwnValuesPoints(criterion, trustsBareNumbers, notes);
  if (!usesOwn && headerTop === undefined) return undefined;
  const conflict = usesOwn ? undefined : levels.find(contradictsHeader);
  if (conflict) notes.problems.push(`In ${name}, ${quoteText(conflict.text)} has other points than its column.`);

  const texts = usesOwn ? levels.map(({ own }) => own) : headers;
  const points = texts.flatMap((text) => text?.points ?? []);
  const percentages = texts.flatMap((text) => text?.percentage ?? []);
  const [hasPoints, hasPercentages] = [points, percentages].map(({ length }) => length === levels.length);
  const reachesMaximum = hasPoints && (usesOwn || points.some(({ max }) => max === maximum));
  if (hasPercentages && maximum !== undefined && !reachesMaximum) {
    const scale = (value: number): number => roundToHundredths((value * maximum) / 100);
    const ranges = percentages.map(({ min, max }) => ({ min: scale(min), max: scale(max) }));
    return { ...criterion, maximum: undefined, origin: 'percentages', levels: buildLevels(criterion, ranges, usesOwn) };
  }
  if (!hasPoints && !hasPercentages) return undefined;

  const ranges = hasPoints ? points : percentages;
  if (!isMonotonic(ranges.map(({ max }) => max))) notes.warnings.push(`The points of ${name} are not in order.`);
  if (texts.every((text) => text?.evidence === 'ordinal'))
    notes.warnings.push('The numbers of the levels are used as their points.');
  const scale = buildLevels(criterion, ranges, usesOwn);
  // "Evidence (0-3)" may describe only the levels that earn a point.
  if (criterion.minimum === 0 && ranges.every(({ min }) => min > 0))
    scale.splice(ranges[0].max < ranges[1].max ? 0 : scale.length, 0, {
      points: 0,
      label: 'No marks',
      description: '',
    });
  return { ...criterion, origin: usesOwn ? 'own' : 'header', headerTop, levels: scale };
}
