import type * as z from 'zod';
import type { Answer, Log, Question } from '../log/log.js';
import type { OnProgress } from '../progress.js';
import type { ModelData } from './file.js';

/** Where a model computes. These never change what it has learnt. */
export interface RunOptions {
  /** The default is every core. */
  readonly threads?: number;
  /** For networks. */
  readonly backend?: 'auto' | 'wasm' | 'tensorflow';
}

export interface FitOptions extends RunOptions {
  /** One seed gives one result. The default is 0. */
  readonly seed?: number;
  readonly passMark?: number;
  /** Learners to stop early on. Without them, a model that needs some holds its own out. */
  readonly validation?: Log;
  readonly onProgress?: OnProgress;
}

/** For each row of a log, from that learner's earlier answers alone. */
export interface Predictions {
  readonly expected: Float64Array;
  readonly pPass: Float64Array;
}

export interface Prediction {
  /** The expected grade, from 0 to 1. */
  readonly expected: number;
  readonly pPass: number;
}

/** Answers that one learner has given since their state was last advanced, in order. */
export interface Update<State> {
  readonly state: State;
  readonly answers: readonly Answer[];
}

export interface Query<State> {
  readonly state: State;
  readonly question: Question;
}

/**
 * A trained model. It predicts a whole log, or follows live learners through states that only it
 * can read; both ways give the same numbers. Unseen items and concepts get a prior.
 */
export interface FittedModel<State = unknown> {
  readonly name: string;
  readonly passMark: number;
  /** The distinct questions that it was trained on. */
  readonly questions: readonly Question[];
  /** Facts about the fit for people to read, such as the epochs run and the back end used. */
  readonly summary: Readonly<Record<string, string | number | boolean>>;
  /** The extra columns that it reads, which a log must be loaded with. */
  readonly columns?: readonly string[];

  predict(log: Log): Predictions;

  /** The state of a learner who has answered nothing. */
  start(): State;
  /** Changes each state in place, at a cost that does not grow with its history. No state may come twice. */
  advance(updates: readonly Update<State>[]): void;
  /** What each learner would get on the question if it came next. */
  ask(queries: readonly Query<State>[]): Prediction[];
  /** From 0 to 1 for each concept. */
  mastery(state: State, concepts: readonly string[]): number[];

  toData(): ModelData;
}

/** A kind of model: its settings, and how to train or restore one. */
export interface Model<
  Settings extends z.ZodObject = z.ZodObject,
  Fitted extends FittedModel = FittedModel,
> {
  readonly name: string;
  readonly description: string;
  /** Each setting has a description and a default, or is optional. */
  readonly settings: Settings;
  /** Settings that a search should try besides the defaults. */
  readonly candidates?: readonly z.input<Settings>[];

  /** The extra columns that a fit with these settings reads. */
  columns?(settings: Partial<z.input<Settings>>): readonly string[];
  fit(log: Log, options?: FitOptions & Partial<z.input<Settings>>): Promise<Fitted>;
  load(data: ModelData, options?: RunOptions): Promise<Fitted>;
}
