import { INITIAL_APPEARANCE, parseHexColour, UNKNOWN_COLOUR, type Appearance } from './appearance.ts';
import { DrawingTracker } from './docx-drawings.ts';
import type { WordNumbering } from './docx-numbering.ts';
import {
  isSwitchedOn,
  parseParagraphProperty,
  parseRunProperty,
  parseShading,
  parseStyleName,
  type WordAppearance,
  type WordStyles,
} from './docx-styles.ts';
import { OMITTED, type Attributes, type MarkupDialect, type TagEffect } from './markup.ts';
import type { ParsedDocument } from './paragraphs.ts';

const TAG_EFFECTS = new Map<string, TagEffect>([
  ['w:tbl', { role: 'table' }],
  ['w:tr', { role: 'row' }],
  ['w:tc', { role: 'cell' }],
  ['w:hdr', { destination: 'margin' }],
  ['w:ftr', { destination: 'margin' }],
  ['w:footnote', { destination: 'footnote' }],
  ['w:endnote', { destination: 'footnote' }],
  ['w:cr', { insertedText: '\n' }],
  ['w:tab', { insertedText: '\t' }],
  ['w:ptab', { insertedText: '\t' }],
  ['w:noBreakHyphen', { insertedText: '-' }],
  // Tab stops, phonetic guides, and formatting before a tracked change.
  ...['w:tabs', 'w:rt', 'w:pPrChange', 'w:rPrChange', 'w:tcPrChange', 'w:tblPrChange'].map(
    (name) => [name, OMITTED] as const,
  ),
]);
const SHADED_ELEMENTS: Attributes = { 'w:pPr': 'w:p', 'w:tcPr': 'w:tc', 'w:tblPr': 'w:tbl', 'w:tblPrEx': 'w:tr' };
/** The extensions whose `mc:Choice` is read. For any other, such as `w16se` for emoji, the fallback has the text. */
const KNOWN_EXTENSIONS = /^(?:(?:wp[sgci]|wp?14|w15|a14|cx\d*|aink|am3d|v) ?)*$/;
const PROMINENT_STYLE = /^(?:title|titel|titre|subtitle|heading)/i;
const CONTENTS_STYLE = /^(?:toc ?(?:\d|heading)|table ?of ?figures|contents (?:\d|heading))$/i;

export class WordDialect implements MarkupDialect {
  readonly isXml = true;
  readonly #styles: WordStyles;
  readonly #numbering: WordNumbering;
  readonly #chunks: Map<string, ParsedDocument>;
  readonly #drawings = new DrawingTracker();
  /** Whether each open `mc:AlternateContent` has had a branch read, by its depth. */
  readonly #hasChosenBranch: boolean[] = [];
  /** For each open field of the paragraph, whether its instruction is being read rather than its result. */
  #openFields: boolean[] = [];
  #instructionCount = 0;
  #isRunHighlighted = false;

  /** `chunks` are the embedded documents, by relationship id. */
  constructor(styles: WordStyles, numbering: WordNumbering, chunks: Map<string, ParsedDocument>) {
    this.#styles = styles;
    this.#numbering = numbering;
    this.#chunks = chunks;
  }

  getText(data: string, ancestors: readonly string[]): string {
    return this.#instructionCount === 0 && (ancestors.at(-1) === 'w:t' || ancestors.at(-1) === 'm:t') ? data : '';
  }

