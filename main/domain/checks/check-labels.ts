// A check in a teacher's words.
import { SPAN_TYPES, type SpanType } from '../../../models/reader/reading.ts';
import { CITATION_RULES, COUNT_UNITS, type CitationRule, type CountUnit } from '../../../models/scorer/measure.ts';
import type { Criterion } from '../rubrics/rubric.ts';
import type { Check, Requirement, RubricCheck } from './check.ts';
import { findRequirement, sortFromWorst } from './requirements.ts';

const ELEMENT_LABELS: Record<SpanType, string> = {
  Lead: 'opens with a hook',
  Position: 'states a thesis',
  Claim: 'gives a reason',
  Evidence: 'gives evidence',
  Counterclaim: 'has a counterclaim',
  Rebuttal: 'answers the other side',
  'Concluding Statement': 'has a conclusion',
};

const CITATION_LABELS: Record<CitationRule, string> = {
  'has-citations': 'has in-text citations',
  'has-reference-list': 'has a reference list',
  'citations-listed': 'each citation is in the reference list',
  'references-cited': 'each reference is cited in the text',
  'quotations-cited': 'each quotation is cited',
  'quotations-in-source': 'each quotation is in the source',
  'mla-form': 'citations and entries have MLA’s form',
  'apa-form': 'citations and entries have APA’s form',
};

const UNIT_NAMES: Record<CountUnit, [singular: string, plural: string]> = {
  words: ['word', 'words'],
  sentences: ['sentence', 'sentences'],
  paragraphs: ['paragraph', 'paragraphs'],
  quotations: ['quotation', 'quotations'],
  'source-quotations': ['quotation from the source', 'quotations from the source'],
  sources: ['source', 'sources'],
  citations: ['in-text citation', 'in-text citations'],
  references: ['entry in the reference list', 'entries in the reference list'],
  terms: ['required term', 'required terms'],
  transitions: ['transition', 'transitions'],
  errors: ['error', 'errors'],
  'spelling-errors': ['spelling error', 'spelling errors'],
  claims: ['reason', 'reasons'],
  evidence: ['piece of evidence', 'pieces of evidence'],
};

/** What the best level requires of `check`. */
export function findBestRequirement(criterion: Criterion, check: Check): Requirement | undefined {
  return findRequirement(check, sortFromWorst(criterion).at(-1)!);
}

export const getUnitName = (unit: CountUnit): string => UNIT_NAMES[unit][1];

export const formatUnitCount = (unit: CountUnit, count: number): string =>
  `${count} ${UNIT_NAMES[unit][Number(count !== 1)]}`;

export function describeCount(unit: CountUnit, { min, max }: Partial<Requirement>): string {
  const formatCount = (count: number): string => formatUnitCount(unit, count);
  if (max === 0) return `no ${UNIT_NAMES[unit][1]}`;
  if (min && max !== undefined) return min === max ? formatCount(min) : `${min} to ${formatCount(max)}`;
  if (max !== undefined) return `at most ${formatCount(max)}`;
  return min ? `at least ${formatCount(min)}` : `number of ${UNIT_NAMES[unit][1]}`;
}

export function describeCheck(check: Check, requirement?: Requirement): string {
  if (check.kind === 'key-point') return check.text;
  if (check.kind === 'element') return ELEMENT_LABELS[check.element];
  if (check.kind === 'citation') return CITATION_LABELS[check.rule];
  return describeCount(check.unit, requirement ?? {}) + (check.terms?.length ? ` (${check.terms.join(', ')})` : '');
}

export interface LabelledCheck {
  check: RubricCheck;
  label: string;
}

/** Every check that a teacher can add. */
export function listCheckOptions(): LabelledCheck[] {
  const checks: RubricCheck[] = [
    ...SPAN_TYPES.map((element) => ({ kind: 'element' as const, element })),
    ...COUNT_UNITS.map((unit) => ({ kind: 'count' as const, unit })),
    ...CITATION_RULES.map((rule) => ({ kind: 'citation' as const, rule })),
  ];
  return checks.map((check) => ({ check, label: describeCheck(check) }));
}
