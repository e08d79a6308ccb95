import {
  beginHeader,
  commonHeader,
  type FittedModel,
  isRightWrong,
  type Model,
  parseSettings,
  readHeader,
  requireColumns,
  stepwiseModel,
} from '@knowtrace/core';
import * as z from 'zod';
import { checkClassesUsed, columnsOf } from './classes.js';
import { evidenceStrength } from './evidence.js';
import { fitLink } from './fit/fit-link.js';
import { fitRates } from './fit/fit-rates.js';
import { answersToMastery } from './mastery.js';
import { type ParameterRow, ParameterTable, parameterRow } from './rates.js';
import { settings, structure } from './settings.js';
import { type BktState, bktTracer } from './tracer.js';

const FORMAT = { model: 'bkt', version: 1 };

const headerSchema = commonHeader.extend({
  ...structure.shape,
  strength: z.number().min(1),
  link: z.tuple([z.number(), z.number()]).optional(),
  parameters: z.array(parameterRow),
});
type Header = z.output<typeof headerSchema>;

export interface FittedBkt extends FittedModel<BktState> {
  /** Every rate. Given back as the setting `parameters`, they make the same model. */
  readonly parameters: readonly ParameterRow[];
  /** How many right answers in a row take a new learner to the threshold, if any number does. */
  answersToMastery(concept: string, threshold: number): number | undefined;
}

function fitted(header: Header, table: ParameterTable): FittedBkt {
  return {
    ...stepwiseModel({ ...FORMAT, header, arrays: {} }, header, bktTracer(table, header)),
    parameters: header.parameters,
    answersToMastery: (concept, threshold) =>
      answersToMastery(table.ratesOf(concept), header.strength, threshold),
  };
}

export const bkt: Model<typeof settings, FittedBkt> = {
  name: FORMAT.model,
  description: 'Bayesian knowledge tracing: five readable rates for each concept',
  settings,
  columns: columnsOf,
  candidates: [
    { forgetting: false },
    { guessBy: 'item' },
    { guessBy: 'item', learnBy: 'item' },
    { priorBy: 'first-answer' },
  ],

  async fit(log, options = {}) {
    const common = beginHeader(log, options);
    const chosen = parseSettings(settings, options);
    checkClassesUsed(chosen);
    requireColumns(log, columnsOf(chosen));
    const rightWrong = isRightWrong(log);
    const strength = chosen.partialCredit && !rightWrong ? evidenceStrength(log) : 1;
    const { table, logLikelihood } = fitRates(log, { ...options, ...chosen, ...common, strength });
    if (!Number.isFinite(logLikelihood)) throw new Error('The BKT fit has no finite likelihood.');

    const parameters = table.rows();
    const header: Header = {
      ...common,
      ...structure.parse(chosen),
      strength,
      parameters,
      summary: {
        key: chosen.key,
        traced: parameters.filter((row) => row.concept !== '' && !row.class).length,
        bounded: chosen.bounded,
        logLikelihood,
      },
    };
    const model = fitted(header, table);
    if (rightWrong) return model;
    const targets = chosen.partialCredit
      ? log.grade.map((grade) => Number(grade >= common.passMark))
      : log.grade;
    return fitted({ ...header, link: fitLink(model.predict(log).expected, targets) }, table);
  },

  async load(data) {
    const header = readHeader(data, FORMAT, headerSchema);
    return fitted(header, new ParameterTable(header.parameters));
  },
};
