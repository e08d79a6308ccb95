import type { Tensor2D } from '@tensorflow/tfjs-core';
import { allocateMatrix, type Matrix } from '../kernels/memory.js';
import {
  ACTIVATIONS,
  type Activation,
  affine,
  inputGradients,
  multiplyTransposed,
} from '../kernels/products.js';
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
    return {
      output,
      backward(dOutput) {
        const dSums = activation ? beforeActivation(activation, output, dOutput) : dOutput;
        return [() => multiplyTransposed(xs, dSums), ...inputGradients(xs, w, dSums)];
      },
    };
  });
}

function beforeActivation(activation: Activation, output: Matrix, dOutput: Matrix): Matrix {
  const dSums = allocateMatrix(output.rows, output.columns);
  const size = output.rows * output.columns;
  const addresses = [output.address, dOutput.address, dSums.address];
  runKernel(
    'activateGradient',
    size * MOVE_COST,
    ACTIVATIONS.indexOf(activation),
    ...addresses,
    size,
  );
  return dSums;
}
