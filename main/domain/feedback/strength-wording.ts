// A sentence of the student's that shows a strength. It is called by a name only where that is sure.
import { SPAN_TYPES, type SpanType } from '../../../models/reader/reading.ts';
import type { CountUnit, FindingPassage } from '../../../models/scorer/measure.ts';
import { isSpanSure } from '../../../models/scorer/statements.ts';
import { formatUnitCount } from '../checks/check-labels.ts';
import type { Check } from '../checks/check.ts';
import type { CorrectedFinding } from '../checks/corrections.ts';
import { isSure } from '../checks/requirements.ts';
import type { Highlight } from '../submissions/highlights.ts';
import { isQuotedWhole, isWellFormed, quoteText, type QuotableText } from './quotable-text.ts';
import type { Skill } from './skills.ts';
import * as cues from './text-cues.ts';

export interface Example {
  /** A statement about `passage`, without its final punctuation. */
  statement: string;
  passage?: FindingPassage;
  /** The statement says what the student did, and does not only point at a sentence. */
  isSpecific: boolean;
}

/** True of any sentence, so it stands in where the app is unsure what a sentence does. */
const NEUTRAL_STATEMENT = 'Here is a sentence to build on';

/** Beside a row's name, even an unnamed sentence suggests that it is that part. */
const MIN_EXAMPLE_CONFIDENCE = 0.5;

/** A story's reflection is looked for in this many of its last sentences. */
const REFLECTION_SENTENCE_COUNT = 6;

const SPAN_STATEMENTS: Record<SpanType, string> = {
  Lead: 'You lead your reader in before you make your case',
  Position: 'You tell your reader where you stand',
  Claim: 'You give a reason for your view',
  Evidence: 'You back up a point here',
  Counterclaim: 'You give the other side’s view',
  Rebuttal: 'You answer the other side',
  'Concluding Statement': 'You bring your writing to a close',
};

const COUNT_VERBS: Partial<Record<CountUnit, string>> = {
  words: 'wrote',
  sentences: 'wrote',
  paragraphs: 'wrote',
  quotations: 'use',
  'source-quotations': 'use',
  sources: 'use',
  citations: 'give',
  references: 'have',
  terms: 'use',
};

const isSpanType = (skill: Skill): skill is SpanType => (SPAN_TYPES as readonly string[]).includes(skill);

const createExample = (statement: string, passage: FindingPassage | undefined): Example | undefined =>
  passage && { statement, passage, isSpecific: statement !== NEUTRAL_STATEMENT };

/** `isInDomain` is false for a text unlike those that the reader's spans were measured on. */
function findSpanExample(type: SpanType, text: QuotableText, isInDomain: boolean): Example | undefined {
  const canBeNamed = ({ confidence }: Highlight): boolean =>
    confidence === undefined || (isInDomain && isSpanSure({ type, confidence }));
  const examples = text
    .listSpans(type)
    .filter(
      ({ effectiveness, confidence = 1 }) => effectiveness !== 'Ineffective' && confidence >= MIN_EXAMPLE_CONFIDENCE,
    )
    .flatMap((span) => {
      const sentence = text.listSentencesIn(span).at(0);
      const statement = canBeNamed(span) ? SPAN_STATEMENTS[type] : NEUTRAL_STATEMENT;
      return (sentence && isWellFormed(sentence) && createExample(statement, sentence)) || [];
    });
  return examples.find(({ isSpecific }) => isSpecific) ?? examples.at(0);
}

