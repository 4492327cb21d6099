// Measures what a draft may say against human labels. No mark or correction is used; in the app those remove statements.
import { findKeyPoints } from '../../checks/key-points.ts';
import { listSentences } from '../../checks/sentences.ts';
import { mean } from '../../math/statistics.ts';
import type { SpanType } from '../../reader/reading.ts';
import type { FindingPassage } from '../../scorer/measure.ts';
import {
  isSpanSure,
  judgeShortfall,
  listQuotableSentences,
  isInReaderDomain,
  type JudgedText,
  type Certainty,
} from '../../scorer/statements.ts';
import { countWords } from '../../text/word-count.ts';
import { hasSpanType } from '../training/corpora.ts';
import type { LabelledAnswer } from '../training/labelled-answers.ts';
import type { ElementEssay } from './element-findings.ts';
import type { Metrics } from './evaluate-scorer.ts';

interface JudgedCase {
  certainty: Certainty | undefined;
  isAbsent: boolean;
}

const FILLER_COUNT = 3;

/** The number of `outcomes`, and the number that are true. */
const summariseOutcomes = (name: string, outcomes: boolean[]): Metrics => ({
  [name]: outcomes.length,
  [`${name} and right`]: outcomes.filter(Boolean).length,
});

function summariseAbsences(cases: JudgedCase[]): Metrics {
  const listOutcomes = (certainty: Certainty): boolean[] =>
    cases.filter((each) => each.certainty === certainty).map(({ isAbsent }) => isAbsent);
  return {
    cases: cases.length,
    'share absent': mean(cases.map(({ isAbsent }) => Number(isAbsent))),
    ...summariseOutcomes('stated', listOutcomes('sure')),
    ...summariseOutcomes('asked', listOutcomes('unsure')),
  };
}

const describeText = (text: string, isArgument: boolean): JudgedText => ({ wordCount: countWords(text), isArgument });

function judgeElement(essay: ElementEssay, element: SpanType): Certainty | undefined {
  const finding = essay.findings[element];
  if (finding.value >= 0.5 || (element === 'Rebuttal' && essay.findings.Counterclaim.value < 0.5)) return undefined;
  return judgeShortfall({ kind: 'element', element }, finding, describeText(essay.text, true));
}

/** "Unhighlighted" is the baseline: every type without a highlight is called missing. */
export function evaluateElementAbsences(essays: ElementEssay[], element: SpanType): Metrics {
  const unhighlighted = essays.filter(({ findings }) => findings[element].passages.length === 0);
  return {
    ...summariseAbsences(
      essays.map((essay) => ({ certainty: judgeElement(essay, element), isAbsent: !hasSpanType(essay, element) })),
    ),
    ...summariseOutcomes(
      'unhighlighted',
      unhighlighted.map((essay) => !hasSpanType(essay, element)),
    ),
  };
}

/** A quoted sentence is right if more than half of it lies in a true span of `type`. */
export function evaluateNamedSentences(essays: ElementEssay[], type: SpanType): Metrics {
  const [named, unnamed]: boolean[][] = [[], []];
  for (const essay of essays) {
    const { text, readerSpans, spans = [] } = essay;
    const span = readerSpans
      .filter((each) => each.type === type && each.effectiveness !== 'Ineffective')
      .sort((a, b) => b.confidence - a.confidence)
      .at(0);
    const sentence: FindingPassage | undefined = span && listQuotableSentences(text, listSentences(text), span).at(0);
    if (!span || !sentence) continue;
    const isRight = spans.some(
      (each) => each.type === type && listQuotableSentences(text, [sentence], each).length > 0,
    );
    (isInReaderDomain(describeText(text, true)) && isSpanSure(span) ? named : unnamed).push(isRight);
  }
  return { cases: essays.length, ...summariseOutcomes('named', named), ...summariseOutcomes('not named', unnamed) };
}

/** Each answer as the second sentence of a paragraph whose other sentences are incorrect answers to its question. */
export function embedInParagraphs(answers: LabelledAnswer[]): LabelledAnswer[] {
  const toSentence = ({ text }: LabelledAnswer): string =>
    `${text.charAt(0).toUpperCase()}${text.slice(1).replace(/\.$/, '')}.`;
  return [...Map.groupBy(answers, ({ prompts }) => prompts[0]).values()].flatMap((group) => {
    const incorrect = group.filter(({ labels }) => labels[0] === 'incorrect');
    if (incorrect.length <= FILLER_COUNT) return [];
    return group.map((answer, index) => {
      const others = incorrect.filter((other) => other !== answer);
      const fillers = Array.from({ length: FILLER_COUNT }, (_, offset) => others[(index + offset) % others.length]);
      return { ...answer, text: fillers.toSpliced(1, 0, answer).map(toSentence).join(' ') };
    });
  });
}

/** "Credited" is what a draft would claim if it named the key points that it finds, which it does not. */
export async function evaluateKeyPointAbsences(answers: LabelledAnswer[]): Promise<Metrics> {
  const [cases, credited]: [JudgedCase[], boolean[]] = [[], []];
  for (const { text, prompts, keyPoints, labels } of answers)
    for (const [index, finding] of (await findKeyPoints({ text, prompts, sources: [] }, keyPoints)).entries()) {
      const [isAbsent, isCredited] = [labels[index] !== 'correct', finding.value >= 0.5 && !finding.isContradicted];
      const certainty = isCredited
        ? undefined
        : judgeShortfall({ kind: 'key-point', text: keyPoints[index] }, finding, describeText(text, false));
      cases.push({ certainty, isAbsent });
      if (isCredited) credited.push(!isAbsent);
    }
  return { ...summariseAbsences(cases), ...summariseOutcomes('credited', credited) };
}
