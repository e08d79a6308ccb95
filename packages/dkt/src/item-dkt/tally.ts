/** How many features a tally gives. */
export const TALLY_FEATURES = 10;

const LOGS = Float32Array.from({ length: 1024 }, (_, n) => Math.log1p(n));
const logCount = (n: number) => (n < LOGS.length ? LOGS[n] : Math.log1p(n));

/** An answer, in standard deviations from the mean grade and from the question's expected grade. */
export interface Result {
  readonly passed: boolean;
  readonly grade: number;
  readonly surprise: number;
}

/** Running counts of one learner's answers: to everything, to one concept or to one item. */
export class Tally {
  tries = 0;
  private passes = 0;
  private surprise = 0;
  private recentSurprise = 0;
  private slowSurprise = 0;
  private last = 0;
  private beforeLast = 0;
  private streak = 0;
  private seenAt = 0;

  /** `step` counts the learner's answers. */
  add({ passed, grade, surprise }: Result, step: number): void {
    this.tries++;
    this.passes += Number(passed);
    this.surprise += surprise;
    this.recentSurprise += 0.3 * (surprise - this.recentSurprise);
    this.slowSurprise += 0.05 * (surprise - this.slowSurprise);
    this.beforeLast = this.last;
    this.last = grade;
    this.streak = passed ? Math.max(this.streak, 0) + 1 : Math.min(this.streak, 0) - 1;
    this.seenAt = step;
  }

  /** Adds a share of the features to `into`, from `at` on. The factors bring each to a size near 1. */
  describe(into: Float32Array, at: number, share: number, step: number): void {
    into[at] += share * 0.5 * logCount(this.passes);
    into[at + 1] += share * 0.5 * logCount(this.tries - this.passes);
    into[at + 2] += (share * 2 * this.surprise) / (this.tries + 4);
    into[at + 3] += share * 2 * this.recentSurprise;
    into[at + 4] += share * 4 * this.slowSurprise;
    into[at + 5] += share * this.last;
    into[at + 6] += share * this.beforeLast;
    into[at + 7] += share * 0.5 * Math.sign(this.streak) * logCount(Math.abs(this.streak));
    into[at + 8] += share * 0.3 * logCount(step - this.seenAt - 1);
    into[at + 9] += share / (step - this.seenAt);
  }
}
