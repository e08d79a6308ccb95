import type { AnswerColumns } from './answer-columns.js';

/** How rows are compared. Rows that are `alike` must have the same `hash`. */
export interface Comparison {
  hash(row: number): number;
  alike(a: number, b: number): boolean;
  /** Whether `row` is taken up by the earlier one. If not, it stands for both from then on. */
  absorb(earlier: number, row: number): boolean;
}

/** Where each learner's timed rows start. A learner whose times rise strictly has no ties, and no rows. */
function tiedStarts({ count, learner }: AnswerColumns, time: Float64Array, learners: number) {
  const latest = new Float64Array(learners).fill(-Infinity);
  const doubtful = new Uint8Array(learners);
  const starts = new Int32Array(learners + 1);
  for (let row = 0; row < count; row++) {
    if (Number.isNaN(time[row])) continue;
    const l = learner[row];
    starts[l + 1]++;
    if (time[row] > latest[l]) latest[l] = time[row];
    else doubtful[l] = 1;
  }
  for (let l = 0; l < learners; l++) starts[l + 1] = starts[l] + starts[l + 1] * doubtful[l];
  return starts;
}

/** Offers each row to the latest row of the same learner and time that is alike. Nothing is sorted. */
export function eachTie(answers: AnswerColumns, learners: number, comparison: Comparison): void {
  const { count, learner, time } = answers;
  if (!time) return;
  const starts = tiedStarts(answers, time, learners);
  if (starts[learners] === 0) return;

  // Pairs of a row and its hash, by learner. Hashing in file order keeps the columns in the cache.
  const pairs = new Int32Array(2 * starts[learners]);
  const next = starts.slice();
  for (let row = 0; row < count; row++) {
    const at = time[row];
    const l = learner[row];
    if (Number.isNaN(at) || starts[l] === starts[l + 1]) continue;
    const i = 2 * next[l]++;
    pairs[i] = row;
    pairs[i + 1] = Math.imul(
      comparison.hash(row) + (at | 0) + (at - Math.floor(at)) * 2 ** 28,
      0x9e3779b1,
    );
  }

  let slots = new Int32Array(0);
  for (let l = 0; l < learners; l++) {
    const bits = 33 - Math.clz32(starts[l + 1] - starts[l]);
    const size = 1 << bits;
    if (slots.length < size) slots = new Int32Array(size);
    slots.fill(-1, 0, size);
    for (let i = 2 * starts[l]; i < 2 * starts[l + 1]; i += 2) {
      const row = pairs[i];
      let slot = pairs[i + 1] >>> (32 - bits);
      for (; slots[slot] >= 0; slot = (slot + 1) & (size - 1)) {
        const other = pairs[slots[slot]];
        const sameHash = pairs[slots[slot] + 1] === pairs[i + 1];
        if (sameHash && time[other] === time[row] && comparison.alike(other, row)) break;
      }
      if (slots[slot] < 0 || !comparison.absorb(pairs[slots[slot]], row)) slots[slot] = i;
    }
  }
}
