import { logFromAnswers, seededRandom, sigmoid } from '@knowtrace/core';

/** Simulated learners of varied ability who improve with practice. One item in six has two concepts. */
export function cohort({ learners, seed, partialCredit = false }) {
  const random = seededRandom(seed);
  const answers = [];
  for (let l = 0; l < learners; l++) {
    const ability = 1.2 * random.normal();
    const length = l === 0 ? 1 : 8 + random.int(24);
    for (let step = 0; step < length; step++) {
      const item = random.int(18);
      const lead = ability + 0.06 * step + ((item * 7) % 18) / 6 - 2;
      answers.push({
        learner: `${seed}-${l}`,
        item: `item ${item}`,
        concepts: item % 6 === 0 ? ['a', '__proto__'] : [['a', 'b', '__proto__'][item % 3]],
        grade: partialCredit
          ? Math.round(20 * sigmoid(lead + 0.7 * random.normal())) / 20
          : Number(random.uniform() < sigmoid(lead)),
        time: step * 60 + random.int(50),
        duration: 5 + random.int(50),
        hints: random.int(3),
      });
    }
  }
  return logFromAnswers(answers);
}
