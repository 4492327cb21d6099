// A scored criterion as a draft reads it: how well the student did, and which level to aim for.
import { sortFromWorst } from '../checks/requirements.ts';
import type { Level, StoredCriterion } from '../rubrics/rubric.ts';
import { getBounds, getOrientedLevelIndex, orientScore } from '../rubrics/scale.ts';
import { getLevelRank, type EssayEvidence } from './absences.ts';

export interface DraftRow {
  /** The criterion's index in the rubric. */
  index: number;
  criterion: StoredCriterion;
  /** The teacher gave or approved the score. */
  isConfirmed: boolean;
  level: Level;
  /** From 0 at the worst score to 1 at the best level. */
  standing: number;
  /** `best` leaves nothing to improve, and `worst` nothing to praise. */
  band: 'best' | 'good' | 'partial' | 'worst';
  /** The description to aim for. Empty at the best level, and where the levels above have none. */
  goal: string;
  /** The description of the level reached. Empty if that level is below the standard, or adds nothing to the criterion's name. */
  achievement: string;
  hasFullMarks: boolean;
}

/** A low score within a wide best level, such as 3 in "1 to 10", stands at most this far above its share of the scale. */
const MAX_RANGE_BONUS = 0.25;
/** Marks a description that includes a weakness. */
const CONCESSION = /\b(?:but|although|though|may be|somewhat|weak|lacks?)\b/i;
const STANDARD_LABEL = /^(?:meets|met|meeting|proficient|at standard)\b/i;

/** Empty for a description such as "Yes", "Good" or the criterion's `name`. */
function selectDescription(name: string, level: Level | undefined): string {
  const description = level?.description ?? '';
  return /\s/.test(description) && description.toLowerCase() !== name.toLowerCase() ? description : '';
}

/** The lower levels describe weaknesses, so they are never the goal. */
function findGoal({ name }: StoredCriterion, levels: Level[], rank: number): string {
  const firstRank = Math.min(levels.length - 1, Math.max(rank + 1, Math.ceil(levels.length / 2)));
  const candidates = [...levels.slice(firstRank), ...(isSinglePoint(levels) && rank === 0 ? [levels[1]] : [])];
  const described = candidates.filter(({ description }) => description);
  return selectDescription(
    name,
    described.find(({ description }) => !CONCESSION.test(description)) ?? described.at(-1),
  );
}

/** A single-point rubric describes only its middle level, which is the standard. */
const isSinglePoint = (levels: Level[]): boolean =>
  levels.length === 3 && levels.every(({ description }, rank) => Boolean(description) === (rank === 1));

const isStandard = (levels: Level[], rank: number): boolean =>
  isSinglePoint(levels) || STANDARD_LABEL.test(levels[rank].label);

function getBand(levels: Level[], rank: number, standing: number): DraftRow['band'] {
  if (standing >= 1) return 'best';
  if (rank === 0) return 'worst';
  return standing > 0.5 || isStandard(levels, rank) ? 'good' : 'partial';
}

/** Omits the criteria without a score. */
export function listDraftRows(criteria: StoredCriterion[], cells: EssayEvidence['cells']): DraftRow[] {
  return criteria.flatMap((criterion, index) => {
    const cell = cells[index];
    if (!cell) return [];
    const [levels, rank] = [sortFromWorst(criterion), getLevelRank(criterion, cell.score)];
    const { min, max } = getBounds(criterion);
    const standing = Math.min(
      getOrientedLevelIndex(criterion, cell.score) / (levels.length - 1),
      (orientScore(criterion, cell.score) - min) / (max - min) + MAX_RANGE_BONUS,
    );
    const band = getBand(levels, rank, standing);
    const goal = band === 'best' ? '' : findGoal(criterion, levels, rank);
    const [level, hasFullMarks] = [levels[rank], orientScore(criterion, cell.score) === max];
    const achievement = band === 'best' || isStandard(levels, rank) ? selectDescription(criterion.name, level) : '';
    return {
      index,
      criterion,
      isConfirmed: cell.by === 'teacher' || cell.isApproved,
      level,
      standing,
      band,
      goal,
      achievement,
      hasFullMarks,
    };
  });
}
