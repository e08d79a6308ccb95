import {
  beginHeader,
  commonHeader,
  type Model,
  mean,
  readHeader,
  stepwiseModel,
} from '@knowtrace/core';
import * as z from 'zod';

const FORMAT = { model: 'always-pass', version: 1 };
const headerSchema = commonHeader.extend({ expected: z.number() });

export const alwaysPass: Model = {
  name: FORMAT.model,
  description: 'Calls every answer a pass, with the mean grade of those that passed',
  settings: z.object({}),

  async fit(log, options = {}) {
    const common = beginHeader(log, options);
    const passes = log.grade.filter((grade) => grade >= common.passMark);
    const header = { ...common, summary: {}, expected: passes.length > 0 ? mean(passes) : 1 };
    return alwaysPass.load({ ...FORMAT, header, arrays: {} });
  },

  async load(data) {
    const header = readHeader(data, FORMAT, headerSchema);
    return stepwiseModel(data, header, {
      encode: () => null,
      start: () => null,
      predict: () => ({ expected: header.expected, pPass: 1 }),
      update() {},
    });
  },
};
