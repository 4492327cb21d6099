// The one rule for saying that an essay lacks something. Drafts, the outline and the class overview all follow it.
import { judgeShortfall, type Certainty, type JudgedText } from '../../../models/scorer/statements.ts';
import { describeCheck } from '../checks/check-labels.ts';
import type { CorrectedFinding } from '../checks/corrections.ts';
import { getSpanType } from '../checks/criterion-checks.ts';
import { computeShortfall, getOutcome, isCheckable } from '../checks/requirements.ts';
import type { Grade, ScoreCell } from '../grades/grade.ts';
import type { StoredCriterion } from '../rubrics/rubric.ts';
import { getOrientedLevelIndex } from '../rubrics/scale.ts';
import type { AssignmentExpectations, Expectation, LevelVerdict } from './expectations.ts';

export interface EssayEvidence {
  /** Parallel to the criteria: the scores that are shown with the statements. */
  cells: (Pick<ScoreCell, 'score' | 'by' | 'isApproved'> | null)[];
  flags: Grade['flags'];
  wordCount: number;
  /** The findings, with the teacher's corrections. Empty for an essay that has no text or has not been read. */
  findings: Map<Expectation, CorrectedFinding>;
  /** The measure keys of the checks whose suggested comment the teacher dismissed on this essay. */
  dismissedKeys?: string[];
}

export interface Absence extends Pick<Expectation, 'question' | 'key' | 'check' | 'range' | 'isInRubric'> {
  certainty: Certainty;
  /** What it rests on: the teacher's correction, the wording of a level that the teacher gave, or the finding alone. */
  basis: 'correction' | 'mark' | 'finding';
  /** What the essay does not do, for the teacher, such as "has a counterclaim". */
  label: string;
  /** The indices of the criteria that judge it. */
  criterionIndices: number[];
  finding: CorrectedFinding;
}

/** By measure key: what an essay must have before it can be said to lack this. */
const PREREQUISITES: Partial<Record<string, string>> = {
  'element:Rebuttal': 'element:Counterclaim',
  'citation:citations-listed': 'citation:has-citations',
  'citation:mla-form': 'citation:has-citations',
  'citation:apa-form': 'citation:has-citations',
};
const HARMLESS_FLAGS = new Set(['unfamiliar', 'unsupported-quotation', 'contradicts-source']);

/** False for a text that is flagged as copied, scrambled, off topic, very short or the like. */
export const isTextReliable = ({ flags }: Pick<EssayEvidence, 'flags'>): boolean =>
  flags.every(({ kind }) => HARMLESS_FLAGS.has(kind));

/** The length of a worksheet says nothing about one of its answers. */
export function describeText(
  { genre, hasHighlights }: AssignmentExpectations,
  { wordCount }: EssayEvidence,
): JudgedText {
  return { wordCount: hasHighlights ? wordCount : 0, isArgument: genre === 'argumentative' };
}

/** The index, from the worst, of the best level that `score` reaches. */
export const getLevelRank = (criterion: StoredCriterion, score: number): number =>
  Math.floor(getOrientedLevelIndex(criterion, score));

export const isMet = ({ check, range }: Pick<Expectation, 'check' | 'range'>, finding: CorrectedFinding): boolean =>
  isCheckable(finding) && computeShortfall(range, getOutcome(check, finding)) === 0;

/** What the scores of `cells` say about `expectation`, with who gave each. */
export function listScoreVerdicts(
  criteria: StoredCriterion[],
  { verdicts }: Expectation,
  cells: EssayEvidence['cells'],
): { verdict: LevelVerdict; by: ScoreCell['by'] }[] {
  return [...verdicts].flatMap(([index, byLevel]) => {
    const cell = cells[index];
    return cell ? { verdict: byLevel[getLevelRank(criteria[index], cell.score)], by: cell.by } : [];
  });
}

/** How far an uncorrected finding that misses its expectation can be trusted. Undefined if it is not worth a question. */
function judgeFinding(
  assignment: AssignmentExpectations,
  { check, key }: Expectation,
  finding: CorrectedFinding,
  evidence: EssayEvidence,
): Certainty | undefined {
  if (evidence.dismissedKeys?.includes(key)) return 'unsure';
  const isReadable = isTextReliable(evidence) && assignment.genre !== 'narrative';
  return !getSpanType(check) || isReadable
    ? judgeShortfall(check, finding, describeText(assignment, evidence))
    : undefined;
}

