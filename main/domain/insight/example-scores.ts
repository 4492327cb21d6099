// Where a text shows a skill, done well or still to be improved.
import type { Trait } from '../../../models/comments/traits.ts';
import type { SpanType } from '../../../models/reader/reading.ts';
import { countMatches, countWords } from '../../../models/text/word-count.ts';
import type { Skill } from '../feedback/skills.ts';
import * as cues from '../feedback/text-cues.ts';

/** Consecutive sentences of one paragraph. */
export interface Excerpt {
  text: string;
  sentenceCount: number;
  /** The paragraph that it is in. An essay of one paragraph has only a body. */
  section: 'introduction' | 'body' | 'conclusion';
  opensParagraph: boolean;
  opensEssay: boolean;
  closesEssay: boolean;
  /** The slips of spelling, capitalisation and agreement that the patterns find. */
  errorCount: number;
  /** The confidence of the highlight of `type` that its first sentence opens, or zero. */
  getSpanConfidence(type: SpanType): number;
  /** Whether a highlight that it lies in reads as effective (1) or ineffective (-1). */
  effectiveness: number;
  hasTrait(trait: Trait): boolean;
}

/** Zero if the excerpt does not show it. */
type ExcerptScorer = (excerpt: Excerpt) => number | boolean;

const has =
  (pattern: RegExp): ExcerptScorer =>
  ({ text }) =>
    pattern.test(text);
const isInBody: ExcerptScorer = ({ section }) => section === 'body';
const opensBodyParagraph = ({ section, opensParagraph }: Excerpt): boolean => section === 'body' && opensParagraph;
const opensEssay: ExcerptScorer = (excerpt) => excerpt.opensEssay;
const closesEssay: ExcerptScorer = (excerpt) => excerpt.closesEssay;
const opensSpan =
  (type: SpanType): ExcerptScorer =>
  (excerpt) =>
    excerpt.getSpanConfidence(type);
const hasTrait =
  (...traits: Trait[]): ExcerptScorer =>
  (excerpt) =>
    traits.some((trait) => excerpt.hasTrait(trait));
