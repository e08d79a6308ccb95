import type { Tensor2D } from '@tensorflow/tfjs-core';
import { tf } from '../backend.js';
import { toMatrix, toTensor } from '../compute.js';
import { allocateMatrix, type Matrix } from '../kernels/memory.js';
import { MOVE_COST, runKernel } from '../kernels/run.js';
import { addressOf } from '../resident.js';
import { fused } from './fused.js';

/** Value by value. `out` may be one of the two. */
export function combined(
  how: 'sum' | 'product',
  a: Matrix,
  b: Matrix,
  out = allocateMatrix(a.rows, a.columns),
): Matrix {
  const { rows, columns } = a;
  if (rows !== b.rows || columns !== b.columns)
    throw new Error(`The shapes ${rows}×${columns} and ${b.rows}×${b.columns} differ.`);
  const size = rows * columns;
  const addresses = [a.address, b.address, out.address];
  runKernel('combine', size * MOVE_COST, Number(how === 'product'), ...addresses, size);
  return out;
}

/** a + b, for two tensors of one shape. */
export function plus(a: Tensor2D, b: Tensor2D): Tensor2D {
  return fused([a, b], ([x, y]) => ({
    output: combined('sum', x, y),
    backward: (dOutput) => [() => dOutput, () => dOutput],
  }));
}

/** a · b value by value, for two tensors of one shape. */
export function times(a: Tensor2D, b: Tensor2D): Tensor2D {
  return fused([a, b], ([x, y]) => ({
    output: combined('product', x, y),
    backward: (dOutput) => [y, x].map((other) => () => combined('product', dOutput, other)),
  }));
}

const extended = new Set<string>();

/**
 * TensorFlow.js sums the gradients of a tensor that is used twice with the back end's Add.
 * This lets that Add leave two tensors of the kernels' memory where they are.
 */
export function sumGradientsInPlace(backendName: string): void {
  if (extended.has(backendName)) return;
  extended.add(backendName);
  const stock = tf.getKernel(tf.Add, backendName);
  tf.unregisterKernel(tf.Add, backendName);
  tf.registerKernel({
    ...stock,
    kernelFunc(call) {
      const { a, b } = call.inputs;
      const ours = a && b && addressOf(a) && addressOf(b);
      return ours && a.shape.length === 2 && tf.util.arraysEqual(a.shape, b.shape)
        ? toTensor(combined('sum', toMatrix(a), toMatrix(b)))
        : stock.kernelFunc(call);
    },
  });
}
