import { seededRandom } from '@knowtrace/core';
import { compute, openRuntime, tf } from '@knowtrace/nn';
import { expect } from 'vitest';

export const randomTensor = (shape, random) =>
  tf.tensor2d(
    Float32Array.from({ length: shape[0] * shape[1] }, () => random.normal() / 2),
    shape,
  );

/** Compares two functions of random tensors with these shapes, in value and in every gradient. */
export async function expectSameOperation(backend, shapes, fused, stock, fixedPoint = false) {
  compute({ ...(await openRuntime({ backend })), fixedPoint }, () => {
    const random = seededRandom(1);
    const inputs = shapes.map((shape) => randomTensor(shape, random));
    const dOutput = randomTensor(stock(...inputs).shape, random);
    const [actual, expected] = [fused, stock].map((operation) => {
      const { value, grads } = tf.valueAndGrads(operation)(inputs, dOutput);
      return [value, ...grads];
    });
    expected.forEach((tensor, i) => {
      expect(actual[i].shape).toEqual(tensor.shape);
      const values = actual[i].dataSync();
      const exact = tensor.dataSync();
      const errors = exact.map((value, j) => Math.abs(value - values[j]));
      const typical = Math.hypot(...exact) / Math.sqrt(exact.length);
      if (fixedPoint) {
        expect(Math.hypot(...errors) / Math.hypot(...exact)).toBeLessThan(0.03);
        expect(Math.max(...errors)).toBeLessThan(0.25 * typical);
      } else {
        const shares = errors.map((error, j) => error / (1 + Math.abs(exact[j])));
        expect(Math.max(...shares)).toBeLessThan(5e-5);
      }
    });
  });
}
