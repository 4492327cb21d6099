// Finds in-text citations from the text alone. citation-links.ts matches them with the reference list.
import { parseWordSet } from '../text/function-words.ts';
import { AUTHOR_VERB, PROPER_NAME } from './attribution.ts';
import { findOverlap, getMatchPassage, getTextAfter, getTextBefore, type Candidate, type Passage } from './passages.ts';
import { listForms, MINOR_WORDS } from './words.ts';

export type CitationTarget =
  /** An author, an organisation or a short title. */
  | { kind: 'work'; name: string; year?: string }
  /** A page, paragraph or line of a work that the context identifies. */
  | { kind: 'locator' }
  /** A source as the assignment labels it: the "2" of "Source 2". */
  | { kind: 'label'; label: string }
  | { kind: 'number'; number: number }
  /** APA lists no entry for a personal communication. */
  | { kind: 'personal' };

/** One pair of brackets may hold several citations, which then share their passage. */
export interface Citation extends Candidate {
  target: CitationTarget;
  isBracketed: boolean;
}

type ParsedCitation = Pick<Citation, 'target' | 'probability'>;

const YEAR = String.raw`(?:(?:1[5-9]|20)\d\d[a-z]?|n\. ?d\.?(?:-[a-z])?|in press)`;
const NUMBERS = String.raw`(?:\d{1,4}(?:[.:]\d{1,4}){0,2}|[ivx]{1,5}(?:\.[ivx\d]{1,5}){1,2}|@NUM\d{1,2})(?: ?(?:[-–—,&]|and) ?\d{1,4}(?:[.:]\d{1,4}){0,2}){0,4}`;
const NUMBER_WORD = 'one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve';
const ORDINAL = String.raw`first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|last|\d{1,2}(?:st|nd|rd|th)`;
const LOCATOR_NOUN = String.raw`(?:pp?|pgs?|pages?|par[a-z]{0,8}|¶{1,2}|§|lines?|ll?|ch|chap|chapters?|stanzas?|acts?|sc|scenes?|sections?|slides?|verses?)`;
const LOCATOR = String.raw`(?:${LOCATOR_NOUN}\.? ?#?(?:${NUMBERS}|[ivx]{1,5}|${NUMBER_WORD})|(?:${ORDINAL}) paragraph)`;
const LOCATORS = String.raw`${LOCATOR}(?:[, ]{1,2}${LOCATOR}){0,2}`;
const LABEL_NOUN = String.raw`(?:[Ss]ources?|[Dd]oc(?:ument)?s?\.?|[Pp]assages?|[Tt]exts?|[Aa]rticles?|[Ee]xcerpts?)`;
const LABEL = String.raw`(?:\d{1,2}|[A-H]|[Oo]ne|[Tt]wo|[Tt]hree|[Ff]our|[Ff]ive)(?![\p{L}\p{N}'’-])`;
const LABELS = String.raw`${LABEL_NOUN} ?#?(?<labels>${LABEL}(?:(?:,? and |, | ?& ?)${LABEL}){0,5})`;

