import { detectRaterEffects, type Ratings } from '../../../models/math/rater-effects.ts';
import { compareScores } from './comparison.ts';
import { computeGroupGaps } from './fairness.ts';
import type { ScorePair } from './metrics.ts';
import { describeRaterEffects } from './raters.ts';
import type { AgreementReport } from './report.ts';
import { createSheetScale, type ScoreColumns, type SheetScale, type SheetScores } from './sheet-agreement.ts';
import { buildHeadline, computeVerdict } from './verdict.ts';

export function computeSheetGroupGaps(
  { pairs, rows }: SheetScores,
  { group }: ScoreColumns,
): AgreementReport['groups'] {
  return group ? computeGroupGaps(pairs, (id) => ({ [group]: rows.get(id)!.label || 'Blank' })) : null;
}

function describeSheetRaters(
  pairs: ScorePair[],
  { human, second }: ScoreColumns,
  { min, max, step, unit }: SheetScale,
): AgreementReport['raters'] {
  const toRatings = (getScore: (pair: ScorePair) => number | undefined): Ratings =>
    new Map(
      pairs.flatMap((pair) => (getScore(pair) === undefined ? [] : [[pair.id, [(getScore(pair)! - min) / step]]])),
    );
  const raters = [
    { name: human, ratings: toRatings((pair) => pair.human) },
    ...(second ? [{ name: second, ratings: toRatings((pair) => pair.colleagues?.[0]) }] : []),
  ];
  const effects = detectRaterEffects(
    raters.map(({ ratings }) => ratings),
    toRatings((pair) => pair.model),
    [Math.round((max - min) / step)],
  );
  return raters.map(({ name, ratings }, index) => ({
    name,
    essayCount: ratings.size,
    findings: describeRaterEffects(
      effects[index],
      effects[index].unusedExtremes.map(({ extreme }) => `Never gave the ${extreme} level.`),
      (levelCount) => `${(step * levelCount).toFixed(1)} ${unit}s`,
    ),
  }));
}

/** Builds the agreement report from score columns. Row order is treated as marking order. */
export function buildSheetReport(sheet: SheetScores, columns: ScoreColumns): AgreementReport {
  const { pairs, rows } = sheet;
  const scale = createSheetScale(pairs);
  const comparison = compareScores(columns.model, pairs, scale);
  return {
    headline: buildHeadline([comparison], 'the human'),
    notes: [
      `Measured on ${pairs.length} rows. The figures are honest only if the model had not seen these marks, nor the human its scores.`,
      ...(scale.hasBandedGrid ? ['The grid groups the scores into bands; the figures do not.'] : []),
    ],
    exclusionNotes: [],
    comparisons: [{ ...comparison, verdict: computeVerdict(comparison) }],
    raters: describeSheetRaters(pairs, columns, scale),
    disagreements: pairs
      .flatMap(({ id, human, colleagues = [] }) => colleagues.map((second) => ({ id, human, second })))
      .filter(({ human, second }) => human !== second)
      .sort((a, b) => Math.abs(b.human - b.second) - Math.abs(a.human - a.second))
      .map(({ id, human, second }) => ({
        essayId: id,
        student: rows.get(id)!.name,
        criterionId: 0,
        criterion: '',
        marks: [
          { rater: columns.human, value: human },
          { rater: columns.second!, value: second },
        ],
        resolved: null,
      })),
    groups: computeSheetGroupGaps(sheet, columns),
  };
}
