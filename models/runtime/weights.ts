import { readFileSync, writeFileSync } from 'node:fs';

export interface Weight {
  shape: number[];
  data: Float32Array | Int8Array;
}

/** An int8 matrix `x.weight` [in, out] or `x.table` [rows, width] has its scales in `x.weight.scale` or `x.table.scale`. */
export type Weights = Map<string, Weight>;

interface HeaderEntry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

export function getWeight(weights: Weights, name: string): Weight {
  const weight = weights.get(name);
  if (!weight) throw new Error(`The weights have no "${name}".`);
  return weight;
}

/** Reads the F32 and I8 tensors of a safetensors file: a header length, a JSON header, then raw bytes. */
export function parseWeights(file: Buffer): Weights {
  const body = 8 + Number(file.readBigUInt64LE(0));
  const header = JSON.parse(file.toString('utf8', 8, body)) as Record<string, HeaderEntry>;
  const weights: Weights = new Map();
  for (const [name, { dtype, shape, data_offsets: offsets }] of Object.entries(header)) {
    if (dtype !== 'F32' && dtype !== 'I8') continue;
    // A copy, because the format does not align its tensors.
    const { buffer } = new Uint8Array(file.subarray(body + offsets[0], body + offsets[1]));
    weights.set(name, { shape, data: dtype === 'F32' ? new Float32Array(buffer) : new Int8Array(buffer) });
  }
  return weights;
}

export function readWeights(path: string): Weights {
  return parseWeights(readFileSync(path));
}

export function getBytes(data: ArrayBufferView): Uint8Array {
  return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
}

export function serialiseWeights(weights: Weights): Buffer {
  const header: Record<string, HeaderEntry> = {};
  let offset = 0;
  for (const [name, { shape, data }] of weights) {
    const dtype = data instanceof Int8Array ? 'I8' : 'F32';
    header[name] = { dtype, shape, data_offsets: [offset, (offset += data.byteLength)] };
  }
  const json = Buffer.from(JSON.stringify(header));
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(json.length));
  return Buffer.concat([length, json, ...[...weights.values()].map(({ data }) => getBytes(data))]);
}

export function writeWeights(path: string, weights: Weights): void {
  writeFileSync(path, serialiseWeights(weights));
}

/** Maps an element's index to its scale's: one scale per row for a table, one per output column for a linear layer. */
function createScaleIndexer(name: string, [, width]: number[]): (element: number) => number {
  return name.endsWith('.table') ? (element) => Math.floor(element / width) : (element) => element % width;
}

/**
 * Rounds every matrix to int8. Linear layers use only ±63: on x86 without VNNI, ONNX Runtime sums pairs of products
 * in 16 bits, so larger weights would saturate and one essay would score differently on different computers.
 */
export function quantise(weights: Weights): Weights {
  const result: Weights = new Map(weights);
  for (const [name, { shape, data }] of weights) {
    if (shape.length !== 2 || data instanceof Int8Array) continue;
    const isTable = name.endsWith('.table');
    const getScaleIndex = createScaleIndexer(name, shape);
    const scales = new Float32Array(shape[isTable ? 0 : 1]).fill(1e-12);
    data.forEach((value, index) => {
      scales[getScaleIndex(index)] = Math.max(scales[getScaleIndex(index)], Math.abs(value) / (isTable ? 127 : 63));
    });
    result.set(name, {
      shape,
      data: Int8Array.from(data, (value, index) => Math.round(value / scales[getScaleIndex(index)])),
    });
    result.set(`${name}.scale`, { shape: [scales.length], data: scales });
  }
  return result;
}

export function dequantise(weights: Weights): Weights {
  const result: Weights = new Map(weights);
  for (const [name, { shape, data }] of weights) {
    if (!(data instanceof Int8Array)) continue;
    const scales = getWeight(weights, `${name}.scale`).data;
    const getScaleIndex = createScaleIndexer(name, shape);
    result.set(name, {
      shape,
      data: new Float32Array(data).map((value, index) => value * scales[getScaleIndex(index)]),
    });
    result.delete(`${name}.scale`);
  }
  return result;
}
