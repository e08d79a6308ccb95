import { range, sum } from '@knowtrace/core';

/** The leaks that are bet on: a member is this many times likelier than others to rank at the top. */
const ODDS = [3, 30];

/** Learners from the highest score down. The pool's order is random, and breaks ties. */
function rankLearners(scores: Float64Array): Int32Array {
  return range(scores.length).sort((a, b) => scores[b] - scores[a] || a - b);
}

/**
 * A bound on the chance that members crowd the top of a ranking this much when nothing leaks.
 * Going down the ranking, a share p of those left are members. A leak with odds w makes the next
 * one a member with chance wp / (wp + 1 - p). The product of the likelihood ratios is a martingale
 * when there is no leak, so it ever reaches x with a chance of at most 1 / x (Ville's inequality),
 * whatever the sizes of the groups. Learners who score 0 are not looked at.
 */
export function chanceWithoutLeak(scores: Float64Array, isMember: Uint8Array): number {
  const logRatios = ODDS.map(() => 0);
  let membersLeft = sum(isMember);
  let left = isMember.length;
  let peak = 1;
  for (const learner of rankLearners(scores)) {
    if (scores[learner] === 0) break;
    const share = membersLeft / left--;
    let mixture = 0;
    ODDS.forEach((odds, k) => {
      logRatios[k] += Math.log((isMember[learner] ? odds : 1) / (odds * share + 1 - share));
      mixture += Math.exp(logRatios[k]) / ODDS.length;
    });
    peak = Math.max(peak, mixture);
    membersLeft -= isMember[learner];
  }
  return 1 / peak;
}
