/**
 * The operations that our networks are written in. One implementation computes with TensorFlow.js and the other
 * emits an ONNX graph, so each network is written once. A value is a matrix [rows, width] or a list of row indices.
 * Operations that take a name own weights, stored under that name.
 */
export interface Ops<T> {
  floats(name: string): T;
  indices(name: string): T;
  embed(name: string, ids: T, rows: number, width: number): T;
  linear(name: string, x: T, width: number): T;
  norm(name: string, x: T): T;
  gelu(x: T): T;
  relu(x: T): T;
  tanh(x: T): T;
  sigmoid(x: T): T;
  /** Along each row. */
  softmax(x: T): T;
  /** [rows, 1]: each row's largest value. */
  rowMax(x: T): T;
  /** The right side of add and multiply may be one column wide. */
  add(a: T, b: T): T;
  multiply(a: T, b: T): T;
  matMul(a: T, b: T): T;
  /** The dot product of every row of `a` with every row of `b`. */
  matMulTransposed(a: T, b: T): T;
  concat(parts: T[]): T;
  gatherRows(x: T, indices: T): T;
  /** Row i becomes row i + offset, or zeros past either end. */
  shiftRows(x: T, offset: -1 | 1): T;
  /** Joins the rows that each run of `size` indices names. The index one past the last row gives zeros. */
  windows(x: T, indices: T, size: number): T;
  /** Each group's mean row, weighted by the softmax of `scores` [rows, 1] within it. Groups count up from zero. */
  pool(x: T, scores: T, groups: T): T;
  /** The state after each row, starting afresh with each group. An ONNX graph takes one group only. */
  lstm(name: string, x: T, groups: T, width: number): T;
  /** Scaled dot-product attention. The bias is [rows × rows, heads]. */
  attention(query: T, key: T, value: T, heads: number, bias?: T): T;
  /** Does nothing outside training. */
  dropout(x: T, rate: number): T;
}

export type Network<Output extends string = string> = <T>(ops: Ops<T>) => Record<Output, T>;

export interface FloatMatrix {
  /** Row after row. */
  data: Float32Array;
  width: number;
}

/** A network's inputs by name. */
export type Feed = Record<string, FloatMatrix | Int32Array>;

/** BERT's value, which our own layers share. */
export const NORM_EPSILON = 1e-12;

/** `pool` clamps its scores to ± this, so that their exponentials neither overflow nor underflow. */
export const POOL_SCORE_LIMIT = 20;
