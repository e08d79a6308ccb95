import type { Tensor2D } from '@tensorflow/tfjs-core';
import { allocateMatrix, type Matrix, put } from '../kernels/memory.js';
import { MOVE_COST, runKernel } from '../kernels/run.js';
import { sumInSlices } from '../kernels/slices.js';
import { fused } from './fused.js';
import type { SparseRows } from './sparse.js';

/** Sparse rows over one table, in the kernels' memory. `scales` holds a factor for each row. */
export function sparseProduct({ starts, indices, weights }: SparseRows, table: Matrix) {
  const rows = starts.length - 1;
  const entries = [put(starts), put(indices), put(weights)];
  const sparse = [...entries, rows];
  const work = (rows + indices.length) * table.columns * MOVE_COST;
  return {
    /** The addresses of the starts, the indices and the weights. */
    entries,
    gather(width = table.columns, scales?: Matrix): Matrix {
      const out = allocateMatrix(rows, width);
      runKernel(
        'lookup',
        work,
        ...sparse,
        table.address,
        table.columns,
        scales?.address ?? 0,
        out.address,
        width,
      );
      return out;
    },
    scatter(values: Matrix, scales?: Matrix): Matrix {
      return sumInSlices(allocateMatrix(table.rows, table.columns), rows, (...results) =>
        runKernel(
          'lookupGradient',
          work,
          ...sparse,
          ...results,
          table.columns,
          scales?.address ?? 0,
          values.address,
          values.columns,
          table.rows,
        ),
      );
    },
    score(values: Matrix): Matrix {
      const out = allocateMatrix(rows, 1);
      runKernel(
        'score',
        work,
        ...sparse,
        table.address,
        values.address,
        values.columns,
        out.address,
      );
      return out;
    },
  };
}

/** For each sparse row, the weighted sum of the table's rows that it names. */
export function lookup(table: Tensor2D, rows: SparseRows): Tensor2D {
  return fused([table], ([values]) => {
    const product = sparseProduct(rows, values);
    return { output: product.gather(), backward: (dOutput) => [() => product.scatter(dOutput)] };
  });
}

/**
 * [state, 1] · lookup(table, rows), row by row. It is an output layer that computes only the
 * output that is asked for; the table's last column is the bias.
 */
export function scoreRows(states: Tensor2D, table: Tensor2D, rows: SparseRows): Tensor2D {
  return fused([states, table], ([stateValues, tableValues]) => {
    const product = sparseProduct(rows, tableValues);
    return {
      output: product.score(stateValues),
      backward: (dOutput) => [
        () => product.gather(stateValues.columns, dOutput),
        () => product.scatter(stateValues, dOutput),
      ],
    };
  });
}
