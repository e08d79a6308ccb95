import { type Generator, InputError } from '@knowtrace/core';
import { latentGenerator } from './latent/generator.js';
import { distribution } from './paper/distribution.js';
import { jitter } from './paper/jitter.js';
import { resample } from './paper/resample.js';

export const DEFAULT_GENERATOR = 'latent';
/** In `latent-struggling`; twice the natural share. */
export const STRUGGLING_SHARE = 0.5;

export const GENERATORS: readonly Generator[] = [
  latentGenerator(),
  latentGenerator({ struggling: STRUGGLING_SHARE }),
  distribution,
  resample,
  jitter,
];

export function getGenerator(name: string): Generator {
  const generator = GENERATORS.find((candidate) => candidate.name === name);
  if (generator) return generator;
  const names = GENERATORS.map((candidate) => candidate.name).join(', ');
  throw new InputError(`There is no generator "${name}". The generators are: ${names}.`);
}
