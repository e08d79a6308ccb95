import { constant, corner, dense, segmentPool, segmentSoftmax, type Tensors } from '@knowtrace/nn';
import type { View } from '../features/view.js';
import type { Neighbourhood } from '../graph/sample.js';

export type Matrix = Tensors<string>[string];

const LEAK = 0.2;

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
    // w · [V g_j; V g_v] splits in two, so each node is scored once as a neighbour and once as itself.
    const [keys, queries] = ['key', 'query'].map((half) => dense([projected], weights[half + k]));
    const shares = segmentSoftmax({ keys, queries, leak: LEAK }, neighbours);
    const heard = segmentPool(shares, projected, neighbours);
    if (k === 1) return heard;
    const own = corner(nodes, heard.shape[0], nodes.shape[1]);
    nodes = dense([own, heard], weights[`merge${k}`], 'sigmoid');
  }
}