function findCueExample(skill: Skill, text: QuotableText): Example | undefined {
  const findMatch = (...patterns: RegExp[]): ReturnType<QuotableText['findBestSentence']> =>
    text.findBestSentence((sentence) =>
      Number(isWellFormed(sentence) && patterns.every((pattern) => pattern.test(sentence.text))),
    );
  switch (skill) {
    case 'transitions': {
      const sentence = findMatch(cues.TRANSITION);
      return createExample(
        `You guide your reader with “${cues.TRANSITION.exec(sentence?.text ?? '')?.[0]}” here`,
        sentence,
      );
    }
    case 'sentences':
      return createExample('You join two ideas in one sentence here', findMatch(cues.SUBORDINATE_OPENING));
    case 'dialogue':
      return createExample('You let your reader hear someone speak', findMatch(cues.SPEECH, cues.QUOTATION));
    case 'quotations':
      return createExample(NEUTRAL_STATEMENT, findMatch(cues.QUOTATION));
    case 'explanation':
      return createExample('You explain your thinking here', findMatch(/^This (?:shows|means|proves|suggests)\b/));
    case 'detail':
    case 'voice':
      return createExample(
        NEUTRAL_STATEMENT,
        text.findBestSentence(
          (each) => Number(isWellFormed(each)) * (each.text.match(cues.SENSORY_WORDS)?.length ?? 0),
        ),
      );
    case 'story-opening':
      return createExample(NEUTRAL_STATEMENT, text.sentences[0]);
    case 'reflection':
      return createExample(
        NEUTRAL_STATEMENT,
        text.sentences.slice(-REFLECTION_SENTENCE_COUNT).find((each) => cues.REFLECTION.test(each.text)),
      );
    case 'story-ending':
      return createExample(NEUTRAL_STATEMENT, text.sentences.at(-1));
    default:
      return undefined;
  }
}

export const findSkillExample = (skill: Skill, text: QuotableText, isInDomain: boolean): Example | undefined =>
  isSpanType(skill) ? findSpanExample(skill, text, isInDomain) : findCueExample(skill, text);

/** A sentence cannot show these unless it is free of errors, which the app cannot tell. */
const ACCURACY_SKILLS: Skill[] = ['conventions', 'spelling', 'grammar', 'citations'];
/** Long words say nothing about a story's craft, nor about whether a point is made. */
const CONTENT_SKILLS: Skill[] = ['detail', 'dialogue', 'character', 'plot', 'reflection', 'voice', 'coverage'];
const LONG_WORDS = /\b\p{Ll}{7,}\b/gu;

/** For a row with `skills` that has no example of its own: the student's sentence with the most long words. */
export function findGeneralExample(skills: Skill[], text: QuotableText): Example | undefined {
  if (skills.length === 0 || isSpanType(skills[0]) || [...ACCURACY_SKILLS, ...CONTENT_SKILLS].includes(skills[0]))
    return undefined;
  const sentence = text.findBestSentence((each) =>
    isWellFormed(each) && each.errorCount === 0 && !cues.QUOTATION_MARK.test(each.text)
      ? (each.text.match(LONG_WORDS)?.length ?? 0)
      : 0,
  );
  return createExample(NEUTRAL_STATEMENT, sentence);
}

/** An example of a count, a citation rule or a key point that `finding` meets. */
export function findCheckExample(check: Check, finding: CorrectedFinding, text: QuotableText): Example | undefined {
  // A shortened sentence could omit the passage.
  const sentence = finding.passages
    .map((each) => text.findSentenceAround(each))
    .find((each) => each && isQuotedWhole(each));
  // A key point is too often credited wrongly to be named on the finding alone.
  if (check.kind === 'key-point')
    return finding.isCorrected
      ? { statement: `You make this point: ${quoteText(check.text)}`, isSpecific: true }
      : createExample(NEUTRAL_STATEMENT, sentence);
  if (check.kind === 'element' || !isSure(finding)) return undefined;
  if (check.kind === 'citation')
    return createExample(
      'You show where your information comes from',
      check.rule === 'has-citations' ? sentence : undefined,
    );
  const verb = COUNT_VERBS[check.unit];
  if (!verb || finding.value === 0) return undefined;
  if (!check.requirements)
    return createExample('You use a quotation here', /quotations$/.test(check.unit) ? sentence : undefined);
  const statement = `You ${verb} ${formatUnitCount(check.unit, finding.value)}`;
  return verb === 'wrote' || !sentence || finding.isCorrected
    ? { statement: `${statement}.`, isSpecific: verb !== 'wrote' }
    : createExample(`${statement}, as in this sentence`, sentence);
}
