import {
  beginHeader,
  commonHeader,
  type Log,
  type Model,
  parseSettings,
  readHeader,
  sigmoid,
  stepwiseModel,
} from '@knowtrace/core';
import type { SparseRows } from '@knowtrace/linear';
import * as z from 'zod';
import { fitHeads } from './heads.js';
import { Names, type Numbered } from './names.js';

/** Successes and failures so far. A grade of 0.7 adds 0.7 to one and 0.3 to the other. */
export interface Tally {
  successes: number;
  failures: number;
}

export interface History extends Tally {
  readonly concepts: Map<string, Tally>;
}

export type Emit = (column: number, value: number) => void;

/** How a learner's history and the next question become a sparse row. */
export interface Features {
  readonly columns: number;
  /** The most entries that a question's row can have. */
  room(question: Numbered): number;
  emit(history: History, question: Numbered, emit: Emit): void;
}

const start = (): History => ({ successes: 0, failures: 0, concepts: new Map() });

function count(tally: Tally, grade: number): Tally {
  tally.successes += grade;
  tally.failures += 1 - grade;
  return tally;
}

function update(history: History, { concepts }: Numbered, grade: number): void {
  count(history, grade);
  for (const { name } of concepts) {
    const tally = history.concepts.get(name);
    if (tally) count(tally, grade);
    else history.concepts.set(name, count({ successes: 0, failures: 0 }, grade));
  }
}

function rowsOf(log: Log, names: Names, features: Features): SparseRows {
  const numbered = log.questions.map(names.encode);
  const room = log.question.reduce((total, index) => total + features.room(numbered[index]), 0);
  const offsets = new Int32Array(log.grade.length + 1);
  const indices = new Int32Array(room);
  const values = new Float32Array(room);
  let size = 0;
  const append: Emit = (column, value) => {
    if (value === 0) return;
    indices[size] = column;
    values[size++] = value;
  };
  for (let l = 0; l < log.learners.length; l++) {
    const history = start();
    for (let row = log.offsets[l]; row < log.offsets[l + 1]; row++) {
      features.emit(history, numbered[log.question[row]], append);
      offsets[row + 1] = size;
      update(history, numbered[log.question[row]], log.grade[row]);
    }
  }
  return { columns: features.columns, offsets, indices, values };
}

const settings = z.object({
  l2: z.number().positive().default(1).describe('The penalty on the squared weights'),
});

/** Logistic regression on counts of a learner's earlier answers. */
export function countModel(
  name: string,
  description: string,
  featuresOf: (names: Names) => Features,
): Model<typeof settings> {
  const format = { model: name, version: 1 };
  const model: Model<typeof settings> = {
    name,
    description,
    settings,
    candidates: [{ l2: 0.3 }, { l2: 3 }, { l2: 10 }],

    async fit(log, options = {}) {
      const common = beginHeader(log, options);
      const { l2 } = parseSettings(settings, options);
      const names = new Names(log.questions);
      const rows = rowsOf(log, names, featuresOf(names));
      const { heads, converged } = fitHeads(rows, log, { ...common, l2 });
      const summary = { weights: rows.columns + 1, converged };
      return model.load({ ...format, header: { ...common, summary }, arrays: heads });
    },

    async load(data) {
      const header = readHeader(data, format, commonHeader);
      const { expected, pPass } = data.arrays;
      const names = new Names(header.questions);
      const features = featuresOf(names);
      return stepwiseModel(data, header, {
        encode: names.encode,
        start,
        update,
        predict(history, question) {
          let grade = expected[0];
          let pass = pPass[0];
          features.emit(history, question, (column, value) => {
            grade += value * expected[1 + column];
            pass += value * pPass[1 + column];
          });
          return { expected: sigmoid(grade), pPass: sigmoid(pass) };
        },
      });
    },
  };
  return model;
}
