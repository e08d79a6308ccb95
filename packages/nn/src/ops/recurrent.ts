import type { Tensor2D } from '@tensorflow/tfjs-core';
import type { Lanes } from '../kernels/lanes.js';
import { allocateMatrix, type Matrix, rowsOf } from '../kernels/memory.js';
import { affine, inputGradients, multiplyTransposed } from '../kernels/products.js';
import { CELLS, type Cell, ScanRun } from '../kernels/scan.js';
import { derive, isShelved } from '../kernels/shelf.js';
import { resized } from './corner.js';
import { fused, type Pass } from './fused.js';
import { sparseProduct } from './lookup.js';
import type { SparseRows } from './sparse.js';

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
  const [rows, hidden] = [scan.lanes.lane.length, stateWeights.rows];
  const projected = scan.lookup ? project(inputs, inputWeights) : affine(inputs, inputWeights);
  const table = scan.lookup && sparseProduct(scan.lookup, projected);
  const given = scan.lookup ? scan.lookup.starts.length - 1 : projected.rows;
  if (given !== rows || projected.columns !== CELLS[cell].gates * hidden) {
    throw new Error(
      `A ${cell} of ${hidden} units over ${rows} rows got gates of ${given}×${projected.columns}.`,
    );
  }
  const gates = table ? allocateMatrix(rows, projected.columns) : projected;
  const after = scan.emit === 'after' ? allocateMatrix(rows, hidden) : undefined;
  const run = new ScanRun(cell, scan.lanes, scan.resets, gates, stateWeights);
  run.load(scan.states);
  run.forward(after, table && [projected.address, ...table.entries]);
  if (scan.states) run.save(scan.states);

  return {
    output: after ?? run.before,
    backward(dOutput) {
      run.backward(dOutput, scan.emit);
      const dProjected = table?.scatter(gates) ?? gates;
      const dInputs = inputGradients(inputs, inputWeights, dProjected);
      const dProducts = cell === 'lstm' ? gates : run.memos;
      if (dProducts !== dProjected) {
        const dStateWeights = () => multiplyTransposed([run.before], dProducts, false);
        return [dStateWeights, () => multiplyTransposed(inputs, dProjected), ...dInputs];
      }
      // Both weights meet the same gradient, which is then read once.
      const both = multiplyTransposed([run.before, ...inputs], gates);
      return [
        () => rowsOf(both, 0, hidden),
        () => rowsOf(both, hidden, inputWeights.rows),
        ...dInputs,
      ];
    },
  };
}
