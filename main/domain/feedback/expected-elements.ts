// Which parts of an argument an assignment calls for, and which criteria judge them.
import type { SpanType } from '../../../models/reader/reading.ts';
import type { Genre } from '../../../models/scorer/genre.ts';
import { matchTrait, type Trait } from '../../../models/scorer/traits.ts';
import type { Assignment } from '../assignments/assignment.ts';
import { getSpanType, listChecks } from '../checks/criterion-checks.ts';
import { createPattern } from '../checks/wording/patterns.ts';
import { createRow } from '../checks/wording/row.ts';
import type { Criterion } from '../rubrics/rubric.ts';

/** Most important first. */
export const EXPECTED_SPAN_TYPES: Record<Genre, SpanType[]> = {
  argumentative: ['Position', 'Evidence', 'Claim', 'Concluding Statement', 'Counterclaim', 'Rebuttal', 'Lead'],
  'source-based': ['Position', 'Evidence'],
  explanatory: ['Position', 'Evidence', 'Claim', 'Concluding Statement'],
  'literary-analysis': ['Position', 'Evidence', 'Claim', 'Concluding Statement'],
  narrative: [],
};

const ARGUMENT_WORDING = createPattern(
  'argu(?:e|es|ing|ments?|mentative)|persua\\w+|convince|counter ?(?:argument|claim)s?|opposing|rebut\\w*|your (?:opinion|position)',
);
const OTHER_GENRE_WORDING: [Genre, RegExp][] = [
  ['literary-analysis', createPattern('literary|poems?|novel|symbolism')],
  ['source-based', createPattern('summary|summaries|lab|hypothesis|experiment')],
  ['narrative', createPattern('story|narrative|plot|memoir|dialogue')],
  ['explanatory', createPattern('informative|informational|explanatory|expository|research')],
];

/**
 * The genre that feedback assumes. "Argumentative" is also the default for a rubric from a file, so it yields to a
 * rubric or a prompt that names another genre and no argument.
 */
export function resolveFeedbackGenre({
  genre,
  rubric,
  prompts,
}: Pick<Assignment, 'genre' | 'rubric' | 'prompts'>): Genre {
  if (genre !== 'argumentative') return genre;
  const levelTexts = rubric.criteria.flatMap(({ name, levels }) => [name, ...levels.map((level) => level.description)]);
  const wording = [rubric.name, ...levelTexts, ...prompts].join('. ').toLowerCase();
  if (ARGUMENT_WORDING.test(wording)) return genre;
  return OTHER_GENRE_WORDING.find(([, pattern]) => pattern.test(wording))?.[0] ?? genre;
}

const TRAIT_SPAN_TYPES: Partial<Record<Trait, SpanType[]>> = {
  organization: ['Lead', 'Concluding Statement'],
  content: ['Position', 'Claim', 'Evidence', 'Counterclaim', 'Rebuttal'],
  prompt_adherence: ['Position'],
};

/** Whether `criterion` judges the whole text, and no single skill. */
export const isOverallCriterion = (criterion: Criterion): boolean =>
  Boolean(criterion.holistic) || (createRow(criterion).isHolistic && matchTrait(criterion.name) !== 'style');

/** The span types that `criterion` judges: those of its checks, or else those of the trait that it is named for. */
export function listJudgedSpanTypes(criterion: Criterion): SpanType[] {
  if (isOverallCriterion(criterion)) return EXPECTED_SPAN_TYPES.argumentative;
  const checked = listChecks(criterion).flatMap((check) => getSpanType(check) ?? []);
  const trait = matchTrait(criterion.name);
  return checked.length > 0 || !trait || criterion.keyPoints?.length ? checked : (TRAIT_SPAN_TYPES[trait] ?? []);
}
