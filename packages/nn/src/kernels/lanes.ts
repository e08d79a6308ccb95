/** Lanes that one thread takes through their steps together: two tiles of a matrix product. */
export const GROUP_LANES = 8;

/**
 * Sequences of any lengths, laid out without padding. They are sorted by length and cut into
 * groups; a group's rows come step by step, and each step holds the lanes that still run.
 * A lane's rows therefore come in the order of its steps.
 */
export interface Lanes {
  /** For each row, its lane and its step in that lane. */
  readonly lane: Int32Array;
  readonly step: Int32Array;
  /** The lanes from longest to shortest, without empty ones. */
  readonly order: readonly number[];
  /** Where each group's steps begin in `stepRows`, and where each step's rows begin. */
  readonly groupSteps: Int32Array;
  readonly stepRows: Int32Array;
}

/** The lanes that are not empty, by a counting sort. Those of one length keep their order. */
export function longestFirst(lengths: ArrayLike<number>): number[] {
  let longest = 0;
  for (let lane = 0; lane < lengths.length; lane++) longest = Math.max(longest, lengths[lane]);
  const next = new Int32Array(longest + 1);
  for (let lane = 0; lane < lengths.length; lane++)
    if (lengths[lane] > 0) next[lengths[lane] - 1]++;
  for (let length = longest; length > 0; length--) next[length - 1] += next[length];
  const order = new Array<number>(next[0]).fill(0);
  for (let lane = 0; lane < lengths.length; lane++)
    if (lengths[lane] > 0) order[next[lengths[lane]]++] = lane;
  return order;
}

export function packLanes(lengths: ArrayLike<number>): Lanes {
  const order = longestFirst(lengths);
  let rows = 0;
  for (let slot = 0; slot < order.length; slot++) rows += lengths[order[slot]];

  const both = new Int32Array(2 * rows);
  const [lane, step] = [both.subarray(0, rows), both.subarray(rows)];
  const groupSteps = [0];
  const stepRows = [0];
  let row = 0;
  for (let first = 0; first < order.length; first += GROUP_LANES) {
    const end = Math.min(first + GROUP_LANES, order.length);
    for (let t = 0; t < lengths[order[first]]; t++) {
      for (let slot = first; slot < end && t < lengths[order[slot]]; slot++) {
        lane[row] = order[slot];
        step[row++] = t;
      }
      stepRows.push(row);
    }
    groupSteps.push(stepRows.length - 1);
  }
  return {
    lane,
    step,
    order,
    groupSteps: new Int32Array(groupSteps),
    stepRows: new Int32Array(stepRows),
  };
}
