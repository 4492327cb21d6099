// Splits a reference list into entries, and reads what an in-text citation can name of each.
import { listLines } from './passages.ts';
import { listForms, MINOR_WORDS } from './words.ts';

export interface Reference {
  text: string;
  /** The probability that this is an entry of its own, and not a stray line or the rest of the previous one. */
  probability: number;
  /** Its stated number, or its position from 1. */
  number: number;
  /** The last word of the first author's surname, if the entry starts with a person. */
  surname?: string;
  /** The major words of the authors, organisation or title that the entry starts with. */
  headForms: string[];
  /** The major words of the title in quotation marks, or else of the part after the authors. */
  titleForms: string[];
  /** The name in the address of an entry that starts with one, without "the": "atlantic". */
  siteName?: string;
  forms: Set<string>;
  years: string[];
}

export const REFERENCE_HEADING =
  /^(?:\d{1,2}\.? (?=references|bibliography|works? cited))?(?:(?:MLA|APA) )?(?:works? (?:[cs]ited|consulted)|(?:list of )?references?(?: list| cited)?|bibliography|sources(?: [cs]ited| used)?|citations)(?: page)?(?: \((?:MLA|APA)[^()]{0,12}\))?(?::\s*|$)/i;
const MARKER = /^(?:\[(\d{1,3})\]|(\d{1,3})[.)](?=\s)|[•*-](?=\s))\s*/;
const SAME_AUTHOR = /^(?:[-–—_]{3}|—)[.,]? ?/;
const INVERTED_NAME =
  /^((?:\p{Ll}{2,3} ){0,2}\p{Lu}[\p{L}'’-]+(?:(?: (?:d[aeio]|de[lnrs]|dos|l[ae]|v[ao]n|y)){0,2} \p{Lu}[\p{L}'’-]+)?), \p{Lu}(?:\.|[\p{L}'’-]*(?:[.,]| \p{Lu}| and| et| \())/u;
const ENTRY_START = /^(?:["“]\p{Lu}|\p{Lu}[^()]{2,100}\. \((?:\d{4}|n\.d)|\p{Lu}[^.]{2,80}\. ["“])/u;
const YEAR = /(?<![\d/-])(?:1[5-9]|20)\d\d[a-z]?(?![\d\p{L}])|\bn\. ?d\b/gu;
const LINK = /https?:\/\/|www\.|\bdoi\b|\.(?:com|org|gov|edu|net)\b/i;
const SITE_NAME = /^(?:https?:\/\/)?(?:[\w-]{1,40}\.)??(?:the)?([\w-]{2,60})\.(?:com|org|gov|edu|net|(?:co|ac)\.uk)\b/i;
const MAX_ENTRY_LENGTH = 600;
const MIN_WRAPPED_LINE_LENGTH = 50;
/** Bounds the cost of matching every citation with every entry. */
const MAX_REFERENCES = 300;

export const listMajorForms = (text: string): string[] =>
  listForms(text).filter((form) => form.length > 1 && !MINOR_WORDS.has(form) && form !== 'et' && form !== 'al');

const hasEntryStart = (line: string): boolean =>
  [INVERTED_NAME, SAME_AUTHOR, ENTRY_START].some((start) => start.test(line));
const hasPublicationData = (line: string): boolean => line.search(YEAR) >= 0 || LINK.test(line);

/** Whether `line` is the rest of `entry`, as in a list that was wrapped by hand or extracted from a PDF. */
function isContinuation(line: string, entry: string): boolean {
  if (MARKER.test(line) || entry.length > MAX_ENTRY_LENGTH) return false;
  if (/(?:[,&:]| and)$/.test(entry)) return true;
  if (LINK.test(line.split(' ', 1)[0])) return !LINK.test(entry) && /(?:\.| from| at)$/.test(entry);
  if (/^(?:Accessed|Retrieved|Web\.|Print\.)/.test(line)) return true;
  if (hasEntryStart(line) || !hasEntryStart(entry.replace(MARKER, ''))) return false;
  if (/^[\p{Ll}\d(]/u.test(line)) return true;
  const isClosed = /\.$/.test(entry) || LINK.test(entry.slice(entry.lastIndexOf(' ')));
  const isApaWithoutPublisher = /\(\d{4}[^()]*\)\.[^.]*\.?$/.test(entry) && !/\. .*\d{4}/.test(line);
  return entry.length >= MIN_WRAPPED_LINE_LENGTH && (!isClosed || !hasPublicationData(entry) || isApaWithoutPublisher);
}

function parseReference(text: string, index: number, previous: Reference | undefined): Reference {
  const marker = MARKER.exec(text);
  const content = text.slice(marker?.[0].length ?? 0, MAX_ENTRY_LENGTH);
  const inherited = SAME_AUTHOR.test(content) ? previous : undefined;
  const surname = INVERTED_NAME.exec(content)?.[1];
  const [head, next = ''] = content
    .replace(/^(?:https?:\/\/)?(?:www\.)?/, '')
    .split(/(?<!\b\p{Lu})[.?!]["”]?(?:\s|$)| ?\((?:\d{4}|n\.d)[^()]*\)\.?|(?<=\S)["”]|\s(?=["“])|\//u)
    .filter((part) => part.trim());
  return {
    text,
    probability: marker || hasEntryStart(content) || LINK.test(content) ? 1 : hasPublicationData(content) ? 0.95 : 0.7,
    number: Number(marker?.[1] ?? marker?.[2] ?? index + 1),
    surname: inherited?.surname ?? (surname && listForms(surname).at(-1)),
    headForms: inherited?.headForms ?? listMajorForms(head ?? ''),
    titleForms: listMajorForms((/["“]([^"“”]+)["”]/.exec(content)?.[1] ?? next).split(':')[0]),
    siteName: SITE_NAME.exec(content)?.[1].toLowerCase().replaceAll('-', ''),
    forms: new Set([...listForms(content), ...(inherited?.headForms ?? [])]),
    years: (content.match(YEAR) ?? []).map((year) => year.replace(/^n.*/, 'n.d.')),
  };
}

export function parseReferences(referenceList: string): Reference[] {
  const entries: string[] = [];
  for (const { start, end } of listLines(referenceList)) {
    const line = referenceList.slice(start, Math.min(end, start + MAX_ENTRY_LENGTH)).replace(REFERENCE_HEADING, '');
    if (!/\p{L}/u.test(line) && !(entries.length > 0 && /\d[.,]/.test(line))) continue;
    if (entries.length > 0 && isContinuation(line, entries.at(-1)!)) entries[entries.length - 1] += ` ${line}`;
    else entries.push(line);
  }
  const references: Reference[] = [];
  for (const entry of entries.slice(0, MAX_REFERENCES))
    references.push(parseReference(entry, references.length, references.at(-1)));
  return references;
}

/** Footnotes reach `referenceList` without a heading, and their markers may be missing from the text. */
export const hasReferenceHeading = (referenceList: string): boolean =>
  REFERENCE_HEADING.test(referenceList.trimStart().split('\n', 1)[0].trim());

/** The offset of a final list that the import left in `text` because it has no heading line, or the length of `text`. */
export function findUnheadedReferences(text: string): number {
  let offset = text.length;
  for (const { start, end } of listLines(text).slice(1).reverse()) {
    if (end - start > MAX_ENTRY_LENGTH) break;
    const line = text.slice(start, end);
    if (REFERENCE_HEADING.test(line) && (offset < text.length || hasPublicationData(line))) return start;
    const content = line.replace(MARKER, '');
    const isPersonEntry =
      INVERTED_NAME.test(content) && /^[^.]{1,50}\.[ ,]/.test(content) && countProseWords(content) < 3;
    const isEntry = isPersonEntry || /^(?:https?:\/\/|www\.)\S+$|^[^()]{2,100}\. \((?:\d{4}|n\.d)/.test(content);
    if (!isEntry || !hasPublicationData(content)) break;
    offset = start;
  }
  return offset;
}

const countProseWords = (line: string): number =>
  line.match(/\b(?:is|was|were|are|that|this|it|I|we|they|he|she|because|have|had)\b/g)?.length ?? 0;
