// The heading and the title above an essay's body, and the author that they name.
import { toDisplayName } from '../../domain/students/names.ts';
import type { ExcludedPart } from '../../domain/submissions/extraction.ts';
import { countWords } from '../../domain/text/normalise.ts';
import { endsSentence, type Paragraph } from '../documents/paragraphs.ts';
import {
  ASSIGNMENT,
  BARE_LABEL,
  isHeadingDetail,
  isMetadataLine,
  LABELLED,
  NUMBERED_COURSE,
  parseLabelledName,
  parseNameBeforeMetadata,
  parseSplitName,
  TEACHER,
} from './metadata-lines.ts';
import { capitalise, hasNameShape, looksLikeName } from './name-detection.ts';

export interface Opening {
  /** One part for each line that was consumed. */
  excludedParts: ExcludedPart[];
  /** The author's name, if the heading or a page header states it unambiguously. */
  name: string | null;
  /** Lines that may be the writer's name, or may be a title such as "Ada Lovelace". */
  possibleNames: string[];
}

export const SALUTATION =
  /^(?:dear|deer|hello|hi|hey|greetings|good (?:morning|afternoon|evening|day)|to(?: whom?| the|:| \p{Lu}\p{L}*\.)|ladies and)(?![a-z])/iu;

/** Matches an unpunctuated first line that is prose rather than a title. */
const ESSAY_OPENING =
  /^(?:i|we|you|my name|in my|do you|have you|first|today|yes|no|if|once|according|based|in conclusion)\b|\bi (?:think|believe|am|agree)/i;
const MINOR_WORD = /^(?:the|and|but|for|nor|are|with|from|that|into|over|than|about)$/;
const INCOMPLETE_SENTENCE = /(?:[,;]| (?:a|an|the|of|that|and|or|but|because))$/i;

/** A typed line that separates the heading from the essay. */
const RULE = /^[_=*~–—-]{5,}$/;

const MAX_HEADING_LINES = 16;
const MAX_HEADING_LINE_LENGTH = 200;

