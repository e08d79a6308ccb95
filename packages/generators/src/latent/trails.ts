import { gather, type Log, mapValues } from '@knowtrace/core';

/** Learners' answers, in which `question` numbers units. A learner may have none. */
export type Trails = Pick<Log, 'offsets' | 'question' | 'grade' | 'time' | 'behaviour'>;

/** The rows that `keep` accepts, with every learner kept in place. */
export function keepRows(trails: Trails, keep: (row: number, learner: number) => boolean): Trails {
  const kept = new Int32Array(trails.grade.length);
  const offsets = new Int32Array(trails.offsets.length);
  let count = 0;
  for (let l = 1; l < offsets.length; l++) {
    for (let row = trails.offsets[l - 1]; row < trails.offsets[l]; row++) {
      if (keep(row, l - 1)) kept[count++] = row;
    }
    offsets[l] = count;
  }
  if (count === kept.length) return trails;
  const rows = kept.subarray(0, count);
  return {
    offsets,
    question: gather(trails.question, rows),
    grade: gather(trails.grade, rows),
    time: trails.time && gather(trails.time, rows),
    behaviour: mapValues(trails.behaviour, (column: Float32Array) => gather(column, rows)),
  };
}

/** Picks a share of the numbers by the golden ratio, which no regular pattern in the data can match. */
export function isChosen(number: number, share: number): boolean {
  return (Math.imul(number, 0x9e3779b9) >>> 0) / 2 ** 32 < share;
}
