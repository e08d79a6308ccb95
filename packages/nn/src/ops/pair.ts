import type { Tensor2D } from '@tensorflow/tfjs-core';
import { allocateMatrix } from '../kernels/memory.js';
import { MOVE_COST, runKernel } from '../kernels/run.js';
import { fused } from './fused.js';

type Pair = readonly [Tensor2D, Tensor2D];

/** [γ_a · a; γ_b · b] row by row, for two tensors of one shape, where (γ_a, γ_b) = softmax(scores). */
export function weighPair(values: Pair, scores: Pair): Tensor2D {
  return fused([...values, ...scores], (inputs) => {
    const { rows, columns } = inputs[0];
    const layout = [rows, columns, ...inputs.map(({ address }) => address)];
    const work = 2 * rows * columns * MOVE_COST;
    const output = allocateMatrix(rows, 2 * columns);
    runKernel('weighPair', work, ...layout, output.address);
    return {
      output,
      backward(dOutput) {
        const gradients = inputs.map((input) => allocateMatrix(rows, input.columns));
        const addresses = [dOutput, ...gradients].map(({ address }) => address);
        runKernel('weighPairGradient', 2 * work, ...layout, ...addresses);
        return gradients.map((gradient) => () => gradient);
      },
    };
  });
}
