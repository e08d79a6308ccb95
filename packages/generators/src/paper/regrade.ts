import {
  clamp,
  type FittedGenerator,
  isRightWrong,
  type Log,
  type Random,
  SYNTHETIC_PREFIX,
} from '@knowtrace/core';
import { longestOf } from '../lengths.js';
import { LogWriter } from '../log-writer.js';

/** The new grade for a row of the real log, which stands at `position` in its learner's path. */
type Regrade = (random: Random, row: number, position: number) => number;

const NOISE_SD = 0.03;

/** Adds the paper's noise of 3 points, except to right/wrong data. */
export function withNoise(log: Log, regrade: Regrade): Regrade {
  if (isRightWrong(log)) return regrade;
  return (random, row, position) => regrade(random, row, position) + NOISE_SD * random.normal();
}

/** Copies the paths of random real learners, with new grades and no times or behaviour. */
export function regradePaths(log: Log, regrade: Regrade): FittedGenerator {
  const longest = longestOf(log);
  return {
    realAnswers: log.grade.length,
    sample({ answers, random }) {
      const writer = new LogWriter(answers, longest, { maxScore: !!log.maxScore, behaviour: [] });
      const { grade, maxScore } = writer.columns;
      const sources: number[] = [];
      while (writer.rows < answers) {
        const source = random.int(log.learners.length);
        const start = log.offsets[source];
        for (let real = start; real < log.offsets[source + 1]; real++) {
          const row = writer.addAnswer(log.question[real]);
          grade[row] = Math.round(1e4 * clamp(regrade(random, real, real - start), 0, 1)) / 1e4;
          if (maxScore && log.maxScore) maxScore[row] = log.maxScore[real];
        }
        writer.endLearner();
        sources.push(source);
      }
      const sample = writer.finish(log.questions, SYNTHETIC_PREFIX);
      return { log: sample, sources: Int32Array.from(sources) };
    },
  };
}
