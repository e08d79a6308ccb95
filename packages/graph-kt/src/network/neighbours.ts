import { range } from '@knowtrace/core';
import {
  constant,
  dense,
  lookup,
  type Segments,
  type SparseRows,
  segmentPool,
  segmentSoftmax,
  type Tensors,
  tf,
} from '@knowtrace/nn';
import type { View } from '../features/view.js';
import type { Neighbourhood } from '../graph/sample.js';

export type Matrix = Tensors<string>[string];

const LEAK = 0.2;

/** Sparse rows that each add up `each` rows of a table. */
function sums(indices: Int32Array, each: number): SparseRows {
  const starts = new Int32Array(indices.length / each + 1);
  for (let row = 0; row < starts.length; row++) starts[row] = row * each;
  return { starts, indices, weights: new Float32Array(indices.length).fill(1) };
}

export const pickRows = (table: Matrix, rows: Int32Array): Matrix => lookup(table, sums(rows, 1));

/** w · [V g_j; V g_v] splits in two, so each node scores once as a neighbour (row 2j) and once as itself. */
function scorePairs({ starts, indices }: Segments): SparseRows {
  const pairs = new Int32Array(2 * indices.length);
  for (let node = 0; node < starts.length - 1; node++) {
    for (let e = starts[node]; e < starts[node + 1]; e++) {
      pairs[2 * e] = 2 * indices[e];
      pairs[2 * e + 1] = 2 * node + 1;
    }
  }
  return sums(pairs, 2);
}

/**
 * e, what each of a batch's visits hears from its neighbours. It is 0 for one who has none.
 *   β_j = softmax_j LeakyReLU(w_k · [V_k g_j; V_k g_v])     AGG_k(v) = Σ β_j V_k g_j
 *   g^K = x     g^(k-1)_v = σ(W_k [g^k_v; AGG_k(v)])        e = AGG_1(v)
 */
export function hearNeighbours(
  weights: Tensors<string>,
  view: View,
  { visits, hops }: Neighbourhood,
): Matrix {
  let nodes = constant(view.read('visits', visits), view.encoding.scales.visits.length);
  for (let k = hops.length; ; k--) {
    const neighbours = hops[k - 1];
    const projected = dense([nodes], weights[`project${k}`]);
    const halves = tf.reshape(dense([projected], weights[`attend${k}`]), [-1, 1]) as Matrix;
    const shares = segmentSoftmax(lookup(halves, scorePairs(neighbours)), neighbours, LEAK);
    const heard = segmentPool(shares, projected, neighbours);
    if (k === 1) return heard;
    const own = pickRows(nodes, range(heard.shape[0]));
    nodes = dense([own, heard], weights[`merge${k}`], 'sigmoid');
  }
}
