// Chooses a draft's next steps.
import { mean } from '../../../models/math/statistics.ts';
import { getSpanType } from '../checks/criterion-checks.ts';
import type { StoredCriterion } from '../rubrics/rubric.ts';
import { getBounds } from '../rubrics/scale.ts';
import { describeAbsences } from './absence-wording.ts';
import { isMet, type Absence } from './absences.ts';
import { formatRowName, isGoalName, type DraftContext, type SkillRow } from './draft-context.ts';
import { quoteText } from './quotable-text.ts';
import type { Skill } from './skills.ts';
import { describeStep } from './step-wording.ts';

export interface Step {
  /** Undefined for a part that only the genre calls for, or whose criterion has no score. */
  row?: SkillRow;
  /** One absence, or several key points. Empty if the step follows from the row's score alone. */
  absences: Absence[];
  skill?: Skill;
}

/** A lower `rank` comes first. */
type RankedStep = Step & { rank: number };

const STEP_COUNT = 2;
/** Added to a row's standing, to rank its steps. */
const RANK_OFFSETS = { confirmed: -9, rubricAbsence: -0.5, genreAbsence: -0.1, lead: 0.2, vague: 0.3 };
/** Beside advice, a shorter description adds nothing and a longer one buries it. The handout's grid has them all. */
const GOAL_WORD_COUNTS = { min: 4, max: 25 };

const isConfirmed = ({ absences }: Step): boolean => absences.some(({ basis }) => basis === 'correction');

/** A check's result would give away a hidden score, so a row without a score offers only what the outline shows. */
export function isRelevant({ rows }: DraftContext, { check, criterionIndices, basis }: Absence): boolean {
  if (basis === 'correction') return true;
  return check.kind === 'element'
    ? criterionIndices.length > 0
    : rows.some(({ index }) => criterionIndices.includes(index));
}

function listAbsenceSteps(context: DraftContext): RankedStep[] {
  const sure = context.absences.filter((absence) => absence.certainty === 'sure' && isRelevant(context, absence));
  const groups = Map.groupBy(sure, ({ check, criterionIndices, key }) =>
    check.kind === 'key-point' ? criterionIndices[0] : key,
  );
  return [...groups.values()].map((absences) => {
    const [{ criterionIndices, isInRubric, key, check }] = absences;
    const row = context.rows
      .filter(({ index }) => criterionIndices.includes(index))
      .sort((a, b) => a.standing - b.standing)
      .at(0);
    const step = { row: isInRubric ? row : undefined, absences, skill: getSpanType(check) };
    const genreOffset = key === 'element:Lead' ? RANK_OFFSETS.lead : RANK_OFFSETS.genreAbsence;
    const offset = isConfirmed(step) ? RANK_OFFSETS.confirmed : isInRubric ? RANK_OFFSETS.rubricAbsence : genreOffset;
    return { ...step, rank: (row?.standing ?? 0.5) + offset };
  });
}

function listRowSteps({ rows }: DraftContext): RankedStep[] {
  // The other rows say what an overall score leaves open, and a level's own comment replaces general advice.
  const open = rows.filter(
    ({ band, isOverall, level }) => band !== 'best' && !(isOverall && rows.length > 1) && !level.comment,
  );
  return open.flatMap((row) => {
    const isVague = row.skills.length === 0 && !row.goal;
    if (isVague && row.band === 'good') return [];
    const rank = row.standing + (isVague ? RANK_OFFSETS.vague : 0);
    return Array.from({ length: row.isOverall ? STEP_COUNT : 1 }, () => ({ rank, row, absences: [] }));
  });
}

