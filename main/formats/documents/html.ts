import { createLinkOnlyError } from '../file-error.ts';
import { parseLength, type Appearance } from './appearance.ts';
import { computeAppearance, parseDeclarations, StyleSheet, type Declarations } from './css.ts';
import { ListCounter, MAX_LIST_LEVELS, type ListLevel } from './list-counter.ts';
import { OMITTED, readMarkup, type Attributes, type TagEffect } from './markup.ts';
import type { ParsedDocument } from './paragraphs.ts';

const BLOCK_TAGS =
  /^(?:p|div|li|ul|ol|dt|dd|blockquote|pre|section|article|main|header|footer|aside|hr|center|caption|figcaption)$/;
const OMITTED_TAGS = /^(?:title|style|script|noscript|template|svg|nav|del|xml|iframe|object|button|select|r[pt])$/;
/** The links between a marker and its note, as Word, Google Docs, LibreOffice and pandoc write them. */
const NOTE_LINK = /^#(?:_ftn|_edn|ftnt|fn:?|sd(?:foot|end)note)\d+(?:sym)?$|^#(?:fnref:?|cmnt)\d+$/;
const NOTE_BACKLINK = /^#(?:(?:_ftnref|_ednref|ftnt_ref)\d+|sd(?:foot|end)note\d+anc)$/;
const TEXT_WIDTH_POINTS = 468;
/** What a browser's own style sheet gives each element. */
const DEFAULT_APPEARANCES = new Map<string, Appearance>([
  ...['i', 'em', 'cite'].map((name) => [name, { isItalic: true }] as const),
  ...['b', 'strong'].map((name) => [name, { isBold: true }] as const),
  ...[1, 2, 3, 4, 5, 6].map((headingLevel) => [`h${headingLevel}`, { headingLevel }] as const),
  ['u', { isUnderlined: true }],
  ['sup', { script: 'super' }],
  ['sub', { script: 'sub' }],
  ['center', { alignment: 'center' }],
  ['blockquote', { isQuotation: true }],
]);

interface HtmlAppearance extends Appearance {
  /** The innermost open list. `levels` ends with its own. */
  list?: { levels: ListLevel[]; counter: ListCounter };
}

function getDefaultAppearance(
  name: string,
  attributes: Attributes,
  { list }: HtmlAppearance,
): HtmlAppearance | undefined {
  const parseNumber = (value = ''): number | undefined => (/^\d{1,6}$/.test(value) ? Number(value) : undefined);
  if (name === 'li' && list)
    return { listItem: list.counter.addItem(list.levels, list.levels.length - 1, parseNumber(attributes.value)) };
  if (name !== 'ul' && name !== 'ol') return DEFAULT_APPEARANCES.get(name);
  const level = name === 'ol' ? { numeral: attributes.type ?? '1', start: parseNumber(attributes.start) } : {};
  return { list: { levels: [...(list?.levels.slice(1 - MAX_LIST_LEVELS) ?? []), level], counter: new ListCounter() } };
}

function getStructure(name: string): TagEffect | undefined {
  if (/^h[1-6]$/.test(name)) return { role: 'paragraph', isProminent: true };
  if (BLOCK_TAGS.test(name)) return { role: 'paragraph' };
  if (name === 'br') return { insertedText: '\n' };
  if (name === 'table') return { role: 'table' };
  if (name === 'tr') return { role: 'row' };
  return name === 'td' || name === 'th' ? { role: 'cell' } : undefined;
}

function getDestination(name: string, attributes: Attributes, declarations: Declarations): TagEffect['destination'] {
  const { role = '', id = '', title = '' } = attributes;
  const wordElement = declarations.get('mso-element') ?? '';
  if (/^(?:foot|end)note$/.test(wordElement) || /^doc-(?:footnote|endnotes)$/.test(role)) return 'footnote';
  if (/^(?:sd(?:foot|end)note\d+|fn:?\d+)$/.test(id) && name !== 'a') return 'footnote';
  if (name === 'div' && /^(?:header|footer)$/.test(wordElement || title)) return 'margin';
  return role === 'doc-toc' || /^(?:Table of Contents\d*|TOC)$/.test(id) ? 'contents' : undefined;
}

