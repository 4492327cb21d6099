import { computeGrades } from '../../domain/grades/grade.ts';
import { releaseGrade } from '../../domain/grades/release.ts';
import type { StudentPage, VersionScores } from '../../domain/insight/student-page.ts';
import { diffVersions } from '../../domain/insight/text-changes.ts';
import { isReversed } from '../../domain/rubrics/direction.ts';
import { computeTotalBounds, getBounds, orientScore } from '../../domain/rubrics/scale.ts';
import { loadAssignment } from '../../store/assignments.ts';
import { loadAdjustment, loadEssayText } from '../../store/essays.ts';
import type { Store } from '../../store/store.ts';
import { loadAuthorVersions } from '../../store/versions.ts';
import { loadGradeInputs } from '../marking/grades.ts';
import type { StoreService } from '../services.ts';
import { exposeDraftScores, findDraftEssay, loadDraftComments } from './draft-comparison.ts';

/** The fields of an `Essay` that no score depends on. */
const ANONYMOUS_ESSAY = {
  authorId: null,
  classId: null,
  replacedOutcome: null,
  student: null,
  studentId: null,
  file: '',
  wordCount: null,
  comment: '',
};

function loadVersionScores(store: Store, currentEssayId: number): VersionScores[] {
  const drafts = loadAuthorVersions(store, currentEssayId).filter(({ draftNumber }) => draftNumber > 0);
  const byAssignment = Map.groupBy(drafts, ({ assignmentId }) => assignmentId);
  return [...byAssignment].flatMap(([assignmentId, versions]) => {
    const assignment = loadAssignment(store, assignmentId);
    const { criteria } = assignment.rubric;
    const essays = versions.map(({ essayId }) => ({
      ...ANONYMOUS_ESSAY,
      ...loadAdjustment(store, essayId),
      id: essayId,
    }));
    return computeGrades(loadGradeInputs(store, assignment), essays).map((grade, index) => {
      const { cells, total, percent, letter, excused } = releaseGrade(grade, false);
      return {
        ...versions[index],
        title: assignment.title,
        traits: criteria.flatMap((criterion, criterionIndex) => {
          // One worksheet's Q1 cannot be compared with another's.
          if (criterion.question) return [];
          const score = cells[criterionIndex]?.score ?? null;
          const orientedScore = score === null ? null : orientScore(criterion, score);
          return {
            name: criterion.name,
            ...getBounds(criterion),
            isReversed: isReversed(criterion),
            score,
            orientedScore,
          };
        }),
        maxTotal: computeTotalBounds(criteria).max,
        total,
        percent,
        letter,
        excused,
      };
    });
  });
}

export function getStudentPage({ store }: StoreService, essayId: number): StudentPage {
  const versions = loadVersionScores(store, essayId);
  const index = versions.findIndex((version) => version.essayId === essayId);
  const draftId = findDraftEssay(store, essayId)?.essayId;
  const draft = versions.find((version) => version.essayId === draftId);
  if (draft && (draft.total !== null || draft.traits.some(({ score }) => score !== null)))
    exposeDraftScores({ store }, essayId);
  const previousId = index > 0 && versions[index].draftNumber > 1 ? versions[index - 1].essayId : draftId;
  if (previousId === undefined) return { versions, changes: null, comments: [] };
  const essay = loadEssayText(store, essayId);
  const changes = diffVersions(loadEssayText(store, previousId).text, essay.text);
  return { versions, changes, comments: loadDraftComments(store, previousId, essay, changes) };
}
