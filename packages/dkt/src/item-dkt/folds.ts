import type { Log } from '@knowtrace/core';
import { difficultyOf, SUM, SUMS_PER_KEY, sumsAt } from './difficulty.js';
import { EVERYTHING, Keys, type QuestionKeys } from './keys.js';

const FOLDS = 10;

/** From 1. Fold 0 is everyone whom the network is not trained on. */
export function foldOf(learner: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < learner.length; i++)
    hash = Math.imul(hash ^ learner.charCodeAt(i), 0x01000193);
  return 1 + ((hash >>> 8) % FOLDS);
}

/**
 * The sums that each fold takes its difficulties from. Fold 0 gets those of the whole log, and
 * every other leaves its own learners out; otherwise a rare item would give their grades away.
 */
export function sumsByFold(log: Log, passMark: number): Float64Array[] {
  const keys = new Keys(log.questions);
  const keysOf = log.questions.map((question) => keys.of(question));
  const folds = Array.from({ length: FOLDS + 1 }, () => new Float64Array(keys.size * SUMS_PER_KEY));
  const [whole] = folds;
  const retries = new Uint8Array(log.grade.length);
  const lastLearner = new Int32Array(keys.size).fill(-1);

  log.learners.forEach((name, learner) => {
    const both = [whole, folds[foldOf(name)]];
    const count = (key: number, row: number) => {
      const at = sumsAt(key, retries[row]);
      for (const sums of both) {
        sums[at + SUM.answers]++;
        sums[at + SUM.grades] += log.grade[row];
        sums[at + SUM.passes] += Number(log.grade[row] >= passMark);
      }
    };
    for (let row = log.offsets[learner]; row < log.offsets[learner + 1]; row++) {
      const { concepts, item } = keysOf[log.question[row]];
      if (item !== undefined) {
        retries[row] = Number(lastLearner[item] === learner);
        lastLearner[item] = learner;
        count(item, row);
      }
      for (const key of concepts) count(key, row);
      count(EVERYTHING, row);
    }
  });
  addAdjustedGrades(log, keysOf, retries, folds);

  for (const own of folds.slice(1)) for (let i = 0; i < own.length; i++) own[i] = whole[i] - own[i];
  return folds;
}

/** How many answers the prior counts for in a learner's level, overall and in a concept. */
const LEVEL_WEIGHT = { overall: 8, concept: 6 };

/** Sums, for each item, grade - concept's mean - the learner's level as their other answers show it. */
function addAdjustedGrades(
  log: Log,
  keysOf: QuestionKeys[],
  retries: Uint8Array,
  folds: Float64Array[],
): void {
  const [whole] = folds;
  const difficulties = [0, 1].map((retry) =>
    keysOf.map((keys) => difficultyOf(whole, keys, retry)),
  );
  const difficultyAt = (row: number) => difficulties[retries[row]][log.question[row]];
  const surpriseAt = (row: number) => log.grade[row] - difficultyAt(row).expected;
  const conceptAt = (row: number) => keysOf[log.question[row]].concepts[0] ?? EVERYTHING;
  const [answers, surprises] = [0, 0].map(() => new Float64Array(whole.length / SUMS_PER_KEY));

  log.learners.forEach((name, learner) => {
    const own = folds[foldOf(name)];
    const [from, to] = [log.offsets[learner], log.offsets[learner + 1]];
    let total = 0;
    for (let row = from; row < to; row++) answers[conceptAt(row)] = surprises[conceptAt(row)] = 0;
    for (let row = from; row < to; row++) {
      total += surpriseAt(row);
      answers[conceptAt(row)]++;
      surprises[conceptAt(row)] += surpriseAt(row);
    }
    for (let row = from; row < to; row++) {
      const { item } = keysOf[log.question[row]];
      if (item === undefined) continue;
      const overall = (total - surpriseAt(row)) / (to - from - 1 + LEVEL_WEIGHT.overall);
      const level =
        (surprises[conceptAt(row)] - surpriseAt(row) + LEVEL_WEIGHT.concept * overall) /
        (answers[conceptAt(row)] - 1 + LEVEL_WEIGHT.concept);
      const at = sumsAt(item, retries[row]) + SUM.adjusted;
      const adjusted = log.grade[row] - difficultyAt(row).conceptMean - level;
      whole[at] += adjusted;
      own[at] += adjusted;
    }
  });
}
