import type { AnswerColumns } from './answer-columns.js';
import type { Questions } from './names.js';
import { eachTie } from './ties.js';

export interface RepeatRules {
  /** Whether a time is so exact that two answers to one item cannot share it. */
  isMoment(time: number): boolean;
  /** Whether this row, which has no time, may continue the answer in the row before it. */
  readonly continues?: (row: number) => boolean;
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

  // A kept column, such as an answer's id, can tell two answers apart.
  const extra = Array.from(answers.extra.values(), ({ values }) => values);
  const sameExtra = (a: number, b: number) => extra.every((values) => values[a] === values[b]);

  function hash(row: number): number {
    let mixed = Math.imul(itemAt(row), 0x85ebca6b) + ((grade[row] * 2 ** 28) | 0);
    for (const values of behaviour) mixed = Math.imul(mixed, 31) + ((values[row] * 1e4) | 0);
    return mixed | 0;
  }

  function absorb(first: number, row: number): boolean {
    // Several answers on one concept may well be handed in at one moment.
    if (itemAt(row) < 0) return false;
    const at = time?.[row] ?? Number.NaN;
    const known = questions.questions[question[first]].concepts;
    const { concepts } = questions.questions[question[row]];
    const further = concepts.filter((concept) => !known.includes(concept));
    if (further.length > 0 && further.length === concepts.length && known.length > 0) {
      question[first] = questions.pair(itemAt(row), questions.conceptSet([...known, ...further]));
      counts.merged++;
    } else if (further.length > 0 || Number.isNaN(at) || !sameExtra(first, row)) return false;
    else {
      counts.duplicates++;
      if (!isMoment(at)) return false;
      onDuplicate(row);
    }
    learner[row] = -1;
    return true;
  }

  for (let row = 1, before = 0; continues && row < count; row++) {
    const continued =
      learner[before] === learner[row] &&
      question[before] !== question[row] &&
      (!time || (Number.isNaN(time[before]) && Number.isNaN(time[row]))) &&
      alike(before, row) &&
      continues(row);
    if (!continued || !absorb(before, row)) before = row;
  }
  eachTie(answers, learnerCount, { hash, alike, absorb });
  return counts;
}
