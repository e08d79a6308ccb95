import { logFromAnswers, mean, seededRandom } from '@knowtrace/core';
import { correlation } from '@knowtrace/metrics';

/** A log in which `answersOf(l, random)` gives the answers of learner l. */
export function makeLog(learners, answersOf, timeKind = undefined) {
  const random = seededRandom(7);
  const all = Array.from({ length: learners }, (_, l) =>
    answersOf(l, random).map((answer) => ({ learner: `real-${l}`, ...answer })),
  );
  return logFromAnswers(all.flat(), timeKind);
}

export const byLearner = (log, column) =>
  log.learners.map((_, l) => Array.from(column.slice(log.offsets[l], log.offsets[l + 1])));

export const itemsOf = (log) => Array.from(log.question, (q) => log.questions[q].item);
export const pathsOf = (log) => byLearner(log, itemsOf(log));
export const levelsOf = (log) => byLearner(log, log.grade).map(mean);

export function lagCorrelation(log) {
  const grades = byLearner(log, log.grade);
  return correlation(
    grades.flatMap((own) => own.slice(1)),
    grades.flatMap((own) => own.slice(0, -1)),
  );
}
