import { clamp, type Random } from '@knowtrace/core';
import { quantiles } from '@knowtrace/metrics';

/** How well a score tells members from held-out learners. Intervals hold 95%. */
export interface Attack {
  /** 0.5 is guessing. */
  readonly auc: number;
  readonly aucInterval: readonly [number, number];
  /** The share of members found while 1% of the others are wrongly named. */
  readonly tprAt1PercentFpr: number;
  readonly tprInterval: readonly [number, number];
}

const FALSE_POSITIVES = 0.01;
const RESAMPLES = 200;
/** A generator that has learnt its data sits a hair above 0.5, which large data would detect. */
const TOLERATED_AUC = 0.55;
/** A normal variable exceeds this with chance 0.0005. */
const Z = 3.3;

/** The standard error of AUC when nothing leaks. Ties only lower it. */
const nullError = (members: number, others: number) =>
  Math.sqrt((members + others + 1) / (12 * members * others));

/** The AUC from which an attack counts as a risk: both beyond chance and large enough to matter. */
export function riskyAuc(members: number, others: number): number {
  return Math.max(TOLERATED_AUC, 0.5 + Z * nullError(members, others));
}

/** The chance that a member outranks all but 1% of the others by luck. */
export function chanceTpr(others: number): number {
  return (1 + Math.floor(FALSE_POSITIVES * others)) / (others + 1);
}

export function measureAttack(scores: Float64Array, isMember: Uint8Array, random: Random): Attack {
  const groups = [1, 0].map((label) => scores.filter((_, l) => isMember[l] === label).sort());
  const [members, others] = groups;
  const draws = Array.from({ length: RESAMPLES }, () =>
    sortedFigures(resample(members, random), resample(others, random)),
  );
  const interval = (figure: number) => {
    const [low, high] = quantiles(
      draws.map((draw) => draw[figure]),
      [0.025, 0.975],
    );
    return [low, high] as const;
  };
  const [auc, tprAt1PercentFpr] = sortedFigures(members, others);
  return { auc, aucInterval: interval(0), tprAt1PercentFpr, tprInterval: interval(1) };
}

/** A draw with replacement that keeps the order, so that nothing is sorted again. */
function resample(sorted: Float64Array, random: Random): Float64Array {
  const times = new Int32Array(sorted.length);
  for (let i = 0; i < sorted.length; i++) times[random.int(sorted.length)]++;
  const drawn = new Float64Array(sorted.length);
  for (let i = 0, at = 0; i < sorted.length; i++) {
    for (let k = 0; k < times[i]; k++) drawn[at++] = sorted[i];
  }
  return drawn;
}

/** AUC and the true-positive rate in one pass over two ascending lists. */
function sortedFigures(members: Float64Array, others: Float64Array): [number, number] {
  const cutOff = others.length - 1 - Math.floor(FALSE_POSITIVES * others.length);
  let [below, notAbove, pairs, found] = [0, 0, 0, 0];
  for (const score of members) {
    while (below < others.length && others[below] < score) below++;
    while (notAbove < others.length && others[notAbove] <= score) notAbove++;
    pairs += (below + notAbove) / 2;
    // The chance of outranking the one at the cut-off, when ties are broken by lot.
    found += clamp((notAbove - cutOff) / (notAbove - below + 1), 0, 1);
  }
  return [pairs / (members.length * others.length), found / members.length];
}
