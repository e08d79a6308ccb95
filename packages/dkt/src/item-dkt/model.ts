import {
  clamp,
  type Model,
  type ModelData,
  mean,
  parseSettings,
  type RunOptions,
  readHeader,
  seededRandom,
} from '@knowtrace/core';
import { openRuntime } from '@knowtrace/nn';
import * as z from 'zod';
import { fitMember, type Member, trainingSettings } from '../sequence/fit.js';
import { FittedNetwork } from '../sequence/fitted.js';
import { describeGrades, networkHeader, readMembers, storeMembers } from '../sequence/stored.js';
import { sumsByFold } from './folds.js';
import { itemDktNetwork } from './network.js';
import { signalSchema, signalsOf } from './signals.js';

const FORMAT = { model: 'item-dkt', version: 1 };

const gradeLoss = z.enum(['huber', 'squared']);

const settings = z.object({
  ...trainingSettings({ learningRate: 0.008, dropout: 0.15 }),
  gradeLoss: gradeLoss
    .default('huber')
    .describe('On partial credit: huber for the lower MAE, squared for the unbiased mean'),
  members: z
    .int()
    .min(1)
    .max(16)
    .optional()
    .describe('Networks whose predictions are averaged (default: 3 on small data, 1 on large)'),
});

const header = networkHeader.extend({
  gradeLoss,
  gradeDeviation: z.number(),
  signals: z.array(signalSchema),
});

/** An ensemble gains most where data is scarce, which is also where it is cheap. */
const defaultMembers = (answers: number) => clamp(Math.floor(400_000 / answers), 1, 3);

/** Embeddings lose the same share in every epoch, which acts as one prior whatever the data's size. */
const EMBEDDING_DECAY_PER_EPOCH = 0.6;

async function load(data: ModelData, options?: RunOptions): Promise<FittedNetwork> {
  const shape = readHeader(data, FORMAT, header);
  const network = itemDktNetwork(shape, [data.arrays.sums as Float64Array]);
  return new FittedNetwork(data, shape, {
    network,
    members: readMembers(shape, data),
    runtime: await openRuntime(options),
  });
}

/** An LSTM over how surprising each answer was, which corrects each item's known difficulty. */
export const itemDkt: Model<typeof settings, FittedNetwork> = {
  name: FORMAT.model,
  description: 'An LSTM that knows item difficulties and running counts; the most accurate',
  settings,
  candidates: [{ hidden: 32 }, { hidden: 128 }, { dropout: 0.05 }, { dropout: 0.3 }],
  load,

  async fit(log, options = {}) {
    const chosen = parseSettings(settings, options);
    const grades = describeGrades(log, options);
    const variance = mean(log.grade.map((grade) => (grade - grades.meanGrade) ** 2));
    const shape = {
      ...grades,
      hidden: chosen.hidden,
      dropout: chosen.dropout,
      gradeLoss: chosen.gradeLoss,
      gradeDeviation: Math.max(Math.sqrt(variance), 0.05),
      signals: signalsOf(log),
    };
    const sums = sumsByFold(log, shape.passMark);
    const network = itemDktNetwork(shape, sums);

    const count = chosen.members ?? defaultMembers(log.grade.length);
    const members: Member[] = [];
    for (let m = 0; m < count; m++) {
      const member = await fitMember(network, log, {
        ...options,
        ...chosen,
        random: seededRandom(options.seed ?? 0, m),
        label: count > 1 ? `Network ${m + 1} of ${count}, epoch` : 'Epoch',
        decayPerEpoch: { questions: EMBEDDING_DECAY_PER_EPOCH, answers: EMBEDDING_DECAY_PER_EPOCH },
      });
      members.push(member);
    }
    const signals = shape.signals.map(({ name }) => name).join(', ') || 'none';
    const summary = { hidden: shape.hidden, members: count, signals };
    return load(
      storeMembers(members, {
        ...FORMAT,
        header: { ...shape, summary },
        arrays: { sums: sums[0] },
      }),
      options,
    );
  },
};
