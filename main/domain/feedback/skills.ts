// The writing skills that a criterion is about. A draft has advice for each.
import type { SpanType } from '../../../models/reader/reading.ts';
import type { Genre } from '../../../models/scorer/genre.ts';
import { areChecksIncidental, getSpanType, listChecks } from '../checks/criterion-checks.ts';
import { areChecksDecisive } from '../checks/requirements.ts';
import type { Criterion } from '../rubrics/rubric.ts';
import { isOverallCriterion } from './expected-elements.ts';

export type Skill =
  | SpanType
  | 'explanation'
  | 'focus'
  | 'coverage'
  | 'own-words'
  | 'quotations'
  | 'citations'
  | 'paragraphs'
  | 'transitions'
  | 'words'
  | 'formality'
  | 'sentences'
  | 'grammar'
  | 'spelling'
  | 'conventions'
  | 'detail'
  | 'dialogue'
  | 'character'
  | 'plot'
  | 'story-opening'
  | 'story-ending'
  | 'reflection'
  | 'voice';

/** A pattern of a criterion's name, its skills in a story, and its skills in other writing if they differ. */
type NameRule = [pattern: RegExp, storySkills: Skill[], otherSkills?: Skill[]];

/** The first rule that matches decides. */
const NAME_RULES: NameRule[] = [
  [/own words|paraphras/, ['own-words']],
  [/^spelling$/, ['spelling']],
  [/convention|mechanic|spelling|punctuat|capitali|editing|proofread|\bspag\b/, ['conventions']],
  [/gramma|\busage\b/, ['grammar']],
  [
    /\b(?:open(?:s|ing)|begins|starts) with (?:an? )?(?:topic sentence|thesis)|(?:answers|restates) the (?:question|prompt)/,
    [],
    ['Position'],
  ],
  [/topic sentence/, [], ['Claim']],
  [/syntax|fluency|sentence (?:structure|variety)|^sentences$/, ['sentences']],
  [/transition|cohesi|linking|\bflow\b|narrativity/, ['transitions']],
  [/dialogue/, ['dialogue'], []],
  [/figurative|literary devices?|rhetoric/, []],
  [/formal|academic (?:tone|style|language)|register/, ['formality']],
  [/vocab|word.?choice|wording|diction|phrase|\blanguage\b/, ['words']],
  [/organi[sz]|structure|coheren|paragraphing/, ['plot', 'transitions'], ['paragraphs', 'transitions']],
  [/^(?:analy|expla|elaborat|interpret|connects?\b).*(?:evidence|examples|quot)/, ['detail'], ['explanation']],
  [/quot/, [], ['quotations']],
  [/evidence.*(?:analy|expla|elaborat|reasoning)/, [], ['explanation', 'Evidence']],
  [/evidence|\bsupport|examples/, ['detail'], ['Evidence', 'explanation']],
  [/citation|citing|\bmla\b|\bapa\b|referencing/, ['citations']],
  [/analy|explanation|explain|elaborat|reasoning|commentary|interpret/, ['detail'], ['explanation']],
  [/main ideas|key (?:facts|points|ideas)/, [], ['coverage']],
  [/character/, ['character'], []],
  [/setting|descripti|sensory|imagery|\bshow/, ['detail'], []],
  [/plot|conflict|sequenc|pacing|story.?line|\barc\b|climax|tension|\bevents\b/, ['plot'], []],
  [/reflect|\btheme|lesson|significance/, ['reflection'], []],
  [/\b(?:hook|lead|opening|beginning|intro)/, ['story-opening'], []],
  [/\b(?:ending|closing|conclusion|resolution)/, ['story-ending'], []],
  [/\bfocus|on.topic|relevan|adherence/, ['focus']],
  [/\b(?:voice|tone|style)\b/, ['voice'], ['words']],
  [/\bcontent|^ideas?\b|development|\bdetails?\b|argument/, ['detail'], ['explanation', 'Evidence']],
];

const OVERALL_SKILLS: Record<Genre, Skill[]> = {
  argumentative: ['explanation', 'Evidence', 'Position', 'Lead', 'Concluding Statement'],
  explanatory: ['Evidence', 'explanation', 'Position'],
  'literary-analysis': ['explanation', 'Evidence', 'Position'],
  'source-based': ['Evidence', 'explanation', 'Position'],
  narrative: ['detail', 'plot', 'dialogue'],
};

export interface CriterionSkills {
  /** Most central first. Empty if only the criterion's own wording can say what it asks for. */
  skills: Skill[];
  /** The criterion judges the whole text, so a draft does not name it. */
  isOverall: boolean;
}

function readSkills(criterion: Criterion, genre: Genre): CriterionSkills {
  if (criterion.keyPoints?.length) return { skills: ['coverage'], isOverall: false };
  const checks = listChecks(criterion);
  const rule = NAME_RULES.find(([pattern]) => pattern.test(criterion.name.toLowerCase()));
  if (isOverallCriterion(criterion) && (criterion.holistic || !rule))
    return { skills: OVERALL_SKILLS[genre], isOverall: true };
  const spanTypes = genre === 'narrative' ? [] : checks.flatMap((check) => getSpanType(check) ?? []);
  const counts = checks.filter((check) => check.kind === 'count' && !getSpanType(check) && !/errors$/.test(check.unit));
  // Advice on a skill cannot raise a level that is only a count.
  if (counts.length > 0 && areChecksDecisive(criterion, counts)) return { skills: [], isOverall: false };
  const named = (genre === 'narrative' ? rule?.[1] : (rule?.[2] ?? rule?.[1])) ?? [];
  // A row about explaining the evidence is not about adding more of it.
  const isNameCentral = areChecksIncidental(criterion) || (named.length === 1 && named[0] === 'explanation');
  const skills = isNameCentral ? [...named, ...spanTypes] : [...spanTypes, ...named];
  return { skills: [...new Set(skills)], isOverall: false };
}

/** Every essay's draft needs them, and a loaded criterion is never mutated. */
const cachedSkills = new WeakMap<Criterion, Partial<Record<Genre, CriterionSkills>>>();

export function listSkills(criterion: Criterion, genre: Genre): CriterionSkills {
  if (!cachedSkills.has(criterion)) cachedSkills.set(criterion, {});
  return (cachedSkills.get(criterion)![genre] ??= readSkills(criterion, genre));
}
