import { firstAtLeast, type Generator } from '@knowtrace/core';
import { cdfOf } from '../distributions/family.js';
import { familyOf, fitDistributions } from '../distributions/fit.js';
import { regradePaths } from './regrade.js';

const STEPS = 1000;

export const distribution: Generator = {
  name: 'distribution',
  description: "A real learner's path, with grades from the distribution that fits all grades best",
  reusesRealPaths: true,
  fit(log) {
    const winner = fitDistributions(log)?.fits[0];
    // With nothing to fit a curve to, any real grade will do; right/wrong data keeps its pass rate.
    if (!winner) return regradePaths(log, (random) => log.grade[random.int(log.grade.length)]);

    // The inverse of the CDF, from a table. What lies beyond either end of the scale falls on it.
    const cdf = cdfOf(familyOf(winner), winner);
    const below = Float64Array.from({ length: STEPS + 1 }, (_, step) => cdf((100 * step) / STEPS));
    return regradePaths(log, (random) => {
      const share = random.uniform();
      const step = firstAtLeast(below, share);
      if (step === 0 || step > STEPS) return step / STEPS;
      return (step - (below[step] - share) / (below[step] - below[step - 1])) / STEPS;
    });
  },
};
