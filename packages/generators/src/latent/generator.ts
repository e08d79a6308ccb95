import {
  type FittedGenerator,
  type Generator,
  InputError,
  type OnProgress,
  SYNTHETIC_PREFIX,
} from '@knowtrace/core';
import { fitLatent } from './fit.js';
import type { LatentModel } from './model.js';
import { favourStruggling } from './struggling.js';
import { walk } from './walk.js';

export interface LatentOptions {
  /**
   * How many learners must share an item, move or exact value for it to be used. The default is 5,
   * raised to 10 or 20 for items and moves of a small cohort where many only just reach it.
   */
  readonly minLearners?: number;
  /** The share of learners, from 0.05 to 0.95, to draw from the lowest quarter by mean grade. */
  readonly struggling?: number;
  readonly onProgress?: OnProgress;
}

export function checkLatentOptions({ minLearners, struggling }: LatentOptions): void {
  if (minLearners !== undefined && !(Number.isInteger(minLearners) && minLearners >= 2)) {
    throw new InputError(
      `The least number of learners must be a whole number from 2 up, not ${minLearners}.`,
    );
  }
  if (struggling !== undefined && !(struggling >= 0.05 && struggling <= 0.95)) {
    throw new InputError(
      `The share of struggling learners must lie from 0.05 to 0.95, not ${struggling}.`,
    );
  }
}

export function samplerOf(
  model: LatentModel,
  { struggling, onProgress }: LatentOptions,
): FittedGenerator {
  return {
    realAnswers: model.realAnswers,
    sample({ answers, random }) {
      const keep =
        struggling === undefined ? undefined : favourStruggling(model, struggling, random);
      const writer = walk(model, answers, random, { keep, onProgress });
      return { log: writer.finish(model.syllabus.units, SYNTHETIC_PREFIX) };
    },
  };
}

/** Learns how paths, grades, times and behaviour arise, and draws new learners. */
export function latentGenerator(options: LatentOptions = {}): Generator {
  checkLatentOptions(options);
  const { minLearners, struggling, onProgress } = options;
  const directed = struggling !== undefined;
  return {
    name: directed ? 'latent-struggling' : 'latent',
    description: `New learners from a model of paths and grades${directed ? ', more of them struggling' : ''}`,
    reusesRealPaths: false,
    fit: (log, { random }) => samplerOf(fitLatent(log, minLearners, random, onProgress), options),
  };
}
