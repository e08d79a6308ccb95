import { auditPrivacy, type Privacy } from '@knowtrace/audit';
import { type Log, seededRandom } from '@knowtrace/core';
import type { GradesInput } from './grades.js';
import { splitFor } from './splits.js';

/** What the privacy checks of `audit` find in a generator's data, at a synthetic share of 1. */
export interface GeneratorPrivacy extends Pick<Privacy, 'verdict' | 'reasons' | 'membershipAuc'> {
  readonly generator: string;
  /** Holds 95%. */
  readonly membershipInterval: readonly [number, number];
}

/** The test learners serve as the holdout, since no generator has seen them. */
export function auditGenerator(log: Log, { generator, seed }: GradesInput): GeneratorPrivacy {
  const split = splitFor(log, { testSeed: seed, seed });
  const { verdict, reasons, membershipAuc, attacks } = auditPrivacy(
    { real: split.pool, holdout: split.test, synthetic: split.synthesise(generator, 1).log },
    seededRandom(seed),
  );
  const membershipInterval = attacks.membership.aucInterval;
  return { generator, verdict, reasons, membershipAuc, membershipInterval };
}
