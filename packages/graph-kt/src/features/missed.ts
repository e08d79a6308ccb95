import type { Observed } from '../window/observe.js';
import { emptyFeatures } from './names.js';

/** Classmates are sampled down to this many, which bounds the work by the number of answers. */
const MOST_CLASSMATES = 500;

/**
 * Each learner against their classmates: those who also did the learner's most widely done item.
 * One log may hold several classes with different work. With s the share of classmates who did an item,
 *   missed = Σ s² over the items not done / Σ s² over all,   mostMissed = the highest s not done.
 * `done` has each learner's distinct items, and `idle` the time since their last answer.
 */
export function compareWithClassmates(
  { items }: Observed,
  done: readonly (readonly number[])[],
  idle: Float32Array,
) {
  const takers = items.map((): number[] => []);
  done.forEach((own, l) => {
    for (const item of own) takers[item].push(l);
  });
  const classes = new Map<number, number[]>();
  done.forEach((own, l) => {
    if (own.length === 0) return;
    const anchor = own.reduce((a, b) => (takers[b].length > takers[a].length ? b : a));
    if (!classes.get(anchor)?.push(l)) classes.set(anchor, [l]);
  });

  const names = ['missed', 'mostMissed', 'itemsAgainstPeers', 'idleAgainstPeers'] as const;
  const features = emptyFeatures(names, done.length);
  const share = new Float64Array(items.length);
  const doneBy = new Int32Array(items.length).fill(-1);
  for (const [anchor, members] of classes) {
    const classmates = takers[anchor].slice(0, MOST_CLASSMATES);
    if (classmates.length < 2) continue;
    const work: number[] = [];
    let [usualItems, usualIdle] = [0, 0];
    for (const l of classmates) {
      usualItems += done[l].length / classmates.length;
      usualIdle += idle[l] / classmates.length;
      for (const item of done[l]) {
        if (share[item] === 0) work.push(item);
        share[item] += 1 / classmates.length;
      }
    }
    work.sort((a, b) => share[b] - share[a]);
    const total = work.reduce((sum, item) => sum + share[item] ** 2, 0);
    for (const l of members) {
      let covered = 0;
      for (const item of done[l]) {
        covered += share[item] ** 2;
        doneBy[item] = l;
      }
      const lacking = work.find((item) => doneBy[item] !== l);
      features.missed[l] = 1 - covered / total;
      features.mostMissed[l] = lacking === undefined ? 0 : share[lacking];
      features.itemsAgainstPeers[l] = Math.log(done[l].length / usualItems);
      features.idleAgainstPeers[l] = idle[l] - usualIdle;
    }
    for (const item of work) share[item] = 0;
  }
  return features;
}
