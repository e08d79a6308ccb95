import { sigmoid } from '@knowtrace/core';
import type { Tensor2D } from '@tensorflow/tfjs-core';
import { allocateMatrix, valuesOf } from '../kernels/memory.js';
import { fused } from './fused.js';

type Pair = readonly [Tensor2D, Tensor2D];

/** [γ_a · a; γ_b · b] row by row, for two tensors of one shape, where (γ_a, γ_b) = softmax(scores). */
export function weighPair(values: Pair, scores: Pair): Tensor2D {
  return fused([...values, ...scores], (inputs) => {
    const { rows, columns } = inputs[0];
    const output = allocateMatrix(rows, 2 * columns);
    const [a, b, scoreA, scoreB, out] = [...inputs, output].map(valuesOf);
    const shares = new Float32Array(rows);
    for (let row = 0; row < rows; row++) {
      const share = sigmoid(scoreA[row] - scoreB[row]);
      const shift = row * columns;
      shares[row] = share;
      for (let i = shift; i < shift + columns; i++) {
        out[shift + i] = share * a[i];
        out[shift + i + columns] = (1 - share) * b[i];
      }
    }
    return {
      output,
      backward(dOutput) {
        const gradients = inputs.map((input) => allocateMatrix(rows, input.columns));
        const [dA, dB, dScoreA, dScoreB, dOut] = [...gradients, dOutput].map(valuesOf);
        for (let row = 0; row < rows; row++) {
          const [share, shift] = [shares[row], row * columns];
          let dShare = 0;
          for (let i = shift; i < shift + columns; i++) {
            dA[i] = share * dOut[shift + i];
            dB[i] = (1 - share) * dOut[shift + i + columns];
            dShare += a[i] * dOut[shift + i] - b[i] * dOut[shift + i + columns];
          }
          dScoreA[row] = dShare * share * (1 - share);
          dScoreB[row] = -dScoreA[row];
        }
        return gradients.map((gradient) => () => gradient);
      },
    };
  });
}
