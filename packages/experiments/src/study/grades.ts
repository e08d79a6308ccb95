import type { Log } from '@knowtrace/core';
import { fitDistributions, summariseGrades } from '@knowtrace/generators';
import { NO_GENERATOR } from './grid.js';
import { splitFor } from './splits.js';

export interface GradesInput {
  /** `none` stands for the real grades that generators see. */
  readonly generator: string;
  readonly seed: number;
  readonly passMark: number;
  /** As in a fit's plan. */
  readonly code: string;
}

/** The summary and the fits are in points, and leave out 0 and full marks as the paper does. */
export interface GradeProfile {
  readonly generator: string;
  readonly passRate: number;
  readonly summary?: ReturnType<typeof summariseGrades>;
  readonly distributions?: ReturnType<typeof fitDistributions>;
}

export function describeGrades(log: Log, { generator, seed, passMark }: GradesInput): GradeProfile {
  const split = splitFor(log, { testSeed: seed, seed });
  const described = generator === NO_GENERATOR ? split.pool : split.synthesise(generator, 1).log;
  const passes = described.grade.filter((grade) => grade >= passMark).length;
  return {
    generator,
    passRate: passes / described.grade.length,
    summary: summariseGrades(described),
    distributions: fitDistributions(described),
  };
}
