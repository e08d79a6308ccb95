import {
  clamp,
  type FitOptions,
  gather,
  InputError,
  type Log,
  type Random,
  splitLearners,
} from '@knowtrace/core';
import { type Runtime, sigmoidLoss, type Training, train, type Weights } from '@knowtrace/nn';
import * as z from 'zod';
import type { Network } from './network.js';
import { replay, startState } from './replay.js';
import { rowsOfLog } from './rows.js';
import { DEFAULT_BATCH_SIZE, trainingBatches } from './stream.js';

/** The settings that both networks have. */
export const trainingSettings = {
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
};

export interface MemberOptions
  extends Pick<FitOptions, 'validation' | 'onProgress'>,
    Pick<Training<string>, 'learningRate' | 'weightDecay' | 'averageSteps'> {
  readonly runtime: Runtime;
  readonly random: Random;
  readonly label: string;
  readonly batchSize?: number;
  readonly epochs?: number;
  /** Checks in a row without a gain that end training. */
  readonly patience: number;
}

export interface Member {
  readonly weights: Weights<string>;
  /** The passes over its training learners that led to these weights. */
  readonly epochs: number;
}

const MAX_EPOCHS = 200;
/** A tenth of the learners, but no more than gives a steady loss. */
const VALIDATION = { share: 0.1, answers: 60_000 };

/** Trains the network once, stopping early unless the epochs are given. */
export async function fitMember(
  network: Network,
  log: Log,
  options: MemberOptions,
): Promise<Member> {
  const { runtime, random, epochs, label, patience } = options;
  const { kept, held } = holdOut(log, options);
  const answers = kept.grade.length;
  const batchSize = Math.min(
    answers,
    options.batchSize ?? clamp(Math.ceil(answers / 8), 64, DEFAULT_BATCH_SIZE),
  );
  const stepsPerEpoch = answers / batchSize;

  const { weights, steps } = await train({
    ...options,
    initial: network.initialWeights(random),
    batches: trainingBatches(network, kept, { epochs: epochs ?? MAX_EPOCHS, batchSize, random }),
    earlyStopping: held && {
      // About once an epoch, but small data needs some steps to show a change and large data settles within a few epochs.
      every: Math.ceil(clamp(stepsPerEpoch, 16, 10 * Math.sqrt(Math.max(stepsPerEpoch, 100)))),
      patience,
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
  return { weights, epochs: epochs ?? Number((steps / stepsPerEpoch).toFixed(1)) };
}

function holdOut(
  log: Log,
  { epochs, validation, random }: MemberOptions,
): { kept: Log; held?: Log } {
  if (log.grade.length === 0) throw new InputError('There are no answers to train on.');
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
