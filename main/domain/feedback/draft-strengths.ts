// Chooses a draft's strength.
import { isInReaderDomain } from '../../../models/scorer/statements.ts';
import { getSpanType } from '../checks/criterion-checks.ts';
import { describeText, isMet, isOutsideReachedLevel, isTextReliable, listScoreVerdicts } from './absences.ts';
import { formatRowName, isGoalName, type DraftContext, type SkillRow } from './draft-context.ts';
import type { Step } from './draft-steps.ts';
import type { Expectation } from './expectations.ts';
import { EXPECTED_SPAN_TYPES } from './expected-elements.ts';
import { canQuoteHighlights } from './feedback.ts';
import { quoteText } from './quotable-text.ts';
import type { Skill } from './skills.ts';
import { findCheckExample, findGeneralExample, findSkillExample, type Example } from './strength-wording.ts';

interface Strength {
  row: SkillRow;
  example?: Example;
  /** A step is about the same row. */
  isFaulted: boolean;
}

/** Added to a row's standing, to prefer a strength that has an example. */
const EXAMPLE_BONUSES = { specific: 0.3, neutral: 0.15 };

function isCorrectedAsUnmet({ evidence }: DraftContext, expectation: Expectation): boolean {
  const finding = evidence.findings.get(expectation);
  return finding?.isCorrected === true && !isMet(expectation, finding);
}

/** Whether a score, a correction or a doubt speaks against praising `expectation`. */
function isDisputed(context: DraftContext, expectation: Expectation): boolean {
  const { criteria, evidence, rows, absences } = context;
  return (
    absences.some(({ key }) => key === expectation.key) ||
    isCorrectedAsUnmet(context, expectation) ||
    isOutsideReachedLevel(context, expectation, evidence) ||
    rows.some(({ index, band }) => band === 'worst' && expectation.verdicts.has(index)) ||
    listScoreVerdicts(criteria, expectation, evidence.cells).some(({ verdict }) => verdict === 'unmet')
  );
}

/** Corrected highlights do not make a flagged passage the student's own. */
const canPraiseText = ({ evidence }: DraftContext): boolean => canQuoteHighlights(evidence, false);

/** Omits the skills of `steps`, so that a draft does not praise what it then asks for. */
function listSkillExamples(context: DraftContext, skills: Skill[], steps: Step[]): Example[] {
  const isPraisable = (skill: Skill): boolean =>
    !steps.some((step) => step.skill === skill) &&
    !context.rows.some((row) => row.band === 'worst' && row.skills.includes(skill)) &&
    !context.expectations.some((each) => getSpanType(each.check) === skill && isDisputed(context, each));
  const isInDomain = isInReaderDomain(describeText(context, context.evidence));
  return skills.filter(isPraisable).flatMap((skill) => findSkillExample(skill, context.text, isInDomain) ?? []);
}

function findExample(context: DraftContext, row: SkillRow, steps: Step[]): Example | undefined {
  if (!canPraiseText(context)) return undefined;
  const checkExamples = [...context.evidence.findings]
    .filter(([each, finding]) => each.verdicts.has(row.index) && isMet(each, finding) && !isDisputed(context, each))
    .flatMap(([{ check }, finding]) => findCheckExample(check, finding, context.text) ?? []);
  const examples = [...checkExamples, ...listSkillExamples(context, row.skills, steps)];
  return (
    examples.find(({ isSpecific }) => isSpecific) ?? examples.at(0) ?? findGeneralExample(row.skills, context.text)
  );
}

function computeMerit({ row, example, isFaulted }: Strength): number {
  const bonus = example ? EXAMPLE_BONUSES[example.isSpecific ? 'specific' : 'neutral'] : 0;
  const hasDetail = example !== undefined || row.achievement !== '';
  return (
    row.standing +
    (hasDetail ? bonus : -EXAMPLE_BONUSES.specific) +
    Number(row.band !== 'partial') -
    2 * Number(isFaulted)
  );
}

function selectStrength(context: DraftContext, steps: Step[], excludedRow?: SkillRow): Strength | undefined {
  // An unapproved score of a copied or off-topic text is no ground for praise.
  const isTrusted = ({ isConfirmed }: SkillRow): boolean => isConfirmed || isTextReliable(context.evidence);
  return context.rows
    .filter((row) => row !== excludedRow && row.band !== 'worst' && isTrusted(row))
    .map((row) => ({
      row,
      example: findExample(context, row, steps),
      isFaulted: steps.some((step) => step.row === row),
    }))
    .filter(({ row, example, isFaulted }) => example ?? (row.band !== 'partial' && !isFaulted))
    .sort((a, b) => computeMerit(b) - computeMerit(a))
    .at(0);
}

const describeExample = ({ text }: DraftContext, { statement, passage }: Example): string =>
  passage ? `${statement}: ${text.quote(passage)}` : statement;

/** The level's description, unless it may mention something that the teacher corrected as missing. */
function describeAchievement(context: DraftContext, { index, achievement }: SkillRow): string | undefined {
  const isContradicted = context.expectations.some(
    (each) => each.verdicts.has(index) && isCorrectedAsUnmet(context, each),
  );
  return achievement && !isContradicted ? `In the rubric’s words: ${quoteText(achievement)}` : undefined;
}

function describeStrength(context: DraftContext, { row, example, isFaulted }: Strength, heading: string): string {
  const detail = example ? describeExample(context, example) : describeAchievement(context, row);
  if (row.band === 'partial' || (isFaulted && !row.isOverall))
    return example!.isSpecific ? `A good start: ${detail}` : detail!;
  const verb = row.band === 'best' && isGoalName(row) ? 'met the goal' : 'did well on';
  const praise = row.isOverall ? 'You did well overall.' : `You ${verb} ${formatRowName(row)}.`;
  return [heading, praise, detail].filter(Boolean).join(' ');
}

/** At most one paragraph, or two if there are no `steps`. Without any score, only a sure example is a strength. */
export function describeStrengths(context: DraftContext, steps: Step[]): string[] {
  if (context.rows.length === 0) {
    const skills = canPraiseText(context) ? EXPECTED_SPAN_TYPES[context.genre] : [];
    const example = listSkillExamples(context, skills, steps).find(({ isSpecific }) => isSpecific);
    return example ? [`A strength: ${describeExample(context, example)}`] : [];
  }
  const first = selectStrength(context, steps);
  if (!first) return [];
  const paragraph = describeStrength(context, first, 'A strength:');
  const second = steps.length === 0 ? selectStrength(context, steps, first.row) : undefined;
  return second && second.row.band !== 'partial'
    ? [paragraph, describeStrength(context, second, 'Another:')]
    : [paragraph];
}
