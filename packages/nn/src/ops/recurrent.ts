import type { Tensor2D } from '@tensorflow/tfjs-core';
import { allocateMatrix, freshValuesOf, type Matrix, put, rowsOf } from '../kernels/memory.js';
import { affine, inputGradients, multiplyTransposed, pack } from '../kernels/products.js';
import { finishKernels, runKernel } from '../kernels/run.js';
import { derive, isShelved } from '../kernels/shelf.js';
import { resized } from './corner.js';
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
  const pass = hidden === wholeVectors(hidden) ? scanPass : widenedPass;
  return fused([scan.stateWeights, scan.inputWeights, ...scan.inputs], (inputs) =>
    pass(cell, scan, inputs),
  );
}

/** Adds units up to a whole vector. Their weights are all zero, so they stay at zero. */
function widenedPass(
  cell: Cell,
  scan: Scan,
  [stateWeights, inputWeights, ...inputs]: Matrix[],
): Pass {
  const { gates } = CELLS[cell];
  const hidden = stateWeights.rows;
  const wider = wholeVectors(hidden);
  const withUnits = (weights: Matrix, rows: number, units: number): Matrix => {
    const byGate = { ...weights, rows: weights.rows * gates, columns: weights.columns / gates };
    return { ...resized(byGate, rows * gates, units), rows, columns: units * gates };
  };
  const { output, backward } = scanPass(cell, scan, [
    withUnits(stateWeights, wider, wider),
    withUnits(inputWeights, inputWeights.rows, wider),
    ...inputs,
  ]);
  return {
    output: resized(output, output.rows, hidden),
    backward(dOutput) {
      const [dState, dInput, ...others] = backward(resized(dOutput, output.rows, wider));
      return [
        () => withUnits(dState(), hidden, hidden),
        () => withUnits(dInput(), inputWeights.rows, hidden),
        ...others,
      ];
    },
  };
}

/** A table times the input weights, which is worked out once for trained ones. */
function project(tables: Matrix[], weights: Matrix): Matrix {
  const [{ address, rows }] = tables;
  if (tables.length > 1 || !isShelved(weights.address)) return affine(tables, weights);
  const at = (to: number) => ({ address: to, rows, columns: weights.columns });
  const fill = (to: number) => affine(tables, weights, undefined, at(to));
  return at(derive(address, -weights.address, rows * weights.columns, fill));
}

function scanPass(cell: Cell, scan: Scan, [stateWeights, inputWeights, ...inputs]: Matrix[]): Pass {
  const { order, groupSteps, stepRows, lane } = scan.lanes;
  const widths = CELLS[cell];
  const [rows, hidden, groups] = [lane.length, stateWeights.rows, groupSteps.length - 1];

  const projected = scan.lookup ? project(inputs, inputWeights) : affine(inputs, inputWeights);
  const table = scan.lookup && sparseProduct(scan.lookup, projected);
  const given = scan.lookup ? scan.lookup.starts.length - 1 : projected.rows;
  if (given !== rows || projected.columns !== widths.gates * hidden) {
    throw new Error(
      `A ${cell} of ${hidden} units over ${rows} rows got gates of ${given}×${projected.columns}.`,
    );
  }
  const gates = table ? allocateMatrix(rows, projected.columns) : projected;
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
    memos.columns * 4,
    states.address,
    states.columns * 4,
    before.address,
  ];
  const packed = pack(stateWeights, rows);
  const slots = freshValuesOf(states);
  const carried = scan.states;
  if (!carried) slots.fill(0);
  for (let slot = 0; carried && slot < order.length; slot++)
    slots.set(carried[order[slot]], slot * states.columns);
  runKernel(
    'scanForward',
    work,
    ...layout,
    packed.address,
    packed.fixed,
    after?.address ?? 0,
    ...(table ? [projected.address, ...table.entries] : [0, 0, 0, 0]),
  );
  if (carried) finishKernels();
  for (let slot = 0; carried && slot < order.length; slot++)
    carried[order[slot]].set(slots.subarray(slot * states.columns, (slot + 1) * states.columns));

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
        after ? 0 : address,
        after ? address : 0,
      );
      const dProjected = table?.scatter(gates) ?? gates;
      const dInputs = inputGradients(inputs, inputWeights, dProjected);
      const dProducts = cell === 'lstm' ? gates : memos;
      if (dProducts !== dProjected) {
        const dStateWeights = () => multiplyTransposed([before], dProducts, false);
        return [dStateWeights, () => multiplyTransposed(inputs, dProjected), ...dInputs];
      }
      // Both weights meet the same gradient, which is then read once.
      const both = multiplyTransposed([before, ...inputs], gates);
      return [() => rowsOf(both, 0, hidden), () => rowsOf(both, hidden, inputWeights.rows), ...dInputs];
    },
  };
}
