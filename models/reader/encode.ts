import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openSession } from '../runtime/onnx-session.ts';
import type { FloatMatrix } from '../runtime/ops.ts';
import { readWeights } from '../runtime/weights.ts';
import type { PreparedText, Range } from '../text/clauses.ts';
import { createEncoderNetwork, type EncoderShape } from './encoder.ts';
import { TOKEN_FEATURE_COUNT, computeTokenFeatures } from './features.ts';
import { openPieceTokenizer, TOKENIZER_FILE } from './pieces.ts';

export const ENCODER_FILES = {
  weights: 'encoder.safetensors',
  shape: 'encoder.json',
  tokenizer: TOKENIZER_FILE,
} as const;

/** Int8 steps per unit of a token vector. Vectors have a mean square of one, so few values reach ±127. */
export const BYTES_PER_UNIT = 24;

const WINDOW_PIECE_COUNT = 200;

export interface Encoding {
  /** [tokens, width]. The essay's mean is subtracted from each vector, which removes most of the topic. */
  vectors: Int8Array;
  /** [width]: that mean. */
  mean: Float32Array;
}

export type Encode = (text: PreparedText) => Promise<Encoding>;

/** All that an encoding depends on, besides the encoder. */
export function getEncodingKey({ tokens }: PreparedText): string {
  // Offsets are omitted, so texts that differ only in the amount of white space share a key. Clauses follow from the rest.
  let key = '';
  for (const { form, kind, letterCase, spaceBefore, startsSentence, startsParagraph } of tokens)
    key += `${form}\0${kind}${letterCase}${+spaceBefore}${+startsSentence}${+startsParagraph}`;
  return key;
}

/** Token ranges of about equal size, cut between clauses. */
function splitWindows(clauses: Range[], pieces: number[][]): Range[] {
  const sizes = clauses.map(({ from, to }) => pieces.slice(from, to).reduce((sum, ids) => sum + ids.length, 0));
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const target = total / Math.ceil(total / WINDOW_PIECE_COUNT);
  const windows: Range[] = [];
  let pieceOffset = 0;
  clauses.forEach(({ from, to }, index) => {
    const last = windows.at(-1);
    if (last && pieceOffset + sizes[index] / 2 < target * windows.length) last.to = to;
    else windows.push({ from, to });
    pieceOffset += sizes[index];
  });
  return windows;
}

/** Writes the mean state of each token's pieces to `pooled`, which must be zeroed. */
function poolPieces(states: Float32Array, pieces: number[][], pooled: Float32Array, width: number): void {
  let source = 0;
  for (let token = 0; token < pieces.length; token++) {
    const [count, row] = [pieces[token].length, token * width];
    for (let piece = 0; piece < count; piece++, source += width) {
      if (count === 1) pooled.set(states.subarray(source, source + width), row);
      else for (let column = 0; column < width; column++) pooled[row + column] += states[source + column] / count;
    }
  }
}

function centreStates(states: Float32Array, width: number): Encoding {
  const count = states.length / width;
  const mean = new Float32Array(width);
  for (let row = 0; row < states.length; row += width) {
    for (let column = 0; column < width; column++) mean[column] += states[row + column] / count;
  }
  const vectors = new Int8Array(states.length);
  for (let row = 0; row < states.length; row += width) {
    let squares = 1e-6;
    for (let column = 0; column < width; column++) squares += (states[row + column] - mean[column]) ** 2;
    const scale = BYTES_PER_UNIT / Math.sqrt(squares / width);
    for (let column = 0; column < width; column++) {
      const value = Math.floor((states[row + column] - mean[column]) * scale + 0.5);
      vectors[row + column] = value > 127 ? 127 : value < -127 ? -127 : value;
    }
  }
  return { vectors, mean };
}

export function readEncoderShape(directory: string): EncoderShape {
  return JSON.parse(readFileSync(join(directory, ENCODER_FILES.shape), 'utf8')) as EncoderShape;
}

/** Repeats each token's row of `features` for its pieces. The rows of the window's start and end pieces are zero. */
function expandFeatures(features: Float32Array, pieces: number[][], pieceCount: number): FloatMatrix {
  const data = new Float32Array(pieceCount * TOKEN_FEATURE_COUNT);
  let pieceIndex = 1;
  pieces.forEach(({ length }, tokenIndex) => {
    const row = features.subarray(tokenIndex * TOKEN_FEATURE_COUNT, (tokenIndex + 1) * TOKEN_FEATURE_COUNT);
    for (let count = 0; count < length; count++) data.set(row, pieceIndex++ * TOKEN_FEATURE_COUNT);
  });
  return { data, width: TOKEN_FEATURE_COUNT };
}

/** Every window runs alone, because int8 results depend on what shares a batch. */
export async function openEncoder(directory: string): Promise<Encode> {
  const shape = readEncoderShape(directory);
  const { width } = shape;
  const run = await openSession(createEncoderNetwork(shape), readWeights(join(directory, ENCODER_FILES.weights)));
  const { startId, endId, getPieceIds } = openPieceTokenizer(directory);

  return async ({ tokens, clauses }) => {
    const pieces = tokens.map(({ form }) => getPieceIds(form));
    const features = shape.tokenFeatures ? computeTokenFeatures(tokens) : undefined;
    const tokenStates = new Float32Array(tokens.length * width);
    for (const { from, to } of splitWindows(clauses, pieces)) {
      const windowPieces = pieces.slice(from, to);
      const ids = Int32Array.from([startId, ...windowPieces.flat(), endId]);
      const { states } = await run({
        pieces: ids,
        positions: ids.map((_, position) => position),
        ...(features && {
          pieceFeatures: expandFeatures(features.subarray(from * TOKEN_FEATURE_COUNT), windowPieces, ids.length),
        }),
      });
      poolPieces(states.subarray(width), windowPieces, tokenStates.subarray(from * width), width);
    }
    return centreStates(tokenStates, width);
  };
}
