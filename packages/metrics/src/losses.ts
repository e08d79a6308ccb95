import { type Figure, meanOfPairs, type Numbers } from './figure.js';

export const absoluteError = (truth: number, predicted: number) => Math.abs(truth - predicted);
export const squaredError = (truth: number, predicted: number) => (truth - predicted) ** 2;

/** -ln of the chance given to what happened. A floor keeps one sure mistake from making it infinite. */
export const surprisal = (label: number, chance: number) =>
  -Math.log(Math.max(label ? chance : 1 - chance, Number.EPSILON));

export const root = (figure: Figure): Figure => (figure === null ? null : Math.sqrt(figure));

/** Mean absolute error. */
export function mae(truth: Numbers, predicted: Numbers): Figure {
  return meanOfPairs(truth, predicted, absoluteError);
}

/** Root of the mean squared error. */
export function rmse(truth: Numbers, predicted: Numbers): Figure {
  return root(meanOfPairs(truth, predicted, squaredError));
}

/** Mean cross-entropy in nats, for labels of 0 and 1. */
export function logLoss(labels: Numbers, chances: Numbers): Figure {
  return meanOfPairs(labels, chances, surprisal);
}
