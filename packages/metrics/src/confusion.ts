import { checkSameLength, type Figure, type Numbers, ratio } from './figure.js';

/** Counts of true and false negatives and positives, in the order of `cellOf`. */
type Confusion = ArrayLike<number>;
const [TN, FP, FN, TP] = [0, 1, 2, 3];

/** A chance from 0.5 up is called positive. */
export function cellOf(label: number, chance: number): number {
  return (label ? FN : TN) + (chance >= 0.5 ? 1 : 0);
}

function confusion(labels: Numbers, chances: Numbers): Confusion {
  checkSameLength(labels, chances);
  const counts = new Float64Array(4);
  for (let i = 0; i < labels.length; i++) counts[cellOf(labels[i], chances[i])]++;
  return counts;
}

export function accuracyOf(c: Confusion): Figure {
  return ratio(c[TP] + c[TN], c[TP] + c[TN] + c[FP] + c[FN]);
}

export function f1Of(c: Confusion): Figure {
  return ratio(2 * c[TP], 2 * c[TP] + c[FP] + c[FN]);
}

/** (TP·TN - FP·FN) / √((TP + FN)(TN + FP)(TP + FP)(TN + FN)) */
export function mccOf(c: Confusion): Figure {
  const truths = (c[TP] + c[FN]) * (c[TN] + c[FP]);
  const calls = (c[TP] + c[FP]) * (c[TN] + c[FN]);
  if (truths === 0) return null;
  return calls === 0 ? 0 : (c[TP] * c[TN] - c[FP] * c[FN]) / Math.sqrt(truths * calls);
}

export function accuracy(labels: Numbers, chances: Numbers): Figure {
  return accuracyOf(confusion(labels, chances));
}

/** F1 of the label 1. */
export function f1(labels: Numbers, chances: Numbers): Figure {
  return f1Of(confusion(labels, chances));
}

/** Matthews correlation: 0 for a model that always calls one class, undefined if the labels have one. */
export function mcc(labels: Numbers, chances: Numbers): Figure {
  return mccOf(confusion(labels, chances));
}
