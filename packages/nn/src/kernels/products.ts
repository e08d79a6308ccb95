import { allocateMatrix, type Matrix, put, rowsOf } from './memory.js';
import { MOVE_COST, runKernel } from './run.js';
import { derive } from './shelf.js';
import { sumInSlices } from './slices.js';

/** The panels that products read, and 1 if they are in fixed point. */
export interface Packed {
  readonly address: number;
  readonly fixed: number;
}

let fixedPoint = false;

/** Lets large products round to 8 bits (see assembly/fixed-tile.ts). */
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
  const words = depth * Math.ceil(width / 8) * 8;
  const kind = 4 * rows + 2 * Number(transposed) + fixed;
  const packed = derive(address, kind, words, (to) =>
    runKernel('packPanels', words * MOVE_COST, address, ...strides, to, width, depth, fixed),
  );
  return { address: packed, fixed };
}

/** In the order of assembly/elementwise.ts. */
export const ACTIVATIONS = [undefined, 'relu', 'tanh', 'sigmoid'] as const;

export type Activation = (typeof ACTIVATIONS)[number];

/** out = activation(start + a · packed). A `start` of one row is added to every row. */
function multiply(
  a: Matrix,
  packed: Packed,
  out: Matrix,
  start?: Matrix,
  activation?: Activation,
): Matrix {
  const startRow = start && start.rows > 1 ? out.columns * 4 : 0;
  runKernel(
    'multiplyRows',
    a.rows * (a.columns + MOVE_COST) * (out.columns + MOVE_COST),
    a.address,
    packed.address,
    start?.address ?? 0,
    startRow,
    out.address,
    a.rows,
    out.columns,
    a.columns,
    packed.fixed,
    ACTIVATIONS.indexOf(activation),
  );
  return out;
}

/** [inputs…]ᵀ · b. If `summed`, the column sums of b follow as a last row, as for a bias. */
export function multiplyTransposed(inputs: readonly Matrix[], b: Matrix, summed = true): Matrix {
  const width = inputs.reduce((total, { columns }) => total + columns, 0);
  const list = put(Int32Array.from(inputs.flatMap(({ address, columns }) => [address, columns])));
  return sumInSlices(allocateMatrix(width + Number(summed), b.columns), b.rows, (...results) =>
    runKernel(
      'multiplyTransposed',
      b.rows * (width + MOVE_COST) * (b.columns + MOVE_COST),
      list,
      inputs.length,
      b.address,
      ...results,
      Number(summed),
      b.columns,
      b.rows,
      isFixed(width, b.columns, b.rows),
    ),
  );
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

/** activation([inputs…, 1] · weights): the inputs stand side by side, and the last row is the bias. */
export function affine(
  inputs: readonly Matrix[],
  weights: Matrix,
  activation?: Activation,
  out = allocateMatrix(inputs[0].rows, weights.columns),
): Matrix {
  blocks(inputs, weights).forEach((block, i) => {
    const start = i === 0 ? rowsOf(weights, weights.rows - 1, 1) : out;
    const last = i === inputs.length - 1;
    multiply(inputs[i], pack(block, out.rows), out, start, last ? activation : undefined);
  });
  return out;
}

/** The gradient of each input of `affine`, computed only if it is asked for. */
export function inputGradients(
  inputs: readonly Matrix[],
  weights: Matrix,
  dOut: Matrix,
): (() => Matrix)[] {
  return blocks(inputs, weights).map(
    (block) => () =>
      multiply(dOut, pack(block, dOut.rows, true), allocateMatrix(dOut.rows, block.rows)),
  );
}
