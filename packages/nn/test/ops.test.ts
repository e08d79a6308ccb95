import { seededRandom } from '@knowtrace/core';
import {
  compute,
  constant,
  corner,
  dense,
  dropout,
  emptyState,
  lookup,
  openRuntime,
  packLanes,
  plus,
  recurrent,
  scoreRows,
  sigmoidLoss,
  tf,
  times,
} from '@knowtrace/nn';
import { describe, expect } from 'vitest';
import { backendTests } from '../../../test/support.js';
import { expectSameOperation, randomTensor } from './support.js';

const sparse = {
  starts: Int32Array.of(0, 2, 2, 3, 6, 7),
  indices: Int32Array.of(0, 2, 1, 2, 2, 0, 1),
  weights: Float32Array.of(0.5, 1, -2, 0.25, 0.25, 1, 3),
};
const sparseAsDense = () =>
  tf.tensor2d([
    [0.5, 0, 1],
    [0, 0, 0],
    [0, -2, 0],
    [1, 0, 0.5],
    [0, 3, 0],
  ]);

const stockAffine = (inputs, weights) =>
  tf.matMul(tf.concat([...inputs, tf.ones([inputs[0].shape[0], 1])], 1), weights);

const STOCK_CELLS = {
  lstm([h, c], fromInput, stateWeights) {
    const [i, g, f, o] = tf.split(tf.add(fromInput, tf.matMul(h, stateWeights)), 4, 1);
    const cell = tf.add(tf.mul(tf.sigmoid(tf.add(f, 1)), c), tf.mul(tf.sigmoid(i), tf.tanh(g)));
    return [tf.mul(tf.sigmoid(o), tf.tanh(cell)), cell];
  },
  gru([h], fromInput, stateWeights) {
    const [xr, xz, xn] = tf.split(fromInput, 3, 1);
    const [hr, hz, hn] = tf.split(tf.matMul(h, stateWeights), 3, 1);
    const keep = tf.sigmoid(tf.add(xz, hz));
    const candidate = tf.tanh(tf.add(xn, tf.mul(tf.sigmoid(tf.add(xr, hr)), hn)));
    return [tf.add(tf.mul(keep, h), tf.mul(tf.sub(1, keep), candidate))];
  },
};

function stockScan(cell, gates, stateWeights, { lanes, resets, emit }) {
  const zeros = tf.zeros([1, stateWeights.shape[0]]);
  const states = [];
  const outputs = Array.from(lanes.lane, (lane, row) => {
    const before = resets?.[row] || !states[lane] ? [zeros, zeros] : states[lane];
    states[lane] = STOCK_CELLS[cell](before, tf.slice(gates, [row, 0], [1, -1]), stateWeights);
    return emit === 'before' ? before[0] : states[lane][0];
  });
  return tf.concat(outputs);
}

