import { compute, constant, dense, openRuntime, tensorsOf, tf } from '@knowtrace/nn';
import { describe, expect } from 'vitest';
import { backendTests } from '../../../test/support.js';

describe.each(backendTests)('on %s', (backend, test) => {
  test('kept weights stay right while far more pass through than can be kept', async () => {
    const runtime = await openRuntime({ backend });
    const filled = (value) => ({
      layer: { values: new Float32Array(256 * 256).fill(value), columns: 256 },
    });
    const apply = (weights) =>
      compute(
        runtime,
        () =>
          dense(
            [constant(new Float32Array(255).fill(1), 255)],
            tensorsOf(weights).layer,
          ).dataSync()[0],
      );
    const steady = filled(-1);
    const tensorsBefore = tf.memory().numTensors;
    for (let value = 0; value < 200; value++)
      expect([apply(filled(value)), apply(steady)]).toEqual([256 * value, -256]);
    expect(tf.memory().numTensors - tensorsBefore).toBeLessThan(64);
  });
});
