import { mapValues, range } from '@knowtrace/core';
import type { Tensor, Tensor2D } from '@tensorflow/tfjs-core';
import { toMatrix, toTensor } from '../compute.js';
import { allocateMatrix, type Matrix, put, valuesOf } from '../kernels/memory.js';
import { MOVE_COST, runKernel } from '../kernels/run.js';
import { sparseProduct } from '../ops/lookup.js';
import type { Tensors, UsedRows, Weight, Weights } from './weights.js';

export interface AdamOptions<Name extends string> {
  readonly learningRate: number;
  /** AdamW's decay, for all weights or by name. */
  readonly weightDecay?: number | Readonly<Partial<Record<Name, number>>>;
  /** Adds this times the sum of the squared weights to the loss; of a table, the used rows. */
  readonly sizePenalty?: number;
  /** The result is a moving average over about this many steps. By default it is the last step's. */
  readonly averageSteps?: number;
}

interface Slot {
  readonly values: Matrix;
  /** Bytes from the values to the first moment, and from that to the second. */
  readonly apart: number;
  readonly average: Matrix;
}

/** Decay and averaging pass over whole tables, so they are spaced out to about this many values a step. */
const SWEPT_PER_STEP = 20_000;

/** AdamW with weights and moments in the kernels' memory. Of a table, only the used rows are touched. */
export class Adam<Name extends string> {
  private readonly slots: Record<Name, Slot>;
  private readonly sweepEvery: number;
  private steps = 0;
  private sweptAt = 0;

  constructor(
    initial: Weights<Name>,
    private readonly options: AdamOptions<Name>,
  ) {
    let size = 0;
    this.slots = mapValues(initial, (weight: Weight) => {
      const [values, first, second, average] = [1, 2, 3, 4].map(() =>
        allocateMatrix(weight.values.length / weight.columns, weight.columns),
      );
      for (const copy of [values, average]) valuesOf(copy).set(weight.values);
      for (const moment of [first, second]) valuesOf(moment).fill(0);
      size += weight.values.length;
      return { values, apart: first.address - values.address, average };
    });
    this.sweepEvery = Math.min(32, Math.ceil(size / SWEPT_PER_STEP));
  }

  /** The current weights as tensors of the running computation. */
  tensors(used?: UsedRows<Name>): Tensors<Name> {
    return mapValues(this.slots, ({ values }: Slot, name: Name): Tensor2D => {
      const indices = used?.[name];
      return toTensor(indices ? pickRows(values, indices) : values);
    });
  }

  /** `gradients` are in the order of `tensors`. */
  step(gradients: readonly Tensor[], used?: UsedRows<Name>): void {
    const steps = ++this.steps;
    const rate = (this.options.learningRate * Math.sqrt(1 - 0.999 ** steps)) / (1 - 0.9 ** steps);
    this.entries().forEach(([name, { values, apart }], i) => {
      const { address, rows, columns } = toMatrix(gradients[i]);
      const indices = used?.[name];
      const work = rows * columns * 4 * MOVE_COST;
      runKernel(
        'adamStep',
        work,
        values.address,
        apart,
        address,
        indices ? put(indices) : 0,
        rows,
        columns,
        rate,
        2 * (this.options.sizePenalty ?? 0),
      );
    });
    if (steps - this.sweptAt >= this.sweepEvery) this.sweep();
  }

  /** The averaged weights, valid until the next step. */
  averaged(): Weights<Name> {
    this.sweep();
    return mapValues(this.slots, ({ average }: Slot) => ({
      values: valuesOf(average),
      columns: average.columns,
    }));
  }

  private sweep(): void {
    const { learningRate, weightDecay = 0, averageSteps = 1 } = this.options;
    const steps = this.steps - this.sweptAt;
    this.sweptAt = this.steps;
    // Early on the window is short, so that the random start is soon forgotten.
    const share = 1 - (1 - 1 / Math.min(averageSteps, 1 + this.steps / 4)) ** steps;
    for (const [name, { values, average }] of this.entries()) {
      const decay = typeof weightDecay === 'number' ? weightDecay : (weightDecay[name] ?? 0);
      const size = values.rows * values.columns;
      const keep = (1 - learningRate * decay) ** steps;
      runKernel(
        'decayAndAverage',
        size * 2 * MOVE_COST,
        values.address,
        average.address,
        size,
        keep,
        share,
      );
    }
  }

  private entries(): [Name, Slot][] {
    return Object.entries(this.slots) as [Name, Slot][];
  }
}

function pickRows(table: Matrix, indices: Int32Array): Matrix {
  const weights = new Float32Array(indices.length).fill(1);
  return sparseProduct({ starts: range(indices.length + 1), indices, weights }, table).gather();
}
