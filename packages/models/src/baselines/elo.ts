import {
  beginHeader,
  commonHeader,
  type Log,
  type Model,
  parseSettings,
  readHeader,
  seededRandom,
  sigmoid,
  stepwiseModel,
} from '@knowtrace/core';
import * as z from 'zod';
import { fitHeads } from './heads.js';
import { Names, type Numbered } from './names.js';

const FORMAT = { model: 'elo', version: 1 };

const settings = z.object({
  step: z
    .number()
    .positive()
    .default(0.4)
    .describe("How far a first answer moves a learner's rating"),
  decay: z
    .number()
    .nonnegative()
    .default(0.05)
    .describe('How fast the step shrinks: step / √(1 + decay · answers)'),
});
type Settings = z.output<typeof settings>;

interface Rating {
  value: number;
  answers: number;
}

interface Learner extends Rating {
  readonly concepts: Map<string, Rating>;
}

/** How easy everything is, then each concept, then each item beyond its concepts. */
type Ease = ArrayLike<number>;

const start = (): Learner => ({ value: 0, answers: 0, concepts: new Map() });

/** The learner's rating plus the item's ease, each with the mean over the concepts. */
function margin(learner: Learner, { item, concepts }: Numbered, names: Names, ease: Ease): number {
  let ofConcepts = 0;
  for (const { name, index } of concepts) {
    ofConcepts += (learner.concepts.get(name)?.value ?? 0) + (index < 0 ? 0 : ease[1 + index]);
  }
  const ofItem = item < 0 ? 0 : ease[1 + names.concepts.size + item];
  return learner.value + ease[0] + ofItem + ofConcepts / concepts.length;
}

function rate(learner: Learner, { concepts }: Numbered, surprise: number, given: Settings): void {
  const move = (rating: Rating, share: number) => {
    rating.value += (share * given.step * surprise) / Math.sqrt(1 + given.decay * rating.answers++);
    return rating;
  };
  // The overall rating moves with every answer, so it takes smaller steps.
  move(learner, 0.5);
  for (const { name } of concepts) {
    learner.concepts.set(name, move(learner.concepts.get(name) ?? { value: 0, answers: 0 }, 1));
  }
}

/** One pass over the learners. Each margin is taken before its answer is seen, so none is flattered. */
function play(log: Log, order: Int32Array, given: Settings) {
  const names = new Names(log.questions);
  const numbered = log.questions.map(names.encode);
  const ease = new Float64Array(1 + names.concepts.size + names.items.size);
  const precision = ease.map(() => 1.5);
  const margins = new Float64Array(log.grade.length);
  for (const l of order) {
    const learner = start();
    for (let row = log.offsets[l]; row < log.offsets[l + 1]; row++) {
      const question = numbered[log.question[row]];
      margins[row] = margin(learner, question, names, ease);
      const chance = sigmoid(margins[row]);
      const surprise = log.grade[row] - chance;
      // A Newton step: the more is known of an ease, the less an answer moves it.
      const move = (at: number) => {
        precision[at] += chance * (1 - chance);
        ease[at] += surprise / precision[at];
      };
      move(0);
      for (const { index } of question.concepts) move(1 + index);
      if (question.item >= 0) move(1 + names.concepts.size + question.item);
      rate(learner, question, surprise, given);
    }
  }
  return { ease, margins };
}

export const elo: Model<typeof settings> = {
  name: FORMAT.model,
  description:
    'Elo ratings of the learner, overall and by concept, against the difficulty of items',
  settings,
  candidates: [{ step: 0.2 }, { step: 0.8 }, { decay: 0.5, step: 0.8 }, { decay: 0, step: 0.2 }],

  async fit(log, options = {}) {
    const header = {
      ...beginHeader(log, options),
      ...parseSettings(settings, options),
      summary: {},
    };
    const order = seededRandom(options.seed ?? 0).permutation(log.learners.length);
    const { ease, margins } = play(log, order, header);
    const { heads } = fitHeads({ columns: 1, values: margins }, log, { ...header, l2: 0.1 });
    return elo.load({ ...FORMAT, header, arrays: { ease, ...heads } });
  },

  async load(data) {
    const header = readHeader(data, FORMAT, commonHeader.extend(settings.shape));
    const { ease, expected, pPass } = data.arrays;
    const names = new Names(header.questions);
    return stepwiseModel(data, header, {
      encode: names.encode,
      start,
      predict(learner, question) {
        const lead = margin(learner, question, names, ease);
        return {
          expected: sigmoid(expected[0] + expected[1] * lead),
          pPass: sigmoid(pPass[0] + pPass[1] * lead),
        };
      },
      update(learner, question, grade) {
        rate(learner, question, grade - sigmoid(margin(learner, question, names, ease)), header);
      },
    });
  },
};
