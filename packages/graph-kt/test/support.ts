import { logFromAnswers, seededRandom, sigmoid } from '@knowtrace/core';

/** Small and short, for tests that do not judge accuracy. */
export const QUICK = { concept: 'c', members: 1, epochs: 3, hidden: 8, threads: 1 };

/** Learners who answer one item a day for 20 days. Those with an ability below 0 need help. */
export function classOf(learners, { seed = 0, prefix = 's', start = 0 } = {}) {
  const random = seededRandom(seed);
  const labels = new Map();
  const answers = Array.from({ length: learners }, (_, l) => {
    const [learner, ability] = [`${prefix}${l}`, random.normal()];
    labels.set(learner, ability < 0);
    return Array.from({ length: 20 }, (_, day) => ({
      learner,
      item: `q${day}`,
      concepts: ['c'],
      grade: sigmoid(ability + random.normal()),
      time: start + day,
      hints: random.int(3),
    }));
  }).flat();
  return { answers, labels, log: logFromAnswers(answers) };
}

/**
 * Teams of five who work on items of their own. A learner needs help when their four team-mates'
 * hints are many, of which the learner's own answers tell nothing.
 */
export function teamsOf(teams, { shared = true } = {}) {
  const random = seededRandom(1);
  const labels = new Map();
  const answers = Array.from({ length: teams }, (_, team) => {
    const hints = Array.from({ length: 5 }, () => random.int(10));
    const total = hints.reduce((a, b) => a + b);
    return hints.flatMap((own, seat) => {
      const learner = `t${team}s${seat}`;
      labels.set(learner, total - own > 18);
      return [1, 2, 3].map((time) => ({
        learner,
        item: shared ? `t${team}q${time}` : `q${time}`,
        concepts: ['c'],
        grade: random.int(2),
        hints: own,
        time,
      }));
    });
  }).flat();
  return { labels, log: logFromAnswers(answers) };
}