const LOCATOR_ONLY = new RegExp(`^(?:${LOCATORS}|ibid\\.?(?:,? .{1,12})?)\\.?$`, 'i');
const NUMBERS_ONLY = new RegExp(`^${NUMBERS}$`, 'i');
const YEARS_ONLY = new RegExp(`^(?<years>${YEAR}(?:, ${YEAR}){0,4})(?<locator>[,:] ?(?:${LOCATORS}|\\d{1,3}))?$`, 'i');
const LABELS_FIRST = new RegExp(`^${LABELS}`, 'u');
const NAME_AND_YEARS = new RegExp(
  `^(?<name>.{2,160}?)(?:, ?| )(?:${YEAR}/)?(?<years>${YEAR}(?:, ${YEAR}){0,4})(?:[,:]? ?(?:${LOCATORS}|${NUMBERS}))?$`,
  'i',
);
const NAME_AND_LOCATOR = new RegExp(`^(?<name>.{2,160}?)(?:, ?| )(?:(?<locator>${LOCATORS})|${NUMBERS})\\.?$`, 'i');
const NAME_BEFORE_YEAR = new RegExp(
  String.raw`(?<![\p{L}'’-])(?:${PROPER_NAME},? (?:(?:and|&) )?){0,2}${PROPER_NAME}(?: et\.? al\.?| and colleagues)?(?:['’]s?)? ?$`,
  'u',
);
const VERB_AFTER_YEAR = new RegExp(String.raw`^,? (?:\w+ly |also |ha(?:s|ve) )?(?:${AUTHOR_VERB}|sa(?:ys|id))\b`);
const NARRATIVE_LABELS = new RegExp(String.raw`(?<!\p{L})${LABELS}`, 'gu');
const NARRATIVE_LOCATOR = new RegExp(
  String.raw`\b(?:(?:paragraphs?|paragragh|pharagraph|para\.?|pages?|pg\.?|lines?|stanzas?|chapters?) ?#?(?:${NUMBERS}|${NUMBER_WORD})|act [\divx]{1,3},? scene [\divx]{1,3}|(?:${ORDINAL}) (?:paragraph|stanza))\b`,
  'gi',
);

/** Capitalised words that precede a number without being an author. */
const NON_AUTHORS =
  parseWordSet(`figure fig table appendix chart graph grade age ages aged policy option step level room period
  number no part unit year born died since about around circa ca c b d in from until i am pm ad bc bce ce january february
  march april may june july august september october november december`);
const MAX_NUMBER_RANGE = 20;
/** For forms that only the rest of the paper can confirm: "(Smith)" or "(Paris)", "Smith (2019)" or "Emma (1815)". */
export const AMBIGUOUS_PROBABILITY = 0.45;

const normaliseYear = (year: string): string => year.toLowerCase().replace(/^n\. ?d.*/, 'n.d.');

function parseLabels(labels: string): CitationTarget[] {
  return listForms(labels)
    .filter((form) => form !== 'and')
    .map((form) => ({ kind: 'label', label: String(NUMBER_WORD.split('|').indexOf(form) + 1 || form) }));
}

const createWorks = (name: string, years: string, probability: number): ParsedCitation[] =>
  years.split(', ').map((year) => ({ target: { kind: 'work', name, year: normaliseYear(year) }, probability }));

