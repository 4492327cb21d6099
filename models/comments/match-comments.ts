// Finds the passages of an essay that the teacher's earlier comments apply to.
import { ParsedResponse } from '../checks/parsed-response.ts';
import {
  findOverlap,
  findPassageIndex,
  getTextAfter,
  getTextBefore,
  isLikely,
  type Passage,
} from '../checks/passages.ts';
import { listForms } from '../checks/words.ts';
import { hashString } from '../text/hashing.ts';
import { createNameFinder } from '../text/student-names.ts';
import { hasSpecificEvidence } from './argument-traits.ts';
import { generaliseComment, indexWords, isTransferable, listQuotedPhrases, type EssayWords } from './comment-reuse.ts';
import { classifyComment, isPraise, type CommentTopic } from './comment-topics.ts';
import { createTraitFinder } from './find-traits.ts';
import { MAX_PHRASE_WORDS, PassageIndex } from './similar-passages.ts';
import { getOverlapLength, type Trait, type TraitInputs, type TraitPassage } from './traits.ts';

/** One use of a comment. */
export interface CommentUse extends Passage {
  /** An index into `CommentHistory.texts`. */
  textIndex: number;
  isSameAssignment: boolean;
}

export interface CommentHistory {
  /** The preferred comment first. Each has at least one use. */
  comments: { body: string; uses: CommentUse[] }[];
  /** The texts that the comments were written on. */
  texts: string[];
  studentNames: string[];
}

export interface CommentMatch extends TraitPassage {
  body: string;
  /** Undefined if the passage resembles one that had the comment. */
  trait?: Trait;
  /** The same for every wording of the comment on `trait`. */
  key: string;
  isSameAssignment: boolean;
}

