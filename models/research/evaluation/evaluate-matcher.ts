import { MATCHER_LABELS } from '../../checks/matcher-network.ts';
import type { Matcher } from '../../checks/matcher.ts';
import { computeAuc } from '../../math/calibration.ts';
import { mean } from '../../math/statistics.ts';
import type { LabelledPair } from '../training/matcher-pairs.ts';
import type { Metrics } from './evaluate-scorer.ts';

/** Three-way accuracy, and the AUC of `correct` and of `contradictory` against the other labels. */
export async function evaluateMatcher(matcher: Matcher, pairs: LabelledPair[]): Promise<Metrics> {
  const rows: number[][] = [];
  for (const { statement, passage } of pairs) {
    const { stated, contradicted, unstated } = await matcher.matchPassage(statement, passage);
    rows.push([stated, contradicted, unstated]);
  }
  const targets = pairs.map(({ label }) => MATCHER_LABELS.indexOf(label));
  const computeLabelAuc = (labelIndex: number): number =>
    computeAuc(
      rows.map((row) => row[labelIndex]),
      targets.map((target) => target === labelIndex),
    ) ?? NaN;
  return {
    pairs: pairs.length,
    accuracy: mean(rows.map((row, index) => Number(row[targets[index]] === Math.max(...row)))),
    'AUC correct': computeLabelAuc(0),
    'AUC contradictory': computeLabelAuc(1),
  };
}
