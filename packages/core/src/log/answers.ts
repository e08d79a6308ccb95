import { InputError } from '../errors.js';
import { Vocabulary } from '../vocabulary.js';
import { assembleLog } from './assemble.js';
import { type Answer, BEHAVIOUR_COLUMNS, type Columns, type Log, type TextColumn } from './log.js';
import { QuestionTable } from './questions.js';
import { mapValues } from './take.js';

/** An answer with its learner. One of `item` and `concepts` is enough. */
export interface LearnerAnswer extends Partial<Answer> {
  readonly learner: string;
  readonly grade: number;
  readonly maxScore?: number;
}

/** A log from answers that are already parsed. `@knowtrace/loaders` reads files and raw tables. */
export function logFromAnswers(
  answers: readonly LearnerAnswer[],
  timeKind: 'date' | 'number' = 'number',
): Log {
  const learners = new Vocabulary();
  const table = new QuestionTable();
  const has = (key: keyof LearnerAnswer) => answers.some((answer) => answer[key] !== undefined);
  const extraNames = new Set(answers.flatMap(({ extra }) => Object.keys(extra ?? {})));

  const question = Int32Array.from(answers, ({ item = '', concepts = [], grade }, row) => {
    if (!(grade >= 0 && grade <= 1)) {
      throw new InputError(`Answer ${row + 1} has the grade ${grade}. Give a number from 0 to 1.`);
    }
    if (item === '' && concepts.length === 0) {
      throw new InputError(`Answer ${row + 1} needs an item or a concept.`);
    }
    return table.add({ item, concepts });
  });
  const learner = Int32Array.from(answers, (answer) => learners.add(answer.learner));
  return assembleLog(learners.names, learner, {
    questions: table.questions,
    question,
    grade: Float64Array.from(answers, ({ grade }) => grade),
    maxScore: has('maxScore') ? Float64Array.from(answers, (a) => a.maxScore ?? 1) : undefined,
    time: has('time') ? Float64Array.from(answers, (a) => a.time ?? Number.NaN) : undefined,
    timeKind,
    behaviour: Object.fromEntries(
      BEHAVIOUR_COLUMNS.filter(has).map((name) => [
        name,
        Float32Array.from(answers, (answer) => answer[name] ?? Number.NaN),
      ]),
    ),
    extra: Object.fromEntries(
      [...extraNames].map((name) => {
        const values = new Vocabulary();
        const index = Int32Array.from(answers, ({ extra }) => values.add(extra?.[name] ?? ''));
        return [name, { values: values.names, index }];
      }),
    ),
  });
}

/** One row as an object, in the form that a model steps through. */
export function answerAt(log: Columns, row: number): Answer {
  const { item, concepts } = log.questions[log.question[row]];
  const answer: { -readonly [K in keyof Answer]: Answer[K] } = {
    item,
    concepts,
    grade: log.grade[row],
  };
  if (log.time && !Number.isNaN(log.time[row])) answer.time = log.time[row];
  for (const name of BEHAVIOUR_COLUMNS) {
    const value = log.behaviour[name]?.[row];
    if (value !== undefined && !Number.isNaN(value)) answer[name] = value;
  }
  if (Object.keys(log.extra).length > 0) {
    answer.extra = mapValues(log.extra, ({ values, index }: TextColumn) => values[index[row]]);
  }
  return answer;
}

/** The answers of the learner with this number, in order. */
export function answersOf(log: Log, learner: number): Answer[] {
  const start = log.offsets[learner];
  return Array.from({ length: log.offsets[learner + 1] - start }, (_, i) =>
    answerAt(log, start + i),
  );
}
