import {
  DEFAULT_PASS_MARK,
  isRightWrong,
  keySetting,
  type Model,
  mean,
  parseSettings,
  readHeader,
  seededRandom,
} from '@knowtrace/core';
import { openRuntime } from '@knowtrace/nn';
import * as z from 'zod';
import { fitMember, trainingSettings } from '../sequence/fit.js';
import { FittedNetwork } from '../sequence/fitted.js';
import { networkHeader, readMembers } from '../sequence/stored.js';
import { dktNetwork } from './network.js';

const FORMAT = { model: 'dkt', version: 1 };

const settings = z.object({
  key: keySetting,
  ...trainingSettings,
  learningRate: z.number().positive().max(1).default(0.01).describe("AdamW's step size"),
  dropout: z
    .number()
    .min(0)
    .max(0.9)
    .default(0.2)
    .describe("The share of the LSTM's outputs left out in training"),
});

/** Deep knowledge tracing, with squared error on continuous grades and cross-entropy on right/wrong ones. */
export const dkt: Model<typeof settings, FittedNetwork> = {
  name: FORMAT.model,
  description: 'Deep knowledge tracing: an LSTM over concepts or items and their grades',
  settings,
  candidates: [{ hidden: 32 }, { hidden: 128 }, { dropout: 0.4 }],

  async fit(log, options = {}) {
    const chosen = parseSettings(settings, options);
    const runtime = await openRuntime(options);
    const shape = {
      key: chosen.key,
      hidden: chosen.hidden,
      dropout: chosen.dropout,
      questions: log.questions,
      rightWrong: isRightWrong(log),
      passMark: options.passMark ?? DEFAULT_PASS_MARK,
      meanGrade: mean(log.grade),
    };
    const network = dktNetwork(shape);
    const { weights, epochs } = await fitMember(network, log, {
      ...options,
      ...chosen,
      runtime,
      random: seededRandom(options.seed ?? 0),
      label: 'Epoch',
      weightDecay: 0.05,
      averageSteps: 100,
      patience: 2,
    });
    const header = { ...shape, summary: { key: shape.key, hidden: shape.hidden, epochs } };
    return new FittedNetwork(
      { network, members: [weights], runtime },
      { ...FORMAT, header, arrays: {} },
    );
  },

  async load(data, options) {
    const header = readHeader(data, FORMAT, networkHeader.extend({ key: keySetting }));
    const members = readMembers(header.members, data);
    const ensemble = { network: dktNetwork(header), members, runtime: await openRuntime(options) };
    return new FittedNetwork(ensemble, { ...data, header });
  },
};
