import { mapValues, type Random, range } from '@knowtrace/core';
import {
  accuracy,
  type Calibration,
  calibration,
  type Figure,
  f1,
  precisionAtK,
  quantiles,
  weightedAuc,
} from '@knowtrace/metrics';
import { crossCalibrated } from './calibrate.js';

/** The graph model, the same network on each learner alone, and logistic regression. */
export type Contender = 'graph' | 'noGraph' | 'logistic';

export interface RiskFigures {
  readonly accuracy: Figure;
  readonly f1: Figure;
  readonly auc: Figure;
  readonly precisionAtTop: Figure;
  readonly calibration: Calibration;
}

/** A figure with its 95% interval over resampled learners. */
export interface Estimate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

export interface Comparison {
  /** Learners who were scored by a network that had not seen their label. */
  readonly heldOut: number;
  /** The k of the precision among the top k. */
  readonly top: number;
  readonly figures: Record<Contender, RiskFigures>;
  /** The graph model's AUC, and its lead in AUC over each of the others. */
  readonly auc: Estimate;
  readonly overNoGraph: Estimate;
  readonly overLogistic: Estimate;
  /** Whether the whole interval of the lead over the network without the graph lies above 0. */
  readonly graphHelps: boolean;
}

const RESAMPLES = 200;

export function compare(
  logits: Record<Contender, Float64Array>,
  labels: Float64Array,
  top: number,
  random: Random,
): Comparison {
  const everyone = range(labels.length);
  const rankings = mapValues(logits, (scores: Float64Array) =>
    weightedAuc(labels, scores, everyone),
  );
  const times = new Int32Array(labels.length).fill(1);
  const aucs = () => mapValues(logits, (_, name: Contender) => rankings[name](times) ?? 0.5);
  const whole = aucs();
  const draws = Array.from({ length: RESAMPLES }, () => {
    times.fill(0);
    for (let i = 0; i < labels.length; i++) times[random.int(labels.length)]++;
    return aucs();
  });
  const estimate = (figure: (aucs: typeof whole) => number): Estimate => {
    const [low, high] = quantiles(draws.map(figure), [0.025, 0.975]);
    return { value: figure(whole), low, high };
  };

  const figures = mapValues(logits, (scores: Float64Array, name: Contender) => {
    const risks = crossCalibrated(scores, labels);
    return {
      accuracy: accuracy(labels, risks),
      f1: f1(labels, risks),
      auc: whole[name],
      precisionAtTop: precisionAtK(labels, scores, top),
      calibration: calibration(labels, risks),
    };
  });
  const overNoGraph = estimate(({ graph, noGraph }) => graph - noGraph);
  return {
    heldOut: labels.length,
    top,
    figures,
    auc: estimate(({ graph }) => graph),
    overNoGraph,
    overLogistic: estimate(({ graph, logistic }) => graph - logistic),
    graphHelps: overNoGraph.low > 0,
  };
}

export const isUnproven = ({ auc }: Pick<Comparison, 'auc'>): boolean => auc.low <= 0.5;

/** What the comparison means, in sentences. */
export function verdicts({ auc, overNoGraph, overLogistic, graphHelps }: Comparison): string[] {
  const shown = ({ value, low, high }: Estimate) =>
    `${value.toFixed(3)}, 95% interval ${low.toFixed(3)} to ${high.toFixed(3)}`;
  return [
    isUnproven({ auc }) &&
      `The model is not clearly better than chance (AUC ${shown(auc)}). Do not act on its list.`,
    graphHelps
      ? `The graph helps: neighbours and comparisons with peers raise the AUC (by ${shown(overNoGraph)}).`
      : `The graph adds nothing clear on this data (change in AUC ${shown(overNoGraph)}).`,
    overLogistic.low <= 0 &&
      `The network ${overLogistic.high < 0 ? 'does worse than' : 'does not clearly beat'} logistic regression (change in AUC ${shown(overLogistic)}).`,
  ].filter((sentence) => sentence !== false);
}
