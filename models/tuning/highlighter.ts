// A fine-tuned last layer as it is stored: safetensors, with an empty tensor whose name is the reader that it fits.
import { parseWeights, serialiseWeights, type Weights } from '../runtime/weights.ts';

const getVersionTensorName = (readerVersion: string): string => `reader.${readerVersion}`;

export function packHighlighter(weights: Weights, readerVersion: string): Uint8Array {
  return serialiseWeights(
    new Map([...weights, [getVersionTensorName(readerVersion), { shape: [0], data: new Float32Array() }]]),
  );
}

/** Undefined if the weights were fitted on the states of a reader other than `readerVersion`. */
export function unpackHighlighter(bytes: Uint8Array, readerVersion: string): Weights | undefined {
  const weights = parseWeights(Buffer.from(bytes));
  return weights.has(getVersionTensorName(readerVersion)) ? weights : undefined;
}
