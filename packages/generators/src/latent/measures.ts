import {
  BEHAVIOUR_COLUMNS,
  type BehaviourColumn,
  type Log,
  mean,
  type Random,
} from '@knowtrace/core';
import { type Bands, bandsOf } from './bands.js';
import type { Syllabus, Trails } from './units.js';

/** A number beside the grade that is drawn with each answer. */
export interface Measure {
  readonly name: 'time' | BehaviourColumn;
  readonly bands: Bands;
  /** Values are whole multiples of this. */
  readonly step: number;
  valuesOf(trails: Trails): ArrayLike<number>;
}

/** The measure of time, and how to turn it into a time given the learner's last (NaN at first). */
export interface Clock extends Measure {
  advance(last: number, unit: number, value: number, random: Random): number;
}

export function roundTo(value: number, step: number): number {
  // Dividing gives 0.3 where multiplying gives 0.30000000000000004; adding 0 turns -0 into 0.
  const steps = Math.round(value / step) + 0;
  return step < 1 ? steps / Math.round(1 / step) : steps * step;
}

export function behaviourColumns({ behaviour }: Pick<Log, 'behaviour'>): BehaviourColumn[] {
  return BEHAVIOUR_COLUMNS.filter((name) => behaviour[name]);
}

export function behaviourMeasure(name: BehaviourColumn, bands: Bands, step: number): Measure {
  return { name, bands, step, valuesOf: ({ behaviour }) => behaviour[name] ?? [] };
}

/** The time since the learner's last timed answer, and 0 for the first. */
function gapsOf({ offsets, time = new Float64Array() }: Trails): Float64Array {
  const gaps = new Float64Array(time.length);
  for (let l = 1; l < offsets.length; l++) {
    let last = Number.NaN;
    for (let row = offsets[l - 1]; row < offsets[l]; row++) {
      gaps[row] = time[row] - (Number.isNaN(last) ? time[row] : last);
      if (!Number.isNaN(time[row])) last = time[row];
    }
  }
  return gaps;
}

/** For learners who go at their own pace: a start, and then gaps. */
export function pacedClock(bands: Bands, step: number, start: (random: Random) => number): Clock {
  return {
    name: 'time',
    bands,
    step,
    valuesOf: gapsOf,
    advance: (last, _unit, gap, random) =>
      roundTo((Number.isNaN(last) ? start(random) : last) + Math.max(gap, 0), step),
  };
}

const SHARES = [0.03, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.97];
const NUMBER_STEPS = [1, 0.1, 0.01, 0.001];
const DATE_STEPS = [86_400_000, 3_600_000, 60_000, 1000, 1];

function stepOf(values: Float32Array | Float64Array, candidates: readonly number[]): number {
  const fits = (step: number) =>
    values.every((x) => {
      const rounded = roundTo(x, step);
      return Number.isNaN(x) || x === rounded || x === Math.fround(rounded);
    });
  return candidates.find(fits) ?? 1e-6;
}

export function fitBehaviour(trails: Trails, minLearners: number): Measure[] {
  return behaviourColumns(trails).map((name) => {
    const values = trails.behaviour[name] ?? new Float32Array();
    const bands = bandsOf(values, trails.offsets, minLearners, SHARES);
    return behaviourMeasure(name, bands, stepOf(values, NUMBER_STEPS));
  });
}

/** For each unit, the mean of the middle half of its times. */
function usualTimes({ question }: Trails, time: Float64Array, { units }: Syllabus): number[] {
  const times = units.map((): number[] => []);
  time.forEach((at, row) => {
    if (!Number.isNaN(at)) times[question[row]].push(at);
  });
  return times.map((own) => {
    const quarter = Math.floor(own.length / 4);
    return mean(
      Float64Array.from(own)
        .sort()
        .subarray(quarter, own.length - quarter),
    );
  });
}

/** Where units have deadlines, times are drawn as distances from them, and otherwise as gaps. */
export function fitClock(
  trails: Trails,
  syllabus: Syllabus,
  isDate: boolean,
  minLearners: number,
): Clock | undefined {
  const { offsets, time } = trails;
  if (!time) return undefined;
  const step = stepOf(time, isDate ? DATE_STEPS : NUMBER_STEPS);
  const due = usualTimes(trails, time, syllabus).map((at) => roundTo(at, step));
  const delaysOf = (of: Trails) => (of.time ?? time).map((at, row) => at - due[of.question[row]]);
  const [delays, gaps] = [delaysOf(trails), gapsOf(trails)];
  const size = (values: Float64Array) => mean(values.map((x) => Math.abs(x) || 0));
  if (size(delays) < size(gaps)) {
    return {
      name: 'time',
      bands: bandsOf(delays, offsets, minLearners, SHARES),
      step,
      valuesOf: delaysOf,
      advance(last, unit, delay) {
        const at = roundTo(due[unit] + delay, step);
        return Number.isNaN(last) ? at : Math.max(at, last);
      },
    };
  }
  const firsts = Float64Array.from(
    offsets.subarray(1),
    (end, l) => time.subarray(offsets[l], end).find(Number.isFinite) ?? Number.NaN,
  );
  const starts = bandsOf(
    firsts,
    offsets.map((_, l) => l),
    minLearners,
    [],
  );
  return pacedClock(bandsOf(gaps, offsets, minLearners, SHARES), step, (random) =>
    starts.draw(0, random),
  );
}
