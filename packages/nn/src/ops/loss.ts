import { clamp, sigmoid } from '@knowtrace/core';
import type { Tensor2D } from '@tensorflow/tfjs-core';
import { allocateMatrix, valuesOf } from '../kernels/memory.js';
import { fused } from './fused.js';

/** The smooth Huber loss is like the squared error below this, and like the absolute error above. */
const HUBER_BEND = 0.1;
const huberLength = (error: number) => Math.sqrt(error * error + HUBER_BEND * HUBER_BEND);

/** A loss of p = σ(logit) against a target from 0 to 1, and its slope in the logit. */
const LOSSES = {
  squared: {
    value: (p: number, target: number) => (p - target) ** 2,
    slope: (p: number, target: number) => 2 * (p - target) * p * (1 - p),
  },
  huber: {
    value: (p: number, target: number) => huberLength(p - target) - HUBER_BEND,
    slope: (p: number, target: number) => ((p - target) / huberLength(p - target)) * p * (1 - p),
  },
  crossEntropy: {
    // log(1 - p) = log p - logit
    value: (p: number, target: number, logit: number) => (1 - target) * logit - Math.log(p),
    slope: (p: number, target: number) => p - target,
  },
};

/** Beyond this a logit counts as certain, which keeps each loss finite. */
const CERTAIN = 27;

/** What one column of logits is judged by. */
export interface Target {
  readonly loss: keyof typeof LOSSES;
  /** For each row; a row with NaN is left out. */
  readonly values: ArrayLike<number>;
  /** What the column's summed loss is multiplied by. */
  readonly weight: number;
}

/** The weighted sum of the losses of σ(logits), with a target for each column, as a 1 × 1 tensor. */
export function sigmoidLoss(logits: Tensor2D, targets: readonly Target[]): Tensor2D {
  return fused([logits], ([input]) => {
    const { rows, columns } = input;
    const [output, dLogits] = [allocateMatrix(1, 1), allocateMatrix(rows, columns)];
    const [z, slopes] = [valuesOf(input), valuesOf(dLogits).fill(0)];
    let total = 0;
    targets.forEach(({ loss, values, weight }, column) => {
      const { value, slope } = LOSSES[loss];
      for (let row = 0; row < rows; row++) {
        if (Number.isNaN(values[row])) continue;
        const logit = clamp(z[row * columns + column], -CERTAIN, CERTAIN);
        const p = sigmoid(logit);
        total += weight * value(p, values[row], logit);
        slopes[row * columns + column] = weight * slope(p, values[row]);
      }
    });
    valuesOf(output)[0] = total;
    return {
      output,
      backward(dOutput) {
        const [scale] = valuesOf(dOutput);
        for (let i = 0; i < slopes.length; i++) slopes[i] *= scale;
        return [() => dLogits];
      },
    };
  });
}
