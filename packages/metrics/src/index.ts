export { type Calibration, type CalibrationBin, calibration } from './calibration.js';
export { accuracy, f1, mcc } from './confusion.js';
export {
  correlation,
  type Histogram,
  histogram,
  ksDistance,
  quantiles,
  type Summary,
  summarize,
} from './describe.js';
export {
  calibrationOfPredictions,
  describeProtocol,
  type EvaluateOptions,
  type Evaluation,
  evaluateDifference,
  evaluatePredictions,
} from './evaluate.js';
export type { Figure } from './figure.js';
export { logLoss, mae, rmse } from './losses.js';
export { auc, precisionAtK, tprAtFpr, weightedAuc } from './ranking.js';
export type { Interval, Intervals } from './resample.js';
export { type Figures, METRIC_NAMES, type MetricName } from './scoring.js';
