// The word vectors that ship: GloVe as int8, in one safetensors file with its vocabulary.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SHIPPED_WEIGHTS } from '../reader/manifest.ts';
import { getBytes, dequantise, parseWeights, quantise, getWeight, type Weights } from '../runtime/weights.ts';
import { NAME, NUMBER } from '../text/tokens.ts';

export const WORD_VECTORS_FILE = join(SHIPPED_WEIGHTS, 'word-vectors.safetensors');

/** Common tokens that our GloVe file lacks. They start at zero, and training gives them their vectors. */
const ADDED_WORDS =
  `${NAME} ${NUMBER} a i 's ... don't didn't doesn't isn't wasn't aren't weren't can't couldn't wouldn't
  shouldn't won't haven't hadn't hasn't i'm i've i'd i'll you're you've you'll they're we're we've`.split(/\s+/);

export interface WordVectors {
  /** A hash of the file. */
  version: string;
  /** Each word's row. Row 0 is zeros, for every other word. */
  rows: Map<string, number>;
  table: Float32Array;
  width: number;
}

/** From the lines of a GloVe text file. */
export function packWordVectors(lines: string[]): Weights {
  const entries = lines.map((line) => line.split(' '));
  const words = ['', ...new Set([...entries.map(([word]) => word), ...ADDED_WORDS])];
  const width = entries[0].length - 1;
  const data = new Float32Array(words.length * width);
  entries.forEach(([, ...values], index) => data.set(values.map(Number), (index + 1) * width));
  const text = new Int8Array(Buffer.from(words.join('\n')));
  return quantise(
    new Map([
      ['words.table', { shape: [words.length, width], data }],
      ['vocabulary', { shape: [text.length], data: text }],
    ]),
  );
}

let shipped: WordVectors | undefined;

export function getWordVectors(): WordVectors {
  if (shipped) return shipped;
  const file = readFileSync(WORD_VECTORS_FILE);
  const weights = parseWeights(file);
  const words = new TextDecoder().decode(getBytes(getWeight(weights, 'vocabulary').data)).split('\n');
  weights.delete('vocabulary');
  const { data, shape } = getWeight(dequantise(weights), 'words.table');
  return (shipped = {
    version: createHash('sha1').update(file).digest('hex').slice(0, 12),
    rows: new Map(words.map((word, row) => [word, row])),
    table: data as Float32Array,
    width: shape[1],
  });
}
