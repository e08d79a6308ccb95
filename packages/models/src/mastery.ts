import { answersOf, type FittedModel, type Log } from '@knowtrace/core';

export interface MasteryRow {
  readonly learner: string;
  readonly concept: string;
  /** The learner's answers that tested the concept. */
  readonly answers: number;
  readonly mastery: number;
  readonly mastered: boolean;
}

/** Networks step many learners faster than one. */
const LEARNERS_AT_ONCE = 256;

/** Where each learner stands on each concept that they met, after all their answers. */
export function* masteryTable(
  model: FittedModel,
  log: Log,
  threshold: number,
): Generator<MasteryRow> {
  for (let first = 0; first < log.learners.length; first += LEARNERS_AT_ONCE) {
    const updates = log.learners.slice(first, first + LEARNERS_AT_ONCE).map((learner, i) => ({
      learner,
      state: model.start(),
      answers: answersOf(log, first + i),
    }));
    model.advance(updates);
    for (const { learner, state, answers } of updates) {
      const counts = new Map<string, number>();
      for (const concept of answers.flatMap(({ concepts }) => concepts)) {
        counts.set(concept, (counts.get(concept) ?? 0) + 1);
      }
      const levels = model.mastery(state, [...counts.keys()]);
      yield* Array.from(counts, ([concept, count], i) => ({
        learner,
        concept,
        answers: count,
        mastery: levels[i],
        mastered: levels[i] >= threshold,
      }));
    }
  }
}
