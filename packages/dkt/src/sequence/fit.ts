import {
  clamp,
  type FitOptions,
  gather,
  InputError,
  type Log,
  mapValues,
  type Random,
  splitLearners,
} from '@knowtrace/core';
import {
  openRuntime,
  type Runtime,
  sigmoidLoss,
  train,
  type Weight,
  type Weights,
} from '@knowtrace/nn';
import * as z from 'zod';
import type { Network } from './network.js';
import { replay, startState } from './replay.js';
import { rowsOfLog } from './rows.js';
import { DEFAULT_BATCH_SIZE, trainingBatches } from './stream.js';

/** The settings that both networks have. */
export const trainingSettings = (defaults: { learningRate: number; dropout: number }) => ({
  hidden: z.int().min(1).max(2048).default(64).describe('Units of the LSTM'),
  batchSize: z
    .int()
    .min(1)
    .optional()
    .describe(`Answers in a training step (default: ${DEFAULT_BATCH_SIZE}, fewer on small data)`),
  epochs: z
    .int()
    .min(1)
    .optional()
    .describe('Run exactly this many on all learners, instead of stopping early'),
  learningRate: z
    .number()
    .positive()
    .max(1)
    .default(defaults.learningRate)
    .describe("AdamW's step size"),
  dropout: z
    .number()
    .min(0)
    .max(0.9)
    .default(defaults.dropout)
    .describe('The share of units left out in training'),
});

export interface MemberOptions extends FitOptions {
  readonly random: Random;
  /** Names the epochs in progress reports. */
  readonly label: string;
  readonly learningRate: number;
  readonly batchSize?: number;
  readonly epochs?: number;
  /** For weights that shrink by a factor e^-x in each epoch, instead of by the usual decay. */
  readonly decayPerEpoch?: Readonly<Record<string, number>>;
}

export interface Member {
  readonly weights: Weights<string>;
  /** The passes over its training learners that led to these weights. */
  readonly epochs: number;
}

const MAX_EPOCHS = 200;
const WEIGHT_DECAY = 0.05;
/** A tenth of the learners, but no more than gives a steady loss. */
const VALIDATION = { share: 0.1, answers: 40_000 };

/** Trains the network once, stopping early unless the epochs are given. */
export async function fitMember(
  network: Network,
  log: Log,
  options: MemberOptions,
): Promise<Member> {
  const { random, epochs, label, learningRate } = options;
  const runtime = await openRuntime(options);
  const { kept, held } = holdOut(log, options);
  const answers = kept.grade.length;
  const batchSize = Math.min(
    answers,
    options.batchSize ?? clamp(Math.ceil(answers / 8), 64, DEFAULT_BATCH_SIZE),
  );
  const stepsPerEpoch = answers / batchSize;
  // About an epoch; but small data needs some steps to show a change, and large data settles within a few epochs.
  const stepsPerCheck = Math.ceil(
    Math.max(16, Math.min(stepsPerEpoch, 15 * Math.sqrt(stepsPerEpoch))),
  );
  const initial = network.initialWeights(random);

  const { weights, steps } = await train({
    runtime,
    initial,
    batches: trainingBatches(network, kept, { epochs: epochs ?? MAX_EPOCHS, batchSize, random }),
    learningRate,
    weightDecay: mapValues(initial, (_: Weight, name) => {
      const perEpoch = options.decayPerEpoch?.[name];
      return perEpoch ? -Math.expm1(-perEpoch / stepsPerEpoch) / learningRate : WEIGHT_DECAY;
    }),
    averageSteps: Math.max(100, 1.5 * stepsPerCheck),
    earlyStopping: held && {
      every: stepsPerCheck,
      patience: 2,
      tolerance: 5e-4,
      loss: validationLoss(network, held, runtime),
    },
    onProgress: (done, best) =>
      options.onProgress?.({
        label,
        done: Math.floor(done / stepsPerEpoch),
        total: epochs,
        detail: best === undefined ? undefined : `validation loss ${best.toFixed(4)}`,
      }),
  });
  return { weights, epochs: epochs ?? steps / stepsPerEpoch };
}

function holdOut(
  log: Log,
  { epochs, validation, random }: MemberOptions,
): { kept: Log; held?: Log } {
  if (epochs) return { kept: log };
  if (validation?.grade.length) return { kept: log, held: validation };
  if (log.learners.length < 2) {
    throw new InputError(
      'Stopping early needs at least 2 learners. Add learners, or set the number of epochs.',
    );
  }
  return splitLearners(
    log,
    Math.min(VALIDATION.share, VALIDATION.answers / log.grade.length),
    random,
  );
}

function validationLoss(network: Network, log: Log, runtime: Runtime) {
  const source = rowsOfLog(network, log);
  return (weights: Weights<string>): number => {
    const ensemble = { network, members: [weights], runtime };
    const stateOf = (learner: number) => startState(ensemble, log.learners[learner]);
    let total = 0;
    replay(ensemble, { offsets: log.offsets, source, stateOf }, (rows, logits) => {
      total += sigmoidLoss(logits, network.targets(gather(log.grade, rows))).dataSync()[0];
    });
    return total / log.grade.length;
  };
}
