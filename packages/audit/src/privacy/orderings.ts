import type { Random } from '@knowtrace/core';
import { mix } from './hash.js';
import { NOTHING, type View } from './views.js';

const SKETCH = 12;
/** Grades fall into bins of these widths, as shares of the gap at which they no longer agree. */
const BIN_WIDTHS = [0.4, 0.55, 0.7, 0.85];
const ROUNDS = 16;

/**
 * The index: orders of the learners in which similar ones tend to stand side by side. The first is
 * by their opening answers. The others are by MinHash sketches, as in an LSH forest: a sort adapts
 * the length of the shared prefix to how crowded the data is, at a cost of n log n.
 */
export function* orderings(
  view: View,
  learners: Int32Array,
  random: Random,
): Generator<Int32Array> {
  const { offsets, steps } = view;
  yield learners.toSorted((a, b) =>
    compareRuns(steps, offsets[a], offsets[a + 1], offsets[b], offsets[b + 1]),
  );

  const sketches = new Float64Array(view.mass.length * SKETCH);
  for (let round = 0; round < ROUNDS; round++) {
    const width = Math.round(view.agreement.length * BIN_WIDTHS[round % BIN_WIDTHS.length]);
    const binning = { width, shift: random.int(width), salt: random.int(2 ** 32) };
    for (const learner of learners) sketch(view, learner, binning, sketches);
    yield learners.toSorted((a, b) =>
      compareRuns(sketches, a * SKETCH, (a + 1) * SKETCH, b * SKETCH, (b + 1) * SKETCH),
    );
  }
}

/** Dictionary order. */
function compareRuns(values: Float64Array, a: number, endA: number, b: number, endB: number) {
  const length = Math.min(endA - a, endB - b);
  for (let k = 0; k < length; k++) {
    if (values[a + k] !== values[b + k]) return values[a + k] < values[b + k] ? -1 : 1;
  }
  return endA - a - (endB - b);
}

/** Writes the smallest hashes of a learner's binned facts, in order. Each repeat hashes anew. */
function sketch(
  { offsets, facts }: View,
  learner: number,
  { width, shift, salt }: { width: number; shift: number; salt: number },
  sketches: Float64Array,
): void {
  const first = learner * SKETCH;
  const last = first + SKETCH - 1;
  sketches.fill(Infinity, first, last + 1);
  let previousBin = -1;
  let hash = 0;
  for (let row = offsets[learner]; row < offsets[learner + 1]; row++) {
    if (facts[row] === NOTHING) continue;
    const bin = Math.floor((facts[row] + shift) / width);
    hash = mix(bin === previousBin ? hash : salt, bin);
    previousBin = bin;
    if (hash >= sketches[last]) continue;
    let at = last;
    for (; at > first && sketches[at - 1] > hash; at--) sketches[at] = sketches[at - 1];
    sketches[at] = hash;
  }
}
