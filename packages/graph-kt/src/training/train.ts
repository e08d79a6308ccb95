import {
  BEHAVIOUR_COLUMNS,
  clamp,
  DEFAULT_PASS_MARK,
  type FitOptions,
  gather,
  type Log,
  mapValues,
  range,
  seededRandom,
  sum,
} from '@knowtrace/core';
import { openRuntime, type Weights } from '@knowtrace/nn';
import { Cohort } from '../features/cohort.js';
import { fitEncoding, View } from '../features/view.js';
import type { LearnerGraph } from '../graph/build.js';
import { RiskModel } from '../model/model.js';
import { infer } from '../network/infer.js';
import { chooseSettings, type GivenSettings, type RiskSettings } from '../settings.js';
import { derivedLabels, givenLabels, type Labels } from '../window/labels.js';
import { observe } from '../window/observe.js';
import { planWindow, type WindowOptions } from '../window/plan.js';
import type { Window } from '../window/window.js';
import { type Comparison, type Contender, compare, isUnproven, verdicts } from './assess.js';
import { baselineLogits, fitBaseline } from './baseline.js';
import { fitCalibrator } from './calibrate.js';
import { fitNetwork, type Task } from './fit.js';
import { splitFolds } from './folds.js';

export interface RiskOptions extends WindowOptions, GivenSettings, Omit<FitOptions, 'validation'> {
  /** Learners who are not in it are unlabelled nodes. Without it, labels come from later answers. */
  readonly labels?: Labels;
  /** Your own graph for each step, in place of those that `learnerGraphs` gives. */
  readonly graphs?: Iterable<LearnerGraph>;
  /** The k of the precision among the top k. The default is a tenth of the held-out learners. */
  readonly top?: number;
}

export interface Assessment extends Comparison {
  readonly window: Window;
  readonly labelRule: string;
  readonly learners: number;
  readonly labelled: number;
  readonly needHelp: number;
  /** Those of the paper's eight features that the data lacks. */
  readonly absentFeatures: readonly string[];
  /** For each of the averaged networks. */
  readonly epochs: readonly number[];
  readonly backend: string;
  readonly verdicts: readonly string[];
}

const FOLDS = 5;
/** Networks are added until they have seen about this many learners together. */
const ENOUGH_LEARNERS = 20_000;
/** The shares of the window that training sees, for cohorts that are still under way. */
const STAGES = [0.1, 0.3, 0.5, 0.75, 1];

/** Each member holds one fold out. Those learners judge the contenders, and calibrate the model. */
async function crossFit(
  settings: RiskSettings,
  task: Task,
  known: Int32Array,
  options: RiskOptions,
) {
  const { views, labels, runtime } = task;
  const { seed = 0, onProgress } = options;
  const whole = views[views.length - 1];
  const count = settings.members ?? clamp(Math.ceil(ENOUGH_LEARNERS / known.length), 1, FOLDS);
  const folds = splitFolds(known, labels, FOLDS, seededRandom(seed)).slice(0, count);
  const logits: Record<Contender, Float64Array[]> = { graph: [], noGraph: [], logistic: [] };
  const members: { weights: Weights<string>; epochs: number }[] = [];
  for (const [fold, { kept, held }] of folds.entries()) {
    for (const graph of [true, false]) {
      const [shape, done] = [{ ...settings, graph }, 2 * fold + Number(!graph)];
      const fitted = await fitNetwork(shape, task, kept, seededRandom(seed, done + 1), (epoch) =>
        onProgress?.({ label: 'Networks', done, total: 2 * count, detail: `epoch ${epoch + 1}` }),
      );
      const [scores] = infer({ shape, members: [fitted.weights], runtime }, whole, held);
      logits[graph ? 'graph' : 'noGraph'].push(scores);
      if (graph) members.push(fitted);
    }
    logits.logistic.push(baselineLogits(fitBaseline(whole, kept, labels), whole, held));
  }
  const joined = (parts: Float64Array[]) => Float64Array.from(parts.flatMap((part) => [...part]));
  const truth = joined(folds.map(({ held }) => gather(labels, held)));
  return { members, truth, logits: mapValues(logits, joined) };
}

/** Trains the model that finds who needs help with a concept, and judges it on held-out learners. */
export async function trainRiskModel(
  log: Log,
  options: RiskOptions,
): Promise<{ model: RiskModel; assessment: Assessment }> {
  const settings = chooseSettings(options);
  const { passMark = DEFAULT_PASS_MARK, graphs, seed = 0 } = options;
  const window = planWindow(log, options, !options.labels);
  const observed = observe(log, window);
  const labels = options.labels
    ? givenLabels(observed, options.labels)
    : derivedLabels(observed, passMark);
  const labelRule = options.labels
    ? 'a label of 1 in training'
    : `a mean grade below ${passMark} on the concept after the window`;
  const known = range(labels.length).filter((l) => !Number.isNaN(labels[l]));

  const cohort = new Cohort(observed, { ...settings, passMark, graphs });
  const cuts = [...new Set(STAGES.map((share) => Math.ceil(share * window.steps)))];
  const snapshots = cuts.map((cut) => [cut / window.steps, cohort.snapshot(cut)] as const);
  const encoding = fitEncoding(snapshots, settings.features);
  const views = snapshots.splice(0).map(([, snapshot]) => new View(cohort, snapshot, encoding));
  const runtime = await openRuntime(options);
  const task = { views, labels, runtime };
  const { members, truth, logits } = await crossFit(settings, task, known, options);

  const top = Math.min(options.top ?? Math.ceil(truth.length / 10), truth.length);
  const comparison = compare(logits, truth, top, seededRandom(seed));
  const { from: _from, until: _until, ...frame } = window;
  const header = {
    frame,
    settings,
    passMark,
    labelRule,
    ownGraphs: graphs !== undefined,
    encoding,
    norms: cohort.peers.norms(),
    calibrator: fitCalibrator(logits.graph, truth),
    unproven: isUnproven(comparison),
  };
  const assessment = {
    window,
    labelRule,
    learners: labels.length,
    labelled: known.length,
    needHelp: sum(gather(labels, known)),
    absentFeatures: BEHAVIOUR_COLUMNS.filter((name) => cohort.lacks(name)),
    epochs: members.map(({ epochs }) => epochs),
    backend: runtime.backend,
    ...comparison,
    verdicts: verdicts(comparison),
  };
  const weights = members.map((member) => member.weights);
  return { model: new RiskModel(header, weights, runtime), assessment };
}
