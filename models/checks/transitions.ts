// Transition words and phrases.
import { findOverlap, getMatchPassage, getTextAfter, type Candidate, type Passage } from './passages.ts';

const toAlternation = (list: string): string => list.split(/,\s+/).join('|');

/** These link ideas wherever they stand. */
const TRANSITIONS = toAlternation(`for (?:example|instance), for (?:this|that|these|those) reasons?, as a result,
  in (?:addition|conclusion|contrast|summary|comparison|other words|fact|particular), on the (?:other hand|contrary),
  on top of that, by contrast, to (?:conclude|summari[sz]e|sum (?:it )?up|illustrate), (?:first|second|third) of all,
  last but not least, all in all, even though, because of this, however, therefore, furthermore, moreover, nevertheless,
  nonetheless, consequently, additionally, meanwhile, similarly, likewise, conversely, accordingly, subsequently, thus,
  hence, although, whereas, firstly, secondly, thirdly, lastly, afterwards?`);

/** These do so only at the start of a sentence: "Next, ..." but not "the next day". */
const OPENERS =
  toAlternation(`to (?:begin|start)(?: with| off)?, in (?:the end|short|the same way|the meantime|the first place),
  at (?:first|last|the same time), after (?:all|that|a while), as you can see, above all, most importantly, that said,
  not only, even so, (?:my|the) (?:first|second|third|next|last|final) (?:reason|point|example), another(?: reason)?,
  the next (?:day|morning), first(?: off)?, second, third, fourth, next, then, last, finally, also, besides, instead, still, yet,
  overall, ultimately, eventually, suddenly, later, soon, specifically, indeed, otherwise, despite, unlike, admittedly, clearly`);

const TRANSITION = new RegExp(String.raw`\b(?:${TRANSITIONS})\b`, 'gi');
const OPENER = new RegExp(
  String.raw`^(?:and )?(?:${OPENERS})\b(?![-'’]| (?:year|week|night|month|summer|time|grade|graders|place|period|aid|to)\b)`,
  'i',
);

/** `quotations` are excluded, since their words are not the writer's. */
export function listTransitions(text: string, sentences: Passage[], quotations: Passage[]): Candidate[] {
  const anywhere = Array.from(text.matchAll(TRANSITION), getMatchPassage);
  const openers = sentences.flatMap(({ start }) => {
    const length = OPENER.exec(getTextAfter(text, start, 50))?.[0].length;
    return length ? [{ start, end: start + length }] : [];
  });
  return [...anywhere, ...openers.filter((opener) => !findOverlap(anywhere, opener))]
    .filter((transition) => !findOverlap(quotations, transition))
    .sort((a, b) => a.start - b.start)
    .map((transition) => ({ ...transition, probability: 1 }));
}