function isTitle(line: Paragraph, next: Paragraph | undefined): boolean {
  const { text } = line;
  const wordCount = countWords(text);
  if (!next || wordCount > 20 || INCOMPLETE_SENTENCE.test(text) || !/[\p{L}\d]/u.test(text)) return false;
  if (/^title ?:/i.test(text)) return true;
  if (SALUTATION.test(text)) return false;
  if (/^(?:written )?by:?$/i.test(next.text)) return !endsSentence(text);
  if (line.isProminent) return wordCount <= 8 || !text.endsWith('.');
  // A line that the next one continues is the start of the essay.
  if (/[.:…]["”']?$/.test(text) || /^\s*\p{Ll}/u.test(next.text) || TEACHER.test(text)) return false;
  const majorWords = text.match(/\p{L}[\p{L}'’]{2,}/gu)?.filter((word) => !MINOR_WORD.test(word));
  const isNextUppercase = !/\p{Ll}/u.test(next.text) && countWords(next.text) > 8;
  if (
    majorWords?.length &&
    majorWords.every((word) => /^\p{Lu}/u.test(word)) &&
    majorWords.length > 1 &&
    !isNextUppercase
  )
    return true;
  return (
    wordCount <= 8 &&
    !endsSentence(text) &&
    !ESSAY_OPENING.test(text) &&
    countWords(next.text) >= 15 &&
    endsSentence(next.text)
  );
}

/** Whether the two lines are a label and its value, as in the cells of a cover sheet's table. */
const isLabelAboveValue = (label: string, value: string): boolean =>
  BARE_LABEL.test(label) &&
  /^[\p{Lu}\d]/u.test(value) &&
  countWords(value) <= 5 &&
  !endsSentence(value) &&
  !BARE_LABEL.test(value) &&
  !LABELLED.test(value) &&
  (!label.endsWith(':') || !/name|student|author/i.test(label) || looksLikeName(value));

/** Parses the name heading and the title, in either order, from the start of `lines`. */
export function readOpening(lines: Paragraph[]): Opening {
  const opening: Opening = { excludedParts: [], name: null, possibleNames: [] };
  const getShortLine = (index: number): string =>
    lines[index]?.text.length <= MAX_HEADING_LINE_LENGTH ? lines[index].text : '';
  let titleCount = 0;
  for (let index = 0; index < MAX_HEADING_LINES && getShortLine(index); index++) {
    const { text, isProminent } = lines[index];
    const next = getShortLine(index + 1);
    const explicitName = parseLabelledName(text) ?? parseNameBeforeMetadata(text);
    const mayBeName = !opening.name && !SALUTATION.test(text) && !endsSentence(text.replace(/\b[JS]r\.$/, ''));
    const precedesMetadata = isMetadataLine(next) && !parseLabelledName(next);
    const isInHeading = opening.excludedParts.some((part) => part.kind === 'heading');
    let kind: ExcludedPart['kind'] = 'heading';
    if (isLabelAboveValue(text, next) && lines[index + 2]) {
      const name = parseLabelledName(`${text.replace(/:$/, '')}: ${next}`);
      opening.name ??= name && hasNameShape(name) ? toDisplayName(name) : null;
      opening.excludedParts.push({ kind, text }, { kind, text: lines[++index].text });
      continue;
    }
    if (RULE.test(text) && lines[index + 1]) {
      kind = 'heading';
    } else if (explicitName ?? isMetadataLine(text)) {
      // "Mr. Lee" alone above a letter is the addressee.
      if (index === 0 && TEACHER.test(text) && !isMetadataLine(next) && !looksLikeName(next)) break;
      opening.name ??= explicitName ? toDisplayName(explicitName) : null;
    } else if (
      mayBeName &&
      precedesMetadata &&
      !isProminent &&
      (looksLikeName(capitalise(text)) || (hasNameShape(text) && TEACHER.test(next)))
    ) {
      // In MLA's order, the second of two names is the teacher's. In APA's, the first is a title that the essay mentions.
      const previous = opening.possibleNames.at(-1);
      const isTeacher =
        previous !== undefined &&
        previous === lines[index - 1].text &&
        isAuthorLine(lines, index - 1) &&
        !TEACHER.test(next);
      opening.name = toDisplayName(isTeacher ? previous : capitalise(text));
      if (isTeacher) opening.possibleNames.push(text);
    } else if (
      isInHeading &&
      !isProminent &&
      lines[index + 1] &&
      (ASSIGNMENT.test(text) ||
        isHeadingDetail(text) ||
        (isMetadataLine(lines[index - 1].text) && NUMBERED_COURSE.test(text)))
    ) {
      kind = 'heading';
    } else if (mayBeName && !isProminent && looksLikeName(text) && lines[index + 1]) {
      opening.possibleNames.push(text);
    } else if (isAnotherTitle(lines, index, titleCount)) {
      kind = 'title';
      titleCount++;
      // "The Raven by Edgar Poe" names the author only if a roster has that name.
      const name = text.replace(/^.* by /i, '');
      if (hasNameShape(name)) opening.possibleNames.push(name);
    } else break;
    opening.excludedParts.push({ kind, text });
  }
  opening.name ??= parseSplitName(opening.excludedParts.map(({ text }) => text)) ?? null;
  return opening;
}

/** Whether the line is a name that the text after it does not discuss. */
function isAuthorLine(lines: Paragraph[], index: number): boolean {
  const line = lines[index];
  if (!line || line.isProminent || !looksLikeName(line.text)) return false;
  const words = toDisplayName(line.text).split(' ');
  return !lines.slice(index + 1).some(({ text }) => endsSentence(text) && text.includes(words.at(-1)!));
}

function isAnotherTitle(lines: Paragraph[], index: number, titleCount: number): boolean {
  const [line, next, previous] = [lines[index], lines.at(index + 1), lines[index - 1]];
  const isHeadingPart = ({ text }: Paragraph): boolean =>
    text.length <= MAX_HEADING_LINE_LENGTH && (isMetadataLine(text) || !(endsSentence(text) || countWords(text) > 12));
  const following = lines.slice(index + 1, index + 4);
  const endIndex = following.findIndex((other) => !isHeadingPart(other));
  const precedesHeading = following
    .slice(0, endIndex < 0 ? undefined : endIndex)
    .some(({ text }) => isMetadataLine(text));
  const isInHeading =
    precedesHeading && countWords(line.text) <= 12 && !/[.,]$/.test(line.text) && !SALUTATION.test(line.text);
  if (isInHeading) return true;
  if (titleCount === 0) return isTitle(line, next);
  // A second title must pass `isTitle`, and either follow a name, metadata or an assignment label, or repeat a cover
  // page.
  const isRepeated = lines.slice(0, index).some(({ text }) => text === line.text);
  const followsHeading =
    isMetadataLine(previous.text) ||
    hasNameShape(previous.text) ||
    isHeadingDetail(previous.text) ||
    parseNameBeforeMetadata(previous.text) !== undefined ||
    NUMBERED_COURSE.test(previous.text) ||
    ASSIGNMENT.test(previous.text) ||
    /^(?:\S+ )?(?:essay|assignment|paper)(?: #?\d+)?$/i.test(previous.text);
  return (isRepeated || followsHeading) && !/^intro(?:duction)?$/i.test(line.text) && isTitle(line, next);
}

/** The name in a labelled page header, such as "Name: Ada Okafor". */
export function findMarginName(lines: string[]): string | null {
  const name = lines.map((line) => parseLabelledName(line.slice(0, MAX_HEADING_LINE_LENGTH))).find(Boolean);
  return name ? toDisplayName(name) : null;
}