/** Whether a level that the essay reached, on any criterion, states other values than the finding for `expectation`. */
export function isOutsideReachedLevel(
  { criteria, expectations }: AssignmentExpectations,
  expectation: Expectation,
  { cells, findings }: EssayEvidence,
): boolean {
  const finding = findings.get(expectation);
  if (!finding) return false;
  const outcome = getOutcome(expectation.check, finding);
  return expectations
    .filter(({ key, question }) => key === expectation.key && question === expectation.question)
    .flatMap(({ statedRanges }) => [...statedRanges])
    .some(
      ([index, ranges]) =>
        cells[index] && computeShortfall(ranges[getLevelRank(criteria[index], cells[index].score)], outcome) > 0,
    );
}

const hasNothingToRebut = ({ findings }: EssayEvidence): boolean =>
  [...findings].some(
    ([expectation, finding]) => expectation.key === 'element:Counterclaim' && !isMet(expectation, finding),
  );

function judgeAbsence(
  assignment: AssignmentExpectations,
  expectation: Expectation,
  finding: CorrectedFinding,
  evidence: EssayEvidence,
): Pick<Absence, 'certainty' | 'basis'> | undefined {
  const verdicts = listScoreVerdicts(assignment.criteria, expectation, evidence.cells);
  // A level's wording is read by rule, so a mark states an absence only where the finding does not oppose it.
  if (isMet(expectation, finding) || verdicts.some(({ verdict }) => verdict === 'met')) return undefined;
  const isMarkedUnmet = verdicts.some(({ verdict, by }) => verdict === 'unmet' && by === 'teacher');
  const byMark = isMarkedUnmet ? ({ certainty: 'sure', basis: 'mark' } as const) : undefined;
  if (isOutsideReachedLevel(assignment, expectation, evidence)) return byMark;
  if (finding.isCorrected) return { certainty: 'sure', basis: 'correction' };
  if (expectation.key === 'element:Rebuttal' && hasNothingToRebut(evidence)) return byMark;
  const certainty = judgeFinding(assignment, expectation, finding, evidence);
  return (certainty !== 'sure' && byMark) || (certainty && { certainty, basis: 'finding' });
}

/** Each level above the worst takes a key point, so findings that leave too few for the score cannot all be right. */
function listDisputedKeyPoints(
  criterion: StoredCriterion,
  cell: EssayEvidence['cells'][number],
  absences: Absence[],
  criterionIndex: number,
): Absence[] {
  const pointCount = criterion.keyPoints?.length ?? 0;
  if (!cell || pointCount < criterion.levels.length - 1) return [];
  const missing = absences.filter(
    ({ check, certainty, criterionIndices }) =>
      check.kind === 'key-point' && certainty === 'sure' && criterionIndices.includes(criterionIndex),
  );
  const isPossible = pointCount - missing.length >= getLevelRank(criterion, cell.score);
  return isPossible ? [] : missing.filter(({ basis }) => basis === 'finding');
}

/**
 * What the essay lacks, in the order of `assignment.expectations`. It omits whatever a score or a correction says is
 * there, and whatever is too doubtful to ask about.
 */
export function listAbsences(assignment: AssignmentExpectations, evidence: EssayEvidence): Absence[] {
  const absences = assignment.expectations.flatMap((expectation): Absence[] => {
    const finding = evidence.findings.get(expectation);
    const judgement = finding && judgeAbsence(assignment, expectation, finding, evidence);
    if (!judgement) return [];
    const { verdicts, statedRanges, ...details } = expectation;
    const label = describeCheck(details.check, { points: 0, ...details.range });
    return [{ ...details, ...judgement, label, criterionIndices: [...verdicts.keys()], finding }];
  });
  for (const index of assignment.criteria.keys()) {
    const disputed = listDisputedKeyPoints(assignment.criteria[index], evidence.cells[index], absences, index);
    for (const absence of disputed) absence.certainty = 'unsure';
  }
  const keys = new Set(absences.map(({ question, key }) => `${question} ${key}`));
  return absences.filter(
    ({ question, key, basis }) => basis === 'correction' || !keys.has(`${question} ${PREREQUISITES[key]}`),
  );
}
