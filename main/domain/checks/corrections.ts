// The teacher overrules a finding directly, or by correcting the highlights that it rests on.
import { SPAN_TYPES } from '../../../models/reader/reading.ts';
import type { Finding, Measure } from '../../../models/scorer/measure.ts';
import type { Highlight } from '../submissions/highlights.ts';
import { getMeasureKey, getSpanType } from './criterion-checks.ts';
import { applyOffset, fitOffset, type Correction } from './recalibration.ts';

export interface CorrectedFinding extends Finding {
  isCorrected?: boolean;
}

/** Everything stored about the checks of one essay. The maps are by `getMeasureKey`. */
export interface EssayFindings {
  findings: Map<string, Finding>;
  correctedValues: Map<string, number>;
  correctedSpans: Highlight[] | undefined;
  /** In log odds, from the corrections of the other essays. See `addOffsets`. */
  offsets?: Map<string, number>;
}

function applyCorrectedSpans(measure: Measure, finding: Finding, spans: Highlight[] | undefined): CorrectedFinding {
  const spanType = getSpanType(measure);
  if (!spans || !spanType) return finding;
  const passages = spans.filter(({ type }) => type === spanType).map(({ start, end }) => ({ start, end }));
  const value = measure.kind === 'count' ? passages.length : Math.sign(passages.length);
  // Correcting one highlight says nothing about the types that it left unchanged.
  const isUnchanged = measure.kind === 'count' ? value === finding.value : value === Math.sign(finding.passages.length);
  return isUnchanged
    ? { ...finding, passages }
    : { value, confidence: 1, passages, features: finding.features, isCorrected: true };
}

/** Undefined until the essay has been checked for `measure`. */
export function getCorrectedFinding(measure: Measure, essay: EssayFindings): CorrectedFinding | undefined {
  const key = getMeasureKey(measure);
  const [found, value] = [essay.findings.get(key), essay.correctedValues.get(key)];
  const finding =
    found && applyCorrectedSpans(measure, applyOffset(measure, found, essay.offsets?.get(key)), essay.correctedSpans);
  if (!finding || value === undefined) return finding;
  const passages = value > 0 ? finding.passages : [];
  return { value, confidence: 1, passages, features: finding.features, isCorrected: true };
}

/** Keeps what the other essays' corrections have taught. */
export const removeCorrections = ({
  findings,
  offsets,
}: Pick<EssayFindings, 'findings' | 'offsets'>): EssayFindings => ({
  findings,
  offsets,
  correctedValues: new Map(),
  correctedSpans: undefined,
});

const ELEMENTS = SPAN_TYPES.map((element): Measure => ({ kind: 'element', element }));
const KEY_POINT_PREFIX = getMeasureKey({ kind: 'key-point', text: '' });

/** Undefined unless `key` is that of an element or a key point. */
export function parseYesOrNoKey(key: string): Measure | undefined {
  if (key.startsWith(KEY_POINT_PREFIX)) return { kind: 'key-point', text: key.slice(KEY_POINT_PREFIX.length) };
  return ELEMENTS.find((measure) => getMeasureKey(measure) === key);
}

/** Sets the `offsets` of `essays` from `correctedEssays`. No essay's own correction enters its offset. */
export function addOffsets(essays: EssayFindings[], correctedEssays: EssayFindings[], keys: string[]): void {
  for (const key of keys) {
    const measure = parseYesOrNoKey(key);
    if (!measure) continue;
    const corrections = new Map<EssayFindings, Correction>();
    for (const essay of correctedEssays) {
      const finding = getCorrectedFinding(measure, essay);
      if (finding?.isCorrected)
        corrections.set(essay, { probability: essay.findings.get(key)!.value, value: finding.value });
    }
    if (corrections.size === 0) continue;
    const all = [...corrections.values()];
    const commonOffset = fitOffset(all);
    for (const essay of essays) {
      const own = corrections.get(essay);
      (essay.offsets ??= new Map()).set(key, own ? fitOffset(all.filter((other) => other !== own)) : commonOffset);
    }
  }
}

/** Returns an error message if `value` cannot be the result of `measure`. */
export function validateCorrection({ kind }: Measure, value: number): string | undefined {
  if (kind !== 'count')
    return value === 0 || value === 1 ? undefined : `This check is met or not, so it cannot be ${value}.`;
  return Number.isInteger(value) && value >= 0 ? undefined : `A count is a whole number from 0 up, not ${value}.`;
}
