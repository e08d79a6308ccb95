import type { Tensor2D } from '@tensorflow/tfjs-core';
import { allocate, allocateMatrix, freshValuesOf, type Matrix, put } from '../kernels/memory.js';
import { MOVE_COST, runKernel } from '../kernels/run.js';
import { fused, type Pass } from './fused.js';
import type { Segments } from './segments.js';

/** In the order of assembly/loss.ts. */
const LOSSES = ['squared', 'huber', 'crossEntropy'] as const;

/** What one column of logits is judged by. */
export interface Target {
  readonly loss: (typeof LOSSES)[number];
  /** For each row; a row with NaN is left out. */
  readonly values: ArrayLike<number>;
  /** What the column's summed loss is multiplied by. */
  readonly weight: number;
}

/** One loss takes about as long as this many multiply-adds in a tile. */
const LOSS_COST = 100;

/** The 1 × 1 sum of so many losses of `input`. `fill` writes them, and the slopes of their sum. */
function summed(
  input: Matrix,
  count: number,
  fill: (losses: number, slopes: number) => void,
): Pass {
  const [output, slopes] = [allocateMatrix(1, 1), allocateMatrix(input.rows, input.columns)];
  const losses = allocate(count);
  fill(losses, slopes.address);
  runKernel('sumSlices', 0, output.address, losses, 4, count, 1);
  return {
    output,
    backward(dOutput) {
      runKernel('scaleBy', 0, slopes.address, input.rows * input.columns, dOutput.address);
      return [() => slopes];
    },
  };
}

/** The weighted sum of the losses of σ(logits), with a target for each column, as a 1 × 1 tensor. */
export function sigmoidLoss(logits: Tensor2D, targets: readonly Target[]): Tensor2D {
  const [rows, columns] = logits.shape;
  if (targets.length !== columns || targets.some(({ values }) => values.length !== rows))
    throw new Error(`Logits of ${rows}×${columns} need ${columns} targets of ${rows} values.`);
  return fused([logits], ([input]) =>
    summed(input, rows * columns, (losses, slopes) => {
      targets.forEach(({ loss, values, weight }, column) => {
        const wanted = allocateMatrix(rows, 1);
        freshValuesOf(wanted).set(values);
        const [from, ...to] = [input.address, losses, slopes].map((at) => at + 4 * column);
        const given = [LOSSES.indexOf(loss), rows, 4 * columns, from, wanted.address, weight];
        runKernel('sigmoidLoss', rows * LOSS_COST, ...given, ...to);
      });
    }),
  );
}

/** weight · Σ ‖ααᵀ - I‖² over the segments, where α has a row of shares for each head. It is 1 × 1. */
export function headOverlap(shares: Tensor2D, { starts }: Segments, weight: number): Tensor2D {
  return fused([shares], ([input]) => {
    const [count, heads] = [starts.length - 1, input.columns];
    const given = [put(starts), count, heads, input.address, weight];
    const work = 4 * input.rows * heads * heads * MOVE_COST;
    return summed(input, count, (...results) =>
      runKernel('headOverlap', work, ...given, ...results),
    );
  });
}