  getTagEffect(
    name: string,
    attributes: Attributes,
    ancestors: readonly string[],
    inherited: WordAppearance,
  ): TagEffect | undefined {
    const parent = ancestors.at(-1);
    if (parent === 'w:rPr' && ancestors.at(-2) === 'w:r') return this.#getRunEffect(name, attributes, inherited);
    const paragraphAppearance =
      parent === 'w:pPr' || parent === 'w:numPr' ? parseParagraphProperty(name, attributes) : undefined;
    if (paragraphAppearance) return { target: 'w:p', appearance: paragraphAppearance };
    switch (name) {
      case 'w:t':
        return inherited.listId ? this.#numberParagraph(inherited) : undefined;
      case 'w:r':
        this.#isRunHighlighted = false;
        return this.#drawings.hasBodyBackdrop && !inherited.background
          ? { appearance: { background: UNKNOWN_COLOUR } }
          : undefined;
      case 'w:p':
        [this.#openFields, this.#instructionCount] = [[], 0];
        return { role: 'paragraph', appearance: this.#getParagraphAppearance(this.#styles.defaultParagraphStyleId) };
      case 'w:pStyle':
        return this.#getParagraphStyleEffect(attributes['w:val']);
      case 'w:tblStyle': {
        const { background } = this.#styles.getStyle(attributes['w:val']).appearance;
        return background ? { target: 'w:tbl', appearance: { background } } : undefined;
      }
      case 'w:shd': {
        const target = SHADED_ELEMENTS[parent ?? ''];
        return target ? { target, appearance: parseShading(attributes) } : undefined;
      }
      case 'w:background':
        return { target: 'w:document', appearance: { background: parseHexColour(attributes['w:color']) } };
      case 'v:background':
        return { target: 'w:document', appearance: { background: UNKNOWN_COLOUR } };
      case 'w14:noFill':
        return parent === 'w14:textFill' && ancestors.at(-3) === 'w:r'
          ? { target: 'w:r', appearance: { isTransparent: true } }
          : undefined;
      case 'w:framePr':
        return { mergesWithNext: /^(?:drop|margin)$/.test(attributes['w:dropCap'] ?? '') || undefined };
      case 'w:del':
      case 'w:moveFrom':
        return ancestors.at(-2) === 'w:pPr' ? { mergesWithNext: true } : OMITTED;
      case 'w:br':
        if (attributes['w:type'] !== 'page') return { insertedText: '\n' };
        this.#drawings.startPage();
        return { insertedText: '\n\n' };
      case 'w:lastRenderedPageBreak':
        return void this.#drawings.startPage();
      case 'w:sym': {
        const code = parseInt(attributes['w:char'] ?? '', 16);
        return code
          ? { insertedText: String.fromCharCode(code), appearance: { fontName: attributes['w:font'] } }
          : undefined;
      }
      case 'w:fldChar':
        return void this.#updateFields(attributes['w:fldCharType']);
      case 'w:footnoteReference':
      case 'w:endnoteReference':
        return isSwitchedOn(attributes['w:customMarkFollows'] ?? '0') ? { ...OMITTED, target: 'w:r' } : undefined;
      case 'w:showingPlcHdr':
        return isSwitchedOn(attributes['w:val']) ? { ...OMITTED, target: 'w:sdt' } : undefined;
      case 'w:docPartGallery':
        return attributes['w:val'] === 'Table of Contents' ? { destination: 'contents', target: 'w:sdt' } : undefined;
      case 'w:altChunk':
        return { embeddedDocument: this.#chunks.get(attributes['r:id'] ?? '') };
      case 'mc:AlternateContent':
        this.#hasChosenBranch[ancestors.length + 1] = false;
        return undefined;
      case 'mc:Choice':
      case 'mc:Fallback':
        if (this.#hasChosenBranch[ancestors.length] || !KNOWN_EXTENSIONS.test(attributes.Requires ?? ''))
          return OMITTED;
        this.#hasChosenBranch[ancestors.length] = true;
        return undefined;
      default:
        return TAG_EFFECTS.get(name) ?? this.#drawings.getTagEffect(name, attributes, ancestors);
    }
  }

  /** Called at the paragraph's first text, by when its style and its own properties have named the list. */
  #numberParagraph({ listId = '', listLevelIndex = 0 }: WordAppearance): TagEffect {
    const appearance: WordAppearance = { listId: undefined, listItem: this.#numbering.addItem(listId, listLevelIndex) };
    return { target: 'w:p', appearance };
  }

  /** A text box's paragraphs do not inherit the font of the run that anchors it. */
  #getParagraphAppearance(styleId = ''): WordAppearance {
    const { name, appearance } = this.#styles.getStyle(styleId);
    return {
      ...INITIAL_APPEARANCE,
      ...{ listId: undefined, listLevelIndex: 0, listItem: undefined },
      ...this.#styles.defaults,
      ...appearance,
      ...(parseStyleName(name) ?? parseStyleName(styleId)),
    };
  }

  #getParagraphStyleEffect(styleId = ''): TagEffect {
    const names = [styleId, this.#styles.getStyle(styleId).name];
    return {
      target: 'w:p',
      appearance: this.#getParagraphAppearance(styleId),
      isProminent: names.some((name) => PROMINENT_STYLE.test(name)),
      destination: names.some((name) => CONTENTS_STYLE.test(name)) ? 'contents' : undefined,
    };
  }

  #getRunEffect(name: string, attributes: Attributes, inherited: Appearance): TagEffect | undefined {
    if (name === 'w:rPrChange') return OMITTED;
    if (name === 'w:rStyle') {
      const { isHidden, ...appearance } = this.#styles.getStyle(attributes['w:val']).appearance;
      // `w:vanish` is a toggle property: in a character style, it inverts that of the paragraph's style.
      return {
        target: 'w:r',
        appearance: { ...appearance, isHidden: Boolean(isHidden) !== Boolean(inherited.isHidden) },
      };
    }
    // Highlighting is painted over shading, but precedes it in the markup.
    if (name === 'w:shd' && this.#isRunHighlighted) return undefined;
    const appearance = parseRunProperty(name, attributes);
    if (name === 'w:highlight' && appearance) this.#isRunHighlighted = true;
    return { target: 'w:r', appearance };
  }

  /** The result of a field that is nested in another's instruction is not displayed. */
  #updateFields(type: string | undefined): void {
    if (type !== 'begin' && this.#openFields.pop()) this.#instructionCount--;
    if (type !== 'end') this.#openFields.push(type === 'begin');
    if (type === 'begin') this.#instructionCount++;
  }
}
