import type { FlagKind } from '../../../models/flags/flags.ts';
import type { Estimate } from '../../../models/scorer/estimate.ts';

export interface FittedModel {
  id: number;
  lastVersionId: number;
  /** A hash of everything that the fit depends on. */
  fingerprint: string;
}

export interface Prediction extends Estimate {
  versionId: number;
  criterionId: number;
  modelId: number;
}

export interface LoadedPrediction extends Prediction {
  /** The number of marks on this criterion that the model was fitted on. */
  trainingMarkCount: number;
  /** The trained model that contributed to the prediction, if any. */
  trainedModelId: number | null;
}

export interface StoredFlag {
  versionId: number;
  kind: FlagKind;
  /** The character range of the flagged passage, if there is one. */
  start: number | null;
  end: number | null;
  /** The classmate's essay that this one is a near copy of. */
  otherId: number | null;
}
