// A document's formatting as its file states it. `buildLayout` transfers it to the stored text.
import type { TextStyle } from './layout.ts';

/** A paragraph has the format of its first visible run. Lengths are in points. */
export interface SourceFormat extends TextStyle {
  fontSize?: number;
  /** From 1. */
  headingLevel?: number;
  isQuotation?: boolean;
  isFootnote?: boolean;
  /** The paragraphs of one item share this object. `level` is from 1; without it, the indent gives the level. */
  listItem?: { level?: number; marker: string };
  alignment?: 'left' | 'center' | 'right';
  indent?: number;
  /** Relative to `indent`; negative for a hanging indent. */
  firstLineIndent?: number;
}

export interface SourceRun {
  /** May contain soft line breaks. */
  text: string;
  format: SourceFormat;
}

export type SourceParagraph = SourceRun[];
