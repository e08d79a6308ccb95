import { mean, type Random, range } from '@knowtrace/core';
import { type Bands, bandsOf } from './bands.js';
import { type Measure, NUMBER_STEPS, roundTo, stepOf } from './measures.js';
import type { Trails } from './trails.js';
import type { Syllabus } from './units.js';

/** The measure of time. `last` is the learner's last time, and NaN at first. */
export interface Clock extends Measure {
  /** The lowest band that does not turn time back. */
  earliestBand(last: number, unit: number): number;
  /** Draws a time from a band. */
  advance(last: number, unit: number, band: number, random: Random): number;
}

const SHARES = [
  0.01, 0.03, 0.06, 0.1, 0.15, 0.25, 0.35, 0.5, 0.65, 0.75, 0.85, 0.9, 0.94, 0.97, 0.99,
];
const DATE_STEPS = [86_400_000, 3_600_000, 60_000, 1000, 1];
const TRIES = 8;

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
    earliestBand: () => 0,
    advance: (last, _unit, band, random) =>
      roundTo(
        (Number.isNaN(last) ? start(random) : last) + Math.max(bands.draw(band, random), 0),
        step,
      ),
  };
}

function delaysOf({ question, time = new Float64Array() }: Trails, due: readonly number[]) {
  return time.map((at, row) => at - due[question[row]]);
}

/** For units with deadlines: how early or late each answer is. */
function scheduledClock(bands: Bands, step: number, due: readonly number[]): Clock {
  return {
    name: 'time',
    bands,
    step,
    valuesOf: (trails) => delaysOf(trails, due),
    earliestBand: (last, unit) => bands.of(last - due[unit]),
    advance(last, unit, band, random) {
      for (let i = 0; i < TRIES; i++) {
        const at = roundTo(due[unit] + bands.draw(band, random), step);
        if (!(at < last)) return at;
      }
      return last;
    },
  };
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

/** Takes the kind of clock that leaves less to chance. */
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
  const [delays, gaps] = [delaysOf(trails, due), gapsOf(trails)];
  const size = (values: Float64Array) => mean(values.map((x) => Math.abs(x) || 0));
  if (size(delays) < size(gaps)) {
    return scheduledClock(bandsOf(delays, offsets, minLearners, SHARES), step, due);
  }
  const firstOf = (end: number, l: number) => time.subarray(offsets[l], end).find(Number.isFinite);
  const firsts = Float64Array.from(offsets.subarray(1), (end, l) => firstOf(end, l) ?? Number.NaN);
  const starts = bandsOf(firsts, range(offsets.length), minLearners, []);
  const start = (random: Random) => starts.draw(0, random);
  return pacedClock(bandsOf(gaps, offsets, minLearners, SHARES), step, start);
}
