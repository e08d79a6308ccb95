import type { Tensor2D } from '@tensorflow/tfjs-core';
import { allocateMatrix } from '../kernels/memory.js';
import { affine, affineGradients, MOVE_COST } from '../kernels/products.js';
import { runKernel } from '../kernels/run.js';
import { fused } from './fused.js';

/** In the order of assembly/elementwise.ts. */
const ACTIVATIONS = ['relu', 'tanh', 'sigmoid'] as const;

/** activation([inputs…, 1] · weights): the inputs stand side by side, and the last row is the bias. */
export function dense(
  inputs: readonly Tensor2D[],
  weights: Tensor2D,
  activation?: (typeof ACTIVATIONS)[number],
): Tensor2D {
  return fused([weights, ...inputs], ([w, ...xs]) => {
    const output = affine(xs, w);
    const size = output.rows * output.columns;
    const kind = activation && ACTIVATIONS.indexOf(activation);
    if (kind !== undefined) runKernel('activate', size * MOVE_COST, kind, output.address, size);
    return {
      output,
      backward(dOutput) {
        if (kind === undefined) return affineGradients(xs, w, dOutput);
        const dSums = allocateMatrix(output.rows, output.columns);
        runKernel(
          'activateGradient',
          size * MOVE_COST,
          kind,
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
