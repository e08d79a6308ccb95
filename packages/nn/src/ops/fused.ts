import type { NamedAttrMap, Tensor, Tensor2D, TensorInfo } from '@tensorflow/tfjs-core';
import { BACKENDS, tf } from '../backend.js';
import { toMatrix, toTensor } from '../compute.js';
import type { Matrix } from '../kernels/memory.js';

/** One run of an operation. It keeps what its gradient needs, and may spend that on one call. */
export interface Pass {
  readonly output: Matrix;
  /** For each input, how to get its gradient. Only those that lead to a weight are called. */
  backward(dOutput: Matrix): (() => Matrix)[];
}

/** Travels with a call on TensorFlow.js's tape, from the kernel to its gradient. */
interface Call {
  readonly forward: (inputs: Matrix[]) => Pass;
  pass?: Pass;
}

const KERNEL = 'KnowtraceFused';

const callOf = (attrs: unknown) => (attrs as { call: Call }).call;

for (const backendName of BACKENDS) {
  tf.registerKernel({
    kernelName: KERNEL,
    backendName,
    kernelFunc: ({ inputs, attrs }) => {
      const call = callOf(attrs);
      call.pass = call.forward((Object.values(inputs) as TensorInfo[]).map(toMatrix));
      return toTensor(call.pass.output);
    },
  });
}

tf.registerGradient({
  kernelName: KERNEL,
  gradFunc: (dOutput, _saved, attrs) => {
    const gradients = (callOf(attrs).pass as Pass).backward(toMatrix(dOutput as Tensor));
    const asTensor = (gradient: () => Matrix) => () => toTensor(gradient());
    return Object.fromEntries(gradients.map(asTensor).entries());
  },
});

/** Runs `forward` on matrices in the kernels' memory, as one differentiable TensorFlow.js operation. */
export function fused(inputs: readonly Tensor[], forward: (inputs: Matrix[]) => Pass): Tensor2D {
  const attrs = { call: { forward } } as unknown as NamedAttrMap;
  return tf.engine().runKernel(KERNEL, Object.fromEntries(inputs.entries()), attrs) as Tensor2D;
}
