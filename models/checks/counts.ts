// The count units.
import type { CountUnit, Finding } from '../scorer/measure.ts';
import { countWords } from '../text/word-count.ts';
import { selectDistinctCitations } from './citation-links.ts';
import { allowForFootnotes, NO_SOURCE_NOTE } from './citation-rules.ts';
import { countElements } from './elements.ts';
import type { ParsedResponse } from './parsed-response.ts';
import { findOverlap, isLikely, removeOverlaps, type Passage } from './passages.ts';
import type { CheckedQuotation } from './quotations.ts';
import { countSources } from './source-count.ts';
import { addNotes, computeJointConfidence, countCandidates, formatNote, selectPassages } from './tally.ts';
import { countTerms } from './terms.ts';
import { listTransitions } from './transitions.ts';
import { listForms } from './words.ts';
import { listWritingErrors } from './writing-errors.ts';

/** Teachers differ on what a transition is, and the patterns miss most grammar errors, so neither count is ever sure. */
const TRANSITION_CONFIDENCE = 0.7;
const ERROR_CONFIDENCE = 0.5;
const UNVERIFIED_CONFIDENCE = 0.6;
/** A longer sentence may be several without their full stops. */
const MAX_SURE_SENTENCE_WORDS = 60;

function countSentences(parsed: ParsedResponse): Finding {
  const sentences = parsed.sentences.filter((sentence) => findOverlap(parsed.layout.proseLines, sentence));
  return countCandidates(
    sentences.map((sentence) => {
      const wordCount = countWords(parsed.getText(sentence));
      return { ...sentence, probability: wordCount > MAX_SURE_SENTENCE_WORDS || wordCount === 1 ? 0.8 : 1 };
    }),
  );
}

function countParagraphs({ layout, sentences }: ParsedResponse): Finding {
  const openings = layout.paragraphs.map((paragraph) => ({
    ...paragraph,
    end: Math.min(paragraph.end, findOverlap(sentences, paragraph)?.end ?? paragraph.end),
  }));
  return countCandidates(openings);
}

/** A quotation counts once, however often it is repeated or resumed. */
function removeRepeats(quotations: CheckedQuotation[]): CheckedQuotation[] {
  const groups = Map.groupBy(
    quotations.filter(({ isResumption }) => !isResumption),
    ({ text }) => listForms(text).join(' '),
  );
  return Array.from(groups.values(), (group) => group.reduce((a, b) => (b.probability > a.probability ? b : a)));
}

function countQuotations({ quotations }: ParsedResponse): Finding {
  const distinct = removeRepeats(quotations);
  const finding = countCandidates(distinct);
  return addNotes(
    finding,
    quotations.filter((quotation) => isLikely(quotation) && !quotation.isResumption).length > finding.value &&
      'A repeated quotation counts once.',
  );
}

function countSourceQuotations(parsed: ParsedResponse): Finding {
  const sourceCount = parsed.response.sources.length;
  const quotations = removeRepeats(parsed.quotations);
  if (sourceCount === 0) {
    const hasQuotations = quotations.some(isLikely);
    return addNotes(
      countCandidates(quotations, hasQuotations ? UNVERIFIED_CONFIDENCE : undefined),
      hasQuotations && NO_SOURCE_NOTE,
    );
  }
  const isInSource = ({ sourceIndex = sourceCount }: CheckedQuotation): boolean => sourceIndex < sourceCount;
  const absent = quotations.filter((quotation) => isLikely(quotation) && !isInSource(quotation));
  const present = quotations.filter(isInSource).map((quotation) => ({
    ...quotation,
    probability: Math.min(quotation.probability, quotation.isFound ? 1 : 0.95),
  }));
  return addNotes(
    countCandidates([...present, ...absent.map((quotation) => ({ ...quotation, probability: 0.03 }))]),
    formatNote(
      'Not found in the source, so not counted',
      absent.map(({ text }) => text),
      true,
    ),
  );
}

function countReferences({ references }: ParsedResponse): Finding {
  const distinct = [...new Map(references.map((reference) => [[...reference.forms].join(' '), reference])).values()];
  const confidence = computeJointConfidence(distinct.map(({ probability }) => probability));
  return addNotes(
    { value: distinct.length, confidence, passages: [] },
    distinct.length < references.length && 'A repeated entry counts once.',
  );
}

export const listQuoted = ({ quotationCandidates }: ParsedResponse): Passage[] => quotationCandidates.filter(isLikely);

function countErrors(parsed: ParsedResponse, isSpellingOnly: boolean): Finding {
  const { body, response } = parsed;
  const excluded = removeOverlaps([...listQuoted(parsed), ...parsed.citations.filter(isLikely)]);
  const sentences = parsed.sentences.filter((sentence) => findOverlap(parsed.layout.proseLines, sentence));
  const acceptedText = [...response.prompts, ...response.sources].join('\n');
  const errors = listWritingErrors(body, sentences, excluded, acceptedText).filter(
    ({ isSpelling }) => isSpelling || !isSpellingOnly,
  );
  return addNotes(
    {
      value: errors.length,
      confidence: ERROR_CONFIDENCE,
      passages: selectPassages(errors),
      features: [-Math.sqrt(errors.length / (countWords(body) + 10))],
    },
    formatNote(
      'Possible errors',
      errors.map((error) => parsed.getText(error)),
      true,
    ),
  );
}

const COUNTERS: Record<CountUnit, (parsed: ParsedResponse, terms: string[]) => Finding> = {
  words: ({ response }) => ({ value: countWords(response.text), confidence: 1, passages: [] }),
  sentences: countSentences,
  paragraphs: countParagraphs,
  quotations: countQuotations,
  'source-quotations': countSourceQuotations,
  sources: (parsed) => allowForFootnotes(parsed, countSources(parsed)),
  citations: (parsed) => allowForFootnotes(parsed, countCandidates(selectDistinctCitations(parsed.citations))),
  references: countReferences,
  terms: ({ body }, terms) => countTerms(body, terms),
  transitions: (parsed) =>
    countCandidates(listTransitions(parsed.body, parsed.sentences, listQuoted(parsed)), TRANSITION_CONFIDENCE),
  errors: (parsed) => countErrors(parsed, false),
  'spelling-errors': (parsed) => countErrors(parsed, true),
  claims: ({ response }) => countElements(response, 'Claim'),
  evidence: ({ response }) => countElements(response, 'Evidence'),
};

export function countUnit(parsed: ParsedResponse, unit: CountUnit, terms: string[] = []): Finding {
  return COUNTERS[unit](parsed, terms);
}
