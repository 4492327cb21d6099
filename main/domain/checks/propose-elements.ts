// Proposes the argument elements that a row asks for.
import { SPAN_TYPES, type SpanType } from '../../../models/reader/reading.ts';
import type { RubricCheck } from './check.ts';
import { normaliseWording } from './wording/normalise.ts';
import { createPattern, findMatches } from './wording/patterns.ts';
import { proposePresenceCheck } from './wording/presence.ts';
import { getLevelTexts, type Row } from './wording/row.ts';

/** Someone else's claim, position or evidence is the response's subject, not one of its elements. */
const OWN = "(?<!\\b(?!writer|student|essay|paper|pupil|candidate)[a-z]{1,20}(?:'s|s') (?:main |central )?)";
const NOT_OPPOSING = '(?<!(?:opposing|opposite|other|alternate|alternative|counter|different|contrary|differing) )';
const OPPOSING_VIEW = [
  '^counter$|counter(?:argument|claim|point)s?|counter (?:view|position|perspective|opinion)s?|concessions?|objections?|naysayers?',
  '(?:the )?opposition(?! to)|opponents?(?! of)|(?:other|opposing|opposite) sides?(?: of the (?:argument|issue|debate))?',
  '(?:opposing|opposite|alternat(?:iv)?e|contrary|differing|different|other|another)(?: or opposing)? (?:view(?:point)?|points? of view|argument|claim|opinion|position|perspective)s?',
  '(?:people|those|someone|anyone|others|readers?)(?: who)?(?: might| may| would| could)? disagrees?|s[ck]eptic(?:.?s)?(?: view)?|dissent(?! in)',
  "(?:other|opposing) (?:team|camp)(?:'s)?",
  '(?:competing|rival|dissenting|conflicting) (?:view|interpretation|argument|position|claim)s?',
].join('|');
const ANSWER = '(?:answer(?:s|ed|ing)?|respond(?:s|ed|ing)?|repl(?:y|ying|ies|ied))';

const NOUNS: Record<SpanType, RegExp> = {
  Lead: createPattern(
    'hooks?|attention[- ](?:getter|grabber|getting \\w+)s?|grabber|lede|(?<!sentence )opener|lead(?:-in)?(?! (?:to|the|into|up))',
  ),
  Position: createPattern(
    `${OWN}${NOT_OPPOSING}(?:thesis|position|stance|(?<!fact (?:and|or|from) )opinion|contention|(?<!supporting |sub-)claim)(?: statement)?(?! of (?!the (?:essay|paper|writer)))`,
    `${OWN}(?:(?:central|main|overall) (?:claim|argument)s?|controlling idea)`,
    '(?<=\\b(?:tak(?:es?|ing)|took|picks?|chooses?) a )(?:[a-z,]{1,15} ){0,2}(?:side|stand)|(?<=^no )stand',
    '(?<=^(?:says?|tells?|states?) )what (?:i|you|they) (?:think|believe)',
  ),
  Claim: createPattern(
    `${OWN}reasons?(?! (?:for|why) (?!my|your|their|i |the (?:opinion|position|claim)))`,
    'supporting (?:claim|argument|point)s?|sub-?claims?',
  ),
  Counterclaim: createPattern(OPPOSING_VIEW),
  Rebuttal: createPattern('rebut\\w*|refut\\w+|disprov\\w+|debunk\\w*'),
  Evidence: createPattern(
    `${OWN}evidence(?! (?:of|that the (?:student|writer)))`,
    '^(?:back(?:s|ing)? (?:it )?up|supporting (?:details|facts|examples))$',
  ),
  'Concluding Statement': createPattern(
    '(?<!(?:draws?|drawn|drawing|reach(?:es)?) (?:an? )?(?:[a-z]{1,12} )?)conclusion',
    '(?:concluding|closing) (?:statement|sentence|paragraph|section)s?|clincher|(?<=^|\\b(?:no|a) )clos(?:ing|ure)(?=\\.?$)|wrap(?:s|ping)?(?: it| things)?[- ]up',
  ),
};

/** Wording that means a rebuttal only in a row about the opposing view. */
const REBUTTAL_IN_CONTEXT = createPattern(
  NOUNS.Rebuttal.source,
  `(?<!\\b(?:the|my|your) )${ANSWER}(?! (?:to )?the (?:question|prompt))(?: to)?`,
  '(?<=\\b(?:a|no|without|weak|strong|and|with|or) )response|counter(?:s|ed|ing)?(?= it| them|\\.|$)',
  'argue[sd]? against|(?:argue|talk|push|hit|fire)(?:e?s|e?d)? back|(?:knock|shoot|tear)s? (?:it |them )?down|dismantl\\w+|demolish\\w*',
  '(?:explain|show|say|tell|prove)(?:s|ed|ing)? (?:why |that |where |how )?(?:it|they|them|that view)(?: is| are)? (?:wrong|mistaken|flawed|weak(?:er)?|incorrect|falls? short|fails?)',
);
const ANY_ELEMENT = createPattern(
  NOUNS.Counterclaim.source,
  REBUTTAL_IN_CONTEXT.source,
  ...Object.values(NOUNS).map(({ source }) => source),
);

