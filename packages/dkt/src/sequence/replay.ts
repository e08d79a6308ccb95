import {
  compute,
  emptyState,
  longestFirst,
  packLanes,
  type Runtime,
  tensorsOf,
  type Weights,
} from '@knowtrace/nn';
import type { Tensor2D } from '@tensorflow/tfjs-core';
import type { Network } from './network.js';
import { type Rows, writeBatch } from './rows.js';

/** One or more trainings of one network, whose predictions are averaged. */
export interface Ensemble {
  readonly network: Network;
  readonly members: readonly Weights<string>[];
  readonly runtime: Runtime;
}

export interface LearnerState {
  readonly track: unknown;
  /** The LSTM's state in each member. */
  readonly cells: readonly Float32Array[];
}

export function startState({ network, members }: Ensemble, learner?: string): LearnerState {
  return {
    track: network.startTrack(learner),
    cells: members.map(() => emptyState('lstm', network.hidden)),
  };
}

/** Sequence s has the rows from `offsets[s]` up to `offsets[s + 1]`. */
export interface Sequences {
  readonly offsets: ArrayLike<number>;
  readonly source: Rows;
  stateOf(sequence: number): LearnerState;
}

/** Bound the memory of a batch, whatever the sequences' number and length. */
const LANES = 64;
const STEPS = 32;

/** Takes each state through its sequence. `visit` gets each member's logits for some rows at a time. */
export function replay(
  { network, members, runtime }: Ensemble,
  { offsets, source, stateOf }: Sequences,
  visit?: (rows: Int32Array, logits: Tensor2D) => void,
): void {
  const lengths: number[] = [];
  for (let next = 1; next < offsets.length; next++) lengths.push(offsets[next] - offsets[next - 1]);
  const order = longestFirst(lengths);

  for (let first = 0; first < order.length; first += LANES) {
    const group = order.slice(first, first + LANES);
    const states = group.map((sequence) => stateOf(sequence));
    for (let done = 0; done < lengths[group[0]]; done += STEPS) {
      const lanes = packLanes(
        group.map((sequence) => Math.max(0, Math.min(lengths[sequence] - done, STEPS))),
      );
      const rows = lanes.lane.map((lane, at) => offsets[group[lane]] + done + lanes.step[at]);
      const forward = writeBatch(network, source, rows, (at) => states[lanes.lane[at]].track);
      members.forEach((member, m) => {
        compute(runtime, () => {
          const weights = tensorsOf(member, forward.used);
          const before = forward.states(weights, {
            lanes,
            states: states.map(({ cells }) => cells[m]),
          });
          visit?.(rows, forward.logits(weights, before));
        });
      });
    }
  }
}
