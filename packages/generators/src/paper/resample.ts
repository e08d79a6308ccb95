import { type Generator, range } from '@knowtrace/core';
import { lengthsOf, longestOf } from '../lengths.js';
import { regradePaths, withNoise } from './regrade.js';

export const resample: Generator = {
  name: 'resample',
  description:
    "A real learner's path, each grade drawn from all grades at that position, with noise",
  reusesRealPaths: true,
  fit(log) {
    // With the longest paths first, those that reach a position are the first so many.
    const lengths = lengthsOf(log);
    const byLength = range(lengths.length).sort((a, b) => lengths[b] - lengths[a]);
    const reaching = new Int32Array(longestOf(log));
    for (const length of lengths) for (let p = 0; p < length; p++) reaching[p]++;
    return regradePaths(
      log,
      withNoise(log, (random, _row, position) => {
        const learner = byLength[random.int(reaching[position])];
        return log.grade[log.offsets[learner] + position];
      }),
    );
  },
};
