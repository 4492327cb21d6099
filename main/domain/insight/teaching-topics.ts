// What a class most needs to be taught, from the scores that the teacher gave or approved and from the checks.
import { findNearestTrait } from '../../../models/scorer/traits.ts';
import { mean } from '../../../models/math/statistics.ts';
import { isErrorUnit, type CountUnit, type FindingPassage } from '../../../models/scorer/measure.ts';
import type { Genre } from '../../../models/scorer/genre.ts';
import { describeCheck } from '../checks/check-labels.ts';
import type { Check } from '../checks/check.ts';
import type { CorrectedFinding } from '../checks/corrections.ts';
import { getSpanType, listChecks } from '../checks/criterion-checks.ts';
import { areChecksDecisive, isSure, sortFromWorst } from '../checks/requirements.ts';
import { getShortfallAdvice } from '../feedback/absence-wording.ts';
import {
  getLevelRank,
  isMet,
  listAbsences,
  listScoreVerdicts,
  type Absence,
  type EssayEvidence,
} from '../feedback/absences.ts';
import type { AssignmentExpectations, Expectation } from '../feedback/expectations.ts';
import { listSkills, type Skill } from '../feedback/skills.ts';
import { getAdvice } from '../feedback/step-wording.ts';
import { getQuestionTitle } from '../assignments/questions.ts';
import type { StoredCriterion } from '../rubrics/rubric.ts';
import { capitaliseFirst } from '../text/normalise.ts';

export interface TeachingTopic {
  title: string;
  /** How many fell short, such as "9 of 24 marked are at Developing or below". */
  summary: string;
  essayIds: number[];
  /** What to do, in words for the class. May be empty. */
  advice: string;
}

/** An essay that may supply an example, with the passages of its finding. */
export interface ExampleSource {
  essayId: number;
  passages: FindingPassage[];
}

export interface RankedTopic extends TeachingTopic {
  /** The title of the question whose answers it concerns. */
  question: string;
  criterionIndices: number[];
  isFromMarks: boolean;
  /** Undefined if no rule knows where a text shows it. */
  skill: Skill | undefined;
  /** False for something like neatness, of which a text gives no example. */
  isInText: boolean;
  priority: number;
  /** The clearest first. */
  strongSources: ExampleSource[];
  weakSources: ExampleSource[];
}

export interface ClassEssay extends EssayEvidence {
  id: number;
  /** The indices of the criteria whose model scores must not be given away. */
  coveredIndices: number[];
}

export const MAX_TOPICS = 4;
const MIN_MARKS = 3;
const MIN_SHARE = 0.15;
/** The teacher's judgement outranks a check, and a check of the rubric outranks what only the genre calls for. */
const WEIGHTS = { lowMarks: 1.5, belowBest: 0.3, rubricCheck: 1, genreCheck: 0.5 };
const MAJORITY_PRIORITY = WEIGHTS.rubricCheck / 2;

const UNIT_SKILLS: Partial<Record<CountUnit, Skill>> = {
  quotations: 'quotations',
  'source-quotations': 'quotations',
  sources: 'citations',
  citations: 'citations',
  paragraphs: 'paragraphs',
  transitions: 'transitions',
};

function getCheckSkill(check: Check): Skill | undefined {
  if (check.kind === 'citation') return check.rule === 'quotations-in-source' ? 'quotations' : 'citations';
  return getSpanType(check) ?? (check.kind === 'count' ? UNIT_SKILLS[check.unit] : undefined);
}

const toSource = ({ id }: ClassEssay): ExampleSource => ({ essayId: id, passages: [] });

/** The mean position of an essay's scores on their scales, from 0 to 1. One half if it has none. */
function computeStanding(criteria: StoredCriterion[], { cells }: ClassEssay): number {
  const positions = criteria.flatMap((criterion, index) =>
    cells[index] ? getLevelRank(criterion, cells[index].score) / Math.max(1, criterion.levels.length - 1) : [],
  );
  return positions.length > 0 ? mean(positions) : 0.5;
}

