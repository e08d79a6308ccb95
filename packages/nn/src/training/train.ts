import { setImmediate } from 'node:timers/promises';
import { InputError, mapValues } from '@knowtrace/core';
import type { Tensor, Tensor2D } from '@tensorflow/tfjs-core';
import { type Runtime, tf } from '../backend.js';
import { compute, toMatrix } from '../compute.js';
import { mark, put, release, valuesOf } from '../kernels/memory.js';
import { combined, sumGradientsInPlace } from '../ops/combine.js';
import { Adam, type AdamOptions } from './adam.js';
import type { Tensors, UsedRows, Weight, Weights } from './weights.js';

export interface Batch<Name extends string> {
  readonly used?: UsedRows<Name>;
  /** A tensor of one value. Every weight must lead to it. */
  loss(weights: Tensors<Name>): Tensor;
}

export interface EarlyStopping<Name extends string> {
  /** Steps between two checks. */
  readonly every: number;
  /** Training ends after this many checks in a row that gain less than `tolerance`, a share of the loss. */
  readonly patience: number;
  readonly tolerance?: number;
  /** The loss on held-out data. */
  loss(weights: Weights<Name>): number;
}

export interface Training<Name extends string> extends AdamOptions<Name> {
  readonly runtime: Runtime;
  readonly initial: Weights<Name>;
  /** One for each step, over all epochs. */
  readonly batches: Iterable<Batch<Name>>;
  readonly earlyStopping?: EarlyStopping<Name>;
  /** Called about ten times a second with the steps done. */
  readonly onProgress?: (steps: number, bestLoss?: number) => void;
}

export interface Trained<Name extends string> {
  /** From the best check, or from the last step without early stopping. */
  readonly weights: Weights<Name>;
  /** The steps that led to those weights. */
  readonly steps: number;
  readonly validationLoss?: number;
}

const PAUSE_EVERY_MS = 100;

/** Trainings take turns, as each keeps its optimiser on the stack of kernel memory. */
let lastTraining: Promise<unknown> = Promise.resolve();

/** The one training loop. It pauses now and then, so that the thread still hears signals and requests. */
export function train<Name extends string>(training: Training<Name>): Promise<Trained<Name>> {
  const result = lastTraining.then(() => {
    const start = mark();
    return loop(training).finally(() => release(start));
  });
  lastTraining = result.catch(() => undefined);
  return result;
}

async function loop<Name extends string>(training: Training<Name>): Promise<Trained<Name>> {
  const { earlyStopping } = training;
  const runtime = { fixedPoint: true, ...training.runtime };
  const adam = new Adam(training.initial, training);
  sumGradientsInPlace(runtime.backend);
  // Summed, and read only now and then, so that the next batch is made while the kernels run.
  const losses = { address: put(Float32Array.of(0)), rows: 1, columns: 1 };
  let steps = 0;
  let best: Trained<Name> | undefined;
  let staleChecks = 0;
  let pausedAt = performance.now();

  const check = (): Trained<Name> => {
    const weights = adam.averaged();
    const validationLoss = earlyStopping?.loss(weights);
    const [loss, toBeat] = [validationLoss ?? 0, best?.validationLoss ?? Infinity];
    assertFinite(loss + valuesOf(losses)[0]);
    staleChecks = loss < toBeat * (1 - (earlyStopping?.tolerance ?? 0)) ? 0 : staleChecks + 1;
    if (best && loss >= toBeat) return best;
    const kept = mapValues(weights, (weight: Weight) => ({
      ...weight,
      values: weight.values.slice(),
    }));
    return { weights: kept, steps, validationLoss };
  };

  for (const batch of training.batches) {
    compute(runtime, () => {
      const weights = adam.tensors(batch.used);
      const tensors: Tensor2D[] = Object.values(weights);
      const { value, grads } = tf.engine().gradients(() => batch.loss(weights), tensors);
      combined('sum', losses, toMatrix(value), losses);
      adam.step(grads, batch.used);
    });
    steps++;
    if (earlyStopping && steps % earlyStopping.every === 0) {
      best = check();
      if (staleChecks >= earlyStopping.patience) return best;
    }
    if (performance.now() - pausedAt > PAUSE_EVERY_MS) {
      assertFinite(valuesOf(losses)[0]);
      training.onProgress?.(steps, best?.validationLoss);
      await setImmediate();
      pausedAt = performance.now();
    }
  }
  return check();
}

function assertFinite(loss: number): void {
  if (!Number.isFinite(loss)) throw new InputError('Training diverged. Lower the learning rate.');
}
