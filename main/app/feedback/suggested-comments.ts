import type { CommentHistory } from '../../../models/comments/match-comments.ts';
import type { SuggestionTask } from '../../../models/comments/suggest-comments.ts';
import type { CitationRule } from '../../../models/scorer/measure.ts';
import type { Assignment } from '../../domain/assignments/assignment.ts';
import { WHOLE_TEXT } from '../../domain/assignments/questions.ts';
import { collectMeasures, listChecks } from '../../domain/checks/criterion-checks.ts';
import { areChecksDecisive } from '../../domain/checks/requirements.ts';
import { canQuoteHighlights } from '../../domain/feedback/feedback.ts';
import {
  anchorSuggestion,
  joinReferenceParts,
  selectOpenSuggestions,
  type SuggestedComment,
} from '../../domain/feedback/suggested-comments.ts';
import { loadEssayAssignment } from '../../store/assignments.ts';
import {
  insertSuggestionDecision,
  loadAllStudentNames,
  loadEarlierComments,
  loadSuggestionDecisions,
} from '../../store/comment-suggestions.ts';
import { loadPassageComments } from '../../store/comments.ts';
import { loadAnswers } from '../../store/answers.ts';
import { loadEssayText } from '../../store/essays.ts';
import { loadFindings } from '../../store/findings.ts';
import { loadFlags } from '../../store/flags.ts';
import { loadHighlights } from '../../store/highlights.ts';
import { hasScoreExposure } from '../../store/marks.ts';
import type { Store } from '../../store/store.ts';
import { findCoveredCells } from '../marking/covered-scores.ts';
import { loadGrades } from '../marking/grades.ts';
import type { StoreService, WorkersService } from '../services.ts';
import { addComment } from './comments.ts';

function loadCommentHistory(store: Store, assignmentId: number, essayId: number): CommentHistory {
  const comments = loadEarlierComments(store, assignmentId, essayId);
  const versionIds = [...new Set(comments.flatMap(({ uses }) => uses.map(({ versionId }) => versionId)))];
  const textIndices = new Map(versionIds.map((id, index) => [id, index]));
  return {
    comments: comments.map(({ body, uses }) => ({
      body,
      uses: uses.map(({ versionId, ...use }) => ({ ...use, textIndex: textIndices.get(versionId)! })),
    })),
    texts: versionIds.map((id) => loadEssayText(store, id).text ?? ''),
    studentNames: loadAllStudentNames(store),
  };
}

/** The rules whose result is, by itself, the model's score for a criterion that can still be marked blind. */
function listDisclosingRules(store: Store, assignment: Assignment, essayId: number): CitationRule[] {
  const rulesByCriterion = assignment.rubric.criteria.map((criterion) => {
    const checks = listChecks(criterion);
    return areChecksDecisive(criterion, checks)
      ? checks.flatMap((check) => (check.kind === 'citation' ? check.rule : []))
      : [];
  });
  if (rulesByCriterion.flat().length === 0 || hasScoreExposure(store, essayId)) return [];
  const grades = loadGrades(store, assignment, [essayId]);
  const coveredIndices = findCoveredCells(store, assignment, [], grades).get(essayId) ?? [];
  return rulesByCriterion.filter((_, index) => coveredIndices.includes(index) || !grades.at(0)?.cells[index]).flat();
}

/** Empty for a worksheet, whose answers are commented on in groups, and for a scan. */
export async function listSuggestedComments(
  { store, workers }: StoreService & WorkersService,
  essayId: number,
): Promise<SuggestedComment[]> {
  const { text, excludedParts } = loadEssayText(store, essayId);
  if (!text || loadAnswers(store, essayId).length > 0) return [];
  const assignment = loadEssayAssignment(store, essayId);
  const { id, genre, prompts, sources, rubric } = assignment;
  const versionIds = [essayId];
  const ruleEntries = [...collectMeasures(rubric.criteria)].flatMap(([key, measure]) =>
    measure.kind === 'citation' ? { key, rule: measure.rule } : [],
  );
  const ruleKeys = ruleEntries.map(({ key }) => key);
  const corrections = loadFindings(store, id, WHOLE_TEXT, ruleKeys, versionIds).get(essayId)?.correctedValues;
  const { spans, isCorrected } = loadHighlights(store, essayId);
  const flags = loadFlags(store, id, versionIds).get(essayId) ?? [];
  const references = joinReferenceParts(excludedParts);
  const ownComments = loadPassageComments(store, essayId).flatMap(
    ({ partIndex, start, end, body }): SuggestionTask['ownComments'] => {
      const offset = partIndex === undefined ? 0 : references.offsets.get(partIndex);
      if (offset === undefined) return [];
      return [{ start: start + offset, end: end + offset, body, isInReferenceList: partIndex !== undefined }];
    },
  );
  const suggestions = await workers.run('suggestComments', {
    text,
    referenceList: references.text,
    genre,
    prompts,
    sources,
    spans: spans && canQuoteHighlights({ flags }, isCorrected) ? spans : [],
    citationRules: ruleEntries.map(({ rule }) => rule),
    silencedRules: [
      ...ruleEntries.filter(({ key }) => corrections?.get(key) === 1).map(({ rule }) => rule),
      ...listDisclosingRules(store, assignment, essayId),
    ],
    history: loadCommentHistory(store, id, essayId),
    ownComments,
  });
  const anchored = suggestions.map((suggestion) => anchorSuggestion(suggestion, references.offsets));
  return selectOpenSuggestions(anchored, essayId, loadSuggestionDecisions(store, id));
}

/** Adds the suggestion as an ordinary comment, once however often it is called. */
export function acceptSuggestedComment(
  { store }: StoreService,
  essayId: number,
  { key, ...comment }: Omit<SuggestedComment, 'origin'>,
): void {
  store.transaction(() => {
    if (insertSuggestionDecision(store, essayId, { key, ...comment }, true)) addComment({ store }, essayId, comment);
  });
}

export function dismissSuggestedComment(
  { store }: StoreService,
  essayId: number,
  suggestion: Pick<SuggestedComment, 'key' | 'start' | 'end'>,
): void {
  insertSuggestionDecision(store, essayId, suggestion, false);
}
