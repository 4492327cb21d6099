/**
 * Exact agreement on ASAP's traits is about `SHORTFALL / (markCount + OFFSET)` percentage points below its limit. Both
 * are fitted to `few-marks --rubric traits --marks 5,10,20,30,50,80` on the dev essays.
 */
const [SHORTFALL, OFFSET] = [330, 38];

/** The expected gain in exact agreement from ten more marks, in percentage points. */
export function estimateGainFromTenMarks(markCount: number): number {
  return SHORTFALL / (markCount + OFFSET) - SHORTFALL / (markCount + 10 + OFFSET);
}
