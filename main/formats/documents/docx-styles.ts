import {
  areColoursAlike,
  BODY_OUTLINE_LEVEL,
  TWIPS_PER_POINT,
  parseAlignment,
  parseHexColour,
  QUOTATION_STYLE,
  UNKNOWN_COLOUR,
  WHITE,
  type Appearance,
} from './appearance.ts';
import { visitElements, type Attributes } from './markup.ts';

export interface WordAppearance extends Appearance {
  listId?: string;
  listLevelIndex?: number;
}

export interface WordStyle {
  /** Built-in styles have English names in every language of Word. */
  name: string;
  appearance: WordAppearance;
}

const STYLE_TAG = '<w:style ';
const MAX_INHERITANCE_DEPTH = 50;
/** Character scaling, in percent, below which letters collapse to a line. */
const MIN_LEGIBLE_SCALE = 15;
const HIGHLIGHT_COLOURS: Attributes = {
  ...{ white: WHITE, black: '#000000', yellow: '#ffff00', green: '#00ff00' },
  ...{ cyan: '#00ffff', magenta: '#ff00ff', blue: '#0000ff', red: '#ff0000' },
};

export const isSwitchedOn = (value = '1'): boolean => !/^(?:0|false|off)$/.test(value);

/** Parses `w:shd`, whose `w:val` is a pattern in `w:color` over `w:fill`. */
export function parseShading(attributes: Attributes): Appearance | undefined {
  const pattern = attributes['w:val'] ?? 'clear';
  if (pattern === 'nil') return undefined;
  if (pattern === 'solid') return { background: parseHexColour(attributes['w:color']) ?? '#000000' };
  const background = pattern === 'clear' ? parseHexColour(attributes['w:fill']) : UNKNOWN_COLOUR;
  return background ? { background } : undefined;
}

/** Parses one child of `w:rPr`. */
export function parseRunProperty(name: string, attributes: Attributes): Appearance | undefined {
  const value = attributes['w:val'];
  switch (name) {
    case 'w:vanish':
      return { isHidden: isSwitchedOn(value) };
    case 'w:i':
      return { isItalic: isSwitchedOn(value) };
    case 'w:b':
      return { isBold: isSwitchedOn(value) };
    case 'w:u':
      return { isUnderlined: value !== 'none' };
    case 'w:vertAlign':
      return { script: value === 'superscript' ? 'super' : value === 'subscript' ? 'sub' : undefined };
    case 'w:color':
      return { colour: parseHexColour(value) };
    case 'w:sz':
      return Number(value) > 0 ? { fontSize: Number(value) / 2 } : undefined;
    case 'w:w':
      return { isTransparent: parseInt(value ?? '') > 0 && parseInt(value!) < MIN_LEGIBLE_SCALE };
    case 'w:highlight':
      return value === 'none' ? undefined : { background: HIGHLIGHT_COLOURS[value ?? ''] ?? UNKNOWN_COLOUR };
    case 'w:shd':
      return parseShading(attributes);
    case 'w:rFonts':
      return (attributes['w:ascii'] ?? attributes['w:asciiTheme']) ? { fontName: attributes['w:ascii'] } : undefined;
    default:
      return undefined;
  }
}

/** Parses one descendant of `w:pPr`. */
export function parseParagraphProperty(name: string, attributes: Attributes): WordAppearance | undefined {
  const value = attributes['w:val'];
  switch (name) {
    case 'w:outlineLvl':
      return { headingLevel: Number(value) < BODY_OUTLINE_LEVEL ? Number(value) + 1 : undefined };
    case 'w:jc':
      return { alignment: parseAlignment(value) };
    case 'w:numId':
      return { listId: value };
    case 'w:ilvl':
      return { listLevelIndex: Number(value) };
    case 'w:ind': {
      const indent = Number(attributes['w:left'] ?? attributes['w:start']) / TWIPS_PER_POINT;
      const firstLineIndent = (-Number(attributes['w:hanging']) || Number(attributes['w:firstLine'])) / TWIPS_PER_POINT;
      return { ...(!Number.isNaN(indent) && { indent }), ...(!Number.isNaN(firstLineIndent) && { firstLineIndent }) };
    }
    default:
      return undefined;
  }
}

/** What the id or name of a paragraph style says, for a file that defines no outline levels or indents. */
export function parseStyleName(name: string): Appearance | undefined {
  const [, level] = /^heading ?([1-9])$/i.exec(name) ?? [];
  if (level) return { headingLevel: Number(level) };
  return QUOTATION_STYLE.test(name) ? { isQuotation: true } : undefined;
}

/** The styles of `word/styles.xml`. Each is parsed on first use, because a document uses few of its hundreds. */
export class WordStyles {
  /** The document's defaults, which every paragraph style overrides. */
  readonly defaults: Appearance;
  readonly defaultParagraphStyleId: string = '';
  readonly #sources = new Map<string, string>();
  readonly #styles = new Map<string, WordStyle>();

  constructor(xml: string) {
    const [head, ...sources] = xml.split(STYLE_TAG);
    this.defaults = this.#parseStyle(head.split('<w:latentStyles', 1)[0], 0).appearance;
    for (const source of sources) {
      const tag = source.slice(0, source.indexOf('>'));
      const id = /w:styleId="([^"]*)"/.exec(tag)?.[1] ?? '';
      this.#sources.set(id, source);
      if (tag.includes('"paragraph"') && /w:default="(?:1|true|on)"/.test(tag)) this.defaultParagraphStyleId = id;
    }
  }

  getStyle(id = '', depth = 0): WordStyle {
    const source = depth > MAX_INHERITANCE_DEPTH ? '' : (this.#sources.get(id) ?? '');
    if (!this.#styles.has(id)) {
      // Stored first, so that a cycle of `w:basedOn` ends here.
      this.#styles.set(id, { name: id, appearance: {} });
      if (source) this.#styles.set(id, this.#parseStyle(STYLE_TAG + source, depth));
    }
    return this.#styles.get(id)!;
  }

  #parseStyle(source: string, depth: number): WordStyle {
    const style: WordStyle = { name: '', appearance: {} };
    visitElements(source, (name, attributes, ancestors) => {
      if (name === 'w:name') style.name = attributes['w:val'] ?? '';
      else if (name === 'w:basedOn')
        style.appearance = { ...this.getStyle(attributes['w:val'], depth + 1).appearance, ...style.appearance };
      else if (ancestors.includes('w:tblStylePr') || ancestors.at(-1) === 'w:tcPr') {
        // A table style shades some rows or columns only.
        const background = name === 'w:shd' ? parseShading(attributes)?.background : undefined;
        if (background && !areColoursAlike(background, WHITE)) style.appearance.background = UNKNOWN_COLOUR;
      } else if (!ancestors.some((ancestor) => ancestor.endsWith('Change')))
        Object.assign(style.appearance, parseRunProperty(name, attributes) ?? parseParagraphProperty(name, attributes));
    });
    return style;
  }
}
