import type { Span } from '../reader/reading.ts';

/** A model that a teacher trained. */
export interface TunedModel {
  kind: 'scores' | 'highlights';
  /** The cache key of the opened model in a worker process. */
  hash: string;
  weights: Uint8Array;
}

/** A network's outputs: the overall score and then each criterion's, as fractions of their scales. */
export type NetworkOutputs = (number | null | undefined)[];

/** A tuned model's output for one essay. Null if the model was fitted on another reader. */
export type TunedModelOutput = NetworkOutputs | Span[] | null;

/** A single-task network's output applies to every criterion. */
export function getCriterionOutput(outputs: NetworkOutputs | null | undefined, criterion: number): number | undefined {
  return outputs?.[criterion + 1] ?? outputs?.[0] ?? undefined;
}
