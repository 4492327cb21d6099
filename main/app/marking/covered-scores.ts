import { getCellKey } from '../../domain/grades/marks.ts';
import type { Assignment } from '../../domain/assignments/assignment.ts';
import type { Question } from '../../domain/assignments/questions.ts';
import { isUnapproved, type Grade } from '../../domain/grades/grade.ts';
import { coverCells, isCovered } from '../../domain/grades/score-visibility.ts';
import { loadExposedCellKeys } from '../../store/marks.ts';
import { loadScoreVisibilities } from '../../store/score-visibility.ts';
import type { Store } from '../../store/store.ts';
import { loadGrades } from './grades.ts';

/**
 * By version id: the indexes of the criteria whose model scores must not be given away. A score that the teacher has
 * seen while marking its question, or that a blank answer gets, is not covered.
 */
export function findCoveredCells(
  store: Store,
  { id, rubric }: Assignment,
  questions: Question[],
  grades: Grade[],
): Map<number, number[]> {
  const visibilities = loadScoreVisibilities(store, id);
  const openKeys = loadExposedCellKeys(store, id);
  for (const { criteria, responses } of questions)
    for (const response of responses.filter(({ isBlank }) => isBlank))
      for (const criterion of criteria) openKeys.add(getCellKey(response.id, criterion.id));
  const entries = grades
    .filter((grade) => isCovered(grade, visibilities))
    .map(({ id: versionId, cells }): [number, number[]] => [
      versionId,
      [...cells.keys()].filter(
        (index) => isUnapproved(cells[index]) && !openKeys.has(getCellKey(versionId, rubric.criteria[index].id)),
      ),
    ]);
  return new Map(entries.filter(([, indexes]) => indexes.length > 0));
}

/** The assignment's grades without the cells of `findCoveredCells`. */
export function loadVisibleGrades(store: Store, assignment: Assignment, questions: Question[]): Grade[] {
  const grades = loadGrades(store, assignment);
  const coveredCells = findCoveredCells(store, assignment, questions, grades);
  return grades.map((grade) => coverCells(grade, coveredCells.get(grade.id)));
}
