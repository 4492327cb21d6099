// The subset of CSS that decides whether text is visible, and how it is formatted.
import {
  formatColour,
  MIN_OPACITY,
  parseAlignment,
  parseHexColour,
  parseLength,
  TRANSPARENT,
  UNKNOWN_COLOUR,
  WHITE,
  type Appearance,
  type Colour,
} from './appearance.ts';

export type Declarations = Map<string, string>;

interface Rule {
  /** Compound selectors from the outermost ancestor to the element, each as its tag, `.class` and `#id` tokens. */
  compounds: string[][];
  specificity: number;
  order: number;
  declarations: Declarations;
}

/** Any other name is compared as a name. */
const NAMED_COLOURS = new Map([
  ...'white snow ivory whitesmoke ghostwhite floralwhite mintcream azure aliceblue seashell honeydew window'
    .split(' ')
    .map((name): [string, Colour] => [name, WHITE]),
  ['black', '#000000'],
]);
const OFF_SCREEN_POINTS = -500;
/** Bounds the matching of one element. Word processors write one rule per class. */
const MAX_RULES_PER_TOKEN = 20;
const MAX_ANCESTOR_COUNT = 50;
const USED_PROPERTY =
  /^(?:color|background(?:-color|-image)?|display|visibility|opacity|font(?:-size|-family|-style|-weight)?|text-(?:align|decoration(?:-line)?)|vertical-align|margin(?:-left)?|padding-left|mso-(?:hide|element)|position|left|top|text-indent|overflow|(?:max-)?height|width|z-index)$/;

export function parseDeclarations(source: string): Declarations {
  const declarations: Declarations = new Map();
  for (const declaration of source.toLowerCase().split(';')) {
    const index = declaration.indexOf(':');
    const property = declaration.slice(0, Math.max(0, index)).trim();
    if (USED_PROPERTY.test(property))
      declarations.set(
        property,
        declaration
          .slice(index + 1)
          .replace('!important', '')
          .trim(),
      );
  }
  return declarations;
}

