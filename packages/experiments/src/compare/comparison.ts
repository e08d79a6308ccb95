import type { CalibrationBin, Evaluation } from '@knowtrace/metrics';
import type { Settings } from '../jobs/fit.js';
import type { LearningCurve } from './curves.js';
import type { Trial } from './fold.js';

export interface SliceResult extends Evaluation {
  readonly label: string;
}

export interface ComparedModel extends Evaluation {
  readonly model: string;
  readonly settings: Settings;
  /** This model's figures less the best model's, on the same resamples. `null` for the best. */
  readonly difference: Evaluation | null;
  /** The mean over the folds, on one thread, without the search. */
  readonly fitSeconds: number;
  readonly calibration: readonly CalibrationBin[];
  /** By the number of answers that the learner had given before. */
  readonly byHistory: readonly SliceResult[];
  readonly byGroup: readonly SliceResult[];
  /** For each fold, the settings tried, the chosen ones first. */
  readonly search: readonly (readonly Trial[])[];
}

export interface Comparison {
  readonly learners: number;
  readonly answers: number;
  readonly folds: number;
  readonly seed: number;
  readonly group?: string;
  /** The best first: by AUC, and by MAE where that ties or is undefined. */
  readonly models: readonly ComparedModel[];
  readonly curves: readonly LearningCurve[];
  readonly protocol: string;
}
