import type { Random } from '@knowtrace/core';
import type { Tensor2D } from '@tensorflow/tfjs-core';
import { lasting, toTensor } from '../compute.js';
import { allocateMatrix, freshValuesOf } from '../kernels/memory.js';

/** A matrix of learnt values, row by row. They must not change once a tensor has been made of them. */
export interface Weight {
  readonly values: Float32Array;
  readonly columns: number;
}

export type Weights<Name extends string> = Readonly<Record<Name, Weight>>;
export type Tensors<Name extends string> = Readonly<Record<Name, Tensor2D>>;

/** For each large table, the distinct rows that a batch uses. Other weights are used whole. */
export type UsedRows<Name extends string> = Readonly<Partial<Record<Name, Int32Array>>>;

/** Uniform values with this standard deviation. */
export function randomWeight(
  rows: number,
  columns: number,
  deviation: number,
  random: Random,
): Weight {
  const values = new Float32Array(rows * columns);
  for (let i = 0; i < values.length; i++)
    values[i] = (2 * random.uniform() - 1) * Math.sqrt(3) * deviation;
  return { values, columns };
}

/** Weights for `dense` or a cell's inputs, of deviation gain / √inputs, and a last row of zero biases. */
export function layerWeight(inputs: number, outputs: number, random: Random, gain = 1): Weight {
  const weight = randomWeight(inputs + 1, outputs, gain / Math.sqrt(inputs), random);
  weight.values.fill(0, inputs * outputs);
  return weight;
}

/** The weights as tensors of the running computation, each made when first read; of a table, only the used rows. */
export function tensorsOf<Name extends string>(
  weights: Weights<Name>,
  used?: UsedRows<Name>,
): Tensors<Name> {
  return new Proxy({} as Record<Name, Tensor2D>, {
    get(made, name: Name) {
      made[name] ??= tensorOf(weights[name], used?.[name]);
      return made[name];
    },
  });
}

function tensorOf(weight: Weight, rows?: Int32Array): Tensor2D {
  if (!rows) return lasting(weight);
  const { values, columns } = weight;
  const matrix = allocateMatrix(rows.length, columns);
  const gathered = freshValuesOf(matrix);
  for (let i = 0; i < rows.length; i++) {
    gathered.set(values.subarray(rows[i] * columns, (rows[i] + 1) * columns), i * columns);
  }
  return toTensor(matrix);
}
