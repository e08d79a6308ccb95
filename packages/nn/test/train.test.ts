import { seededRandom } from '@knowtrace/core';
import {
  constant,
  dense,
  layerWeight,
  lookup,
  openRuntime,
  plus,
  tf,
  times,
  train,
} from '@knowtrace/nn';
import { describe, expect } from 'vitest';
import { backendTests } from '../../../test/support.js';

const weight = (...values) => ({ values: Float32Array.from(values), columns: 1 });
const repeat = (count, batch) => Array(count).fill(batch);
const towards = (target) => ({ loss: ({ w }) => tf.sum(tf.squaredDifference(w, target)) });

describe.each(backendTests)('on %s', (backend, test) => {
  test("steps equal those of TensorFlow.js's own Adam, with a penalty on size", async () => {
    const runtime = await openRuntime({ backend });
    const start = [1, -2, 3, 0.5, 0, 7];
    const initial = { w: { values: Float32Array.from(start), columns: 6 } };
    const { weights } = await train({
      runtime,
      initial,
      batches: repeat(20, towards(2)),
      learningRate: 0.1,
      sizePenalty: 0.7,
    });

    const w = tf.variable(tf.tensor1d(start));
    const adam = tf.train.adam(0.1, 0.9, 0.999, 1e-9);
    const penalised = () => tf.add(towards(2).loss({ w }), tf.mul(0.7, tf.sum(tf.square(w))));
    for (let step = 0; step < 20; step++) adam.minimize(penalised, false, [w]);
    w.dataSync().forEach((value, i) => {
      expect(weights.w.values[i]).toBeCloseTo(value, 3);
    });
  });

  test('the gradients of a weight that is used twice are summed', async () => {
    const scaled = (w, factor) => times(w, constant(Float32Array.of(factor), 1));
    const after = async (first, second) => {
      const { weights } = await train({
        runtime: await openRuntime({ backend }),
        initial: { w: weight(0) },
        batches: [{ loss: ({ w }) => plus(scaled(w, first), scaled(w, second)) }],
        learningRate: 0.5,
      });
      return weights.w.values[0];
    };
    // Adam's first step is the learning rate, against the sign of the sum.
    expect([await after(2, -3), await after(-3, 2), await after(3, -2)]).toEqual(
      [0.5, 0.5, -0.5].map((step) => expect.closeTo(step, 5)),
    );
  });

  test('only the used rows of a table move, and decay reaches all', async () => {
    const rows = {
      starts: Int32Array.of(0, 1),
      indices: Int32Array.of(0),
      weights: Float32Array.of(1),
    };
    const { weights } = await train({
      runtime: await openRuntime({ backend }),
      initial: { table: weight(1, 1, 1) },
      batches: [{ used: { table: Int32Array.of(2) }, loss: ({ table }) => lookup(table, rows) }],
      learningRate: 0.5,
      weightDecay: 0.5,
    });
    // Adam's first step is the learning rate, and decay keeps 1 - 0.5 · 0.5.
    expect([...weights.table.values]).toEqual([0.75, 0.75, expect.closeTo(0.375, 5)]);
  });

  test('early stopping returns the best weights, not the last', async () => {
    const { weights, steps } = await train({
      runtime: await openRuntime({ backend }),
      initial: { w: weight(0) },
      batches: repeat(1000, towards(100)),
      learningRate: 0.1,
      earlyStopping: { every: 5, patience: 2, loss: ({ w }) => Math.abs(w.values[0] - 1) },
    });
    expect([steps, weights.w.values[0]]).toEqual([10, expect.closeTo(1, 1)]);
  });

  test('a loss that is not a number stops training with an error', async () => {
    const training = {
      runtime: await openRuntime({ backend }),
      initial: { w: weight(0) },
      learningRate: 0.1,
    };
    await expect(train({ ...training, batches: [towards(Number.NaN)] })).rejects.toThrow(
      /diverged/,
    );
  });

  test('threads and concurrent trainings change no bit, and no tensor is left', async () => {
    const random = seededRandom(1);
    const inputs = Float32Array.from({ length: 1000 * 100 }, () => random.normal());
    const initial = { w: layerWeight(100, 100, random) };
    const batches = repeat(150, {
      loss: ({ w }) => tf.mean(dense([constant(inputs, 100)], w, 'tanh')),
    });
    const runtime = await openRuntime({ backend });
    const tensorsBefore = tf.memory().numTensors;
    const [one, three] = await Promise.all(
      [1, 3].map((threads) =>
        train({ runtime: { ...runtime, threads }, initial, batches, learningRate: 0.01 }),
      ),
    );
    expect(one.weights.w.values).not.toEqual(initial.w.values);
    expect(three.weights.w.values).toEqual(one.weights.w.values);
    expect(tf.memory().numTensors).toBe(tensorsBefore);
  });
});
