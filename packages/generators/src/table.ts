import { type Generator, InputError } from '@knowtrace/core';
import { distribution } from './paper/distribution.js';
import { jitter } from './paper/jitter.js';
import { resample } from './paper/resample.js';

export const GENERATORS: readonly Generator[] = [distribution, resample, jitter];

export function getGenerator(name: string): Generator {
  const generator = GENERATORS.find((candidate) => candidate.name === name);
  if (generator) return generator;
  const names = GENERATORS.map((candidate) => candidate.name).join(', ');
  throw new InputError(`There is no generator "${name}". The generators are: ${names}.`);
}
