// How a draft tells a student that something is missing, and how the app asks the teacher about it.
import type { SpanType } from '../../../models/reader/reading.ts';
import type { Genre } from '../../../models/scorer/genre.ts';
import type { CitationRule, CountUnit } from '../../../models/scorer/measure.ts';
import { describeCount, formatUnitCount, getUnitName } from '../checks/check-labels.ts';
import type { Absence } from './absences.ts';
import { quoteText, type QuotableText } from './quotable-text.ts';
import { describeStep, getAdvice } from './step-wording.ts';

const ELEMENT_NAMES: Record<SpanType, string> = {
  Lead: 'a hook before you begin to make your case',
  Position: 'a sentence that states your main point',
  Claim: 'a reason for your main point',
  Evidence: 'evidence for your points',
  Counterclaim: 'the other side’s view',
  Rebuttal: 'an answer to the other side',
  'Concluding Statement': 'a conclusion',
};

/** What to do about too few, and about too many. */
const COUNT_ADVICE: Record<CountUnit, [tooFew: string, tooMany?: string]> = {
  words: [
    'Pick your shortest part, and add a detail and what it shows.',
    'Cut the sentences that repeat something you have already said.',
  ],
  sentences: ['Add a sentence with one more detail or example.', 'Keep only the sentences that matter most.'],
  paragraphs: ['Start a new paragraph for each new idea.', 'Join the paragraphs that are about the same idea.'],
  quotations: ['Find words in a source that prove one of your points, and copy them exactly, inside quotation marks.'],
  'source-quotations': [
    'Find words in the source that prove one of your points, and copy them exactly, inside quotation marks.',
  ],
  sources: ['Find a source that backs up one of your points, and name it where you use it.'],
  citations: ['After each fact or quotation that you borrowed, show where it came from.'],
  references: ['List every source that you used at the end.'],
  terms: ['Use each one in a sentence that shows you know what it means.'],
  transitions: ['Link your ideas with words like “however”, “for example” or “as a result”.'],
  errors: ['', 'Read each sentence aloud, slowly, and check its spelling, capital letters and punctuation.'],
  'spelling-errors': ['', 'Read each sentence slowly, and look up any spelling that you are not sure of.'],
  claims: ['Think of a different reason, and explain it with “because”.'],
  evidence: ['Add a specific example, fact or quotation.'],
};

/**
 * A rule about each citation also fails where there is none, so `step` states only the requirement. `fault` introduces
 * a passage that breaks the rule.
 */
const CITATION_WORDING: Record<CitationRule, { step: string; fault?: string }> = {
  'has-citations': {
    step: 'I did not find a citation in your text. After each fact or quotation that you borrowed, show where it came from.',
  },
  'has-reference-list': {
    step: 'I did not find a list of your sources. Add one at the end, with the author, title and date of each.',
  },
  'citations-listed': {
    step: 'Cite each source in your text, and give it a matching entry in a list at the end.',
    fault: 'I did not find an entry that matches this citation',
  },
  'references-cited': {
    step: 'Go through the list of sources at the end, and check that you cite each one in your text, where you use it.',
  },
  'quotations-cited': {
    step: 'Show where each quotation came from, straight after it.',
    fault: 'I did not find a citation for this one',
  },
  'quotations-in-source': {
    step: 'Copy each quotation from the source word for word.',
    fault: 'Check this one against the source',
  },
  'mla-form': {
    step: 'Use MLA style for each source: the author and page in your text, like (Lee 12), and an entry in Works Cited.',
  },
  'apa-form': {
    step: 'Use APA style for each source: the author and year in your text, like (Lee, 2020), and an entry in References.',
  },
};

const MAX_NAMED_KEY_POINTS = 3;

export const getShortfallAdvice = (unit: CountUnit): string => COUNT_ADVICE[unit][0];

function describeCountAbsence(
  { check, range, finding, basis }: Absence,
  unit: CountUnit,
  terms: string[] = [],
): string {
  const isOver = finding.value > (range.max ?? Infinity);
  const required = describeCount(unit, range) + (terms.length > 0 ? ` (${terms.join(', ')})` : '');
  const found = finding.value === 0 ? 'none' : finding.value;
  const advice = COUNT_ADVICE[unit][Number(isOver)] ?? 'Keep only the ones that matter most.';
  if (!check.requirements && finding.value === 0 && terms.length === 0)
    return `I did not find any ${getUnitName(unit)}. ${advice}`;
  // A mark says that the count falls short, but not what it is.
  return `The goal is ${required}${basis === 'mark' ? '' : `, and I counted ${found}`}. ${advice}`;
}

/** One step for `absences`, which are one absence or several key points. */
export function describeAbsences(absences: Absence[], genre: Genre, text: QuotableText): string {
  const [absence] = absences;
  const { check, finding, basis } = absence;
  switch (check.kind) {
    case 'key-point': {
      const named = absences.filter((each, index) => index < MAX_NAMED_KEY_POINTS || each.basis === 'correction');
      const points = named.map(({ label }) => quoteText(label)).join(' ');
      return named.length === 1
        ? `Add this point, in your own words: ${points}`
        : `Add these points, in your own words: ${points}`;
    }
    case 'count':
      return describeCountAbsence(absence, check.unit, check.terms);
    case 'citation': {
      const { step, fault } = CITATION_WORDING[check.rule];
      const [passage] = finding.passages;
      return fault && passage && basis === 'finding' && text.sentences.length > 0
        ? `${step} ${fault}: ${text.quote(passage)}`
        : step;
    }
    case 'element': {
      const step =
        check.element === 'Counterclaim' ? describeStep(check.element, genre, text) : getAdvice(check.element, genre);
      return `I did not find ${ELEMENT_NAMES[check.element]}. ${step}`;
    }
  }
}

/** A question that the teacher can answer with yes or no. Its answer is stored as a correction of the check. */
export interface AbsenceQuestion extends Pick<Absence, 'question' | 'key'> {
  text: string;
  /** The correction that says that it is missing. */
  missingValue: number;
  /** The correction that says that it is there. Null for a count, which the teacher corrects by typing it. */
  presentValue: number | null;
}

const TEACHER_ELEMENT_NAMES: Record<SpanType, string> = {
  Lead: 'a hook',
  Position: 'a thesis',
  Claim: 'a reason',
  Evidence: 'evidence',
  Counterclaim: 'a counterclaim',
  Rebuttal: 'a rebuttal',
  'Concluding Statement': 'a conclusion',
};

function describeDoubt({ check, label, finding }: Absence): string {
  if (check.kind === 'element') return `Is ${TEACHER_ELEMENT_NAMES[check.element]} missing?`;
  if (check.kind === 'key-point')
    return `Is this point missing${finding.isContradicted ? ' or wrong' : ''}? ${quoteText(label)}`;
  if (check.kind === 'count')
    return `Does it have ${formatUnitCount(check.unit, finding.value)}, where the goal is ${label}?`;
  return [`Does it fail the check “${label}”?`, finding.note].filter(Boolean).join(' ');
}

export function createAbsenceQuestion(absence: Absence): AbsenceQuestion {
  const { question, key, check, finding } = absence;
  const isCount = check.kind === 'count';
  return {
    question,
    key,
    text: describeDoubt(absence),
    missingValue: isCount ? finding.value : 0,
    presentValue: isCount ? null : 1,
  };
}
