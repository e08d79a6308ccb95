import type { Topic } from '../features/names.js';
import type { LearnerGraph } from '../graph/build.js';
import type { Bounds, Window } from '../window/window.js';

export interface RankOptions extends Bounds {
  /** Flags exactly so many learners. By default those with a risk of 0.5 or more are flagged. */
  readonly top?: number;
  /** How many learners, from the top, get reasons. The default is 100. */
  readonly explain?: number;
  /** How many get their course over the steps. The default is 30. */
  readonly follow?: number;
  /** Where steps cut answers: take each learner's latest, in place of their first. */
  readonly latest?: boolean;
  /** Your own graph for each step. A model that was trained on such graphs needs them. */
  readonly graphs?: Iterable<LearnerGraph>;
}

export interface Reason {
  readonly topic: Topic;
  readonly text: string;
  /** How far the risk falls when the topic's features take typical values. */
  readonly effect: number;
  /** The same in percentage points, rounded for people. */
  readonly points: number;
}

export interface CourseStep {
  /** From 1. */
  readonly step: number;
  readonly answers: number;
  /** The mean grade in the step, and the risk as it stood at the step's end. */
  readonly grade: number | null;
  readonly risk: number | null;
}

export interface RankedLearner {
  readonly learner: string;
  readonly risk: number;
  readonly flagged: boolean;
  /** On the concept, in the window. */
  readonly answers: number;
  /** What raises the risk, the strongest first. */
  readonly reasons: readonly Reason[];
  readonly course: readonly CourseStep[];
}

export interface Ranking {
  readonly concept: string;
  /** The steps that the cohort has reached. */
  readonly steps: number;
  readonly window: Window;
  /** What a risk is the chance of. */
  readonly labelRule: string;
  /** What a reader should know about how the data met the model. */
  readonly notes: readonly string[];
  /** Everyone with an answer on the concept in the window, the highest risk first. */
  readonly learners: readonly RankedLearner[];
}

/** A learner's reasons in one line. */
export function reasonText({ reasons }: Pick<RankedLearner, 'reasons'>): string {
  return reasons.map(({ text, points }) => `${text} (+${points})`).join('; ');
}
