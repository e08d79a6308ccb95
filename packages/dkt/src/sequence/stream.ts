import { gather, type Log, type Random } from '@knowtrace/core';
import { type Batch, emptyState, packLanes, sigmoidLoss } from '@knowtrace/nn';
import type { Network } from './network.js';
import { rowsOfLog, writeBatch } from './rows.js';

/** Enough for four threads, and few enough that gradients reach some fifty answers back. */
const LANES = 32;
const STEPS = 48;

export const DEFAULT_BATCH_SIZE = LANES * STEPS;

function* shuffledLearners(
  count: number,
  epochs: number,
  random: Random,
): Generator<number, undefined> {
  for (let epoch = 0; epoch < epochs; epoch++) yield* random.permutation(count);
}

/**
 * Training batches without padding. Each lane runs through learners back to back, and its state
 * carries over from batch to batch. Sequences of any length thus give batches of one size, and a
 * learner's whole past reaches each prediction, though gradients stop at a batch's edge.
 */
export function* trainingBatches(
  network: Network,
  log: Log,
  { epochs, batchSize, random }: { epochs: number; batchSize: number; random: Random },
): Generator<Batch<string>> {
  const laneCount = Math.min(
    log.learners.length,
    Math.max(LANES, Math.floor(batchSize / STEPS)),
    Math.ceil(batchSize / 16),
  );
  const steps = Math.ceil(batchSize / laneCount);
  const source = rowsOfLog(network, log);
  const queue = shuffledLearners(log.learners.length, epochs, random);
  const cursors = Array.from({ length: laneCount }, () => ({
    row: 0,
    start: 0,
    end: 0,
    track: undefined as unknown,
  }));
  const states = cursors.map(() => emptyState('lstm', network.hidden));

  // Lane by lane, before packing.
  const rowAt = new Int32Array(laneCount * steps);
  const resetAt = new Int32Array(laneCount * steps);
  const trackAt: unknown[] = new Array(laneCount * steps).fill(undefined);
  let lanes = packLanes([]);
  let cells = lanes.lane;

  for (;;) {
    const lengths = cursors.map((cursor, lane) => {
      for (let step = 0; step < steps; step++) {
        if (cursor.row === cursor.end) {
          const learner = queue.next().value;
          if (learner === undefined) return step;
          cursor.row = cursor.start = log.offsets[learner];
          cursor.end = log.offsets[learner + 1];
          cursor.track = network.startTrack(log.learners[learner]);
        }
        const cell = lane * steps + step;
        resetAt[cell] = Number(cursor.row === cursor.start);
        trackAt[cell] = cursor.track;
        rowAt[cell] = cursor.row++;
      }
      return steps;
    });
    if (cells.length !== rowAt.length || lengths.some((length) => length < steps)) {
      lanes = packLanes(lengths);
      cells = lanes.lane.map((lane, at) => lane * steps + lanes.step[at]);
    }
    if (cells.length === 0) return;

    const rows = gather(rowAt, cells);
    const carry = { lanes, states, resets: gather(resetAt, cells) };
    const forward = writeBatch(network, source, rows, (at) => trackAt[cells[at]]);
    // The last batches are short, and count for less.
    const targets = network
      .targets(gather(log.grade, rows))
      .map((target) => ({ ...target, weight: target.weight / batchSize }));
    yield {
      used: forward.used,
      loss: (weights) =>
        sigmoidLoss(
          forward.logits(weights, forward.states(weights, carry, random), random),
          targets,
        ),
    };
  }
}
