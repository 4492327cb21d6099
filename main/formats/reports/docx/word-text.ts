// The visible text of a Word file's body, with the position in the XML at which each character can be split off.
import { findChild, getLocalName, getPrefix, isElement, type XmlElement } from './word-package.ts';

/** The text of one element, as a range of `WordText.text`. */
export interface TextSpan {
  start: number;
  end: number;
  element: XmlElement;
  /**
   * 'text' is a `w:t`, which can be split. An 'atom' takes comment markers only before and after it. 'closed' text cannot
   * hold a comment.
   */
  kind: 'text' | 'atom' | 'closed';
  /** The run whose child `element` is, if any. */
  run?: XmlElement;
  /** Only for a field, whose `element` is its first `w:fldChar`: the span of its last. */
  closingSpan?: TextSpan;
}

interface OpenField extends Pick<TextSpan, 'start' | 'element' | 'run'> {
  spanIndex: number;
  instruction: string;
}

export interface WordText {
  text: string;
  spans: TextSpan[];
}

const SKIPPED_ELEMENTS = new Set(['del', 'moveFrom', 'pPr', 'rPr', 'sdtPr', 'sectPr', 'rt', 'instrText', 'delText']);
const CHARACTERS: Record<string, string> = { br: '\n', cr: '\n', tab: ' ', ptab: ' ', noBreakHyphen: '-', sym: ' ' };
/** Word replaces the content of these controls, or allows only plain runs in them. */
const PLAIN_CONTROLS = ['text', 'dataBinding', 'dropDownList', 'comboBox', 'date', 'checkbox'];
const ATOMS = new Set(['fldSimple', 'oMath', 'oMathPara', 'AlternateContent']);

export const getOwnText = ({ children }: XmlElement): string =>
  children.map((child) => ('data' in child ? child.data : '')).join('');

function isSkipped(element: XmlElement): boolean {
  const name = getLocalName(element);
  const vanish = name === 'r' ? findChild(findChild(element, 'rPr'), 'vanish') : undefined;
  if (!vanish) return SKIPPED_ELEMENTS.has(name);
  return !Object.values(vanish.attribs).some((value) => /^(?:0|false|off)$/.test(value));
}

/** Concatenates the text under `element`. That of its text boxes is added to `textBoxes` instead. */
function collectText(element: XmlElement, textBoxes: string[]): string {
  const name = getLocalName(element);
  if (isSkipped(element)) return '';
  if (name === 't') return getOwnText(element);
  if (Object.hasOwn(CHARACTERS, name)) return CHARACTERS[name];
  const textBoxCount = textBoxes.length;
  let text = '';
  for (const child of element.children.filter(isElement)) {
    text += collectText(child, textBoxes);
    // The branches repeat one another.
    if (name === 'AlternateContent' && (text || textBoxes.length > textBoxCount)) break;
  }
  if (name !== 'txbxContent') return name === 'p' ? `${text}\n` : text;
  textBoxes.push(text);
  return '';
}

function isAtom(element: XmlElement): boolean {
  const name = getLocalName(element);
  if (name !== 'sdt') return ATOMS.has(name);
  return PLAIN_CONTROLS.some((type) => findChild(findChild(element, 'sdtPr'), type));
}

export function readWordText(body: XmlElement): WordText {
  const result: WordText = { text: '', spans: [] };
  const textBoxes: string[] = [];
  function addSpan(element: XmlElement, kind: TextSpan['kind'], text: string, run?: XmlElement): void {
    if (!text) return;
    result.spans.push({ start: result.text.length, end: result.text.length + text.length, element, kind, run });
    result.text += text;
  }
  const openFields: OpenField[] = [];
  /** A field within one paragraph is an atom unless it is a link: LibreOffice turns a comment inside it into text. */
  function trackField(element: XmlElement, run: XmlElement): void {
    const [name, types, end] = [getLocalName(element), Object.values(element.attribs), result.text.length];
    if (name === 'instrText' && openFields.length > 0) openFields.at(-1)!.instruction += getOwnText(element);
    if (name !== 'fldChar') return;
    if (types.includes('begin'))
      openFields.push({ start: end, element, run, spanIndex: result.spans.length, instruction: '' });
    const field = types.includes('end') ? openFields.pop() : undefined;
    if (!field || field.start === end || /^\s*HYPERLINK/i.test(field.instruction)) return;
    const span: TextSpan = { start: field.start, end, element: field.element, run: field.run, kind: 'atom' };
    result.spans.splice(field.spanIndex, Infinity, { ...span, closingSpan: { ...span, element, run } });
  }
  function visit(element: XmlElement, isInParagraph: boolean): void {
    if (isSkipped(element)) return;
    const name = getLocalName(element);
    const children = element.children.filter(isElement);
    if (isAtom(element)) addSpan(element, isInParagraph ? 'atom' : 'closed', collectText(element, textBoxes));
    else if (name === 'r' && isInParagraph && getPrefix(element) === getPrefix(body))
      for (const child of children) {
        addSpan(child, getLocalName(child) === 't' ? 'text' : 'atom', collectText(child, textBoxes), element);
        trackField(child, element);
      }
    else for (const child of children) visit(child, isInParagraph || name === 'p');
    if (isInParagraph) return;
    if (name === 'p') [result.text, openFields.length] = [`${result.text}\n`, 0];
    // Word has no comments in text boxes. Their text is kept so that it is not mistaken for a repetition elsewhere.
    for (const text of textBoxes.splice(0)) addSpan(element, 'closed', text);
  }
  visit(body, false);
  return result;
}
