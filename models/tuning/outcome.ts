/** One point of the learning curve. */
export interface CurvePoint {
  epoch: number;
  trainError: number;
  devError?: number;
}

export interface TuningProgress {
  /** From zero to one. */
  done: number;
  epochs: number;
  point?: CurvePoint;
}

export type OnTuningProgress = (progress: TuningProgress) => void;

/** On the held-out essays: mean QWK over the criteria for scores, F1 for highlights. */
export interface MetricChange {
  before: number;
  after: number;
}

export interface TuningOutcome extends MetricChange {
  device: string;
  learnedFrom: number;
  heldOut: number;
  /** From a paired permutation test that `after` exceeds `before`. Absent in a model from release 0.1.0. */
  pValue?: number;
  /** For scores, in a class with no marks yet: the share that are exactly the teacher's. */
  exact?: MetricChange;
  /** For scores, in a class whose other essays are marked: QWK without the network, and with it. */
  besideMarks?: MetricChange;
}
