import type { Tensor2D, TensorInfo } from '@tensorflow/tfjs-core';
import { tf } from './backend.js';
import { type Matrix, valuesOf } from './kernels/memory.js';

/** The data id of a tensor whose values are in the kernels' memory, for as long as it has a matrix. */
class Resident {
  constructor(public matrix: Matrix | undefined) {}
}

/**
 * The kernels' memory as a TensorFlow.js back end that only stores. Fused operations thus pass
 * tensors to each other without a copy, and TensorFlow.js moves one when a stock operation needs it.
 */
class Residence extends tf.KernelBackend {
  override readSync(id: object): Float32Array {
    return valuesOf((id as Resident).matrix as Matrix).slice();
  }

  override async read(id: object): Promise<Float32Array> {
    return this.readSync(id);
  }

  /** A tensor is moved before its data is shared. */
  override refCount(): number {
    return 1;
  }

  override disposeData(): boolean {
    return true;
  }
}

const residence = new Residence();

export function residentTensor(matrix: Matrix): Tensor2D {
  const shape = [matrix.rows, matrix.columns];
  const info: TensorInfo = { dataId: new Resident(matrix), shape, dtype: 'float32' };
  return tf.engine().makeTensorFromTensorInfo(info, residence) as Tensor2D;
}

/** Where the tensor's values are, if they are in the kernels' memory. */
export function addressOf({ dataId }: TensorInfo): number | undefined {
  return dataId instanceof Resident ? dataId.matrix?.address : undefined;
}

/** Before its memory is freed. A tensor that the user keeps goes to the active back end. */
export function evict({ dataId }: Tensor2D): void {
  const engine = tf.engine();
  if (engine.state.tensorInfo.get(dataId)?.backend === residence)
    engine.moveData(tf.backend(), dataId);
  (dataId as Resident).matrix = undefined;
}
