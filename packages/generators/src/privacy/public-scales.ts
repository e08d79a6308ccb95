import type { BehaviourColumn } from '@knowtrace/core';
import { Bands, fixedBands } from '../latent/bands.js';
import type { Census } from '../latent/census.js';
import { type Clock, pacedClock } from '../latent/clock.js';
import { type Scales, scalesInSteps } from '../latent/grades/scales.js';
import { behaviourMeasure, type Measure } from '../latent/measures.js';
import type { Trails } from '../latent/trails.js';
import type { Syllabus } from '../latent/units.js';

/** The lowest grade of each band between 0 and full marks. */
const GRADE_CUTS = [0.01, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9];

function gradeBands(): Bands {
  const tops = [...GRADE_CUTS.slice(1), 1].map((cut) => cut - 1e-9);
  const knots = GRADE_CUTS.map((cut, band) => [cut - 0.005, tops[band] - 0.005]);
  return new Bands([0, ...tops, 1], [[0, 0], ...knots, [1, 1]]);
}

/** Whole marks, or hundredths of full marks on a scale where the noisy counts show fractions. */
export function privateScales(trails: Trails, { units }: Syllabus, census: Census): Scales {
  const maxima = new Map(
    [...new Set(units.map(({ maxScore }) => maxScore))].map((max, i) => [max, i]),
  );
  const scaleOf = units.map(({ maxScore }) => maxima.get(maxScore) ?? 0);
  const { values, noise } = census.table(
    'fractional scores',
    trails.offsets,
    maxima.size,
    (start, end, add) => {
      for (let row = start; row < end; row++) {
        const unit = trails.question[row];
        const score = trails.grade[row] * units[unit].maxScore;
        if (Math.abs(score - Math.round(score)) > 1e-6) add(scaleOf[unit]);
      }
    },
  );
  const steps = units.map(({ maxScore }, unit) =>
    Number.isInteger(maxScore) && values[scaleOf[unit]] < 4.5 * noise ? maxScore : 100,
  );
  const rightWrong = steps.every((count) => count === 1);
  return scalesInSteps(
    rightWrong
      ? new Bands(
          [0.5, 1],
          [
            [0, 0],
            [1, 1],
          ],
        )
      : gradeBands(),
    steps,
  );
}

const powers = (first: number, ratio: number, length: number) =>
  Array.from({ length }, (_, i) => first * ratio ** i);

/** Every learner starts at 1 January 2000, or at 0, so that no calendar needs to be learnt. */
export function publicClock(kind: 'date' | 'number'): Clock {
  if (kind === 'number')
    return pacedClock(fixedBands([0, ...powers(1, 3, 22)], 0.01), 0.01, () => 0);
  return pacedClock(fixedBands([0, ...powers(4000, 3, 16)], 1000), 1000, () =>
    Date.UTC(2000, 0, 1),
  );
}

export function publicMeasure(name: BehaviourColumn): Measure {
  const measure = (tops: number[], step: number) =>
    behaviourMeasure(name, fixedBands(tops, step), step);
  if (name === 'duration') return measure([0, ...powers(4, 2, 11)], 1);
  if (name === 'hints' || name === 'attempts') return measure([0, 1, 2, 3, 5, 10, 20], 1);
  return measure([0, 0.1, 0.25, 0.4, 0.6, 0.8, 1], 0.01);
}
