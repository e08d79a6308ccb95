import { InputError } from '../errors.js';
import { sum } from '../math.js';
import { Vocabulary } from '../vocabulary.js';
import { BEHAVIOUR_COLUMNS, type Log, type TextColumn } from './log.js';
import { QuestionTable } from './questions.js';
import type { NumberColumn } from './take.js';

/** The learners of each log in turn. Learners stay apart even where two logs use the same id. */
export function concatLogs(logs: readonly Log[]): Log {
  const length = sum(logs.map((log) => log.grade.length));
  const join = <T extends NumberColumn>(
    into: T,
    part: (log: Log) => NumberColumn | undefined,
  ): T => {
    let at = 0;
    for (const log of logs) {
      into.set(part(log) ?? [], at);
      at += log.grade.length;
    }
    return into;
  };
  const joinText = (name: string): TextColumn => {
    const values = new Vocabulary(logs.every((log) => log.extra[name]) ? [] : ['']);
    const index = join(new Int32Array(length), ({ extra }) =>
      extra[name]?.index.map((value) => values.add(extra[name].values[value])),
    );
    return { values: values.names, index };
  };

  const [timeKind, otherKind] = new Set(logs.filter((log) => log.time).map((log) => log.timeKind));
  if (otherKind)
    throw new InputError('Dates and plain numbers cannot be mixed as times. Use one kind.');

  const table = new QuestionTable();
  const offsets = [0];
  for (const log of logs) {
    const base = offsets[offsets.length - 1];
    for (const end of log.offsets.subarray(1)) offsets.push(base + end);
  }
  return {
    learners: logs.flatMap((log) => log.learners),
    offsets: Int32Array.from(offsets),
    questions: table.questions,
    question: join(new Int32Array(length), (log) => {
      const renumbered = log.questions.map((question) => table.add(question));
      return log.question.map((index) => renumbered[index]);
    }),
    grade: join(new Float64Array(length), (log) => log.grade),
    ...(logs.some((log) => log.maxScore) && {
      maxScore: join(new Float64Array(length).fill(1), (log) => log.maxScore),
    }),
    ...(timeKind && {
      time: join(new Float64Array(length).fill(Number.NaN), (log) => log.time),
      timeKind,
    }),
    behaviour: Object.fromEntries(
      BEHAVIOUR_COLUMNS.filter((name) => logs.some((log) => log.behaviour[name])).map((name) => [
        name,
        join(new Float32Array(length).fill(Number.NaN), (log) => log.behaviour[name]),
      ]),
    ),
    extra: Object.fromEntries(
      [...new Set(logs.flatMap((log) => Object.keys(log.extra)))].map((name) => [
        name,
        joinText(name),
      ]),
    ),
  };
}