const SPECIFIC_EVIDENCE = /\d|\b(?:for (?:example|instance)|according to|such as|when I)\b|["“]/i;
const isSpecific = ({ text, section }: Excerpt): boolean => section === 'body' && SPECIFIC_EVIDENCE.test(text);
const isGeneral: ExcerptScorer = (excerpt) =>
  opensBodyParagraph(excerpt) && excerpt.sentenceCount > 1 && !isSpecific(excerpt);
const isExplained: ExcerptScorer = (excerpt) =>
  isSpecific(excerpt) && /[.!?]["”]? +Th(?:is|at|ese)\b/.test(excerpt.text) && cues.EXPLANATION.test(excerpt.text);
const hasErrors: ExcerptScorer = ({ errorCount }) => errorCount;
const isCorrect: ExcerptScorer = ({ errorCount, text }) => errorCount === 0 && countMatches(text, /[,;:]/g);
const hasLongWords: ExcerptScorer = ({ text, errorCount }) =>
  errorCount === 0 && !cues.QUOTATION_MARK.test(text) && !cues.VAGUE_WORD.test(text) && !cues.CASUAL_WORD.test(text)
    ? (10 * new Set(text.match(/\b\p{Ll}{8,}/gu)).size) / (countWords(text) + 10)
    : 0;
const isSensory: ExcerptScorer = ({ text }) => countMatches(text, cues.SENSORY_WORDS);
const CITATION = /\([^()]{0,60}\d[^()]{0,20}\)/;
const statesOwnSide = [opensSpan('Position'), opensSpan('Claim'), isInBody];
const mechanics = { strong: [isCorrect], weak: [hasErrors, hasTrait('comma-splice', 'run-on')] };

/** On each side, the first scorer that suits an excerpt of any essay decides. */
const SCORERS: Partial<Record<Skill, Record<'strong' | 'weak', ExcerptScorer[]>>> = {
  Lead: { strong: [hasTrait('strong-hook'), opensSpan('Lead'), opensEssay], weak: [opensEssay] },
  Position: {
    strong: [hasTrait('clear-thesis'), opensSpan('Position'), opensEssay],
    weak: [opensSpan('Position'), opensEssay],
  },
  Claim: {
    strong: [(excerpt) => opensBodyParagraph(excerpt) && excerpt.getSpanConfidence('Claim'), opensSpan('Claim')],
    weak: [opensBodyParagraph, isInBody],
  },
  Evidence: { strong: [isSpecific, opensSpan('Evidence')], weak: [hasTrait('claim-unsupported'), isGeneral, isInBody] },
  Counterclaim: { strong: [opensSpan('Counterclaim')], weak: statesOwnSide },
  Rebuttal: { strong: [opensSpan('Rebuttal')], weak: [opensSpan('Counterclaim'), ...statesOwnSide] },
  'Concluding Statement': { strong: [opensSpan('Concluding Statement'), closesEssay], weak: [closesEssay] },
  explanation: {
    strong: [
      isExplained,
      (excerpt) => excerpt.section === 'body' && !excerpt.opensEssay && cues.EXPLANATION.test(excerpt.text),
    ],
    weak: [hasTrait('evidence-unexplained', 'claim-unsupported'), isGeneral, isInBody],
  },
  focus: { strong: [opensSpan('Position'), opensBodyParagraph], weak: [isInBody] },
  'own-words': {
    strong: [(excerpt) => !excerpt.hasTrait('source-unquoted') && !cues.QUOTATION_MARK.test(excerpt.text)],
    weak: [hasTrait('source-unquoted'), has(cues.QUOTATION)],
  },
  quotations: {
    strong: [
      (excerpt) =>
        cues.QUOTATION.test(excerpt.text) &&
        !hasTrait('quotation-dropped', 'quotation-absent', 'quotation-altered')(excerpt),
    ],
    weak: [hasTrait('quotation-dropped', 'quotation-absent'), isGeneral, ({ text }) => !cues.QUOTATION_MARK.test(text)],
  },
  citations: {
    strong: [has(CITATION)],
    weak: [
      hasTrait('quotation-uncited', 'figure-uncited'),
      (excerpt) => isSpecific(excerpt) && !CITATION.test(excerpt.text),
      isGeneral,
    ],
  },
  paragraphs: {
    strong: [
      (excerpt) => opensBodyParagraph(excerpt) && excerpt.sentenceCount > 1 && excerpt.getSpanConfidence('Claim'),
      opensBodyParagraph,
    ],
    weak: [
      ({ text, sentenceCount }) =>
        sentenceCount > 1 && /[.!?] +(?:Another|Second(?:ly)?|Lastly|Finally|In conclusion)\b/.test(text),
      opensBodyParagraph,
      isInBody,
    ],
  },
  transitions: {
    strong: [has(cues.TRANSITION)],
    weak: [
      (excerpt) =>
        opensBodyParagraph(excerpt) && !cues.LINKING_OPENING.test(excerpt.text) && !cues.TRANSITION.test(excerpt.text),
      isInBody,
    ],
  },
  words: { strong: [hasLongWords], weak: [has(cues.VAGUE_WORD), isInBody] },
  formality: { strong: [hasLongWords], weak: [has(cues.CASUAL_WORD), hasTrait('contraction', 'second-person')] },
  sentences: {
    strong: [(excerpt) => excerpt.sentenceCount === 1 && cues.SUBORDINATE_OPENING.test(excerpt.text), isCorrect],
    weak: [hasTrait('run-on', 'comma-splice', 'fragment'), hasErrors, isInBody],
  },
  grammar: mechanics,
  spelling: mechanics,
  conventions: mechanics,
  detail: { strong: [isSensory], weak: [has(cues.NAMED_FEELING), has(cues.VAGUE_WORD), isInBody] },
  dialogue: {
    strong: [({ text }) => cues.SPEECH.test(text) && cues.QUOTATION_MARK.test(text)],
    weak: [({ text }) => cues.SPEECH.test(text) && !cues.QUOTATION_MARK.test(text), isInBody],
  },
  character: { strong: [has(cues.SPEECH), isSensory], weak: [has(cues.NAMED_FEELING), isInBody] },
  plot: { strong: [has(cues.TRANSITION), isInBody], weak: [({ text }) => countMatches(text, /\bthen\b/gi), isInBody] },
  'story-opening': { strong: [opensEssay], weak: [opensEssay] },
  'story-ending': { strong: [closesEssay], weak: [closesEssay] },
  reflection: { strong: [has(cues.REFLECTION), closesEssay], weak: [closesEssay] },
  voice: { strong: [has(/[?!]/), isSensory], weak: [isInBody] },
};

const DEFAULT_SCORERS = [opensBodyParagraph, isInBody, opensEssay];

export const listExcerptScorers = (skill: Skill | undefined, side: 'strong' | 'weak'): ExcerptScorer[] =>
  (skill && SCORERS[skill]?.[side]) ?? DEFAULT_SCORERS;
