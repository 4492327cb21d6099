import { findCommonErrors, type CriterionErrors } from '../../domain/answers/common-errors.ts';
import { filterByClass } from '../../domain/students/roster.ts';
import { loadQuestions } from '../../store/answers.ts';
import { loadAssignment } from '../../store/assignments.ts';
import { loadClassAnswers, loadClusteredAnswers } from '../marking/class-answers.ts';
import { loadVisibleGrades } from '../marking/covered-scores.ts';
import type { StoreService, WorkersService } from '../services.ts';

/** By question, then by criterion. Covered scores are left out. */
export async function listCommonErrors(
  services: StoreService & WorkersService,
  assignmentId: number,
  classId?: number,
): Promise<CriterionErrors[]> {
  const { store } = services;
  const assignment = loadAssignment(store, assignmentId);
  const questions = loadQuestions(store, assignment);
  const grades = loadVisibleGrades(store, assignment, questions);
  const essayIds = new Set(filterByClass(grades, classId).map(({ id }) => id));
  const errors: CriterionErrors[] = [];
  for (const question of questions) {
    const allAnswers = await loadClusteredAnswers(services, assignmentId, question);
    const answers = allAnswers.filter(({ essayId }) => essayIds.has(essayId));
    for (const criterion of question.criteria)
      errors.push(findCommonErrors(criterion, loadClassAnswers(store, assignment, answers, grades, criterion.id)));
  }
  return errors;
}
