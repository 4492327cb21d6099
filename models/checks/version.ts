/** Part of the key of every stored finding. Increment it when a rule or a weight of `findMeasures` changes. */
export const FINDINGS_VERSION = 4;
