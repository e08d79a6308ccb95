import type { Answer, Question, Random } from '@knowtrace/core';
import type { Scan, Target, Tensors, UsedRows, Weights } from '@knowtrace/nn';
import type { Tensor2D } from '@tensorflow/tfjs-core';

/** Where a batch's rows stand in their learners' sequences. */
export type Carry = Pick<Scan, 'lanes' | 'states' | 'resets'>;

/** The network over one batch. `random` is given in training, for dropout. */
export interface Forward<Name extends string> {
  readonly used: UsedRows<Name>;
  /** The LSTM's output before each row's answer. */
  states(weights: Tensors<Name>, carry: Carry, random?: Random): Tensor2D;
  /** From those states: the logit of the expected grade and, where it differs, of passing. */
  logits(weights: Tensors<Name>, states: Tensor2D, random?: Random): Tensor2D;
}

/** What the network reads of an answer besides its question. */
export type Outcome = Omit<Answer, keyof Question>;

/** Collects the rows of one batch. A learner's rows must come in the order of their answers. */
export interface BatchWriter<Name extends string, Code, Track> {
  /** Starts a row from what is known before the answer. */
  ask(track: Track, question: Code): void;
  /** Adds the answer to that row and to the track. A batch that is only asked has no `states`. */
  answer(track: Track, question: Code, outcome: Outcome): void;
  /** Valid until the next batch is written. */
  finish(): Forward<Name>;
}

/**
 * A network that reads each learner's answers with an LSTM. Training, prediction of a log and live
 * updates all go through these same functions.
 * `Code` is a question as the network knows it; `Track` is what it counts about one learner.
 */
export interface Network<Name extends string = string, Code = unknown, Track = unknown> {
  readonly hidden: number;
  initialWeights(random: Random): Weights<Name>;
  encode(question: Question): Code;
  /** `learner` is given for those that the network is being trained on. */
  startTrack(learner?: string): Track;
  batch(rows: number): BatchWriter<Name, Code, Track>;
  /** What each column of the logits is trained towards, with weights for the loss of one answer. */
  targets(grades: Float64Array): Target[];
  /** Added to the last column of the logits to give the logit of passing. */
  readonly passShift: number;
}
