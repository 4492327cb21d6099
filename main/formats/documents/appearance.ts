// The rule, shared by all formats, for whether a reader of the page can see a run of text.
import type { SourceFormat } from '../../domain/submissions/source-format.ts';

/** `#rrggbb`, or any other string for a colour whose value is not known. */
export type Colour = string;

export interface Appearance extends SourceFormat {
  /** Not laid out at all, such as Word's hidden text or `display: none`. */
  isHidden?: boolean;
  /** Laid out but not painted. */
  isTransparent?: boolean;
  /** Undefined for the automatic colour, which contrasts with any background. */
  colour?: Colour;
  /** Undefined for the white page. */
  background?: Colour;
  fontName?: string;
}

/** Overrides what a paragraph in a text box or a note would inherit from the run that anchors it. */
export const INITIAL_APPEARANCE: Appearance = {
  ...{ colour: undefined, fontSize: undefined, fontName: undefined },
  ...{ isItalic: false, isBold: false, isUnderlined: false, script: undefined },
  ...{ headingLevel: undefined, isQuotation: false, alignment: undefined, indent: 0, firstLineIndent: 0 },
};

/** Maps the alignments of CSS, Word and OpenDocument. */
export const parseAlignment = (value = ''): Appearance['alignment'] =>
  value === 'center' ? value : /^(?:right|end)$/.test(value) ? 'right' : 'left';

/** Matches the names that word processors give to the style of a block quotation. */
export const QUOTATION_STYLE = /quot(?:e|ation)|^block ?text$/i;

export const WHITE: Colour = '#ffffff';
/** A picture, gradient or theme colour. Text of any colour counts as visible on it. */
export const UNKNOWN_COLOUR: Colour = 'unknown';
export const TRANSPARENT: Colour = 'transparent';
export const MIN_OPACITY = 0.1;
export const TWIPS_PER_POINT = 20;
/** In Word's formats, the outline level of a paragraph that is no heading. */
export const BODY_OUTLINE_LEVEL = 9;

const MIN_LEGIBLE_POINTS = 4;
/** Out of 255. Word's palest grey (#f2f2f2) is below it on white, and its next (#d9d9d9) above. */
const MIN_CHANNEL_DIFFERENCE = 32;
const CHANNEL_OFFSETS = [1, 3, 5];
const POINTS_PER_UNIT: Record<string, number> = { pt: 1, px: 0.75, in: 72, cm: 72 / 2.54, mm: 7.2 / 2.54, pc: 12 };

export const formatColour = (channels: number[]): Colour =>
  `#${Buffer.from(channels.map((value) => Math.min(255, Math.round(value)))).toString('hex')}`;

/** Parses six hexadecimal digits, with or without `#`. */
export function parseHexColour(value = ''): Colour | undefined {
  return /^#?[\da-f]{6}$/i.test(value) ? `#${value.slice(-6).toLowerCase()}` : undefined;
}

/** Converts a CSS or OpenDocument length to points. `em` and `%` are relative to `fontSize`. */
export function parseLength(value = '', fontSize = 12): number | undefined {
  const [, number, unit] = /^(-?(?:\d+(?:\.\d*)?|\.\d+))([a-z%]*)$/.exec(value) ?? [];
  const scale = { '': 0.75, em: fontSize, rem: 12, '%': fontSize / 100, ...POINTS_PER_UNIT }[unit];
  return typeof scale === 'number' ? Number(number) * scale : undefined;
}

export function areColoursAlike(first: Colour, second: Colour): boolean {
  if (first[0] !== '#' || second[0] !== '#') return first === second && first !== UNKNOWN_COLOUR;
  const getChannel = (colour: Colour, offset: number): number => parseInt(colour.slice(offset, offset + 2), 16);
  return CHANNEL_OFFSETS.every(
    (offset) => Math.abs(getChannel(first, offset) - getChannel(second, offset)) < MIN_CHANNEL_DIFFERENCE,
  );
}

export function isInvisible({ isHidden, isTransparent, colour, background = WHITE, fontSize }: Appearance): boolean {
  if (isHidden || isTransparent || (fontSize !== undefined && fontSize < MIN_LEGIBLE_POINTS)) return true;
  return colour !== undefined && (colour === TRANSPARENT || areColoursAlike(colour, background));
}

/** What a reader sees in place of the invisible `text`: a gap, unless it takes up no width. */
export function getVisibleGap(text: string, { isHidden, fontSize = MIN_LEGIBLE_POINTS }: Appearance): string {
  if (isHidden) return '';
  if (!/\S/.test(text)) return text;
  return fontSize < MIN_LEGIBLE_POINTS && !/\s/.test(text) ? '' : ' ';
}
