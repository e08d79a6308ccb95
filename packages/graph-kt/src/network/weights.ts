import type { Random } from '@knowtrace/core';
import { layerWeight, randomWeight, type Weight, type Weights } from '@knowtrace/nn';
import type { Encoding } from '../features/view.js';
import type { RiskSettings } from '../settings.js';

export interface Shape extends RiskSettings {
  /** False for the twin that sees each learner alone. */
  readonly graph: boolean;
}

/** The names are those that `neighbours.ts` and `classify.ts` read. */
export function initialWeights(
  { hidden, hops, heads, graph, features }: Shape,
  { scales }: Encoding,
  random: Random,
): Weights<string> {
  const weights: Record<string, Weight> = {};
  const layer = (name: string, inputs: number, outputs: number, gain?: number) => {
    weights[name] = layerWeight(inputs, outputs, random, gain);
  };
  const gru = (name: string, inputs: number) => {
    layer(`${name}Input`, inputs, 3 * hidden);
    weights[`${name}State`] = randomWeight(hidden, 3 * hidden, 0.5 / Math.sqrt(hidden), random);
  };

  const own = scales.visits.length;
  gru('attribute', own + (graph ? hidden : 0));
  if (graph) {
    for (let k = hops; k >= 1; k--) {
      const width = k === hops ? own : hidden;
      layer(`project${k}`, width, hidden);
      layer(`key${k}`, hidden, 1, 0.5);
      layer(`query${k}`, hidden, 1, 0.5);
      if (k > 1) layer(`merge${k}`, width + hidden, hidden, 2);
    }
    gru('topology', scales.walks.length);
    layer('sideKeys', hidden, hidden);
    layer('sideScore', hidden, 1, 0.5);
  }
  const state = graph ? 2 * hidden : hidden;
  layer('timeKeys', state, hidden);
  layer('timeScores', hidden, heads);
  if (features === 'paper') {
    layer('output', heads * state, 1);
  } else {
    layer('joint', heads * state + scales.summary.length, 2 * hidden);
    layer('output', 2 * hidden + scales.summary.length, 1, 0.1);
  }
  return weights;
}
