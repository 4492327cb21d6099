import {
  INITIAL_APPEARANCE,
  MIN_OPACITY,
  parseAlignment,
  QUOTATION_STYLE,
  parseHexColour,
  parseLength,
  UNKNOWN_COLOUR,
  type Appearance,
  type Colour,
} from './appearance.ts';
import { MAX_LIST_LEVELS, type ListLevel } from './list-counter.ts';
import { visitElements, type Attributes } from './markup.ts';

interface StyleDefinition {
  parentName?: string;
  appearance: Appearance;
  /** A length, or a percentage of the inherited size. */
  fontSize?: string;
  isBehindText?: boolean;
}

export interface OdtStyle {
  /** The style's name and those of its ancestors. */
  names: string[];
  isBehindText: boolean;
  appearance: Appearance;
}

const MAX_INHERITANCE_DEPTH = 20;

function parseFill(attributes: Attributes): Colour | undefined {
  const fill = attributes['draw:fill'];
  if (fill && fill !== 'solid' && fill !== 'none') return UNKNOWN_COLOUR;
  return (
    parseHexColour(attributes['fo:background-color']) ??
    (fill === 'solid' ? (parseHexColour(attributes['draw:fill-color']) ?? UNKNOWN_COLOUR) : undefined)
  );
}

function parseTextProperties(attributes: Attributes): Appearance {
  const appearance: Appearance = {};
  if (attributes['fo:color']) appearance.colour = parseHexColour(attributes['fo:color']);
  if (attributes['style:use-window-font-color'] === 'true') appearance.colour = undefined;
  if (attributes['text:display']) appearance.isHidden = attributes['text:display'] === 'none';
  if (attributes['style:font-name']) appearance.fontName = attributes['style:font-name'].replace(/(?<=[a-z])\d$/, '');
  if (attributes['fo:font-style']) appearance.isItalic = attributes['fo:font-style'] !== 'normal';
  if (attributes['fo:font-weight']) appearance.isBold = /^(?:bold|[6-9]00)$/.test(attributes['fo:font-weight']);
  if (attributes['style:text-underline-style'])
    appearance.isUnderlined = attributes['style:text-underline-style'] !== 'none';
  const position = attributes['style:text-position'];
  if (position) appearance.script = /^(?:sub|-)/.test(position) ? 'sub' : /^0/.test(position) ? undefined : 'super';
  // LibreOffice writes an opacity of 0% for opaque text in the automatic colour.
  if (attributes['loext:opacity'])
    appearance.isTransparent =
      appearance.colour !== undefined && parseFloat(attributes['loext:opacity']) < MIN_OPACITY * 100;
  return appearance;
}

function parseParagraphProperties(attributes: Attributes): Appearance {
  const appearance: Appearance = {};
  if (attributes['fo:text-align']) appearance.alignment = parseAlignment(attributes['fo:text-align']);
  if (attributes['fo:margin-left']) appearance.indent = parseLength(attributes['fo:margin-left']);
  if (attributes['fo:text-indent']) appearance.firstLineIndent = parseLength(attributes['fo:text-indent']);
  return appearance;
}

function parseListLevel(attributes: Attributes, level: number): ListLevel {
  const { 'style:num-prefix': prefix = '', 'style:num-suffix': suffix = '' } = attributes;
  const length = Math.min(Number(attributes['text:display-levels']) || 1, level);
  const numbers = Array.from({ length }, (_, index) => `%${level - length + index + 1}`);
  return {
    numeral: attributes['style:num-format'],
    template: prefix + numbers.join('.') + suffix,
    start: Number(attributes['text:start-value']) || 1,
  };
}

/** The styles of an OpenDocument text, by family and name. */
export class OdtStyles {
  pageBackground: Colour | undefined;
  readonly listStyles = new Map<string | undefined, ListLevel[]>();
  readonly #definitions = new Map<string, StyleDefinition>();

  /** A later definition replaces an earlier one of the same name. */
  addDefinitions(xml: string): void {
    let style: StyleDefinition | undefined;
    let listLevels: ListLevel[] = [];
    visitElements(xml, (name, attributes, ancestors) => {
      if (name === 'text:list-style') this.listStyles.set(attributes['style:name'], (listLevels = []));
      const level = name === 'text:list-level-style-number' ? Number(attributes['text:level']) : 0;
      if (level >= 1 && level <= MAX_LIST_LEVELS) listLevels[level - 1] = parseListLevel(attributes, level);
      if (name === 'style:style' || name === 'style:default-style') {
        style = { parentName: attributes['style:parent-style-name'], appearance: {} };
        this.#definitions.set(`${attributes['style:family']} ${attributes['style:name'] ?? ''}`, style);
        return;
      }
      const background =
        name === 'style:background-image' && attributes['xlink:href'] ? UNKNOWN_COLOUR : parseFill(attributes);
      if (ancestors.includes('style:page-layout') || name === 'style:drawing-page-properties') {
        if (!ancestors.some((ancestor) => /^style:(?:header|footer)-style$/.test(ancestor)))
          this.pageBackground = background ?? this.pageBackground;
      } else if (style && ancestors.some((ancestor) => /^style:(?:default-)?style$/.test(ancestor))) {
        if (background) style.appearance.background = background;
        style.isBehindText ||=
          attributes['style:run-through'] === 'background' && attributes['style:wrap'] === 'run-through';
        if (name === 'style:paragraph-properties')
          Object.assign(style.appearance, parseParagraphProperties(attributes));
        if (name !== 'style:text-properties') return;
        Object.assign(style.appearance, parseTextProperties(attributes));
        style.fontSize = attributes['fo:font-size'];
      }
    });
  }

  getStyle(family: string, name: string | undefined, inherited: Appearance): OdtStyle {
    const names: string[] = [];
    for (
      let next = name;
      next && names.length < MAX_INHERITANCE_DEPTH;
      next = this.#definitions.get(`${family} ${next}`)?.parentName
    )
      names.push(next);
    const appearance: Appearance =
      family === 'paragraph'
        ? { ...INITIAL_APPEARANCE, isQuotation: names.some((each) => QUOTATION_STYLE.test(each)) }
        : {};
    for (const styleName of [...(family === 'paragraph' ? [''] : []), ...names.toReversed()]) {
      const definition = this.#definitions.get(`${family} ${styleName}`);
      Object.assign(appearance, definition?.appearance);
      if (definition?.fontSize)
        appearance.fontSize = parseLength(definition.fontSize, appearance.fontSize ?? inherited.fontSize);
    }
    return { names, appearance, isBehindText: this.#definitions.get(`${family} ${name}`)?.isBehindText ?? false };
  }
}
