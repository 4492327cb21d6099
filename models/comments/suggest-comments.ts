// Chooses the few margin comments that are suggested for one essay. No score is among its inputs.
import { ParsedResponse } from '../checks/parsed-response.ts';
import type { Passage } from '../checks/passages.ts';
import type { CheckedResponse, CitationRule } from '../scorer/measure.ts';
import { classifyComment } from './comment-topics.ts';
import { createTraitFinder } from './find-traits.ts';
import { FINDING_COMMENTS } from './finding-comments.ts';
import { matchComments, type CommentHistory } from './match-comments.ts';
import { getOverlapLength, type Trait, type TraitInputs, type TraitPassage } from './traits.ts';

export const MAX_SUGGESTIONS = 5;

export interface SuggestionTask
  extends Omit<TraitInputs, 'parsed'>, Pick<CheckedResponse, 'text' | 'referenceList' | 'prompts' | 'sources'> {
  /** The rules whose faults get no suggestion in this essay. */
  silencedRules: CitationRule[];
  history: CommentHistory;
  /** The comments that the essay has. */
  ownComments: (TraitPassage & { body: string })[];
}

export interface Suggestion extends TraitPassage {
  /** Identifies the suggestion within its essay, whatever its wording. */
  key: string;
  body: string;
  /** Whose wording it is: the app's, or the teacher's on this assignment or on another. */
  origin: 'finding' | 'this-assignment' | 'other-assignment';
}

interface Candidate extends Suggestion {
  trait?: Trait;
  /** The fault gets a comment at each of its passages. */
  isRepeatable?: boolean;
}

const getLength = ({ start, end }: Passage): number => end - start;

const isSamePassage = (a: TraitPassage, b: TraitPassage): boolean =>
  !a.isInReferenceList === !b.isInReferenceList && 2 * getOverlapLength(a, b) > Math.max(getLength(a), getLength(b));

function listCandidates(task: SuggestionTask): Candidate[] {
  const parsed = new ParsedResponse({ ...task, featureBlob: new Uint8Array() });
  const inputs = { ...task, parsed };
  const detectTrait = createTraitFinder(inputs);
  const silencedTraits = FINDING_COMMENTS.filter(({ rule }) => rule && task.silencedRules.includes(rule)).map(
    ({ trait }) => trait,
  );
  const findTrait = (trait: Trait): TraitPassage[] => (silencedTraits.includes(trait) ? [] : detectTrait(trait));
  // An accepted suggestion in the app's wording is not the teacher's voice.
  const comments = task.history.comments.filter(({ body }) => FINDING_COMMENTS.every((each) => each.body !== body));
  const reused = matchComments(inputs, findTrait, { ...task.history, comments }).map((match): Candidate => ({
    ...match,
    origin: match.isSameAssignment ? 'this-assignment' : 'other-assignment',
  }));
  const findings = FINDING_COMMENTS.filter(
    ({ requiredRules }) => requiredRules?.some((rule) => task.citationRules.includes(rule)) ?? true,
  ).flatMap(({ trait, body, maxCount }) =>
    findTrait(trait)
      .slice(0, maxCount)
      .map((passage, rank) => {
        const wording = reused.find((match) => match.trait === trait && isSamePassage(match, passage));
        const isRepeatable = maxCount > 1;
        const key = isRepeatable ? `${trait}-${passage.start}` : trait;
        const candidate: Candidate = { ...passage, key, trait, isRepeatable, body, origin: 'finding' };
        return { rank, candidate: { ...candidate, ...(wording && { body: wording.body, origin: wording.origin }) } };
      }),
  );
  const selectFindings = (isFirst: boolean): Candidate[] =>
    findings.filter(({ rank }) => (rank === 0) === isFirst).map(({ candidate }) => candidate);
  const foundTraits = new Set<string | undefined>(findings.map(({ candidate }) => candidate.trait));
  return [...selectFindings(true), ...reused.filter(({ key }) => !foundTraits.has(key)), ...selectFindings(false)];
}

function isAlreadyMade(candidate: Candidate, { ownComments }: SuggestionTask): boolean {
  return ownComments.some((comment) => {
    if (isSamePassage(comment, candidate)) return true;
    const isSamePoint =
      comment.body.trim() === candidate.body ||
      classifyComment(comment.body)?.traits.some((trait) => trait === candidate.trait);
    return isSamePoint && (!candidate.isRepeatable || getOverlapLength(comment, candidate) > 0);
  });
}

/** In the order of the essay. Taking or dropping a suggestion never brings up another in its place. */
export function suggestComments(task: SuggestionTask): Suggestion[] {
  const selected: Candidate[] = [];
  for (const candidate of listCandidates(task))
    if (selected.length < MAX_SUGGESTIONS && !selected.some((other) => isSamePassage(other, candidate)))
      selected.push(candidate);
  return selected
    .filter((candidate) => !isAlreadyMade(candidate, task))
    .sort((a, b) => Number(a.isInReferenceList ?? false) - Number(b.isInReferenceList ?? false) || a.start - b.start)
    .map(({ key, body, origin, start, end, isInReferenceList }) => ({
      key,
      body,
      origin,
      start,
      end,
      isInReferenceList,
    }));
}