describe.each(backendTests)('on %s', (backend, test) => {
  for (const activation of [undefined, 'relu', 'tanh', 'sigmoid']) {
    test(`dense (${activation}) equals stock operations`, async () => {
      for (const [rows, outputs] of [
        [1, 1],
        [7, 13],
        [150, 140],
      ]) {
        await expectSameOperation(
          backend,
          [
            [rows, 5],
            [rows, 18],
            [24, outputs],
          ],
          (a, b, weights) => dense([a, b], weights, activation),
          (a, b, weights) => (tf[activation] ?? tf.clone)(stockAffine([a, b], weights)),
        );
      }
    });
  }

  test('products in fixed point stay close to stock operations', async () => {
    // Each size leaves every remainder by four once, and the last makes four slices.
    for (const [rows, depth, width] of [
      [131, 45, 141],
      [34, 34, 34],
      [429, 47, 36],
      [1060, 32, 35],
    ]) {
      await expectSameOperation(
        backend,
        [
          [rows, depth],
          [depth + 1, width],
        ],
        (x, weights) => dense([x], weights),
        (x, weights) => stockAffine([x], weights),
        true,
      );
    }
    const scan = { lanes: packLanes(Array(11).fill(3)), emit: 'after' };
    await expectSameOperation(
      backend,
      [
        [33, 3],
        [4, 4 * 36],
        [36, 4 * 36],
      ],
      (x, inputWeights, stateWeights) =>
        recurrent('lstm', { ...scan, inputs: [x], inputWeights, stateWeights }),
      (x, inputWeights, stateWeights) =>
        stockScan('lstm', stockAffine([x], inputWeights), stateWeights, scan),
      true,
    );
  });

  test('fixed point does not overflow, and keeps tiny rows beside huge ones', async () => {
    compute({ ...(await openRuntime({ backend })), fixedPoint: true }, () => {
      const sizes = Array.from({ length: 32 }, (_, row) => [10 ** ((row - 20) / 2)]);
      // Operands that point the same way give the largest sum, and rounding may lengthen both.
      for (const depth of [32, 33, 50, 99, 200, 801, 2048]) {
        const weights = tf.concat([tf.fill([depth, 32], -1), tf.zeros([1, 32])]);
        const sums = dense([tf.tile(sizes, [1, depth])], weights).arraySync();
        expect(sums.map(([sum], row) => sum / sizes[row][0] / depth)).toEqual(
          sizes.map(() => expect.closeTo(-1, 0.5)),
        );
      }
    });
  });

  test('plus and times equal stock operations', () =>
    expectSameOperation(
      backend,
      [
        [3, 7],
        [3, 7],
      ],
      (a, b) => plus(times(a, b), a),
      (a, b) => tf.add(tf.mul(a, b), a),
    ));

  test('a result that is kept outlasts its computation', async () => {
    const runtime = await openRuntime({ backend });
    const twice = (value) => plus(...[0, 1].map(() => constant(Float32Array.of(value), 1)));
    const kept = compute(runtime, () => tf.keep(twice(3)));
    compute(runtime, () => twice(5).dataSync());
    expect(compute(runtime, () => times(kept, kept).arraySync())).toEqual([[36]]);
    kept.dispose();
  });

  test('corner equals a slice and a pad', () =>
    expectSameOperation(
      backend,
      [[5, 6]],
      (values) => corner(values, 3, 9),
      (values) =>
        tf.pad(tf.slice(values, [0, 0], [3, 6]), [
          [0, 0],
          [0, 3],
        ]),
    ));

  test('lookup equals a product with the dense rows', () =>
    expectSameOperation(
      backend,
      [[3, 11]],
      (table) => lookup(table, sparse),
      (table) => tf.matMul(sparseAsDense(), table),
    ));

  test('scoreRows equals stock operations', () =>
    expectSameOperation(
      backend,
      [
        [5, 6],
        [3, 7],
      ],
      (states, table) => scoreRows(states, table, sparse),
      (states, table) =>
        tf.sum(
          tf.mul(tf.concat([states, tf.ones([5, 1])], 1), tf.matMul(sparseAsDense(), table)),
          1,
          true,
        ),
    ));

  test('sigmoidLoss equals stock losses, and leaves out rows without a target', () =>
    expectSameOperation(
      backend,
      [[3, 2]],
      (logits) =>
        sigmoidLoss(logits, [
          { loss: 'squared', values: [0.2, 1, 0.7], weight: 2 },
          { loss: 'crossEntropy', values: [1, 0.25, Number.NaN], weight: 0.5 },
        ]),
      (logits) => {
        const [first, second] = tf.unstack(logits, 1);
        const squared = tf.sum(tf.squaredDifference(tf.sigmoid(first), [0.2, 1, 0.7]));
        const entropy = tf.losses.sigmoidCrossEntropy(
          [1, 0.25],
          tf.slice(second, 0, 2),
          undefined,
          0,
          tf.Reduction.SUM,
        );
        return tf.reshape(tf.add(tf.mul(squared, 2), tf.mul(entropy, 0.5)), [1, 1]);
      },
    ));

  test('the Huber loss equals stock operations', () =>
    expectSameOperation(
      backend,
      [[3, 1]],
      (logits) => sigmoidLoss(logits, [{ loss: 'huber', values: [0, 0.5, 0.9], weight: 1 }]),
      (logits) => {
        const squares = tf.squaredDifference(tf.sigmoid(logits), [[0], [0.5], [0.9]]);
        return tf.sum(tf.sub(tf.sqrt(tf.add(squares, 0.01)), 0.1), 0, true);
      },
    ));

  test('dropout zeroes its share, keeps the mean, and masks the gradient alike', async () => {
    compute(await openRuntime({ backend }), () => {
      const ones = tf.ones([400, 201]);
      const { value, grad } = tf.valueAndGrad((x) => dropout(x, 0.25, seededRandom(1)))(ones);
      expect(value.dataSync().filter((x) => x === 0).length / ones.size).toBeCloseTo(0.25, 2);
      expect(tf.mean(value).dataSync()[0]).toBeCloseTo(1, 1);
      expect(grad.dataSync()).toEqual(value.dataSync());
    });
  });

  for (const [cell, gates] of [
    ['lstm', 4],
    ['gru', 3],
  ]) {
    for (const [hidden, emit] of [
      [8, 'before'],
      [12, 'after'],
      [5, 'after'],
    ]) {
      test(`${cell} of ${hidden} units equals stock operations, emitting the state ${emit}`, () => {
        const lanes = packLanes([3, 0, 6, 1, 2, 2, 4, 1, 1, 3, 2]);
        const scan = { lanes, emit, resets: lanes.step.map((step) => Number(step === 3)) };
        return expectSameOperation(
          backend,
          [
            [25, 3],
            [4, gates * hidden],
            [hidden, gates * hidden],
          ],
          (x, inputWeights, stateWeights) =>
            recurrent(cell, { ...scan, inputs: [x], inputWeights, stateWeights }),
          (x, inputWeights, stateWeights) =>
            stockScan(cell, stockAffine([x], inputWeights), stateWeights, scan),
        );
      });
    }

    test(`${cell} looks rows up in a projected table`, () => {
      const scan = { lanes: packLanes([2, 3]), emit: 'after' };
      return expectSameOperation(
        backend,
        [
          [3, 2],
          [3, gates * 4],
          [4, gates * 4],
        ],
        (table, inputWeights, stateWeights) =>
          recurrent(cell, { ...scan, inputs: [table], lookup: sparse, inputWeights, stateWeights }),
        (table, inputWeights, stateWeights) =>
          stockScan(
            cell,
            tf.matMul(sparseAsDense(), stockAffine([table], inputWeights)),
            stateWeights,
            scan,
          ),
      );
    });

    test(`${cell} carries its state from one call to the next`, async () => {
      compute(await openRuntime({ backend }), () => {
        const random = seededRandom(2);
        const [x, inputWeights, stateWeights] = [
          [4, 3],
          [4, gates * 6],
          [6, gates * 6],
        ].map((shape) => randomTensor(shape, random));
        const run = (input, states) =>
          recurrent(cell, {
            inputs: [input],
            inputWeights,
            stateWeights,
            lanes: packLanes([0, input.shape[0]]),
            states,
            emit: 'after',
          });
        const states = [emptyState(cell, 6), emptyState(cell, 6)];
        const halves = tf.split(x, 2).map((half) => run(half, states));
        expect(tf.concat(halves).dataSync()).toEqual(run(x).dataSync());
      });
    });
  }
});
