// The words by which rubrics title their rows, columns and levels.
import { countWords } from '../../text/normalise.ts';
import { rankLevelName } from '../level-ranks.ts';

export const getFirstLine = (text: string): string => text.split('\n', 1)[0];

const MAX_TITLE_LENGTH = 60;
const MAX_LABEL_WORDS = 5;

export type TitleKind =
  | 'criterion'
  | 'group'
  | 'description'
  | 'label'
  | 'points'
  | 'maximum'
  | 'score'
  | 'weight'
  | 'question'
  | 'keyPoints'
  | 'other';

/** In order of matching. */
const TITLE_PATTERNS = (
  [
    ['other', '#|nr|num(ber)?|id|code|rubric( name| title)?|criteri\\w+ (descr\\w+|enable range|id|number)'],
    ['other', '(\\w+ )?(comments?|feedback|notes?|remarks?|examples?)( .*)?|ccss|ccls|teks|self|peer|teacher|student'],
    [
      'other',
      '(guiding|key|focus|essential) questions?|ns|n/?a|non ?scor\\w+|unscor\\w+|not (applicable|assessed|observed)',
    ],
    ['score', '(points?|marks?|score) (earned|awarded|received|given)|earned( \\w+)?|(sub ?)?total( score)?'],
    ['score', '((your|my|self|peer|teacher|student|criterion|final|raw|weighted)( s)? )(score|mark|points|grade)s?'],
    ['score', 'scores?|mark|(self|peer|teacher) (assessment|evaluation|rating)'],
    ['weight', '(\\w+ )?(weight(s|ing|age)?|multiplier)( \\S+)?|wt|factor|(%|percent(age)?)( of .*)?|x'],
    ['weight', 'peso|ponderaci[oó]n|pond[eé]ration|coefficient|gewicht(ung)?'],
    ['maximum', '.*\\b(max(imum)?|possible|available|out of|worth)\\b.*|total (points|pts|marks)'],
    [
      'points',
      '((?!zero|one|two|three|four|five|six)\\w+ )?(points?|pts|marks|value)( range| value)?|(score|mark) (range|point|band)s?|range|puntos',
    ],
    ['question', 'questions?( title| text)?'],
    ['label', '(performance |achievement |rating )?(level|rating|grade|band|label)( name| title| label)?'],
    ['criterion', '(\\w+ )?criteri(on|a|os?)( name| title)?|criteri(on|a) (and|for) .*|kriteri\\w+|crit[eè]res?'],
    ['criterion', '(\\w+ )?(trait|skill|element|component|requirement|aspect|dimension|item|task|competenc[ye])s?'],
    ['group', '(\\w+ )?(categor(y|ies)|domains?|strands?|sections?|areas?|groups?|outcomes?|objectives?)|standards?'],
    [
      'description',
      '(\\w+ ){0,2}(descript(ion|or)s?|definition|meaning|interpretation|explanation|characteristics|indicators?|details)( .*)?',
    ],
    ['description', 'expectations?|ratings|(grading |rating |scoring )?scale|levels( of \\w+)?|(what|how) .*'],
  ] satisfies [TitleKind, string][]
).map(([kind, pattern]) => ({ kind, pattern: new RegExp(`^(?:${pattern})$`) }));
const KEY_POINTS_TITLE = /^(?:key (?:points?|ideas?|elements?)|(?:expected|marking) points)$/;

