// The citation rules. The passages that break a rule come first.
import type { CitationRule, Finding } from '../scorer/measure.ts';
import { listNamedAuthorities, selectDistinctCitations, type LinkedCitation } from './citation-links.ts';
import { checkCitationForm, hasUnambiguousYear } from './citation-form.ts';
import type { ParsedResponse } from './parsed-response.ts';
import { findOverlap, isLikely, type Candidate } from './passages.ts';
import type { CheckedQuotation } from './quotations.ts';
import { hasReferenceHeading, type Reference } from './references.ts';
import { addNotes, computeJointConfidence, formatNote, MAX_RULE_CONFIDENCE, selectPassages } from './tally.ts';

export const NO_SOURCE_NOTE = 'The assignment has no source text to compare the quotations with.';
const NO_CITATIONS_NOTE = 'No in-text citation was found.';
const NO_REFERENCES_NOTE = 'No reference list was found.';
const NO_QUOTATIONS_NOTE = 'No quotation was found.';
const FOOTNOTE_CONFIDENCE = 0.5;
/** A response without quotations does not meet a rule about them, but breaks none either. */
const NO_QUOTATIONS_CONFIDENCE = 0.5;
const MAX_CITATION_DISTANCE = 200;

export interface Instance extends Candidate {
  /** The probability that it obeys the rule, if it is an instance. */
  passProbability: number;
}

function computePassRate(candidates: Instance[]): Finding {
  const instances = candidates.filter(isLikely);
  const { passed = [], failed = [] } = Object.groupBy(instances, ({ passProbability }) =>
    passProbability >= 0.5 ? 'passed' : 'failed',
  );
  const value = passed.length / Math.max(1, instances.length);
  // A doubtful instance matters only if counting it or not would change the value.
  const isRelevant = ({ passProbability }: Instance): boolean => Number(passProbability >= 0.5) !== value;
  const hasSureInstance = instances.some(({ probability }) => probability >= 0.9);
  const doubtful = candidates.filter((candidate) => isRelevant(candidate) || (value === 1 && !hasSureInstance));
  return {
    value,
    confidence: computeJointConfidence([
      ...doubtful.map(({ probability }) => probability),
      ...instances.map(({ passProbability }) => passProbability),
    ]),
    passages: selectPassages([...failed, ...passed]),
  };
}

function findExistence(probabilities: number[]): Pick<Finding, 'value' | 'confidence'> {
  const exists = probabilities.some((probability) => isLikely({ probability }));
  const absence = probabilities.reduce((product, probability) => product * (1 - probability), 1);
  return { value: Number(exists), confidence: MAX_RULE_CONFIDENCE * (exists ? 1 - absence : absence) };
}

/** The import keeps the text of footnotes but may lose their markers. */
export function mayCiteByFootnotes({ references, response, citations }: ParsedResponse): boolean {
  const hasBrackets = citations.some((citation) => citation.isBracketed && isLikely(citation));
  return (
    references.length > 0 &&
    !hasBrackets &&
    response.referenceList !== '' &&
    !hasReferenceHeading(response.referenceList)
  );
}

function checkHasCitations(parsed: ParsedResponse): Finding {
  const citations = selectDistinctCitations(parsed.citations);
  const finding = {
    ...findExistence(citations.map(({ probability }) => probability)),
    passages: selectPassages(citations.filter(isLikely)),
  };
  if (finding.value === 1) return finding;
  const names = listNamedAuthorities(parsed.body).map((name) => parsed.getText(name));
  return addNotes(
    { ...finding, confidence: Math.min(finding.confidence, names.length > 0 ? 0.7 : 1) },
    NO_CITATIONS_NOTE,
    formatNote('Named without a citation', names),
  );
}

function checkHasReferenceList({ references }: ParsedResponse): Finding {
  const finding = { ...findExistence(references.map(({ probability }) => probability)), passages: [] };
  return addNotes(finding, finding.value === 0 && NO_REFERENCES_NOTE);
}

