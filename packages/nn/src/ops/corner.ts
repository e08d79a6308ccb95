import type { Tensor2D } from '@tensorflow/tfjs-core';
import { allocateMatrix, type Matrix } from '../kernels/memory.js';
import { MOVE_COST, runKernel } from '../kernels/run.js';
import { fused } from './fused.js';

/** `corner` for a matrix. */
export function resized(from: Matrix, rows: number, columns: number): Matrix {
  const to = allocateMatrix(rows, columns);
  runKernel(
    'resize',
    rows * columns * MOVE_COST,
    from.address,
    from.rows,
    from.columns,
    to.address,
    rows,
    columns,
  );
  return to;
}

/** The top left corner of this size: a slice where the tensor is larger, and padded with zeros where it is smaller. */
export function corner(values: Tensor2D, rows: number, columns: number): Tensor2D {
  return fused([values], ([input]) => ({
    output: resized(input, rows, columns),
    backward: (dOutput) => [() => resized(dOutput, input.rows, input.columns)],
  }));
}
