import { InputError } from '../errors.js';
import { clamp } from '../math.js';
import type { Random } from '../random.js';
import type { Log } from './log.js';
import { takeRows } from './take.js';

/** The learners with these numbers, in this order. */
export function selectLearners(log: Log, learners: ArrayLike<number>): Log {
  const offsets = new Int32Array(learners.length + 1);
  for (let i = 0; i < learners.length; i++) {
    offsets[i + 1] = offsets[i] + log.offsets[learners[i] + 1] - log.offsets[learners[i]];
  }
  const rows = new Int32Array(offsets[learners.length]);
  for (let i = 0; i < learners.length; i++) {
    const shift = log.offsets[learners[i]] - offsets[i];
    for (let row = offsets[i]; row < offsets[i + 1]; row++) rows[row] = row + shift;
  }
  return {
    ...takeRows(log, rows),
    learners: Array.from(learners, (l) => log.learners[l]),
    offsets,
  };
}

/** The answers that `keep` accepts. Learners who are left with none are left out. */
export function filterAnswers(log: Log, keep: (row: number, learner: number) => boolean): Log {
  const rows = new Int32Array(log.grade.length);
  const learners: string[] = [];
  const offsets = [0];
  let kept = 0;
  log.learners.forEach((name, l) => {
    for (let row = log.offsets[l]; row < log.offsets[l + 1]; row++) {
      if (keep(row, l)) rows[kept++] = row;
    }
    if (kept > offsets[learners.length]) {
      learners.push(name);
      offsets.push(kept);
    }
  });
  return { ...takeRows(log, rows.subarray(0, kept)), learners, offsets: Int32Array.from(offsets) };
}

/** Holds a share of the learners out at random. Each side gets at least one, in the log's order. */
export function splitLearners(log: Log, share: number, random: Random): { kept: Log; held: Log } {
  const count = log.learners.length;
  if (!(share > 0 && share < 1)) {
    throw new InputError(`The share to hold out must lie between 0 and 1, not ${share}.`);
  }
  if (count < 2) throw new InputError(`A split needs at least 2 learners; the data has ${count}.`);
  const order = random.permutation(count);
  const cut = clamp(Math.round(count * share), 1, count - 1);
  return {
    kept: selectLearners(log, order.subarray(cut).sort()),
    held: selectLearners(log, order.subarray(0, cut).sort()),
  };
}

/** For each row, the number of its learner. */
export function learnerOfRows(log: Log): Int32Array {
  const learner = new Int32Array(log.grade.length);
  for (let l = 0; l < log.learners.length; l++) learner.fill(l, log.offsets[l], log.offsets[l + 1]);
  return learner;
}
