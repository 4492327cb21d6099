import type { Assignment } from '../assignments/assignment.ts';
import type { Grade } from '../grades/grade.ts';
import { getReachedLevelIndex } from '../rubrics/scale.ts';

export interface ClassInsight {
  /** For each criterion, the essays at each of its levels. */
  criteria: { name: string; levels: { points: number; essayIds: number[] }[] }[];
}

/** Excused essays are omitted. */
export function computeClassInsight(assignment: Assignment, allGrades: Grade[]): ClassInsight {
  const grades = allGrades.filter(({ excused }) => !excused);
  return {
    criteria: assignment.rubric.criteria.map((criterion, index) => {
      const byLevel = Map.groupBy(
        grades,
        ({ cells }) => cells[index] && getReachedLevelIndex(criterion, cells[index].score),
      );
      return {
        name: criterion.name,
        levels: criterion.levels.map(({ points }, levelIndex) => ({
          points,
          essayIds: byLevel.get(levelIndex)?.map(({ id }) => id) ?? [],
        })),
      };
    }),
  };
}
