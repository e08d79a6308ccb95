import type { Random } from '@knowtrace/core';
import {
  constant,
  dense,
  dropout,
  layerWeight,
  lookup,
  plus,
  randomWeight,
  recurrent,
  type TableRows,
  times,
  type Weights,
} from '@knowtrace/nn';
import type { Forward } from '../sequence/network.js';

export type Name =
  'questions' | 'answers' | 'inputWeights' | 'stateWeights' | 'head' | 'deepHead' | 'output';

export interface Sizes {
  readonly hidden: number;
  readonly dropout: number;
  /** Keys with an embedding. */
  readonly embedded: number;
  /** Features of a row: those known before the answer, and those of the answer. */
  readonly asked: number;
  readonly answered: number;
  readonly outputs: number;
}

/** One batch. The arrays have a row for each question, as wide as `Sizes` says. */
export interface Inputs {
  readonly questions: TableRows;
  /** Each key has two rows: a plain one, and one that is weighted by the surprise. */
  readonly answers: TableRows;
  readonly asked: Float32Array;
  readonly answered: Float32Array;
  /** The logits that difficulty alone gives. */
  readonly baseline: Float32Array;
}

export const ANSWER_WIDTH = 32;
const HEAD_WIDTH = 64;

export function initialWeights(
  { hidden, embedded, asked, answered, outputs }: Sizes,
  random: Random,
): Weights<Name> {
  return {
    questions: randomWeight(embedded, hidden, 0.05, random),
    answers: randomWeight(2 * embedded, ANSWER_WIDTH, 0.05, random),
    inputWeights: layerWeight(ANSWER_WIDTH + answered, 4 * hidden, random),
    stateWeights: randomWeight(hidden, 4 * hidden, 0.5 / Math.sqrt(hidden), random),
    head: layerWeight(3 * hidden + asked, HEAD_WIDTH, random),
    deepHead: layerWeight(HEAD_WIDTH, HEAD_WIDTH, random),
    output: layerWeight(2 * HEAD_WIDTH, outputs, random, 0.1),
  };
}

/** An LSTM reads the answers; a head reads its state, the question, their product and the counts. */
export function forward(sizes: Sizes, inputs: Inputs): Forward<Name> {
  return {
    used: { questions: inputs.questions.used, answers: inputs.answers.used },

    states({ answers, inputWeights, stateWeights }, carry, random) {
      const embedded = dropout(lookup(answers, inputs.answers), sizes.dropout / 2, random);
      const read = [embedded, constant(inputs.answered, sizes.answered)];
      return recurrent('lstm', {
        inputs: read,
        inputWeights,
        stateWeights,
        emit: 'before',
        ...carry,
      });
    },

    logits({ questions, head, deepHead, output }, states, random) {
      const state = dropout(states, sizes.dropout, random);
      const question = dropout(lookup(questions, inputs.questions), sizes.dropout, random);
      const first = dense(
        [state, question, times(state, question), constant(inputs.asked, sizes.asked)],
        head,
        'relu',
      );
      const change = dense([first, dense([first], deepHead, 'relu')], output);
      return plus(change, constant(inputs.baseline, sizes.outputs));
    },
  };
}
