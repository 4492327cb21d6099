export const SPAN_TYPES = [
  'Lead',
  'Position',
  'Claim',
  'Counterclaim',
  'Rebuttal',
  'Evidence',
  'Concluding Statement',
] as const;
export type SpanType = (typeof SPAN_TYPES)[number];

export const EFFECTIVENESS = ['Ineffective', 'Adequate', 'Effective'] as const;
export type Effectiveness = (typeof EFFECTIVENESS)[number];

/** ELLIPSE's six traits. */
export const LANGUAGE_TRAITS = ['cohesion', 'syntax', 'vocabulary', 'phraseology', 'grammar', 'conventions'] as const;
/** The reader gives those traits in standard units: ELLIPSE's points are `mean + spread × value`. */
export const LANGUAGE_SCALE = { mean: 3.1, spread: 0.65 };

/** The language traits, then PERSUADE's holistic score minus its prompt's mean. */
export const QUALITIES = [...LANGUAGE_TRAITS, 'holistic'] as const;
export type Quality = (typeof QUALITIES)[number];

export interface Span {
  /** Offsets into the text, end exclusive. */
  start: number;
  end: number;
  type: SpanType;
  /** The probability that a human would mark a span of this type with at least half overlap. */
  confidence: number;
  effectiveness: Effectiveness;
}

/** The calibrated probability that a human would mark at least one span of each type. */
export type Presence = Record<SpanType, number>;

/** The reader's outputs for one essay. */
export interface Reading {
  spans: Span[];
  /** Computed on demand, since it costs a forward pass of the CRF for each type. */
  estimatePresence(): Presence;
  quality: Record<Quality, number>;
  /** The essay's embedding: the mean of the encoder's states, standardised. */
  embedding: Float32Array;
}
