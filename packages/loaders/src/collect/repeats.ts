import type { AnswerColumns } from './answer-columns.js';
import type { Questions } from './names.js';

export interface RepeatRules {
  /** Whether a time is so exact that two answers to one item cannot share it. */
  isMoment(time: number): boolean;
  /** Whether this row, which has no time, may continue the answer in the row before it. */
  continues(row: number): boolean;
  onDuplicate(row: number): void;
}

/**
 * Finds rows that tell of one answer: the same learner, item, time and values. With other concepts
 * they are merged, or a model would see its own label. With none they are duplicates, unless the
 * time is too coarse to rule out a retry.
 */
export function mergeRepeats(
  answers: AnswerColumns,
  questions: Questions,
  learnerCount: number,
  { isMoment, continues, onDuplicate }: RepeatRules,
): { merged: number; duplicates: number } {
  const { count, learner, question, grade, time } = answers;
  const behaviour = Array.from(answers.behaviour.values(), ({ values }) => values);
  const counts = { merged: 0, duplicates: 0 };
  const itemAt = (row: number) => questions.itemOf[question[row]];
  const alike = (a: number, b: number) =>
    itemAt(a) === itemAt(b) &&
    grade[a] === grade[b] &&
    behaviour.every((values) => Object.is(values[a], values[b]));

  /** Whether `row` is taken up by the earlier one. */
  function absorb(first: number, row: number, at: number): boolean {
    const known = questions.questions[question[first]].concepts;
    const { concepts } = questions.questions[question[row]];
    const further = concepts.filter((concept) => !known.includes(concept));
    if (further.length > 0 && further.length === concepts.length && known.length > 0) {
      question[first] = questions.pair(itemAt(row), questions.conceptSet([...known, ...further]));
      counts.merged++;
    } else if (further.length > 0 || Number.isNaN(at)) return false;
    else {
      counts.duplicates++;
      if (!isMoment(at)) return false;
      onDuplicate(row);
    }
    learner[row] = -1;
    return true;
  }

  // Only a learner whose times do not rise strictly can have two rows of one time.
  const latest = new Float64Array(learnerCount).fill(-Infinity);
  const doubtful = new Uint8Array(learnerCount);
  const starts = new Int32Array(learnerCount + 1);
  for (let row = 0, before = -1; row < count; row++) {
    const l = learner[row];
    const at = time ? time[row] : Number.NaN;
    if (Number.isNaN(at)) {
      const follows = before >= 0 && learner[before] === l && question[before] !== question[row];
      if (follows && alike(before, row) && itemAt(row) >= 0 && continues(row)) {
        if (absorb(before, row, at)) continue;
      }
      before = row;
      continue;
    }
    before = -1;
    starts[l + 1]++;
    if (at > latest[l]) latest[l] = at;
    else doubtful[l] = 1;
  }
  if (!time || !doubtful.includes(1)) return counts;

  for (let l = 0; l < learnerCount; l++) starts[l + 1] = starts[l] + starts[l + 1] * doubtful[l];
  const rows = new Int32Array(starts[learnerCount]);
  const next = starts.slice();
  for (let row = 0; row < count; row++) {
    if (!Number.isNaN(time[row]) && doubtful[learner[row]]) rows[next[learner[row]]++] = row;
  }

  let slots = new Int32Array(0);
  for (let l = 0; l < learnerCount; l++) {
    if (!doubtful[l]) continue;
    const bits = 33 - Math.clz32(starts[l + 1] - starts[l]);
    const size = 1 << bits;
    if (slots.length < size) slots = new Int32Array(size);
    slots.fill(-1, 0, size);
    for (let i = starts[l]; i < starts[l + 1]; i++) {
      const row = rows[i];
      const at = time[row];
      // Several answers on one concept may well be handed in at one moment.
      if (itemAt(row) < 0) continue;
      let hash = Math.imul(itemAt(row), 0x85ebca6b) + (at | 0) + ((at % 1) + grade[row]) * 2 ** 28;
      for (const values of behaviour) hash = Math.imul(hash, 31) + ((values[row] * 1e4) | 0);
      let slot = Math.imul(hash, 0x9e3779b1) >>> (32 - bits);
      while (slots[slot] >= 0 && !(time[slots[slot]] === at && alike(slots[slot], row))) {
        slot = (slot + 1) & (size - 1);
      }
      if (slots[slot] < 0 || !absorb(slots[slot], row, at)) slots[slot] = row;
    }
  }
  return counts;
}
