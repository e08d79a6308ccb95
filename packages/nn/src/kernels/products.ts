import { allocate, allocateMatrix, type Matrix, rowsOf } from './memory.js';
import { runKernel } from './run.js';
import { isShelved, shelve, shelvedPanels } from './shelf.js';

/** Reading and writing a float takes about as long as this many multiply-adds in a tile. */
export const MOVE_COST = 4;

/** The panels that products read, and 1 if they are in fixed point. */
export interface Packed {
  readonly address: number;
  readonly fixed: number;
}

let fixedPoint = false;

/** Lets large products round to 16 bits (see assembly/fixed-tile.ts). */
export function useFixedPoint(allowed = false): void {
  fixedPoint = allowed;
}

/** Rounding an entry pays only if it then meets many others. */
const isFixed = (...sizes: number[]) => Number(fixedPoint && Math.min(...sizes) >= 32);
const MAX_FIXED_DEPTH = 2048;

/** The matrix, or its transpose, ready to be multiplied from the right onto so many rows. */
export function pack({ address, rows, columns }: Matrix, onto: number, transposed = false): Packed {
  const [depth, width] = transposed ? [columns, rows] : [rows, columns];
  const strides = transposed ? [4, columns * 4] : [columns * 4, 4];
  const fixed = depth > MAX_FIXED_DEPTH ? 0 : isFixed(onto, depth, width);
  const key = isShelved(address) ? `${address} ${rows} ${transposed} ${fixed}` : undefined;
  let packed = key && shelvedPanels.get(key);
  if (!packed) {
    const words = depth * Math.ceil(width / 8) * 8;
    packed = (key && shelve(words)) || allocate(words);
    runKernel(
      'packPanels',
      depth * width * MOVE_COST,
      address,
      ...strides,
      packed,
      width,
      depth,
      fixed,
    );
    if (key && isShelved(packed)) shelvedPanels.set(key, packed);
  }
  return { address: packed, fixed };
}

/** out = start + a · packed. A `start` of one row is added to every row. */
function multiply(a: Matrix, packed: Packed, out: Matrix, start?: Matrix): Matrix {
  const startRow = start && start.rows > 1 ? out.columns * 4 : 0;
  runKernel(
    'multiplyRows',
    a.rows * a.columns * out.columns,
    a.address,
    packed.address,
    start?.address ?? 0,
    startRow,
    out.address,
    a.rows,
    out.columns,
    a.columns,
    packed.fixed,
  );
  return out;
}

/** out = aᵀ · b; `sums` gets the column sums of b. */
export function multiplyTransposed(a: Matrix, b: Matrix, out: Matrix, sums?: Matrix): Matrix {
  runKernel(
    'multiplyTransposed',
    a.rows * a.columns * b.columns,
    a.address,
    b.address,
    out.address,
    sums?.address ?? 0,
    a.columns,
    b.columns,
    a.rows,
    isFixed(a.columns, b.columns, a.rows),
  );
  return out;
}

/** The rows of the weights that each input meets. */
function blocks(inputs: readonly Matrix[], weights: Matrix): Matrix[] {
  let first = 0;
  const parts = inputs.map(({ columns }) => {
    first += columns;
    return rowsOf(weights, first - columns, columns);
  });
  if (first + 1 !== weights.rows || inputs.some(({ rows }) => rows !== inputs[0].rows)) {
    const shapes = [...inputs, weights].map(({ rows, columns }) => `${rows}×${columns}`);
    throw new Error(
      `The shapes ${shapes.join(', ')} do not fit: weights need a row for each input column, and one more.`,
    );
  }
  return parts;
}

const biasOf = (weights: Matrix) => rowsOf(weights, weights.rows - 1, 1);

/** [inputs…, 1] · weights: the inputs stand side by side, and the last row is the bias. */
export function affine(inputs: readonly Matrix[], weights: Matrix): Matrix {
  const out = allocateMatrix(inputs[0].rows, weights.columns);
  blocks(inputs, weights).forEach((block, i) => {
    multiply(inputs[i], pack(block, out.rows), out, i === 0 ? biasOf(weights) : out);
  });
  return out;
}

/** The gradient of the weights, then that of each input, each computed only if it is asked for. */
export function affineGradients(
  inputs: readonly Matrix[],
  weights: Matrix,
  dOut: Matrix,
): (() => Matrix)[] {
  const dInputs = blocks(inputs, weights).map(
    (block) => () =>
      multiply(dOut, pack(block, dOut.rows, true), allocateMatrix(dOut.rows, block.rows)),
  );
  const dWeights = () => {
    const gradient = allocateMatrix(weights.rows, weights.columns);
    blocks(inputs, gradient).forEach((block, i) => {
      multiplyTransposed(inputs[i], dOut, block, i === 0 ? biasOf(gradient) : undefined);
    });
    return gradient;
  };
  return [dWeights, ...dInputs];
}
