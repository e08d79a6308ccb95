import type { NamedAttrMap, Tensor, Tensor2D } from '@tensorflow/tfjs-core';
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
  readonly inputs: readonly Tensor[];
  readonly forward: (inputs: Matrix[]) => Pass;
  pass: Pass | undefined;
}

const KERNEL = 'KnowtraceFused';

const callOf = (attrs: unknown) => (attrs as { call: Call }).call;

/** The tape walks inputs by name, which is slow where names are numbers. */
const NAMES: string[] = [];

function byPosition<T>(values: readonly T[]): Record<string, T> {
  const named: Record<string, T> = {};
  for (let i = 0; i < values.length; i++) {
    NAMES[i] ??= `input${i}`;
    named[NAMES[i]] = values[i];
  }
  return named;
}

for (const backendName of BACKENDS) {
  tf.registerKernel({
    kernelName: KERNEL,
    backendName,
    kernelFunc: ({ attrs }) => {
      const call = callOf(attrs);
      call.pass = call.forward(call.inputs.map(toMatrix));
      return toTensor(call.pass.output);
    },
  });
}

tf.registerGradient({
  kernelName: KERNEL,
  gradFunc: (dOutput, _saved, attrs) => {
    const gradients = (callOf(attrs).pass as Pass).backward(toMatrix(dOutput as Tensor));
    const asTensor = (gradient: () => Matrix) => () => toTensor(gradient());
    return byPosition(gradients.map(asTensor));
  },
});

/** Runs `forward` on matrices in the kernels' memory, as one differentiable TensorFlow.js operation. */
export function fused(inputs: readonly Tensor[], forward: (inputs: Matrix[]) => Pass): Tensor2D {
  const attrs = { call: { inputs, forward, pass: undefined } } as unknown as NamedAttrMap;
  return tf.engine().runKernel(KERNEL, byPosition(inputs), attrs) as Tensor2D;
}
