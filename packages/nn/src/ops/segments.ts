import type { Tensor2D } from '@tensorflow/tfjs-core';
import { allocateMatrix, freshValuesOf, put } from '../kernels/memory.js';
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
