// A criterion whose levels have their points, and where those came from.
import type { Level } from '../rubric.ts';
import type { DraftCriterion, DraftLevel } from './draft.ts';
import { getValue, type Range } from './level-text.ts';
import { isLevelName } from './vocabulary.ts';

/** The source states 'own' and 'header' points, in a level's cell or above it. The others are inferred. */
export type Origin = 'own' | 'header' | 'percentages' | 'key' | 'order' | 'maximum';

export interface ScoredCriterion extends Omit<DraftCriterion, 'levels'> {
  levels: Level[];
  origin: Origin;
  /** The highest points in the table's header. */
  headerTop?: number;
}

export const getLabel = ({ own, header }: DraftLevel): string => header?.label || own.label;

function getDescription(draft: DraftLevel, usesOwnValue: boolean): string {
  const { own, header, text } = draft;
  const value = getValue(own);
  // Under a titled column, a few words that open the cell are part of its description.
  const hasOtherLabel = own.label !== '' && own.label.toLowerCase() !== getLabel(draft).toLowerCase();
  const isPoints = usesOwnValue || (value?.max === getValue(header)?.max && own.description !== '');
  if (value ? !isPoints : hasOtherLabel) return text.replaceAll('\n', ' ');
  return hasOtherLabel ? `${own.label} ${own.description}`.trim() : own.description;
}

/** `ranges` is parallel to the levels. Unless `usesOwnValues`, a number in a level's text stays in its description. */
export function buildLevels({ levels }: DraftCriterion, ranges: Range[], usesOwnValues = false): Level[] {
  const byLabel = Map.groupBy(levels, getLabel);
  return levels.map((draft, index) => {
    const { min, max } = ranges[index];
    const [label, description] = [getLabel(draft), getDescription(draft, usesOwnValues)];
    // Words that open several cells, such as "EVIDENCE:", name no level.
    const isLeadIn =
      !draft.header?.label && draft.text.includes(`${label}:`) && !isLevelName(label) && byLabel.get(label)!.length > 1;
    return {
      points: max,
      ...(min < max && { minPoints: min }),
      ...(label && isLeadIn ? { label: '', description: `${label}: ${description}` } : { label, description }),
    };
  });
}
