// Traits of the highlighted parts of an argument. The thresholds were chosen on PERSUADE's dev split.
import { findOverlap, findPassageIndex, isLikely, type Passage } from '../checks/passages.ts';
import type { SpanType } from '../reader/reading.ts';
import { countWords } from '../text/word-count.ts';
import { tokenize } from '../text/tokens.ts';
import { listOwnErrors } from './style-traits.ts';
import {
  getOverlapLength,
  type ArgumentTrait,
  type CommentedSpan,
  type TraitDetector,
  type TraitInputs,
} from './traits.ts';

const MIN_PRAISED_CONFIDENCE = 0.8;
const MIN_CLAIM_CONFIDENCE = 0.4;
/** With more words after it in its paragraph, a claim is developed by reasoning even if it has no example. */
const MAX_SUPPORT_WORDS = 35;
const MAX_THIN_CONCLUSION_WORDS = 25;
const MIN_REASON_CONFIDENCE = 0.5;
const MAX_PARAGRAPHS = 8;
const MAX_TERSE_HOOK_WORDS = 7;
const MIN_THESIS_CONFIDENCE = 0.6;
const MAX_THESIS_WORDS = 50;
const MIN_THESIS_WORDS = 10;

const EVIDENCE_CUE =
  /\d|["“”]|\b(?:examples?|instance|such as|according to|imagine|say (?:you|that)|stud(?:y|ies) (?:show|ha|f)\w*|research|percent|article|author|text|passage|paragraph|states|said|says|once|one time|my|when I|I (?:was|had|have|know))\b/i;
const CONCRETE_EVIDENCE = /\d|["“].{20}|\b(?:for (?:example|instance)|according to|when I was|suppose|imagine)\b/i;
const CONTINUATION = /^(?:Th(?:is|at|ey)|For (?:example|instance)|Because|Since|According)\b/;
const STANCE = /\b(?:should|must|because|ought|needs? to)(?:n['’]t)?\b/i;
const HOOK_DEVICE =
  /[?!]|^["“]|\d ?(?:%|percent|million)|^(?:It(?:['’]s| was| is) (?:the|a|\d)|You(?:['’]re| are| wake))/;
const HOOK_OPENING = /^\W{0,2}(?:imagine|picture|have you ever|did you know|what if)\b/i;

function listSpans({ spans }: TraitInputs, type: SpanType, minConfidence: number): CommentedSpan[] {
  return spans
    .filter((span) => span.type === type && (span.confidence ?? 1) >= minConfidence)
    .sort((a, b) => (b.confidence ?? 1) - (a.confidence ?? 1));
}

const listEffectiveSpans = (inputs: TraitInputs, type: SpanType): CommentedSpan[] =>
  listSpans(inputs, type, MIN_PRAISED_CONFIDENCE).filter(({ effectiveness }) => effectiveness === 'Effective');

/** A span may start or end at a clause. */
const extendToSentences = ({ parsed: { sentences } }: TraitInputs, passages: Passage[]): Passage[] =>
  passages.map(({ start, end }) => ({
    start: findOverlap(sentences, { start, end })?.start ?? start,
    end: findOverlap(sentences, { start: end - 1, end })?.end ?? end,
  }));

export function hasSpecificEvidence(text: string): boolean {
  return (
    EVIDENCE_CUE.test(text) || tokenize(text).some(({ kind, startsSentence }) => kind === 'name' && !startsSentence)
  );
}

/** Whether `sentence` asserts an effect, as opposed to a proposal, a concession or a question. */
const isReason = (sentence: string): boolean =>
  /\b(?:reason|because|can|could|would|will|might|may|help|make|save|give|teach|cause|allow|improve|reduce|keep)s?\b|\b(?:is|are)\b/i.test(
    sentence,
  ) && !/\?|\b(?:should|must|have to|agree|as long as|in case|some (?:people|may|might))\b/i.test(sentence);

/**
 * A claim without an Evidence highlight after it is nearly always the reader's error, so the rule reads the paragraph:
 * the claim opens it, and little follows, with no example, figure, name or quotation.
 */
function listUnsupportedClaims(inputs: TraitInputs): Passage[] {
  const { parsed, spans } = inputs;
  const claims = listSpans(inputs, 'Claim', MIN_CLAIM_CONFIDENCE);
  if (!spans.some(({ type }) => type === 'Evidence')) return hasSpecificEvidence(parsed.body) ? [] : claims;
  const { paragraphs } = parsed.layout;
  return claims.filter((claim) => {
    const index = findPassageIndex(paragraphs, claim.start);
    if (index === 0 || index >= paragraphs.length) return false;
    const [paragraph, next] = [paragraphs[index], paragraphs.at(index + 1)];
    const ownSpans = spans.filter((span) => getOverlapLength(span, paragraph) > 0);
    if (next && findOverlap(spans, next)?.type === 'Evidence') return false;
    // The teacher's own highlights are taken at their word.
    if (claim.confidence === undefined && ownSpans.every(({ type }) => type !== 'Evidence')) return true;
    // Where a line holds only a sentence or two, the support may be on the next.
    return (
      paragraphs.length <= MAX_PARAGRAPHS &&
      paragraphs.every(isLikely) &&
      next !== undefined &&
      isReason(parsed.getText(findOverlap(parsed.sentences, paragraph) ?? claim)) &&
      (claim.confidence ?? 1) >= MIN_REASON_CONFIDENCE &&
      claim.start < (findOverlap(parsed.sentences, paragraph)?.end ?? 0) &&
      !CONTINUATION.test(parsed.getText(next)) &&
      ownSpans.every((span) => span.type === 'Claim' || (span.type === 'Evidence' && span.start >= claim.end)) &&
      countWords(parsed.getText({ start: claim.end, end: paragraph.end })) <= MAX_SUPPORT_WORDS &&
      !hasSpecificEvidence(parsed.getText(paragraph))
    );
  });
}

/** The first sentence of a lead, if it uses a device. Most leads that read as effective only state the topic. */
function listStrongHooks(inputs: TraitInputs): Passage[] {
  return listSpans(inputs, 'Lead', MIN_CLAIM_CONFIDENCE).flatMap((lead) => {
    const sentence = findOverlap(inputs.parsed.sentences, lead);
    if (!sentence || lead.effectiveness === 'Ineffective') return [];
    const text = inputs.parsed.getText(sentence);
    const hasDevice = HOOK_DEVICE.test(text) || countWords(text) <= MAX_TERSE_HOOK_WORDS;
    return HOOK_OPENING.test(text) || (lead.effectiveness === 'Effective' && hasDevice) ? sentence : [];
  });
}

/** One sentence that takes a side, without a slip that the patterns find. */
function listClearTheses(inputs: TraitInputs): Passage[] {
  const errors = listOwnErrors(inputs.parsed);
  return listSpans(inputs, 'Position', MIN_THESIS_CONFIDENCE).filter((span) => {
    const text = inputs.parsed.getText(span);
    const wordCount = countWords(text);
    return (
      (span.effectiveness === 'Effective' || (span.effectiveness !== 'Ineffective' && STANCE.test(text))) &&
      wordCount >= MIN_THESIS_WORDS &&
      wordCount <= MAX_THESIS_WORDS &&
      !/[.!?]\s+\S/.test(text) &&
      // The reader takes a restatement for the position if it finds no other.
      2 * span.start < inputs.parsed.body.length &&
      !findOverlap(errors, span)
    );
  });
}

function listThinConclusions({ parsed, spans }: TraitInputs): Passage[] {
  const { paragraphs } = parsed.layout;
  const last = paragraphs.at(-1);
  if (!last || paragraphs.length > MAX_PARAGRAPHS || countWords(parsed.getText(last)) > MAX_THIN_CONCLUSION_WORDS)
    return [];
  const span = findOverlap(spans, last);
  return span?.type === 'Concluding Statement' && span.start >= last.start ? [last] : [];
}

const listStrongEvidence = (inputs: TraitInputs, pattern: RegExp): CommentedSpan[] =>
  listEffectiveSpans(inputs, 'Evidence').filter((span) => pattern.test(inputs.parsed.getText(span)));

export const ARGUMENT_DETECTORS: Record<ArgumentTrait, TraitDetector> = {
  'claim-unsupported': (inputs) => extendToSentences(inputs, listUnsupportedClaims(inputs)),
  'strong-hook': listStrongHooks,
  'strong-lead': (inputs) => listEffectiveSpans(inputs, 'Lead'),
  'clear-thesis': (inputs) => extendToSentences(inputs, listClearTheses(inputs)),
  'strong-evidence': (inputs) => listStrongEvidence(inputs, CONCRETE_EVIDENCE),
  'strong-quotation': (inputs) => listStrongEvidence(inputs, /["“][^"“”]{20,600}["”]/),
  'strong-figure': (inputs) => listStrongEvidence(inputs, /\d ?%|\bpercent\b|\d out of \d/),
  'strong-counterclaim': (inputs) =>
    listSpans(inputs, 'Counterclaim', MIN_PRAISED_CONFIDENCE).filter((span) => span.effectiveness !== 'Ineffective'),
  'strong-conclusion': (inputs) => {
    const errors = listOwnErrors(inputs.parsed);
    return listEffectiveSpans(inputs, 'Concluding Statement').filter((span) => !findOverlap(errors, span));
  },
  'thin-conclusion': listThinConclusions,
};