/** The most central skill of `row` that no other step has, and that no other row gives its best score for. */
function selectSkill({ rows, evidence }: DraftContext, row: SkillRow, steps: Step[]): Skill | undefined {
  const isMastered = (skill: Skill): boolean =>
    rows.some(({ band, isOverall, skills }) => band === 'best' && !isOverall && skills.includes(skill));
  // At the worst level, advice on a part reads as if it were missing.
  const isConfirmedPresent = (skill: Skill): boolean =>
    row.band === 'worst' &&
    [...evidence.findings].some(
      ([expectation, finding]) =>
        getSpanType(expectation.check) === skill && finding.isCorrected && isMet(expectation, finding),
    );
  // Developing its points would not help an essay that is off topic.
  const isOffTopic = row.skills.includes('explanation') && evidence.flags.some(({ kind }) => kind === 'off-topic');
  const skills: Skill[] = isOffTopic ? ['focus', ...row.skills] : row.skills;
  return skills.find(
    (skill) => !steps.some((step) => step.skill === skill) && !isMastered(skill) && !isConfirmedPresent(skill),
  );
}

/** Whether the row of `step` is the only one that `steps` leave to praise. */
function isLastStrength({ rows }: DraftContext, { row }: Step, steps: Step[]): boolean {
  const strong = rows.filter(
    (each) => ['good', 'best'].includes(each.band) && !steps.some((step) => step.row === each),
  );
  return strong.length === 1 && strong[0] === row && !row.isOverall;
}

/** What `row` lost for being worth more than the average row, in units of that average. */
function computeExtraLoss({ criteria }: DraftContext, { criterion, standing }: SkillRow): number {
  const getWorth = (each: StoredCriterion): number => (getBounds(each).max - getBounds(each).min) * (each.weight ?? 1);
  if (criteria.some(({ holistic }) => holistic)) return 0;
  return (1 - standing) * Math.max(0, getWorth(criterion) / mean(criteria.map(getWorth)) - 1);
}

/** At most `STEP_COUNT`, and one for each row, except that everything that the teacher confirmed is included. */
export function selectSteps(context: DraftContext): Step[] {
  const steps: Step[] = [];
  const getRank = ({ rank, row }: RankedStep): number => rank - (row ? computeExtraLoss(context, row) : 0);
  for (const step of [...listAbsenceSteps(context), ...listRowSteps(context)].sort((a, b) => getRank(a) - getRank(b))) {
    const canRepeatRow = context.criteria.length === 1 && (step.absences.length > 0 || step.row?.isOverall);
    const isRepeat = step.row && !canRepeatRow && steps.some(({ row }) => row === step.row);
    const isNeeded = steps.length === 0 || step.absences.length > 0 || !isLastStrength(context, step, steps);
    if (isConfirmed(step) || (steps.length < STEP_COUNT && !isRepeat && isNeeded)) steps.push(step);
  }
  for (const step of steps) if (step.absences.length === 0) step.skill = selectSkill(context, step.row!, steps);
  return steps;
}

function describeRowStep(
  { genre, text }: DraftContext,
  { goal, isOverall }: SkillRow,
  skill: Skill | undefined,
): string {
  const aim = `Aim for this: ${quoteText(goal)}`;
  if (!skill) return goal ? aim : 'Check your work against this part of the rubric before you hand it in.';
  const wordCount = goal.split(/\s+/).length;
  const hasAim = !isOverall && wordCount >= GOAL_WORD_COUNTS.min && wordCount <= GOAL_WORD_COUNTS.max;
  return describeStep(skill, genre, text) + (hasAim ? ` ${aim}` : '');
}

/** One paragraph for each of `steps`. */
export function describeSteps(context: DraftContext, steps: Step[]): string[] {
  return steps.map(({ row, absences, skill }, index) => {
    const isNamed = row && !row.isOverall && steps.findIndex((step) => step.row === row) === index;
    return [
      ['Your next step:', 'After that:'][index] ?? 'Also:',
      isNamed && `Work ${isGoalName(row) ? 'towards' : 'on'} ${formatRowName(row)}.`,
      absences.length > 0
        ? describeAbsences(absences, context.genre, context.text)
        : describeRowStep(context, row!, skill),
    ]
      .filter(Boolean)
      .join(' ');
  });
}