/** Whether `name` has the form of authors, an organisation, a title or a website. */
function isWorkName(name: string): boolean {
  if (/^["“‘'][^\n]{2,}["”’'],?$|^(?:https?:|www\.)\S+$|^[\w.-]+\.(?:com|org|gov|edu|net)\S*$/.test(name)) return true;
  const words = name.match(/\p{L}[\p{L}'’-]*/gu) ?? [];
  if (words.length === 0 || words.length > 14 || /[!?$%=]/.test(name)) return false;
  if (words.every((word) => NON_AUTHORS.has(word.toLowerCase()) || MINOR_WORDS.has(word.toLowerCase()))) return false;
  return words.every((word) => /\p{Lu}/u.test(word) || MINOR_WORDS.has(word) || word === 'et' || word === 'al');
}

/** Whether `acronym` abbreviates the words that end `before`, as in "Facial Action Coding System (FACS)". */
function isAcronymDefinition(acronym: string, before: string): boolean {
  if (!/^\p{Lu}[\p{Lu}.]{1,12}s?$/u.test(acronym)) return false;
  const letters = acronym.replace(/\.|s$/g, '').toLowerCase();
  const initials = listForms(before)
    .filter((form) => !MINOR_WORDS.has(form))
    .map((form) => form[0]);
  return initials
    .slice(-letters.length - 2)
    .join('')
    .includes(letters.slice(0, 2));
}

interface BracketContext {
  before: string;
  followsQuotation: boolean;
  /** Punctuation or the end of a line follows the bracket, or the end of a sentence precedes it. */
  endsClause: boolean;
  endsLine: boolean;
}

function parseBracketPart(rawPart: string, context: BracketContext): ParsedCitation[] {
  const { before, followsQuotation, endsClause, endsLine } = context;
  const part = rawPart
    .replace(/^.*\b(?:qtd\.?|quoted|as cited|cited) in /i, '')
    .replace(/^(?:see(?: also)?|e\.g\.|cf\.|from|sources?:),? |,? emphasis (?:added|mine)$/gi, '');
  const create = (target: CitationTarget, probability: number): ParsedCitation[] => [{ target, probability }];
  if (/\bpersonal (?:communication|interview)/i.test(part)) return create({ kind: 'personal' }, 1);
  const labels = LABELS_FIRST.exec(part.replace(/^(\w+ )([a-h])$/, (_, noun, label) => noun + label.toUpperCase()));
  if (labels) return parseLabels(labels.groups!.labels).flatMap((target) => create(target, 1));
  if (LOCATOR_ONLY.test(part)) return create({ kind: 'locator' }, 1);
  if (YEARS_ONLY.test(part)) return followsQuotation ? create({ kind: 'locator' }, 0.8) : [];
  if (NUMBERS_ONLY.test(part)) {
    if (followsQuotation) return create({ kind: 'locator' }, 1);
    const isQuantity = /\d{4}|,\d{3}/.test(part) || new RegExp(`\\b(?:${NUMBER_WORD}|\\w+ty|\\w+teen) $`).test(before);
    const isListMarker = !endsLine && /(?:^|[.:;,!?\n] ?)$/.test(before) && /^\d$/.test(part);
    return endsClause && !isQuantity && !isListMarker ? create({ kind: 'locator' }, 0.85) : [];
  }
  const dated = NAME_AND_YEARS.exec(part)?.groups;
  const located = dated ? undefined : NAME_AND_LOCATOR.exec(part)?.groups;
  const name = (dated ?? located)?.name ?? part;
  const isUncapitalisedName = /^\p{L}{3,20}(?: et al\.?)?$/u.test(name) && !NON_AUTHORS.has(name.toLowerCase());
  if (!isWorkName(name) && !(isUncapitalisedName && (followsQuotation ? name !== part : dated && endsClause)))
    return [];
  if (dated) return createWorks(name, dated.years, 1);
  if (located) return create({ kind: 'work', name }, followsQuotation || endsClause || located.locator ? 1 : 0.6);
  const acronymBefore = /\b\p{Lu}{2,12}(?=\W{0,2}$)/u.exec(before)?.[0] ?? '';
  if (!followsQuotation && (isAcronymDefinition(name, before) || isAcronymDefinition(acronymBefore, name))) return [];
  const isMarkedAsWork = /^["“‘']|\bet al\b|\.(?:com|org|gov|edu|net)\b/.test(name);
  if (isMarkedAsWork) return create({ kind: 'work', name }, 1);
  if (followsQuotation) return create({ kind: 'work', name }, endsClause ? 0.97 : 0.6);
  // After another name, it is more often a gloss: "San Diego (California)".
  const followsName = /\b\p{Lu}\p{L}{1,30} ?$/u.test(before);
  return create({ kind: 'work', name }, !endsClause ? 0.05 : followsName ? 0.2 : AMBIGUOUS_PROBABILITY);
}

/** "Smith and Lee (2019) found". A title with its date, "Frankenstein (1818)", has the same form. */
function parseNarrativeYear(text: string, bracket: Passage, content: string): Citation[] | undefined {
  const dated = YEARS_ONLY.exec(content)?.groups;
  const before = getTextBefore(text, bracket.start);
  const nameMatch = dated && NAME_BEFORE_YEAR.exec(before);
  if (!nameMatch) return undefined;
  const phrase = nameMatch[0].replace(
    /^(?:(?:As|In|While|Although|When|But|And|Both|Yet|Like|Unlike|The|However|Similarly|Finally|\p{L}+(?:ly|more|over)(?=,)),? )+(?=\p{Lu})/u,
    '',
  );
  const isAttribution =
    dated.locator !== undefined ||
    /et\.? al|colleagues|['’]s? ?$/.test(phrase) ||
    /\b(?:according to|by)(?: the)? $/i.test(before.slice(0, -phrase.length)) ||
    VERB_AFTER_YEAR.test(getTextAfter(text, bracket.end));
  const name = phrase.trim().replace(/['’]s?$| and colleagues/g, '');
  return createWorks(name, dated.years, isAttribution ? 1 : AMBIGUOUS_PROBABILITY).map((citation) => ({
    ...citation,
    start: bracket.start - phrase.length,
    end: bracket.end,
    isBracketed: true,
  }));
}

function listBracketedCitations(text: string): Citation[] {
  return Array.from(text.matchAll(/\(([^()\n]{1,300})\)/g)).flatMap((match) => {
    const bracket = getMatchPassage(match);
    const content = match[1].trim().replace(/\s+/g, ' ');
    const before = getTextBefore(text, bracket.start);
    const context = {
      before,
      followsQuotation: /(?:["”»\u0094]|[^s\s]['’])[.,]?\s{0,2}$/.test(before),
      endsLine: /^ ?(?:\n|$)/.test(getTextAfter(text, bracket.end, 3)),
      endsClause: /^ ?(?:[.,;:!?\n]|$)/.test(getTextAfter(text, bracket.end, 3)) || /[.!?] ?$/.test(before),
    };
    return (
      parseNarrativeYear(text, bracket, content) ??
      content
        .split(/ ?; ?/)
        .flatMap((part) => parseBracketPart(part, context))
        .map((citation) => ({ ...citation, ...bracket, isBracketed: true }))
    );
  });
}

/** "[1]", "[2, 4-6]" and superscript digits after punctuation or a word. */
function listNumberedCitations(text: string): Citation[] {
  const pattern = /\[\d{1,3}(?: ?[-–,] ?\d{1,3}){0,9}\]|(?<=[.,;!?"”’]|\p{L}{4})[¹²³⁴-⁹][⁰¹²³⁴-⁹]?/gu;
  return Array.from(text.matchAll(pattern)).flatMap((match) =>
    Array.from(match[0].normalize('NFKC').matchAll(/(\d+)(?: ?[-–] ?(\d+))?/g)).flatMap(([, first, last = first]) =>
      Array.from({ length: Math.min(MAX_NUMBER_RANGE, Number(last) - Number(first) + 1) }, (_, offset): Citation => {
        const target = { kind: 'number', number: Number(first) + offset } as const;
        return { ...getMatchPassage(match), target, probability: 0.98, isBracketed: true };
      }),
    ),
  );
}

/** "Source 2 says" and "in paragraph 4". */
function listNarrativeCitations(text: string): Citation[] {
  const create = (match: RegExpExecArray, target: CitationTarget, probability: number): Citation => ({
    ...getMatchPassage(match),
    target,
    probability,
    isBracketed: false,
  });
  const labelled = Array.from(text.matchAll(NARRATIVE_LABELS)).flatMap((match) => {
    const isSourceNoun = /^(?:source|doc|passage|excerpt)/i.test(match[0]);
    // "Text one friend" and "Article 2 of the Constitution" cite nothing.
    if (
      !isSourceNoun &&
      (/^\w+ \p{Ll}/u.test(match[0]) || /^ of\b/.test(getTextAfter(text, getMatchPassage(match).end)))
    )
      return [];
    return parseLabels(match.groups!.labels).map((target) => create(match, target, isSourceNoun ? 0.99 : 0.9));
  });
  const located = Array.from(text.matchAll(NARRATIVE_LOCATOR))
    .filter(({ index }) => !/\b(?:my|this) $/i.test(getTextBefore(text, index, 6)))
    .map((match) => create(match, { kind: 'locator' }, 0.9));
  return [...labelled, ...located];
}

/** Every candidate in order, including unlikely ones, which a reference list may confirm. */
export function listCitations(text: string): Citation[] {
  const sortByStart = (citations: Citation[]): Citation[] => citations.sort((a, b) => a.start - b.start);
  const bracketed = sortByStart([...listBracketedCitations(text), ...listNumberedCitations(text)]);
  const narrative = listNarrativeCitations(text).filter((citation) => !findOverlap(bracketed, citation));
  return sortByStart([...bracketed, ...narrative]);
}
