import { listSentences } from '../../../models/checks/sentences.ts';
import type { Assignment } from '../../domain/assignments/assignment.ts';
import { getResponseText, isMarkedByQuestion, type Question } from '../../domain/assignments/questions.ts';
import { createAbsenceQuestion } from '../../domain/feedback/absence-wording.ts';
import { draftAnswerFeedback } from '../../domain/feedback/answer-draft.ts';
import type { DraftText } from '../../domain/feedback/draft-context.ts';
import { draftFeedback, type Draft } from '../../domain/feedback/draft.ts';
import {
  createScoreSnapshot,
  listChangedScores,
  listLevelComments,
  selectFeedbackCells,
  type Feedback,
} from '../../domain/feedback/feedback.ts';
import type { ProofreadingIssue, ProofreadTask } from '../../domain/feedback/proofreading.ts';
import { isUnapproved, type Grade } from '../../domain/grades/grade.ts';
import { excludeHeadings } from '../../domain/submissions/headings.ts';
import { UserError } from '../../errors.ts';
import { loadQuestions, loadVersionText } from '../../store/answers.ts';
import { loadAssignment, loadEssayAssignment } from '../../store/assignments.ts';
import { loadEditedFeedback, loadFeedbackScores, updateEditedFeedback } from '../../store/comments.ts';
import { loadEssayText } from '../../store/essays.ts';
import { loadHighlights } from '../../store/highlights.ts';
import { loadHeadings } from '../../store/layouts.ts';
import { recordScoreExposure } from '../../store/marks.ts';
import type { Store } from '../../store/store.ts';
import { createEvidenceLoader } from '../marking/absences.ts';
import { getGrade, loadGrades } from '../marking/grades.ts';
import type { StoreService, WorkersService } from '../services.ts';

function loadDraftText(store: Store, essayId: number): DraftText {
  const text = loadEssayText(store, essayId).text ?? '';
  const { spans, isCorrected } = loadHighlights(store, essayId);
  return {
    text,
    sentences: excludeHeadings(listSentences(text), loadHeadings(store, essayId)),
    spans: spans ?? [],
    isCorrected,
  };
}

/** The essay's answer for each criterion. */
function loadAnswerTexts(
  store: Store,
  { rubric }: Assignment,
  questions: Question[],
  essayId: number,
): (string | undefined)[] {
  const versionText = loadVersionText(store, essayId);
  return rubric.criteria.map((criterion) => {
    const question = questions.find(({ criteria }) => criteria.includes(criterion));
    const response = question?.responses.find(({ id }) => id === essayId);
    // A criterion for a whole worksheet has no single answer.
    return response && (response.answer || !response.isInWorksheet)
      ? getResponseText(versionText, response).trim()
      : undefined;
  });
}

function loadChangedScores(store: Store, { rubric }: Assignment, grade: Grade, includeModelScores: boolean): string[] {
  const snapshot = loadFeedbackScores(store, grade.id);
  return snapshot ? listChangedScores(rubric.criteria, grade, includeModelScores, snapshot) : [];
}

/**
 * Returns a function that builds the feedback of any version in `versionIds`. Feedback that uses an unapproved score
 * reveals that score, so it ends blind marking of the essay.
 */
export function createFeedbackBuilder(
  store: Store,
  assignment: Assignment,
  versionIds?: number[],
): (grade: Grade, includeModelScores: boolean) => Feedback {
  const questions = loadQuestions(store, assignment);
  const loader = createEvidenceLoader(store, assignment, questions, versionIds);
  function createDraft(grade: Grade): Draft {
    const evidence = loader.loadEvidence(grade);
    return isMarkedByQuestion(questions)
      ? draftAnswerFeedback(loader, evidence, loadAnswerTexts(store, assignment, questions, grade.id))
      : draftFeedback(loader, evidence, loadDraftText(store, grade.id));
  }
  return (grade, includeModelScores) => {
    const cells = selectFeedbackCells(grade, includeModelScores);
    if (cells.some(isUnapproved)) recordScoreExposure(store, grade.id);
    const scores = cells.map((cell) => cell?.score ?? null);
    const editedBody = loadEditedFeedback(store, grade.id);
    const { body, doubts } =
      editedBody === undefined ? createDraft({ ...grade, cells }) : { body: editedBody, doubts: [] };
    return {
      body,
      isEdited: editedBody !== undefined,
      scores,
      levelComments: listLevelComments(assignment.rubric.criteria, scores),
      questions: doubts.map(createAbsenceQuestion),
      changedScores: loadChangedScores(store, assignment, grade, includeModelScores),
    };
  };
}

function requireGrade(store: Store, essayId: number): Grade {
  const grade = getGrade({ store }, essayId);
  if (!grade) throw new UserError('That essay has been replaced by a newer version.');
  return grade;
}

export function getFeedback({ store }: StoreService, essayId: number, includeModelScores: boolean): Feedback {
  const grade = requireGrade(store, essayId);
  return createFeedbackBuilder(store, loadEssayAssignment(store, essayId), [essayId])(grade, includeModelScores);
}

/** A null `body` restores the generated draft. `includeModelScores` is true if the teacher can see the model's scores. */
export function editFeedback(
  { store }: StoreService,
  essayId: number,
  body: string | null,
  includeModelScores = false,
): void {
  const grade = getGrade({ store }, essayId);
  const { criteria } = loadEssayAssignment(store, essayId).rubric;
  updateEditedFeedback(store, essayId, body, grade ? createScoreSnapshot(criteria, grade, includeModelScores) : {});
}

/** The essays whose scores have changed since the teacher edited their feedback. */
export function listOutdatedFeedback(
  { store }: StoreService,
  assignmentId: number,
  includeUnapproved: boolean,
): { essayId: number; label: string }[] {
  const assignment = loadAssignment(store, assignmentId);
  return loadGrades(store, assignment)
    .filter((grade) => loadChangedScores(store, assignment, grade, includeUnapproved).length > 0)
    .map(({ id, label }) => ({ essayId: id, label }));
}

export function proofreadEssay(
  { store, workers }: StoreService & WorkersService,
  essayId: number,
  dialect: ProofreadTask['dialect'],
): Promise<ProofreadingIssue[]> {
  const text = getResponseText(loadVersionText(store, essayId), { answer: undefined });
  return workers.run('proofreadText', { text, dialect });
}
