import { BEHAVIOUR_COLUMNS, type BehaviourColumn, type Log } from '@knowtrace/core';
import { type Bands, bandsOf } from './bands.js';
import type { Trails } from './trails.js';

/** A number beside the grade that is drawn with each answer. */
export interface Measure {
  readonly name: 'time' | BehaviourColumn;
  readonly bands: Bands;
  /** Values are whole multiples of this. */
  readonly step: number;
  valuesOf(trails: Trails): ArrayLike<number>;
}

export function roundTo(value: number, step: number): number {
  // Dividing gives 0.3 where multiplying gives 0.30000000000000004; adding 0 turns -0 into 0.
  const steps = Math.round(value / step) + 0;
  return step < 1 ? steps / Math.round(1 / step) : steps * step;
}

export function behaviourColumns({ behaviour }: Pick<Log, 'behaviour'>): BehaviourColumn[] {
  return BEHAVIOUR_COLUMNS.filter((name) => behaviour[name]);
}

export function behaviourMeasure(name: BehaviourColumn, bands: Bands, step: number): Measure {
  return { name, bands, step, valuesOf: ({ behaviour }) => behaviour[name] ?? [] };
}

const SHARES = [0.03, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.97];
export const NUMBER_STEPS = [1, 0.1, 0.01, 0.001];

export function stepOf(values: Float32Array | Float64Array, candidates: readonly number[]): number {
  const fits = (step: number) =>
    values.every((x) => {
      const rounded = roundTo(x, step);
      return Number.isNaN(x) || x === rounded || x === Math.fround(rounded);
    });
  return candidates.find(fits) ?? 1e-6;
}

export function fitBehaviour(trails: Trails, minLearners: number): Measure[] {
  return behaviourColumns(trails).map((name) => {
    const values = trails.behaviour[name] ?? new Float32Array();
    const bands = bandsOf(values, trails.offsets, minLearners, SHARES);
    return behaviourMeasure(name, bands, stepOf(values, NUMBER_STEPS));
  });
}
