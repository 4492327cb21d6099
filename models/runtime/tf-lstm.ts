// The recurrence of an LSTM. `inputs` [rows, 4 × width] holds each row's input product and bias, for the input, output,
// forget and cell gates in turn, which is ONNX's order. The state starts at zero with each group of rows.
import * as tf from '@tensorflow/tfjs';

export type Recurrence = (inputs: tf.Tensor, recurrent: tf.Tensor, groups: Int32Array) => tf.Tensor;

const sigmoid = (value: number): number => 1 / (1 + Math.exp(-value));
const tanh = (value: number): number => 2 * sigmoid(2 * value) - 1;

/** Adds `matrix` [out.length, vector.length] times `vector` to `out`, four rows at a time. */
function addProduct(out: Float32Array, matrix: Float32Array, vector: Float32Array): void {
  const size = vector.length;
  for (let row = 0; row < out.length; row += 4) {
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let index = 0, cell = row * size; index < size; index++, cell++) {
      const value = vector[index];
      a += value * matrix[cell];
      b += value * matrix[cell + size];
      c += value * matrix[cell + 2 * size];
      d += value * matrix[cell + 3 * size];
    }
    out[row] += a;
    out[row + 1] += b;
    out[row + 2] += c;
    out[row + 3] += d;
  }
}

/** In plain loops with a hand-written gradient: a step is too small to repay the overhead of tensor operations. */
export const runLstmInLoops: Recurrence = (inputs, recurrent, groups) => {
  const [rows, width] = [groups.length, recurrent.shape[0]];
  if (width % 4 !== 0) throw new Error("An LSTM's width must be a multiple of four.");
  const getRow = (values: Float32Array, row: number): Float32Array =>
    values.subarray((row * values.length) / rows, ((row + 1) * values.length) / rows);
  const hasPreviousRow = (row: number): boolean => row > 0 && groups[row - 1] === groups[row];

  return tf.customGrad(() => {
    const matrix = recurrent.dataSync() as Float32Array;
    const transposed = tf.transpose(recurrent).dataSync() as Float32Array;
    const gates = new Float32Array(inputs.dataSync());
    const [cells, states, previousStates] = [0, 1, 2].map(() => new Float32Array(rows * width));
    for (let row = 0; row < rows; row++) {
      const gate = getRow(gates, row);
      const hasPrevious = hasPreviousRow(row);
      if (hasPrevious) {
        previousStates.set(getRow(states, row - 1), row * width);
        addProduct(gate, transposed, getRow(previousStates, row));
      }
      for (let unit = 0, index = row * width; unit < width; unit++, index++) {
        const input = (gate[unit] = sigmoid(gate[unit]));
        const output = (gate[width + unit] = sigmoid(gate[width + unit]));
        const forget = (gate[2 * width + unit] = sigmoid(gate[2 * width + unit]));
        const candidate = (gate[3 * width + unit] = tanh(gate[3 * width + unit]));
        cells[index] = input * candidate + (hasPrevious ? forget * cells[index - width] : 0);
        states[index] = output * tanh(cells[index]);
      }
    }

    function gradFunc(outputGradient: tf.Tensor): tf.Tensor[] {
      const stateGradients = new Float32Array(outputGradient.dataSync());
      const cellGradient = new Float32Array(width);
      const gateGradients = new Float32Array(gates.length);
      for (let row = rows - 1; row >= 0; row--) {
        const [gate, gateGradient, hasPrevious] = [getRow(gates, row), getRow(gateGradients, row), hasPreviousRow(row)];
        for (let unit = 0, index = row * width; unit < width; unit++, index++) {
          const input = gate[unit];
          const output = gate[width + unit];
          const forget = gate[2 * width + unit];
          const candidate = gate[3 * width + unit];
          const cellTanh = tanh(cells[index]);
          const cell = cellGradient[unit] + stateGradients[index] * output * (1 - cellTanh * cellTanh);
          gateGradient[unit] = cell * candidate * input * (1 - input);
          gateGradient[width + unit] = stateGradients[index] * cellTanh * output * (1 - output);
          gateGradient[2 * width + unit] = hasPrevious ? cell * cells[index - width] * forget * (1 - forget) : 0;
          gateGradient[3 * width + unit] = cell * input * (1 - candidate * candidate);
          cellGradient[unit] = hasPrevious ? cell * forget : 0;
        }
        if (hasPrevious) addProduct(getRow(stateGradients, row - 1), matrix, gateGradient);
      }
      const inputGradients = tf.tensor2d(gateGradients, [rows, 4 * width]);
      return [inputGradients, tf.matMul(tf.tensor2d(previousStates, [rows, width]), inputGradients, true)];
    }
    return { value: tf.tensor2d(states, [rows, width]), gradFunc };
  })(inputs, recurrent);
};

/** In tensor operations with all groups batched, for WebGPU, whose values cannot be read synchronously. */
export const runLstmInTensors: Recurrence = (inputs, recurrent, groups) => {
  const sequences = [...Map.groupBy(groups.keys(), (row) => groups[row]).values()];
  const steps = Math.max(...sequences.map((sequence) => sequence.length));
  // A group that has ended reads its last row again, and those states are never used.
  const byStep = Array.from({ length: steps }, (_, step) =>
    sequences.map((sequence) => sequence[step] ?? sequence.at(-1)!),
  ).flat();
  const byRow = sequences.flatMap((sequence, group) => sequence.map((_, step) => step * sequences.length + group));
  let cell: tf.Tensor = tf.zeros([sequences.length, recurrent.shape[0]]);
  let state = cell;
  const states = tf.split(tf.gather(inputs, tf.tensor1d(byStep, 'int32')), steps).map((step) => {
    const [input, output, forget, candidate] = tf.split(tf.add(step, tf.matMul(state, recurrent)), 4, 1);
    cell = tf.add(tf.mul(tf.sigmoid(input), tf.tanh(candidate)), tf.mul(tf.sigmoid(forget), cell));
    return (state = tf.mul(tf.sigmoid(output), tf.tanh(cell)));
  });
  return tf.gather(tf.concat(states), tf.tensor1d(byRow, 'int32'));
};
