// Which findings and spans are right often enough to be stated to a student. `statements` measures them, and the
// thresholds were chosen on its dev split.
import type { Span, SpanType } from '../reader/reading.ts';
import { countWords } from '../text/word-count.ts';
import { isUndecided, SURE_CONFIDENCE, type Finding, type FindingPassage, type Measure } from './measure.ts';

/** `sure` may be said to a student. `unsure` may only be put to the teacher as a question. */
export type Certainty = 'sure' | 'unsure';

const MIN_ARGUMENT_WORDS = 150;
/** A shorter answer too often makes a key point in wholly other words. */
const MIN_PARAGRAPH_WORDS = 40;
const MAX_SURE_KEY_POINT_PROBABILITY = 0.05;
/** From these, 95% of the quoted dev sentences are right, which leaves a margin for a new prompt. The other types reach that on too few sentences, or never. */
const MIN_SPAN_CONFIDENCES: Partial<Record<SpanType, number>> = {
  Lead: 0.8,
  Position: 0.93,
  Evidence: 0.97,
  'Concluding Statement': 0.93,
};
/** So few essays lack these that a statement of their absence cannot be measured. */
const UNMEASURED_ABSENCES = new Set(['Position', 'Claim', 'Evidence', 'claims', 'evidence']);
const MIN_QUOTED_WORDS = 5;

/** What a finding is about. */
export interface JudgedText {
  /** Zero if it is not known. */
  wordCount: number;
  isArgument: boolean;
}

/** Whether `text` is like those that the reader's statements were measured on. */
export const isInReaderDomain = ({ wordCount, isArgument }: JudgedText): boolean =>
  isArgument && wordCount >= MIN_ARGUMENT_WORDS;

function isShortfallSure(measure: Measure, { value, confidence, isContradicted }: Finding, text: JudgedText): boolean {
  const isConfident = confidence >= SURE_CONFIDENCE;
  switch (measure.kind) {
    case 'key-point':
      // On students' answers, a reported contradiction is often wrong.
      return (
        value <= MAX_SURE_KEY_POINT_PROBABILITY &&
        !isContradicted &&
        (isConfident || text.wordCount >= MIN_PARAGRAPH_WORDS)
      );
    case 'element':
      return isConfident && isInReaderDomain(text) && !UNMEASURED_ABSENCES.has(measure.element);
    case 'count':
      return isConfident && !UNMEASURED_ABSENCES.has(measure.unit);
    case 'citation':
      return isConfident;
  }
}

/** How far `finding` can be trusted where it falls short of what is expected. Undefined if it is not worth a question. */
export function judgeShortfall(measure: Measure, finding: Finding, text: JudgedText): Certainty | undefined {
  if (finding.confidence === 0 || isUndecided(measure, finding)) return undefined;
  return isShortfallSure(measure, finding, text) ? 'sure' : 'unsure';
}

/** Whether a span of the reader's may be called by the name of its type. */
export const isSpanSure = ({ type, confidence }: Pick<Span, 'type' | 'confidence'>): boolean =>
  confidence >= (MIN_SPAN_CONFIDENCES[type] ?? Infinity);

/** The `sentences` that lie mostly in `passage` and are long enough to quote. */
export function listQuotableSentences(
  text: string,
  sentences: FindingPassage[],
  passage: FindingPassage,
): FindingPassage[] {
  return sentences
    .filter(({ start, end }) => 2 * (Math.min(end, passage.end) - Math.max(start, passage.start)) > end - start)
    .filter(({ start, end }) => countWords(text.slice(start, end)) >= MIN_QUOTED_WORDS);
}
