import { REFERENCE_HEADING } from '../../../models/checks/references.ts';
import type { ExcludedPart } from '../../domain/submissions/extraction.ts';
import { countWords, normaliseText } from '../../domain/text/normalise.ts';
import { CONTENTS_HEADING, findContentsLines } from '../documents/contents.ts';
import { joinParagraphs, splitLines, type Paragraph, type ParsedDocument } from '../documents/paragraphs.ts';
import { findMarginName, readOpening, type Opening } from './heading.ts';
import { LABELLED, WORD_COUNT } from './metadata-lines.ts';

export interface EssayBody extends Opening {
  text: string;
}

const CITATION =
  /https?:|www\.|\bpp?\. ?\d|\(n\.d\.\)|[,(.] ?(?:1[5-9]|20)\d\d[a-z]?[.,)]|^(?:\[\d+\]|\p{Lu}[\p{L}'’-]+, \p{Lu}[\p{L}-]*[.,])/u;

interface Line extends Paragraph {
  /** False if a soft line break follows. */
  endsParagraph: boolean;
}

function toLines(paragraphs: Paragraph[]): Line[] {
  return paragraphs.flatMap(({ text, isProminent }) => {
    const lines = isProminent && !LABELLED.test(text) ? [normaliseText(text)] : splitLines(text).map(normaliseText);
    return lines
      .filter(Boolean)
      .map((line, index, all) => ({ text: line, isProminent, endsParagraph: index === all.length - 1 }));
  });
}

function toParagraphs(lines: Line[]): Paragraph[] {
  const text = lines.map((line) => line.text + (line.endsParagraph ? '\n' : ' ')).join('');
  return text.split('\n').map((paragraph) => ({ text: paragraph }));
}

/** A heading alone on its line, or followed only by links. */
const isReferenceHeading = (text: string): boolean =>
  REFERENCE_HEADING.test(text) && /^(?:(?:https?:\/\/|www\.)\S+(?: |$))*$/.test(text.replace(REFERENCE_HEADING, ''));

/** "Okafor 2", typed into the text where MLA style asks for a page header. */
function isTypedPageHeader({ text }: Line, { name }: Opening): boolean {
  const familyName = /^(\p{L}[\p{L} '’-]{1,40}) \d\d?$/u.exec(text)?.[1];
  return familyName !== undefined && name !== null && name.endsWith(` ${familyName}`);
}

/** The lines of a final reference list. Prose after its heading stays in the essay body. */
function findReferences(lines: Line[]): Set<Line> {
  const start = lines.findLastIndex(({ text }) => isReferenceHeading(text));
  if (start < 1) return new Set();
  const followingLines = lines.slice(start + 1);
  const isCitation = ({ text }: Line): boolean => countWords(text) <= 70 && CITATION.test(text);
  const isFragment = ({ text }: Line): boolean => countWords(text) <= 12;
  const firstProseIndex = followingLines.findIndex((line) => !isCitation(line) && !isFragment(line));
  const lastCitationIndex = followingLines.findLastIndex(isCitation);
  const firstLongIndex = followingLines.findIndex(({ text }) => countWords(text) > 70);
  // A wrapped entry can resemble prose, so the list extends at least to its last citation.
  const end =
    firstProseIndex < 0
      ? followingLines.length
      : firstProseIndex === 0 && lastCitationIndex < 0
        ? 0
        : Math.max(firstProseIndex, lastCitationIndex + 1);
  const entries = followingLines.slice(0, firstLongIndex < 0 ? end : Math.min(end, firstLongIndex));
  return new Set(entries.length > 0 || followingLines.length === 0 ? [lines[start], ...entries] : []);
}

/** Splits off a typed table of contents, and the heading of one that the file marks as such. */
function separateContents(lines: Line[], markedLines: string[]): { lines: Line[]; contents: string[] } {
  const indexes = findContentsLines(lines.map(({ text }) => text));
  if (markedLines.length > 0) indexes.add(lines.findIndex(({ text }) => CONTENTS_HEADING.test(text)));
  return {
    lines: lines.filter((_, index) => !indexes.has(index)),
    contents: [
      ...lines.flatMap(({ text }, index) => (indexes.has(index) ? [text] : [])),
      ...markedLines.flatMap(splitLines),
    ],
  };
}

function joinAsPart(kind: ExcludedPart['kind'], texts: string[]): ExcludedPart[] {
  const lines = texts.map(normaliseText).filter((line) => /[\p{L}\p{N}]/u.test(line));
  return lines.length > 0 ? [{ kind, text: lines.join('\n') }] : [];
}

/** Separates the essay body from its heading, title, contents, page margins, references and hidden text. */
export function findBody(document: ParsedDocument): EssayBody {
  const { paragraphs, marginLines = [], footnotes = [], contentsLines = [], hiddenPassages = [] } = document;
  const { lines, contents } = separateContents(toLines(paragraphs), contentsLines);
  const opening = readOpening(lines);
  const { rest = [], headers = [] } = Object.groupBy(lines.slice(opening.excludedParts.length), (line) =>
    isTypedPageHeader(line, opening) ? 'headers' : 'rest',
  );
  const references = findReferences(rest);
  const body = rest.filter((line) => !references.has(line));
  const margins = [
    ...new Set([...marginLines, ...headers.map(({ text }) => text)].flatMap(splitLines).map(normaliseText)),
  ].filter(Boolean);
  const marginName = findMarginName(margins);
  if (body.length > 1 && WORD_COUNT.test(body[body.length - 1].text)) margins.push(body.splice(-1)[0].text);
  return {
    text: joinParagraphs(toParagraphs(body)),
    excludedParts: [
      ...opening.excludedParts,
      ...margins.map((text): ExcludedPart => ({ kind: 'page-furniture', text })),
      ...joinAsPart('contents', contents),
      ...joinAsPart('references', [...references].map(({ text }) => text).concat(footnotes)),
      ...joinAsPart('hidden', hiddenPassages),
    ],
    name: opening.name ?? marginName,
    possibleNames: opening.possibleNames,
  };
}
