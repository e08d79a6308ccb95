import { clamp, logit } from '@knowtrace/core';
import { EVERYTHING, type QuestionKeys } from './keys.js';

/** What is summed for each key, over first tries and retries apart. */
export const SUM = { answers: 0, grades: 1, passes: 2, adjusted: 3 };
export const SUMS_PER_KEY = 8;

/** Where the sums of a key's first tries (0) or retries (1) begin. */
export const sumsAt = (key: number, retry: number): number => key * SUMS_PER_KEY + retry * 4;

export function answersTo(sums: Float64Array, key: number): number {
  return sums[sumsAt(key, 0) + SUM.answers] + sums[sumsAt(key, 1) + SUM.answers];
}

/** How other learners did on a question. */
export interface Difficulty {
  readonly expected: number;
  readonly gradeLogit: number;
  readonly passLogit: number;
  readonly conceptMean: number;
  readonly conceptLogit: number;
  /** The item's grades against its concepts', allowing for the level of those who answered it. */
  readonly adjusted: number;
  /** Grows with the answers behind the item's figures. */
  readonly evidence: number;
}

/** How many answers the prior counts for. */
const PRIOR_WEIGHT = { concept: 10, item: 5 };

const boundedLogit = (p: number): number => logit(clamp(p, 0.005, 0.995));

/** An item's mean is drawn towards that of its concepts, and theirs towards the mean of everything. */
export function difficultyOf(
  sums: Float64Array,
  { concepts, item }: QuestionKeys,
  retry: number,
): Difficulty {
  const answers = (key: number) => sums[sumsAt(key, retry) + SUM.answers];
  const smoothed = (key: number, sum: number, prior: number, weight: number) =>
    (sums[sumsAt(key, retry) + sum] + weight * prior) / (answers(key) + weight);
  const ofConcepts = (sum: number) => {
    const overall = smoothed(EVERYTHING, sum, 0.5, 1);
    let total = 0;
    for (const key of concepts) total += smoothed(key, sum, overall, PRIOR_WEIGHT.concept);
    return concepts.length > 0 ? total / concepts.length : overall;
  };
  const ofItem = (sum: number, prior: number) =>
    item === undefined ? prior : smoothed(item, sum, prior, PRIOR_WEIGHT.item);

  const conceptMean = ofConcepts(SUM.grades);
  const expected = ofItem(SUM.grades, conceptMean);
  return {
    expected,
    gradeLogit: boundedLogit(expected),
    passLogit: boundedLogit(ofItem(SUM.passes, ofConcepts(SUM.passes))),
    conceptMean,
    conceptLogit: boundedLogit(conceptMean),
    adjusted: ofItem(SUM.adjusted, 0),
    evidence: item === undefined ? 0 : Math.log1p(answers(item)) / 4,
  };
}
