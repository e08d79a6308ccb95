import type { Random } from '@knowtrace/core';
import type { Norms } from './norms.js';
import { type Loadings, TRAITS, Traits, weightOf } from './traits.js';
import type { Syllabus, Trails } from './units.js';

const ROUNDS = 12;
/** A unit's loadings lean on those of its concepts, and these on everybody's, as if by so many answers. */
const PRIOR_ANSWERS = 50;
const SQUARE = TRAITS * TRAITS;
/** Weighted sums of traits × traits, of traits × surprise, of surprise² and of 1. */
const [CROSS, SQUARES, WEIGHT, SUMS] = [
  SQUARE,
  SQUARE + TRAITS,
  SQUARE + TRAITS + 1,
  SQUARE + TRAITS + 2,
];

/** Ridge regression of the surprise on the traits, leaning on `prior`, by Gauss-Seidel sweeps. */
function regress(sums: Float64Array, prior: Float64Array, into = new Float64Array(TRAITS)) {
  into.set(prior);
  for (let step = 0; step < 5 * TRAITS; step++) {
    const i = step % TRAITS;
    let rest = sums[CROSS + i] + PRIOR_ANSWERS * prior[i];
    for (let j = 0; j < TRAITS; j++) if (j !== i) rest -= sums[i * TRAITS + j] * into[j];
    into[i] = rest / (sums[i * TRAITS + i] + PRIOR_ANSWERS);
  }
  return into;
}

/** Each learner's visits as (place in the norms, weight, mean surprise), which is all that the traits need. */
function summarise({ offsets, question, grade }: Trails, norms: Norms, sums: Float64Array) {
  const attempts: number[] = [];
  const weights: number[] = [];
  const surprises: number[] = [];
  const ends = offsets.map((end, l) => {
    for (let row = l > 0 ? offsets[l - 1] : 0, repeats = 0; row < end; row++) {
      repeats = row > offsets[l - 1] && question[row] === question[row - 1] ? repeats + 1 : 0;
      const attempt = 2 * question[row] + Math.min(repeats, 1);
      const surprise = (grade[row] - norms.mean[attempt]) / norms.sd[attempt];
      const weight = weightOf(repeats);
      sums[attempt * SUMS + SQUARES] += weight * surprise * surprise;
      sums[attempt * SUMS + WEIGHT] += weight;
      if (repeats < 2) {
        attempts.push(attempt);
        weights.push(0);
        surprises.push(0);
      }
      const last = attempts.length - 1;
      weights[last] += weight;
      surprises[last] += (weight * (surprise - surprises[last])) / weights[last];
    }
    return attempts.length;
  });
  return { ends, attempts, weights, surprises };
}

/** Fits the factor model by expectation maximisation. */
export function fitTraits(
  trails: Trails,
  { units, groups }: Syllabus,
  norms: Norms,
  random: Random,
): Loadings {
  const size = 2 * units.length;
  const model = {
    loadings: new Float64Array(size * TRAITS).map((_, i) =>
      i % TRAITS === 0 ? 0.5 : 0.15 * random.normal(),
    ),
    noise: new Float64Array(size).fill(0.7),
  };
  const fixedSums = new Float64Array(size * SUMS);
  const { ends, attempts, weights, surprises } = summarise(trails, norms, fixedSums);
  const part = (sums: Float64Array, i: number) => sums.subarray(i * SUMS, (i + 1) * SUMS);
  const groupOf = (attempt: number) => 2 * units[attempt >> 1].group + (attempt & 1);

  for (let round = 0; round < ROUNDS; round++) {
    const sums = fixedSums.slice();
    for (let l = 1; l < ends.length; l++) {
      const traits = new Traits(model);
      const { mean, covariance } = traits;
      for (let i = ends[l - 1]; i < ends[l]; i++)
        traits.update(attempts[i], surprises[i], weights[i]);
      for (let j = 0; j < SQUARE; j++)
        covariance[j] += mean[j % TRAITS] * mean[Math.floor(j / TRAITS)];
      for (let i = ends[l - 1]; i < ends[l]; i++) {
        const [at, weight] = [attempts[i] * SUMS, weights[i]];
        for (let j = 0; j < SQUARE; j++) sums[at + j] += weight * covariance[j];
        for (let j = 0; j < TRAITS; j++) sums[at + CROSS + j] += weight * surprises[i] * mean[j];
      }
    }

    const [groupSums, allSums] = [new Float64Array(2 * groups * SUMS), new Float64Array(2 * SUMS)];
    for (let attempt = 0; attempt < size; attempt++) {
      for (let j = 0; j < SUMS; j++) {
        groupSums[groupOf(attempt) * SUMS + j] += sums[attempt * SUMS + j];
        allSums[(attempt & 1) * SUMS + j] += sums[attempt * SUMS + j];
      }
    }
    const ofAll = [0, 1].map((i) => regress(part(allSums, i), new Float64Array(TRAITS)));
    const ofGroup = Array.from({ length: 2 * groups }, (_, g) =>
      regress(part(groupSums, g), ofAll[g & 1]),
    );
    for (let attempt = 0; attempt < size; attempt++) {
      const own = part(sums, attempt);
      const loadings = model.loadings.subarray(attempt * TRAITS, (attempt + 1) * TRAITS);
      regress(own, ofGroup[groupOf(attempt)], loadings);
      const explained = loadings.reduce((total, loading, j) => total + loading * own[CROSS + j], 0);
      const noise =
        (own[SQUARES] - explained + 0.7 * PRIOR_ANSWERS) / (own[WEIGHT] + PRIOR_ANSWERS);
      model.noise[attempt] = Math.max(noise, 0.05);
    }
  }
  return model;
}
