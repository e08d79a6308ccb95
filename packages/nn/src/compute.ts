import type { Tensor2D, TensorInfo } from '@tensorflow/tfjs-core';
import { type Runtime, tf } from './backend.js';
import {
  allocateMatrix,
  freshValuesOf,
  type Matrix,
  mark,
  put,
  release,
  valuesOf,
} from './kernels/memory.js';
import { useFixedPoint } from './kernels/products.js';
import { useThreads } from './kernels/run.js';
import { clearFullShelf, shelve } from './kernels/shelf.js';
import { addressOf, evict, residentTensor } from './resident.js';

/** The tensors that the running computation has in the kernels' memory. */
let made: Tensor2D[] | undefined;

/** The tensors of `lasting`, whose values are on the shelf. */
const shelved = new Map<object, Tensor2D>();

/** Runs a computation, and frees every tensor and all kernel memory that it used. */
export function compute<T>(runtime: Runtime, work: () => T): T {
  // A back end that has started is switched to at once.
  if (tf.getBackend() !== runtime.backend) void tf.setBackend(runtime.backend);
  if (!made && clearFullShelf()) {
    for (const tensor of shelved.values()) tensor.dispose();
    shelved.clear();
  }
  useThreads(runtime.threads);
  useFixedPoint(runtime.fixedPoint);
  const [outer, start] = [made, mark()];
  made = [];
  tf.engine().startScope();
  try {
    return work();
  } finally {
    tf.engine().endScope();
    made.forEach(evict);
    release(start);
    made = outer;
  }
}

function running(): Tensor2D[] {
  if (!made) throw new Error('Fused operations run inside compute().');
  return made;
}

/** The tensor's values in the kernels' memory. They must not be changed. */
export function toMatrix(tensor: TensorInfo): Matrix {
  running();
  const address = addressOf(tensor) ?? put(tf.engine().readSync(tensor.dataId) as Float32Array);
  return { address, rows: tensor.shape[0] ?? 1, columns: tensor.shape[1] ?? 1 };
}

export function toTensor(matrix: Matrix): Tensor2D {
  const tensors = running();
  const tensor = residentTensor(matrix);
  tensors.push(tensor);
  return tensor;
}

/** A tensor of `columns` columns, for values that fused operations will read. */
export function constant(values: Float32Array, columns: number): Tensor2D {
  return toTensor({ address: put(values), rows: values.length / columns, columns });
}

/** Like `constant`. Each row is the first `columns` values of one of some equally long arrays. */
export function constantRows(rows: readonly Float32Array[], columns: number): Tensor2D {
  // Each is copied whole, and the next overwrites the surplus, which is quicker than cutting it off.
  const room = allocateMatrix(1, rows.length * columns + rows[0].length);
  const values = freshValuesOf(room);
  for (let r = 0; r < rows.length; r++) values.set(rows[r], r * columns);
  return toTensor({ address: room.address, rows: rows.length, columns });
}

/** Like `constant`, for an object whose values never change. Its tensor is kept for later computations. */
export function lasting(source: {
  readonly values: Float32Array;
  readonly columns: number;
}): Tensor2D {
  let tensor = shelved.get(source);
  if (!tensor) {
    const { values, columns } = source;
    const address = shelve(values.length);
    if (!address) return constant(values, columns);
    const matrix = { address, rows: values.length / columns, columns };
    valuesOf(matrix).set(values);
    tensor = tf.keep(residentTensor(matrix));
    shelved.set(source, tensor);
  }
  return tensor;
}
