// What a teacher's comment is about, from its wording.
import type { Trait } from './traits.ts';

export interface CommentTopic {
  /** A passage with any of these can take the comment. Empty if the comment is about something that has no detector. */
  traits: Trait[];
  /**
   * Where else it applies. 'content': to a passage that says the same. 'wording': to the same words, wherever they
   * stand. 'form': to the same words in the same context. 'none': only its traits decide.
   */
  scope: 'content' | 'wording' | 'form' | 'none';
}

type TopicRule = [pattern: RegExp, traits: Trait[], scope?: CommentTopic['scope']];

const PRAISE =
  /\b(?:great|good|nice(?:ly)?|strong|excellent|love(?:ly|d)?|like (?:this|how|the|your)|well|clear(?:ly)?|effective|powerful|engaging|fantastic|wonderful|brilliant|perfect|awesome|solid|compelling|convincing|vivid|superb|terrific|beautiful(?:ly)?|wow|grab(?:s|bed)|hooked|(?:draws?|drew|pull(?:s|ed)) (?:me|the reader|your reader|us) in)\b|[👍✓✔]/u;
const REQUEST =
  /\?|n't\b|\b(?:but|however|though|not|no|now|needs?|could|should|would|must|try|add|missing|lacks?|weak|unclear|too|more|please|avoid|instead|next time|remember|(?:be|make) sure|just)\b|(?:^|[.!;:,–—-] ?)(?:explain|cite|give|make|write|use|find|state|start|end|include|provide|check|fix|introduce|support|be|keep|work|choose|open|finish)\b/;
const REFERENCE_LIST = String.raw`(?:works? cited|reference(?:s| list| page)|bibliography)`;

/** In each list, the first rule that matches decides. */
const PRAISE_RULES: TopicRule[] = [
  [/counter ?-?(?:claim|argument)|(?:other|opposing) (?:side|view)|concession/, ['strong-counterclaim'], 'content'],
  [
    /\b(?:hook(?:ed)?|opener|attention|(?:first|opening) (?:line|sentence|question))\b|\b(?:me|us|reader) in\b/,
    ['strong-hook'],
    'content',
  ],
  [/\b(?:opening|intro(?:duction)?|lead|start|beginning)\b/, ['strong-lead', 'strong-hook']],
  [/\b(?:thesis|position|stance)\b|\b(?:main|central) (?:claim|idea|argument)/, ['clear-thesis']],
  [/\b(?:conclusion|ending|clos(?:e|ing)|finish|wrap)\b/, ['strong-conclusion']],
  [/\bquot\w+/, ['strong-quotation'], 'content'],
  [/\b(?:statistics?|stats?)\b/, ['strong-figure'], 'content'],
  [/\b(?:evidence|example|support(?:ed)?|details?)\b/, ['strong-evidence'], 'content'],
];

