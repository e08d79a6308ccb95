import type { Tensor2D } from '@tensorflow/tfjs-core';
import { allocateMatrix, put, valuesOf } from '../kernels/memory.js';
import { MOVE_COST } from '../kernels/products.js';
import { runKernel } from '../kernels/run.js';
import { fused } from './fused.js';

/** Segment s has the entries from `starts[s]` up to `starts[s + 1]`; each names a row of some values. */
export interface Segments {
  readonly starts: Int32Array;
  readonly indices: Int32Array;
}

/**
 * The softmax over each segment's entries, with a row for each entry and a column for each head.
 * Negative scores are first multiplied by `leak`, which makes a leaky ReLU.
 */
export function segmentSoftmax(scores: Tensor2D, { starts }: Segments, leak = 1): Tensor2D {
  return fused([scores], ([input]) => {
    const heads = input.columns;
    const output = allocateMatrix(input.rows, heads);
    const [x, y] = [valuesOf(input), valuesOf(output)];
    for (let s = 0; s < starts.length - 1; s++) {
      const end = starts[s + 1] * heads;
      for (let head = 0, first = starts[s] * heads; head < heads; head++, first++) {
        let highest = -Infinity;
        let total = 0;
        for (let i = first; i < end; i += heads) {
          y[i] = x[i] < 0 ? leak * x[i] : x[i];
          if (y[i] > highest) highest = y[i];
        }
        for (let i = first; i < end; i += heads) {
          y[i] = Math.exp(y[i] - highest);
          total += y[i];
        }
        for (let i = first; i < end; i += heads) y[i] /= total;
      }
    }
    return {
      output,
      backward(dOutput) {
        const dInput = allocateMatrix(input.rows, heads);
        const [dy, dx] = [valuesOf(dOutput), valuesOf(dInput)];
        for (let s = 0; s < starts.length - 1; s++) {
          const end = starts[s + 1] * heads;
          for (let head = 0, first = starts[s] * heads; head < heads; head++, first++) {
            let mean = 0;
            for (let i = first; i < end; i += heads) mean += y[i] * dy[i];
            for (let i = first; i < end; i += heads) {
              dx[i] = y[i] * (dy[i] - mean) * (x[i] < 0 ? leak : 1);
            }
          }
        }
        return [() => dInput];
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
        for (let b = 0; b < heads; b++) {
          let excess = a === b ? -1 : 0;
          for (let i = first; i < end; i += heads) excess += alpha[i + a] * alpha[i + b];
          total += excess * excess;
          for (let i = first; i < end; i += heads) slopes[i + a] += 4 * excess * alpha[i + b];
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
