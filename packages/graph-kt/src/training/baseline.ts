import { clamp, gather, logit } from '@knowtrace/core';
import { fitLogistic, type LogisticModel, predictLogistic } from '@knowtrace/linear';
import type { View } from '../features/view.js';

const rowsOf = (view: View, learners: Int32Array, without?: ReadonlySet<string>) => ({
  columns: view.encoding.scales.summary.length,
  values: view.read('summary', learners, without),
});

/** Logistic regression on the learners' summaries. */
export function fitBaseline(
  view: View,
  learners: Int32Array,
  labels: Float64Array,
  without?: ReadonlySet<string>,
): LogisticModel {
  const options = { l2: 10, tolerance: 1e-6 };
  return fitLogistic(rowsOf(view, learners, without), gather(labels, learners), options);
}

export function baselineLogits(model: LogisticModel, view: View, learners: Int32Array) {
  const chances = predictLogistic(model, rowsOf(view, learners));
  return chances.map((chance) => logit(clamp(chance, 1e-9, 1 - 1e-9)));
}
