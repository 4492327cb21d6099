import { mean } from '../../../models/math/statistics.ts';
import type { Estimate } from '../../../models/scorer/estimate.ts';
import type { Assignment } from '../assignments/assignment.ts';
import { computeExactTotal, computeTotalBounds, getExtremeMark, type Bounds } from '../rubrics/scale.ts';
import type { LoadedPrediction, StoredFlag } from '../scoring/predictions.ts';
import { getEssayLabel, type Essay } from '../submissions/essay.ts';
import { computeFinalGrade, type FinalGrade } from './final-grade.ts';
import { getCellKey, type Mark } from './marks.ts';
import {
  hasSuspendedOverride,
  resolveTotalOverride,
  type OverrideState,
  type TotalOverride,
} from './total-override.ts';

/** A criterion's scores are first estimates until the teacher has marked it on this many essays. */
export const MIN_CALIBRATION_MARKS = 3;

/** The effective score: the teacher's mark, else the approved prediction, else the latest prediction. */
export interface ScoreCell extends Estimate {
  by: 'teacher' | 'model';
  firstEstimate: boolean;
  /** The score is the model's, and the teacher has approved it. */
  isApproved: boolean;
  /** The trained model that contributed to the prediction, if any. */
  trainedModelId?: number;
}

/** Whether `cell` holds a score of the model's that the teacher has not approved. */
export const isUnapproved = (cell: ScoreCell | null): boolean => cell?.by === 'model' && !cell.isApproved;

export interface Grade extends Essay, FinalGrade, OverrideState {
  label: string;
  /** Parallel to the rubric's criteria; null for an unscored criterion. */
  cells: (ScoreCell | null)[];
  /** The teacher has marked or approved every criterion, or set the total, for this version under this rubric. */
  isConfirmed: boolean;
  /** Nothing is left to do: the grade is confirmed, or the essay excused. */
  isFinalised: boolean;
  status: 'marked' | 'partly-marked' | 'approved' | 'scored' | 'unscored';
  /** The probability that the teacher would give a different score, averaged over the criteria. */
  meanErrorProbability: number;
  flags: StoredFlag[];
}

/** Whether the version has any mark or approved score, or a total of the teacher's own, even one that has lapsed. */
export const hasTeacherGrade = (grade: Grade): boolean =>
  grade.cells.some((cell) => cell && !isUnapproved(cell)) ||
  grade.totalOverride !== null ||
  hasSuspendedOverride(grade);

/** Everything stored that grades depend on. Marks and predictions are keyed by `getCellKey`, the rest by version id. */
export interface GradeInputs {
  assignment: Assignment;
  marks: Map<string, Mark>;
  approvedPredictions: Map<string, LoadedPrediction>;
  latestPredictions: Map<string, LoadedPrediction>;
  flags: Map<number, StoredFlag[]>;
  totalOverrides: Map<number, TotalOverride>;
}

/** An approved prediction takes precedence over the latest one. */
export function selectPrediction(
  { approvedPredictions, latestPredictions }: Pick<GradeInputs, 'approvedPredictions' | 'latestPredictions'>,
  cellKey: string,
): LoadedPrediction | undefined {
  return approvedPredictions.get(cellKey) ?? latestPredictions.get(cellKey);
}

function computeCell(inputs: GradeInputs, cellKey: string): ScoreCell | null {
  const mark = inputs.marks.get(cellKey)?.value;
  if (mark !== undefined)
    return {
      score: mark,
      raw: mark,
      low: mark,
      high: mark,
      errorProbability: 0,
      by: 'teacher',
      firstEstimate: false,
      isApproved: false,
    };
  const prediction = selectPrediction(inputs, cellKey);
  if (!prediction) return null;
  const { score, raw, low, high, errorProbability, trainingMarkCount, trainedModelId } = prediction;
  return {
    score,
    raw,
    low,
    high,
    errorProbability,
    by: 'model',
    firstEstimate: trainingMarkCount < MIN_CALIBRATION_MARKS,
    isApproved: inputs.approvedPredictions.has(cellKey),
    trainedModelId: trainedModelId ?? undefined,
  };
}

function getStatus(
  { marks, approvedPredictions }: GradeInputs,
  cellKeys: string[],
  cells: Grade['cells'],
): Grade['status'] {
  if (cellKeys.every((key) => marks.has(key))) return 'marked';
  if (cellKeys.every((key) => marks.has(key) || approvedPredictions.has(key))) return 'approved';
  if (cellKeys.some((key) => marks.has(key))) return 'partly-marked';
  return cells.some(Boolean) ? 'scored' : 'unscored';
}

interface TotalScale extends Bounds {
  exactMax: number;
}

function computeGrade(inputs: GradeInputs, scale: TotalScale, essay: Essay, label: string): Grade {
  const { rubric, policy } = inputs.assignment;
  const cellKeys = rubric.criteria.map(({ id }) => getCellKey(essay.id, id));
  const cells = cellKeys.map((key) => computeCell(inputs, key));
  const status = getStatus(inputs, cellKeys, cells);
  const rubricTotal = computeExactTotal(
    rubric.criteria,
    cells.map((cell) => cell?.score ?? null),
  );
  const override = resolveTotalOverride(inputs.totalOverrides.get(essay.id), essay.id, scale, policy.allowsExtraCredit);
  const hasConfirmedScores = status === 'marked' || status === 'approved';
  const isConfirmed = override.totalOverride !== null || (hasConfirmedScores && !hasSuspendedOverride(override));
  return {
    ...essay,
    label,
    cells,
    ...override,
    ...computeFinalGrade(policy, scale.exactMax, override.totalOverride ?? rubricTotal, essay),
    status,
    isConfirmed,
    isFinalised: isConfirmed || essay.excused,
    meanErrorProbability: mean(cells.map((cell) => cell?.errorProbability ?? 1)),
    flags: inputs.flags.get(essay.id) ?? [],
  };
}

export function computeGrades(inputs: GradeInputs, essays: Essay[]): Grade[] {
  const { criteria } = inputs.assignment.rubric;
  const maxScores = criteria.map((criterion) => getExtremeMark(criterion, 'max'));
  const scale = { ...computeTotalBounds(criteria), exactMax: computeExactTotal(criteria, maxScores)! };
  // Anonymous rows of one sheet share its file name, so repeated labels are numbered.
  const labelCounts = new Map<string, number>();
  return essays.map((essay) => {
    const label = getEssayLabel(essay);
    const count = (labelCounts.get(label) ?? 0) + 1;
    labelCounts.set(label, count);
    return computeGrade(inputs, scale, essay, count > 1 ? `${label} (${count})` : label);
  });
}
