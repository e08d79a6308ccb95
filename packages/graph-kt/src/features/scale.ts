import { clamp } from '@knowtrace/core';
import * as z from 'zod';
import { type Features, LONG_TAILED } from './names.js';
import { meanOver } from './visits.js';

/** The features that a model reads, with their centre and spread in training. */
export const scaleSchema = z.array(
  z.object({ name: z.string(), mean: z.number(), deviation: z.number().positive() }),
);

export type Scale = z.output<typeof scaleSchema>;

/** In deviations. A new cohort may go far beyond anything that training saw. */
const LIMIT = 5;

const squashed = (name: string, values: Float32Array) =>
  LONG_TAILED.has(name) ? values.map(Math.asinh) : values;

/** Leaves out what is absent or the same for everyone, but for the names in `keep`. */
export function fitScale(features: Features, keep: readonly string[]): Scale {
  return Object.entries(features).flatMap(([name, raw]) => {
    const values = squashed(name, raw);
    const mean = meanOver(values, 0, values.length);
    const squares = values.map((value) => (value - mean) ** 2);
    const deviation = Math.sqrt(meanOver(squares, 0, values.length));
    if (deviation > 1e-5) return { name, mean, deviation };
    return keep.includes(name) ? { name, mean, deviation: 0.25 } : [];
  });
}

/** A row of standard scores for each of `rows`. Missing values stay NaN. */
export function applyScale(scale: Scale, features: Features, rows: number): Float32Array {
  const matrix = new Float32Array(rows * scale.length).fill(Number.NaN);
  scale.forEach(({ name, mean, deviation }, column) => {
    if (!features[name]) return;
    const values = squashed(name, features[name]);
    for (let row = 0; row < rows; row++) {
      matrix[row * scale.length + column] = clamp((values[row] - mean) / deviation, -LIMIT, LIMIT);
    }
  });
  return matrix;
}

/** The value that has this standard score. */
export function unscale({ name, mean, deviation }: Scale[number], score: number): number {
  const value = mean + score * deviation;
  return LONG_TAILED.has(name) ? Math.sinh(value) : value;
}
