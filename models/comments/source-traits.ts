// Traits of quotations, citations and figures.
import { SIGNAL_PHRASE } from '../checks/attribution.ts';
import { listMalformedCitations } from '../checks/citation-form.ts';
import { listNamedAuthorities } from '../checks/citation-links.ts';
import {
  createCitedEstimator,
  createInSourceEstimator,
  listCitationInstances,
  listUncitedReferences,
  mayCiteByFootnotes,
} from '../checks/citation-rules.ts';
import type { ParsedResponse } from '../checks/parsed-response.ts';
import {
  findOverlap,
  findPassageIndex,
  getTextAfter,
  getTextBefore,
  isLikely,
  type Passage,
} from '../checks/passages.ts';
import type { CheckedQuotation } from '../checks/quotations.ts';
import { listForms, listWords } from '../checks/words.ts';
import { SURE_CONFIDENCE } from '../scorer/measure.ts';
import { countWords } from '../text/word-count.ts';
import type { SourceTrait, TraitDetector, TraitInputs, TraitPassage } from './traits.ts';

const MIN_QUOTED_WORDS = 5;
/** A shorter run of the source's words may be a name or a stock phrase. */
const MIN_COPIED_WORDS = 12;
/** A quotation with more words after it in its sentence may be explained there. */
const MAX_TRAILING_WORDS = 3;
/** Allows for a citation among those words. */
const MAX_TRAILING_LENGTH = 150;

/** Mentions a text, so quotation marks near it are unlikely to hold imagined speech. */
const TEXT_MENTION =
  /\b(?:according to|authors?|arti[cv]\w+|text|pass?age|paragraph|source|story|excerpt|memoir|novel|poem|chapter|page|study|states?|stated|writes?|wrote|quotes?)\b/i;
const FIGURE =
  /(?<!\b100 ?|\b110 ?|\b50\/)(?<=\d ?)(?:%|percent\b)|\b(?:\w{1,6} (?:out of|in) (?:every )?(?:three|four|five|ten|\d{1,2}) (?:\w{3,20}s|people)|\d[\d.]{0,5} (?:million|billion) (?:\w{3,20}s|people)|\d{1,3},\d{3} (?:people|deaths|accidents|crashes|students))\b/i;
const UNNAMED_RESEARCH =
  /\b(?:stud(?:y|ies)|research(?:ers)?|statistics|scientists|experts|surveys?)(?: ha(?:s|ve))?(?: also)? (?:show|prove|f[io]u?nd|suggest|say)\w{0,2}\b|\b(?:scientifically|been) proven\b/i;
const NAMED_ORIGIN =
  /\b(?:[Aa]ccording to|[Aa]uthor|[Aa]rticle|[Pp]assage|[Pp]aragraph|[Ss]ource)\b|\b(?:by|from|at) (?:the )?\p{Lu}|\.(?:com|org|gov|edu)\b/u;

const isSure = ({ probability }: { probability: number }): boolean => probability >= SURE_CONFIDENCE;
const isSureFailure = (passProbability: number): boolean => 1 - passProbability >= SURE_CONFIDENCE;

function getFrame(parsed: ParsedResponse, { start, end, context }: CheckedQuotation): string {
  return `${parsed.getText({ start: context.start, end: start })} ${parsed.getText({ start: end, end: context.end })}`;
}

/** A subtitle in sentence case makes a title look like a quotation. */
const mayBeTitle = (parsed: ParsedResponse, { text, end }: CheckedQuotation): boolean =>
  /^ ?(?:\p{Lu}\S* |of |the ){2,8}\p{Lu}\S*:/u.test(text) || /^\W{1,4}by \p{Lu}/u.test(getTextAfter(parsed.body, end));

/** The sure quotations of a text, as opposed to dialogue and sayings. */
function listTextQuotations({ parsed, genre }: TraitInputs): CheckedQuotation[] {
  if (genre === 'narrative') return [];
  const sourceCount = parsed.response.sources.length;
  return parsed.quotations.filter(
    (quotation) =>
      isSure(quotation) &&
      quotation.wordCount >= MIN_QUOTED_WORDS &&
      !mayBeTitle(parsed, quotation) &&
      (quotation.sourceIndex === undefined
        ? quotation.isCited || TEXT_MENTION.test(getTextBefore(parsed.body, quotation.start, 60))
        : quotation.sourceIndex < sourceCount),
  );
}

