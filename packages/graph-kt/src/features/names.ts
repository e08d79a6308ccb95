import { BEHAVIOUR_COLUMNS } from '@knowtrace/core';

/** Features by name, with a value for each visit or each learner. NaN is a missing value. */
export type Features = Record<string, Float32Array>;

/** The paper's eight, which stand on the learners' nodes. */
export const NODE_FEATURES = ['correct', ...BEHAVIOUR_COLUMNS] as const;

/** The features that a reason speaks of together. Its words go by the first. */
export const TOPICS = {
  grades: [
    ...['grade', 'correct', 'passes', 'lastGrade', 'lowestGrade', 'recentGrade'],
    ...['standing', 'lastStanding', 'lowestStanding', 'recentStanding'],
  ],
  practice: ['answers', 'items', 'visits'],
  absence: ['idle', 'gap', 'idleAgainstPeers'],
  missed: ['missed', 'mostMissed', 'itemsAgainstPeers'],
  lateness: ['lateness', 'lastLateness', 'worstLateness', 'queue', 'lastQueue', 'start'],
  elsewhere: ['elsewhere'],
  neighbours: ['reach', 'groups', 'walkGrade', 'walkAnswers'],
  duration: ['duration'],
  hints: ['hints'],
  attempts: ['attempts'],
  frustration: ['frustration'],
  boredom: ['boredom'],
  confusion: ['confusion'],
  concentration: ['concentration'],
} satisfies Record<string, string[]>;

export type Topic = keyof typeof TOPICS;

/** What a learner who is scored alone lacks. The model remembers how items were graded. */
export const NEED_COMPANY = new Set([
  ...TOPICS.neighbours,
  ...TOPICS.missed,
  ...['lateness', 'lastLateness', 'worstLateness', 'queue', 'lastQueue', 'idleAgainstPeers'],
]);

/** All that comes from other learners. */
export const FROM_PEERS = new Set([
  ...NEED_COMPANY,
  ...['standing', 'lastStanding', 'lowestStanding', 'recentStanding'],
]);

/** Features with long tails, which the network reads through asinh. */
export const LONG_TAILED = new Set([
  ...['correct', 'duration', 'hints', 'attempts', 'answers', 'items'],
  ...['lateness', 'lastLateness', 'worstLateness'],
]);

/** Features of missing values, to be filled in. */
export function emptyFeatures<Name extends string>(names: readonly Name[], length: number) {
  const entries = names.map((name) => [name, new Float32Array(length).fill(Number.NaN)]);
  return Object.fromEntries(entries) as Record<Name, Float32Array>;
}