const ATTENTION =
  "(?:grab|captur|catch|get|gain|spark|attract)\\w* (?:the |my |your )?(?:reader'?s?'? |audience'?s? )?(?:attention|interest)";
const LEAD_PARAPHRASE = createPattern(
  `${ATTENTION}|(?:draws?|pulls?) (?:the |my )?readers? in|(?:grab|engag|interest)\\w* (?:the |my )?(?:reader|audience)s?`,
  'makes? (?:me|(?:the |my )?readers?) (?:want to (?:keep|read)|curious)',
  '(?:engaging|inviting|catchy|captivating|attention-grabbing) (?:opening|introduction|beginning|start)',
);

const ONE_SIDED =
  /^(?:the [a-z]+ is |is )?(?:completely |entirely )?1-sided\.?$|^(?:[a-z]+ ){0,2}only (?:[a-z]+ )?(?:1|(?:my|your|their|its) own) side(?: is [a-z]+| appears)?\.?$|^(?:nobody|no 1) (?:disagrees|objects)\b/;

/** A mention as the object of these is about another element's relation to it: "supports the thesis". */
const RELATION =
  /\b(?:support\w*|restat\w+|repeat\w*|revisit\w*|rephras\w+|echo\w*|prov(?:es?|ing)|back(?:s|ed)?(?: up)?|reinforc\w+|summari[sz]\w+|sums? up|strengthens?|to|for|from)(?: (?:the|a|my|your|their|its|each|main|writer's|stated))* $/;

const OPENING_NAME = createPattern(
  'intro(?:duction|ductory)?|opening|opens|beginning|starts?|first (?:sentence|line|paragraph)s?',
);
const ENDING_NAME = createPattern('ending|closing|call to action|(?:last|final) (?:paragraph|sentence)');
const STRUCTURE_NAME = createPattern('organi[sz]ation|(?<!sentence )structure|coherence|format|layout');
const CONTENT_NAME = createPattern('content|ideas|development|analysis|understanding|knowledge|comprehension');
const OPENING_ELEMENTS: SpanType[] = ['Lead', 'Position'];
const STRUCTURAL_ELEMENTS: SpanType[] = [...OPENING_ELEMENTS, 'Concluding Statement'];
const EXPERIMENT = createPattern(
  'hypothes[ie]s|experiment\\w*|data|labs?|results|variables?|investigation|predictions?|scientific',
);
const NARRATIVE = createPattern('story|stories|narrative|narrator|plot|characters?|resolution|resolves?');
const INFERENCE = createPattern('draw[ns]?|drawing|infer\\w*');
const PROHIBITION = /^(?:no|avoids?|does not)\b/;
/** The row asks the student to find the elements of another text. */
const READING_SKILL = createPattern(
  "(?:author|speaker|character|source|text)'s (?!position$)\\w+|identif\\w+(?! (?:an? |the )?(?:counter|oppos))|comprehension|rhetorical analysis|compar\\w+|opposition to",
);
/** Unlike "position", "reason" or "conclusion", these have no everyday sense. */
const TECHNICAL_TERM = createPattern(
  'thesis|hooks?|attention[- ]g\\w+|(?:central|main) claim|(?:concluding|closing) \\w+|counter(?:argument|claim)s?',
  '(?:ends|closes|finishes) with(?:out)?|objections?|oppos\\w+|other (?:side|team)|naysayers?|s[ck]eptic|rebut\\w*|refut\\w+',
);
const ARGUMENT_NAME = createPattern(
  'argu\\w+|focus|purpose|stand|persua\\w+|support|views?|viewpoints?|sides|ending|closing|wrap[- ]up',
);
const ARGUMENT = createPattern('call to action|thesis|argument|claim|position|opinion|essay');

/** The elements that a row about the key may also state. */
const COMPANIONS: Partial<Record<SpanType, SpanType[]>> = {
  Counterclaim: ['Rebuttal'],
  Rebuttal: ['Counterclaim'],
};

function getNoun(element: SpanType, row: Row): RegExp {
  if (element === 'Rebuttal' && NOUNS.Counterclaim.test(row.text)) return REBUTTAL_IN_CONTEXT;
  // The Common Core's "claim(s)" is the position.
  if (element === 'Position' && /claim\(s\)/i.test(row.original.name))
    return createPattern(NOUNS.Position.source, 'claims');
  return NOUNS[element];
}

function isMentioned(element: SpanType, text: string, row: Row): boolean {
  if (element === 'Lead' && OPENING_NAME.test(`${row.name} ${text}`) && LEAD_PARAPHRASE.test(text)) return true;
  const isRelatum = ({ index }: RegExpExecArray): boolean =>
    element !== 'Counterclaim' && element !== 'Rebuttal' && RELATION.test(text.slice(Math.max(0, index - 60), index));
  return findMatches(text, getNoun(element, row)).some((match) => !isRelatum(match));
}

const NEGATION = createPattern(
  "no|not|never|without|neither|nor|none|missing|absent|lack\\w*|omit\\w*|ignor\\w+|fails?|needs?|\\w+n['’]t",
);

/** Whether a level's `description` mentions `element` in a clause that negates nothing. */
export function isElementAffirmed(element: SpanType, description: string): boolean {
  return normaliseWording(description)
    .split(/[.;]|\b(?:but|though|although|yet)\b/)
    .some((clause) => NOUNS[element].test(clause) && !NEGATION.test(clause));
}

function isFalseFriend(element: SpanType, { name, text }: Row): boolean {
  if (PROHIBITION.test(name) || READING_SKILL.test(name)) return true;
  if (element === 'Position')
    return /\b(?:personal opinion|objectiv)/.test(text) && !/\bthesis|claim|position/.test(text);
  if (element !== 'Concluding Statement') return false;
  return [EXPERIMENT, NARRATIVE, INFERENCE].some((pattern) => pattern.test(text)) && !ARGUMENT.test(text);
}

/** The elements that the row is about. `areBinding` is false if it is too broad for one element to decide its level. */
function findTopics(row: Row): { elements: SpanType[]; areBinding: boolean } {
  const texts = getLevelTexts(row);
  const countMentions = (element: SpanType): number => texts.filter((text) => isMentioned(element, text, row)).length;
  const isInMostLevels = (element: SpanType): boolean => countMentions(element) >= Math.max(1, texts.length / 2);
  const candidates = SPAN_TYPES.filter((element) => !isFalseFriend(element, row));
  const named = candidates.filter((element) => isMentioned(element, row.name, row));
  if (OPENING_NAME.test(row.name)) named.push(...OPENING_ELEMENTS.filter(countMentions));
  if (ENDING_NAME.test(row.name) && ARGUMENT.test(row.text) && !NARRATIVE.test(row.text))
    named.push('Concluding Statement');
  if (named.length > 0) {
    const companions = named.flatMap((element) => COMPANIONS[element] ?? []).filter(countMentions);
    return { elements: [...new Set([...named, ...companions])], areBinding: true };
  }
  if (row.isHolistic) return { elements: [], areBinding: false };
  if (STRUCTURE_NAME.test(row.name)) {
    const elements = STRUCTURAL_ELEMENTS.filter(
      (element) => candidates.includes(element) && countMentions(element) > 0,
    );
    return { elements, areBinding: false };
  }
  const isUnambiguous = ARGUMENT_NAME.test(row.name) || TECHNICAL_TERM.test(row.text);
  if (!isUnambiguous && !CONTENT_NAME.test(row.name) && countMentions('Counterclaim') === 0)
    return { elements: [], areBinding: false };
  const frequent = candidates.filter(
    (each) => isInMostLevels(each) || (each === 'Counterclaim' && countMentions(each) >= 2),
  );
  const companions = frequent.flatMap((element) => COMPANIONS[element] ?? []).filter(countMentions);
  const elements = [...new Set([...frequent, ...companions])];
  const isFocused = frequent.length <= 2 && frequent.every(isInMostLevels) && isUnambiguous;
  return { elements, areBinding: isFocused && !CONTENT_NAME.test(row.name) };
}

export function proposeElementChecks(row: Row): RubricCheck[] {
  const { elements, areBinding } = findTopics(row);
  const isOpposingViewRow = elements.every((element) => element in COMPANIONS);
  const namesRebuttal = isMentioned('Rebuttal', row.name, row);
  return SPAN_TYPES.filter((element) => elements.includes(element)).map((element) => {
    const check: RubricCheck = { kind: 'element', element };
    // The reader learned its elements from essays, so it may miss those of a scientific explanation.
    if (!areBinding || (EXPERIMENT.test(row.text) && !/\b(?:essay|thesis|counter)/.test(row.text))) return check;
    const isOnlyTopic =
      elements.length === 1 || (isOpposingViewRow && element === 'Counterclaim' && !/^re/.test(row.name));
    return proposePresenceCheck(check, row, {
      noun: getNoun(element, row),
      paraphrase: element === 'Lead' ? LEAD_PARAPHRASE : undefined,
      absence: element === 'Counterclaim' ? ONE_SIDED : undefined,
      siblings: ANY_ELEMENT,
      isOnlyTopic: isOnlyTopic && (!OPENING_NAME.test(row.name) || NOUNS[element].test(row.name)),
      isDecisive: isOpposingViewRow && elements.length > 1 ? (element === 'Rebuttal') === namesRebuttal : undefined,
    });
  });
}
