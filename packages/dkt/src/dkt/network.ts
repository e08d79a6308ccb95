import { clamp, type KeyKind, keysOf, logit, Vocabulary } from '@knowtrace/core';
import {
  dropout,
  layerWeight,
  randomWeight,
  recurrent,
  scoreRows,
  TableRowsBuilder,
} from '@knowtrace/nn';
import type { Network } from '../sequence/network.js';
import type { NetworkShape } from '../sequence/stored.js';

export interface DktShape extends NetworkShape {
  readonly key: KeyKind;
}

type Name = 'answers' | 'inputWeights' | 'stateWeights' | 'outputs';

/** Every question adds this row of each table to its keys' own, so an unseen key still has a meaning. */
const SHARED = 0;

/**
 * Piech et al.'s network. An answer's input is grade · right[key] + (1 - grade) · wrong[key], and
 * the prediction is σ(state · output[key] + bias[key]). Several keys are averaged.
 */
export function dktNetwork(shape: DktShape): Network<Name, readonly number[], undefined> {
  const { hidden, rightWrong } = shape;
  const keys = new Vocabulary(shape.questions.flatMap((question) => keysOf(question, shape.key)));
  const tableRows = keys.size + 1;
  const answers = new TableRowsBuilder(2 * tableRows);
  const outputs = new TableRowsBuilder(tableRows);
  const logitOf = (grade: number) => logit(clamp(grade, 0.01, 0.99));

  const addAnswer = (row: number, grade: number, weight: number) => {
    answers.add(2 * row, (1 - grade) * weight);
    answers.add(2 * row + 1, grade * weight);
  };

  return {
    hidden,
    // The one output calls a pass where the expected grade reaches the pass mark.
    passShift: rightWrong ? 0 : -logitOf(shape.passMark),

    initialWeights(random) {
      const initial = {
        answers: randomWeight(2 * tableRows, hidden, 0.15, random),
        inputWeights: layerWeight(hidden, 4 * hidden, random),
        stateWeights: randomWeight(hidden, 4 * hidden, 0.5 / Math.sqrt(hidden), random),
        outputs: randomWeight(tableRows, hidden + 1, 0.2 / Math.sqrt(hidden), random),
      };
      initial.outputs.values[hidden] = logitOf(shape.meanGrade);
      return initial;
    },

    encode: (question) =>
      keysOf(question, shape.key)
        .map((key) => keys.indexOf(key) + 1)
        .filter((row) => row !== SHARED),

    startTrack: () => undefined,

    targets: (values) => [{ loss: rightWrong ? 'crossEntropy' : 'squared', values, weight: 1 }],

    batch: () => ({
      ask(_track, rows) {
        outputs.add(SHARED, 1);
        for (const row of rows) outputs.add(row, 1 / rows.length);
        outputs.endRow();
      },
      answer(_track, rows, { grade }) {
        addAnswer(SHARED, grade, 1);
        for (const row of rows) addAnswer(row, grade, 1 / rows.length);
        answers.endRow();
      },
      finish() {
        const [answered, asked] = [answers.finish(), outputs.finish()];
        return {
          used: { answers: answered.used, outputs: asked.used },
          states: ({ answers, inputWeights, stateWeights }, carry) =>
            recurrent('lstm', {
              inputs: [answers],
              lookup: answered,
              inputWeights,
              stateWeights,
              emit: 'before',
              ...carry,
            }),
          logits: ({ outputs }, states, random) =>
            scoreRows(dropout(states, shape.dropout, random), outputs, asked),
        };
      },
    }),
  };
}
