import { conceptNames, itemNames, type Log, type Question } from '@knowtrace/core';
import { encodeName } from '../layouts/sequence.js';
import type { Cell } from './csv.js';

/** Both tools need concepts, so in data that has none each item is its own. */
function conceptsBy(log: Log): (question: Question) => readonly string[] {
  return conceptNames(log).length > 0 ? ({ concepts }) => concepts : ({ item }) => [item];
}

/** pyKT's `data.txt`: id and count, items, concepts, answers, times and durations in milliseconds. */
export function* pyktLines(log: Log, passMark: number): Generator<string> {
  const conceptsOf = conceptsBy(log);
  const items = itemNames(log).length > 0 && log.questions.map(({ item }) => encodeName(item));
  const concepts = log.questions.map(
    (one) => conceptsOf(one).map(encodeName).join('_') || encodeName(''),
  );
  // pyKT reads whole numbers, and has no way to leave one out.
  const whole = (values?: Float32Array | Float64Array) =>
    values?.some(Number.isNaN) ? undefined : values;
  const time = log.timeKind === 'date' ? whole(log.time) : undefined;
  const duration = whole(log.behaviour.duration);

  for (const [l, learner] of log.learners.entries()) {
    const [start, length] = [log.offsets[l], log.offsets[l + 1] - log.offsets[l]];
    const line = (cell: (row: number) => string | number) =>
      Array.from({ length }, (_, i) => cell(start + i)).join(',');
    yield `${[
      `${encodeName(learner)},${length}`,
      items ? line((row) => items[log.question[row]]) : 'NA',
      line((row) => concepts[log.question[row]]),
      line((row) => Number(log.grade[row] >= passMark)),
      time ? line((row) => Math.round(time[row])) : 'NA',
      duration ? line((row) => Math.round(duration[row] * 1000)) : 'NA',
    ].join('\n')}\n`;
  }
}

export const PYBKT_HEADER = ['order_id', 'user_id', 'problem_id', 'skill_name', 'correct'];

/** pyBKT fits each skill alone, so an answer has a row for each of its concepts. */
export function* pybktRows(log: Log, passMark: number): Generator<Cell[]> {
  const conceptsOf = conceptsBy(log);
  for (const [l, learner] of log.learners.entries()) {
    for (let row = log.offsets[l]; row < log.offsets[l + 1]; row++) {
      const question = log.questions[log.question[row]];
      const [first = '', ...further] = conceptsOf(question);
      for (const concept of [first, ...further]) {
        yield [row + 1, learner, question.item, concept, Number(log.grade[row] >= passMark)];
      }
    }
  }
}
