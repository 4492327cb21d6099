// The lines of a heading that give a name, a date, a teacher, a course or the like.
import { countWords, normaliseText } from '../../domain/text/normalise.ts';
import { endsSentence } from '../documents/paragraphs.ts';
import { looksLikeName } from './name-detection.ts';
import { HONORIFICS } from './name-words.ts';

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?';
const DAY = '\\d{1,2}(?:st|nd|rd|th)?';
const DATE = new RegExp(
  `^(?:[a-z]{3,6}day,? )?(?:\\d{1,4}[./-]\\d{1,2}[./-]\\d{1,4}|(?:${DAY} ${MONTH}|${MONTH} ${DAY})(?:,? \\d{4})?|${MONTH} \\d{4})$`,
  'i',
);
const NAME_LABELS = "(?:student(?:['’]s)? |full |candidate )?name|student|author|nombre";
const SPLIT_NAME_LABELS = '(?:first|last|given|family) name|surname';
const LABELS = [
  SPLIT_NAME_LABELS,
  '(?:student|candidate|roll) (?:id|number|no\\.?)',
  NAME_LABELS,
  "(?:(?:teacher|instructor|professor|tutor|course|module)(?:['’]s)?)(?: name| code| title)?",
  'date|fecha|due(?: date)?|class|subject|period|block|hour|section|homeroom|grade|assignment|id|e-?mail|word count',
].join('|');
export const LABELLED = new RegExp(`^(?:${LABELS}) ?(?::|__|(?<= )[-–] )`, 'i');
/** A label in a table's cell, whose value is in the next. */
export const BARE_LABEL = new RegExp(`^(?:${LABELS}|(?:written |submitted )?by):?$`, 'i');
const NEXT_LABEL = new RegExp(`(?<![a-z])(?:${LABELS}) ?(?::|__).*`, 'i');
const SPLIT_NAME_LABEL = new RegExp(SPLIT_NAME_LABELS, 'gi');
const NAME_FIELD = new RegExp(`^(?:${NAME_LABELS}) ?(?::|(?=_)|(?<=name )[-–] )(.*)`, 'i');
const LATER_NAME_FIELD = /[\d_] (?:student )?name ?(?::|(?=_))(.*)/i;
const HONORIFIC = [...HONORIFICS].map((word) => word[0].toUpperCase() + word.slice(1)).join('|');
const NAME_WORDS = "(?:(?:[a-z]{2,3} ){0,2}\\p{Lu}[\\p{L}'’-]*\\.? ){0,3}(?:[a-z]{2,3} ){0,2}\\p{Lu}[\\p{L}'’-]+";
export const TEACHER = new RegExp(
  `^(?:(?:(?:${HONORIFIC})(?:\\. ?| )){1,2}${NAME_WORDS}|${NAME_WORDS}, (?:Ph\\.? ?D|Ed\\.?D|M\\.?Ed|MFA|M\\.A|Instructor|Professor)\\.?)$`,
  'u',
);
const TERM =
  /^(?:spring|summer|fall|autumn|winter)(?: (?:qtr\.?|quarter|semester|term|session)(?:,? ['’]?\d{2,4})?|,? ['’]?(?:20)?\d\d)$|^(?:semester|term|quarter) \d$/i;
const INSTITUTION =
  /^(?:Department|Dept\.|School|College|University|Faculty) of \p{Lu}[^.?!]{0,80}$|^(?:\p{Lu}[\p{L}.'’-]+ ){1,4}(?:College|University|(?:High|Middle|Secondary) School|Academy|Institute)$/u;
export const ASSIGNMENT =
  /^(?:\p{L}+ ){0,2}(?:essay|paper|assignment|draft|unit|module|project|lab) ?#? ?\d{1,2}[a-z]?(?:$|: [^.]{1,40}$)|^(?:rough|first|second|final) draft$/iu;
/** "Civics 210", but also "Fahrenheit 451", so it counts only inside a heading. */
export const NUMBERED_COURSE = /^(?:(?:\p{Lu}[\p{L}.&-]*|to|of|and|in) ){1,5}\d{1,4}[A-Z]?(?:[.:-]\w{1,4})?$/u;
const COURSE =
  /^(?:(?:AP|IB|Honors|Advanced|World|US|U\.S\.|American|British|\d+th|Grade|Year) )*(?:English|ELA|Language Arts|Literature|Lit|Composition|History|Geography|Biology|Chemistry|Physics|Civics|Government|Economics|Psychology|Humanities|(?:Creative )?Writing|Lang|Science|Social Studies|Period|Block|Hour|Grade|Year|Class)(?:[ ,:–-]+(?:\d\w*|[IVX]+|[A-H]|Honors|Period|Per\.|Block|Hour|Section|Language|Literature|and|Composition|English))*$|^[A-Z]{2,5} ?\d{2,4}\w?(?:$|[:,.-]| [-–(])/;
export const WORD_COUNT =
  /^[([]?(?:(?:final |total )?word ?count ?[:=–—-]? ?[\d,]+(?: words)?|words ?[:=] ?[\d,]+|[\d,]+ words)(?:,? \(?(?:excl|not incl|incl|without)[\p{L}. ,-]{0,50})?[)\]]?$/iu;
const PERIOD = /^(?:p(?:er|d)?\.? ?\d\d?[a-z]?|\d(?:st|nd|rd|th) (?:period|per\.?|hour|block)|\d\d?th grade)$/i;
const LOWER_CASE_TEACHER = /^(?:mr|mrs|ms|mx|dr)\.? [\p{Ll}'’-]+$/u;
/** "9B", "10/3", a student's number or an email address. Alone, these could also be a title. */
const DETAIL = /^(?:\d\d?[A-Z]\d?|\d\d?\/\d\d?|(?:ID:? ?)?#?[A-Z]{0,3}\d{5,12}|[\w.+-]{1,64}@[\w.-]{3,100})$/;
const METADATA_PATTERNS = [DATE, TEACHER, LOWER_CASE_TEACHER, COURSE, PERIOD, TERM, INSTITUTION, WORD_COUNT];
const MAX_FIELD_WORDS = 14;
const MAX_NAME_WORDS = 5;

export function parseLabelledName(line: string): string | undefined {
  const value = (NAME_FIELD.exec(line) ?? (LABELLED.test(line) ? LATER_NAME_FIELD.exec(line) : null))?.[1];
  const name = normaliseText(
    value
      ?.replace(NEXT_LABEL, '')
      .replaceAll('_', ' ')
      .replace(/[(\d|].*|^ ?["']|["']$/g, '') ?? '',
  );
  if (/\p{L}/u.test(name) && countWords(name) <= 6) return name;
  const byline = /^(?:written |submitted |prepared )?by:? (.+)/i.exec(line)?.[1];
  return byline && looksLikeName(byline) ? byline : undefined;
}

/** The name in a heading that has "First name" and "Last name" fields. */
export function parseSplitName(lines: string[]): string | undefined {
  const [given, family] = [
    /^(?:first|given) name ?[:_]([^\n]+)/im,
    /^(?:last name|family name|surname) ?[:_]([^\n]+)/im,
  ].map((field) =>
    normaliseText(
      field
        .exec(lines.join('\n').replace(SPLIT_NAME_LABEL, '\n$&'))?.[1]
        .replace(NEXT_LABEL, '')
        .replaceAll('_', ' ') ?? '',
    ),
  );
  return given && family ? `${given} ${family}` : undefined;
}

export function isMetadataLine(line: string): boolean {
  if (LABELLED.test(line)) return countWords(line) <= 12 && !(endsSentence(line) && countWords(line) > 5);
  return METADATA_PATTERNS.some((pattern) => pattern.test(line)) || parseLabelledName(line) !== undefined;
}

const splitFields = (line: string): string[] => line.split(' ').filter((word) => !/^[-–—|/•]$/.test(word));

/** Whether `words` can be divided into fields of a heading, such as "English 9", "Ms. Wu" and "10/3/26". */
function areFields(words: string[]): boolean {
  if (words.length === 0 || words.length > MAX_FIELD_WORDS) return false;
  const starts = [0];
  for (let end = 1; end <= words.length; end++) {
    const isField = (start: number): boolean => {
      const text = words
        .slice(start, end)
        .join(' ')
        .replace(/^\(|[,;)]$/g, '');
      return DETAIL.test(text) || isMetadataLine(text);
    };
    if (starts.some(isField)) starts.push(end);
  }
  return starts.at(-1) === words.length;
}

/** Whether `line` belongs to a heading that another line has begun. */
export const isHeadingDetail = (line: string): boolean => !endsSentence(line) && areFields(splitFields(line));

/** Parses a single-line heading: "Ada Okafor, Period 3", or the same with only tabs between its fields. */
export function parseNameBeforeMetadata(line: string): string | undefined {
  const [name, ...metadata] = line.split(/ [-–—|/] |, (?!\d{4})/);
  if (metadata.length > 0 && looksLikeName(name) && metadata.every(isMetadataLine)) return name;
  const words = splitFields(line);
  for (let count = 2; count <= Math.min(MAX_NAME_WORDS, words.length - 1); count++) {
    const [candidate, fields] = [words.slice(0, count).join(' ').replace(/,$/, ''), words.slice(count)];
    // "Aztec Empire History" and "Anne Frank June 1942" are titles, and five digits may end an address.
    const isEvident = /(?<!\d)(?:\d{1,3}|\d{6,})(?!\d)|@|\bM(?:rs?|s)\b/.test(fields.join(' '));
    const hasAcronym = /\p{Ll} \p{Lu}{3}/u.test(candidate);
    if (isEvident && !hasAcronym && !endsSentence(line) && looksLikeName(candidate) && areFields(fields))
      return candidate;
  }
  return undefined;
}
