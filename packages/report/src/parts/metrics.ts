import type { Evaluation, Figure, MetricName } from '@knowtrace/metrics';
import { formatFixed, formatSigned } from './format.js';
import type { Html } from './html.js';
import { withInterval } from './table.js';

/** How each metric is shown. Errors of a grade are in points out of 100. */
export const METRICS: Record<
  MetricName,
  { label: string; scale: 1 | 100; higherIsBetter: boolean }
> = {
  mae: { label: 'MAE (points)', scale: 100, higherIsBetter: false },
  rmse: { label: 'RMSE (points)', scale: 100, higherIsBetter: false },
  acc: { label: 'ACC', scale: 1, higherIsBetter: true },
  mcc: { label: 'MCC', scale: 1, higherIsBetter: true },
  f1: { label: 'F1', scale: 1, higherIsBetter: true },
  auc: { label: 'AUC', scale: 1, higherIsBetter: true },
  logLoss: { label: 'Log loss', scale: 1, higherIsBetter: false },
  ece: { label: 'Calibration error', scale: 1, higherIsBetter: false },
};

export function formatMetric(metric: MetricName, value: Figure, sign?: 'signed'): string {
  const { scale } = METRICS[metric];
  return (sign ? formatSigned : formatFixed)(value && value * scale, scale === 100 ? 2 : 3);
}

/** One figure of an evaluation, above its interval. */
export function metricCell(evaluation: Evaluation, metric: MetricName, sign?: 'signed'): Html {
  const format = (value: Figure) => formatMetric(metric, value, sign);
  return withInterval(evaluation[metric], evaluation.intervals[metric], format);
}

/** The best of some figures, or `null` where fewer than two differ as they are shown. */
export function bestOf(metric: MetricName, values: readonly Figure[]): Figure {
  const defined = values.filter((value) => value !== null);
  if (new Set(defined.map((value) => formatMetric(metric, value))).size < 2) return null;
  return (METRICS[metric].higherIsBetter ? Math.max : Math.min)(...defined);
}
