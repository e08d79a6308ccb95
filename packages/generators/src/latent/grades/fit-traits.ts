import type { Random } from '@knowtrace/core';
import { workspace } from '../kernels.js';
import type { Trails } from '../trails.js';
import type { Syllabus } from '../units.js';
import { attemptAt, type Norms } from './norms.js';
import { BELIEF, TRAITS, Traits, weightOf } from './traits.js';

const ROUNDS = 12;
/** A unit's loadings lean on those of its concepts, and these on everybody's, as if by so many answers. */
const PRIOR_ANSWERS = 50;
const PRIOR_NOISE = 0.7;
/** A place's moments are the weighted sums of traits × traits and, from here, of traits × surprise. */
const CROSS = TRAITS * TRAITS;
const MOMENTS = CROSS + TRAITS;
/** A visit is its place in the norms, its weight and its mean surprise. */
const VISIT = 3;

/** Ridge regression of the surprise on the traits, leaning on `prior`, by Gauss-Seidel sweeps. */
function regress(moments: Float64Array, prior: Float64Array, into: Float64Array = prior.slice()) {
  into.set(prior);
  if (moments[0] === 0) return into;
  for (let step = 0; step < 5 * TRAITS; step++) {
    const i = step % TRAITS;
    let rest = moments[CROSS + i] + PRIOR_ANSWERS * prior[i];
    for (let j = 0; j < TRAITS; j++) if (j !== i) rest -= moments[i * TRAITS + j] * into[j];
    into[i] = rest / (moments[i * TRAITS + i] + PRIOR_ANSWERS);
  }
  return into;
}

/**
 * Writes the learners' visits, with the repeats of each as a visit of their own. Gives the address
 * at which each learner's end, and for each place the weighted sums of surprise² and of 1.
 */
function listVisits(trails: Trails, norms: Norms, visits: Float64Array) {
  const { offsets, grade } = trails;
  const squares = new Float64Array(norms.mean.length);
  const weights = new Float64Array(norms.mean.length);
  let at = -VISIT;
  const ends = Array.from(offsets, (end, l) => {
    for (let row = l > 0 ? offsets[l - 1] : 0, repeats = 0; row < end; row++) {
      const attempt = attemptAt(trails, offsets[l - 1], row);
      repeats = attempt & 1 ? repeats + 1 : 0;
      const surprise = (grade[row] - norms.mean[attempt]) / norms.sd[attempt];
      const weight = weightOf(repeats);
      squares[attempt] += weight * surprise * surprise;
      weights[attempt] += weight;
      if (repeats < 2) at += VISIT;
      visits[at] = attempt;
      visits[at + 1] += weight;
      visits[at + 2] += (weight * (surprise - visits[at + 2])) / visits[at + 1];
    }
    return visits.byteOffset + (at + VISIT) * visits.BYTES_PER_ELEMENT;
  });
  return { ends, squares, weights };
}

const part = (values: Float64Array, i: number, size: number) =>
  values.subarray(i * size, (i + 1) * size);

/** For each place, the loadings of its concepts, on a first answer or a repeat as it is. */
function priorsOf(moments: Float64Array, { units, groups }: Syllabus) {
  const groupOf = (attempt: number) => 2 * units[attempt >> 1].group + (attempt & 1);
  const ofGroups = new Float64Array(2 * groups * MOMENTS);
  const ofAll = new Float64Array(2 * MOMENTS);
  for (let attempt = 0; attempt < 2 * units.length; attempt++) {
    const group = groupOf(attempt);
    for (let j = 0; j < MOMENTS; j++) {
      ofGroups[group * MOMENTS + j] += moments[attempt * MOMENTS + j];
      ofAll[(attempt & 1) * MOMENTS + j] += moments[attempt * MOMENTS + j];
    }
  }
  const overall = [0, 1].map((i) => regress(part(ofAll, i, MOMENTS), new Float64Array(TRAITS)));
  const byGroup = Array.from({ length: 2 * groups }, (_, group) =>
    regress(part(ofGroups, group, MOMENTS), overall[group & 1]),
  );
  return (attempt: number) => byGroup[groupOf(attempt)];
}

/** Fits the factor model by expectation maximisation. */
export function fitTraits(
  trails: Trails,
  syllabus: Syllabus,
  norms: Norms,
  random: Random,
): Traits {
  const size = norms.mean.length;
  const { kernels, belief, loadings, noise, moments, visits } = workspace({
    belief: [Float64Array, BELIEF],
    loadings: [Float64Array, size * TRAITS],
    noise: [Float64Array, size],
    moments: [Float64Array, size * MOMENTS],
    visits: [Float64Array, trails.grade.length * VISIT],
  });
  loadings.set(loadings.map((_, i) => (i % TRAITS === 0 ? 0.5 : 0.15 * random.normal())));
  noise.fill(PRIOR_NOISE);
  const { ends, squares, weights } = listVisits(trails, norms, visits);
  const addLearner = kernels.sumMoments.bind(
    null,
    ...[belief, loadings, noise, moments].map(({ byteOffset }) => byteOffset),
  );

  for (let round = 0; round < ROUNDS; round++) {
    moments.fill(0);
    for (let l = 1; l < ends.length; l++) addLearner(ends[l - 1], ends[l]);
    const priorOf = priorsOf(moments, syllabus);
    for (let attempt = 0; attempt < size; attempt++) {
      const own = part(moments, attempt, MOMENTS);
      const fitted = regress(own, priorOf(attempt), part(loadings, attempt, TRAITS));
      let rest = squares[attempt] + PRIOR_NOISE * PRIOR_ANSWERS;
      for (let j = 0; j < TRAITS; j++) rest -= fitted[j] * own[CROSS + j];
      noise[attempt] = Math.max(rest / (weights[attempt] + PRIOR_ANSWERS), 0.05);
    }
  }
  return new Traits(loadings, noise.slice());
}
