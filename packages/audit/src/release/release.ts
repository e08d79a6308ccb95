import {
  filterAnswers,
  InputError,
  type Log,
  type Random,
  seededRandom,
  splitLearners,
  systemRandom,
} from '@knowtrace/core';
import { type Synthesis, type SynthesisOptions, synthesise } from '@knowtrace/generators';
import { type Audit, type AuditOptions, auditWith } from '../audit.js';
import { besideUtility } from '../utility/utility.js';

export interface ReleaseOptions extends SynthesisOptions, AuditOptions {
  /** The share of learners that is kept from the generator, for the audit. The default is 0.2. */
  readonly test?: number;
}

export interface Release extends Omit<Synthesis, 'log'> {
  readonly audit: Audit;
  /** The synthetic data, which is withheld unless it may be shared. */
  readonly log?: Log;
  /** The outcome in a sentence or two. */
  readonly summary: string;
}

/**
 * Tosses a coin for each learner. With a fixed count, adding one learner could move another across
 * the split, and the generator would see two changes where its guarantee covers one.
 */
function splitByCoin(log: Log, share: number, random: Random): { kept: Log; held: Log } {
  const isHeld = log.learners.map(() => random.uniform() < share);
  if (new Set(isHeld).size < 2) {
    throw new InputError('There are too few learners to hold some out. Give more data.');
  }
  return {
    kept: filterAnswers(log, (_, learner) => !isHeld[learner]),
    held: filterAnswers(log, (_, learner) => isHeld[learner]),
  };
}

/** Holds learners out, makes synthetic ones from the rest, and audits them. */
export async function prepareRelease(data: Log, options: ReleaseOptions = {}): Promise<Release> {
  const { test = 0.2, ratio = 1, seed, epsilon, model, passMark, threads, backend } = options;
  const random = seed === undefined ? systemRandom() : seededRandom(seed, 1);
  const { kept, held } = (epsilon === undefined ? splitLearners : splitByCoin)(data, test, random);
  const logs = { real: kept, holdout: held };
  const auditing = { model, passMark, threads, backend, onProgress: options.onProgress };
  const { log, result, ...about } = await besideUtility(logs, auditing, async (startUtility) => {
    // Scaled by the share that was asked for, since a count of the real data must not show.
    const made = synthesise(kept, { ...options, ratio: ratio / (1 - test) });
    const result = await auditWith({ ...logs, synthetic: made.log }, auditing, startUtility);
    return { ...made, result };
  });

  const withheld = (why: string) => ({
    ...about,
    audit: result,
    summary: `${why} No data was released.`,
  });
  if (result.verdict !== 'no-leak-found') return withheld(result.summary);
  if (about.reusesRealPaths) {
    return withheld(`The generator "${about.generator}" reuses real learners' paths.`);
  }
  return { ...about, audit: result, log, summary: result.summary };
}
