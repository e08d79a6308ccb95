import type { Prediction, Question } from '@knowtrace/core';

export interface Learner<State> {
  /** The model's state after all of the learner's answers. */
  readonly state: State;
  /** Their latest answers, oldest first. */
  readonly recent: readonly Question[];
}

export interface Recommendation extends Prediction {
  /** '' where the data names concepts only. */
  readonly item: string;
  /** The concept that it was chosen for; '' where the data has none. */
  readonly concept: string;
  readonly title?: string;
  readonly link?: string;
  /** Set if it is practice on a weak prerequisite: the concept that builds on it. */
  readonly prerequisiteOf?: string;
  readonly reason: string;
}

export interface Advice {
  readonly learner: string;
  readonly recommendations: readonly Recommendation[];
}

export interface Wish {
  /** The default is the weakest of those in the learner's recent answers. */
  readonly concept?: string;
  /** The most exercises to give. The default is 5. */
  readonly count?: number;
}

/** A concept to practise, and why. */
export interface Goal {
  readonly concept: string;
  readonly mastery?: number;
  readonly prerequisiteOf?: string;
}
