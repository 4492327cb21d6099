import { computeClassInsight, type ClassInsight } from '../../domain/insight/class-insight.ts';
import { filterByClass } from '../../domain/students/roster.ts';
import { createPhraseMatcher } from '../../domain/submissions/essay.ts';
import { loadQuestions } from '../../store/answers.ts';
import { loadAssignment } from '../../store/assignments.ts';
import { loadEssays, loadEssayText } from '../../store/essays.ts';
import { loadVisibleGrades } from '../marking/covered-scores.ts';
import type { StoreService } from '../services.ts';

export function getClassInsight({ store }: StoreService, assignmentId: number, classId?: number): ClassInsight {
  const assignment = loadAssignment(store, assignmentId);
  const grades = loadVisibleGrades(store, assignment, loadQuestions(store, assignment));
  return computeClassInsight(assignment, filterByClass(grades, classId));
}

/** Returns the ids of the essays whose text contains `phrase`. */
export function searchTexts({ store }: StoreService, assignmentId: number, phrase: string): number[] {
  const containsPhrase = createPhraseMatcher(phrase);
  return loadEssays(store, assignmentId)
    .map(({ id }) => id)
    .filter((id) => containsPhrase(loadEssayText(store, id).text ?? ''));
}
