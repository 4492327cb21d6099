import type { Feed, Ops } from '../runtime/ops.ts';
import type { Weights } from '../runtime/weights.ts';

/** An essay, or a chunk of a very long one, as a network's input. The outputs of frozen layers are precomputed. */
export interface EssayPart {
  /** Of the whole essay. */
  tokenCount: number;
  /** The fraction of the essay's tokens in this part. */
  fraction: number;
  /** The fraction of a batch's memory budget that it uses. */
  memoryFraction: number;
  /** Parts share a batch only where this is the same. */
  source?: unknown;
}

/** The interface of networks that share an input representation. */
export interface NetworkFamily<P extends EssayPart = EssayPart> {
  /** Of the shipped files that it depends on. */
  version: string;
  /** The shipped weights that training starts from, if any. */
  pretrainedWeights: Weights;
  read(text: string, source?: string): Promise<P[]>;
  /** The rows of the shipped vocabulary whose vectors these essays will train. */
  selectTrainedWords(parts: P[]): number[];
  /** Concatenates parts without padding. */
  pack(parts: P[], trainedWords: number[]): Feed;
  /** [parts, width] */
  computeEssayVectors<T>(ops: Ops<T>, trainedWords: number): T;
}
