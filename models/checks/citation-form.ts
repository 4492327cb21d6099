// Whether citations and entries have the basic form of MLA (author and page) or APA (author and year).
import type { Finding } from '../scorer/measure.ts';
import type { LinkedCitation } from './citation-links.ts';
import type { ParsedResponse } from './parsed-response.ts';
import { isLikely } from './passages.ts';
import { addNotes, formatNote, MAX_RULE_CONFIDENCE, selectPassages } from './tally.ts';

export type Style = 'MLA' | 'APA';

/** Both styles have exceptions that no rule here knows, so a minority of wrong forms is never sure. */
const MINORITY_CONFIDENCE = 0.7;
const BARE_LINK = /^(?:\W|\d{1,3}[.)\]]){0,4}(?:https?:\/\/|www\.)\S+$|^\S+$/;
const DATE_IN_BRACKETS = /\((?:(?:1[5-9]|20)\d\d[a-z]?|n\. ?d\.?(?:-[a-z])?|in press)[,)]/;
/** MLA gives a page as a bare number, with no comma after the author. */
const NON_MLA_PAGE = /\b(?:pp?|pgs?|pages?)\.? ?\d|^\((?:\p{Lu}[\p{L}'’-]{1,30}|[^,]{1,60} et al\.), \d/u;
const APA_LOCATOR = /\b(?:pp?|paras?)\. ?\d/;

/** Without a comma or a bracket before it, the number in "(Lee 1954)" may be a page. */
export const hasUnambiguousYear = (citationText: string): boolean => /[,(]["”]? ?(?:\d{4}|n\. ?d)/.test(citationText);

function hasCitationForm(style: Style, { target }: LinkedCitation, text: string): boolean {
  if (target.kind === 'number') return false;
  const hasYear = target.kind === 'work' && target.year !== undefined;
  if (style === 'APA') return hasYear || (target.kind === 'locator' && APA_LOCATOR.test(text));
  return !NON_MLA_PAGE.test(text) && !(hasYear && hasUnambiguousYear(text));
}

function hasEntryForm(style: Style, text: string): boolean {
  if (BARE_LINK.test(text)) return false;
  if (style === 'APA') return DATE_IN_BRACKETS.test(text);
  // MLA may have a year in brackets after a journal's issue or within a title, but not after the author.
  const dateIndex = text.search(DATE_IN_BRACKETS);
  return dateIndex < 0 || !/\. ?$/.test(text.slice(0, dateIndex));
}

/** The assignment, not the style, sets the form of a label such as "(Source 2)". */
const listStyledCitations = ({ citations }: ParsedResponse): LinkedCitation[] =>
  citations.filter(
    (citation) => isLikely(citation) && citation.isBracketed && !['label', 'personal'].includes(citation.target.kind),
  );

export const listMalformedCitations = (parsed: ParsedResponse, style: Style): LinkedCitation[] =>
  listStyledCitations(parsed).filter((citation) => !hasCitationForm(style, citation, parsed.getText(citation)));

/** The value is the fraction of the parenthetical citations and the entries that have the form of `style`. */
export function checkCitationForm(parsed: ParsedResponse, style: Style): Finding {
  const citations = listStyledCitations(parsed);
  const entries = parsed.references.filter(({ probability }) => probability >= 0.9).map(({ text }) => text);
  const instanceCount = citations.length + entries.length;
  if (instanceCount === 0)
    return {
      value: 0,
      confidence: MINORITY_CONFIDENCE,
      passages: [],
      note: 'No parenthetical citation or entry was found.',
    };
  const wrongCitations = listMalformedCitations(parsed, style);
  const wrongEntries = entries.filter((text) => !hasEntryForm(style, text));
  const value = 1 - (wrongCitations.length + wrongEntries.length) / instanceCount;
  const confidence = value === 1 || value < 0.5 ? MAX_RULE_CONFIDENCE : MINORITY_CONFIDENCE;
  return addNotes(
    { value, confidence, passages: selectPassages([...wrongCitations, ...citations]) },
    formatNote(
      `Citations not in ${style} form`,
      wrongCitations.map((citation) => parsed.getText(citation)),
    ),
    formatNote(`Entries not in ${style} form`, wrongEntries),
  );
}
