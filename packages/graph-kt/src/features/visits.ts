import { BEHAVIOUR_COLUMNS, gather } from '@knowtrace/core';
import type { Observed } from '../window/observe.js';
import { emptyFeatures, type Features } from './names.js';

/** These add up over a step; the affect scores are averaged. */
const ADDED = new Set(['duration', 'hints', 'attempts']);

/** The mean of the values that are not missing, from `first` up to `end`. */
export function meanOver(values: ArrayLike<number>, first: number, end: number): number {
  let [total, count] = [0, 0];
  for (let i = first; i < end; i++) {
    if (Number.isNaN(values[i])) continue;
    total += values[i];
    count++;
  }
  return total / count;
}

/** For each visit, the mean of a value of its answers. */
export function visitMeans({ visitAnswers }: Observed, values: ArrayLike<number>): Float32Array {
  return new Float32Array(visitAnswers.length - 1).map((_, visit) =>
    meanOver(values, visitAnswers[visit], visitAnswers[visit + 1]),
  );
}

/** What each visit shows by itself: the paper's eight features, where the log has them, and four more. */
export function measureVisits(observed: Observed, passMark: number): Features {
  const { log, rows, window, visitStep, visitAnswers, visitOffsets } = observed;
  const own = emptyFeatures(['correct', 'answers', 'step', 'gap'], visitStep.length);
  for (let l = 0; l < observed.learners.length; l++) {
    for (let visit = visitOffsets[l]; visit < visitOffsets[l + 1]; visit++) {
      own.answers[visit] = visitAnswers[visit + 1] - visitAnswers[visit];
      own.step[visit] = visitStep[visit] / window.steps;
      own.gap[visit] = visitStep[visit] - (visit > visitOffsets[l] ? visitStep[visit - 1] : -1);
      own.correct[visit] = 0;
      for (let a = visitAnswers[visit]; a < visitAnswers[visit + 1]; a++) {
        if (log.grade[rows[a]] >= passMark) own.correct[visit]++;
      }
    }
  }
  const features: Features = { ...own, grade: visitMeans(observed, gather(log.grade, rows)) };
  for (const name of BEHAVIOUR_COLUMNS) {
    const column = log.behaviour[name];
    if (!column) continue;
    const means = visitMeans(observed, gather(column, rows));
    features[name] = ADDED.has(name) ? means.map((mean, v) => mean * own.answers[v]) : means;
  }
  return features;
}
