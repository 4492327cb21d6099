// What an assignment asks of each essay: the rubric's checks, and the parts that the genre calls for.
import { SPAN_TYPES, type SpanType } from '../../../models/reader/reading.ts';
import type { Genre } from '../../../models/scorer/genre.ts';
import { isErrorUnit } from '../../../models/scorer/measure.ts';
import type { Assignment } from '../assignments/assignment.ts';
import { getQuestionTitle, WHOLE_TEXT } from '../assignments/questions.ts';
import { findBestRequirement } from '../checks/check-labels.ts';
import type { Check, Requirement } from '../checks/check.ts';
import { getMeasureKey, getSpanType, listChecks } from '../checks/criterion-checks.ts';
import { isElementAffirmed } from '../checks/propose-elements.ts';
import { findRequirement, sortFromWorst } from '../checks/requirements.ts';
import type { Criterion, Level, StoredCriterion } from '../rubrics/rubric.ts';
import { EXPECTED_SPAN_TYPES, listJudgedSpanTypes, resolveFeedbackGenre } from './expected-elements.ts';

export type Range = Omit<Requirement, 'points'>;

/** What a mark says about an expectation. */
export type LevelVerdict = 'met' | 'unmet' | undefined;

export interface Expectation {
  /** The title of the question whose answer it concerns. */
  question: string;
  /** From `getMeasureKey`. */
  key: string;
  check: Check;
  /** The values that meet it. */
  range: Range;
  /** False if only the genre calls for it. */
  isInRubric: boolean;
  /** The criteria that judge it, by index in the rubric, each with a verdict for each level from the worst. */
  verdicts: Map<number, LevelVerdict[]>;
  /** The values that each level states, for the criteria that have the check. Indexed like `verdicts`. */
  statedRanges: Map<number, (Range | undefined)[]>;
}

export interface AssignmentExpectations {
  /** From `resolveFeedbackGenre`. */
  genre: Genre;
  /** False for worksheets and short answers. */
  hasHighlights: boolean;
  criteria: StoredCriterion[];
  expectations: Expectation[];
}

/** Undefined if the best level asks for nothing that an essay could lack. */
function findExpectedRange(criterion: Criterion, check: Check): Range | undefined {
  const requirement = findBestRequirement(criterion, check);
  if (check.kind !== 'count') return requirement?.max === 0 ? undefined : { min: requirement?.min || 1 };
  if (requirement) return { min: requirement.min, max: requirement.max };
  if (isErrorUnit(check.unit)) return {};
  // A best level that states no number asks for at least as many as the levels below it.
  return { min: Math.max(1, ...(check.requirements ?? []).map(({ min = 0, max }) => (max === undefined ? min : 0))) };
}

function getLevelVerdict(criterion: Criterion, level: Level, check: Check, range: Range): LevelVerdict {
  const own = listChecks(criterion).find((each) => getMeasureKey(each) === getMeasureKey(check));
  const stated = own && findRequirement(own, level);
  if (stated) {
    const [{ min = 0, max = Infinity }, { min: minExpected = 0, max: maxExpected = Infinity }] = [stated, range];
    if (min >= minExpected && max <= maxExpected) return 'met';
    return max < minExpected || min > maxExpected ? 'unmet' : undefined;
  }
  return check.kind === 'element' && isElementAffirmed(check.element, level.description) ? 'met' : undefined;
}

/** The best level meets everything that its criterion judges. The worst level misses a criterion's only key point. */
function listVerdicts(criterion: Criterion, check: Check, range: Range): LevelVerdict[] {
  const isOnlyKeyPoint = check.kind === 'key-point' && listChecks(criterion).length === 1;
  return sortFromWorst(criterion).map((level, index, { length }) => {
    if (index === length - 1) return 'met';
    return isOnlyKeyPoint && index === 0 ? 'unmet' : getLevelVerdict(criterion, level, check, range);
  });
}

/** In the order of the rubric, then the genre's parts. */
export function listExpectations(
  assignment: Pick<Assignment, 'genre' | 'rubric' | 'prompts'>,
  hasHighlights: boolean,
): AssignmentExpectations {
  const [{ criteria }, genre] = [assignment.rubric, resolveFeedbackGenre(assignment)];
  const byKey = new Map<string, Expectation>();
  const unexpectedTypes = new Set<SpanType | undefined>();
  function addExpectation(question: string, check: Check, range: Range, isInRubric: boolean): Expectation {
    const key = getMeasureKey(check);
    const id = JSON.stringify([question, key, range]);
    if (!byKey.has(id))
      byKey.set(id, { question, key, check, range, isInRubric, verdicts: new Map(), statedRanges: new Map() });
    return byKey.get(id)!;
  }

  for (const [index, criterion] of criteria.entries())
    for (const check of listChecks(criterion)) {
      const range = findExpectedRange(criterion, check);
      if (!range) unexpectedTypes.add(getSpanType(check));
      else if (hasHighlights || !getSpanType(check)) {
        const { verdicts, statedRanges } = addExpectation(getQuestionTitle(criterion), check, range, true);
        verdicts.set(index, listVerdicts(criterion, check, range));
        statedRanges.set(
          index,
          sortFromWorst(criterion).map((level) => findRequirement(check, level)),
        );
      }
    }
  if (hasHighlights)
    for (const element of EXPECTED_SPAN_TYPES[genre].filter((type) => !unexpectedTypes.has(type)))
      addExpectation(WHOLE_TEXT, { kind: 'element', element }, { min: 1 }, false);

  const judgedTypes = criteria.map((criterion) =>
    criteria.length === 1 && !criterion.keyPoints?.length ? SPAN_TYPES : listJudgedSpanTypes(criterion),
  );
  const expectations = [...byKey.values()];
  for (const { check, range, verdicts } of expectations) {
    if (check.kind !== 'element') continue;
    for (const [index, criterion] of criteria.entries()) {
      const isMentioned = criterion.levels.some(({ description }) => isElementAffirmed(check.element, description));
      if (!verdicts.has(index) && (isMentioned || judgedTypes[index].includes(check.element)))
        verdicts.set(index, listVerdicts(criterion, check, range));
    }
  }
  return { genre, hasHighlights, criteria, expectations };
}