function listAbsentQuotations(inputs: TraitInputs): Passage[] {
  if (inputs.parsed.response.sources.length === 0) return [];
  const estimate = createInSourceEstimator(inputs.parsed);
  return listTextQuotations(inputs).filter((quotation) => isSureFailure(estimate(quotation)));
}

function listCopiedPassages({ parsed, genre }: TraitInputs): Passage[] {
  const { sources, prompts } = parsed.response;
  if (genre === 'narrative' || sources.length === 0) return [];
  const listRuns = (forms: string[]): string[] =>
    forms.slice(MIN_COPIED_WORDS - 1).map((_, index) => forms.slice(index, index + MIN_COPIED_WORDS).join(' '));
  const words = listWords(parsed.body);
  const quotations = parsed.quotations.filter(isLikely);
  const runs = listRuns(words.map((word) => (findOverlap(quotations, word) ? '"' : word.form)));
  const collectRuns = (texts: string[]): Set<string> => new Set(texts.flatMap((text) => listRuns(listForms(text))));
  const copiedRuns = new Set(runs).intersection(collectRuns(sources)).difference(collectRuns(prompts));
  const passages: Passage[] = [];
  runs.forEach((run, index) => {
    if (!copiedRuns.has(run)) return;
    const [{ start }, { end }, previous] = [words[index], words[index + MIN_COPIED_WORDS - 1], passages.at(-1)];
    if (previous && start <= previous.end) previous.end = end;
    else passages.push({ start, end });
  });
  // The parser ignores a quotation mark that was never closed, but the writer did mark the quotation.
  const hasQuotationMark = ({ start, end }: Passage): boolean => {
    const [first, last] = [start, end - 1].map((offset) =>
      parsed.sentences.at(findPassageIndex(parsed.sentences, offset)),
    );
    return /["“”]|''|(?<!\p{L})['‘]/u.test(parsed.getText({ start: first?.start ?? start, end: last?.end ?? end }));
  };
  return passages.filter((passage) => !hasQuotationMark(passage)).sort((a, b) => b.end - b.start - (a.end - a.start));
}

/** Without a reference list, a citation lacks an entry only if the rubric asks for a list. One for each work. */
function listUnlistedCitations({ parsed, citationRules }: TraitInputs, isYearDifferent: boolean): Passage[] {
  const needsList = citationRules.some((rule) => rule === 'has-reference-list' || rule === 'citations-listed');
  if ((parsed.references.length === 0 && !needsList) || mayCiteByFootnotes(parsed)) return [];
  const citations = listCitationInstances(parsed).filter(
    (citation) =>
      isSure(citation) &&
      isSureFailure(citation.passProbability) &&
      ['work', 'number'].includes(citation.target.kind) &&
      Boolean(citation.isYearDifferent) === isYearDifferent,
  );
  return Array.from(Map.groupBy(citations, ({ target }) => JSON.stringify(target)).values(), ([first]) => first);
}

function listUncitedEntries({ parsed }: TraitInputs): TraitPassage[] {
  const { referenceList, text } = parsed.response;
  // A bibliography may list works that were only consulted.
  if (mayCiteByFootnotes(parsed) || /^(?:bibliography|works? consulted)/i.test(parsed.referenceList)) return [];
  const isInReferenceList = referenceList.trim() !== '';
  const [source, offset] = isInReferenceList ? [referenceList, 0] : [text, parsed.body.length];
  return listUncitedReferences(parsed)
    .filter(isSure)
    .flatMap((reference) => {
      // The entry's text joins the lines that it was wrapped over.
      const pattern = reference.text
        .split(/\s+/)
        .map(RegExp.escape)
        .join(String.raw`\s*`);
      const match = new RegExp(pattern).exec(source.slice(offset));
      if (!match) return [];
      return { start: offset + match.index, end: offset + match.index + match[0].length, isInReferenceList };
    });
}

function listUncitedQuotations(inputs: TraitInputs): Passage[] {
  if (mayCiteByFootnotes(inputs.parsed)) return [];
  const estimate = createCitedEstimator(inputs.parsed);
  // A student's own form of citation, such as "in the 3rd source", names the origin too.
  const hasLocator = ({ start }: Passage): boolean =>
    /\b(?:source|paragraph|page) ?#?\d|\b(?:\d\w\w|first|second|third) (?:source|paragraph)/i.test(
      getTextBefore(inputs.parsed.body, start, 50),
    );
  return listTextQuotations(inputs).filter((quotation) => isSureFailure(estimate(quotation)) && !hasLocator(quotation));
}

