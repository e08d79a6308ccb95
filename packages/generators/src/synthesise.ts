import {
  type FittedGenerator,
  InputError,
  type Log,
  type Random,
  seededRandom,
  systemRandom,
} from '@knowtrace/core';
import {
  checkLatentOptions,
  type LatentOptions,
  latentGenerator,
  samplerOf,
} from './latent/generator.js';
import { checkPrivacy, type Privacy, type Spending } from './privacy/budget.js';
import { fitPrivately } from './privacy/fit-private.js';
import { DEFAULT_GENERATOR, getGenerator, STRUGGLING_SHARE } from './table.js';

export interface SynthesisOptions extends LatentOptions {
  /** The default is `latent`. */
  readonly generator?: string;
  /** How many answers to make for each real one. The default is 1. */
  readonly ratio?: number;
  /** Without one, the system's secure source is used and the run cannot be repeated. */
  readonly seed?: number;
  /** Turns on differential privacy, with the learner as the unit. */
  readonly epsilon?: number;
  /** The default is 1e-6. */
  readonly delta?: number;
}

/** Where `privacy` is set, all of this is covered by it. It never holds the seed. */
export interface Synthesis {
  readonly log: Log;
  readonly generator: string;
  /** If so, the log is not anonymous and must not be shared. */
  readonly reusesRealPaths: boolean;
  readonly privacy?: Privacy & { readonly spent: readonly Spending[] };
}

const DEFAULT_DELTA = 1e-6;

/** Throws the `InputError` that `synthesise` would, so that it can come before a long load. */
export function checkSynthesis(options: SynthesisOptions): void {
  const { ratio = 1, seed, epsilon, delta, minLearners, struggling } = options;
  const { name, reusesRealPaths } = getGenerator(options.generator ?? DEFAULT_GENERATOR);
  checkLatentOptions(options);
  if (!(ratio > 0)) throw new InputError(`The ratio must be above 0, not ${ratio}.`);
  if (reusesRealPaths && (epsilon ?? minLearners ?? struggling) !== undefined) {
    throw new InputError(
      `"${name}" reuses real paths, and takes no --epsilon, --min-learners or --struggling. Use the generator "latent".`,
    );
  }
  if (epsilon === undefined) {
    if (delta !== undefined) throw new InputError('--delta does nothing alone. Add --epsilon.');
    return;
  }
  checkPrivacy({ epsilon, delta: delta ?? DEFAULT_DELTA });
  if (seed !== undefined) {
    throw new InputError(
      '--epsilon refuses --seed, as noise that can be replayed can be removed. Leave the seed out.',
    );
  }
  if (minLearners !== undefined) {
    throw new InputError(
      'With --epsilon the noise decides how many learners must share an item. Leave --min-learners out.',
    );
  }
}

function fit(
  real: Log,
  name: string,
  options: SynthesisOptions,
  random: Random,
): Pick<Synthesis, 'privacy'> & { fitted: FittedGenerator } {
  const generator = getGenerator(name);
  if (generator.reusesRealPaths) return { fitted: generator.fit(real, { random }) };
  const { epsilon, delta = DEFAULT_DELTA, minLearners, onProgress } = options;
  const struggling =
    options.struggling ?? (name === DEFAULT_GENERATOR ? undefined : STRUGGLING_SHARE);
  if (epsilon === undefined) {
    return {
      fitted: latentGenerator({ minLearners, struggling, onProgress }).fit(real, { random }),
    };
  }
  const { model, spent } = fitPrivately(real, { epsilon, delta }, random, onProgress);
  return {
    fitted: samplerOf(model, { struggling, onProgress }),
    privacy: { epsilon, delta, spent },
  };
}

/** Fits a generator and draws from it, with safe defaults. */
export function synthesise(real: Log, options: SynthesisOptions = {}): Synthesis {
  checkSynthesis(options);
  const { generator = DEFAULT_GENERATOR, ratio = 1, seed } = options;
  const random = seed === undefined ? systemRandom() : seededRandom(seed);
  const { fitted, privacy } = fit(real, generator, options, random);
  const { log } = fitted.sample({ answers: Math.ceil(ratio * fitted.realAnswers), random });
  return { log, generator, reusesRealPaths: getGenerator(generator).reusesRealPaths, privacy };
}
