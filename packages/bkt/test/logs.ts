import { logFromAnswers, seededRandom } from '@knowtrace/core';

/** One concept "k", and one list of grades for each learner. */
export const logOfGrades = (learners) =>
  logFromAnswers(
    learners.flatMap((grades, l) =>
      grades.map((grade) => ({ learner: `${l}`, concepts: ['k'], grade })),
    ),
  );

/** Answers drawn from BKT itself. `ratesOf(template)` gives the rates of an answer. */
export function simulate({ learners, length, seed, ratesOf }) {
  const random = seededRandom(seed);
  const answers = [];
  for (let l = 0; l < learners; l++) {
    let mastered: boolean | undefined;
    for (let step = 0; step < length; step++) {
      const template = ['x', 'y'][random.int(2)];
      const { prior, learn, forget, guess, slip } = ratesOf(template);
      mastered ??= random.uniform() < prior;
      const grade = Number(random.uniform() < (mastered ? 1 - slip : guess));
      answers.push({ learner: `${l}`, concepts: ['k'], grade, extra: { template } });
      mastered = random.uniform() < (mastered ? 1 - forget : learn);
    }
  }
  return logFromAnswers(answers);
}

export const rowOf = (model, group = undefined) =>
  model.parameters.find((row) => row.concept === 'k' && row.class === group);

/** The mastery of "k" before any answer, and after each. */
export function masteryPath(model, grades) {
  const state = model.start();
  const path = model.mastery(state, ['k']);
  for (const grade of grades) {
    model.advance([{ state, answers: [{ item: '', concepts: ['k'], grade }] }]);
    path.push(...model.mastery(state, ['k']));
  }
  return path;
}

/** The log-likelihood of right/wrong answers, from predictions alone. */
export const logLikelihoodOf = (model, log) =>
  model
    .predict(log)
    .pPass.reduce((total, p, row) => total + Math.log(log.grade[row] ? p : 1 - p), 0);
