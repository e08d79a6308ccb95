import type { Generator } from '@knowtrace/core';
import { regradePaths, withNoise } from './regrade.js';

export const jitter: Generator = {
  name: 'jitter',
  description: "A real learner's path and grades, with noise",
  reusesRealPaths: true,
  fit: (log) =>
    regradePaths(
      log,
      withNoise(log, (_random, row) => log.grade[row]),
    ),
};
