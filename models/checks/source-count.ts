// Counts the distinct sources that a response cites, names or quotes.
import type { Finding } from '../scorer/measure.ts';
import { getLabelNumber, listNamedAuthorities, type LinkedCitation } from './citation-links.ts';
import type { ParsedResponse } from './parsed-response.ts';
import { findOverlap, findPassageIndex, isLikely, type Candidate } from './passages.ts';
import { isWorkTitle } from './quotations.ts';
import { listMajorForms } from './references.ts';
import { addNotes, countCandidates, formatNote } from './tally.ts';

const getNameKey = (name: string): string => `name ${listMajorForms(name).slice(0, 3).join(' ')}`;

/** Undefined if `citation` does not identify its work. */
function getSourceKey({ reference, target }: LinkedCitation): string | undefined {
  if (target.kind === 'label') return `entry ${getLabelNumber(target.label)}`;
  if (reference) return `entry ${reference.number}`;
  if (target.kind === 'number') return `entry ${target.number}`;
  if (target.kind === 'work') return `name ${listMajorForms(target.name)[0]} ${target.year ?? ''}`;
  return target.kind === 'personal' ? 'personal' : undefined;
}

/** Titles and names that no citation accounts for. A title and a name in one sentence are one source. */
function listInformalSources(parsed: ParsedResponse, cited: LinkedCitation[]): Candidate[] {
  const citedForms = new Set(
    cited.flatMap(({ target }) => (target.kind === 'work' ? listMajorForms(target.name) : [])),
  );
  const citedSentences = new Set(cited.map(({ sentenceIndex }) => sentenceIndex));
  const titles = parsed.quotations.filter((quotation) => !isLikely(quotation) && isWorkTitle(parsed.body, quotation));
  const names = listNamedAuthorities(parsed.body).filter((name) => !findOverlap(parsed.quotations, name));
  const bySentence = Map.groupBy([...titles, ...names], ({ start }) => findPassageIndex(parsed.sentences, start));
  const seenKeys = new Set<string>();
  const titleSentenceForms = new Set<string>();
  return [...bySentence]
    .sort(([a], [b]) => a - b)
    .flatMap(([sentenceIndex, mentions]) => {
      const texts = mentions.map((mention) => parsed.getText(mention));
      const lastForms = texts.map((text) => listMajorForms(text).at(-1) ?? '');
      const keys = [...texts.map(getNameKey), ...lastForms];
      const isKnown =
        citedSentences.has(sentenceIndex) ||
        keys.some((key) => seenKeys.has(key)) ||
        lastForms.some((form) => citedForms.has(form) || titleSentenceForms.has(form));
      for (const key of keys) seenKeys.add(key);
      const byline = /["”'’],? (?:written )?by ((?:\p{Lu}[\p{L}'’.]* ?){1,3})/u.exec(
        parsed.getText(parsed.sentences[sentenceIndex]),
      );
      for (const form of listMajorForms(byline?.[1] ?? '')) titleSentenceForms.add(form);
      return isKnown ? [] : [{ start: mentions[0].start, end: mentions[0].end, probability: 0.75 }];
    });
}

export function countSources(parsed: ParsedResponse): Finding {
  const { response, references } = parsed;
  const identified = parsed.citations.filter(
    (citation) => (isLikely(citation) || citation.reference) && getSourceKey(citation),
  );
  const cited = Array.from(Map.groupBy(identified, getSourceKey).values(), (group): Candidate => {
    const best = group.reduce((a, b) => (b.probability > a.probability ? b : a));
    return { ...best, probability: isLikely(best) ? best.probability : best.linkProbability };
  });
  const named = [...cited, ...listInformalSources(parsed, identified)];

  // A quoted source may be one that is also named, so it adds to the count only beyond the named ones.
  const quotations = parsed.quotations.filter(
    (quotation) => isLikely(quotation) && quotation.sourceIndex! < response.sources.length,
  );
  const labelledKeys = new Set(identified.filter(({ target }) => target.kind === 'label').map(getSourceKey));
  const quoted = Array.from(Map.groupBy(quotations, ({ sourceIndex }) => sourceIndex).values())
    .filter(
      (group) =>
        labelledKeys.size === 0 ||
        (!group.some(({ isCited }) => isCited) && !labelledKeys.has(`entry ${group[0].sourceIndex! + 1}`)),
    )
    .map(([first]) => first)
    .slice(named.length - labelledKeys.size);
  const sources = [...named, ...quoted];

  const anonymous = [...parsed.citations, ...parsed.quotations].find(isLikely);
  if (sources.length === 0 && anonymous) sources.push({ ...anonymous, probability: 0.7 });
  const citedReferences = new Set(identified.map(({ reference }) => reference));
  const uncited = references.filter((reference) => !citedReferences.has(reference));
  // A teacher may also count an entry that is only listed, or a source that is only paraphrased.
  const mayHaveMore = uncited.length > 0 || sources.length < response.sources.length;
  return addNotes(
    countCandidates(sources, mayHaveMore ? 0.8 : 0.95),
    formatNote(
      'Listed but never cited, so not counted',
      uncited.map(({ text }) => text),
    ),
  );
}