export function parseCssColour(source: string): Colour {
  const value = source.toLowerCase();
  const hex = /^#[\da-f]{3,4}$/.test(value) ? value.replace(/\w/g, '$&$&') : value;
  if (/^#[\da-f]{8}$/.test(hex)) return parseInt(hex.slice(7), 16) / 255 < MIN_OPACITY ? TRANSPARENT : hex.slice(0, 7);
  const [, model, list] = /^(rgb|hsl)a?\(([^()]*)\)$/.exec(value) ?? [];
  if (!model)
    return parseHexColour(hex) ?? NAMED_COLOURS.get(value) ?? (/^[a-z]+$/.test(value) ? value : UNKNOWN_COLOUR);
  const [first, second, third, alpha = '1'] = list.trim().split(/[\s,/]+/);
  const parseNumber = (text = '', max = 1): number => parseFloat(text) * (text.endsWith('%') ? max / 100 : 1);
  if (parseNumber(alpha) < MIN_OPACITY) return TRANSPARENT;
  if (model === 'hsl') return parseFloat(third) >= 94 ? WHITE : UNKNOWN_COLOUR;
  return formatColour([first, second, third].map((channel) => parseNumber(channel, 255)));
}

function isRemovedFromView(declarations: Declarations): boolean {
  const getLength = (property: string): number => parseLength(declarations.get(property)) ?? NaN;
  const offsets = declarations.has('position') ? ['left', 'top', 'text-indent'] : ['text-indent'];
  return (
    declarations.get('display') === 'none' ||
    declarations.get('mso-hide') === 'all' ||
    Number(declarations.get('opacity') || 1) < MIN_OPACITY ||
    offsets.some((property) => getLength(property) < OFF_SCREEN_POINTS) ||
    (declarations.get('overflow') === 'hidden' &&
      ['height', 'max-height', 'width'].some((property) => getLength(property) <= 1))
  );
}

function computeFormat(declarations: Declarations, inherited: Appearance): Appearance {
  const format: Appearance = {};
  const addIndent = (length = ''): void => {
    format.indent = (format.indent ?? inherited.indent ?? 0) + (parseLength(length, inherited.fontSize) ?? 0);
  };
  for (const [property, value] of declarations) {
    if (/^(?:inherit|unset|)$/.test(value)) continue;
    if (property === 'font' || property === 'font-style') format.isItalic = /\b(?:italic|oblique)\b/.test(value);
    if (property === 'font' || property === 'font-weight') format.isBold = /(?:^| )(?:bold|[6-9]00\b)/.test(value);
    else if (property.startsWith('text-decoration') && value.includes('underline')) format.isUnderlined = true;
    else if (property === 'vertical-align' && (value === 'super' || value === 'sub')) format.script = value;
    else if (property === 'text-align') format.alignment = parseAlignment(value);
    else if (property === 'text-indent') format.firstLineIndent = parseLength(value, inherited.fontSize);
    else if (property === 'padding-left') addIndent(value);
  }
  const [top, right = top, , left = right] = declarations.get('margin')?.split(' ') ?? [];
  addIndent(declarations.get('margin-left') ?? left);
  return format;
}

export function computeAppearance(declarations: Declarations, inherited: Appearance): Appearance {
  const appearance = computeFormat(declarations, inherited);
  if (isRemovedFromView(declarations)) appearance.isHidden = true;
  for (const [property, value] of declarations) {
    if (/^(?:inherit|unset|currentcolor|)$/.test(value)) continue;
    if (property === 'visibility') appearance.isTransparent = value !== 'visible';
    else if (property === 'font-size') appearance.fontSize = parseLength(value, inherited.fontSize);
    else if (property === 'font')
      appearance.fontSize = parseLength(/(?:^| )(0|[\d.]{1,9}(?:p[xt]|r?em))\b/.exec(value)?.[1], inherited.fontSize);
    else if (property === 'font-family') appearance.fontName = value.split(',', 1)[0].replace(/["']/g, '');
    else if (property === 'color') appearance.colour = parseCssColour(value);
    else if (/^background(?:-color|-image)?$/.test(property)) {
      const background = parseCssColour(value);
      if (!/^(?:transparent|none|initial)$/.test(background)) appearance.background = background;
    }
  }
  return appearance;
}

/** The rules of a page's `<style>` elements whose selectors have only tags, classes, ids and descendants. */
export class StyleSheet {
  readonly #rulesByToken = new Map<string, Rule[]>();
  /** The tokens of the open elements, by depth. */
  readonly #openElements: Set<string>[] = [];
  #ruleCount = 0;

  addRules(source: string): void {
    const css = source.replace(/\/\*[^]*?(?:\*\/|$)|<!--|-->/g, '');
    let [depth, start, selectors] = [0, 0, ''];
    for (const { 0: brace, index } of css.matchAll(/[{}]/g)) {
      const text = css.slice(start, index);
      start = index + 1;
      if (brace === '{') {
        if (depth++ === 0) selectors = text.slice(text.lastIndexOf(';') + 1);
      } else if (depth > 0 && --depth === 0) {
        const declarations = parseDeclarations(text);
        for (const selector of selectors.toLowerCase().split(',')) this.#addRule(selector.trim(), declarations);
      }
    }
  }

  #addRule(selector: string, declarations: Declarations): void {
    if (declarations.size === 0 || !/^[\w\s.#>*-]{1,200}$/.test(selector)) return;
    const compounds = selector.split(/[\s>]+/).map((compound): string[] => compound.match(/[.#]?[\w-]+/g) ?? ['*']);
    const specificity = compounds
      .flat()
      .reduce((sum, [prefix]) => sum + ({ '#': 10_000, '.': 100, '*': 0 }[prefix] ?? 1), 0);
    const token = compounds.at(-1)!.at(-1)!;
    const rules = [
      ...(this.#rulesByToken.get(token) ?? []),
      { compounds, specificity, order: this.#ruleCount++, declarations },
    ];
    this.#rulesByToken.set(token, rules.slice(-MAX_RULES_PER_TOKEN));
  }

  /** Records an element that opens at `depth`, and returns the declarations that apply to it in cascade order. */
  matchElement(name: string, classes: string, id: string, depth: number): Declarations[] {
    const classTokens = classes
      .toLowerCase()
      .split(/\s+/)
      .map((className) => `.${className}`);
    const tokens = (this.#openElements[depth] = new Set(['*', name, `#${id.toLowerCase()}`, ...classTokens]));
    return [...tokens]
      .flatMap((token) => this.#rulesByToken.get(token) ?? [])
      .filter(({ compounds }) => this.#matches(compounds, depth))
      .sort((a, b) => a.specificity - b.specificity || a.order - b.order)
      .map(({ declarations }) => declarations);
  }

  #matches(compounds: string[][], depth: number): boolean {
    let index = compounds.length - 1;
    for (let level = depth; index >= 0 && level >= Math.max(0, depth - MAX_ANCESTOR_COUNT); level--) {
      if (compounds[index].every((token) => this.#openElements[level]?.has(token))) index--;
      else if (level === depth) return false;
    }
    return index < 0;
  }
}
