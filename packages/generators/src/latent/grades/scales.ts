import { clamp, firstAtLeast, type Random, range } from '@knowtrace/core';
import { type Bands, bandsOf } from '../bands.js';
import { eachRow, exactShared, exactTable, MANY } from '../census.js';
import type { Trails } from '../trails.js';
import type { Syllabus } from '../units.js';
import { Urns } from '../urn.js';

/** The grades that each unit can give. */
export interface Scales {
  readonly bands: Bands;
  /** For each unit, into how many equal steps its scale divides: 1 for right or wrong. */
  readonly steps: readonly number[];
  draw(unit: number, band: number, random: Random): number;
}

/** Bands are narrow at the low end, where few grades lie and failing is decided. */
const GRADE_SHARES = [0.04, 0.15, 0.28, 0.42, 0.58, 0.75];
const JUST_BELOW = 1e-9;
const GRADE_TOPS = [0, 0.5 - JUST_BELOW, 1 - JUST_BELOW];
/** A unit with this many answers for each different grade has shown all the grades it can give. */
const ANSWERS_PER_GRADE = 30;

export function scalesInSteps(bands: Bands, steps: readonly number[]): Scales {
  return {
    bands,
    steps,
    draw: (unit, band, random) =>
      clamp(Math.round(bands.draw(band, random) * steps[unit]) / steps[unit], 0, 1),
  };
}

function stepsOf(grades: readonly number[], maxScore: number): number {
  const marks = [1, 2, 4, 10, 100].map((parts) => parts * maxScore).filter(Number.isInteger);
  const candidates = [...range(21).subarray(1), ...marks, 100, 1000].sort((a, b) => a - b);
  const fits = (steps: number) =>
    grades.every((grade) => Math.abs(grade * steps - Math.round(grade * steps)) < 1e-6);
  return candidates.find(fits) ?? 10_000;
}

/**
 * Grades that very many got on a unit come as often as they really did. The rest of a band
 * is drawn smoothly, and moved to the nearest grade that the unit can give.
 */
export function fitScales(trails: Trails, { units }: Syllabus, minLearners: number): Scales {
  const { offsets, question, grade } = trails;
  const bands = bandsOf(grade, offsets, minLearners, GRADE_SHARES, GRADE_TOPS);
  const given = units.map(() => new Set<number>());
  for (let row = 0; row < grade.length; row++) given[question[row]].add(grade[row]);
  const steps = units.map(({ maxScore }, unit) => stepsOf([...given[unit]], maxScore));

  const grades = grade
    .slice()
    .sort()
    .filter((value, i, sorted) => value !== sorted[i - 1]);
  const countGrades = eachRow(
    (row) => question[row] * grades.length + firstAtLeast(grades, grade[row]),
  );
  const common = new Urns();
  const commonOfUnit = units.map(() => [0, 1]);
  for (const [key, count] of exactShared(offsets, minLearners, countGrades)) {
    const [unit, value] = [Math.floor(key / grades.length), grades[key % grades.length]];
    if (count >= MANY) common.add(unit * bands.count + bands.of(value), value, count);
    commonOfUnit[unit].push(value);
  }
  const countCells = eachRow((row) => question[row] * bands.count + bands.of(grade[row]));
  const inCell = exactTable(offsets, units.length * bands.count, countCells).values;
  const answers = exactTable(
    offsets,
    units.length,
    eachRow((row) => question[row]),
  ).values;
  const closed = given.map(
    ({ size }, unit) => size > 0 && answers[unit] >= ANSWERS_PER_GRADE * size,
  );

  const smooth = scalesInSteps(bands, steps);
  return {
    ...smooth,
    draw(unit, band, random) {
      const cell = unit * bands.count + band;
      const urn = common.get(cell);
      if (urn && random.uniform() * inCell[cell] < urn.total) return urn.draw(random);
      const value = smooth.draw(unit, band, random);
      if (!closed[unit]) return value;
      return commonOfUnit[unit].reduce((a, b) =>
        Math.abs(a - value) < Math.abs(b - value) ? a : b,
      );
    },
  };
}
