// The findings that the app suggests a comment on by itself, worded for the student.
import type { CitationRule } from '../scorer/measure.ts';
import type { Trait } from './traits.ts';

export interface FindingComment {
  trait: Trait;
  body: string;
  /** The most passages of one essay that get it. */
  maxCount: number;
  /** The check that reports the same fault. */
  rule?: CitationRule;
  /** It is a fault only if the rubric checks one of these. */
  requiredRules?: CitationRule[];
}

/** Most important first. */
export const FINDING_COMMENTS: FindingComment[] = [
  {
    trait: 'quotation-absent',
    body: 'I can’t find these words in the source. Check the quotation and copy it exactly, or take away the quotation marks if the words are your own.',
    maxCount: 3,
    rule: 'quotations-in-source',
  },
  {
    trait: 'citation-unlisted',
    body: 'This citation has no matching entry at the end of your paper. Add one, so that a reader can find the work.',
    maxCount: 3,
    rule: 'citations-listed',
  },
  {
    trait: 'entry-uncited',
    body: 'You list this source, but never cite it. Cite it where you used it, or take it off the list.',
    maxCount: 3,
    rule: 'references-cited',
  },
  {
    trait: 'source-unquoted',
    body: 'These words come straight from the source. Put them in quotation marks, or say it in your own words.',
    maxCount: 1,
  },
  {
    trait: 'claim-unsupported',
    body: 'What evidence backs up this point? Add a specific example, fact or quotation, and say what it shows.',
    maxCount: 1,
  },
  {
    trait: 'citation-year',
    body: 'Your list of sources gives a different year for this work. Check which is right, and use it in both places.',
    maxCount: 3,
    rule: 'citations-listed',
  },
  {
    trait: 'quotation-altered',
    body: 'The source words this differently. Copy a quotation exactly, and use … or [ ] to show any change.',
    maxCount: 1,
    rule: 'quotations-in-source',
  },
  {
    trait: 'quotation-uncited',
    body: 'Where is this quotation from? Add a citation straight after it.',
    maxCount: 1,
    rule: 'quotations-cited',
    requiredRules: ['quotations-cited', 'has-citations', 'mla-form', 'apa-form'],
  },
  {
    trait: 'citation-form',
    body: 'In MLA style, give just the author and the page, with no comma, “p.” or year: (Author 12).',
    maxCount: 1,
    rule: 'mla-form',
    requiredRules: ['mla-form'],
  },
  {
    trait: 'citation-form',
    body: 'In APA style, give the author and the year, and “p.” before a page: (Author, 2020, p. 12).',
    maxCount: 1,
    rule: 'apa-form',
    requiredRules: ['apa-form'],
  },
];
