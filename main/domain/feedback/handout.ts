import { isUnapproved, type ScoreCell } from '../grades/grade.ts';
import type { ReleasedGrade } from '../grades/release.ts';
import type { Level, StoredCriterion } from '../rubrics/rubric.ts';
import {
  computeTotalBounds,
  getBounds,
  getReachedLevelIndex,
  getReversalHint,
  hasPercentageWeights,
} from '../rubrics/scale.ts';
import type { ClassmateDataLocation } from './classmate-data.ts';
import type { HandoutPaper } from './handout-paper.ts';

export interface GridLevel {
  /** The label and the points. */
  heading: string;
  description: string;
  isReached: boolean;
}

export interface GridRow {
  name: string;
  score: string;
  /** Qualifies `score`: its weight, its direction, or that it is an estimate. */
  note: string;
  /** Empty for a long scale of bare numbers. */
  levels: GridLevel[];
}

/** The content of one student's feedback file. Flags and comparisons are omitted, since they refer to classmates. */
export interface Handout extends HandoutPaper {
  essayId: number;
  /** Identifies the essay to the teacher. */
  label: string;
  /** Without the extension. */
  fileName: string;
  title: string;
  student: string;
  /** The paragraphs of the feedback and of the comment on the whole essay. */
  message: string[];
  grid: GridRow[];
  /** The total and the final grade. */
  scores: [name: string, value: string, note: string][];
  isWorksheet: boolean;
  hasOriginal: boolean;
  /** If it is defined, the original file must not go back. */
  classmateData: ClassmateDataLocation;
}

const ESTIMATE_NOTE = 'estimate, not confirmed by your teacher';
/** More levels are not legible across a page. */
const MAX_GRID_LEVELS = 7;
const LEVEL_WINDOW_SIZE = 5;

const joinNotes = (...notes: (string | false | undefined)[]): string => notes.filter(Boolean).join('; ');

function formatLevelHeading({ label, points, minPoints = points }: Level): string {
  const range = minPoints === points ? `${points}` : `${minPoints}${minPoints < 0 ? ' to ' : '–'}${points}`;
  return !label || label.replace(/ ?[-–] ?/, '–') === range ? range : `${label} (${range})`;
}

function selectGridLevels(criterion: StoredCriterion, cell: ScoreCell | null): GridLevel[] {
  const reachedIndex = cell ? getReachedLevelIndex(criterion, cell.score) : -1;
  const levels = criterion.levels.map((level, index) => ({
    heading: formatLevelHeading(level),
    description: level.description,
    isReached: index === reachedIndex,
  }));
  if (levels.length <= MAX_GRID_LEVELS) return levels;
  if (!cell || criterion.levels.every(({ label, description }) => !description && !/\p{L}/u.test(label))) return [];
  const centredStart = reachedIndex - Math.floor(LEVEL_WINDOW_SIZE / 2);
  const start = Math.max(0, Math.min(centredStart, levels.length - LEVEL_WINDOW_SIZE));
  return levels.slice(start, start + LEVEL_WINDOW_SIZE);
}

function describeWeight({ weight = 1 }: StoredCriterion, criteria: StoredCriterion[]): string | false {
  if (criteria.some(({ holistic }) => holistic)) return false;
  return hasPercentageWeights(criteria) ? `${weight}% of the total` : weight !== 1 && `counts × ${weight}`;
}

/** One row for each criterion, or none if no criterion has a released score. */
export function buildHandoutGrid(criteria: StoredCriterion[], { cells }: Pick<ReleasedGrade, 'cells'>): GridRow[] {
  if (!cells.some(Boolean)) return [];
  return criteria.map((criterion, index) => {
    const cell = cells[index];
    const hint = getReversalHint(criterion);
    const levels = selectGridLevels(criterion, cell);
    const isWindow = levels.length > 0 && levels.length < criterion.levels.length;
    return {
      name: criterion.name,
      score: !cell ? 'Not marked' : hint ? String(cell.score) : `${cell.score} / ${getBounds(criterion).max}`,
      note: joinNotes(
        isUnapproved(cell) && ESTIMATE_NOTE,
        hint,
        describeWeight(criterion, criteria),
        isWindow && `${levels.length} of ${criterion.levels.length} levels shown`,
      ),
      levels,
    };
  });
}

export function buildHandoutScores(criteria: StoredCriterion[], grade: ReleasedGrade): Handout['scores'] {
  const { total, totalOverride, percent, letter, daysLate, excused, isEstimate } = grade;
  if (excused) return [['Total', 'Excused', '']];
  const estimateNote = isEstimate && ESTIMATE_NOTE;
  const totalNote = joinNotes(totalOverride !== null && 'set by your teacher', estimateNote);
  const lateNote = daysLate > 0 && `${daysLate} ${daysLate === 1 ? 'day' : 'days'} late`;
  const rows: Handout['scores'] = [];
  if (total !== null) rows.push(['Total', `${total} / ${computeTotalBounds(criteria).max}`, totalNote]);
  if (percent !== null) rows.push(['Grade', `${percent}% ${letter ?? ''}`.trim(), joinNotes(lateNote, estimateNote)]);
  return rows;
}
