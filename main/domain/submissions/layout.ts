// How a version's text is laid out on the student's paper. A layout holds offsets, never the text.

export interface TextRange {
  start: number;
  end: number;
}

/** A range of the body or, with `partIndex`, of the text of `excludedParts[partIndex]`. */
export interface Anchor extends TextRange {
  partIndex?: number;
}

export interface TextStyle {
  isItalic?: boolean;
  isBold?: boolean;
  isUnderlined?: boolean;
  script?: 'super' | 'sub';
}

export interface StyledRange extends TextRange, TextStyle {}

export interface ParagraphFormat {
  /** Undefined for an ordinary paragraph. */
  kind?: 'heading' | 'list-item' | 'quotation' | 'footnote';
  /** The rank of a heading or the depth of a list item, from 1. */
  level?: number;
  /** A list item's bullet or number. Undefined if it is typed in the text, and empty in the item's later paragraphs. */
  marker?: string;
  alignment?: 'center' | 'right';
  /** A soft line break precedes it, as in verse. */
  continuesParagraph?: boolean;
}

/** One paragraph. `styles` are sorted, do not overlap, and have offsets into the same text as the block. */
export interface PaperBlock extends Anchor, ParagraphFormat {
  styles?: StyledRange[];
}

export interface AnchoredTexts {
  text: string | null;
  excludedParts: { text: string }[];
}

/** The text that the offsets of an anchor with `partIndex` refer to. Empty if there is no such part. */
export function getAnchorSource({ text, excludedParts }: AnchoredTexts, partIndex: number | undefined): string {
  return (partIndex === undefined ? text : excludedParts[partIndex]?.text) ?? '';
}

export function getAnchoredText(essay: AnchoredTexts, { partIndex, start, end }: Anchor): string {
  return getAnchorSource(essay, partIndex).slice(start, end);
}
