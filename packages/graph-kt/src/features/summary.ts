import { BEHAVIOUR_COLUMNS, gather } from '@knowtrace/core';
import { type Observed, visitEnds } from '../window/observe.js';
import { onConcept, within } from '../window/window.js';
import { compareWithClassmates } from './missed.js';
import type { Features } from './names.js';
import { meanOver } from './visits.js';

/** In a recent mean, each answer counts this much of the next. */
const FADE = 0.6;

type Statistic = (values: ArrayLike<number>, first: number, end: number) => number;

const last: Statistic = (values, _, end) => values[end - 1];

/** Missing values fail every comparison, so they are passed over. */
function extreme(sign: number): Statistic {
  return (values, first, end) => {
    let most = -Infinity;
    for (let i = first; i < end; i++) if (sign * values[i] > most) most = sign * values[i];
    return most > -Infinity ? sign * most : Number.NaN;
  };
}

const recent: Statistic = (values, first, end) => {
  let [total, weight] = [0, 0];
  for (let i = first; i < end; i++) {
    total = FADE * total + values[i];
    weight = FADE * weight + 1;
  }
  return total / weight;
};

/** Each learner's first `cut` steps as a whole. `compared` has a value for each answer. */
export function summarise(
  observed: Observed,
  cut: number,
  passMark: number,
  compared: Record<'standing' | 'lateness' | 'queue', Float32Array>,
): Features {
  const { log, window, rows, at, offsets, visitOffsets, visitAnswers } = observed;
  const lastVisits = visitEnds(observed, cut);
  const ends = lastVisits.map((visit) => visitAnswers[visit]);
  const each = (value: (first: number, end: number, l: number) => number) =>
    new Float32Array(ends.length).map((_, l) =>
      ends[l] > offsets[l] ? value(offsets[l], ends[l], l) : Number.NaN,
    );
  const of = (values: ArrayLike<number>, statistic: Statistic) =>
    each((first, end) => statistic(values, first, end));

  const grades = gather(log.grade, rows);
  const passes = grades.map((grade) => Number(grade >= passMark));
  const done = Array.from(ends, (end, l) => [...new Set(observed.item.subarray(offsets[l], end))]);
  // Without times, each learner is as far as their own answers reach.
  const now = (end: number) => (window.span ? Math.min(cut, observed.end) : at[end - 1]);
  const idle = each((_, end) => (now(end) - at[end - 1]) / window.steps);
  const { standing, lateness, queue } = compared;

  const features: Features = {
    reached: each((_, end) => now(end) / window.steps),
    answers: each((first, end) => end - first),
    items: each((_first, _end, l) => done[l].length),
    visits: each((_first, _end, l) => lastVisits[l] - visitOffsets[l]),
    start: each((first) => at[first] / window.steps),
    idle,
    passes: of(passes, meanOver),
    grade: of(grades, meanOver),
    lastGrade: of(grades, last),
    lowestGrade: of(grades, extreme(-1)),
    recentGrade: of(grades, recent),
    standing: of(standing, meanOver),
    lastStanding: of(standing, last),
    lowestStanding: of(standing, extreme(-1)),
    recentStanding: of(standing, recent),
    lateness: of(lateness, meanOver),
    lastLateness: of(lateness, last),
    worstLateness: of(lateness, extreme(1)),
    queue: of(queue, meanOver),
    lastQueue: of(queue, last),
    elsewhere: each(gradeElsewhere(observed, cut)),
    ...compareWithClassmates(observed, done, idle),
  };
  for (const name of BEHAVIOUR_COLUMNS) {
    const column = log.behaviour[name];
    if (column) features[name] = of(gather(column, rows), meanOver);
  }
  return features;
}

/** The mean grade on other concepts: up to the cut, or without times up to the last observed answer. */
function gradeElsewhere({ log, window, source, rows }: Observed, cut: number) {
  const { span, steps, from = 0, until = Infinity } = window;
  const bounds = span ? { from, until: Math.min(until, from + (cut / steps) * span) } : window;
  const [relevant, inside] = [onConcept(log, window.concept), within(log, bounds)];
  return (_first: number, end: number, l: number) => {
    const stop = span ? log.offsets[source[l] + 1] : rows[end - 1];
    let [total, count] = [0, 0];
    for (let row = log.offsets[source[l]]; row < stop; row++) {
      if (relevant(row) || !inside(row)) continue;
      total += log.grade[row];
      count++;
    }
    return total / count;
  };
}
