/** The six numbers of an affine transformation, in PDF's order. */
export type Matrix = ArrayLike<number>;

/** In points, from the top left of the page. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

/** The transformation that applies `inner` and then `outer`. */
export function multiplyMatrices(outer: Matrix, inner: Matrix): Matrix {
  return [
    outer[0] * inner[0] + outer[2] * inner[1],
    outer[1] * inner[0] + outer[3] * inner[1],
    outer[0] * inner[2] + outer[2] * inner[3],
    outer[1] * inner[2] + outer[3] * inner[3],
    outer[0] * inner[4] + outer[2] * inner[5] + outer[4],
    outer[1] * inner[4] + outer[3] * inner[5] + outer[5],
  ];
}

export const transformPoint = (matrix: Matrix, x: number, y: number): number[] => [
  matrix[0] * x + matrix[2] * y + matrix[4],
  matrix[1] * x + matrix[3] * y + matrix[5],
];

/** The bounding box of `rectangle`, given as two corners, after `matrix`. */
export function transformRectangle(matrix: Matrix, rectangle: ArrayLike<number>): Box {
  const corners = [0, 2].flatMap((x) => [1, 3].map((y) => transformPoint(matrix, rectangle[x], rectangle[y])));
  const xs = corners.map(([x]) => x);
  const ys = corners.map(([, y]) => y);
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

export function intersectBoxes(a: Box, b: Box): Box {
  const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  return {
    left,
    top,
    right: Math.max(left, Math.min(a.right, b.right)),
    bottom: Math.max(top, Math.min(a.bottom, b.bottom)),
  };
}

export function uniteBoxes(a: Box, b: Box): Box {
  const [left, top] = [Math.min(a.left, b.left), Math.min(a.top, b.top)];
  return { left, top, right: Math.max(a.right, b.right), bottom: Math.max(a.bottom, b.bottom) };
}

export const computeArea = ({ left, top, right, bottom }: Box): number => (right - left) * (bottom - top);

/** A positive `tolerance` enlarges the box, and a negative one shrinks it. */
export function containsPoint(box: Box, x: number, y: number, tolerance = 0): boolean {
  return (
    x >= box.left - tolerance && x <= box.right + tolerance && y >= box.top - tolerance && y <= box.bottom + tolerance
  );
}