/** `essays` are sorted from the strongest. */
function createCriterionTopic(
  { criteria, genre }: AssignmentExpectations,
  index: number,
  essays: ClassEssay[],
): RankedTopic | undefined {
  const criterion = criteria[index];
  const { skills, isOverall } = listSkills(criterion, genre);
  const levels = sortFromWorst(criterion);
  const marked = essays
    .flatMap((essay) => (essay.cells[index] ? { essay, rank: getLevelRank(criterion, essay.cells[index].score) } : []))
    .sort((a, b) => b.rank - a.rank);
  if ((isOverall && criteria.length > 1 && !criterion.question) || levels.length < 2) return undefined;
  if (marked.length < Math.min(MIN_MARKS, essays.length)) return undefined;

  const [bestRank, middleRank] = [levels.length - 1, Math.floor((levels.length - 1) / 2)];
  const isLow =
    !criterion.question && marked.filter(({ rank }) => rank <= middleRank).length >= MIN_SHARE * marked.length;
  const maxRank = isLow ? middleRank : bestRank - 1;
  const { weak = [], strong = [] } = Object.groupBy(marked, ({ rank }) => (rank <= maxRank ? 'weak' : 'strong'));
  if (weak.length === 0 || weak.length < MIN_SHARE * marked.length) return undefined;

  // In a weak class, the middle of the scale is the best that there is to show.
  const middle = marked.filter(({ rank }) => isLow && rank === middleRank && rank > marked.at(-1)!.rank);
  const models = strong.length > 0 ? strong : middle;

  const { label, points } = levels[maxRank];
  const verb = weak.length === 1 ? 'is' : 'are';
  const range = criterion.question
    ? 'did not get full marks'
    : `${verb} at ${label ? `“${label}”` : points}${maxRank === 0 ? '' : levels[0].points < points ? ' or below' : ' or worse'}`;
  const shortfall = 1 - mean(marked.map(({ rank }) => rank / bestRank));
  const checkSkills = listChecks(criterion).flatMap((check) => getCheckSkill(check) ?? []);
  const skill = criterion.question ? undefined : (skills.at(0) ?? checkSkills.at(0));
  return {
    title:
      criterion.question && criterion.question !== criterion.name
        ? `${criterion.name}: ${criterion.question}`
        : criterion.name,
    summary: `${weak.length} of ${marked.length} marked ${range}`,
    essayIds: weak.map(({ essay }) => essay.id),
    advice: describeGoal(criterion, skill, genre),
    question: getQuestionTitle(criterion),
    criterionIndices: [index],
    isFromMarks: true,
    skill,
    isInText: Boolean(criterion.question) || skill !== undefined || findNearestTrait(criterion.name) !== null,
    // The mean level breaks ties.
    priority:
      (WEIGHTS[isLow || criterion.question ? 'lowMarks' : 'belowBest'] * weak.length) / marked.length + shortfall / 100,
    strongSources: models.map(({ essay }) => toSource(essay)),
    weakSources: weak
      .filter((each) => !models.includes(each))
      .toReversed()
      .map(({ essay }) => toSource(essay)),
  };
}

function describeGoal(criterion: StoredCriterion, skill: Skill | undefined, genre: Genre): string {
  const goal = criterion.keyPoints?.join(' ') || sortFromWorst(criterion).at(-1)!.description;
  if (skill) return getAdvice(skill, genre);
  return goal ? `Aim for: ${goal}` : '';
}

