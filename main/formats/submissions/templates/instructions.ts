// Wording that a teacher addresses to the class, and that a student's text rarely has.
import { measureNumbering } from '../question-wording.ts';

const LABEL =
  /^(?:(?:essay|writing|your|general) )?(?:directions?|instructions?|prompt|task|topic|question|requirements|reminders?|hint|tip|checklist|rubric|word bank|standards?|objectives?)(?: ?:|$)/i;
const TASK_VERB =
  /^(?:(?:and|please|now|then|first|next|finally),? )?(?:write|type|plan|read|reread|answer|respond|explain|discuss|describe|analy[sz]e|compare|argue|use|include|cite|support|remember|choose|begin|start|check|proofread|submit|turn in|paste|delete|replace|complete|show|justify|state|restate|be sure|make sure|do not|don['’]t)\b/i;
const TASK_NOUN =
  /\b(?:essays?|paragraphs?|responses?|answers?|thesis|evidence|prompt|questions?|sentences?|passages?|worksheet|rubric|quotations?|reasoning|your work|\d+ words|below|this (?:line|page|document|box|text))\b/i;
const TASK_PHRASE =
  /\byour (?:essay|response|answer|thesis|introduction|conclusion|paper|claim)s?\b|\b(?:each|every) (?:body )?paragraph\b|\bwhy or why not\?|\bto what extent do you\b|\bdo you agree or disagree\b/i;
/** A school's statement of integrity, which every student must include. */
const PLEDGE =
  /\bon my honou?r\b|\b(?:given|received) (?:any )?unauthori[sz]ed\b|\bI (?:pledge|declare|certify|confirm|affirm)\b[^.]{0,80}\b(?:my own|assignment|plagiari)/i;
const MAX_LENGTH = 3000;

export function isInstruction(line: string): boolean {
  const text = line.slice(measureNumbering(line), MAX_LENGTH).replace(/^[[(•*\s-]+/, '');
  if (/^(?:your )?(?:answer|response) ?:/i.test(text)) return false;
  if (LABEL.test(text) || TASK_PHRASE.test(text) || PLEDGE.test(text)) return true;
  return text.split(/(?<=[.?!:,]) /).some((sentence) => TASK_VERB.test(sentence) && TASK_NOUN.test(sentence));
}

/** "Part B" or "Section 2: Cells". */
export const isSectionHeading = (line: string): boolean =>
  line.length <= 80 && /^(?:part|section) (?:\d+|[A-H]|[IVX]+)\b[^?]*$/i.test(line);
