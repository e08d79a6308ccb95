import type { Tensor2D } from '@tensorflow/tfjs-core';
import { allocateMatrix } from '../kernels/memory.js';
import { ACTIVATIONS, type Activation, affine, affineGradients } from '../kernels/products.js';
import { MOVE_COST, runKernel } from '../kernels/run.js';
import { fused } from './fused.js';

/** activation([inputs…, 1] · weights): the inputs stand side by side, and the last row is the bias. */
export function dense(
  inputs: readonly Tensor2D[],
  weights: Tensor2D,
  activation?: Activation,
): Tensor2D {
  return fused([weights, ...inputs], ([w, ...xs]) => {
    const output = affine(xs, w, activation);
    const size = output.rows * output.columns;
    return {
      output,
      backward(dOutput) {
        if (!activation) return affineGradients(xs, w, dOutput);
        const dSums = allocateMatrix(output.rows, output.columns);
        runKernel(
          'activateGradient',
          size * MOVE_COST,
          ACTIVATIONS.indexOf(activation),
          output.address,
          dOutput.address,
          dSums.address,
          size,
        );
        return affineGradients(xs, w, dSums);
      },
    };
  });
}
