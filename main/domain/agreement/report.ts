import type { Assignment } from '../assignments/assignment.ts';
import { getCellKey } from '../grades/marks.ts';
import { isReversed } from '../rubrics/direction.ts';
import type { StoredCriterion } from '../rubrics/rubric.ts';
import { computeTotal, computeTotalBounds, getExtremeMark, getLevelIndex } from '../rubrics/scale.ts';
import type { Prediction } from '../scoring/predictions.ts';
import { getEssayLabel, type Essay } from '../submissions/essay.ts';
import { MARKS_TO_DROP_UNRECORDED_PRIOR } from '../training/training-record.ts';
import { compareScores, createBandScale, type Comparison, type LevelScale, type ScorePair } from './comparison.ts';
import { computeGroupGaps, type GroupGap } from './fairness.ts';
import {
  computeRaterFindings,
  findDisagreements,
  type Disagreement,
  type Rater,
  type RaterFindings,
} from './raters.ts';
import { selectAgreementSample, type AgreementSample } from './sample.ts';
import { buildHeadline, computeVerdict, MIN_RELIABLE_MARKS, type Verdict } from './verdict.ts';

export type JudgedComparison = Comparison & { verdict: Verdict };

export interface AgreementReport {
  headline: string;
  /** Sentences on the sample size, the excluded marks and the next step. */
  notes: string[];
  /** Those of `notes` that say why a blind mark does not count. */
  exclusionNotes: string[];
  /** One for each criterion that can be compared, then the total if it is computed. */
  comparisons: JudgedComparison[];
  raters: RaterFindings[];
  disagreements: (Disagreement & { student: string })[];
  /** Null if no student has a group label. */
  groups: GroupGap[] | null;
}

export interface AgreementInputs {
  assignment: Assignment;
  essays: Essay[];
  /** The teacher first. */
  raters: Rater[];
  /** By `getCellKey`. */
  predictions: Map<string, Prediction>;
  /** Group labels by version id. */
  groups: Map<number, Record<string, string>>;
  /** By version id. */
  textKeys: Map<number, string>;
  /** See `selectAgreementSample`. */
  answerTexts?: Map<string, string>;
  knownIds?: Set<number>;
}

const MAX_BANDS = 7;

export function getCriterionScale(criterion: StoredCriterion): LevelScale {
  return {
    levels: criterion.levels.map(({ points, minPoints = points }) =>
      minPoints < points ? `${minPoints}–${points}` : `${points}`,
    ),
    getLevelIndex: (score) => getLevelIndex(criterion, score),
    isReversed: isReversed(criterion),
  };
}

const formatEssayCount = (count: number): string => `${count} ${count === 1 ? 'essay' : 'essays'}`;

function describeExclusions({ duplicate, learned, revised, unrecorded }: AgreementSample['excludedCounts']): string[] {
  return [
    duplicate > 0 && `Left out: ${formatEssayCount(duplicate)} with the same text as one that you marked earlier.`,
    learned > 0 && `Left out: ${formatEssayCount(learned)} that this rubric had already learned from.`,
    revised > 0 &&
      `Left out: ${formatEssayCount(revised)} too close to a draft that the model learned from, or whose scores you saw.`,
    unrecorded > 0 &&
      `This rubric comes from an earlier Second Reader, and does not say which essays it learned from. Once you have marked ${MARKS_TO_DROP_UNRECORDED_PRIOR} here, the model goes by those alone, and they count.`,
  ].filter((note) => note !== false);
}

/** The total with every criterion outside `included` held at its minimum, so that it needs no score for those. */
function computePartialTotal(
  criteria: StoredCriterion[],
  included: StoredCriterion[],
  scores: (number | null)[],
): number | null {
  return computeTotal(
    criteria.map((criterion) => (included.includes(criterion) ? criterion : { ...criterion, holistic: false })),
    criteria.map((criterion, index) =>
      included.includes(criterion) ? scores[index] : getExtremeMark(criterion, 'min'),
    ),
  );
}

