import { nextLacking, oddsFactor } from './evidence.js';
import type { Rates } from './rates.js';

/**
 * The mastery m that endless right answers lead to. With r the odds factor of a right answer, it
 * solves (1 - r) m² + (r + r · learn + forget - 1) m - r · learn = 0. It needs guess + slip < 1.
 */
export function masteryCeiling({ learn, forget, guess, slip }: Rates, strength: number): number {
  const r = oddsFactor(1, guess, slip, strength);
  const b = r + r * learn + forget - 1;
  return (Math.sqrt(b * b + 4 * (1 - r) * r * learn) - b) / (2 * (1 - r));
}

const MOST_ANSWERS = 1000;

/** How many right answers in a row take a new learner to the threshold, if any number does. */
export function answersToMastery(
  { prior, learn, forget, guess, slip }: Rates,
  strength: number,
  threshold: number,
): number | undefined {
  const factor = oddsFactor(1, guess, slip, strength);
  for (let answers = 0, lacking = 1 - prior; answers <= MOST_ANSWERS; answers++) {
    if (1 - lacking >= threshold) return answers;
    lacking = nextLacking(lacking, factor, learn, forget);
  }
  return undefined;
}