function listFigureSentences({ parsed, genre }: TraitInputs): Passage[] {
  if (genre === 'narrative') return [];
  const quotations = parsed.quotations.filter(isLikely);
  return parsed.sentences.filter((sentence) => {
    const text = parsed.getText(sentence);
    const isFigure = (FIGURE.test(text) || UNNAMED_RESEARCH.test(text)) && !/^If\b|\btop \d|["“”]/.test(text);
    return isFigure && !findOverlap(quotations, sentence);
  });
}

function listUncitedFigures(inputs: TraitInputs): Passage[] {
  const { parsed } = inputs;
  if (mayCiteByFootnotes(parsed)) return [];
  const [citations, authorities] = [parsed.citations.filter(isLikely), listNamedAuthorities(parsed.body)];
  return listFigureSentences(inputs).filter((sentence) => {
    // One attribution may cover the sentence after it, and one citation the sentence before it.
    const index = findPassageIndex(parsed.sentences, sentence.start);
    const lead = { start: (parsed.sentences[index - 1] ?? sentence).start, end: sentence.end };
    const context = { start: lead.start, end: (parsed.sentences[index + 1] ?? sentence).end };
    return (
      !findOverlap(citations, context) && !findOverlap(authorities, lead) && !NAMED_ORIGIN.test(parsed.getText(lead))
    );
  });
}

/** Quotations that are a whole sentence, with no words to introduce them. An essay's first sentence may be one. */
function listDroppedQuotations({ parsed, genre }: TraitInputs): Passage[] {
  if (genre === 'narrative') return [];
  return parsed.quotations.filter((quotation) => {
    const previous = parsed.sentences[findPassageIndex(parsed.sentences, quotation.start) - 1] as Passage | undefined;
    return (
      isSure(quotation) &&
      !quotation.isBlock &&
      quotation.wordCount >= MIN_QUOTED_WORDS &&
      !/\p{L}/u.test(getFrame(parsed, quotation).replace(/\([^()]*\)/g, '')) &&
      previous !== undefined &&
      /^[^"“”]*\.$/.test(parsed.getText(previous)) &&
      /["“]/.test(parsed.body[quotation.start - 1]) &&
      !SIGNAL_PHRASE.test(parsed.getText(previous).slice(-30))
    );
  });
}

/** Quotations and figures that end a body paragraph, so that nothing explains them. */
function listUnexplainedEvidence(inputs: TraitInputs): Passage[] {
  const { parsed } = inputs;
  const { paragraphs } = parsed.layout;
  return [...listTextQuotations(inputs), ...listFigureSentences(inputs)].filter((passage) => {
    const index = findPassageIndex(paragraphs, passage.end - 1);
    if (index >= paragraphs.length || (paragraphs.length > 2 && (index === 0 || index === paragraphs.length - 1)))
      return false;
    if (paragraphs[index].end - passage.end > MAX_TRAILING_LENGTH) return false;
    const rest = parsed.getText({ start: passage.end, end: paragraphs[index].end }).replace(/\([^()]*\)/g, '');
    const nextParagraph = index + 1 < paragraphs.length ? parsed.getText(paragraphs[index + 1]) : '';
    return countWords(rest) <= MAX_TRAILING_WORDS && !/^(?:Th(?:is|at|ese)|Here|In other words)\b/.test(nextParagraph);
  });
}

export const SOURCE_DETECTORS: Record<SourceTrait, TraitDetector> = {
  'quotation-absent': listAbsentQuotations,
  'quotation-altered': (inputs) => listTextQuotations(inputs).filter(({ match }) => match === 'altered'),
  'source-unquoted': listCopiedPassages,
  'citation-unlisted': (inputs) => listUnlistedCitations(inputs, false),
  'citation-year': (inputs) => listUnlistedCitations(inputs, true),
  'citation-form': ({ parsed, citationRules }) => {
    const [isMla, isApa] = [citationRules.includes('mla-form'), citationRules.includes('apa-form')];
    return isMla === isApa ? [] : listMalformedCitations(parsed, isMla ? 'MLA' : 'APA').filter(isSure);
  },
  'entry-uncited': listUncitedEntries,
  'quotation-uncited': listUncitedQuotations,
  'figure-uncited': listUncitedFigures,
  'quotation-dropped': listDroppedQuotations,
  'evidence-unexplained': listUnexplainedEvidence,
};