function createCheckTopic(
  { criteria, genre }: AssignmentExpectations,
  expectation: Expectation,
  essays: (ClassEssay & { absences: Absence[] })[],
): RankedTopic | undefined {
  const { check, key, question, range, verdicts, isInRubric } = expectation;
  const criterionIndices = [...verdicts.keys()];
  if (check.kind === 'count' && isErrorUnit(check.unit)) return undefined;
  // The outline shows an essay's parts while its scores are covered. Any other check may decide a score.
  const checked = essays.filter(
    ({ findings, coveredIndices }) =>
      findings.has(expectation) &&
      (check.kind === 'element' || !criterionIndices.some((index) => coveredIndices.includes(index))),
  );
  const findAbsence = ({ absences }: (typeof essays)[number]): Absence | undefined =>
    absences.find((each) => each.key === key && each.question === question && each.range === range);
  const weak = checked.filter((essay) => findAbsence(essay)?.certainty === 'sure');
  if (weak.length < Math.max(MIN_SHARE * checked.length, Math.min(2, essays.length / 2))) return undefined;

  const getFinding = ({ findings }: ClassEssay): CorrectedFinding => findings.get(expectation)!;
  const withPassages = (essay: ClassEssay): ExampleSource => ({
    essayId: essay.id,
    passages: getFinding(essay).passages,
  });
  // A level that says that the part is missing outweighs a finding that it is there.
  const isDenied = (essay: ClassEssay): boolean =>
    listScoreVerdicts(criteria, expectation, essay.cells).some(({ verdict }) => verdict === 'unmet');
  const strong = checked
    .filter((essay) => isMet(expectation, getFinding(essay)) && !isDenied(essay))
    .sort((a, b) => Number(isSure(getFinding(b))) - Number(isSure(getFinding(a))));
  const label = describeCheck(check, { points: 0, ...range });
  const skill = getCheckSkill(check);
  const hasDoubts = checked.some((essay) => !weak.includes(essay) && !isMet(expectation, getFinding(essay)));
  return {
    title: check.kind === 'key-point' ? `Key point: ${label}` : capitaliseFirst(label),
    summary: `${hasDoubts ? 'At least ' : ''}${weak.length} of ${checked.length} missed this`,
    essayIds: weak.map(({ id }) => id),
    advice:
      check.kind === 'count' && range.max === undefined
        ? getShortfallAdvice(check.unit)
        : skill
          ? getAdvice(skill, genre)
          : '',
    question,
    criterionIndices,
    isFromMarks: false,
    skill,
    isInText: true,
    priority: (WEIGHTS[isInRubric ? 'rubricCheck' : 'genreCheck'] * weak.length) / checked.length,
    strongSources: strong.map(withPassages),
    // Only a citation rule's passages show a fault. A strong essay that lacks one thing shows the gap best.
    weakSources: weak.map(check.kind === 'citation' ? withPassages : toSource),
  };
}

/** Whether two topics would be one lesson. */
function isSameLesson(criteria: StoredCriterion[], a: RankedTopic, b: RankedTopic): boolean {
  if (a.isFromMarks === b.isFromMarks) return false;
  const [marks, check] = a.isFromMarks ? [a, b] : [b, a];
  const [index] = marks.criterionIndices;
  if (!check.criterionIndices.includes(index)) return false;
  const criterion = criteria[index];
  return (
    Boolean(criterion.question) ||
    (check.skill !== undefined && marks.skill === check.skill) ||
    areChecksDecisive(criterion, listChecks(criterion))
  );
}

/** `essays` hold only the scores that the teacher gave or approved. Most pressing first. */
export function listTeachingTopics(assignment: AssignmentExpectations, essays: ClassEssay[]): RankedTopic[] {
  const { criteria, expectations } = assignment;
  const ranked = essays
    .map((essay) => ({
      ...essay,
      absences: listAbsences(assignment, essay),
      standing: computeStanding(criteria, essay),
    }))
    .sort((a, b) => b.standing - a.standing);
  const candidates = [
    ...criteria.map((_, index) => createCriterionTopic(assignment, index, ranked)),
    ...expectations.map((expectation) => createCheckTopic(assignment, expectation, ranked)),
  ]
    .filter((topic) => topic !== undefined)
    .sort((a, b) => b.priority - a.priority);
  // Low marks on many criteria would otherwise leave no room for a check that most students missed.
  const checkTopics = candidates.filter(({ isFromMarks }) => !isFromMarks);
  const reserved = [
    ...candidates.filter(({ isFromMarks }) => isFromMarks).slice(0, 1),
    ...checkTopics.filter(({ priority }, index) => index === 0 || priority >= MAJORITY_PRIORITY).slice(0, 2),
  ];
  const topics: RankedTopic[] = [];
  for (const topic of new Set([...reserved, ...candidates]))
    if (topics.length < MAX_TOPICS && !topics.some((other) => isSameLesson(criteria, other, topic))) topics.push(topic);
  return topics.sort((a, b) => b.priority - a.priority);
}

export interface TeachingPlan {
  title: string;
  /** What the topics rest on. */
  basis: string;
  /** An example is undefined if no essay has a suitable one. */
  topics: (TeachingTopic & { strongExample?: string; weakExample?: string })[];
}
