// Finds the teacher's instructions and prompt in essays that were typed into one template.
import { countWords } from '../../../domain/text/normalise.ts';
import { endsSentence } from '../../documents/paragraphs.ts';
import { SALUTATION } from '../heading.ts';
import { isMetadataLine } from '../metadata-lines.ts';
import { asksForAnswer } from '../question-wording.ts';
import { isInstruction } from './instructions.ts';
import type { KeyCounts, Line } from './lines.ts';

const MAX_HEADING_WORDS = 12;
const MAX_PROMPT_WORDS = 80;
/** An instruction that the teacher's own text follows, and not the student's. */
const INTRODUCES_TEXT =
  /^(?!.*\b(?:type|write|paste|begin|start)\b[^.]{0,60}\b(?:below|here)\b).*\b(?:read|following|prompt|directions|instructions|checklist|rubric|requirements)\b/i;

const isHeadingLine = ({ text }: Line): boolean =>
  countWords(text) <= MAX_HEADING_WORDS && !endsSentence(text) && !SALUTATION.test(text);

/**
 * The lines of one document that are the template's. Being shared is not enough, because students copy and quote: a
 * line must also read as an instruction, lie before or between such lines, or be a whole class's prompt or heading.
 */
export function findTemplateLines(lines: Line[], counts: KeyCounts): Set<Line> {
  const isShared = ({ key }: Line): boolean => counts.isShared(key);
  const isDirective = (line: Line): boolean => isShared(line) && isInstruction(line.text);
  const isPrompt = ({ key, text }: Line): boolean =>
    counts.isClassWide(key) &&
    countWords(text) <= MAX_PROMPT_WORDS &&
    (text.endsWith('?') || asksForAnswer(text.replaceAll('?', '.')));
  const template = new Set(lines.filter(isDirective));

  const bodyIndex = lines.findIndex((line) => !isShared(line) && !isHeadingLine(line) && !isMetadataLine(line.text));
  const opening = lines.slice(0, bodyIndex < 0 ? undefined : bodyIndex);
  const lastIndex = opening.findLastIndex((line) => template.has(line) || isPrompt(line));
  for (const line of opening.slice(0, lastIndex + 1)) if (isShared(line)) template.add(line);
  for (const line of opening.slice(lastIndex + 1)) {
    if (!isHeadingLine(line) && !isMetadataLine(line.text)) break;
    if (counts.isClassWide(line.key) && !/^intro(?:duction)?$/i.test(line.text)) template.add(line);
  }

  // A source or a checklist under its instruction is in every file that has the instruction.
  let instruction: Line | undefined;
  for (const line of lines) {
    if (isDirective(line)) instruction = INTRODUCES_TEXT.test(line.text.slice(0, 500)) ? line : undefined;
    else if (instruction && counts.isClassWide(line.key, counts.getCount(instruction.key))) template.add(line);
    else instruction = undefined;
  }
  return template;
}
