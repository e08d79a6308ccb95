import type { Random } from '@knowtrace/core';
import {
  constant,
  dense,
  dropout,
  recurrent,
  segmentPool,
  segmentSoftmax,
  type Tensors,
  weighPair,
} from '@knowtrace/nn';
import { FROM_PEERS } from '../features/names.js';
import type { Block } from '../features/view.js';
import type { Batch } from './batch.js';
import type { Matrix } from './neighbours.js';
import type { Shape } from './weights.js';

export interface Pass {
  /** From `hearNeighbours`. Without it, nobody has neighbours. */
  readonly heard?: Matrix;
  /** Features that take their typical values. */
  readonly without?: ReadonlySet<string>;
  /** For dropout, in training. */
  readonly random?: Random;
}

/**
 * Each learner's logit of needing help, which is all that a softmax over two classes depends on,
 * and the temporal attention α.
 *   h = A-GRU([x; e])      u = T-GRU(walk)      f(y) = w · tanh(V y)
 *   m = [γ_T u; γ_A h], with (γ_T, γ_A) = softmax(f(u), f(h))
 *   α = softmax over steps of Wᵀ tanh(V' m)     q = α m
 * Beyond the paper, a hidden layer joins q with the learner's summary, which also has a linear path.
 */
export function classify(shape: Shape, weights: Tensors<string>, batch: Batch, pass: Pass) {
  const { view, lanes, visits, rows, learners } = batch;
  const without = shape.graph ? pass.without : FROM_PEERS;
  const input = (block: Block, wanted: Int32Array) =>
    constant(view.read(block, wanted, without), view.encoding.scales[block].length);
  const gru = (name: string, ...inputs: Matrix[]) =>
    recurrent('gru', {
      inputs,
      inputWeights: weights[`${name}Input`],
      stateWeights: weights[`${name}State`],
      lanes,
      emit: 'after',
    });
  const score = (values: Matrix, keys: string, scores: string) =>
    dense([dense([values], weights[keys], 'tanh')], weights[scores]);

  let states: Matrix;
  if (shape.graph) {
    const heard =
      pass.heard ?? constant(new Float32Array(visits.length * shape.hidden), shape.hidden);
    const h = gru('attribute', input('visits', visits), heard);
    const u = gru('topology', input('walks', visits));
    const f = (y: Matrix) => score(y, 'sideKeys', 'sideScore');
    states = weighPair([u, h], [f(u), f(h)]);
  } else {
    states = gru('attribute', input('visits', visits));
  }

  const attention = segmentSoftmax({ keys: score(states, 'timeKeys', 'timeScores') }, rows);
  const pooled = dropout(segmentPool(attention, states, rows), shape.dropout, pass.random);
  if (shape.features === 'paper') return { logits: dense([pooled], weights.output), attention };
  const summary = input('summary', learners);
  const joint = dense([pooled, summary], weights.joint, 'relu');
  const logits = dense([dropout(joint, shape.dropout, pass.random), summary], weights.output);
  return { logits, attention };
}
