import { compareModels, jobRunner } from '@knowtrace/experiments';
import { comparisonReport } from '@knowtrace/report';
import { showProgress } from '../progress.js';
import type { DemoFlow } from './flow.js';

export const compareFlow: DemoFlow = {
  command: 'compare answers.csv --out comparison',
  async run({ log, seed, threads }) {
    const runner = jobRunner({ threads });
    const comparison = await compareModels(log, {
      models: ['item-dkt', 'dkt', 'bkt', 'elo', 'item-mean'],
      settings: { members: 1 },
      folds: 2,
      seed,
      runner,
      onProgress: showProgress,
    });
    return comparisonReport(comparison, 'The simulated cohort');
  },
};
