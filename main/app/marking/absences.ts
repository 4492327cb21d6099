import { findElement } from '../../../models/checks/elements.ts';
import { FINDING_COMMENTS } from '../../../models/comments/finding-comments.ts';
import type { SpanType } from '../../../models/reader/reading.ts';
import type { Assignment } from '../../domain/assignments/assignment.ts';
import { isMarkedByQuestion, WHOLE_TEXT, type Question } from '../../domain/assignments/questions.ts';
import { getCorrectedFinding, removeCorrections, type EssayFindings } from '../../domain/checks/corrections.ts';
import { getMeasureKey } from '../../domain/checks/criterion-checks.ts';
import { createAbsenceQuestion, type AbsenceQuestion } from '../../domain/feedback/absence-wording.ts';
import { listAbsences, type Absence, type EssayEvidence } from '../../domain/feedback/absences.ts';
import { listExpectations, type AssignmentExpectations } from '../../domain/feedback/expectations.ts';
import type { Grade } from '../../domain/grades/grade.ts';
import { releaseGrade } from '../../domain/grades/release.ts';
import { loadQuestions } from '../../store/answers.ts';
import { loadEssayAssignment } from '../../store/assignments.ts';
import { loadSuggestionDecisions } from '../../store/comment-suggestions.ts';
import { loadEssayText } from '../../store/essays.ts';
import { loadCheckCorrections, loadFindings } from '../../store/findings.ts';
import { loadHighlights, loadModelHighlights } from '../../store/highlights.ts';
import { loadAnalysis } from '../../store/readings.ts';
import type { Store } from '../../store/store.ts';
import type { StoreService } from '../services.ts';
import { getGrade } from './grades.ts';

export interface EvidenceLoader extends AssignmentExpectations {
  loadEvidence(grade: Grade): EssayEvidence;
}

/** Adds the elements that only the genre calls for. The store has findings only for the rubric's checks. */
function addElementFindings(
  store: Store,
  { expectations }: AssignmentExpectations,
  essayId: number,
  essay: EssayFindings,
): EssayFindings {
  const elements = expectations.flatMap(({ check, key }) =>
    check.kind === 'element' && !essay.findings.has(key) ? { key, type: check.element } : [],
  );
  if (elements.length === 0) return essay;
  const highlights = loadHighlights(store, essayId);
  const spans = highlights.isCorrected ? loadModelHighlights(store, essayId) : highlights.spans;
  if (!spans) return essay;
  const { text } = loadEssayText(store, essayId);
  const response = { text: text ?? '', spans, presence: loadAnalysis(store, essayId, WHOLE_TEXT)?.presence };
  return {
    ...essay,
    findings: new Map([
      ...essay.findings,
      ...elements.map(({ key, type }) => [key, findElement(response, type)] as const),
    ]),
    correctedValues: loadCheckCorrections(store, essayId, WHOLE_TEXT),
    correctedSpans: highlights.isCorrected ? highlights.spans! : undefined,
  };
}

/** The measure key of the check behind a suggestion, whose `key` is its trait and perhaps an offset. */
function listSuggestionMeasureKeys({ key }: { key: string }): string[] {
  const rule = FINDING_COMMENTS.find(({ trait }) => trait === key.replace(/-\d+$/, ''))?.rule;
  return rule ? [getMeasureKey({ kind: 'citation', rule })] : [];
}

/** Loads the findings of `versionIds` (default: all) once, for any number of essays. */
export function createEvidenceLoader(
  store: Store,
  assignment: Assignment,
  questions: Question[],
  versionIds?: number[],
): EvidenceLoader {
  const expected = listExpectations(assignment, !isMarkedByQuestion(questions));
  const byQuestion = [...Map.groupBy(expected.expectations, ({ question }) => question)].map(
    ([title, expectations]) => {
      const keys = expectations.flatMap(({ key, isInRubric }) => (isInRubric ? key : []));
      return { expectations, stored: loadFindings(store, assignment.id, title, keys, versionIds) };
    },
  );
  const dismissals = Map.groupBy(
    loadSuggestionDecisions(store, assignment.id).filter(({ isAccepted }) => !isAccepted),
    ({ versionId }) => versionId,
  );
  return {
    ...expected,
    loadEvidence({ id, cells, flags, wordCount }) {
      const findings: EssayEvidence['findings'] = new Map();
      for (const { expectations, stored } of byQuestion) {
        const known = stored.get(id) ?? removeCorrections({ findings: new Map() });
        const essay = addElementFindings(store, { ...expected, expectations }, id, known);
        for (const expectation of expectations) {
          const finding = getCorrectedFinding(expectation.check, essay);
          if (finding) findings.set(expectation, finding);
        }
      }
      const dismissedKeys = dismissals.get(id)?.flatMap(listSuggestionMeasureKeys);
      return { cells, flags, wordCount: wordCount ?? 0, findings, dismissedKeys };
    },
  };
}

/** By essay id. Only the scores that the teacher gave or approved count, so the result reveals none of the model's. */
export function loadAbsences(store: Store, assignment: Assignment, grades: Grade[]): Map<number, Absence[]> {
  const versionIds = grades.map(({ id }) => id);
  const loader = createEvidenceLoader(store, assignment, loadQuestions(store, assignment), versionIds);
  return new Map(
    grades.map((grade) => [grade.id, listAbsences(loader, loader.loadEvidence(releaseGrade(grade, false)))]),
  );
}

export interface MissingParts {
  /** Those that are surely missing. */
  types: SpanType[];
  /** One for each that may be missing. */
  questions: AbsenceQuestion[];
}

/** The parts of an argument that the outline shows as missing. */
export function getMissingParts({ store }: StoreService, essayId: number): MissingParts {
  const grade = getGrade({ store }, essayId);
  const absences = grade ? loadAbsences(store, loadEssayAssignment(store, essayId), [grade]).get(essayId)! : [];
  return {
    types: absences.flatMap(({ check, certainty }) =>
      check.kind === 'element' && certainty === 'sure' ? check.element : [],
    ),
    questions: absences
      .filter(({ check, certainty }) => check.kind === 'element' && certainty === 'unsure')
      .map(createAbsenceQuestion),
  };
}
