// Writes the few ONNX messages that we need. Field numbers are those of onnx.proto3.
import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import { getBytes } from './weights.ts';

export const ELEMENT = { float: 1, int8: 3, int32: 6, int64: 7 } as const;
const ATTRIBUTE = { float: 1, int: 2, string: 3, ints: 7 } as const;
const IR_VERSION = 8;
const OPSETS = { '': 17, 'com.microsoft': 1 };

export type Attributes = Record<string, number | string | number[] | { float: number }>;

export interface OnnxNode {
  /** An operator's name; ONNX Runtime's own fused ones are written `com.microsoft:Name`. */
  op: string;
  inputs: string[];
  outputs: string[];
  attributes: Attributes;
}

export interface OnnxConstant {
  shape: number[];
  data: Float32Array | Int8Array | BigInt64Array;
}

export interface OnnxGraph {
  nodes: OnnxNode[];
  constants: Map<string, OnnxConstant>;
  inputs: Map<string, 'floats' | 'indices'>;
  outputs: string[];
}

let writer = new BinaryWriter();
const writeInteger = (field: number, value: number): void => void writer.tag(field, WireType.Varint).int64(value);
const writeString = (field: number, value: string): void =>
  void writer.tag(field, WireType.LengthDelimited).string(value);

function writeMessage(field: number, body: () => void): void {
  writer.tag(field, WireType.LengthDelimited).fork();
  body();
  writer.join();
}

function writeAttribute(name: string, value: Attributes[string]): void {
  writeString(1, name);
  if (typeof value === 'number') {
    writeInteger(3, value);
    writeInteger(20, ATTRIBUTE.int);
  } else if (typeof value === 'string') {
    writeString(4, value);
    writeInteger(20, ATTRIBUTE.string);
  } else if (Array.isArray(value)) {
    for (const item of value) writeInteger(8, item);
    writeInteger(20, ATTRIBUTE.ints);
  } else {
    writer.tag(2, WireType.Bit32).float(value.float);
    writeInteger(20, ATTRIBUTE.float);
  }
}

function writeNode({ op, inputs, outputs, attributes }: OnnxNode): void {
  const [name, domain = ''] = op.split(':').reverse();
  for (const input of inputs) writeString(1, input);
  for (const output of outputs) writeString(2, output);
  writeString(4, name);
  writeString(7, domain);
  for (const [key, value] of Object.entries(attributes)) writeMessage(5, () => writeAttribute(key, value));
}

function writeConstant(name: string, { shape, data }: OnnxConstant): void {
  for (const size of shape) writeInteger(1, size);
  writeInteger(
    2,
    data instanceof Float32Array ? ELEMENT.float : data instanceof Int8Array ? ELEMENT.int8 : ELEMENT.int64,
  );
  writeString(8, name);
  writer.tag(9, WireType.LengthDelimited).bytes(getBytes(data));
}

function writeValue(name: string, element: number, rank: number): void {
  writeString(1, name);
  writeMessage(2, () =>
    writeMessage(1, () => {
      writeInteger(1, element);
      writeMessage(2, () => {
        for (let axis = 0; axis < rank; axis++) writeMessage(1, () => writeString(2, `${name}_${axis}`));
      });
    }),
  );
}

export function encodeModel(graph: OnnxGraph): Uint8Array {
  writeInteger(1, IR_VERSION);
  for (const [domain, version] of Object.entries(OPSETS)) {
    writeMessage(8, () => {
      writeString(1, domain);
      writeInteger(2, version);
    });
  }
  writeMessage(7, () => {
    for (const node of graph.nodes) writeMessage(1, () => writeNode(node));
    writeString(2, 'network');
    for (const [name, constant] of graph.constants) writeMessage(5, () => writeConstant(name, constant));
    for (const [name, kind] of graph.inputs) {
      writeMessage(11, () =>
        kind === 'floats' ? writeValue(name, ELEMENT.float, 2) : writeValue(name, ELEMENT.int32, 1),
      );
    }
    for (const name of graph.outputs) writeMessage(12, () => writeValue(name, ELEMENT.float, 2));
  });
  const bytes = writer.finish();
  // A writer keeps its buffer, which is larger than the model.
  writer = new BinaryWriter();
  return bytes;
}
