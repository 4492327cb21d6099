/** The traits that the corpora score. The first pattern that fits a criterion's name wins. */
const TRAIT_PATTERNS = {
  conventions:
    /convention|mechanic|spelling|punctuat|capitali|editing|proofread|\bspag\b|accuracy of (?:writing|language)/,
  grammar: /gramma|\busage\b/,
  syntax: /syntax/,
  phraseology: /phras|idiom/,
  vocabulary: /vocab|lexi/,
  cohesion: /cohesi|transition|linking/,
  word_choice: /word.?choice|diction|wording/,
  sentence_fluency: /sentence|fluency/,
  narrativity: /narrativity|\bflow\b/,
  organization: /organi[sz]|structure|coheren|paragraph|introduction|conclusion|sequenc/,
  prompt_adherence: /adherence|prompt|relevan|\btask\b|on.topic/,
  content:
    /content|\bideas?\b|thesis|claim|evidence|support|argument|reason|analy|develop|elaborat|focus|detail|plot|character|understand|purpose/,
  style: /voice|style|tone|expression|audience/,
  language: /language/,
  overall: /overall|holistic|total|score|grade/,
} as const;

export type Trait = keyof typeof TRAIT_PATTERNS;
export const TRAITS = Object.keys(TRAIT_PATTERNS) as Trait[];

/** The traits about ideas, which spelling and grammar must not affect. */
export const ERROR_INVARIANT_TRAITS: Trait[] = ['content', 'prompt_adherence', 'organization'];

/** The traits that depend on how much an essay says. */
export const IDEA_TRAITS: Trait[] = ['overall', 'content', 'prompt_adherence'];

const UNOBSERVABLE_PATTERN =
  /\b(?:citations?|citing|mla|apa|bibliography|works cited|referencing|references|format(?:ting)?|layout|handwriting|neatness|legibility|on time|timeliness|deadlines?|punctuality|lateness|participation|peer (?:review|edit(?:ing)?)|fonts?|margins|spacing|double.spaced|page numbers)\b/;

/** The trait that a criterion's `name` mentions, if any. */
export function matchTrait(name: string): Trait | undefined {
  return TRAITS.find((trait) => TRAIT_PATTERNS[trait].test(name.toLowerCase()));
}

/** The known trait nearest to a criterion's `name`; null if it cannot be judged from the text, as with neatness. */
export function findNearestTrait(name: string): Trait | null {
  const trait = matchTrait(name);
  // "Citation style" is about citations, whereas "Evidence and citations" is mostly about evidence.
  if (
    UNOBSERVABLE_PATTERN.test(name.toLowerCase()) &&
    (trait === undefined || trait === 'style' || trait === 'overall')
  )
    return null;
  return trait ?? 'overall';
}
