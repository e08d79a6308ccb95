import { clamp, type Log } from '@knowtrace/core';

/** A rate of exactly 0 or 1 would make some answers impossible, and all that follows them NaN. */
export const NEARLY_NEVER = 1e-12;
const MOST_STRENGTH = 30;
const MOST_LOG_ODDS = 60;

/**
 * How many right/wrong answers one grade is worth. If a grade y were the mean of n of them, then
 * E[y (1 - y)] = (n - 1) · Var(y). The variance is taken between a learner's neighbouring answers,
 * so that it leaves out differences of ability. Right/wrong data gives exactly 1.
 */
export function evidenceStrength({ grade, offsets }: Log): number {
  let partial = 0;
  let variance = 0;
  for (let l = 1; l < offsets.length; l++) {
    for (let row = offsets[l - 1] + 1; row < offsets[l]; row++) {
      partial += grade[row] * (1 - grade[row]);
      variance += (grade[row] - grade[row - 1]) ** 2 / 2;
    }
  }
  return partial === 0 ? 1 : Math.min(1 + partial / variance, MOST_STRENGTH);
}

/** ln(mean^y · (1 - mean)^(1 - y)) for the grade y. */
export function logChance(grade: number, mean: number): number {
  const right = grade > 0 ? grade * Math.log(Math.max(mean, NEARLY_NEVER)) : 0;
  return grade < 1 ? right + (1 - grade) * Math.log(Math.max(1 - mean, NEARLY_NEVER)) : right;
}

/** P(grade | no mastery) / P(grade | mastery). */
export function oddsFactor(grade: number, guess: number, slip: number, strength: number): number {
  const logOdds = strength * (logChance(grade, guess) - logChance(grade, 1 - slip));
  return Math.exp(clamp(logOdds, -MOST_LOG_ODDS, MOST_LOG_ODDS));
}

// The state is held as the chance of lacking mastery. After many right answers that is tiny but
// still exact, where the chance of mastery would round to 1 and stay there for good.

/** Bayes' rule, and then a step of learning or forgetting. */
export function nextLacking(
  lacking: number,
  factor: number,
  learn: number,
  forget: number,
): number {
  const given = (lacking * factor) / (1 - lacking + lacking * factor);
  return given * (1 - learn) + (1 - given) * forget;
}
