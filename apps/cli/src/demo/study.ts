import { jobRunner, PAPER_GRID, runStudy } from '@knowtrace/experiments';
import { studyReport } from '@knowtrace/report';
import { showProgress } from '../progress.js';
import type { DemoFlow } from './flow.js';

export const studyFlow: DemoFlow = {
  command: 'experiment answers.csv --generators latent,jitter --out study',
  async run({ log, seed, threads }) {
    const study = await runStudy(log, {
      models: ['dkt'],
      generators: ['latent', ...PAPER_GRID.generators],
      // A small network learns so small a course as well, in half the time.
      settings: { hidden: 16, learningRate: 0.02 },
      realRatios: [0, 1],
      syntheticRatios: [0.5, 1],
      seed,
      runner: jobRunner({ threads }),
      onProgress: showProgress,
    });
    return studyReport(study, 'The simulated cohort');
  },
};