const MECHANICS_RULES: TopicRule[] = [
  [/\bsplic|^cs\W*$|comma (?:alone )?(?:can't|cannot) join/, ['comma-splice']],
  [
    /\brun[- ]?ons?\b|\bruns on\b|\bfused\b|^r[-/]?o\W*$|(?:sentences|ideas|clauses) run together/,
    ['run-on', 'comma-splice'],
  ],
  [
    /\b(?:break|split|divide|separate)\b.{0,40}\bparagraphs\b|paragraph is (?:\w+ )?(?:too|very) long|\bparagraph breaks\b|^use paragraphs/,
    ['long-paragraph'],
  ],
  [
    /\b(?:break|split|divide)\b.{0,30}\b(?:up|sentences?)\b|\blong sentence|sentence (?:is|goes on) (?:\w+ )?(?:too|very) long|shorter sentences/,
    ['run-on', 'long-sentence'],
  ],
  [/\bfrag(?:ment)?s?\b|\b(?:incomplete|not a (?:complete|full)) (?:sentence|thought)/, ['fragment']],
  [/capital.{0,30}\bi\b|\bi\b.{0,30}(?:capital|upper)/, ['lower-case-i']],
  [/capital.{0,40}(?:sentence|first (?:word|letter))|sentence.{0,40}capital/, ['lower-case-start']],
  [
    /^(?:(?:check|watch|fix|mind) (?:your |the |this )?)?(?:sp|spelling|misspel\w+|typo)(?: (?:here|error|mistake))?\W*$/,
    ['misspelling'],
    'form',
  ],
  [/\bcontractions?\b/, ['contraction']],
  [
    /second[- ]person|2nd person|address(?:ing)? the reader|(?:avoid|don't|do not|no)\b.{0,15}["']you["'.,]/,
    ['second-person'],
  ],
  [/first[- ]person|1st person/, ['first-person']],
  [/\bannounc|(?:don't|no need to) (?:tell|say).{0,30}(?:going to|will|about to)/, ['announcement']],
  [/\b(?:already (?:said|stated|made|wrote)|said this|repeats?|repetitive|repetition)\b/, ['repetition']],
];

const ARGUMENT_RULES: TopicRule[] = [
  [
    new RegExp(
      String.raw`(?:never|not|n't) (?:\w+ )?(?:cite|use)d?\b.{0,30}\b(?:essay|paper|text)\b|${REFERENCE_LIST} but (?:\w+ )?n(?:ot|ever)`,
    ),
    ['entry-uncited'],
  ],
  [new RegExp(String.raw`\b(?:not|n't|missing|add|no|needs?|where)\b.{0,40}${REFERENCE_LIST}`), ['citation-unlisted']],
  [
    /misquot|(?:copy|quote) (?:\w+ ){0,2}(?:exact|accurate)|exact word|word for word from/,
    ['quotation-altered', 'quotation-absent'],
  ],
  [
    /(?:can't|cannot|not|couldn't) find\b.{0,40}\b(?:source|text|article|story|passage|book)|quot.{0,20}(?:not|n't) in the/,
    ['quotation-absent'],
  ],
  [
    /own words|(?:needs?|use|add|put|missing)\b.{0,25}quot\w+ marks|(?:copied|lifted|straight) from the/,
    ['source-unquoted'],
  ],
  [/\b(?:mla|apa) (?:form|style)|citation format|format.{0,20}citation/, ['citation-form']],
  [
    /(?:introduce|embed|integrate|set up|lead into|blend)\b.{0,20}quot|(?:dropped|floating|naked|hanging) quot|signal phrase|lead-in/,
    ['quotation-dropped'],
  ],
  [
    /\bcit(?:e|ing|ations?)\b|\buncited\b|page (?:number|reference)|says who|according to whom|^(?:source|reference)\W*$|\b(?:what|which|where|needs?|give|name|add|credit|include)\b.{0,20}\bsources?\b|where (?:did|does|is|are)\b.{0,40}\b(?:from|get|find|read)\b/,
    ['quotation-uncited', 'figure-uncited'],
    'content',
  ],
  [
    /\b(?:explain|analy[sz]e|unpack|connect|tie|link|relate)\b.{0,60}\b(?:claim|thesis|argument|point|quot\w+|evidence|matters?|position|shows?|means?|proves?)\b|\bso what\b|\b(?:needs?|more|add|your)\b.{0,15}\b(?:analysis|commentary|explanation)|\b(?:how|what|why) does (?:this|it|that)\b.{0,20}\b(?:support|show|prove|matter|connect|relate)|end (?:a|the|your) paragraph (?:with|on) a quot|^(?:explain|analy[sz]e|unpack)(?: this)?(?: more| further)?\W*$/,
    ['evidence-unexplained'],
    'content',
  ],
  [
    /\bconclusion\b.{0,40}\b(?:short|brief|abrupt|rushed|thin|more|develop\w*)\b|\b(?:develop|expand|abrupt|rushed)\b.{0,20}\b(?:conclusion|ending)/,
    ['thin-conclusion'],
  ],
  [
    /\b(?:needs?|add|give|where|what|no|any|more|provide|include|use|lacks?|missing|with)\b.{0,30}\b(?:evidence|examples?|proof|support)\b|^(?:evidence|example|proof)s?\?|\bunsupported\b|\bback (?:this|it|that) up|\b(?:prove|support) (?:it|this|your)\b|how do you know/,
    ['claim-unsupported'],
    'content',
  ],
];

const WORDING =
  /\b(?:informal|formal|slang|casual|colloquial|vague|clich[eé]d?|word choice|wc|(?:stronger|better|another|different|precise|specific|academic) (?:word|verb|adjective|transition|term|phrase|language)s?|avoid|overused|wordy|filler|banned|cut|delete|be (?:more )?(?:specific|precise))(?!\p{L})/u;
const FORM =
  /\b(?:awk(?:ward)?|gramma\w+|tense|agreement|punctuat\w+|commas?|apostrophes?|period|full stop|semicolon|capital\w*|spell\w*|sp|typo|proofread|re(?:word|phrase|write)|unclear|confusing|sentence|paragraph|transition|indent|plural|verb|pronoun|word|hook|intro\w*|thesis|conclusion|move|belongs?)\b/;

const findRule = (rules: TopicRule[], text: string): TopicRule | undefined =>
  rules.find(([pattern]) => pattern.test(text));

const normalise = (body: string): string =>
  body.trim().toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s+/g, ' ');

export function isPraise(body: string): boolean {
  const text = normalise(body);
  return PRAISE.test(text) && !REQUEST.test(text);
}

/** Undefined if the wording names no topic, as in a remark on what the passage says. */
export function classifyComment(body: string): CommentTopic | undefined {
  const text = normalise(body);
  const isPraising = isPraise(body);
  const rules = (isPraising ? [PRAISE_RULES] : [MECHANICS_RULES, ARGUMENT_RULES]).flatMap((list) => {
    const rule = findRule(list, text);
    return rule ? [rule] : [];
  });
  // A comment that makes two points fits only a passage with both faults.
  if (rules.length > 1) return { traits: [], scope: 'form' };
  if (rules.length === 1) return { traits: rules[0][1], scope: rules[0][2] ?? 'none' };
  if (!isPraising && WORDING.test(text)) return { traits: [], scope: 'wording' };
  return FORM.test(text) ? { traits: [], scope: 'form' } : undefined;
}
