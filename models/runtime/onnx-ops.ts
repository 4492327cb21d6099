import { ELEMENT, type Attributes, type OnnxGraph } from './onnx-file.ts';
import { NORM_EPSILON, POOL_SCORE_LIMIT, type Network, type Ops } from './ops.ts';
import { getWeight, type Weights } from './weights.ts';

const SLICE_END = 2 ** 31;

/** Turns a network into an ONNX graph. Int8 weights get ONNX Runtime's integer kernels. A value is its name. */
export function emitGraph(network: Network, weights: Weights): OnnxGraph {
  const graph: OnnxGraph = { nodes: [], constants: new Map(), inputs: new Map(), outputs: [] };

  function addNode(
    op: string,
    inputs: string[],
    attributes: Attributes = {},
    output = `v${graph.nodes.length}`,
  ): string {
    graph.nodes.push({ op, inputs, outputs: [output], attributes });
    return output;
  }
  function addWeight(name: string): string {
    graph.constants.set(name, getWeight(weights, name));
    return name;
  }
  function addIntegers(...values: number[]): string {
    const name = `[${values.join()}]`;
    graph.constants.set(name, { shape: [values.length], data: BigInt64Array.from(values, BigInt) });
    return name;
  }
  function addFloat(value: number): string {
    graph.constants.set(`${value}`, { shape: [], data: Float32Array.of(value) });
    return `${value}`;
  }
  function addInput(name: string, kind: 'floats' | 'indices'): string {
    graph.inputs.set(name, kind);
    return name;
  }
  /** Quantises `x` to uint8, with its scale and zero point. Layers that share an input share the node. */
  function addQuantisation(x: string): string[] {
    const outputs = ['bytes', 'scale', 'zero'].map((part) => `${x}.${part}`);
    if (!graph.nodes.some((existingNode) => existingNode.outputs[0] === outputs[0]))
      graph.nodes.push({ op: 'DynamicQuantizeLinear', inputs: [x], outputs, attributes: {} });
    return outputs;
  }
  /** [rows × rows, heads] to [1, heads, rows, rows]. */
  function reshapeBias(bias: string, query: string, heads: number): string {
    const rows = addNode('Shape', [query], { end: 1 });
    const shape = addNode('Concat', [addIntegers(1, heads), rows, rows], { axis: 0 });
    return addNode('Reshape', [addNode('Transpose', [bias]), shape]);
  }
  function sumByGroup(x: string, groups: string): string {
    const groupIndices = addNode('Unsqueeze', [addNode('Cast', [groups], { to: ELEMENT.int64 }), addIntegers(1)]);
    const count = addNode('Add', [addNode('Gather', [groupIndices, addIntegers(-1)]), addIntegers(1)]);
    const shape = addNode(
      'Concat',
      [addNode('Reshape', [count, addIntegers(1)]), addNode('Shape', [x], { start: 1 })],
      {
        axis: 0,
      },
    );
    return addNode('ScatterND', [addNode('ConstantOfShape', [shape]), groupIndices, x], { reduction: 'add' });
  }

  const ops: Ops<string> = {
    floats: (name) => addInput(name, 'floats'),
    indices: (name) => addInput(name, 'indices'),
    embed(name, ids) {
      const rows = addNode('Gather', [addWeight(`${name}.table`), ids]);
      if (!weights.has(`${name}.table.scale`)) return rows;
      const scales = addNode('Unsqueeze', [addNode('Gather', [addWeight(`${name}.table.scale`), ids]), addIntegers(1)]);
      return addNode('Mul', [addNode('Cast', [rows], { to: ELEMENT.float }), scales]);
    },
    linear(name, x) {
      const [matrix, bias] = [addWeight(`${name}.weight`), addWeight(`${name}.bias`)];
      if (!weights.has(`${matrix}.scale`)) return addNode('Gemm', [x, matrix, bias]);
      const [bytes, scale, zero] = addQuantisation(x);
      const inputs = [bytes, matrix, scale, addWeight(`${matrix}.scale`), zero, '', bias];
      return addNode('com.microsoft:MatMulIntegerToFloat', inputs);
    },
    norm: (name, x) =>
      addNode('LayerNormalization', [x, addWeight(`${name}.gain`), addWeight(`${name}.bias`)], {
        epsilon: { float: NORM_EPSILON },
      }),
    gelu: (x) => addNode('com.microsoft:Gelu', [x]),
    relu: (x) => addNode('Relu', [x]),
    tanh: (x) => addNode('Tanh', [x]),
    sigmoid: (x) => addNode('Sigmoid', [x]),
    softmax: (x) => addNode('Softmax', [x]),
    rowMax: (x) => addNode('ReduceMax', [x], { axes: [1] }),
    add: (a, b) => addNode('Add', [a, b]),
    multiply: (a, b) => addNode('Mul', [a, b]),
    matMul: (a, b) => addNode('MatMul', [a, b]),
    matMulTransposed: (a, b) => addNode('Gemm', [a, b], { transB: 1 }),
    concat: (parts) => addNode('Concat', parts, { axis: 1 }),
    gatherRows: (x, indices) => addNode('Gather', [x, indices]),
    shiftRows(x, offset) {
      const padded = addNode('Pad', [x, offset < 0 ? addIntegers(1, 0, 0, 0) : addIntegers(0, 0, 1, 0)]);
      return addNode('Slice', [padded, addIntegers(offset < 0 ? 0 : 1), addIntegers(offset < 0 ? -1 : SLICE_END)]);
    },
    windows(x, indices, size) {
      const padded = addNode('Pad', [x, addIntegers(0, 0, 1, 0)]);
      return addNode('Flatten', [addNode('Gather', [padded, addNode('Reshape', [indices, addIntegers(-1, size)])])]);
    },
    pool(x, scores, groups) {
      const exponentials = addNode('Exp', [
        addNode('Clip', [scores, addFloat(-POOL_SCORE_LIMIT), addFloat(POOL_SCORE_LIMIT)]),
      ]);
      return addNode('Div', [sumByGroup(addNode('Mul', [x, exponentials]), groups), sumByGroup(exponentials, groups)]);
    },
    lstm(name, x, _groups, width) {
      const matrices = [`${name}.weight`, `${name}.state.weight`].map((matrix) =>
        addNode('Transpose', [addWeight(matrix)]),
      );
      // ONNX has a second bias, for the state.
      const biases = addNode('Pad', [addWeight(`${name}.bias`), addIntegers(0, 4 * width)]);
      const unidirectionalWeights = [...matrices, biases].map((value) => addNode('Unsqueeze', [value, addIntegers(0)]));
      const states = addNode('LSTM', [addNode('Unsqueeze', [x, addIntegers(1)]), ...unidirectionalWeights], {
        hidden_size: width,
      });
      return addNode('Reshape', [states, addIntegers(-1, width)]);
    },
    attention(query, key, value, heads, bias) {
      const inputs = [query, key, value].map((x) => addNode('Unsqueeze', [x, addIntegers(0)]));
      if (bias) inputs.push('', '', reshapeBias(bias, query, heads));
      return addNode('Squeeze', [
        addNode('com.microsoft:MultiHeadAttention', inputs, { num_heads: heads }),
        addIntegers(0),
      ]);
    },
    dropout: (x) => x,
  };

  graph.outputs = Object.entries(network(ops)).map(([name, value]) => addNode('Identity', [value], {}, name));
  return graph;
}