/** Chosen on PERSUADE's dev split. */
const MIN_SIMILARITY = 0.6;
const MIN_REPEAT_SIMILARITY = 0.9;
/** The faults that a comment in the teacher's own shorthand can be found to stand for, the most specific first. */
const INFERABLE_TRAITS: Trait[] = ['comma-splice', 'run-on', 'fragment', 'announcement', 'quotation-dropped'];
const MAX_INFERRED_COMMENTS = 30;
const CONTEXT_LENGTH = 400;
/** A comment that names one of these fits only a passage that has it. */
const MENTIONS: [comment: RegExp, passage: RegExp][] = [
  [/\bquot(?:e|ation)s?\b(?! marks)|\bpage number/i, /["“”‘]|\n\n/],
  [/\b(?:statistics?|stats?|figures?|percentages?|data)\b|\b(?:this|these) numbers?\b/i, /\d/],
  [/\bstud(?:y|ies)\b|\bresearch\b/i, /stud(?:y|ies)|research/i],
  [/\bquestion\b/i, /\?/],
  [/\b(?:anecdote|story|personal)\b/i, /\b(?:I|my)\b/],
];

function hasTraitAt(text: string, passage: Passage, trait: Trait): boolean {
  const offset = Math.max(0, passage.start - CONTEXT_LENGTH);
  const parsed = new ParsedResponse({
    text: text.slice(offset, passage.end + CONTEXT_LENGTH),
    ...{ referenceList: '', spans: [], featureBlob: new Uint8Array(), prompts: [], sources: [] },
  });
  const range = { start: passage.start - offset, end: passage.end - offset };
  const findTrait = createTraitFinder({ parsed, genre: 'argumentative', spans: [], citationRules: [] });
  return findTrait(trait).some((found) => 2 * getOverlapLength(found, range) > range.end - range.start);
}

/** The topic of a comment that names none, from what all the passages that got it have in common. */
function inferTopic(body: string, uses: CommentUse[], texts: string[]): CommentTopic | undefined {
  if (isPraise(body)) return undefined;
  const trait = INFERABLE_TRAITS.find((each) => uses.every((use) => hasTraitAt(texts[use.textIndex], use, each)));
  return trait && { traits: [trait], scope: 'none' };
}

function findResemblance(
  index: PassageIndex,
  body: string,
  scope: CommentTopic['scope'],
  use: CommentUse,
  text: string,
): Passage | undefined {
  const passage = text.slice(use.start, use.end);
  const forms = listForms(passage);
  if (scope === 'none') return undefined;
  if (scope === 'wording') {
    const phrase = [...listQuotedPhrases(body), passage].find((each) => {
      const phraseForms = listForms(each);
      return phraseForms.length <= MAX_PHRASE_WORDS && ` ${forms.join(' ')} `.includes(` ${phraseForms.join(' ')} `);
    });
    if (phrase) return index.listOccurrences(phrase)[0];
  }
  if (forms.length <= MAX_PHRASE_WORDS || scope !== 'content')
    return isPraise(body) && !use.isSameAssignment
      ? undefined
      : index.findSameError(passage, listForms(getTextAfter(text, use.end, 30))[0] ?? '');
  const similar = index.findSimilar(passage);
  const minSimilarity = use.isSameAssignment ? MIN_SIMILARITY : MIN_REPEAT_SIMILARITY;
  return similar && similar.similarity >= minSimilarity ? similar : undefined;
}

/** Whether the essay does at `passage` what a comment about `traits` would ask for. */
function isRemedied({ parsed }: TraitInputs, traits: Trait[], passage: Passage): boolean {
  const index = findPassageIndex(parsed.sentences, passage.end - 1);
  const [sentence = passage, next = sentence] = parsed.sentences.slice(index, index + 2);
  const context = { start: Math.min(sentence.start, passage.start), end: next.end };
  if (traits.includes('quotation-uncited'))
    return (
      findOverlap(parsed.citations.filter(isLikely), { ...context, start: context.start - CONTEXT_LENGTH }) !==
      undefined
    );
  if (traits.includes('claim-unsupported')) return hasSpecificEvidence(parsed.getText(context));
  return traits.includes('evidence-unexplained') && /^(?:Th(?:is|at|ese)|In other words)\b/.test(parsed.getText(next));
}

/** At most one match for each key, in the order of `history.comments`. */
export function matchComments(
  inputs: TraitInputs,
  findTrait: (trait: Trait) => TraitPassage[],
  { comments, texts, studentNames }: CommentHistory,
): CommentMatch[] {
  if (comments.length === 0) return [];
  const { parsed } = inputs;
  const { text: ownText, referenceList, prompts, sources } = parsed.response;
  const essay = indexWords([ownText, referenceList, ...prompts, ...sources].join('\n'));
  const originWords: EssayWords[] = [];
  const [index, findNames] = [new PassageIndex(parsed), createNameFinder(studentNames)];
  const matches = new Map<string, CommentMatch>();
  let inferredCount = 0;

  function isApplicable(body: string, use: CommentUse, passage: TraitPassage): boolean {
    const text = passage.isInReferenceList ? referenceList : ownText;
    const surroundings = getTextBefore(text, passage.start, 2) + text.slice(passage.start, passage.end + 2);
    const origin = {
      passage: texts[use.textIndex].slice(use.start, use.end),
      essay: (originWords[use.textIndex] ??= indexWords(texts[use.textIndex])),
    };
    const sentence = passage.isInReferenceList ? undefined : findOverlap(parsed.sentences, passage);
    const context = text.slice(
      Math.min(passage.start, sentence?.start ?? Infinity),
      Math.max(passage.end, sentence?.end ?? 0),
    );
    const isRequest =
      /\b(?:add|needs?|give|use|include|provide|with)\b.{0,30}\b(?:evidence|example|quot|statistic|fact)/i.test(body);
    return (
      (isRequest || MENTIONS.every(([comment, pattern]) => !comment.test(body) || pattern.test(surroundings))) &&
      isTransferable(body, origin, { passage: context, essay })
    );
  }

  for (const { body: written, uses } of comments) {
    const body = generaliseComment(written, findNames);
    if (!body) continue;
    const isRepeated = new Set(uses.map(({ textIndex }) => textIndex)).size > 1;
    const topic =
      classifyComment(body) ??
      (isRepeated && inferredCount++ < MAX_INFERRED_COMMENTS ? inferTopic(body, uses, texts) : undefined);
    const isSameAssignment = uses.some((use) => use.isSameAssignment);
    const addMatch = (key: string, { start, end, isInReferenceList }: TraitPassage, trait?: Trait): unknown =>
      matches.set(key, { key, body, trait, start, end, isInReferenceList, isSameAssignment });

    const traitPassages = (topic?.traits ?? []).flatMap((trait) =>
      findTrait(trait)
        .slice(0, 3)
        .map((passage) => ({ trait, passage })),
    );
    // Another wording has already been matched with this fault.
    if (traitPassages.some(({ trait }) => matches.has(trait))) continue;
    const found = traitPassages.find(({ passage }) => isApplicable(body, uses[0], passage));
    if (found) {
      addMatch(found.trait, found.passage, found.trait);
      continue;
    }
    for (const use of uses) {
      const passage = findResemblance(index, body, topic?.scope ?? 'content', use, texts[use.textIndex]);
      if (!passage || isRemedied(inputs, topic?.traits ?? [], passage) || !isApplicable(body, use, passage)) continue;
      addMatch(topic?.traits[0] ?? `comment-${hashString(listForms(body).join(' '))}`, passage);
      break;
    }
  }
  return [...matches.values()];
}
