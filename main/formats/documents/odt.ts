import { createPasswordError } from '../file-error.ts';
import { parseLength, UNKNOWN_COLOUR, type Appearance } from './appearance.ts';
import { ListCounter, type ListLevel } from './list-counter.ts';
import { OMITTED, readMarkup, type Attributes, type MarkupDialect, type TagEffect } from './markup.ts';
import { OdtStyles } from './odt-styles.ts';
import type { ParsedDocument } from './paragraphs.ts';
import { readParts, type ZipEntry } from './zip.ts';

const TAG_EFFECTS = new Map<string, TagEffect>([
  ['table:table', { role: 'table' }],
  ['table:table-row', { role: 'row' }],
  ['table:table-cell', { role: 'cell' }],
  ['draw:text-box', { role: 'text-box' }],
  ['text:note', { destination: 'footnote' }],
  ['text:s', { insertedText: ' ' }],
  ['text:tab', { insertedText: '\t' }],
  ['text:line-break', { insertedText: '\n' }],
]);
const OMITTED_TAGS =
  /^(?:text:(?:tracked-changes|note-citation|placeholder|ruby-text|number|[a-z-]+-source)|office:(?:annotation|styles|automatic-styles|binary-data|forms)|svg:(?:title|desc)|table:covered-table-cell)$/;
const SHAPE_TAGS = /^draw:(?:custom-shape|rect|ellipse|caption)$/;
const STYLE_FAMILIES: Attributes = { text: 'text', table: 'table', draw: 'graphic' };

interface OdtAppearance extends Appearance {
  /** The innermost open list. */
  list?: { levels: ListLevel[]; levelIndex: number; counter: ListCounter };
}

function createDialect(styles: OdtStyles): MarkupDialect {
  /** A picture or shape has been seen, so white text in a frame without a fill may lie on it. */
  let hasBackdrop = false;
  /** The current page has a picture or shape behind its text. */
  let hasBodyBackdrop = false;
  let frameSize: [number, number] | undefined;

  /** The counter of the latest list of each style, which a later list may continue. */
  const counters = new Map<string | undefined, ListCounter>();

  function openList(attributes: Attributes, { list }: OdtAppearance): OdtAppearance {
    if (list) return { list: { ...list, levelIndex: list.levelIndex + 1 } };
    const styleName = attributes['text:style-name'];
    const isContinued = attributes['text:continue-list'] ?? attributes['text:continue-numbering'] === 'true';
    if (!isContinued || !counters.has(styleName)) counters.set(styleName, new ListCounter());
    return {
      list: { levels: styles.listStyles.get(styleName) ?? [], levelIndex: 0, counter: counters.get(styleName)! },
    };
  }

  function getStructure(name: string, attributes: Attributes): TagEffect | undefined {
    if (OMITTED_TAGS.test(name) || attributes['loext:showing-place-holder'] === 'true') return OMITTED;
    if (name === 'office:text') return { appearance: { background: styles.pageBackground } };
    if (/^style:(?:header|footer)(?:-left|-first)?$/.test(name)) return { destination: 'margin' };
    if (/^text:(?:table-of-content|illustration-index|table-index)$/.test(name)) return { destination: 'contents' };
    if (attributes['text:is-hidden'] === 'true' || attributes['text:display'] === 'none')
      return { appearance: { isHidden: true }, target: name === 'text:hidden-paragraph' ? 'text:p' : undefined };
    if (name === 'draw:frame')
      frameSize = [parseLength(attributes['svg:width']) ?? 0, parseLength(attributes['svg:height']) ?? 0];
    if (name === 'text:soft-page-break') hasBackdrop = hasBodyBackdrop = false;
    if (name === 'draw:image') {
      // Further images of one frame are fallbacks.
      const pictureSize = frameSize;
      [hasBackdrop, frameSize] = [true, undefined];
      return { pictureSize };
    }
    return SHAPE_TAGS.test(name) ? { role: 'text-box' } : TAG_EFFECTS.get(name);
  }

  function getTagEffect(
    name: string,
    attributes: Attributes,
    _: readonly string[],
    inherited: OdtAppearance,
  ): TagEffect | undefined {
    const { list } = inherited;
    if (name === 'text:list') return { appearance: openList(attributes, inherited) };
    if (name === 'text:list-item' && list) {
      const value = Number(attributes['text:start-value']) || undefined;
      return { appearance: { listItem: list.counter.addItem(list.levels, list.levelIndex, value) } };
    }
    const [prefix, localName] = name.split(':');
    const styleName = attributes[`${prefix}:style-name`];
    if (name === 'text:p' || name === 'text:h') {
      const { names, appearance } = styles.getStyle('paragraph', styleName, inherited);
      if (hasBodyBackdrop) appearance.background ??= UNKNOWN_COLOUR;
      if (name === 'text:h') appearance.headingLevel = Number(attributes['text:outline-level']) || 1;
      return {
        role: 'paragraph',
        appearance,
        isProminent: name === 'text:h' || names.some((ancestor) => /^(?:Title|Subtitle)$/.test(ancestor)),
      };
    }
    const structure = getStructure(name, attributes);
    if (!styleName) return structure;
    const family = /^(?:section|table-row|table-cell)$/.test(localName) ? localName : STYLE_FAMILIES[prefix];
    const { appearance, isBehindText } = styles.getStyle(family ?? '', styleName, inherited);
    if (isBehindText) [hasBodyBackdrop, frameSize] = [true, undefined];
    if (prefix === 'draw') {
      if (hasBackdrop) appearance.background ??= UNKNOWN_COLOUR;
      hasBackdrop ||= SHAPE_TAGS.test(name) && appearance.background !== undefined;
    }
    return { ...structure, appearance: { ...appearance, ...structure?.appearance } };
  }

  return { isXml: true, getTagEffect, getText: (data) => data.replace(/\s+/g, ' ') };
}

export async function readOdt(entries: ZipEntry[]): Promise<ParsedDocument> {
  const [manifest] = (await readParts(entries, /^META-INF\/manifest\.xml$/)).values();
  if (manifest?.includes('encryption-data')) throw createPasswordError();
  const parts = await readParts(entries, /^(?:content|styles)\.xml$/);
  const [stylesXml, content] = [parts.get('styles.xml') ?? '', parts.get('content.xml') ?? ''];
  const styles = new OdtStyles();
  styles.addDefinitions(stylesXml);
  styles.addDefinitions(content.slice(0, Math.max(0, content.indexOf('</office:automatic-styles>'))));
  const masterPages = /<office:master-styles>[^]*?(?:<\/office:master-styles>|$)/.exec(stylesXml)?.[0] ?? '';
  return readMarkup(content + masterPages, createDialect(styles));
}
