import {
  beginHeader,
  commonHeader,
  type Log,
  type Model,
  mean,
  parseSettings,
  readHeader,
  stepwiseModel,
} from '@knowtrace/core';
import * as z from 'zod';
import { Names, type Numbered } from './names.js';

const FORMAT = { model: 'item-mean', version: 1 };

const settings = z.object({
  shrinkage: z
    .number()
    .nonnegative()
    .default(3)
    .describe("How many answers' weight draws an item to its concepts, and those to all answers"),
});

const headerSchema = commonHeader.extend(settings.shape);

/** Sums of a value for all answers, then for each concept, then for each item. */
function sumUp(log: Log, names: Names, values: Float64Array): Float64Array {
  const sums = new Float64Array(1 + names.concepts.size + names.items.size);
  const numbered = log.questions.map(names.encode);
  values.forEach((value, row) => {
    const { item, concepts } = numbered[log.question[row]];
    sums[0] += value;
    for (const { index } of concepts) sums[1 + index] += value;
    if (item >= 0) sums[1 + names.concepts.size + item] += value;
  });
  return sums;
}

export const itemMean: Model<typeof settings> = {
  name: FORMAT.model,
  description: "Gives everyone the item's mean grade and pass rate",
  settings,
  candidates: [{ shrinkage: 1 }, { shrinkage: 10 }],

  async fit(log, options = {}) {
    const header = {
      ...beginHeader(log, options),
      ...parseSettings(settings, options),
      summary: {},
    };
    const names = new Names(log.questions);
    const ones = log.grade.map(() => 1);
    const passed = log.grade.map((grade) => Number(grade >= header.passMark));
    const arrays = {
      counts: sumUp(log, names, ones),
      grades: sumUp(log, names, log.grade),
      passes: sumUp(log, names, passed),
    };
    return itemMean.load({ ...FORMAT, header, arrays });
  },

  async load(data) {
    const header = readHeader(data, FORMAT, headerSchema);
    const { counts, grades, passes } = data.arrays;
    const names = new Names(header.questions);

    // (sum + shrinkage · the wider mean) / (count + shrinkage)
    const meanOf = (sums: ArrayLike<number>, { item, concepts }: Numbered) => {
      const shrunk = (at: number, wider: number) =>
        (sums[at] + header.shrinkage * wider) / (counts[at] + header.shrinkage);
      const overall = sums[0] / counts[0];
      const ofConcepts = mean(
        concepts.map(({ index }) => (index < 0 ? overall : shrunk(1 + index, overall))),
      );
      return item < 0 ? ofConcepts : shrunk(1 + names.concepts.size + item, ofConcepts);
    };
    return stepwiseModel(data, header, {
      encode(question) {
        const numbered = names.encode(question);
        return { expected: meanOf(grades, numbered), pPass: meanOf(passes, numbered) };
      },
      start: () => null,
      predict: (_, prediction) => prediction,
      update() {},
    });
  },
};