/** What a column with this title holds, if the title is a usual one. */
export function classifyTitle(text: string): TitleKind | undefined {
  const line = getFirstLine(text);
  if (line.length > MAX_TITLE_LENGTH) return undefined;
  const title = line
    .toLowerCase()
    .replace(/(?<=.)\([^()]*\)/g, '')
    .replace(/[^\p{L}\p{N}%#/]+/gu, ' ')
    .trim();
  if (KEY_POINTS_TITLE.test(title)) return 'keyPoints';
  const findKind = (name: string): TitleKind | undefined =>
    TITLE_PATTERNS.find(({ pattern }) => pattern.test(name))?.kind;
  // A corner cell may name both axes, as in "Criteria / Level".
  return findKind(title) ?? (title.includes('/') ? findKind(title.split('/')[0].trim()) : undefined);
}

/** Level names that `rankLevelName` does not rank, with ranks on its scale. */
const OTHER_LEVEL_NAMES: [rank: number, pattern: RegExp][] = [
  [0, /^(?:no|none|no (?:marks|credit|evidence)|absent|concerns?|unmet|low|benchmark|✗)$/i],
  [1, /^(?:almost\b|nearly\b|getting there|progressing|apprentice|somewhat|areas? (?:for|of|to|that) (?!strength))/i],
  [2, /^(?:(?:at|on) (?:standard|level|grade|target)|met$|ok(?:ay)?$|medium$|secure$|expected$|milestones?$)/i],
  [
    4,
    /^(?:yes$|full (?:marks|credit)|high$|great\b|wow\b|extending|greater depth|capstone$|(?:areas? of )?strengths?$|✓)/i,
  ],
];
const LETTER_GRADE = /^(?:grade )?[A-F][+−-]?(?: ?(?:[/–-]|or|to) ?[A-F][+−-]?)?(?: (?:paper|essay|range))?$/i;

/** From 0 for the worst level's name to 4 for the best. Undefined if `text` is not the name of a level. */
export function rankLabel(text: string): number | undefined {
  const label = getFirstLine(text).replace(/[!:]$/, '');
  if (label.length > MAX_TITLE_LENGTH || countWords(label) > MAX_LABEL_WORDS || label.endsWith('.')) return undefined;
  return rankLevelName(label) ?? OTHER_LEVEL_NAMES.find(([, pattern]) => pattern.test(label))?.[0];
}

export const isLetterGrade = (text: string): boolean => LETTER_GRADE.test(getFirstLine(text));

export const isLevelName = (text: string): boolean =>
  rankLabel(text) !== undefined || isLetterGrade(text) || /^(?:tier|stage|step|level|band) \w{1,3}$/i.test(text);

/** Whether `text` is short enough to be a name, and is no sentence. */
export const isShortTitle = (text: string, maxWords = MAX_LABEL_WORDS): boolean =>
  countWords(text) <= maxWords && !/[.?;,]$/.test(text);

const TOTAL = /^[_/\d\s]{0,30}(?:(?:grand|sub|overall|final|weighted|raw)[ -]?)?(?:totals?|sum|grade|score)\b/i;
const TOTAL_TAIL = /^(?:[^\p{L}]|points?|pts|marks?|score|grade|possible|earned|out|of|max\w*|for|rubric|essay)*$/iu;
const NUMBERED_SCORE = /^(?:score|grade)(?: point| of)?:? ?\d/i;
const FORM_FIELD =
  /^(?:(?:student|teacher|instructor|additional|general|overall)(?:['’]?s)? )?(?:name|date|period|class|course|teacher|student|signature|comments?|feedback|notes?|remarks|assignment|due(?: date)?)s?(?: ?[:_/]|$)/i;

export function isTotalLine(text: string): boolean {
  const line = getFirstLine(text);
  const match = TOTAL.exec(line);
  if (!match || line.length > MAX_TITLE_LENGTH || NUMBERED_SCORE.test(line)) return false;
  return TOTAL_TAIL.test(line.slice(match[0].length));
}

/** A space for the marker to fill in, such as "Name:" or "Total: __/20". */
export const isFormField = (text: string): boolean => FORM_FIELD.test(getFirstLine(text)) || isTotalLine(text);

/** Points that are added to a total or taken from it, such as "Late: -5 a day" or "Extra credit". */
export const isAdjustmentTitle = (text: string): boolean =>
  /^(?:late(?: (?:work|papers?|penalty))? ?[:(=–—-]|late penalty|extra credit\b|bonus\b|deductions?(?: for\b|:|$)|penalt(?:y|ies)\b)/i.test(
    text,
  );

/** What a column of points has in place of 0. */
export const isZeroPoints = (text: string): boolean => /^(?:no (?:marks?|points?|credit)|zero|nil)$/i.test(text);

export const isRubricTitle = (text: string): boolean =>
  text.length <= 100 && /\b(?:rubric|(?:scoring|grading|marking) guide)\b/i.test(text) && !/[.?]$/.test(text);

/** Whether a heading is that of the whole document, and so names no criterion. */
export const isDocumentTitle = (text: string): boolean =>
  isRubricTitle(text) ||
  /\b(?:holistic|rating form|scoring|guidelines|assignment|prompt)\b|(?:^essay|essay|paper)$/i.test(text);

const NEGATIVE_WORDS =
  /\b(?:no|not|never|lacks?|lacking|missing|little|few|unclear|fails?|hard|difficult|poor(?:ly)?|weak|vague|confus\w+|limited)\b/gi;

/** The description of a low level has more than that of a high level, or of an item in a checklist. */
export const countNegativeWords = (text: string): number => text.match(NEGATIVE_WORDS)?.length ?? 0;

/** An empty box or line to write in, a tick or a dash. */
export const isPlaceholder = (text: string): boolean => /^(?:[\s_.☐□❏❑○◯☑☒✓✔()[\]–—-]*|[xX])$/.test(text);

export const isNotApplicable = (text: string): boolean => /^(?:n\/?a|not applicable|[–—-]{1,3})$/i.test(text);
