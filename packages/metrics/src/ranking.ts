import { range, sum } from '@knowtrace/core';
import { checkSameLength, type Figure, type Numbers, ratio } from './figure.js';

/** Cases from the highest score down. Equal scores form one tier, which ends at `tierEnds[t]`. */
interface Ranking {
  readonly order: Int32Array;
  readonly tierEnds: Int32Array;
}

function rank(scores: Numbers): Ranking {
  const order = range(scores.length).sort((a, b) => scores[b] - scores[a]);
  const tierEnds = new Int32Array(order.length);
  let tiers = 0;
  for (let i = 1; i <= order.length; i++) {
    if (i === order.length || scores[order[i]] !== scores[order[i - 1]]) tierEnds[tiers++] = i;
  }
  return { order, tierEnds: tierEnds.subarray(0, tiers) };
}

/**
 * AUC as a function of the weights of groups of cases, so that resampling sorts only once.
 * AUC = P(a positive outranks a negative) + P(they tie) / 2.
 */
export function weightedAuc(
  labels: Numbers,
  scores: Numbers,
  groups?: Numbers,
): (weights: Numbers) => Figure {
  checkSameLength(labels, scores);
  const { order, tierEnds } = rank(scores);
  const cases = order.map((i) => 2 * (groups?.[i] ?? 0) + (labels[i] ? 1 : 0));
  return (weights) => {
    let positives = 0;
    let negatives = 0;
    let pairs = 0;
    for (let tier = 0, i = 0; tier < tierEnds.length; tier++) {
      let all = 0;
      let positive = 0;
      for (const end = tierEnds[tier]; i < end; i++) {
        const weight = weights[cases[i] >> 1];
        all += weight;
        positive += weight * (cases[i] & 1);
      }
      pairs += (all - positive) * (positives + positive / 2);
      positives += positive;
      negatives += all - positive;
    }
    return ratio(pairs, positives * negatives);
  };
}

/** Area under the ROC curve, for labels of 0 and 1. Ties count half. */
export function auc(labels: Numbers, scores: Numbers): Figure {
  return weightedAuc(labels, scores)([1]);
}

/** For each case, the share of the other kind that it is ranked rightly against. AUC is the mean of either kind's. */
export function placements(labels: Numbers, scores: Numbers): Float64Array {
  const { order, tierEnds } = rank(scores);
  const positives = sum(labels);
  const negatives = labels.length - positives;
  const shares = new Float64Array(labels.length);
  let [first, above] = [0, 0];
  for (const end of tierEnds) {
    let tied = 0;
    for (let i = first; i < end; i++) tied += labels[order[i]];
    const ofNegative = (above + tied / 2) / positives;
    const ofPositive = 1 - (first - above + (end - first - tied) / 2) / negatives;
    for (let i = first; i < end; i++) shares[order[i]] = labels[order[i]] ? ofPositive : ofNegative;
    above += tied;
    first = end;
  }
  return shares;
}

/** For each tier from the top, the cases and the positives that score at least as high. */
function* cutOffs(labels: Numbers, scores: Numbers): Generator<[number, number]> {
  checkSameLength(labels, scores);
  const { order, tierEnds } = rank(scores);
  let positives = 0;
  let i = 0;
  for (const end of tierEnds) {
    for (; i < end; i++) positives += labels[order[i]];
    yield [end, positives];
  }
}

/** The share of positives among the `k` highest scores (all, if fewer). Ties share the last places. */
export function precisionAtK(labels: Numbers, scores: Numbers, k: number): Figure {
  const places = Math.min(k, labels.length);
  let [above, found] = [0, 0];
  for (const [cases, positives] of cutOffs(labels, scores)) {
    if (cases >= places) {
      return ratio(found + ((positives - found) * (places - above)) / (cases - above), places);
    }
    [above, found] = [cases, positives];
  }
  return null;
}

/** The highest true-positive rate of any threshold whose false-positive rate is at most `rate`. */
export function tprAtFpr(labels: Numbers, scores: Numbers, rate: number): Figure {
  const allPositives = sum(labels);
  const allNegatives = labels.length - allPositives;
  if (allNegatives === 0) return null;
  let found = 0;
  for (const [cases, positives] of cutOffs(labels, scores)) {
    if ((cases - positives) / allNegatives > rate) break;
    found = positives;
  }
  return ratio(found, allPositives);
}
