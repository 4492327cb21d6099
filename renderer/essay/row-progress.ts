// Progress on one criterion across the class, which the window calls a row.
import type { Grade, ScoreCell } from '../../main/domain/grades/grade.ts';

export interface RowProgress {
  essayCount: number;
  markedCount: number;
  approvedCount: number;
  /** The essays that still need a mark or an approval, in the order given. */
  openIds: number[];
  hasModelScores: boolean;
}

export const isSettled = (cell: ScoreCell | null): boolean =>
  cell !== null && (cell.by === 'teacher' || cell.isApproved);

/** An excused essay, or one with the teacher's own total, needs no mark. */
export const isCellOpen = ({ cells, isFinalised }: Grade, index: number): boolean =>
  !isFinalised && !isSettled(cells[index]);

export function computeRowProgress(grades: Grade[], essayIds: number[], criterionIndex: number): RowProgress {
  const gradesById = new Map(grades.map((grade) => [grade.id, grade]));
  const rowGrades = essayIds.flatMap((id) => gradesById.get(id) ?? []);
  const cells = rowGrades.map((grade) => grade.cells[criterionIndex]);
  return {
    essayCount: rowGrades.length,
    markedCount: cells.filter((cell) => cell?.by === 'teacher').length,
    approvedCount: cells.filter((cell) => cell?.isApproved).length,
    openIds: rowGrades.filter((grade) => isCellOpen(grade, criterionIndex)).map(({ id }) => id),
    hasModelScores: cells.some((cell) => cell?.by === 'model'),
  };
}

/**
 * The index that follows a mark at `index`, or undefined at the end. After an open item it skips the settled ones, so that
 * no key overwrites them. After a settled item it skips none, so that marks can be revised in order.
 */
export function findNextIndex(openStates: boolean[], index: number, wasOpen: boolean): number | undefined {
  const nextIndex = openStates.findIndex((isOpen, each) => each > index && (isOpen || !wasOpen));
  return nextIndex < 0 ? undefined : nextIndex;
}
