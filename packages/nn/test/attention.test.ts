import { headOverlap, segmentPool, segmentSoftmax, tf, weighPair } from '@knowtrace/nn';
import { describe } from 'vitest';
import { backendTests } from '../../../test/support.js';
import { expectSameOperation } from './support.js';

// The second segment is empty, rows repeat, and no entry names row 3.
const segments = {
  starts: Int32Array.of(0, 3, 3, 4, 8),
  indices: Int32Array.of(0, 2, 1, 2, 4, 4, 0, 1),
};

/** A function of each segment's first entry and length, with the results stacked. */
const bySegment = (work) =>
  tf.concat(
    [...segments.starts.subarray(1)].flatMap((end, s) =>
      work(segments.starts[s], end - segments.starts[s], s),
    ),
  );
const rowsOf = (tensor, first, count) => tf.slice(tensor, [first, 0], [count, -1]);
const pick = (tensor) => tf.concat([...segments.indices].map((row) => rowsOf(tensor, row, 1)));

const stockSoftmax = (keys, change) =>
  bySegment((first, count, s) => {
    if (count === 0) return [];
    return tf.transpose(tf.softmax(tf.transpose(change(rowsOf(pick(keys), first, count), s))));
  });

describe.each(backendTests)('on %s', (backend, test) => {
  test('segmentSoftmax equals a softmax of each slice', () =>
    expectSameOperation(
      backend,
      [[5, 3]],
      (keys) => segmentSoftmax({ keys }, segments),
      (keys) => stockSoftmax(keys, (slice) => slice),
    ));

  test('segmentSoftmax adds queries through a leaky ReLU', () =>
    expectSameOperation(
      backend,
      [
        [5, 2],
        [5, 2],
      ],
      (keys, queries) => segmentSoftmax({ keys, queries, leak: 0.2 }, segments),
      (keys, queries) =>
        stockSoftmax(keys, (slice, s) => tf.leakyRelu(tf.add(slice, rowsOf(queries, s, 1)), 0.2)),
    ));

  test('segmentPool equals products of slices', () =>
    expectSameOperation(
      backend,
      [
        [8, 3],
        [5, 7],
      ],
      (shares, values) => segmentPool(shares, values, segments),
      (shares, values) => {
        const picked = pick(values);
        return bySegment((first, count) => {
          if (count === 0) return tf.zeros([1, 21]);
          const [alpha, rows] = [shares, picked].map((tensor) => rowsOf(tensor, first, count));
          return tf.reshape(tf.matMul(alpha, rows, true), [1, -1]);
        });
      },
    ));

  test('headOverlap equals the squared distance of ααᵀ from the identity', () =>
    expectSameOperation(
      backend,
      [[8, 3]],
      (shares) => headOverlap(shares, segments, 0.3),
      (shares) => {
        const excesses = bySegment((first, count) => {
          if (count === 0) return tf.eye(3);
          const alpha = rowsOf(shares, first, count);
          return tf.sub(tf.matMul(alpha, alpha, true), tf.eye(3));
        });
        return tf.reshape(tf.mul(0.3, tf.sum(tf.square(excesses))), [1, 1]);
      },
    ));

  test('weighPair equals a softmax and two products', () =>
    expectSameOperation(
      backend,
      [
        [6, 5],
        [6, 5],
        [6, 1],
        [6, 1],
      ],
      (a, b, scoreA, scoreB) => weighPair([a, b], [scoreA, scoreB]),
      (a, b, scoreA, scoreB) => {
        const [shareA, shareB] = tf.split(tf.softmax(tf.concat([scoreA, scoreB], 1)), 2, 1);
        return tf.concat([tf.mul(a, shareA), tf.mul(b, shareB)], 1);
      },
    ));
});
