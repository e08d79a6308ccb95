import { InputError } from '../errors.js';
import { answerAt } from '../log/answers.js';
import { DEFAULT_PASS_MARK, type Log, type Question } from '../log/log.js';
import type { ModelData } from './file.js';
import type { FitOptions, FittedModel, Prediction } from './model.js';

/** A model that takes one answer at a time. `Coded` is a question with its names looked up. */
export interface Tracer<State, Coded> {
  encode(question: Question): Coded;
  start(): State;
  predict(state: State, question: Coded): Prediction;
  update(state: State, question: Coded, grade: number): void;
  /** The default is the expected grade on an unseen item of the concept. */
  mastery?(state: State, concept: string): number;
  /** The extra columns that `encode` reads. */
  readonly columns?: readonly string[];
}

type CommonHeader = Pick<FittedModel, 'passMark' | 'questions' | 'summary'>;

/** The start of every header, for a model about to be fitted to this log. */
export function beginHeader(
  log: Log,
  { passMark = DEFAULT_PASS_MARK }: FitOptions,
): Omit<CommonHeader, 'summary'> {
  if (log.grade.length === 0) throw new InputError('There are no answers to train on.');
  return { passMark, questions: log.questions };
}

export function requireColumns(log: Log, columns: readonly string[]): void {
  const missing = columns.find((name) => !Object.hasOwn(log.extra, name));
  if (missing !== undefined) {
    throw new InputError(
      `The model needs the column "${missing}". Load the data with it as an extra column.`,
    );
  }
}

/** A whole fitted model from a tracer. Batches and live learners run the same code, so they agree. */
export function stepwiseModel<State, Coded>(
  data: ModelData,
  { passMark, questions, summary }: CommonHeader,
  tracer: Tracer<State, Coded>,
): FittedModel<State> {
  const { columns = [] } = tracer;
  const ask = (state: State, question: Question) => tracer.predict(state, tracer.encode(question));
  return {
    name: data.model,
    passMark,
    questions,
    summary,
    columns,

    predict(log) {
      requireColumns(log, columns);
      const coded = log.questions.map((question) => tracer.encode(question));
      const expected = new Float64Array(log.grade.length);
      const pPass = new Float64Array(log.grade.length);
      for (let l = 0; l < log.learners.length; l++) {
        const state = tracer.start();
        for (let row = log.offsets[l]; row < log.offsets[l + 1]; row++) {
          const question =
            columns.length > 0 ? tracer.encode(answerAt(log, row)) : coded[log.question[row]];
          const prediction = tracer.predict(state, question);
          expected[row] = prediction.expected;
          pPass[row] = prediction.pPass;
          tracer.update(state, question, log.grade[row]);
        }
      }
      return { expected, pPass };
    },

    start: () => tracer.start(),
    advance(updates) {
      for (const { state, answers } of updates) {
        for (const answer of answers) tracer.update(state, tracer.encode(answer), answer.grade);
      }
    },
    ask: (queries) => queries.map(({ state, question }) => ask(state, question)),
    mastery: (state, concepts) =>
      concepts.map(
        (concept) =>
          tracer.mastery?.(state, concept) ??
          ask(state, { item: '', concepts: [concept] }).expected,
      ),
    toData: () => data,
  };
}
