import {
  MIN_RATING_COUNT,
  detectRaterEffects,
  type RaterEffects,
  type Ratings,
} from '../../../models/math/rater-effects.ts';
import type { Assignment } from '../assignments/assignment.ts';
import { getCellKey, type Mark } from '../grades/marks.ts';
import { isReversed } from '../rubrics/direction.ts';
import type { Criterion, ScaleEnd } from '../rubrics/rubric.ts';
import { getLevelIndex, getOrientedLevelIndex } from '../rubrics/scale.ts';
import type { Prediction } from '../scoring/predictions.ts';
import type { AgreementSample } from './sample.ts';

export interface Rater {
  id: number;
  name: string;
  marks: Map<string, Mark>;
  /** Version ids in the order of first marking. The default is the order of the current marks. */
  markingOrder?: number[];
}

export interface RaterFindings {
  name: string;
  essayCount: number;
  findings: string[];
}

export interface Disagreement {
  essayId: number;
  criterionId: number;
  criterion: string;
  marks: { rater: string; value: number }[];
  /** The mark that the raters agreed on, which is stored as the teacher's. */
  resolved: number | null;
}

export function describeRaterEffects(
  { leniency, drift, inconsistent }: RaterEffects,
  extremeFindings: string[],
  formatLevels = (levelCount: number): string => `${levelCount.toFixed(1)} levels`,
): string[] {
  const formatLeniency = (levelDifference: number): string =>
    `${formatLevels(Math.abs(levelDifference))} ${levelDifference > 0 ? 'more lenient' : 'harsher'}`;
  const findings = [
    ...(leniency ? [`Marks ${formatLeniency(leniency)} than the other raters.`] : []),
    ...(drift ? [`Became ${formatLeniency(drift)} from the first essay to the last.`] : []),
    ...(inconsistent ? ['Less consistent than the other raters: like essays get unlike marks.'] : []),
    ...extremeFindings,
  ];
  const testedEffects = [
    leniency !== null && 'lean',
    inconsistent !== null && 'inconsistency',
    drift !== null && 'drift',
  ].filter(Boolean);
  const noEffectMessage =
    testedEffects.length > 0
      ? `No sign of ${testedEffects.join(', ')} or unused ends of the scale.`
      : `It takes ${MIN_RATING_COUNT} essays to say anything: ones that another rater marked, or that count for the model and are not in order of quality.`;
  return findings.length > 0 ? findings : [noEffectMessage];
}

const getMarkingOrder = ({ marks, markingOrder }: Rater): number[] =>
  markingOrder ?? [...marks.values()].sort((a, b) => a.id - b.id).map(({ versionId }) => versionId);

/** `extreme` refers to oriented levels. */
function describeUnusedExtreme(criterion: Criterion, extreme: ScaleEnd): string {
  const end = isReversed(criterion) ? { highest: 'best', lowest: 'worst' }[extreme] : extreme;
  return `Never gave the ${end} level of ${criterion.name}.`;
}

export function computeRaterFindings(
  { rubric: { criteria } }: Assignment,
  raters: Rater[],
  predictions: Map<string, Prediction>,
  { distinctIds, learnedCellKeys }: AgreementSample,
): RaterFindings[] {
  const sampleIds = new Set(distinctIds);
  function toRatings(essayIds: number[], getScore: (cellKey: string) => number | undefined): Ratings {
    const getLevels = (id: number): (number | undefined)[] =>
      criteria.map((criterion) => {
        const score = getScore(getCellKey(id, criterion.id));
        return score === undefined ? undefined : getOrientedLevelIndex(criterion, score);
      });
    const rows = essayIds.filter((id) => sampleIds.has(id)).map((id) => [id, getLevels(id)] as const);
    return new Map(rows.filter(([, levels]) => levels.some((level) => level !== undefined)));
  }
  const ratings = raters.map((rater) => toRatings(getMarkingOrder(rater), (key) => rater.marks.get(key)?.ownValue));
  const effects = detectRaterEffects(
    ratings,
    toRatings(distinctIds, (key) => (learnedCellKeys.has(key) ? undefined : predictions.get(key)?.raw)),
    criteria.map(({ levels }) => levels.length - 1),
  );
  return raters.map(({ name }, index) => ({
    name,
    essayCount: ratings[index].size,
    findings: describeRaterEffects(
      effects[index],
      effects[index].unusedExtremes.map(({ criterionIndex, extreme }) =>
        describeUnusedExtreme(criteria[criterionIndex], extreme),
      ),
    ),
  }));
}

/** Sorted by level difference, descending. */
export function findDisagreements({ rubric }: Assignment, raters: Rater[], essayIds: number[]): Disagreement[] {
  const cells = essayIds.flatMap((essayId) =>
    rubric.criteria.map((criterion) => {
      const key = getCellKey(essayId, criterion.id);
      const marks = raters.flatMap(({ name, marks: raterMarks }) =>
        raterMarks.has(key) ? [{ rater: name, value: raterMarks.get(key)!.ownValue }] : [],
      );
      const levelIndexes = marks.map(({ value }) => getLevelIndex(criterion, value));
      const teacherMark = raters[0].marks.get(key);
      const resolved = teacherMark?.origin === 'resolved' ? teacherMark.value : null;
      return {
        essayId,
        criterionId: criterion.id,
        criterion: criterion.name,
        marks,
        resolved,
        gap: Math.max(...levelIndexes) - Math.min(...levelIndexes),
      };
    }),
  );
  return cells.filter(({ gap }) => gap > 0).sort((a, b) => b.gap - a.gap);
}
