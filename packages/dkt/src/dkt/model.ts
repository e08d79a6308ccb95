import {
  keySetting,
  type Model,
  type ModelData,
  parseSettings,
  type RunOptions,
  readHeader,
  seededRandom,
} from '@knowtrace/core';
import { openRuntime } from '@knowtrace/nn';
import * as z from 'zod';
import { fitMember, trainingSettings } from '../sequence/fit.js';
import { FittedNetwork } from '../sequence/fitted.js';
import { describeGrades, networkHeader, readMembers, storeMembers } from '../sequence/stored.js';
import { dktNetwork } from './network.js';
import { withSharedMeans } from './shared-rows.js';

const FORMAT = { model: 'dkt', version: 1 };

const settings = z.object({
  key: keySetting,
  ...trainingSettings({ learningRate: 0.01, dropout: 0.2 }),
});
const header = networkHeader.extend({ key: keySetting });

async function load(data: ModelData, options?: RunOptions): Promise<FittedNetwork> {
  const shape = readHeader(data, FORMAT, header);
  const network = dktNetwork(shape, true);
  return new FittedNetwork(data, shape, {
    network,
    members: readMembers(shape, data).map((weights) => ({
      ...weights,
      answers: withSharedMeans(weights.answers),
    })),
    runtime: await openRuntime(options),
  });
}

/** Deep knowledge tracing, with squared error on continuous grades and cross-entropy on right/wrong ones. */
export const dkt: Model<typeof settings, FittedNetwork> = {
  name: FORMAT.model,
  description: 'Deep knowledge tracing: an LSTM over concepts or items and their grades',
  settings,
  candidates: [{ hidden: 32 }, { hidden: 128 }, { dropout: 0.4 }],
  load,

  async fit(log, options = {}) {
    const chosen = parseSettings(settings, options);
    const { key, hidden, dropout } = chosen;
    const shape = { ...describeGrades(log, options), key, hidden, dropout };
    const random = seededRandom(options.seed ?? 0);
    const member = await fitMember(dktNetwork(shape), log, {
      ...options,
      ...chosen,
      random,
      label: 'Epoch',
    });
    return load(
      storeMembers([member], {
        ...FORMAT,
        header: { ...shape, summary: { key, hidden } },
        arrays: {},
      }),
      options,
    );
  },
};
