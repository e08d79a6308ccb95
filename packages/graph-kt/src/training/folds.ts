import { gather, type Random } from '@knowtrace/core';

export interface Fold {
  readonly kept: Int32Array;
  readonly held: Int32Array;
}

/** Deals the learners out at random, so that each fold holds out its share of both labels. */
export function splitFolds(
  learners: Int32Array,
  labels: Float64Array,
  count: number,
  random: Random,
): Fold[] {
  const shuffled = gather(learners, random.permutation(learners.length));
  const dealt = Int32Array.from([...shuffled].sort((a, b) => labels[a] - labels[b]));
  return Array.from({ length: count }, (_, fold) => ({
    kept: dealt.filter((_, i) => i % count !== fold),
    held: dealt.filter((_, i) => i % count === fold),
  }));
}