/** The legacy attributes that CSS has replaced. */
function listPresentationalHints(name: string, attributes: Attributes): [string, string][] {
  return Object.entries({
    color: name === 'font' ? attributes.color : name === 'body' ? attributes.text : undefined,
    'font-family': name === 'font' ? attributes.face : undefined,
    background: attributes.background ? 'url()' : attributes.bgcolor,
    'text-align': name === 'table' ? undefined : attributes.align,
    display: attributes.hidden === undefined ? undefined : 'none',
  }).filter((entry): entry is [string, string] => entry[1] !== undefined);
}

/** The size at which the picture would print. */
function getPictureSize(attributes: Attributes, declarations: Declarations): [number, number] {
  const [width, height] = ['width', 'height'].map(
    (side) => parseLength(declarations.get(side) ?? attributes[side]) ?? 0,
  );
  const scale = Math.min(1, TEXT_WIDTH_POINTS / width);
  return [width * scale, height * scale];
}

function normaliseWhitespace(data: string, ancestors: readonly string[]): string {
  if (ancestors.slice(-2).includes('pre')) return data;
  // Whitespace that contains a newline only formats the source. Any other run is kept: a tab may be an indent.
  return data.replace(/[ \t\r\n]+/g, (run) => (/[\r\n]/.test(run) ? ' ' : run));
}

export function readHtml(source: string): ParsedDocument {
  const styleSheet = new StyleSheet();
  for (const [, attributes, css] of source.matchAll(/<style\b([^<>]*)>([^]*?)(?:<\/style|$)/gi))
    if (!/media=["']?print/i.test(attributes)) styleSheet.addRules(css);

  function getTagEffect(
    name: string,
    attributes: Attributes,
    ancestors: readonly string[],
    inherited: Appearance,
  ): TagEffect | undefined {
    const { href = '', id = '', style = '', content = '' } = attributes;
    if (name === 'meta' && /^refresh$/i.test(attributes['http-equiv'] ?? '') && /url=/i.test(content))
      throw createLinkOnlyError();
    if (OMITTED_TAGS.test(name) || NOTE_LINK.test(href)) return OMITTED;
    // Google Docs marks its notes and comments only by the link that starts each.
    if (/^#cmnt_ref\d+$/.test(href)) return { ...OMITTED, target: ancestors.at(-2) === 'div' ? 'div' : 'p' };
    if (NOTE_BACKLINK.test(href)) return { destination: 'footnote', target: 'p' };
    const rules = styleSheet.matchElement(name, attributes.class ?? '', id, ancestors.length);
    const declarations = new Map([
      ...listPresentationalHints(name, attributes),
      ...[...rules, parseDeclarations(style)].flatMap((rule) => [...rule]),
    ]);
    const defaults = getDefaultAppearance(name, attributes, inherited);
    return {
      ...getStructure(name),
      pictureSize: name === 'img' ? getPictureSize(attributes, declarations) : undefined,
      destination: getDestination(name, attributes, declarations),
      appearance: declarations.size > 0 ? { ...defaults, ...computeAppearance(declarations, inherited) } : defaults,
    };
  }

  const document = readMarkup(source, { isXml: false, getTagEffect, getText: normaliseWhitespace });
  return {
    ...document,
    footnotes: document.footnotes?.map((note) =>
      note.replace(/^\s*(?:\[\w{1,4}\]|(?:\d{1,3}|[ivx]{1,6})(?=[\s\p{Lu}]))/u, ''),
    ),
    signature: /<title>([^<]*)/.exec(source)?.[1],
  };
}
