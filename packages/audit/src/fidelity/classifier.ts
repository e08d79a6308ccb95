import { type Random, range } from '@knowtrace/core';
import { fitLogistic, predictLogistic } from '@knowtrace/linear';
import { auc, type Figure, quantiles } from '@knowtrace/metrics';
import { moveOf, type Profile } from './profile.js';

const BINS = 10;
const FEWEST = 10;
/** Of each kind. More would barely change the figure. */
const MOST = 5000;

/** A learner in a few numbers, some of them relative to a separate set of real learners. */
function describe(profile: Profile, learner: number, known: Profile, scale: Set<number>): number[] {
  const { item, log, lengths, learnerMeans } = profile;
  const { grade } = log;
  const start = log.offsets[learner];
  const average = (value: (row: number) => number | boolean, from = start) => {
    let total = 0;
    for (let row = from; row < start + lengths[learner]; row++) total += Number(value(row));
    return total / lengths[learner];
  };
  const step = (value: (row: number) => number | boolean) => average(value, start + 1);
  const excess = (row: number) => grade[row] - (known.itemMeans.get(item[row]) ?? 0.5);
  const level = average(excess);
  return [
    lengths[learner],
    learnerMeans[learner],
    level,
    average((row) => (excess(row) - level) ** 2),
    average((row) => (excess(row) - level) * ((row - start) / lengths[learner])),
    average((row) => grade[row] === 0),
    average((row) => grade[row] === 1),
    average((row) => scale.has(Math.round(1e4 * grade[row]))),
    new Set(item.subarray(start, start + lengths[learner])).size / lengths[learner],
    step((row) => Math.abs(excess(row) - excess(row - 1))),
    step((row) => item[row] === item[row - 1]),
    step((row) => item[row] === item[row - 1] && grade[row - 1] < 0.5),
    step((row) => Math.log1p(known.moveCounts.get(moveOf(item[row - 1], item[row])) ?? 0)),
  ];
}

/**
 * The AUC of a classifier that tells `other` from `real`, on learners that it was not fitted on.
 * It is a logistic regression on each number's decile. `known` shares no learner with `real`.
 */
export function tellApart(known: Profile, real: Profile, other: Profile, random: Random): Figure {
  const each = Math.min(real.lengths.length, other.lengths.length, MOST);
  if (each < FEWEST) return null;
  const scale = new Set(known.log.grade.map((grade) => Math.round(1e4 * grade)));
  const [first, second] = [real, other].map((profile) =>
    Array.from(random.permutation(profile.lengths.length).subarray(0, each), (learner) =>
      describe(profile, learner, known, scale),
    ),
  );
  // The kinds alternate, so each half of the cases holds both alike.
  const cases = first.flatMap((numbers, i) => [numbers, second[i]]);
  const labels = range(cases.length).map((i) => i % 2);
  const width = cases[0].length;
  const shares = Array.from({ length: BINS - 1 }, (_, k) => (k + 1) / BINS);
  const edges = cases[0].map((_, c) =>
    quantiles(
      cases.map((numbers) => numbers[c]),
      shares,
    ),
  );
  const rows = (from: number, to: number) => ({
    columns: width * BINS,
    offsets: range(to - from + 1).map((row) => row * width),
    indices: Int32Array.from(
      cases
        .slice(from, to)
        .flatMap((numbers) =>
          numbers.map((x, c) => c * BINS + edges[c].filter((edge) => edge < x).length),
        ),
    ),
    values: new Float32Array((to - from) * width).fill(1),
  });

  const half = 2 * Math.floor(each / 2);
  const chances = new Float64Array(cases.length);
  for (const [fit, test] of [
    [
      [0, half],
      [half, cases.length],
    ],
    [
      [half, cases.length],
      [0, half],
    ],
  ]) {
    const model = fitLogistic(rows(fit[0], fit[1]), labels.subarray(fit[0], fit[1]), {
      tolerance: 1e-6,
    });
    chances.set(predictLogistic(model, rows(test[0], test[1])), test[0]);
  }
  return auc(labels, chances);
}
