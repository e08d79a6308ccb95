import { type Answer, BEHAVIOUR_COLUMNS, type Log } from '@knowtrace/core';
import type { Network, Outcome } from './network.js';

/** Numbered answers in the form that a network reads. */
export interface Rows {
  question(row: number): unknown;
  /** Valid until the next call. */
  outcome(row: number): Outcome;
}

export function rowsOfLog(network: Network, log: Log): Rows {
  const codes = log.questions.map((question) => network.encode(question));
  const behaviour = BEHAVIOUR_COLUMNS.flatMap((name) => {
    const values = log.behaviour[name];
    return values ? [{ name, values }] : [];
  });
  const outcome: { -readonly [Key in keyof Outcome]: Outcome[Key] } = {
    grade: 0.5,
    time: Number.NaN,
  };
  return {
    question: (row) => codes[log.question[row]],
    outcome(row) {
      outcome.grade = log.grade[row];
      if (log.time) outcome.time = log.time[row];
      for (const { name, values } of behaviour) outcome[name] = values[row];
      return outcome;
    },
  };
}

export function rowsOfAnswers(network: Network, answers: readonly Answer[]): Rows {
  return { question: (row) => network.encode(answers[row]), outcome: (row) => answers[row] };
}

/** Asks and answers the given rows, each with its learner's track. */
export function writeBatch(
  network: Network,
  source: Rows,
  rows: Int32Array,
  trackAt: (at: number) => unknown,
) {
  const batch = network.batch(rows.length);
  for (let at = 0; at < rows.length; at++) {
    const [track, question] = [trackAt(at), source.question(rows[at])];
    batch.ask(track, question);
    batch.answer(track, question, source.outcome(rows[at]));
  }
  return batch.finish();
}
