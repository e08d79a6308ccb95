import type { Log } from './log/log.js';
import type { Random } from './random.js';

/** Each synthetic learner's id starts with it, by which a synthetic table is known. */
export const SYNTHETIC_PREFIX = 'synthetic-';

export interface SampleOptions {
  /** Whole learners are drawn until there are at least this many answers. */
  readonly answers: number;
  readonly random: Random;
}

export interface Sample {
  readonly log: Log;
  /** For generators that build on real learners: the number of each new learner's source. */
  readonly sources?: Int32Array;
}

export interface FittedGenerator {
  /** How many answers the real log has. Under differential privacy this is a noisy figure. */
  readonly realAnswers: number;

  sample(options: SampleOptions): Sample;
}

/** A way to make synthetic learners from real ones. */
export interface Generator {
  readonly name: string;
  readonly description: string;
  /** Whether its output holds real learners' paths, and so must not be shared. */
  readonly reusesRealPaths: boolean;

  fit(log: Log, options: { readonly random: Random }): FittedGenerator;
}