/** Compares blind marks with what the model predicts for each essay when it is fitted without that essay's marks. */
export function buildAgreementReport({
  assignment,
  essays,
  raters,
  predictions,
  groups,
  textKeys,
  answerTexts,
  knownIds,
}: AgreementInputs): AgreementReport {
  const { criteria } = assignment.rubric;
  const [{ marks }, ...colleagues] = raters;
  const labels = new Map(essays.map((essay) => [essay.id, getEssayLabel(essay)]));
  const sample = selectAgreementSample(criteria, [...labels.keys()], marks, textKeys, answerTexts, knownIds);
  const scoreGetters: ((cellKey: string) => number | undefined)[] = [
    (key) => sample.blindMarks.get(key),
    (key) => predictions.get(key)?.score,
    ...colleagues.map((colleague) => (key: string) => colleague.marks.get(key)?.value),
  ];

  /** `combineScores` reduces an essay's criterion scores to the score that is compared. */
  function buildPairs(combineScores: (scores: (number | null)[]) => number | null): {
    pairs: ScorePair[];
    unmarkedScores: number[];
  } {
    const rows = sample.distinctIds.map((id) => {
      const [human, model, ...colleagueScores] = scoreGetters.map((getScore) =>
        combineScores(criteria.map((criterion) => getScore(getCellKey(id, criterion.id)) ?? null)),
      );
      return { id, human, model, colleagues: colleagueScores.filter((score) => score !== null) };
    });
    return {
      pairs: rows.flatMap(({ human, model, ...row }) =>
        human === null || model === null ? [] : [{ ...row, human, model }],
      ),
      unmarkedScores: rows.flatMap(({ human, model }) => (human === null && model !== null ? [model] : [])),
    };
  }
  function buildComparison(
    name: string,
    { pairs, unmarkedScores }: ReturnType<typeof buildPairs>,
    scale: LevelScale,
    isBanded = false,
  ): JudgedComparison[] {
    const comparison = pairs.length > 0 ? compareScores(name, pairs, scale, unmarkedScores) : undefined;
    return comparison ? [{ ...comparison, verdict: computeVerdict(comparison, isBanded) }] : [];
  }

  const criterionPairs = criteria.map((_, index) => buildPairs((scores) => scores[index]));
  const criterionComparisons = criteria.flatMap((criterion, index) =>
    buildComparison(criterion.name, criterionPairs[index], getCriterionScale(criterion)),
  );
  const comparedCriteria = criteria.filter((_, index) => criterionPairs[index].pairs.length > 0);
  const fairnessPairs =
    comparedCriteria.length > 0
      ? buildPairs((scores) => computePartialTotal(criteria, comparedCriteria, scores)).pairs
      : [];
  const totals = buildPairs((scores) => computeTotal(criteria, scores));
  const { min, max } = computeTotalBounds(criteria);
  const hasComputedTotal = criteria.length > 1 && !criteria.some(({ holistic }) => holistic);
  const comparedCount = Math.max(0, ...criterionComparisons.map(({ count }) => count));
  const nonBlindCount = [...marks.values()].filter(({ blindValue }) => blindValue === null).length;
  const markedAnswerCount = criterionComparisons.reduce((sum, { count }) => sum + count, 0);
  const sampleText = answerTexts?.size
    ? `${markedAnswerCount} different ${markedAnswerCount === 1 ? 'answer' : 'answers'}`
    : formatEssayCount(comparedCount);
  const exclusionNotes = describeExclusions(sample.excludedCounts);
  return {
    headline:
      comparedCount > 0
        ? buildHeadline(criterionComparisons, 'you')
        : exclusionNotes.length > 0
          ? 'None of your marks here can show yet how well the model agrees with you.'
          : `Mark a few ${answerTexts?.size ? 'answers' : 'essays'} to see how well the model agrees with you.`,
    notes: [
      comparedCount > 0
        ? `Measured on ${sampleText} that you marked. The model scored each without your marks on it.`
        : 'Only marks that you give with the model’s scores hidden count here.',
      ...(comparedCount > 0 && comparedCount < MIN_RELIABLE_MARKS
        ? [
            answerTexts?.size
              ? 'So few of one question prove little.'
              : `So few prove little: mark ${MIN_RELIABLE_MARKS - comparedCount} more to be surer.`,
          ]
        : []),
      ...exclusionNotes,
      ...(nonBlindCount > 0 ? [`Marks left out because you had seen the model’s score: ${nonBlindCount}.`] : []),
    ],
    exclusionNotes,
    comparisons: [
      ...criterionComparisons,
      ...(hasComputedTotal ? buildComparison('Total', totals, createBandScale(min, max, MAX_BANDS), true) : []),
    ],
    raters: computeRaterFindings(assignment, raters, predictions, sample),
    disagreements: findDisagreements(assignment, raters, [...labels.keys()]).map((disagreement) => ({
      ...disagreement,
      student: labels.get(disagreement.essayId)!,
    })),
    groups: groups.size > 0 ? computeGroupGaps(fairnessPairs, (id) => groups.get(id) ?? {}) : null,
  };
}
