// One essay of a final, compared with its draft.
import type { Assignment } from '../../domain/assignments/assignment.ts';
import { listCheckChanges, type CheckChange, type JudgedEssay } from '../../domain/finals/check-changes.ts';
import { pairEssays, type LinkedAssignment } from '../../domain/finals/finals.ts';
import { createPassageTracker, removeWhiteSpace, type PassageChange } from '../../domain/finals/passage-changes.ts';
import type { FinalGrade } from '../../domain/grades/final-grade.ts';
import { releaseGrade, type ReleasedGrade } from '../../domain/grades/release.ts';
import { diffVersions, type TextChange } from '../../domain/insight/text-changes.ts';
import { computeTotalBounds, getBounds } from '../../domain/rubrics/scale.ts';
import type { EssayText } from '../../domain/submissions/essay.ts';
import { getAnchoredText } from '../../domain/submissions/layout.ts';
import { countWords } from '../../domain/text/normalise.ts';
import { loadQuestions } from '../../store/answers.ts';
import { loadAssignment, loadEssayAssignment } from '../../store/assignments.ts';
import { loadEditedFeedback, loadEssayComment, loadPassageComments } from '../../store/comments.ts';
import { loadEssayText } from '../../store/essays.ts';
import { loadDrafts, loadPairableEssays } from '../../store/finals.ts';
import { hasScoreExposure, recordScoreExposure } from '../../store/marks.ts';
import { isShownInTable } from '../../store/score-visibility.ts';
import type { Store } from '../../store/store.ts';
import { createEvidenceLoader } from '../marking/absences.ts';
import { loadGrades } from '../marking/grades.ts';
import type { StoreService } from '../services.ts';

export interface DraftComment extends Partial<PassageChange> {
  /** Empty for a comment on the whole essay, which has no `status`. */
  passage: string;
  body: string;
}

/** The draft's released scores, and the checks, which would give away the model's scores for the final. */
export interface DraftResults extends Pick<FinalGrade, 'total' | 'percent' | 'letter'> {
  maxTotal: number;
  scores: { name: string; score: number | null; max: number }[];
  checks: CheckChange[];
}

export interface DraftComparison {
  draft: LinkedAssignment & { essayId: number };
  /** Null if either essay is a scan. */
  changes: TextChange[] | null;
  addedWordCount: number;
  removedWordCount: number;
  comments: DraftComment[];
  /** Null while the final can still be marked blind. See `exposeDraftScores`. */
  results: DraftResults | null;
}

/** The author's essay in the nearest draft that has one. */
export function findDraftEssay(store: Store, essayId: number): DraftComparison['draft'] | undefined {
  const { assignmentId } = loadEssayText(store, essayId);
  const drafts = loadDrafts(store, assignmentId);
  const finals = drafts.length > 0 ? loadPairableEssays(store, assignmentId).filter(({ id }) => id === essayId) : [];
  for (const draft of drafts) {
    const essay = pairEssays(finals, loadPairableEssays(store, draft.id)).get(essayId);
    if (essay) return { ...draft, essayId: essay.id };
  }
  return undefined;
}

/** Call before showing a draft's scores beside its final. They sway a mark, so it is no longer blind. */
export function exposeDraftScores({ store }: StoreService, essayId: number): void {
  recordScoreExposure(store, essayId);
}

/** The teacher's comments on the version `draftId`, each with the state of its passage in `final`. */
export function loadDraftComments(
  store: Store,
  draftId: number,
  final: EssayText,
  changes: TextChange[] | null,
): DraftComment[] {
  const draft = loadEssayText(store, draftId);
  const trackPassage = changes && createPassageTracker(draft.text!, final.text!, changes);
  // A part outside the body, such as a reference list, is not in the diff.
  const finalParts = removeWhiteSpace(final.excludedParts.map(({ text }) => text).join(''));
  const trackPart = (passage: string): PassageChange => ({
    status: finalParts.includes(removeWhiteSpace(passage)) ? 'unchanged' : 'changed',
  });
  return [
    ...[loadEditedFeedback(store, draftId), loadEssayComment(store, draftId)].map((body = '') => ({
      passage: '',
      body,
    })),
    ...loadPassageComments(store, draftId).map(({ body, ...anchor }) => {
      const passage = getAnchoredText(draft, anchor);
      return {
        passage,
        body,
        ...(trackPassage && (anchor.partIndex === undefined ? trackPassage(anchor) : trackPart(passage))),
      };
    }),
  ].filter(({ body }) => body.trim());
}

/** Undefined if the version is not current. */
function loadJudgedEssay(
  store: Store,
  assignment: Assignment,
  essayId: number,
): (JudgedEssay & { grade: ReleasedGrade }) | undefined {
  const versionIds = [essayId];
  const grade = loadGrades(store, assignment, versionIds)
    .map((each) => releaseGrade(each, false))
    .at(0);
  const expected = createEvidenceLoader(store, assignment, loadQuestions(store, assignment), versionIds);
  return grade && { grade, expected, evidence: expected.loadEvidence(grade) };
}

function loadDraftResults(
  store: Store,
  essayId: number,
  { id, essayId: draftId }: DraftComparison['draft'],
): DraftResults {
  const assignment = loadAssignment(store, id);
  const { criteria } = assignment.rubric;
  const draft = loadJudgedEssay(store, assignment, draftId)!;
  const final = loadJudgedEssay(store, loadEssayAssignment(store, essayId), essayId);
  const { cells, total, percent, letter } = draft.grade;
  return {
    total,
    percent,
    letter,
    maxTotal: computeTotalBounds(criteria).max,
    scores: criteria.map((criterion, index) => ({
      name: criterion.name,
      score: cells[index]?.score ?? null,
      max: getBounds(criterion).max,
    })),
    checks: final ? listCheckChanges(draft, final) : [],
  };
}

/** Null if the essay's author has no essay in any of its assignment's drafts. */
export function getDraftComparison({ store }: StoreService, essayId: number): DraftComparison | null {
  const draft = findDraftEssay(store, essayId);
  if (!draft) return null;
  const final = loadEssayText(store, essayId);
  const changes = diffVersions(loadEssayText(store, draft.essayId).text, final.text);
  const countChangedWords = (kind: TextChange['kind']): number =>
    countWords((changes ?? []).flatMap((change) => (change.kind === kind ? change.text : [])).join(' '));
  const isExposed = hasScoreExposure(store, essayId) || isShownInTable(store, essayId);
  return {
    draft,
    changes,
    addedWordCount: countChangedWords('added'),
    removedWordCount: countChangedWords('removed'),
    comments: loadDraftComments(store, draft.essayId, final, changes),
    results: isExposed ? loadDraftResults(store, essayId, draft) : null,
  };
}
