import type { Random } from '@knowtrace/core';
import type { Tensor2D } from '@tensorflow/tfjs-core';
import { allocateMatrix, type Matrix } from '../kernels/memory.js';
import { MOVE_COST, runKernel } from '../kernels/run.js';
import { fused } from './fused.js';

/** Zeroes a share of the values and scales the rest up. Without `random`, as in prediction, it does nothing. */
export function dropout(values: Tensor2D, rate: number, random?: Random): Tensor2D {
  if (!random || rate === 0) return values;
  const seed = random.int(2 ** 31);
  const mask = ({ address, rows, columns }: Matrix) => {
    const masked = allocateMatrix(rows, columns);
    runKernel(
      'dropout',
      rows * columns * MOVE_COST,
      address,
      masked.address,
      rows * columns,
      rate,
      seed,
    );
    return masked;
  };
  return fused([values], ([input]) => ({
    output: mask(input),
    backward: (dOutput) => [() => mask(dOutput)],
  }));
}
