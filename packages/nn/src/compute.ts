import type { Tensor2D, TensorInfo } from '@tensorflow/tfjs-core';
import { borrowValues, detached, type Runtime, tf } from './backend.js';
import { type Matrix, mark, put, release, valuesOf } from './kernels/memory.js';
import { useFixedPoint } from './kernels/products.js';
import { useThreads } from './kernels/run.js';
import { clearFullShelf, shelve } from './kernels/shelf.js';

/** The tensors of the running computation whose values are in the kernels' memory already. */
let resident: Map<object, number> | undefined;

/** The tensors of `lasting`, whose values are on the shelf. */
const shelved = new Map<object, { tensor: Tensor2D; address: number }>();

/** Runs a computation, and frees every tensor and all kernel memory that it used. */
export function compute<T>(runtime: Runtime, work: () => T): T {
  // A back end that has started is switched to at once.
  if (tf.getBackend() !== runtime.backend) void tf.setBackend(runtime.backend);
  if (!resident && clearFullShelf()) {
    for (const { tensor } of shelved.values()) tensor.dispose();
    shelved.clear();
  }
  useThreads(runtime.threads);
  useFixedPoint(runtime.fixedPoint);
  const [outer, start] = [resident, mark()];
  resident = new Map();
  tf.engine().startScope();
  try {
    return work();
  } finally {
    tf.engine().endScope();
    release(start);
    resident = outer;
  }
}

function residents(): Map<object, number> {
  if (!resident) throw new Error('Fused operations run inside compute().');
  return resident;
}

/** The tensor's values in the kernels' memory. They must not be changed. */
export function toMatrix(tensor: TensorInfo): Matrix {
  const [rows = 1, columns = 1] = tensor.shape;
  const address = residents().get(tensor.dataId) ?? put(borrowValues(tensor));
  residents().set(tensor.dataId, address);
  return { address, rows, columns };
}

export function toTensorInfo(matrix: Matrix): TensorInfo {
  const shape = [matrix.rows, matrix.columns];
  const dataId = tf.backend().write(detached(valuesOf(matrix)), shape, 'float32');
  residents().set(dataId, matrix.address);
  return { dataId, shape, dtype: 'float32' };
}

export function toTensor(matrix: Matrix): Tensor2D {
  return tf.engine().makeTensorFromTensorInfo(toTensorInfo(matrix)) as Tensor2D;
}

/** A tensor of `columns` columns, for values that fused operations will read. */
export function constant(values: Float32Array, columns: number): Tensor2D {
  return toTensor({ address: put(values), rows: values.length / columns, columns });
}

/** Like `constant`, for an object whose values never change. Its tensor is kept for later computations. */
export function lasting(source: {
  readonly values: Float32Array;
  readonly columns: number;
}): Tensor2D {
  const { values, columns } = source;
  let kept = shelved.get(source);
  if (!kept) {
    const address = shelve(values.length);
    if (!address) return constant(values, columns);
    const matrix = { address, rows: values.length / columns, columns };
    valuesOf(matrix).set(values);
    kept = { tensor: tf.keep(toTensor(matrix)), address };
    shelved.set(source, kept);
  }
  residents().set(kept.tensor.dataId, kept.address);
  return kept.tensor;
}
