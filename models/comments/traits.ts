// A trait is a property of a passage that a margin comment can be about.
import type { ParsedResponse } from '../checks/parsed-response.ts';
import type { Passage } from '../checks/passages.ts';
import type { Span } from '../reader/reading.ts';
import type { Genre } from '../scorer/genre.ts';
import type { CitationRule } from '../scorer/measure.ts';

export type SourceTrait =
  | 'quotation-absent'
  | 'quotation-altered'
  | 'source-unquoted'
  | 'citation-unlisted'
  | 'citation-year'
  | 'citation-form'
  | 'entry-uncited'
  | 'quotation-uncited'
  | 'figure-uncited'
  | 'quotation-dropped'
  | 'evidence-unexplained';

export type ArgumentTrait =
  | 'claim-unsupported'
  | 'strong-hook'
  | 'strong-lead'
  | 'clear-thesis'
  | 'strong-evidence'
  | 'strong-quotation'
  | 'strong-figure'
  | 'strong-counterclaim'
  | 'strong-conclusion'
  | 'thin-conclusion';

export type StyleTrait =
  | 'run-on'
  | 'comma-splice'
  | 'long-sentence'
  | 'long-paragraph'
  | 'fragment'
  | 'repetition'
  | 'announcement'
  | 'first-person'
  | 'second-person'
  | 'contraction'
  | 'misspelling'
  | 'lower-case-i'
  | 'lower-case-start';

export type Trait = SourceTrait | ArgumentTrait | StyleTrait;

/** A span that the teacher created has no `confidence` or `effectiveness`. */
export type CommentedSpan = Pick<Span, 'start' | 'end' | 'type'> & Partial<Pick<Span, 'confidence' | 'effectiveness'>>;

export interface TraitInputs {
  parsed: ParsedResponse;
  genre: Genre;
  /** Empty if the highlights are missing or unreliable. */
  spans: CommentedSpan[];
  /** The rules that the rubric checks. */
  citationRules: CitationRule[];
}

export interface TraitPassage extends Passage {
  /** The offsets are into `CheckedResponse.referenceList`. */
  isInReferenceList?: boolean;
}

/** Returns the passages that have the trait, the clearest first. */
export type TraitDetector = (inputs: TraitInputs) => TraitPassage[];

export const getOverlapLength = (a: Passage, b: Passage): number =>
  Math.max(0, Math.min(a.end, b.end) - Math.max(a.start, b.start));
