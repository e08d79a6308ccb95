import type { Tensor2D } from '@tensorflow/tfjs-core';
import { tf } from '../backend.js';
import { allocateMatrix, type Matrix, put, valuesOf } from '../kernels/memory.js';
import { affine, affineGradients, multiplyTransposed, pack } from '../kernels/products.js';
import { runKernel } from '../kernels/run.js';
import { corner } from './corner.js';
import { fused, type Pass } from './fused.js';
import { GROUP_LANES, type Lanes } from './lanes.js';
import { sparseProduct } from './lookup.js';
import type { SparseRows } from './sparse.js';

/** Widths, in multiples of the hidden size. The equations are in assembly/lstm.ts and gru.ts. */
const CELLS = {
  lstm: { gates: 4, state: 2, memo: 2 },
  gru: { gates: 3, state: 1, memo: 3 },
};

export type Cell = keyof typeof CELLS;

export interface Scan {
  /** Side by side, a row for each row of the lanes. */
  readonly inputs: readonly Tensor2D[];
  /** If given, the inputs are a table: it is projected once, and these rows are looked up in it. */
  readonly lookup?: SparseRows;
  /** (input columns + 1) × (gates · hidden); the last row is the bias. */
  readonly inputWeights: Tensor2D;
  /** hidden × (gates · hidden) */
  readonly stateWeights: Tensor2D;
  readonly lanes: Lanes;
  /** Each lane's state from `emptyState`, advanced in place. No gradient flows into it. */
  readonly states?: readonly Float32Array[];
  /** For each row, 1 if the state is cleared before it. */
  readonly resets?: Int32Array;
  /** Whether a row's output is the state before its input or after it. */
  readonly emit: 'before' | 'after';
}

/** The kernels work on vectors of four units. */
const wholeVectors = (hidden: number) => Math.ceil(hidden / 4) * 4;

/** The state before any input. Its first `hidden` values are the cell's output. */
export function emptyState(cell: Cell, hidden: number): Float32Array {
  return new Float32Array(CELLS[cell].state * wholeVectors(hidden));
}

/** A recurrent cell over whole sequences, as one operation. Gives a row of `hidden` values for each row. */
export function recurrent(cell: Cell, scan: Scan): Tensor2D {
  const [hidden] = scan.stateWeights.shape;
  const wider = wholeVectors(hidden);
  if (wider === hidden) {
    return fused([scan.stateWeights, scan.inputWeights, ...scan.inputs], (inputs) =>
      scanPass(cell, scan, inputs),
    );
  }
  // Units whose weights are all zero stay at zero.
  const { gates } = CELLS[cell];
  const widen = (weights: Tensor2D, rows: number): Tensor2D =>
    tf.reshape(corner(tf.reshape(weights, [-1, hidden]), rows * gates, wider), [rows, -1]);
  const inputWeights = widen(scan.inputWeights, scan.inputWeights.shape[0]);
  const output = recurrent(cell, {
    ...scan,
    inputWeights,
    stateWeights: widen(scan.stateWeights, wider),
  });
  return corner(output, output.shape[0], hidden);
}

function scanPass(cell: Cell, scan: Scan, [stateWeights, inputWeights, ...inputs]: Matrix[]): Pass {
  const { order, groupSteps, stepRows, lane } = scan.lanes;
  const widths = CELLS[cell];
  const [rows, hidden, groups] = [lane.length, stateWeights.rows, groupSteps.length - 1];

  const projected = affine(inputs, inputWeights);
  const table = scan.lookup && sparseProduct(scan.lookup, projected);
  const gates = table?.gather() ?? projected;
  if (gates.rows !== rows || gates.columns !== widths.gates * hidden) {
    throw new Error(
      `A ${cell} of ${hidden} units over ${rows} rows got gates of ${gates.rows}×${gates.columns}.`,
    );
  }
  const memos = allocateMatrix(rows, widths.memo * hidden);
  const before = allocateMatrix(rows, hidden);
  const after = scan.emit === 'after' ? allocateMatrix(rows, hidden) : undefined;
  const states = allocateMatrix(groups * GROUP_LANES, widths.state * hidden);

  const work = rows * hidden * gates.columns;
  const layout = [
    groups,
    GROUP_LANES,
    put(groupSteps),
    put(stepRows),
    scan.resets ? put(scan.resets) : 0,
    widths.gates,
    hidden,
    gates.address,
    memos.address,
  ];
  const packed = pack(stateWeights, rows);
  const slots = valuesOf(states).fill(0);
  const carried = scan.states && order.map((index) => scan.states?.[index] as Float32Array);
  carried?.forEach((state, slot) => {
    slots.set(state, slot * states.columns);
  });
  runKernel(
    'scanForward',
    work,
    ...layout,
    packed.address,
    packed.fixed,
    states.address,
    before.address,
    after?.address ?? 0,
  );
  carried?.forEach((state, slot) => {
    state.set(slots.subarray(slot * states.columns, (slot + 1) * states.columns));
  });

  return {
    output: after ?? before,
    backward({ address }) {
      const transposed = pack(stateWeights, rows, true);
      runKernel(
        'scanBackward',
        work,
        ...layout,
        transposed.address,
        transposed.fixed,
        states.address,
        before.address,
        after ? 0 : address,
        after ? address : 0,
      );
      const dProducts = cell === 'lstm' ? gates : memos;
      return [
        () => multiplyTransposed(before, dProducts, allocateMatrix(hidden, gates.columns)),
        ...affineGradients(inputs, inputWeights, table?.scatter(gates) ?? gates),
      ];
    },
  };
}
