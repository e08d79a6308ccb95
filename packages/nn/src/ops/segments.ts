import type { Tensor2D } from '@tensorflow/tfjs-core';
import { allocateMatrix, freshValuesOf, put, valuesOf } from '../kernels/memory.js';
import { MOVE_COST, runKernel } from '../kernels/run.js';
import { fused } from './fused.js';

/** Segment s has the entries from `starts[s]` up to `starts[s + 1]`; each names a row of some values. */
export interface Segments {
  readonly starts: Int32Array;
  readonly indices: Int32Array;
}

export interface Scores {
  /** A column for each head, and a row for each row that an entry may name. */
  readonly keys: Tensor2D;
  /** Row s is added to the keys of segment s. Further rows are passed over. */
  readonly queries?: Tensor2D;
  /** Negative sums are multiplied by this, which makes a leaky ReLU. */
  readonly leak?: number;
}

/** The softmax over each segment's entries, with a row for each entry and a column for each head. */
export function segmentSoftmax(scores: Scores, { starts, indices }: Segments): Tensor2D {
  return fused(scores.queries ? [scores.keys, scores.queries] : [scores.keys], (inputs) => {
    const [keys, queries] = inputs;
    const output = allocateMatrix(indices.length, keys.columns);
    const layout = [put(starts), put(indices), starts.length - 1, keys.columns, scores.leak ?? 1];
    const given = [...layout, keys.address, queries?.address ?? 0, output.address];
    runKernel('softmax', 8 * output.rows * output.columns * MOVE_COST, ...given);
    return {
      output,
      backward(dOutput) {
        const gradients = inputs.map(({ rows, columns }) => allocateMatrix(rows, columns));
        const [dKeys, dQueries] = gradients;
        if (dQueries) freshValuesOf(dQueries).fill(0, (starts.length - 1) * dQueries.columns);
        const results = [keys.rows, dKeys.address, dQueries?.address ?? 0];
        runKernel('softmaxGradient', 0, ...given, dOutput.address, ...results);
        return gradients.map((gradient) => () => gradient);
      },
    };
  });
}

/** For each segment, Σ share · values[index] over its entries, with the heads side by side. */
export function segmentPool(shares: Tensor2D, values: Tensor2D, segments: Segments): Tensor2D {
  return fused([shares, values], ([share, value]) => {
    const [count, heads, width] = [segments.starts.length - 1, share.columns, value.columns];
    const layout = [put(segments.starts), put(segments.indices), count, heads, width];
    const inputs = [...layout, share.address, value.address];
    const work = share.rows * heads * width * MOVE_COST;
    const output = allocateMatrix(count, heads * width);
    runKernel('pool', work, ...inputs, output.address);
    return {
      output,
      backward(dOutput) {
        const gradients = [share, value].map(({ rows, columns }) => allocateMatrix(rows, columns));
        const addresses = [dOutput, ...gradients].map(({ address }) => address);
        runKernel('poolGradient', 2 * work, ...inputs, value.rows, ...addresses);
        return gradients.map((gradient) => () => gradient);
      },
    };
  });
}

/** weight · Σ ‖ααᵀ - I‖² over the segments, where α has a row of shares for each head. It is 1 × 1. */
export function headOverlap(shares: Tensor2D, { starts }: Segments, weight: number): Tensor2D {
  return fused([shares], ([input]) => {
    const heads = input.columns;
    const [output, dInput] = [allocateMatrix(1, 1), allocateMatrix(input.rows, heads)];
    const [alpha, slopes] = [valuesOf(input), valuesOf(dInput).fill(0)];
    let total = 0;
    for (let s = 0; s < starts.length - 1; s++) {
      const [first, end] = [starts[s] * heads, starts[s + 1] * heads];
      for (let a = 0; a < heads; a++) {
        for (let b = a; b < heads; b++) {
          let excess = a === b ? -1 : 0;
          for (let i = first; i < end; i += heads) excess += alpha[i + a] * alpha[i + b];
          // The matrix is symmetric, so an entry off the diagonal stands for two.
          const counted = a === b ? excess : 2 * excess;
          total += counted * excess;
          for (let i = first; i < end; i += heads) {
            slopes[i + a] += 2 * counted * alpha[i + b];
            slopes[i + b] += 2 * counted * alpha[i + a];
          }
        }
      }
    }
    valuesOf(output)[0] = weight * total;
    return {
      output,
      backward(dOutput) {
        const scale = weight * valuesOf(dOutput)[0];
        for (let i = 0; i < slopes.length; i++) slopes[i] *= scale;
        return [() => dInput];
      },
    };
  });
}
