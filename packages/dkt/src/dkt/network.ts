import { clamp, type KeyKind, keysOf, logit, Vocabulary } from '@knowtrace/core';
import {
  dropout,
  layerWeight,
  lookup,
  randomWeight,
  recurrent,
  scoreRows,
  TableRowsBuilder,
} from '@knowtrace/nn';
import type { BatchWriter, Network } from '../sequence/network.js';
import type { NetworkShape } from '../sequence/stored.js';
import { SHARED, SHARED_ANSWERS, sharedMeans } from './shared-rows.js';

export interface DktShape extends NetworkShape {
  readonly key: KeyKind;
}

type Name = 'answers' | 'inputWeights' | 'stateWeights' | 'outputs';

/**
 * Piech et al.'s network. An answer's input is grade · right[key] + (1 - grade) · wrong[key], and
 * the prediction is σ(state · output[key] + bias[key]). Several keys are averaged.
 * A `trained` network takes its table of answers from `withSharedMeans`.
 */
export function dktNetwork(
  shape: DktShape,
  trained = false,
): Network<Name, readonly number[], undefined> {
  const { hidden, rightWrong } = shape;
  const keys = new Vocabulary(shape.questions.flatMap((question) => keysOf(question, shape.key)));
  const tableRows = keys.size + 1;
  const answers = new TableRowsBuilder(2 * tableRows, trained ? 4 * hidden : undefined);
  const outputs = new TableRowsBuilder(tableRows, trained ? hidden + 1 : undefined);
  const logitOf = (grade: number) => logit(clamp(grade, 0.01, 0.99));

  const addAnswer = (row: number, grade: number, weight: number) => {
    // Whether an answer is right is too hard to guess for a branch.
    if (grade === (grade | 0)) return answers.add(2 * row + grade, weight);
    answers.add(2 * row, (1 - grade) * weight);
    answers.add(2 * row + 1, grade * weight);
  };

  const writer: BatchWriter<Name, readonly number[], undefined> = {
    ask(_track, rows) {
      outputs.add(SHARED, 1);
      for (let i = 0; i < rows.length; i++) outputs.add(rows[i], 1 / rows.length);
      outputs.endRow();
    },
    answer(_track, rows, { grade }) {
      if (rows.length === 0) addAnswer(SHARED, grade, 1);
      for (let i = 0; i < rows.length; i++) addAnswer(rows[i], grade, 2 / rows.length);
      answers.endRow();
    },
    finish() {
      const [answered, asked] = [answers.finish(), outputs.finish()];
      const means = trained ? undefined : sharedMeans(answered.used as Int32Array);
      return {
        used: { answers: answered.used, outputs: asked.used },
        states: ({ answers, inputWeights, stateWeights }, { lanes, states, resets }) =>
          recurrent('lstm', {
            inputs: [means ? lookup(answers, means) : answers],
            lookup: answered,
            inputWeights,
            stateWeights,
            emit: 'before',
            lanes,
            states,
            resets,
          }),
        logits: ({ outputs }, states, random) =>
          scoreRows(dropout(states, shape.dropout, random), outputs, asked),
      };
    },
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

    encode(question) {
      const rows: number[] = [];
      for (const key of keysOf(question, shape.key)) {
        const row = keys.indexOf(key) + 1;
        if (row !== SHARED) rows.push(row);
      }
      return rows;
    },

    startTrack: () => undefined,

    targets: (values) => [{ loss: rightWrong ? 'crossEntropy' : 'squared', values, weight: 1 }],

    batch() {
      for (const row of SHARED_ANSWERS) answers.use(row);
      return writer;
    },
  };
}