/** The instances of 'citations-listed'. */
export function listCitationInstances(parsed: ParsedResponse): (LinkedCitation & Instance)[] {
  const citations = selectDistinctCitations(parsed.citations).filter(({ target }) => target.kind !== 'personal');
  const isListed = ({ reference, isYearDifferent }: LinkedCitation): boolean => !!reference && !isYearDifferent;
  const hasList = parsed.references.length > 0;
  return citations.map((citation) => {
    // Whichever entry the writer meant, none has both this name and this year.
    const hasWrongYear =
      citation.isYearDifferent && citation.reference!.years.length > 0 && hasUnambiguousYear(parsed.getText(citation));
    const probability = hasList && !hasWrongYear ? citation.linkProbability : 1;
    return { ...citation, passProbability: isListed(citation) ? probability : 1 - probability };
  });
}

function checkCitationsListed(parsed: ParsedResponse): Finding {
  const citations = listCitationInstances(parsed);
  const hasList = parsed.references.length > 0;
  const finding = computePassRate(citations);
  const likely = citations.filter(isLikely);
  if (!hasList || likely.length === 0) return addNotes(finding, hasList ? NO_CITATIONS_NOTE : NO_REFERENCES_NOTE);
  const describeCitation = (citation: LinkedCitation): string =>
    citation.target.kind === 'work'
      ? [citation.target.name.replace(/,(["”]?)$/, '$1'), citation.target.year].filter(Boolean).join(', ')
      : citation.target.kind === 'number'
        ? `[${citation.target.number}]`
        : parsed.getText(citation);
  return addNotes(
    finding,
    formatNote(
      'Cited but not in the reference list',
      likely.filter(({ reference }) => !reference).map(describeCitation),
    ),
    formatNote(
      'The reference list gives another year',
      likely.filter((item) => item.isYearDifferent).map(describeCitation),
    ),
  );
}

/** The entries that nothing in the text links to, each with the probability that it is an entry and is never cited. */
export function listUncitedReferences({ body, references, citations }: ParsedResponse): Reference[] {
  const linked = citations.filter(({ reference }) => reference);
  const cited = new Set(linked.map(({ reference }) => reference));
  const uncited = references.filter((reference) => !cited.has(reference));
  // A page number without a work may refer to any entry.
  const hasOpenLocator = citations.some((item) => item.target.kind === 'locator' && !item.reference && isLikely(item));
  // An address may abbreviate a name in the prose, as nytimes.com does.
  const hasUnlistedName =
    uncited.some(({ siteName }) => siteName) && listNamedAuthorities(body).some((name) => !findOverlap(linked, name));
  return uncited.map((reference) => ({
    ...reference,
    probability: reference.probability * (hasOpenLocator || (reference.siteName && hasUnlistedName) ? 0.7 : 0.98),
  }));
}

function checkReferencesCited(parsed: ParsedResponse): Finding {
  const { references, citations } = parsed;
  const linked = citations.filter(({ reference }) => reference);
  const byReference = Map.groupBy(linked, ({ reference }) => reference);
  const uncited = listUncitedReferences(parsed);
  const linkProbabilities = Array.from(byReference.values(), (group) =>
    group.reduce((max, { linkProbability }) => Math.max(max, linkProbability), 0),
  );
  const probabilities = [...linkProbabilities, ...uncited.map(({ probability }) => probability)];
  return addNotes(
    {
      value: byReference.size / Math.max(1, references.length),
      confidence: computeJointConfidence(probabilities),
      passages: selectPassages(
        linked.filter((citation) => isLikely(citation) || byReference.get(citation.reference)![0] === citation),
      ),
    },
    references.length === 0 && NO_REFERENCES_NOTE,
    formatNote(
      'In the reference list but never cited',
      uncited.map(({ text }) => text),
    ),
  );
}

function checkQuotationRule(
  { quotations }: ParsedResponse,
  estimatePassProbability: (quotation: CheckedQuotation) => number,
  getFailureLabel: (quotation: CheckedQuotation) => string,
): Finding {
  const instances = quotations.map((quotation) => ({
    ...quotation,
    passProbability: estimatePassProbability(quotation),
  }));
  const failed = instances.filter((instance) => isLikely(instance) && instance.passProbability < 0.5);
  if (!quotations.some(isLikely))
    return { value: 0, confidence: NO_QUOTATIONS_CONFIDENCE, passages: [], note: NO_QUOTATIONS_NOTE };
  return addNotes(
    computePassRate(instances),
    ...Array.from(Map.groupBy(failed, getFailureLabel), ([label, group]) =>
      formatNote(
        label,
        group.map(({ text }) => text),
        true,
      ),
    ),
  );
}

/** Returns the `passProbability` of a quotation under 'quotations-cited'. */
export function createCitedEstimator(parsed: ParsedResponse): (quotation: CheckedQuotation) => number {
  const mentions = parsed.citations.filter(({ reference }) => reference);
  const authorities = listNamedAuthorities(parsed.body);
  const brackets = parsed.citations.filter((citation) => citation.isBracketed && isLikely(citation));
  return ({ isCited, isAttributed, context }) => {
    if (isCited) return 1;
    // Naming the author is enough for a work without page numbers, and not for one with them.
    if (findOverlap(mentions, context)) return 0.8;
    if (findOverlap(authorities, context)) return 0.4;
    // One citation may close several sentences that quote the same page.
    const next = findOverlap(brackets, { start: context.end, end: context.end + MAX_CITATION_DISTANCE });
    if (next && !parsed.getText({ start: context.end, end: next.start }).includes('\n')) return 0.15;
    return isAttributed ? 0.05 : 0.02;
  };
}

function checkQuotationsCited(parsed: ParsedResponse): Finding {
  return checkQuotationRule(parsed, createCitedEstimator(parsed), () => 'Quoted without a citation');
}

/** Returns the `passProbability` of a quotation under 'quotations-in-source'. */
export function createInSourceEstimator(parsed: ParsedResponse): (quotation: CheckedQuotation) => number {
  // A quotation that is absent may come from a work beyond the assignment's, or be imagined speech.
  const mayCiteOtherWorks = parsed.references.length > parsed.response.sources.length;
  return ({ match, isAttributed, isCited }) =>
    ({ verbatim: 1, altered: 0.4, absent: isAttributed && !(isCited && mayCiteOtherWorks) ? 0.03 : 0.3 })[match];
}

function checkQuotationsInSource(parsed: ParsedResponse): Finding {
  if (parsed.response.sources.length === 0 && parsed.quotations.some(isLikely))
    return {
      value: 1,
      confidence: 0,
      passages: selectPassages(parsed.quotations.filter(isLikely)),
      note: NO_SOURCE_NOTE,
    };
  return checkQuotationRule(parsed, createInSourceEstimator(parsed), ({ match }) =>
    match === 'altered' ? 'Worded differently in the source' : 'Not found in the source',
  );
}

const RULES: Record<CitationRule, (parsed: ParsedResponse) => Finding> = {
  'has-citations': checkHasCitations,
  'has-reference-list': checkHasReferenceList,
  'citations-listed': checkCitationsListed,
  'references-cited': checkReferencesCited,
  'quotations-cited': checkQuotationsCited,
  'quotations-in-source': checkQuotationsInSource,
  'mla-form': (parsed) => checkCitationForm(parsed, 'MLA'),
  'apa-form': (parsed) => checkCitationForm(parsed, 'APA'),
};

/** Lowers the confidence of a finding about in-text citations if footnotes may stand in for them. */
export function allowForFootnotes(parsed: ParsedResponse, finding: Finding): Finding {
  if (!mayCiteByFootnotes(parsed)) return finding;
  return {
    ...finding,
    confidence: Math.min(finding.confidence, FOOTNOTE_CONFIDENCE),
    note: 'The essay seems to cite in footnotes, which cannot be matched with its sentences.',
  };
}

export function checkCitationRule(parsed: ParsedResponse, rule: CitationRule): Finding {
  const finding = RULES[rule](parsed);
  return rule === 'has-reference-list' || rule === 'quotations-in-source'
    ? finding
    : allowForFootnotes(parsed, finding);
}
