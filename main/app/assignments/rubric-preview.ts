import type { Rubric } from '../../domain/rubrics/rubric.ts';
import { computeTotalBounds } from '../../domain/rubrics/scale.ts';
import { haveSameDirections } from '../../domain/rubrics/versions.ts';
import { describeTotalScaleChange, type TotalScaleChange } from '../../domain/rubrics/weights.ts';
import { loadAssignment } from '../../store/assignments.ts';
import { loadGrades } from '../marking/grades.ts';
import type { StoreService } from '../services.ts';

/** What the total would be out of if the assignment's rubric were changed to `rubric`. */
export function previewTotalScale({ store }: StoreService, assignmentId: number, rubric: Rubric): TotalScaleChange {
  return describeTotalScaleChange(loadAssignment(store, assignmentId).rubric.criteria, rubric.criteria);
}

/** The number of the teacher's own totals that would stop counting under `rubric`. */
export function countInvalidatedOverrides({ store }: StoreService, assignmentId: number, rubric: Rubric): number {
  const assignment = loadAssignment(store, assignmentId);
  const [previous, edited] = [assignment.rubric.criteria, rubric.criteria];
  if (computeTotalBounds(edited).max === computeTotalBounds(previous).max && haveSameDirections(previous, edited))
    return 0;
  return loadGrades(store, assignment).filter(({ totalOverride }) => totalOverride !== null).length;
}
